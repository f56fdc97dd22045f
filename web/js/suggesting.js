// Suggestions by meaning: the buttons for the language model, and keeping Python supplied with its vectors.
import { byId } from "./dom.js";
import * as meaning from "./meaning.js";

/** @typedef {(request: object, content?: Uint8Array) => Promise<any>} Ask A request about the study on show. */

/** @type {Map<string, Float32Array>} They outlast Python's worker, which forgets them when it restarts. */
let vectors = new Map();
/** @type {AbortController | null} */
let work = null;
let wanted = true;
/** Changes with the model, so that Python never mixes the vectors of two. */
let model = 1;
let refresh = () => {};

const bar = /** @type {HTMLProgressElement} */ (byId("meaning").querySelector("progress"));

/** @param {string} [message] */
async function show(message) {
  const { offered, bytes, stored } = await meaning.describe();
  const state = work ? "busy" : !stored ? "absent" : wanted ? "on" : "off";
  const texts = {
    absent: "Optional: a language model that knows English. It runs in this tab.",
    busy: "Preparing suggestions by meaning …",
    on: "Suggestions go by meaning. The model knows English.",
    off: "Suggestions go by letters, in any language.",
  };
  const labels = {
    absent: `Download suggestions by meaning (${Math.round(bytes / 1e6)} MB)`,
    busy: "Cancel",
    on: "Use letters only",
    off: "Suggest by meaning",
  };
  Object.assign(byId("meaning"), { hidden: !offered }).dataset.model = state;
  byId("meaning-text").textContent = message ?? texts[state];
  byId("meaning-button").textContent = labels[state];
}

/** Work with progress and Cancel. @param {(watch: meaning.Watch) => Promise<unknown>} task */
async function watched(task) {
  const mine = (work = new AbortController());
  let message;
  bar.value = 0;
  show();
  try {
    await task({ signal: mine.signal, onProgress: (share) => (bar.value = share) });
  } catch (error) {
    if (work !== mine) return;
    wanted = false;
    if (error instanceof meaning.ModelError) message = error.message;
  }
  if (work !== mine) return;
  work = null;
  await show(message);
  refresh();
}

/** Send Python the vectors that it lacks, or start to compute them. @param {Ask} ask @returns Whether any changed. */
export async function supply(ask) {
  const on = wanted && (await meaning.describe()).stored;
  /** @type {{texts: string[], changed: boolean}} */
  const { texts, changed } = await ask({ action: "lacking", model: on ? model : 0 });
  const unknown = texts.filter((text) => !vectors.has(text));
  if (unknown.length && !work) watched((watch) => compute(unknown, watch));
  if (unknown.length || !texts.length) return changed;
  const rows = texts.map((text) => /** @type {Float32Array} */ (vectors.get(text)));
  const joined = new Float32Array(rows.length * rows[0].length);
  rows.forEach((row, at) => joined.set(row, at * row.length));
  await ask({ action: "vectors", texts }, new Uint8Array(joined.buffer));
  return true;
}

/** @param {string[]} texts @param {meaning.Watch} watch */
async function compute(texts, watch) {
  const store = vectors;
  // In runs, so that a cancel keeps what is done.
  for (let done = 0; done < texts.length; done += 200) {
    const run = texts.slice(done, done + 200);
    const onProgress = (/** @type {number} */ share) => watch.onProgress?.((done + share * run.length) / texts.length);
    const found = await meaning.embed(run, { ...watch, onProgress });
    const width = found.length / run.length;
    run.forEach((text, at) => store.set(text, found.subarray(at * width, (at + 1) * width)));
  }
}

function dropVectors() {
  work?.abort();
  work = null;
  vectors = new Map();
  model += 1;
}

/** Forget every text that the model has seen. */
export function forget() {
  dropVectors();
  meaning.close();
  show();
}

/** @param {() => void} redraw Draws the Coding view again, if it is on show. */
export function start(redraw) {
  refresh = redraw;
  byId("meaning-button").onclick = async () => {
    if (work) return work.abort();
    const { stored } = await meaning.describe();
    wanted = !stored || !wanted;
    return watched(stored ? async () => {} : meaning.download);
  };
  const chooser = /** @type {HTMLInputElement} */ (byId("meaning-files"));
  chooser.onchange = () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    dropVectors();
    wanted = true;
    watched(() => meaning.openFiles(files));
  };
  show();
}
