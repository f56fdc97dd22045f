// A matrix of any size: the document holds only a window of cells, which follows the scrolling.
import { update } from "./dom.js";

/** The window reaches this many cells above and left of what is in sight. */
const SPARE = 6;

/** @param {Element} panel @param {(window: {row: number, column: number}) => Promise<{html: string}>} fetchCells */
export function followMatrix(panel, fetchCells) {
  const scroller = /** @type {HTMLElement | null} */ (panel.querySelector(".matrix"));
  if (!scroller) return;
  const sheet = /** @type {HTMLElement} */ (scroller.firstElementChild);
  let at = { row: 0, column: 0 };
  let waiting = false;

  const place = () => {
    const variables = { ...JSON.parse(scroller.dataset.sizes ?? "{}"), ...at };
    for (const [name, value] of Object.entries(variables)) scroller.style.setProperty(`--${name}`, `${value}`);
  };

  const follow = async () => {
    if (waiting || scroller.onscroll !== follow) return;
    const cell = /** @type {Element} */ (sheet.querySelector("tbody td")).getBoundingClientRect();
    const first = (/** @type {number} */ cells) => Math.max(0, SPARE * Math.floor(cells / SPARE - 1));
    const next = { row: first(scroller.scrollTop / cell.height), column: first(scroller.scrollLeft / cell.width) };
    if (!cell.height || (next.row === at.row && next.column === at.column)) return;
    waiting = true;
    const reply = await fetchCells(next).catch(() => null);
    waiting = false;
    if (!reply?.html || scroller.onscroll !== follow) return;
    at = next;
    update(sheet, reply.html);
    place();
    follow();
  };

  scroller.onscroll = follow;
  place();
  follow();
}
