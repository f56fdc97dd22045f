// A figure on the page: pan and zoom, and pointing at and picking cases.
import { all, around } from "./dom.js";
import { LEAST_TYPE, SVG, WrittenNames, ZoomingNames } from "./figure-names.js";

/** Figures are set in 12 px. */
const LEGIBLE = LEAST_TYPE / 12;
const LARGEST_AT_FIRST = 1.3;

/** A figure in a scrolling frame, which gives panning by wheel, touch and arrow keys. */
export class Viewer {
  zoom = 1;
  dragged = 0;
  /** @type {number[]} */
  picked = [];
  path = "";
  /** @type {number | null} */
  pointed = null;

  /** @param {HTMLElement} frame @param {import("./viewer.js").Figure} figure @param {Document} parsed */
  constructor(frame, figure, parsed) {
    this.frame = frame;
    this.figure = figure;
    this.svg = /** @type {SVGSVGElement} */ (parsed.querySelector("svg"));
    const group = this.svg.querySelector(".labels");
    this.names = group?.hasAttribute("data-names") ? new ZoomingNames(group) : new WrittenNames(group);
    this.symbols = new Map(all(this.svg, ".symbols path").map((path) => [path, path.getAttribute("d")]));
    this.marks = document.createElementNS(SVG, "g");
    this.marks.classList.add("marks");
    if (group) group.before(this.marks);
    else this.svg.append(this.marks);
    frame.replaceChildren(this.svg);
    if (frame.matches(".viewer")) {
      this.setZoom(Math.max(LEGIBLE, this.fitting(figure.height < 1.3 * figure.width)));
      this.listen();
    } else {
      this.svg.style.width = `${figure.width * LARGEST_AT_FIRST}px`;
      this.svg.style.minWidth = `${figure.width * LEGIBLE}px`;
      // On a narrow screen it scrolls, which the keyboard must be able to do.
      if (frame.scrollWidth > frame.clientWidth) frame.tabIndex = 0;
    }
  }

  /** The zoom that fills the frame. @param {boolean} whole Whether a tall figure shrinks to the frame's height too. */
  fitting(whole) {
    const { width, height } = this.figure;
    const room = parseFloat(getComputedStyle(this.frame).maxHeight) - 3;
    return Math.min(LARGEST_AT_FIRST, (this.frame.offsetWidth - (whole ? 3 : 20)) / width, whole ? room / height : 9);
  }

  /** @param {number} zoom */
  setZoom(zoom) {
    this.zoom = zoom;
    this.svg.style.width = `${this.figure.width * zoom}px`;
    // Symbols grow only a little, so that zooming parts them.
    const shrink = Math.min(1, zoom ** -0.75);
    for (const [path, data] of this.symbols) {
      const resize = (/** @type {string} */ shape) => shape.replace(/\d+\.\d+/g, (length) => `${+length * shrink}`);
      path.setAttribute("d", data?.replace(/m[^M]*/g, resize) ?? "");
    }
    this.mark(this.picked, this.path);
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
    const most = Math.max(8, Math.min(80, this.figure.anchors.length / 20));
    this.setZoom(Math.min(most, Math.max(least, this.zoom * factor)));
    this.bring(point, screen);
  }

  /** Bring a case, with its branch, to the middle of the frame, and the frame into the window. @param {number} index */
  reveal(index) {
    this.setZoom(Math.max(this.zoom, Math.min(80, this.names.zoomFor(index))));
    this.frame.scrollIntoView({ block: "nearest", behavior: "instant" });
    this.bring(this.figure.anchors[index], this.middle());
  }

  showLabels() {
    const { clientWidth, clientHeight } = this.frame;
    const corner = this.frame.getBoundingClientRect();
    const [left, top] = this.pointAt(corner.left, corner.top);
    const { zoom } = this;
    const sight = { left, top, right: left + clientWidth / zoom, bottom: top + clientHeight / zoom, zoom };
    this.names.show(sight, this.picked);
  }

  /** Tell the page which case is under the pointer. @param {number | null} index @param {MouseEvent} event */
  point(index, { clientX: x, clientY: y }) {
    if (index === this.pointed) return;
    this.pointed = index;
    this.frame.classList.toggle("pointing", index !== null);
    this.frame.dispatchEvent(new CustomEvent("point", { bubbles: true, detail: { index, x, y } }));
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
    frame.onpointerleave = (event) => this.point(null, event);
    frame.onpointermove = (event) => {
      if (event.pointerType === "touch") return;
      this.point(event.buttons ? null : (this.casesAt(event)[0] ?? null), event);
      if (event.buttons !== 1) return;
      this.dragged += Math.hypot(event.movementX, event.movementY);
      frame.scrollBy(-event.movementX, -event.movementY);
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

  /** @param {string} key */
  command(key) {
    if (key === "+" || key === "=") this.zoomBy(1.5);
    if (key === "-") this.zoomBy(1 / 1.5);
    if (key === "0") this.setZoom(this.fitting(true));
  }

  /** The cases that a click means: a name's or a point's one, or a heat map cell's two. @param {MouseEvent} event */
  casesAt(event) {
    const named = around(event, "[data-case]")?.dataset.case;
    if (named) return [Number(named)];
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
    [this.picked, this.path] = [cases, path];
    const radius = 7 / this.zoom;
    const [left, top] = this.names.origin;
    const rings = cases.map((index) => this.figure.anchors[index]).filter(Boolean);
    const half = (/** @type {number} */ across) => `a${radius} ${radius} 0 0 0 ${across} 0`;
    const circle = half(2 * radius) + half(-2 * radius);
    const ring = (/** @type {number[]} */ [x, y]) => `M${x - left - radius} ${y - top}${circle}`;
    const shape = document.createElementNS(SVG, "path");
    shape.setAttribute("d", path + rings.map(ring).join(""));
    shape.setAttribute("transform", `translate(${left} ${top})`);
    this.marks.replaceChildren(...(rings.length ? [shape] : []));
    this.showLabels();
  }
}
