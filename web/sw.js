// Serves the site from its own cache, and passes on no request but those for the language model's fixed addresses.
// The build fills in the release and the lists of files.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const RELEASE = "{release}";
/** @type {Record<string, string>} Each file's hash. */
const FILES = /* files */ {};
/** @type {Record<string, string>} The same for the model, which is fetched only when the page asks for it. */
const MODEL = /* model */ {};

const { scope } = worker.registration;
// Other sites may share this origin and its caches.
const PREFIX = `mf-calculator ${new URL(scope).pathname} `;
const CACHE = PREFIX + RELEASE;
/** Shared by all releases: a file of the model changes its address only when its contents change. */
const MODEL_CACHE = `${PREFIX}model`;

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
  for (const name of await ownCaches()) if (name !== CACHE && name !== MODEL_CACHE) await caches.delete(name);
  if (!(await caches.has(MODEL_CACHE))) return;
  const cache = await caches.open(MODEL_CACHE);
  for (const request of await cache.keys()) if (!modelHash(request.url)) await cache.delete(request);
}

/** The hash of the model's file at this address, if there is one. @param {string} address */
function modelHash(address) {
  return Object.entries(MODEL).find(([path]) => scope + path === address)?.[1];
}

/**
 * Pass on a file of the model as it arrives, so that the page can show progress, which `integrity` would not allow.
 * The stream ends well only once the file has matched its hash and been kept.
 * @param {string} address
 */
async function fetchModel(address) {
  const response = await fetch(address, { cache: "no-store", redirect: "error" });
  if (!response.ok || !response.body) return Response.error();
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  /** @type {BlobPart[]} */
  const chunks = [];
  const checked = new TransformStream({
    transform(chunk, stream) {
      chunks.push(chunk.slice());
      stream.enqueue(chunk);
    },
    async flush() {
      const file = new Blob(chunks);
      const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()));
      if (`sha256-${btoa(String.fromCharCode(...hash))}` !== modelHash(address)) throw new Error("Wrong contents.");
      await (await caches.open(MODEL_CACHE)).put(address, new Response(file, { headers }));
    },
  });
  return new Response(response.body.pipeThrough(checked), { headers });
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
  // The bare address is all that goes out: no query, header or body of the request.
  return modelHash(address) ? fetchModel(address) : Response.error();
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
