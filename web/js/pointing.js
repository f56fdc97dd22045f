// The list of the case that the pointer rests on.
import { byId, update } from "./dom.js";
import { glance } from "./study.js";

const GAP = 14;
const tip = byId("tip");
/** @type {{index: number | null, x: number, y: number}} */
let pointed = { index: null, x: 0, y: 0 };
let asking = false;

async function show() {
  const { index } = pointed;
  if (asking || index === null) return;
  asking = true;
  const reply = await glance({ action: "pointed", case: index }).catch(() => null);
  asking = false;
  if (pointed.index !== index) return show();
  if (!reply?.html) return;
  update(tip, reply.html);
  tip.hidden = false;
  const { x, y } = pointed;
  const place = (/** @type {number} */ at, /** @type {number} */ size, /** @type {number} */ room) =>
    `${Math.max(0, at + GAP + size < room ? at + GAP : at - GAP - size)}px`;
  tip.style.translate = `${place(x, tip.offsetWidth, innerWidth)} ${place(y, tip.offsetHeight, innerHeight)}`;
}

/** @param {Partial<typeof pointed>} at */
function point(at) {
  const moved = at.index !== pointed.index;
  pointed = { ...pointed, ...at };
  if (!moved) return;
  tip.hidden = true;
  tip.replaceChildren();
  show();
}

addEventListener("point", (event) => point(/** @type {CustomEvent} */ (event).detail));
for (const type of ["keydown", "pointerdown", "scroll", "popstate"]) {
  addEventListener(type, () => point({ index: null }), { capture: true });
}
