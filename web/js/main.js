// Events. Controls come from the worker, and say in data attributes what they do.
import { around, byId } from "./dom.js";
import * as engine from "./engine.js";
import "./focus.js";
import "./keys.js";
import { say } from "./status.js";
import {
  addFiles, attempt, change, clear, dismiss, find, hasUnsavedWork, loadSettings, lookAt, offerMeaning, open, resume,
  revisit, select, stop, studyOf, travel,
} from "./study.js";
import { viewerOf } from "./viewer.js";

/** Enough of a file for the worker to see that it is past the limit. */
const MOST_BYTES = 110e6;
const MOST_SETTINGS = 5e6;

/** @type {Promise<unknown>} The latest change, which a download waits for. */
let settled = Promise.resolve();
let opened = 0;

/** @param {engine.Source} source */
function openSource(source) {
  opened += 1;
  return open(source);
}

/** Open files as a study, or add them to one. @param {File[]} files @param {import("./study.js").Study} [study] */
function openFiles(files, study) {
  const mine = ++opened;
  const read = async (/** @type {File} */ file) => ({
    name: file.name,
    bytes: new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()),
  });
  attempt(async () => {
    const [first, ...more] = await Promise.all(files.map(read)).catch(() => []);
    if (!first) say("That could not be opened. If it is a folder, choose a file inside it.");
    else if (first.name.endsWith(".json") && first.bytes.length < MOST_SETTINGS) await loadSettings(first.bytes);
    else if (mine === opened) await (study ? addFiles(study, [first, ...more]) : openSource({ ...first, more }));
  });
}

const pasted = /** @type {HTMLTextAreaElement} */ (byId("paste"));

/** @param {string} text */
function openText(text) {
  pasted.value = "";
  openSource({ name: "Pasted cells", bytes: new TextEncoder().encode(text) });
}

/** Go to the case that a field names. @param {HTMLInputElement} field @param {import("./study.js").Study} study */
async function findCase(field, study) {
  const { pair } = JSON.parse(field.dataset.find ?? "");
  const text = field.value;
  // One of a pair shows the case that its panel is about, until the panel is about another.
  if (pair) field.value = field.defaultValue;
  const index = text ? await find(text) : null;
  if (index === null) return;
  viewerOf(field)?.reveal(index);
  await (pair ? lookAt(study, { pair: pair.map((/** @type {?number} */ at) => at ?? index) }) : select(index));
}

/** What a field holds. A menu's values are JSON. @param {HTMLInputElement} field */
async function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type === "file") {
    const bytes = new Uint8Array((await field.files?.[0].slice(0, MOST_SETTINGS).arrayBuffer()) ?? []);
    field.value = "";
    return [...bytes];
  }
  return ["text", "textarea"].includes(field.type) ? field.value : JSON.parse(field.value);
}

/** @param {Event} event */
async function take(event) {
  const field = /** @type {HTMLInputElement} */ (event.target);
  const { edit, setLook, find: slot, types } = field.dataset;
  // In a field that searches, only Enter decides, and not leaving the field.
  if (event.type === "change" && (types || viewerOf(field))) return;
  const study = studyOf(field);
  if (["file", "add-file"].includes(field.id) && field.files?.length) {
    openFiles([...field.files], field.id === "add-file" && study ? study : undefined);
    field.value = "";
  } else if (study && edit) {
    settled = attempt(async () => change(study, [...JSON.parse(edit), await valueOf(field)]));
  } else if (study && setLook) {
    attempt(async () => lookAt(study, { [setLook]: await valueOf(field) }));
  } else if (study && slot) {
    attempt(() => findCase(field, study));
  }
}

document.addEventListener("change", take);
document.addEventListener("commit", take);

document.addEventListener("click", (event) => {
  const target = around(event, "button, [data-case], [data-look], .viewer");
  if (!target) return;
  const { example, edit, look, download: file, zoom, case: index, travel: steps } = target.dataset;
  const study = studyOf(target);
  const viewer = viewerOf(target);
  if (example) openSource({ name: target.textContent ?? "", example });
  if (target.id === "dismiss") dismiss();
  if (target.id === "close-said") byId("said").replaceChildren();
  if (steps) travel(Number(steps));
  if (zoom) viewer?.command(zoom);
  if (!study || (viewer && viewer.dragged > 4 && !target.matches("button"))) return;
  if (edit) {
    settled = change(study, JSON.parse(edit));
  } else if (look) {
    lookAt(study, JSON.parse(look));
  } else if (file) {
    attempt(async () => {
      const [{ download }] = await Promise.all([import("./downloads.js"), settled]);
      const state = await download(study, file);
      if (state && target.id === "save") study.timeline.saved = state;
    });
  } else if (index) {
    select(Number(index));
  } else if (viewer && target.matches(".viewer")) {
    const cases = viewer.casesAt(event);
    if (cases.length === 1) select(cases[0]);
    if (cases.length === 2) lookAt(study, { pair: cases });
  }
});

addEventListener("popstate", ({ state }) => revisit(state));
addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
document.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer?.files.length) openFiles([...event.dataTransfer.files]);
});
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (around(event, "input, textarea[data-edit]") || !(around(event, "#paste") || text.includes("\t"))) return;
  event.preventDefault();
  openText(text);
});

// What the first screen does not need comes once Python has started. Fetching it on use would tell the host.
const fetchRest = () =>
  Promise.all([offerMeaning(), import("./pointing.js"), import("./figure-frame.js"), import("./downloads.js")]);
const start = () => engine.start().then(() => attempt(fetchRest), () => {});

byId("cancel").onclick = () => stop("Cancelled.");
byId("read-typed").onclick = () => openText(pasted.value);
byId("clear").onclick = () => {
  opened += 1;
  pasted.value = "";
  clear();
};
byId("retry").onclick = () => {
  start();
  resume();
};

start();
