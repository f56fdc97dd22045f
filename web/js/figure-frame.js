// A figure's frame, and what the mouse, the fingers and the keys do in it. It scrolls, which gives most of the panning.
import { LEAST_TYPE } from "./figure-names.js";
import { Viewer } from "./figure-viewer.js";
import { viewers } from "./viewer.js";

/** Figures are set in 12 px. */
const LEGIBLE = LEAST_TYPE / 12;
const LARGEST = 1.15;

const resizing = new ResizeObserver((entries) => {
  for (const { target } of entries) requestAnimationFrame(() => refit(target));
});

/** @param {Element} frame */
function refit(frame) {
  if (!frame.isConnected) resizing.unobserve(frame);
  else if (viewers.has(frame)) viewers.get(frame)?.refit();
  // On a narrow screen a picture scrolls, which the keyboard must be able to do.
  else if (frame.scrollWidth > frame.clientWidth) frame.setAttribute("tabindex", "0");
  else frame.removeAttribute("tabindex");
}

/** @param {HTMLElement} frame @param {import("./viewer.js").Figure} figure @param {SVGSVGElement} svg */
export function mount(frame, figure, svg) {
  resizing.observe(frame, { box: "border-box" });
  if (!svg.querySelector("[data-scene]")) return showPicture(frame, figure.width, svg);
  const earlier = viewers.get(frame);
  if (!earlier) listen(frame);
  // The same figure keeps its zoom. Its key is put back, since an update of the panel takes that out.
  if (earlier?.figure.svg === figure.svg) frame.after(earlier.key);
  else viewers.set(frame, new Viewer(frame, figure, svg));
}

/** @param {HTMLElement} frame @param {number} width @param {SVGSVGElement} svg */
function showPicture(frame, width, svg) {
  svg.style.width = `${width * LARGEST}px`;
  svg.style.minWidth = `${width * LEGIBLE}px`;
  frame.replaceChildren(svg);
  refit(frame);
}

/** @param {HTMLElement} frame */
function listen(frame) {
  const viewer = () => /** @type {Viewer} */ (viewers.get(frame));
  frame.onscroll = () => viewer().showNames();
  frame.onwheel = (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    viewer().zoomBy(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100), [event.clientX, event.clientY]);
  };
  frame.onkeydown = (event) => {
    if (!event.ctrlKey && !event.metaKey) viewer().command(event.key);
  };
  followPointer(frame, viewer);
  followPinch(frame, viewer);
}

/** Dragging, and telling the page which case is pointed at. @param {HTMLElement} frame @param {() => Viewer} viewer */
function followPointer(frame, viewer) {
  /** @type {PointerEvent | null} */
  let held = null;
  /** @param {number | null} index @param {MouseEvent} event */
  const point = (index, { clientX: x, clientY: y }) => {
    frame.classList.toggle("pointing", index !== null);
    frame.dispatchEvent(new CustomEvent("point", { bubbles: true, detail: { index, x, y } }));
  };
  frame.onpointerdown = (event) => {
    viewer().dragged = 0;
    held = event.target === frame ? null : event; // the frame itself is its scroll bars
  };
  frame.onpointerleave = (event) => point(null, event);
  frame.onpointermove = (event) => {
    if (event.pointerType === "touch") return;
    point(event.buttons ? null : (viewer().casesAt(event)[0] ?? null), event);
    if (event.buttons !== 1) held = null;
    if (!held) return;
    const [across, down] = [held.clientX - event.clientX, held.clientY - event.clientY];
    held = event;
    viewer().dragged += Math.hypot(across, down);
    if (viewer().dragged > 4) frame.setPointerCapture(event.pointerId);
    frame.scrollBy(across, down);
  };
}

/** @param {HTMLElement} frame @param {() => Viewer} viewer */
function followPinch(frame, viewer) {
  let gap = 0;
  const spread = (/** @type {TouchEvent} */ { touches: [a, b] }) =>
    b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
  const pinch = (/** @type {Event} */ moved) => {
    const event = /** @type {TouchEvent} */ (moved);
    const [before, [a, b]] = [gap, event.touches];
    gap = spread(event);
    if (!before || !gap) return;
    if (event.cancelable) event.preventDefault();
    viewer().zoomBy(gap / before, [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2]);
  };
  frame.addEventListener("touchstart", (event) => {
    gap = spread(event);
    // A touch stays with the name that it began on, even once zooming has taken that out of the frame.
    event.target?.addEventListener("touchmove", pinch);
  });
}
