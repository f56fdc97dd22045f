// The sentence model: its download, and texts as vectors from its worker. Ranking is left to Python.

/**
 * @typedef {Record<string, {address: string, bytes: number}>} Parts The model's files on this site, by name.
 * @typedef {{onProgress?: (share: number) => void, signal?: AbortSignal}} Watch Aborting rejects with an AbortError.
 * @typedef {{ask(request: object): Promise<any>, end(): void}} Runner
 */

/** A failure whose message is for the user. It holds no text from the data. */
export class ModelError extends Error {}

/** Texts go to the worker this many at a time, so that a short task need not wait for a long one. */
const STEP = 8;

/** @type {Promise<Parts> | undefined} */
let listed;
/** @type {Runner | null} */
let runner = null;
let downloaded = false;

/** @param {string} path */
const address = (path) => new URL(path, import.meta.url).href;
/** @returns {Promise<Parts>} */
const parts = () => (listed ??= fetch(address("model.json")).then((response) => response.json()));

/** Whether this site has the model, its size, and whether it can be used without a download. */
export async function describe() {
  const files = Object.values(await parts());
  const offered = files.length > 0;
  const kept = navigator.serviceWorker?.controller
    ? (await Promise.all(files.map((file) => caches.match(address(`../${file.address}`))))).every(Boolean)
    : downloaded;
  return { offered, bytes: files.reduce((sum, file) => sum + file.bytes, 0), stored: offered && kept };
}

/** Fetch the model. The service worker checks and keeps each file as it passes. @param {Watch} watch */
export async function download({ onProgress, signal } = {}) {
  const { offered, bytes } = await describe();
  if (!offered) throw new ModelError("This site was built without the language model.");
  let done = 0;
  const counter = () =>
    new WritableStream({
      write(chunk) {
        navigator.serviceWorker?.controller?.postMessage("stay"); // or the browser ends it during a slow download
        done += chunk.length;
        onProgress?.(Math.min(1, done / bytes));
      },
    });
  try {
    for (const file of Object.values(await parts())) {
      const response = await fetch(address(`../${file.address}`), { signal });
      if (!response.ok || !response.body) throw new Error();
      await response.body.pipeTo(counter(), { signal });
    }
  } catch {
    signal?.throwIfAborted();
    throw new ModelError("The language model could not be downloaded and kept. Check the connection, and try again.");
  }
  downloaded = true;
}

/** @param {Parts} files @param {Record<string, File>} own Files that stand in for the site's. @returns {Runner} */
function startRunner(files, own = {}) {
  // A worker that starts from a blob inherits the page's policy.
  const source = new Blob([`import "${address("meaning-worker.js")}";`], { type: "text/javascript" });
  const url = URL.createObjectURL(source);
  const worker = new Worker(url, { type: "module" });
  const addresses = Object.entries(files).map(([name, file]) => [name, address(`../${file.address}`)]);
  worker.postMessage({ addresses: Object.fromEntries(addresses), own });
  const life = new AbortController();
  const failure = () => new ModelError("The language model could not be run.");
  worker.onerror = () => life.abort(failure());
  return {
    ask: (request) =>
      new Promise((resolve, reject) => {
        life.signal.throwIfAborted();
        const { port1, port2 } = new MessageChannel();
        const stop = () => reject(life.signal.reason);
        life.signal.addEventListener("abort", stop);
        port1.onmessage = ({ data }) => {
          life.signal.removeEventListener("abort", stop);
          port1.close();
          if (data) resolve(data);
          else reject(failure());
        };
        worker.postMessage(request, [port2]);
      }),
    end() {
      worker.terminate();
      URL.revokeObjectURL(url);
      life.abort();
    },
  };
}

/** The site's files, which only `download` may bring from the host. */
async function storedParts() {
  if (!(await describe()).stored) throw new ModelError("Download the language model first.");
  return parts();
}

/**
 * Use another model until `close`. It runs on the downloaded runtime. If it fails, the model in use stays.
 * @param {Iterable<File>} chosen
 */
export async function openFiles(chosen) {
  const files = [...chosen];
  const [network, ...more] = files.filter(({ name }) => name.endsWith(".onnx"));
  const [tokenizer, config] = ["tokenizer.json", "tokenizer_config.json"].map((wanted) =>
    files.find(({ name }) => name === wanted),
  );
  if (!network || more.length || !tokenizer || !config) {
    throw new ModelError("Choose three files together: one .onnx file, tokenizer.json and tokenizer_config.json.");
  }
  const started = startRunner(await storedParts(), { network, tokenizer, config });
  await started.ask({ texts: ["a"] }).catch(() => {
    started.end();
    throw new ModelError("These files are not a sentence model in ONNX form.");
  });
  close();
  runner = started;
}

/**
 * The texts' vectors, one after another, each of length 1.
 * @param {string[]} texts @param {Watch} watch @returns {Promise<Float32Array>}
 */
export async function embed(texts, { onProgress, signal } = {}) {
  const cancelled = new Promise((resolve) => signal?.addEventListener("abort", resolve));
  const files = runner ? {} : await storedParts();
  const mine = (runner ??= startRunner(files));
  let vectors = new Float32Array();
  for (let done = 0; done < texts.length; done += STEP) {
    signal?.throwIfAborted();
    const step = texts.slice(done, done + STEP);
    const found = await Promise.race([mine.ask({ texts: step }), cancelled]);
    signal?.throwIfAborted();
    const width = found.length / step.length;
    if (!done) vectors = new Float32Array(texts.length * width);
    vectors.set(found, done * width);
    onProgress?.((done + step.length) / texts.length);
  }
  return vectors;
}

/** End the worker, with every text that it has seen and any model from disk. Work under way is aborted. */
export function close() {
  runner?.end();
  runner = null;
}
