// The names on a figure. They keep one size, and come in as zooming makes room for them.

/**
 * @typedef {{left: number, top: number, right: number, bottom: number, zoom: number}} Sight In the figure's units.
 * @typedef {[number, string[], number, number[][]]} Name As `Name` in `mfpy/draw/zooming.py`.
 */

export const SVG = "http://www.w3.org/2000/svg";
export const LEAST_TYPE = 11;
/** Past this many names, only those in sight are in the document. */
const MOST_LABELS = 600;
/** The side of the squares, in pixels, by which room is kept track of. */
const GRAIN = 4;

const ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
ruler.font = "100px Arial, Helvetica, 'Liberation Sans', sans-serif";

/** @param {Sight} sight @param {number[]} point @param {number} beyond */
const inSight = ({ left, top, right, bottom }, [x, y], beyond = 0) =>
  x >= left - beyond && x <= right + beyond && y >= top - beyond && y <= bottom + beyond;

/** Names that the figure has written itself. */
export class WrittenNames {
  origin = [0, 0];

  /** @param {Element | null} group */
  constructor(group) {
    this.group = group;
    this.labels = [...(group?.children ?? [])];
    if (this.labels.length > MOST_LABELS) group?.replaceChildren();
  }

  zoomFor = () => 1;

  /** @param {Sight} sight @param {number[]} picked */
  show(sight, picked) {
    const number = (/** @type {Element} */ label, /** @type {string} */ name) => Number(label.getAttribute(name));
    const crowded = this.labels.length > MOST_LABELS;
    const near = this.labels.filter((label) => !crowded || inSight(sight, [sight.left, number(label, "y")], 400));
    for (const label of near) label.classList.toggle("selected", picked.includes(number(label, "data-case")));
    if (crowded) this.group?.replaceChildren(...(near.length > MOST_LABELS ? [] : near));
  }
}

/** Names that the figure has left for the page to write. */
export class ZoomingNames {
  /** @type {number[]} */
  widths = [];
  size = LEAST_TYPE;

  /** @param {Element} group */
  constructor(group) {
    /** @type {{kind: string, least: number, origin: number[], names: Name[]}} */
    const { kind, least, origin, names } = JSON.parse(group.getAttribute("data-names") ?? "");
    group.removeAttribute("data-names");
    [this.group, this.kind, this.least, this.origin, this.names] = [group, kind, least, origin, names];
  }

  get scattered() {
    return ["points", "leaves"].includes(this.kind);
  }

  /** The zoom at which a case can be told from its neighbours. @param {number} index */
  zoomFor(index) {
    if (this.scattered) return Math.sqrt(this.names.length) / 6;
    const pitches = this.names[index][3].map(([, , pitch]) => pitch);
    return pitches[0] > this.least ? 0 : (1.25 * this.least) / Math.max(pitches[0] / 3, Math.min(...pitches));
  }

  /** @param {Sight} sight @param {number[]} picked */
  show(sight, picked) {
    const [, , pitch] = this.names[0][3][0];
    this.size = Math.max(LEAST_TYPE, Math.min(13, 12 * sight.zoom, (pitch || 14) * sight.zoom - 1.5));
    const isPicked = (/** @type {Name} */ [index]) => picked.includes(index);
    const taken = this.scattered ? this.points(sight) : null;
    const labels = (/** @type {Name[]} */ names, /** @type {boolean} */ forced) =>
      names.flatMap((name) => (taken ? this.beside(name, sight, forced, taken) : this.inRow(name, sight, forced)));
    const chosen = labels(this.names.filter(isPicked), true);
    for (const label of chosen) label.classList.add("selected");
    this.group.setAttribute("font-size", `${this.size / sight.zoom}`);
    this.group.setAttribute("stroke-width", `${3 / sight.zoom}`);
    const buried = this.kind === "leaves" && sight.zoom < this.zoomFor(0);
    this.group.replaceChildren(...labels(this.names.filter((name) => !buried && !isPicked(name)), false), ...chosen);
  }

  /** In pixels. @param {Name} name */
  width([index, lines]) {
    this.widths[index] ??= Math.max(...lines.map((line) => ruler.measureText(line).width)) / 100;
    return this.widths[index] * this.size;
  }

  /** @param {Name} name @param {Sight} sight @param {boolean} forced */
  inRow(name, sight, forced) {
    const { zoom } = sight;
    const roomy = (/** @type {number[]} */ [, , pitch]) => pitch * zoom >= this.least;
    const [, , direction, places] = name;
    if (!forced && !roomy(places[0])) return [];
    const candidates = this.kind === "edges" ? [this.pin(name, sight)] : roomy(places[0]) ? places : places.slice(-1);
    const place = candidates.find((point) => inSight(sight, point)) ?? (forced ? candidates[0] : null);
    return place && (forced || roomy(place)) ? this.write(name, place, direction, place[3], zoom) : [];
  }

  /** A row's or a column's name, moved into sight along it. @param {Name} name @param {Sight} sight */
  pin(name, { left, top, zoom }) {
    const [, , direction, [[x, y, pitch]]] = name;
    const length = (this.width(name) + 3) / zoom;
    return direction === 180 ? [Math.max(x, left + length), y, pitch, 0] : [x, Math.max(y, top + length), pitch, 0];
  }

  /** The squares that the points in sight take up. @param {Sight} sight */
  points(sight) {
    const shown = this.names.map(([, , , places]) => places[places.length - 1]).filter((at) => inSight(sight, at));
    return new Set(shown.flatMap(([x, y]) => squares(x * sight.zoom - 1, y * sight.zoom - 1, 2, 2)));
  }

  /**
   * Beside its point, where that covers nothing.
   * @param {Name} name @param {Sight} sight @param {boolean} forced @param {Set<number>} taken
   */
  beside(name, sight, forced, taken) {
    const [, , direction, places] = name;
    const [x, y] = places[places.length - 1];
    if (!inSight(sight, [x, y])) return [];
    const [width, height, { zoom }] = [this.width(name), this.size, sight];
    const sides = [[8, -height / 2], [-8 - width, -height / 2]];
    if (Math.cos((direction * Math.PI) / 180) < 0) sides.reverse();
    const corners = [...sides, [-width / 2, -8 - height], [-width / 2, 8]]
      .map(([dx, dy]) => [x * zoom + dx, y * zoom + dy])
      .filter(([a, b]) => [0, 1].every((far) => inSight(sight, [(a + far * width) / zoom, (b + far * height) / zoom])));
    const free = corners.find(([a, b]) => !squares(a, b, width, height).some((square) => taken.has(square)));
    const corner = free ?? (forced ? corners[0] : null);
    if (!corner) return [];
    for (const square of squares(corner[0], corner[1], width, height)) taken.add(square);
    return this.write(name, [corner[0] / zoom, (corner[1] + height / 2) / zoom], 0, 0, zoom);
  }

  /** @param {Name} name @param {number[]} point @param {number} direction @param {number} gap @param {number} zoom */
  write([index, lines], [x, y], direction, gap, zoom) {
    const flipped = Math.cos((direction * Math.PI) / 180) < -1e-9;
    return lines.map((line, row) => {
      const label = document.createElementNS(SVG, "text");
      const attributes = {
        x: (flipped ? -gap : gap) / zoom,
        y: `${0.35 + 1.15 * (row - (lines.length - 1) / 2)}em`,
        transform: `translate(${x} ${y}) rotate(${direction + (flipped ? 180 : 0)})`,
        "text-anchor": flipped ? "end" : "start",
        "data-case": index,
      };
      for (const [key, value] of Object.entries(attributes)) label.setAttribute(key, `${value}`);
      label.textContent = line;
      return label;
    });
  }
}

/**
 * The squares under a box, each as one number.
 * @param {number} x @param {number} y @param {number} width @param {number} height
 */
function squares(x, y, width, height) {
  const found = [];
  for (let row = Math.floor(y / GRAIN); row * GRAIN < y + height; row++) {
    for (let column = Math.floor(x / GRAIN); column * GRAIN < x + width; column++) found.push(row * 32768 + column);
  }
  return found;
}
