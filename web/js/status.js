// What the page is doing: <html data-state>, the progress bar and short messages.
import { byId } from "./dom.js";

/** @type {"loading" | "ready" | "failed"} */
let runtime = "loading";
let tasks = 0;
let message = "";

const bar = /** @type {HTMLProgressElement} */ (document.querySelector("#status progress"));

function show() {
  const state = runtime === "ready" && tasks ? "busy" : runtime;
  const starting = tasks ? "Starting. Your data opens in a moment." : "Starting. You can choose a file already.";
  document.documentElement.dataset.state = state;
  byId("failure").hidden = state !== "failed";
  byId("cancel").hidden = !tasks;
  byId("stage").textContent = state === "busy" ? "Working …" : message || (state === "loading" ? starting : "");
  bar.removeAttribute("value");
}

/** @param {typeof runtime} state */
export function setRuntime(state) {
  runtime = state;
  show();
}

/** @param {{stage: string, share: number}} progress */
export function setProgress({ stage, share }) {
  if (!tasks) return;
  if (byId("stage").textContent !== `${stage} …`) byId("stage").textContent = `${stage} …`;
  if (share) bar.value = share;
  else bar.removeAttribute("value");
}

/** A message that stays until the next click or piece of work. @param {string} text */
export function say(text) {
  message = text;
  show();
}

addEventListener("pointerdown", () => message && say(""));

/** Show the page as busy during some work. @template T @param {() => Promise<T>} work */
export async function busy(work) {
  tasks += 1;
  say("");
  try {
    return await work();
  } finally {
    tasks -= 1;
    show();
  }
}
