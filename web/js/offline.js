// The page's side of the service worker: taking charge, saying so, and offering a new release.
import { byId } from "./dom.js";

const RELEASE = new URL(import.meta.url).pathname.split("/").at(-2);
let available = false;

/** @param {ServiceWorker} worker @param {string} message @returns {Promise<unknown>} */
function ask(worker, message) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(message, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

/** @param {ServiceWorker} worker @param {ServiceWorkerState[]} states */
async function reach(worker, ...states) {
  while (!states.includes(worker.state)) {
    if (worker.state === "redundant") throw new Error("The service worker could not be installed.");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

/** Put this release's worker in charge. After a hard reload the active one may be older. */
async function takeCharge() {
  const { serviceWorker } = navigator;
  const known = await serviceWorker.getRegistration();
  const scope = new URL(".", location.href).href;
  const registration = known?.scope === scope ? known : await serviceWorker.register("sw.js");
  let worker = registration.active;
  if (!worker || (await ask(worker, "release")) !== RELEASE) {
    if (worker || !(registration.installing ?? registration.waiting)) await registration.update();
    worker = /** @type {ServiceWorker} */ (registration.installing ?? registration.waiting ?? registration.active);
    await reach(worker, "installed", "activating", "activated");
    if ((await ask(worker, "release")) !== RELEASE) throw new Error("The site changed while it was loading.");
    worker.postMessage("activate");
  }
  await reach(worker, "activated");
  const changed = new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
  const complete = await ask(worker, "claim");
  if (!serviceWorker.controller) await changed;
  registration.addEventListener("updatefound", () => offerUpdate(registration.installing));
  offerUpdate(registration.installing ?? registration.waiting);
  return complete;
}

/** @param {ServiceWorker | null} worker */
function offerUpdate(worker) {
  if (!worker) return;
  byId("update-now").onclick = () => {
    // The browser may take some seconds to retire the old worker.
    byId("update").textContent = "Updating …";
    worker.postMessage("activate");
    reach(worker, "activated").finally(() => location.reload());
  };
  reach(worker, "installed").then(
    () => (byId("update").hidden = false),
    () => {}, // This release still works, and the browser tries again at the next visit.
  );
}

/** Settles when Python may start: under the service worker or, failing that, under the page's policy alone. */
export async function goOffline() {
  // A restart of Python must not look for a new release: the host would see that request.
  available ||= Boolean(await takeCharge().catch(() => false));
  byId("offline").textContent = available ? "Available offline" : "Works online only in this browser";
}
