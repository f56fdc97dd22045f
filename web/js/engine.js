// Python in its worker. Tasks take turns; ending the worker loses nothing that cannot be computed again.
import { goOffline } from "./offline.js";
import { setProgress, setRuntime } from "./status.js";

/**
 * @typedef {{name: string, bytes?: Uint8Array, example?: string, more?: Source[]}} Source
 *   A user's file or an example, with any files that were added to it.
 * @typedef {Worker & {sync: {handle(request: string, content?: Uint8Array): Promise<string | Uint8Array>}}} Python
 * @typedef {(request: object, content?: Uint8Array) => Promise<any>} Call
 */

/** Thrown by the calls of a task that was cancelled or overtaken. */
export class Stopped extends Error {}

/** Outdated work that has run this long, in milliseconds, is ended rather than waited for. */
const PATIENCE = 2500;

/** @param {string} path */
const address = (path) => new URL(path, import.meta.url).href;

/** @type {Promise<Python>} */
let python;
/** @type {Source | null} */
let loaded = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {{since: number, outdated: () => boolean, stop: (error: Error) => void, call: Call} | null} */
let running = null;
let epoch = 0;

async function boot() {
  setRuntime("loading");
  const offline = goOffline();
  if (!navigator.serviceWorker?.controller) await offline;
  const { PyWorker } = await import(address("pyscript/core.js"));
  const config = { sync_main_only: true, packages_cache: "never" };
  const started = PyWorker(address("pyodide/worker.py"), { config, version: address("pyodide/boot.js") });
  // If PyScript cannot fetch a file of its own, this event is the only sign.
  const failed = new Promise((_, reject) => addEventListener("unhandledrejection", reject, { once: true }));
  /** @type {Python} */
  const worker = await Promise.race([started, failed]);
  await offline;
  worker.addEventListener("message", ({ data }) => typeof data === "string" && setProgress(JSON.parse(data)));
  return worker;
}

/** Start Python afresh. A task that is running is stopped. @returns {Promise<unknown>} Settles when it has started. */
export function start() {
  running?.stop(new Stopped());
  python?.then((worker) => worker.terminate()).catch(() => {});
  loaded = null;
  const mine = (python = boot());
  mine.then(
    () => mine === python && setRuntime("ready"),
    () => mine === python && setRuntime("failed"),
  );
  return mine;
}

/** Drop every task, running or waiting. */
export function cancel() {
  epoch += 1;
  if (running) start();
}

setInterval(() => running?.outdated() && performance.now() - running.since > PATIENCE && start(), 250);

/**
 * Ask for something already computed, in the midst of the running task. Gives nothing if no task runs on `source`.
 * @param {Source} source @param {object} request
 */
export const aside = (source, request) => (loaded === source ? running?.call(request) : undefined);

/**
 * Run a task, with the worker to itself and `source` loaded in it.
 * @template T
 * @param {Source} source @param {(call: Call) => Promise<T>} task @param {() => boolean} outdated
 * @returns {Promise<T>}
 */
export function run(source, task, outdated = () => false) {
  const asked = epoch;
  const result = queue.then(async () => {
    let worker;
    for (let awaited; awaited !== python; ) worker = await (awaited = python).catch(() => null);
    if (!worker || asked !== epoch || outdated()) throw new Stopped();
    const { sync } = worker;
    // Calls to an ended worker never settle.
    const stopped = new Promise((_, stop) => {
      running = { since: performance.now(), outdated, stop, call: (request) => call(request) };
    });
    /** @type {Call} */
    const call = async (request, content) => {
      const reply = await Promise.race([stopped, sync.handle(JSON.stringify(request), content)]);
      const answer = typeof reply === "string" ? JSON.parse(reply) : reply;
      if (answer.crash) throw new Error(answer.crash);
      return answer;
    };
    try {
      if (loaded !== source) {
        await call({ action: "load", name: source.name, example: source.example }, source.bytes);
        for (const { name, bytes } of source.more ?? []) await call({ action: "add", name }, bytes);
      }
      loaded = source;
      return await Promise.race([stopped, task(call)]);
    } catch (error) {
      if (!(error instanceof Stopped)) start();
      throw error;
    } finally {
      running = null;
    }
  });
  queue = result.catch(() => {});
  return result;
}
