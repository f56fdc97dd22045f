// The names on a figure. They keep a legible size, and come in as zooming makes room for them.

/**
 * @typedef {object} Scene From `names_on_zoom` in `mfpy/draw/zooming.py`.
 * @property {keyof typeof KINDS} kind
 * @property {number} pitch The distance from one name to the next, in the figure's units.
 * @property {number} least The least such distance in pixels.
 * @property {number[]} origin
 * @property {number[][]} starts
 * @property {number[]} directions
 * @property {string[][][]} wordings
 * @typedef {{wording: string[][], size: number, needs: number}} Lettering Each name's lines, with the pitch they need.
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 * @typedef {Box & {zoom: number, place: (point: number[]) => number[]}} Sight What the frame shows, in pixels.
 */

export const LEAST_TYPE = 11;
const SIZES = [13, LEAST_TYPE];
const LEADING = 1.15;
/** From a start, and from a point, to a name. */
const [NEAR, CLEAR] = [2, 9];
/** The side of the squares, in pixels, by which room is kept track of. */
const GRAIN = 4;
/** How much of a name's width each side of the drawing needs, from the left, and the most of the frame it may take. */
const KINDS = {
  rows: { sides: [0, 0, 1, 0], share: 0.55 },
  ring: { sides: [1, 1, 1, 1], share: 0.45 },
  edges: { sides: [1, 1, 0, 0], share: 0.33 },
  points: { sides: [0.5, 0, 0.5, 0], share: 0.25 },
  leaves: { sides: [1, 0.1, 1, 0.1], share: 0.25 },
};

const ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
ruler.font = "100px Arial, Helvetica, 'Liberation Sans', sans-serif";

/** An SVG element. @param {string} name @param {object} attributes @param {(Node | string)[]} content */
export function shape(name, attributes, ...content) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...content);
  return element;
}

/** @param {Box} box @param {number[]} point */
const holds = ({ left, top, right, bottom }, [x, y]) => x >= left && x <= right && y >= top && y <= bottom;

/** @param {number[]} point @param {number} direction In degrees. @param {number} distance */
const step = ([x, y], direction, distance) => [
  x + distance * Math.cos((direction * Math.PI) / 180),
  y + distance * Math.sin((direction * Math.PI) / 180),
];

/** @param {number} direction */
const leftwards = (direction) => step([0, 0], direction, 1)[0] < -1e-9;

export class Names {
  /** @type {Map<string[][], number[]>} Each name's width at a size of 1, by wording. */
  measured = new Map();

  /** @param {Element} group @param {number[][]} anchors */
  constructor(group, anchors) {
    /** @type {Scene} */
    this.scene = JSON.parse(group.getAttribute("data-scene") ?? "");
    group.removeAttribute("data-scene");
    const { kind, least, starts, wordings } = this.scene;
    this.group = group;
    this.anchors = anchors;
    this.scattered = kind === "points" || kind === "leaves";
    this.starts = kind === "edges" ? [...anchors.map(([, y]) => [0, y]), ...anchors.map(([x]) => [x, 0])] : starts;
    /** @type {Lettering[]} */
    this.every = wordings.flatMap((wording) => {
      const more = Math.max(...wording.map((lines) => lines.length)) - 1;
      const needs = (/** @type {number} */ size) => least * (size > LEAST_TYPE ? 1.5 : 1) + 1.5 * more * size;
      return SIZES.map((size) => ({ wording, size, needs: needs(size) }));
    });
    this.smallest = this.every[this.every.length - 1];
    if (kind === "points") this.smallest.needs = 0; // each finds room for itself
  }

  /** @param {Lettering} lettering @param {number} zoom */
  hasRoom({ needs }, zoom) {
    return this.scene.pitch * zoom >= needs;
  }

  /** The ways to write the names at a zoom, the fullest first. @param {number} zoom @param {number} frameWidth */
  letterings(zoom, frameWidth) {
    const most = KINDS[this.scene.kind].share * frameWidth;
    const short = (/** @type {Lettering} */ one) => one === this.smallest || this.widest(one) <= most;
    return this.every.filter((one) => this.hasRoom(one, zoom) && short(one));
  }

  /** @param {Lettering} lettering */
  widths({ wording }) {
    const measure = (/** @type {string[]} */ lines) => Math.max(...lines.map((line) => ruler.measureText(line).width));
    const widths = this.measured.get(wording) ?? wording.map((lines) => measure(lines) / 100);
    this.measured.set(wording, widths);
    return widths;
  }

  /** @param {Lettering} lettering */
  widest(lettering) {
    return Math.max(...this.widths(lettering)) * lettering.size + (this.scattered ? CLEAR : NEAR);
  }

  /** The room that names take on each side of the drawing. @param {Lettering} [lettering] */
  padding(lettering) {
    const width = lettering ? this.widest(lettering) : 0;
    return KINDS[this.scene.kind].sides.map((share) => share * width);
  }

  /** The distance between names at a case's leaf, against that at the rim. Rings are tighter further in.
   * @param {number} index */
  tightness(index) {
    const { kind, origin } = this.scene;
    const radius = (/** @type {number[]} */ [x, y]) => Math.hypot(x - origin[0], y - origin[1]);
    return kind === "ring" ? radius(this.anchors[index]) / radius(this.starts[index]) : 1;
  }

  /** The zoom at which a case can be told from its neighbours. @param {number} index */
  zoomFor(index) {
    return (1.25 * this.scene.least) / (this.scene.pitch * Math.max(1 / 3, this.tightness(index)));
  }

  /** With no lettering, only the picked are named.
   * @param {Sight} sight @param {number[]} picked @param {Lettering} [lettering] */
  show(sight, picked, lettering) {
    const used = lettering ?? this.smallest;
    const cases = lettering ? [...this.anchors.keys()] : picked;
    const labels =
      this.scattered || !lettering ? this.besidePoints(new Set([...picked, ...cases]), picked, sight, used)
      : this.scene.kind === "edges" ? this.alongEdges(sight, used)
      : cases.flatMap((index) => this.inLine(index, picked.includes(index), sight, used));
    for (const label of labels) label.classList.toggle("selected", picked.includes(Number(label.dataset.case)));
    this.group.replaceChildren(...labels);
  }

  /** At its start or, when that is out of sight, at its leaf.
   * @param {number} index @param {boolean} forced @param {Sight} sight @param {Lettering} lettering */
  inLine(index, forced, sight, lettering) {
    const [direction, width] = [this.scene.directions[index], this.widths(lettering)[index] * lettering.size];
    const start = step(sight.place(this.starts[index]), direction, NEAR);
    const leaf = step(sight.place(this.anchors[index]), direction, CLEAR);
    const shows = (/** @type {number} */ share) => holds(sight, step(start, direction, share * width));
    if (!shows(0.5) && holds(sight, leaf)) {
      const roomy = [lettering, this.smallest].find((one) => this.hasRoom(one, sight.zoom * this.tightness(index)));
      if (roomy || forced) return write(index, roomy ?? this.smallest, leaf, direction);
    }
    return [0, 0.5, 1].some(shows) ? write(index, lettering, start, direction) : [];
  }

  /** Rows' and columns' names, which stay in sight on a backing. @param {Sight} sight @param {Lettering} lettering */
  alongEdges(sight, lettering) {
    const { left, top, right, bottom } = sight;
    const room = this.widest(lettering) + 2 * NEAR;
    const corner = { ...sight, left: Math.max(0, left + room), top: Math.max(0, top + room) };
    const [x, y] = [corner.left - NEAR, corner.top - NEAR];
    const places = this.anchors.map(sight.place);
    const backing = `M${left} ${top}H${right}V${corner.top}H${corner.left}V${bottom}H${left}z`;
    return [
      shape("path", { d: backing, class: "paper" }),
      ...places.flatMap(([, at], index) => (holds(corner, [right, at]) ? write(index, lettering, [x, at], 180) : [])),
      ...places.flatMap(([at], index) => (holds(corner, [at, bottom]) ? write(index, lettering, [at, y], -90) : [])),
    ];
  }

  /** Each beside its point, where that covers nothing. The picked are named in any case.
   * @param {Set<number>} cases @param {number[]} picked @param {Sight} sight @param {Lettering} lettering */
  besidePoints(cases, picked, sight, lettering) {
    const shown = [...cases].filter((index) => holds(sight, sight.place(this.anchors[index])));
    const points = shown.map((index) => sight.place(this.anchors[index]));
    const taken = new Set(points.flatMap(([x, y]) => squares([x - 2, y - 2], 4, 4)));
    return shown.flatMap((index, at) => {
      const [[x, y], { wording, size }] = [points[at], lettering];
      const [width, height] = [this.widths(lettering)[index] * size, wording[index].length * LEADING * size];
      const sides = [[x + CLEAR, y - height / 2], [x - CLEAR - width, y - height / 2]];
      if (leftwards(this.scene.directions[index] ?? 0)) sides.reverse();
      const centred = Math.max(sight.left, Math.min(x - width / 2, sight.right - width - 1));
      const corners = [...sides, [centred, y - CLEAR - height], [centred, y + CLEAR]].filter(
        ([a, b]) => holds(sight, [a, b]) && holds(sight, [a + width, b + height]),
      );
      const free = corners.find((corner) => !squares(corner, width, height).some((square) => taken.has(square)));
      const corner = free ?? (picked.includes(index) ? corners[0] : null);
      if (!corner) return [];
      for (const square of squares(corner, width, height)) taken.add(square);
      return write(index, lettering, [corner[0], corner[1] + height / 2], 0);
    });
  }
}

/** A name's lines, running from a point and never upside down.
 * @param {number} index @param {Lettering} lettering @param {number[]} point @param {number} direction */
function write(index, { wording, size }, point, direction) {
  const [lines, flipped] = [wording[index], leftwards(direction)];
  const place = {
    transform: `translate(${point}) rotate(${direction + (flipped ? 180 : 0)})`,
    "text-anchor": flipped ? "end" : "start",
    "font-size": size,
    "data-case": index,
  };
  const down = (/** @type {number} */ row) => `${0.35 + LEADING * (row - (lines.length - 1) / 2)}em`;
  return lines.map((line, row) => shape("text", { ...place, y: down(row) }, line));
}

/** The squares under a box, each as one number.
 * @param {number[]} corner @param {number} width @param {number} height */
function squares([x, y], width, height) {
  const found = [];
  for (let row = Math.floor(y / GRAIN); row * GRAIN < y + height; row++) {
    for (let column = Math.floor(x / GRAIN); column * GRAIN < x + width; column++) found.push(row * 32768 + column);
  }
  return found;
}
