// Figures on the page: showing them, pan and zoom, and picking cases.
import { all, around, byId, pause } from "./dom.js";

/** @typedef {{svg: string, width: number, height: number, anchors: [number, number][]}} Figure */

const SVG = "http://www.w3.org/2000/svg";
/** Past this many names, only those in sight are in the document. */
const MOST_LABELS = 600;
const LEGIBLE = 0.3;

/** @type {WeakMap<Element, Viewer>} */
const viewers = new WeakMap();

/** A figure in a scrolling frame, which gives panning by wheel, touch and arrow keys. */
class Viewer {
  /** @param {HTMLElement} frame @param {Figure} figure @param {Document} parsed */
  constructor(frame, figure, parsed) {
    this.frame = frame;
    this.figure = figure;
    this.zoom = 1;
    this.svg = /** @type {SVGSVGElement} */ (parsed.querySelector("svg"));
    this.labelGroup = this.svg.querySelector(".labels");
    this.labels = [...(this.labelGroup?.children ?? [])];
    if (this.labels.length > MOST_LABELS) this.labelGroup?.replaceChildren();
    this.marks = document.createElementNS(SVG, "g");
    this.marks.classList.add("marks");
    this.svg.append(this.marks);
    frame.replaceChildren(this.svg);
    if (frame.matches(".viewer")) {
      this.fit(false);
      this.listen();
    }
  }

  /** @param {boolean} whole Whether a tall figure shrinks to the frame's height too. */
  fit(whole) {
    const { width, height } = this.figure;
    const tall = height > 1.3 * width && !whole;
    const room = parseFloat(getComputedStyle(this.frame).maxHeight) - 4;
    this.setZoom(Math.min(1, (this.frame.offsetWidth - 20) / width, tall ? 1 : room / height));
  }

  /** @param {number} zoom */
  setZoom(zoom) {
    this.zoom = zoom;
    this.svg.style.width = `${this.figure.width * zoom}px`;
    // Lines stay visible when a large tree is seen whole.
    this.svg.style.setProperty("--thicken", `${Math.max(1, 0.5 / zoom)}`);
    this.showLabels();
  }

  /** The figure's point under a point of the screen. @param {number} x @param {number} y */
  pointAt(x, y) {
    const { left, top } = this.svg.getBoundingClientRect();
    return [(x - left) / this.zoom, (y - top) / this.zoom];
  }

  /** Scroll a point of the figure to a point of the screen. @param {number[]} point @param {number[]} screen */
  bring([x, y], [left, top]) {
    const [nowX, nowY] = this.pointAt(left, top);
    this.frame.scrollBy((x - nowX) * this.zoom, (y - nowY) * this.zoom);
    this.showLabels();
  }

  middle() {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    return [left + width / 2, top + height / 2];
  }

  /** @param {number} factor @param {number[]} screen The point that stays put. */
  zoomBy(factor, screen = this.middle()) {
    const point = this.pointAt(screen[0], screen[1]);
    const least = Math.min(1, 200 / Math.max(this.figure.width, this.figure.height));
    this.setZoom(Math.min(8, Math.max(least, this.zoom * factor)));
    this.bring(point, screen);
  }

  /** @param {number} index */
  reveal(index) {
    this.setZoom(Math.max(this.zoom, 1));
    this.bring(this.figure.anchors[index], this.middle());
  }

  showLabels() {
    if (this.labels.length <= MOST_LABELS) return;
    const [x, y] = this.pointAt(.../** @type {[number, number]} */ (this.middle()));
    const reach = Math.hypot(this.frame.clientWidth, this.frame.clientHeight) / 2 / this.zoom + 600;
    const near = (/** @type {Element} */ label) =>
      Math.hypot(Number(label.getAttribute("x")) - x, Number(label.getAttribute("y")) - y) < reach;
    this.labelGroup?.replaceChildren(...(this.zoom < LEGIBLE ? [] : this.labels.filter(near)));
  }

  listen() {
    const { frame } = this;
    /** @param {TouchEvent} event */
    const pinch = ({ touches: [a, b] }) => ({
      gap: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY),
      middle: [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2],
    });
    let gap = 0;
    frame.onscroll = () => this.showLabels();
    frame.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoomBy(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), [event.clientX, event.clientY]);
    };
    frame.onkeydown = (event) => {
      if (!event.ctrlKey && !event.metaKey) this.command(event.key);
    };
    frame.onpointerdown = () => (this.dragged = 0);
    frame.onpointermove = ({ pointerType, buttons, movementX, movementY }) => {
      if (pointerType !== "mouse" || buttons !== 1) return;
      this.dragged += Math.hypot(movementX, movementY);
      frame.scrollBy(-movementX, -movementY);
    };
    this.svg.addEventListener("touchstart", (event) => event.touches.length === 2 && ({ gap } = pinch(event)));
    this.svg.addEventListener("touchmove", (event) => {
      if (event.touches.length !== 2) return;
      event.preventDefault();
      const now = pinch(event);
      this.zoomBy(now.gap / gap, now.middle);
      ({ gap } = now);
    });
  }

  dragged = 0;

  /** @param {string} key */
  command(key) {
    if (key === "+" || key === "=") this.zoomBy(1.5);
    if (key === "-") this.zoomBy(1 / 1.5);
    if (key === "0") this.fit(true);
  }

  /** The cases that a click means: a point's one, or a heat map cell's two. @param {MouseEvent} event */
  casesAt(event) {
    const [x, y] = this.pointAt(event.clientX, event.clientY);
    /** @param {(anchor: number[]) => number} distance @param {number} within */
    const nearest = (distance, within) => {
      const distances = this.figure.anchors.map(distance);
      const least = Math.min(within, ...distances);
      return least < within ? [distances.indexOf(least)] : [];
    };
    if (!around(event, ".cells")) return nearest(([a, b]) => Math.hypot(a - x, b - y), 14 / this.zoom);
    const row = nearest(([, b]) => Math.abs(b - y), Infinity);
    return [...new Set([...row, ...nearest(([a]) => Math.abs(a - x), Infinity)])];
  }

  /** @param {number[]} cases @param {string} path */
  mark(cases, path) {
    const radius = Math.max(6.5, 5 / this.zoom);
    const rings = cases.map((index) => this.figure.anchors[index]).filter(Boolean);
    const ring = (/** @type {number[]} */ [x, y]) => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 0 -.01z`;
    const shape = document.createElementNS(SVG, "path");
    shape.setAttribute("d", path + rings.map(ring).join(""));
    this.marks.replaceChildren(...(rings.length ? [shape] : []));
    for (const label of this.labels) {
      label.classList.toggle("selected", cases.includes(Number(label.getAttribute("data-case"))));
    }
  }
}

/**
 * Parse figures, each in a task of its own since a large one takes a while.
 * @param {Record<string, Figure>} figures @returns What puts them in their frames, unless they are there already.
 */
export async function prepareFigures(figures) {
  /** @type {Record<string, Document>} */
  const parsed = {};
  for (const [name, { svg }] of Object.entries(figures)) {
    await pause();
    parsed[name] = new DOMParser().parseFromString(svg, "image/svg+xml");
    await pause();
  }
  return () => {
    for (const [name, figure] of Object.entries(figures)) {
      const frame = byId(name);
      if (viewers.get(frame)?.figure.svg !== figure.svg) viewers.set(frame, new Viewer(frame, figure, parsed[name]));
    }
  };
}

/** The viewer of the figure that an element belongs to. @param {Element | null} element */
export function viewerOf(element) {
  const frame = element?.closest("figure")?.querySelector(".viewer");
  return frame ? viewers.get(frame) : undefined;
}

/** @param {number[]} cases @param {string} [path] The way between two of them in the tree. */
export function markSelection(cases, path = "") {
  for (const frame of all(document, ".viewer")) viewers.get(frame)?.mark(cases, frame.id === "tree" ? path : "");
}
