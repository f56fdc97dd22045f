// The parts of a view that are computed once its outline is on the page.
import { all, byId, update } from "./dom.js";
import { followMatrix } from "./matrix.js";
import { prepareFigures } from "./viewer.js";

const waiting = (which = "") => all(byId("results"), `[data-panel][aria-busy]${which}`);

/**
 * Fill each waiting panel in turn: first with any drafts, and the slow ones last.
 * @param {(name?: string) => Promise<{html: string, figures: Record<string, import("./viewer.js").Figure>}>} compute
 * @param {(request: object) => Promise<any>} glance @param {() => boolean} outdated
 */
export async function fillPanels(compute, glance, outdated) {
  const drafts = waiting("[data-draft]");
  for (const [at, panel] of [...drafts, ...waiting(":not([data-late])"), ...waiting("[data-late]")].entries()) {
    const isDraft = at < drafts.length;
    const reply = await compute(panel.dataset[isDraft ? "draft" : "panel"]);
    const mountFigures = await prepareFigures(reply.figures);
    if (outdated()) return;
    update(panel, reply.html);
    panel.toggleAttribute("data-drafted", isDraft);
    if (!isDraft) panel.removeAttribute("aria-busy");
    mountFigures();
    followMatrix(panel, (window) => glance({ action: "cells", ...window }));
  }
}

/** Offer a way on in each panel that was still waiting. */
export function stopPanels() {
  for (const panel of waiting()) {
    panel.removeAttribute("aria-busy");
    update(panel, '<p class="note">Stopped. <button type="button" data-look="{}">Compute it</button></p>');
  }
}
