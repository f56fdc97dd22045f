// Serves the site from its own cache, and passes on no other request. The build fills in the release and its files.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const RELEASE = "{release}";
/** @type {Record<string, string>} Each file's hash. */
const FILES = /* files */ {};

const { scope } = worker.registration;
// Other sites may share this origin and its caches.
const PREFIX = `mf-calculator ${new URL(scope).pathname} `;
const CACHE = PREFIX + RELEASE;

/** Fetch what the cache lacks. The hashes keep out any file of another release. */
async function fill() {
  const cache = await caches.open(CACHE);
  const fetched = Object.entries(FILES).map(async ([url, integrity]) => {
    if (await cache.match(url)) return;
    const response = await fetch(url, { integrity, cache: "force-cache" }).catch(() =>
      fetch(url, { integrity, cache: "reload" }),
    );
    await cache.put(url, response);
  });
  await Promise.all(fetched);
}

async function isComplete() {
  return (await (await caches.open(CACHE)).keys()).length === Object.keys(FILES).length;
}

async function ownCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

/** Older releases stay for as long as another tab may be running one. */
async function prune() {
  const { installing, waiting } = worker.registration;
  if (installing || waiting || (await worker.clients.matchAll({ type: "window" })).length > 1) return;
  for (const name of await ownCaches()) if (name !== CACHE) await caches.delete(name);
}

/** @param {Request} request */
async function answer(request) {
  const url = new URL(request.url);
  const address = url.origin + url.pathname.replace(/\/index\.html$/, "/");
  if (request.mode === "navigate" && !(await isComplete())) {
    // The browser has cleared the cache. Start again, as on a first visit.
    await worker.registration.unregister();
    return Response.redirect(scope);
  }
  for (const cacheName of [CACHE, ...(await ownCaches())]) {
    const response = await caches.match(address, { cacheName });
    if (response) return response;
  }
  return Response.error();
}

/** @param {MessagePort} port */
async function claim(port) {
  await worker.clients.claim();
  port.postMessage(await fill().then(isComplete, () => false));
  await prune();
}

worker.addEventListener("install", (event) => event.waitUntil(fill()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
worker.addEventListener("message", (event) => {
  const [port] = event.ports;
  if (event.data === "release") port.postMessage(RELEASE);
  if (event.data === "activate") event.waitUntil(worker.skipWaiting());
  if (event.data === "claim") event.waitUntil(claim(port));
});
