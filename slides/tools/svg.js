// The marks that every picture is made of, and their colours.

const hue = (line, tint, solid = line, onSolid = 'white') => ({ line, tint, solid, onSolid });
const INK = '#1b2030';
const COLOURS = {
  ink: hue(INK, 'white'),
  grey: hue('#5d6679', '#eef0f4'),
  blue: hue('#1f62d0', '#dfeafc'),
  // Light, with dark words: a dark orange looks like red on a projector.
  orange: hue('#a85a00', '#fdefd8', '#f7b24f', INK),
  purple: hue('#6d3fc4', '#ebe3fa'),
  green: hue('#17753c', '#dcf3e3'),
  red: hue('#c4262e', '#fde2e2'),
};

export const WIDTH = 1160;
export const STYLES = [...Object.keys(COLOURS), 'solid', 'dashed', 'bare', 'bold', 'mono', 'small', 'big', 'left', 'right', 'last'];

const colour = (styles) => COLOURS[styles.findLast((style) => style in COLOURS) ?? 'ink'];
const escape = (words) => words.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const stroke = (styles, width) => ({ stroke: colour(styles).line, 'stroke-width': width, 'stroke-dasharray': styles.includes('dashed') && '9 7' });

function element(name, attributes, content = '') {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== false)
    .map(([key, value]) => ` ${key}="${typeof value === 'number' ? Math.round(value) : value}"`);
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

/** One frame of a picture. Marks are placed by their centres. */
export class Canvas {
  /** How far down the marks reach. */
  bottom = 0;
  #marks = [];

  text({ x, y }, words, styles, fill = colour(styles).line) {
    const size = styles.includes('small') ? 23 : styles.includes('big') ? 36 : 27;
    const lines = words ? words.split(' / ') : [];
    lines.forEach((line, index) => {
      const baseline = y + size * (0.35 + 1.2 * (index - (lines.length - 1) / 2));
      this.#add(baseline + size / 3, element('text', {
        x,
        y: baseline,
        fill,
        'font-size': size,
        'font-weight': styles.includes('bold') && 'bold',
        'font-family': styles.includes('mono') && 'Liberation Mono, Courier New, monospace',
        'text-anchor': styles.includes('left') ? 'start' : styles.includes('right') && 'end',
      }, escape(line)));
    });
  }

  /** A rectangle with words in it. The check makes sure that they fit, and knows them by their group. */
  box({ x, y, width, height }, words, styles) {
    const { tint, solid, onSolid } = colour(styles);
    this.#marks.push('<g>');
    this.#add(y + height / 2, element('rect', {
      x: x - width / 2, y: y - height / 2, width, height, rx: 8,
      fill: styles.includes('solid') ? solid : tint,
      ...(styles.includes('bare') ? {} : stroke(styles, 3)),
    }));
    this.text({ x, y }, words, styles, styles.includes('solid') ? onSolid : INK);
    this.#marks.push('</g>');
  }

  dot({ x, y }, styles) {
    this.#add(y + 8, element('circle', { cx: x, cy: y, r: 8, fill: colour(styles).line }));
  }

  line(points, styles) {
    const path = points.map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`).join(' ');
    this.#add(Math.max(...points.map(({ y }) => y)), element('polyline', { points: path, fill: 'none', ...stroke(styles, styles.includes('bold') ? 6 : 3) }));
  }

  /** A line with a head at its last point. */
  arrow(points, styles) {
    const [before, tip] = points.slice(-2);
    const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
    const size = styles.includes('bold') ? 24 : 18;
    const back = (turn, length) => ({ x: tip.x - length * Math.cos(angle + turn), y: tip.y - length * Math.sin(angle + turn) });
    this.line([...points.slice(0, -1), back(0, size - 4)], styles);
    const head = [tip, back(0.45, size), back(-0.45, size)].map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`);
    this.#add(tip.y + 10, element('polygon', { points: head.join(' '), fill: colour(styles).line }));
  }

  toSvg(bottom) {
    const size = { width: WIDTH + 40, height: Math.round(bottom) + 24 };
    const paper = element('rect', { x: -20, y: -12, ...size, rx: 12, fill: 'white' });
    return element('svg', {
      xmlns: 'http://www.w3.org/2000/svg',
      ...size,
      viewBox: `-20 -12 ${size.width} ${size.height}`,
      'font-family': 'Liberation Sans, Arial, Helvetica, sans-serif',
      'text-anchor': 'middle',
    }, ['', paper, ...this.#marks, ''].join('\n')) + '\n';
  }

  #add(bottom, mark) {
    this.bottom = Math.max(this.bottom, bottom);
    this.#marks.push(mark);
  }
}
