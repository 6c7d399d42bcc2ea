// Reads pictures/DECK.txt, and writes each picture's frames to pictures/DECK/.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { Shapes } from './shapes.js';
import { STYLES } from './svg.js';

const NAMED_SHAPES = ['box', 'zone', 'row', 'node'];

/** Runs `work`, and adds the line's place to whatever it throws. */
function at(origin, work) {
  try {
    return work();
  } catch (error) {
    throw new Error(`${origin}: ${error.message}`);
  }
}

function style(word) {
  if (!STYLES.includes(word)) throw new Error(`"${word}" is no place, size or style`);
  return word;
}

/** Reads `words {3 blue dashed}`. */
function parseCell(text) {
  const [, words, units, styles = ''] = text.match(/^(.*?) *(?:\{([\d.]*)([a-z ]*)\})?$/);
  return { words, units: Number(units || 1), styles: styles.split(' ').filter(Boolean).map(style) };
}

/** Reads `2-4: box @name 100,50 200x80 blue | words`. */
function parseLine(source) {
  const [head, ...texts] = source.split('|').map((field) => field.trim());
  const [, first, onward, last, rest] = head.match(/^(?:(\d+)(?:(\+)|-(\d+))?: +)?(.*)$/);
  const [kind, ...words] = rest.split(/ +/);
  if (!Object.hasOwn(Shapes.prototype, kind)) throw new Error(`there is no shape "${kind}"`);
  const line = { kind, texts, cells: texts.map(parseCell), places: [], styles: [] };
  line.first = Number(first ?? 1);
  line.last = !first || onward ? Infinity : Number(last ?? first);
  for (const word of words) {
    const [a, b] = word.split(/[,x]/).map(Number);
    if (/^\d+,\d+$/.test(word)) line.places.push({ x: a, y: b });
    else if (/^\d+x\d+$/.test(word)) line.size = { width: a, height: b };
    else if (!word.startsWith('@')) line.styles.push(style(word));
    else if (NAMED_SHAPES.includes(kind)) line.name = word.slice(1);
    else line.places.push(word.slice(1));
  }
  return line;
}

function parse(file) {
  const pictures = [];
  readFileSync(file, 'utf8').split('\n').map((source) => source.trim()).forEach((source, index) => {
    const origin = `${file}:${index + 1}`;
    if (source.startsWith('picture ')) pictures.push({ name: source.split(/ +/)[1], lines: [] });
    else if (source && !source.startsWith('#')) at(origin, () => pictures.at(-1).lines.push({ origin, ...parseLine(source) }));
  });
  return pictures;
}

function drawFrames(lines) {
  const count = Math.max(...lines.flatMap(({ first, last }) => [first, last]).filter(Number.isFinite));
  const steps = lines.filter(({ kind }) => kind === 'step').length;
  const canvases = Array.from({ length: count }, (_, index) => {
    const frame = index + 1;
    const shapes = new Shapes();
    for (const line of lines.filter(({ first, last }) => first <= frame && frame <= last)) {
      at(line.origin, () => shapes[line.kind]({ ...line, steps, isNew: line.first === frame }));
    }
    return shapes.canvas;
  });
  // One height for all frames, so that nothing jumps between slides.
  const bottom = Math.max(...canvases.map((canvas) => canvas.bottom));
  return canvases.map((canvas) => canvas.toSvg(bottom));
}

/**
 * @param {string} file a deck's pictures
 * @returns {string[]} the SVG files written
 */
export function drawPictures(file) {
  const folder = file.replace(/\.txt$/, '');
  mkdirSync(folder, { recursive: true });
  return parse(file).flatMap(({ name, lines }) => drawFrames(lines).map((svg, index, frames) => {
    const target = `${folder}/${name}${frames.length > 1 ? `-${index + 1}` : ''}.svg`;
    writeFileSync(target, svg);
    return target;
  }));
}
