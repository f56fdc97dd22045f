// The file and the settings, and keeping the page in step with them.
import { all, byId, update } from "./dom.js";
import * as engine from "./engine.js";
import { followMatrix } from "./matrix.js";
import { busy, say } from "./status.js";
import { markSelection, prepareFigures } from "./viewer.js";

/**
 * @typedef {object} Study
 * @property {engine.Source} source
 * @property {object | null} settings As the worker last accepted them.
 * @property {{view?: string, pair?: number[], [name: string]: unknown}} look What is on show; it changes no number.
 * @property {number} [cases] Changes when the cases do.
 * @typedef {unknown[]} Edit A change to the settings, which the worker applies.
 */

/** @type {Study | null} The study whose results are on the page. */
let shown = null;
/** @type {Study | null} A study that is held up by a question or a fault. */
let held = null;
/** @type {{study: Study, edits: Edit[]} | null} The request that has not been answered yet. */
let wanted = null;
let turn = 0;

const results = /** @type {HTMLFormElement} */ (byId("results"));
const problem = /** @type {HTMLFormElement} */ (byId("problem"));

/** The study that a control belongs to. @param {Element} control */
export const studyOf = (control) => (problem.contains(control) ? held : shown);

/** Whether the page has results. @param {Study | null} study */
function setShown(study) {
  shown = study;
  results.hidden = byId("clear").hidden = !study;
  document.body.classList.toggle("has-results", Boolean(study));
}

/** @param {Study | null} study @param {string} html */
function setHeld(study, html = "") {
  held = study;
  update(problem, html);
  problem.hidden = !study;
  byId("clear").hidden = !study && !shown;
}

/** Run work that the user can cancel, and report a crash plainly. @param {() => Promise<unknown>} work */
export async function attempt(work) {
  try {
    await busy(work);
  } catch (error) {
    if (error instanceof engine.Stopped) return;
    const kind = error instanceof Error && /^\w+$/.test(error.message) ? ` (${error.message})` : "";
    stop(`That did not work${kind}. If the data is large, close other tabs or use fewer cases, and try again.`);
  }
}

/** @param {Study} study @param {object} request @param {() => boolean} [outdated] */
function ask(study, request, outdated) {
  const send = (/** @type {engine.Call} */ call) => call({ settings: study.settings, look: study.look, ...request });
  return engine.run(study.source, send, outdated);
}

/** @param {engine.Source} source */
export const open = (source) => change({ source, settings: null, look: {} });

/** Apply edits, and show the results or what stands in their way. @param {Study} study @param {Edit[]} edits */
export function change(study, ...edits) {
  if (wanted?.study === study) edits = [...wanted.edits, ...edits];
  wanted = { study, edits };
  const mine = ++turn;
  const outdated = () => mine !== turn;
  results.inert = study.source !== shown?.source;
  return attempt(async () => {
    const reply = await ask(study, { action: "frame", edits, name: study.source.name }, outdated);
    if (outdated()) return;
    wanted = null;
    results.inert = false;
    if (reply.problem) {
      const isNew = problem.hidden || edits.length > 0 || study !== held;
      results.reset();
      problem.reset();
      setHeld({ source: study.source, settings: reply.settings, look: { ...study.look } }, reply.problem);
      if (isNew) problem.focus();
    } else {
      if (study.source !== shown?.source) results.replaceChildren();
      if (study.cases !== reply.cases) study.look.pair = [];
      const wasHeld = problem.contains(document.activeElement);
      setShown(Object.assign(study, { settings: reply.settings, cases: reply.cases }));
      setHeld(null);
      byId("selection").replaceChildren();
      update(results, reply.html);
      if (wasHeld) byId("source").focus();
    }
    await fillPanels(outdated);
  });
}

/** Each part of a view is computed when it is on the page. @param {() => boolean} outdated */
async function fillPanels(outdated) {
  if (!shown) return;
  for (const panel of all(results, "[data-panel][aria-busy]")) {
    const reply = await ask(shown, { action: "panel", panel: panel.dataset.panel }, outdated);
    const mountFigures = await prepareFigures(reply.figures);
    if (outdated()) return;
    update(panel, reply.html);
    panel.removeAttribute("aria-busy");
    mountFigures();
    followMatrix(panel, (window) => ask(/** @type {Study} */ (shown), { action: "cells", ...window }));
  }
  await showSelection(outdated);
}

/** @param {() => boolean} outdated */
async function showSelection(outdated) {
  if (!shown) return;
  const reply = await ask(shown, { action: "selection", tree: Boolean(byId("tree")) }, outdated);
  if (outdated()) return;
  update(byId("selection"), reply.html);
  markSelection(shown.look.pair ?? [], reply.path);
}

/** Change what is on show. @param {Study} study @param {Study["look"]} look */
export function lookAt(study, look) {
  Object.assign(study.look, look);
  if (study !== shown || look.view || !look.pair || study.look.view === "pair") return change(study);
  const mine = turn;
  return attempt(() => showSelection(() => mine !== turn));
}

/** Add a case to the selected pair, or start a new pair with it. @param {number} index */
export function select(index) {
  if (!shown) return;
  const { pair = [] } = shown.look;
  return lookAt(shown, { pair: pair.length === 1 && pair[0] !== index ? [pair[0], index] : [index] });
}

/** The position of the case that best matches some text. @param {string} text @returns {Promise<number | null>} */
export async function find(text) {
  const { index = null } = shown ? await ask(shown, { action: "find", text }) : {};
  if (index === null) say("No case has that name.");
  return index;
}

/** Apply a settings file to the open data, if there is any. @param {Uint8Array} bytes */
export function loadSettings(bytes) {
  const study = held ?? shown;
  return study ? change(study, ["load_settings", [...bytes]]) : say("Open the data first, and then its settings.");
}

/** Leave a question unanswered, and go back to the earlier results. */
export const dismiss = () => setHeld(null);

/** Take up what a failed start or a cancel left undone. */
export function resume() {
  const study = wanted?.study ?? shown;
  if (study) change(study);
}

/** Stop all work, and leave nothing on show that is out of date. @param {string} message */
export function stop(message) {
  turn += 1;
  wanted = null;
  engine.cancel();
  results.inert = false;
  results.reset();
  for (const panel of all(results, "[data-panel][aria-busy]")) {
    panel.removeAttribute("aria-busy");
    update(panel, '<p class="note">Stopped. <button type="button" data-look="{}">Compute it</button></p>');
  }
  say(message);
}

/** Forget everything, the worker's memory included. */
export function clear() {
  stop("All data was cleared.");
  engine.start();
  setShown(null);
  setHeld(null);
  results.replaceChildren();
  byId("selection").replaceChildren();
}
