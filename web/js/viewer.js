// Puts figures on the page. The code that shows them comes after the first screen.
import { all, byId, pause } from "./dom.js";

/** @typedef {{svg: string, width: number, height: number, anchors: number[][]}} Figure */

/** @type {WeakMap<Element, import("./figure-viewer.js").Viewer>} */
export const viewers = new WeakMap();

/**
 * Parse figures, each in a task of its own since a large one takes a while.
 * @param {Record<string, Figure>} figures @returns What puts them in their frames.
 */
export async function prepareFigures(figures) {
  /** @type {(() => unknown)[]} */
  const mounts = [];
  for (const [name, figure] of Object.entries(figures)) {
    const [{ mount }] = await Promise.all([import("./figure-frame.js"), pause()]);
    const svg = new DOMParser().parseFromString(figure.svg, "image/svg+xml").querySelector("svg");
    await pause();
    mounts.push(() => mount(byId(name), figure, /** @type {SVGSVGElement} */ (svg)));
  }
  return () => mounts.forEach((mount) => mount());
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
