// When the control that has the focus goes away, the focus stays near it.

/** @type {Element | null} */
let last = null;
/** @type {HTMLElement[]} The last control outside the dock, and then what surrounds it. */
let trail = [];

/** @param {Element} element */
const isThere = (element) => element.getClientRects().length > 0 && !element.closest("[inert]");

addEventListener("focusin", (event) => {
  const path = event.composedPath().filter((node) => node instanceof HTMLElement);
  last = path[0];
  if (!last.closest(".dock")) trail = path;
});

new MutationObserver(() => {
  if (!last || isThere(last) || ![last, document.body].includes(document.activeElement ?? last)) return;
  const nearest = trail.find(isThere);
  if (nearest && nearest.tabIndex < 0) nearest.tabIndex = -1;
  nearest?.focus({ preventScroll: true });
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
