// The open studies, and keeping the page in step with them.
import { all, byId, update } from "./dom.js";
import * as engine from "./engine.js";
import { fillPanels, stopPanels } from "./panels.js";
import { busy, say } from "./status.js";
import { Timeline } from "./timeline.js";
import { markSelection } from "./viewer.js";

/**
 * @typedef {object} Study
 * @property {Timeline} timeline
 * @property {{view?: string, pair?: number[], [name: string]: unknown}} look What is on show; it changes no number.
 * @property {import("./timeline.js").State} [drawn] The state behind the results on the page.
 * @property {string} [drawnView]
 * @typedef {unknown[]} Edit A change to the settings, which the worker applies.
 */

/** @type {Study | null} The study whose results are on the page. */
let shown = null;
/** @type {Study | null} A study that is held up by a question or a fault. It may be the one that is shown. */
let held = null;
/** @type {Study | null} Of those two, the one that was last worked on. */
let active = null;
/** @type {{study: Study, edits: Edit[], source: engine.Source} | null} The request that has not been answered yet. */
let wanted = null;
let turn = 0;

const results = /** @type {HTMLFormElement} */ (byId("results"));
const problem = /** @type {HTMLFormElement} */ (byId("problem"));

const suggesting = () => import("./suggesting.js");
const showsSuggestions = () => results.querySelector("#view-coding, #new-codes");

/** Offer suggestions by meaning. Their code comes after the first screen. */
export const offerMeaning = async () => (await suggesting()).start(() => showsSuggestions() && resume());

/** The study that a control belongs to. @param {Element} control */
export const studyOf = (control) => (problem.contains(control) ? held : results.contains(control) ? shown : active);

export const hasUnsavedWork = () => [shown, held].some((study) => study?.timeline.unsaved);

/** Whether the user lets go of a study. @param {Study | null} study */
const mayClose = (study) =>
  !study?.timeline.unsaved ||
  confirm(`Your work on ${nameOf(study.timeline.state.source)} is not saved. Close it all the same?`);

/** Show or hide each part of the page to match the studies. */
export function showStudies() {
  active = active && [shown, held].includes(active) ? active : (held ?? shown);
  results.hidden = !shown;
  results.inert = Boolean(shown) && (shown === held || (wanted !== null && wanted.study !== shown));
  problem.hidden = !held;
  byId("study-tools").hidden = !active;
  document.body.classList.toggle("has-results", Boolean(active));
  for (const button of all(byId("study-tools"), "[data-travel]")) {
    button.ariaDisabled = `${!active?.timeline.canTravel(Number(button.dataset.travel))}`;
  }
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

/**
 * @param {Study} study @param {object} request @param {() => boolean} [outdated]
 * @param {engine.Source} source @param {Uint8Array} [content]
 */
function ask(study, request, outdated, source = study.timeline.state.source, content = undefined) {
  const { settings } = study.timeline.state;
  return engine.run(source, (call) => call({ settings, look: study.look, ...request }, content), outdated);
}

/** A quick question about the results on show, which waits for no panel. @param {object} request */
export async function glance(request) {
  if (!shown || shown === held) return null;
  const { settings, source } = shown.timeline.state;
  return (!wanted && engine.aside(source, { settings, look: shown.look, ...request })) || ask(shown, request);
}

/** @param {engine.Source} source */
export const open = (source) => change({ timeline: new Timeline(source), look: {} });

/** @param {engine.Source} source */
const nameOf = ({ name, more }) => (more?.length ? `${name} and ${more.length} more` : name);

/** Join files to a study, as one step that can be undone. @param {Study} study @param {engine.Source[]} files */
export function addFiles(study, files) {
  const { source } = study.timeline.state;
  wanted = { study, edits: [], source: { ...source, more: [...(source.more ?? []), ...files] } };
  return change(study, ["patch", {}]);
}

/** Apply edits, and show the results or what stands in their way. @param {Study} study @param {Edit[]} edits */
export function change(study, ...edits) {
  const { edits: earlier, source } = wanted?.study === study ? wanted : { edits: [], ...study.timeline.state };
  if (edits.length) useUp(study.look);
  edits = [...earlier, ...edits];
  wanted = { study, edits, source };
  const mine = ++turn;
  const outdated = () => mine !== turn;
  showStudies();
  return attempt(async () => {
    const reply = await ask(study, { action: "frame", edits, name: nameOf(source) }, outdated, source);
    if (outdated()) return;
    wanted = null;
    update(byId("said"), reply.said ?? "");
    if (byId("refusal")) results.reset();
    if (reply.message) say(reply.message);
    else if (displaces(study, reply).every(mayClose)) {
      study.timeline.record(reply.states, source);
      active = study;
      if (reply.problem) hold(study, reply.problem, edits.length > 0);
      else show(study, reply);
    }
    showStudies();
    if (shown === held) return;
    const coding = shown && showsSuggestions() ? shown : null;
    /** @type {import("./suggesting.js").Ask} */
    const send = (request, content) => ask(/** @type {Study} */ (coding), request, outdated, undefined, content);
    await (coding && (await (await suggesting()).supply(send)) ? change(coding) : fillView(outdated));
  });
}

/** What was typed or ticked for an edit goes with that edit. @param {Study["look"]} look */
function useUp(look) {
  for (const name of Object.keys(look)) if (name.startsWith("once_")) delete look[name];
  for (const field of all(results, "input[type=text][value='']")) Object.assign(field, { value: "" });
}

/** The other studies that must make way for this reply. @param {Study} study @param {{problem?: string}} reply */
function displaces(study, reply) {
  const others = reply.problem ? [held === shown ? null : held] : study === shown ? [] : [shown, held];
  return [...new Set(others)].filter((other) => other !== study);
}

/** @param {Study} study @param {string} html @param {boolean} answered */
function hold(study, html, answered) {
  const isNew = answered || study !== held;
  // The question about the shown study gives way, so that study goes back to its results.
  if (held && held === shown && study !== held) held.timeline.goTo(held.drawn);
  held = study;
  results.reset();
  problem.reset();
  update(problem, html);
  showStudies();
  if (isNew) problem.focus();
}

/** @param {Study} study @param {{html: string, look: Study["look"]}} reply */
function show(study, { html, look }) {
  const wasHeld = problem.contains(document.activeElement);
  const opensCoding = !byId("category");
  const opensView = study !== shown || study.drawnView !== look.view;
  if (study !== shown) results.replaceChildren();
  if (study !== shown || study === held) release();
  if (history.state?.view !== look.view || !history.state) {
    history[study === shown ? "pushState" : "replaceState"]({ view: look.view }, "");
  }
  shown = Object.assign(study, { look, drawn: study.timeline.state, drawnView: look.view });
  byId("selection").replaceChildren();
  update(results, html);
  showStudies();
  if (opensView && results.getBoundingClientRect().top < 0) results.scrollIntoView();
  if (wasHeld) byId("source").focus();
  if (opensCoding) byId("category")?.focus({ preventScroll: true });
}

function release() {
  held = null;
  problem.replaceChildren();
}

/** Undo or redo. @param {number} steps */
export function travel(steps) {
  if (wanted?.edits.length) return stop("Undone.");
  return active?.timeline.travel(steps) ? change(active) : undefined;
}

/** Go to the view of an entry in the browser's history. @param {{view?: string} | null} entry */
export const revisit = (entry) => entry && shown && lookAt(shown, { view: entry.view });

/** Compute what the view's outline left open. @param {() => boolean} outdated */
async function fillView(outdated) {
  const study = shown;
  if (study) await fillPanels((panel) => ask(study, { action: "panel", panel }, outdated), glance, outdated);
  if (!outdated()) await showSelection(outdated);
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
  if (study !== shown || "view" in look || !look.pair || study.look.view === "pair") return change(study);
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
  const { index = null } = (await glance({ action: "find", text })) ?? {};
  if (index === null) say("Nothing has that name.");
  return index;
}

/** Apply a settings file to the open data, if there is any. @param {Uint8Array} bytes */
export function loadSettings(bytes) {
  return active ? change(active, ["load_settings", [...bytes]]) : say("Open the data first, and then its settings.");
}

/** Leave a question unanswered, and go back to the earlier results. */
export function dismiss() {
  if (held && held === shown) {
    held.timeline.goTo(held.drawn);
    return lookAt(held, { view: held.drawnView });
  }
  if (mayClose(held)) release();
  return showStudies();
}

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
  // An undo that was stopped must not leave other settings behind the results on show.
  if (shown !== held) shown?.timeline.goTo(shown.drawn);
  results.reset();
  showStudies();
  stopPanels();
  say(message);
}

/** Forget everything, the worker's memory included. */
export function clear() {
  if (![...new Set([shown, held])].every(mayClose)) return;
  shown = null;
  release();
  stop("All data was cleared.");
  suggesting().then(({ forget }) => forget());
  engine.start();
  for (const id of ["results", "selection", "said"]) byId(id).replaceChildren();
  byId("file").focus();
}
