// What each line of a picture draws. pictures/README.md describes the lines.
import { Canvas, WIDTH } from './svg.js';

const LANE_LABEL = 180;
const THREAD_COLOURS = ['blue', 'orange', 'purple'];

/** Where a line from the centre of `place` towards `target` leaves it. A point has no size, and is its own edge. */
function edge(place, target) {
  if (!place.width) return place;
  const [dx, dy] = [target.x - place.x, target.y - place.y];
  const share = Math.min((place.width / 2 + 4) / Math.abs(dx), (place.height / 2 + 4) / Math.abs(dy));
  return { x: place.x + share * dx, y: place.y + share * dy };
}

/** Draws the shapes of one frame, with a method for each kind of line. */
export class Shapes {
  canvas = new Canvas();
  #named = new Map();
  #schedule;

  text({ places: [at], styles, texts: [words] }) {
    this.canvas.text(at, words, styles);
  }

  box({ places: [at], name, size, styles, texts: [words] }) {
    this.#box(name, { ...at, ...size }, words, styles);
  }

  zone({ places: [at], name, size, styles, texts: [label] }) {
    this.#box(name, { ...at, ...size }, '', ['grey', 'bare', ...styles]);
    this.canvas.text({ x: at.x - size.width / 2 + 16, y: at.y - size.height / 2 + 26 }, label, ['grey', 'left', 'bold', ...styles]);
  }

  lane({ places: [{ y }], size = { height: 84 }, styles, texts: [label] }) {
    this.canvas.box({ x: WIDTH / 2, y, width: WIDTH, height: size.height }, '', ['grey', ...styles, 'bare']);
    this.canvas.text({ x: 14, y }, label, ['grey', 'left', 'bold', ...styles]);
  }

  row({ places: [start], name, size, styles, cells }) {
    let left = start.x;
    cells.forEach((cell, index) => {
      const width = cell.units * size.width;
      const place = { x: left + width / 2, y: start.y, width: width - 5, height: size.height };
      if (cell.words !== '_') this.#box(name && `${name}.${index}`, place, cell.words, [...styles, ...cell.styles]);
      left += width;
    });
  }

  node({ places: [{ x, y }], name, styles, texts: [element] }) {
    this.#box(name, { x, y, width: 160, height: 76 }, '', ['grey', ...styles]);
    this.canvas.text({ x: x - 23, y }, element, []);
    this.canvas.line([{ x: x + 34, y: y - 38 }, { x: x + 34, y: y + 38 }], ['grey', ...styles]);
    if (styles.includes('last')) this.canvas.line([{ x: x + 42, y: y + 28 }, { x: x + 72, y: y - 28 }], ['grey', ...styles]);
  }

  link({ places: [node, ...rest], ...line }) {
    const { x, y } = this.#find(node);
    this.canvas.dot({ x: x + 57, y }, line.styles);
    this.arrow({ ...line, places: [{ x: x + 57, y }, ...rest] });
  }

  arrow({ places, styles, texts: [label] }) {
    const points = places.map((place) => this.#find(place));
    const path = [edge(points[0], points[1]), ...points.slice(1, -1), edge(points.at(-1), points.at(-2))];
    this.canvas.arrow(path, styles);
    const [from, to] = path.slice(Math.floor(path.length / 2) - 1);
    const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
    if (Math.abs(to.x - from.x) > Math.abs(to.y - from.y)) this.canvas.text({ x, y: y - 22 }, label, ['small', ...styles]);
    else this.canvas.text({ x: x + 16, y }, label, ['small', 'left', ...styles]);
  }

  line({ places, styles }) {
    this.canvas.line(places, styles);
  }

  dots({ places, styles }) {
    places.forEach((place) => this.canvas.dot(place, styles));
  }

  schedule({ cells, steps }) {
    this.arrow({ places: [{ x: LANE_LABEL + 70, y: 12 }, { x: WIDTH, y: 12 }], styles: ['grey'], texts: [] });
    this.canvas.text({ x: LANE_LABEL + 6, y: 12 }, 'time', ['grey', 'small', 'left']);
    let top = 36;
    const lanes = cells.map(({ words: label, styles }, index) => {
      const isThread = !label.startsWith('=');
      const height = isThread ? 124 : 68;
      const lane = { y: top + height / 2, height, isThread, styles: [isThread ? THREAD_COLOURS[index] : 'grey', ...styles] };
      this.lane({ places: [lane], size: lane, styles: lane.styles, texts: [label.replace('=', '')] });
      top += height + 12;
      return lane;
    });
    this.#schedule = { lanes, width: (WIDTH - LANE_LABEL) / steps, column: 0 };
  }

  step({ cells, isNew }) {
    const { lanes, width } = this.#schedule;
    const x = LANE_LABEL + width * (this.#schedule.column++ + 0.5);
    cells.forEach(({ words, styles }, index) => {
      const lane = lanes[index];
      if (!words) return;
      const place = { x, y: lane.y, width: width - 12, height: lane.height - 16 };
      const emphasis = lane.isThread ? (isNew ? ['solid'] : []) : ['ink', 'bare', 'bold'];
      this.canvas.box(place, words, [...lane.styles, ...emphasis, ...styles]);
    });
  }

  #box(name, place, words, styles) {
    this.#named.set(name, place);
    this.canvas.box(place, words, styles);
  }

  #find(place) {
    if (typeof place !== 'string') return place;
    if (!this.#named.has(place)) throw new Error(`nothing above is named @${place}`);
    return this.#named.get(place);
  }
}
