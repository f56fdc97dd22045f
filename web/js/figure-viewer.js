// A figure that can be zoomed. Its drawing is scaled; its names, symbols, marks and key keep their size.
import { all, around } from "./dom.js";
import { Names, shape } from "./figure-names.js";

const MARGIN = 4;
const SCROLL_BAR = 16;
const LARGEST_AT_FIRST = 1.5;
/** The most of the frame that names may take, while the whole figure is on show. */
const MOST_FOR_NAMES = 0.55;
/** Distances between rows, in pixels. Past the first, rows widen as well as part. */
const [ROOMY_PITCH, WIDEST_PITCH] = [18, 40];

export class Viewer {
  /** Pixels for each of the figure's units, down and across. They differ only for rows. */
  zoom = 0;
  stretch = 0;
  room = [0, 0];
  /** @type {{zoom: number, lettering?: import("./figure-names.js").Lettering}} How the whole figure fits the room. */
  whole = { zoom: 0 };
  lettering = this.whole.lettering;
  dragged = 0;
  /** @type {number[]} */
  picked = [];

  /** @param {HTMLElement} frame @param {import("./viewer.js").Figure} figure @param {SVGSVGElement} svg */
  constructor(frame, figure, svg) {
    const part = (/** @type {string} */ selector) => /** @type {SVGElement} */ (svg.querySelector(selector));
    this.frame = frame;
    this.figure = figure;
    this.svg = svg;
    this.drawing = part(".drawing");
    this.names = new Names(part(".labels"), figure.anchors);
    this.key = standAlone(part(".key"), svg);
    this.symbols = new Map(all(this.drawing, ".symbols path").map((path) => [path, path.getAttribute("d") ?? ""]));
    this.dots = shape("g", {}, ...all(this.drawing, ".symbols"));
    this.lit = shape("path", { class: "lit", transform: `translate(${this.names.scene.origin})` });
    this.rings = shape("g", { class: "marks" });
    this.drawing.append(this.lit);
    this.drawing.after(this.dots, this.rings);
    frame.replaceChildren(svg);
    frame.after(this.key);
    this.refit();
  }

  /** Follow the frame's size. */
  refit() {
    const width = this.frame.offsetWidth - 2 - 2 * MARGIN - (this.names.scene.kind === "rows" ? SCROLL_BAR : 0);
    const height = (parseFloat(getComputedStyle(this.frame).maxHeight) || Infinity) - 2.5 - 2 * MARGIN;
    if (width <= 0 || `${[width, height]}` === `${this.room}`) return;
    const kept = this.zoom > this.whole.zoom ? this.zoom : 0;
    this.room = [width, height];
    const fits = (/** @type {import("./figure-names.js").Lettering} */ lettering) =>
      this.free(lettering).every((side, at) => side >= (1 - MOST_FOR_NAMES) * this.room[at]) &&
      this.names.hasRoom(lettering, this.fitting(lettering));
    const lettering = this.names.letterings(this.fitting(), width).find(fits);
    this.whole = { zoom: this.fitting(lettering), lettering };
    this.setZoom(kept);
  }

  /** The room that names leave for the drawing. @param {import("./figure-names.js").Lettering} [lettering] */
  free(lettering) {
    const [left, top, right, bottom] = this.names.padding(lettering);
    return [this.room[0] - left - right, this.room[1] - top - bottom];
  }

  /** The zoom that fills that room. @param {import("./figure-names.js").Lettering} [lettering] */
  fitting(lettering) {
    const [width, height] = this.free(lettering);
    const across = this.names.scene.kind === "rows" ? Infinity : width / this.figure.width;
    return Math.min(LARGEST_AT_FIRST, across, height / this.figure.height);
  }

  /** @param {number} wanted */
  setZoom(wanted) {
    const { whole, figure, names } = this;
    const { kind, pitch } = names.scene;
    const zoom = Math.max(whole.zoom, Math.min(wanted, Math.max(8 * whole.zoom, WIDEST_PITCH / pitch)));
    const lettering = zoom > whole.zoom ? names.letterings(zoom, this.room[0])[0] : whole.lettering;
    const widened = Math.max(1, zoom / Math.max(whole.zoom, ROOMY_PITCH / pitch));
    const stretch = kind === "rows" ? (widened * this.free(lettering)[0]) / figure.width : zoom;
    [this.zoom, this.stretch, this.lettering] = [zoom, stretch, lettering];

    const [left, top, right, bottom] = names.padding(lettering).map((side) => side + MARGIN);
    const [width, height] = [left + figure.width * stretch + right, top + figure.height * zoom + bottom];
    const size = { width, height, viewBox: `${-left} ${-top} ${width} ${height}` };
    for (const [name, value] of Object.entries(size)) this.svg.setAttribute(name, `${value}`);
    this.svg.classList.toggle("named", Boolean(lettering));
    this.drawing.setAttribute("transform", `scale(${stretch} ${zoom})`);
    this.placeSymbols();
    redrawScaleBar(this.key, stretch);
    this.mark(this.picked);
  }

  /** Where a point of the figure is drawn, in pixels. @param {number[]} point */
  place = ([x, y]) => [x * this.stretch, y * this.zoom];

  /** Symbols grow only a little, so that zooming parts them. */
  placeSymbols() {
    const size = Math.min(1.6, Math.min(this.zoom, this.stretch) ** 0.3);
    this.dots.setAttribute("transform", `scale(${size})`);
    for (const [path, data] of this.symbols) {
      const moved = data.replace(/M(\S+) ([^m]+)/g, (_, x, y) => `M${this.place([x / size, y / size])}`);
      path.setAttribute("d", moved);
    }
  }

  /** A point of the screen, in the pixels of `place`. @param {number[]} screen */
  pixelAt([x, y]) {
    const [{ left, top }, { baseVal: box }] = [this.svg.getBoundingClientRect(), this.svg.viewBox];
    return [x - left + box.x, y - top + box.y];
  }

  /** Scroll a point of the figure to a point of the screen. @param {number[]} point @param {number[]} screen */
  bring(point, screen) {
    const [[x, y], [nowX, nowY]] = [this.place(point), this.pixelAt(screen)];
    this.frame.scrollBy(x - nowX, y - nowY);
    this.showNames();
  }

  /** What the keys zoom about: the case last picked, if it is in sight, and otherwise the middle or the rows' ends. */
  centre() {
    const { left, top, right, bottom } = this.frame.getBoundingClientRect();
    const ring = this.rings.children[this.picked.length - 1]?.getBoundingClientRect();
    const [x, y] = ring ? [ring.x + ring.width / 2, ring.y + ring.height / 2] : [NaN, NaN];
    if (x > left && x < right && y > top && y < bottom) return [x, y];
    return [this.names.scene.kind === "rows" ? right : (left + right) / 2, (top + bottom) / 2];
  }

  /** @param {number} factor @param {number[]} screen The point that stays put. */
  zoomBy(factor, screen = this.centre()) {
    const [x, y] = this.pixelAt(screen);
    const point = [x / this.stretch, y / this.zoom];
    this.setZoom(this.zoom * factor);
    this.bring(point, screen);
  }

  /** @param {string} key */
  command(key) {
    if (key === "+" || key === "=") this.zoomBy(1.5);
    if (key === "-") this.zoomBy(1 / 1.5);
    if (key === "0") this.setZoom(0);
  }

  /** Bring a case, with its branch, to the middle of the frame, and the frame into the window. @param {number} index */
  reveal(index) {
    const named = this.zoom === this.whole.zoom && this.lettering && !this.names.scattered;
    if (!named) this.setZoom(Math.max(this.zoom, this.names.zoomFor(index)));
    this.frame.scrollIntoView({ block: "nearest", behavior: "instant" });
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    this.bring(this.figure.anchors[index], [left + width / 2, top + height / 2]);
  }

  showNames() {
    const { clientWidth, clientHeight } = this.frame;
    const corner = this.frame.getBoundingClientRect();
    const [left, top] = this.pixelAt([corner.left + 1, corner.top + 1]);
    const { zoom, place, lettering, picked } = this;
    const sight = { left, top, right: left + clientWidth, bottom: top + clientHeight, zoom, place };
    this.names.show(sight, picked, lettering);
  }

  /** The cases under the pointer: one for a name, a point or a strip, and two for a cell. @param {MouseEvent} event */
  casesAt(event) {
    const named = around(event, "[data-case]")?.dataset.case;
    if (named) return [Number(named)];
    const [x, y] = this.pixelAt([event.clientX, event.clientY]);
    const { anchors } = this.figure;
    /** @param {number[][]} points @param {number[]} to */
    const nearest = (points, [toX, toY], within = Infinity) => {
      const distances = points.map(this.place).map(([a, b]) => Math.hypot(a - toX, b - toY));
      const least = Math.min(within, ...distances);
      return least < within ? [distances.indexOf(least) % anchors.length] : [];
    };
    if (around(event, ".cells")) return [...new Set([...nearest(anchors, [y, y]), ...nearest(anchors, [x, x])])];
    return around(event, ".strip") ? nearest(this.names.starts, [x, y]) : nearest(anchors, [x, y], 14);
  }

  /** @param {number[]} cases @param {string} [path] The way between two of them in the tree. */
  mark(cases, path) {
    this.picked = cases.filter((index) => index < this.figure.anchors.length);
    const points = this.picked.map((index) => this.place(this.figure.anchors[index]));
    if (this.names.scene.kind === "edges" && points.length === 2) points.push([points[1][0], points[0][1]]);
    this.rings.replaceChildren(...points.map(([cx, cy]) => shape("circle", { cx, cy, r: 7 })));
    if (path !== undefined) this.lit.setAttribute("d", path);
    this.showNames();
  }
}

/** A figure's key, as a picture of its own. @param {SVGElement} group @param {SVGSVGElement} svg */
function standAlone(group, svg) {
  const key = /** @type {SVGSVGElement} */ (svg.cloneNode());
  const { width = "", height = "" } = group.dataset;
  const words = all(group, "text:not(.unnamed)").map((text) => text.textContent);
  const attributes = { width, height, viewBox: `0 0 ${width} ${height}`, "aria-label": `Key: ${words.join(", ")}` };
  for (const [name, value] of Object.entries(attributes)) key.setAttribute(name, value);
  key.append(group);
  return key;
}

/** Give the key's bar a round length at this zoom. @param {Element} key @param {number} zoom */
function redrawScaleBar(key, zoom) {
  const [bar, label] = all(key, ".scale-bar, .scale-bar + text");
  if (!bar) return;
  const pixels = Number(bar.dataset.pixels) * zoom;
  const power = 10 ** Math.floor(Math.log10(80 / pixels));
  const length = Number((power * ([5, 2].find((step) => step * power * pixels <= 80) ?? 1)).toPrecision(1));
  bar.setAttribute("d", `M0.5 5v8m0 -4h${length * pixels}m0 -4v8`);
  label.setAttribute("x", `${length * pixels + 8}`);
  label.textContent = (label.textContent ?? "").replace(/^\S+/, `${length}`);
}
