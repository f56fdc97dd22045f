// PyScript loads this in the worker as its interpreter. It sits beside Pyodide in the built site.
// All that can fail is done here, because PyScript reports a worker as ready even if its script has failed.
// @ts-expect-error: Pyodide is there only in the built site.
import { loadPyodide as load } from "./pyodide.mjs";

const LIBRARIES = ["micropip", "numpy", "charset-normalizer", "python-calamine", "xlsxwriter", "app"];

/** When a file is missing or damaged, Pyodide only logs that, and may then wait for ever. */
const failure = new Promise((_, reject) => {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  /** @template T @param {Promise<T>} step */
  const watched = (step) => (step.catch(reject), step);
  const found = (/** @type {Response} */ response) => (response.ok ? response : Promise.reject(new Error("Missing")));
  globalThis.fetch = (...request) => watched(fetch(...request).then(found));
  WebAssembly.instantiateStreaming = (...module) => watched(instantiateStreaming(...module));
});

/** @param {object} options */
export async function loadPyodide(options) {
  const pyodide = await Promise.race([failure, load({ ...options, packages: LIBRARIES })]);
  if (Object.keys(pyodide.loadedPackages).length < LIBRARIES.length) throw new Error("A library is missing.");
  const wheel = new URL(pyodide.lockfile.packages.mfpy.file_name, import.meta.url).href;
  await pyodide.pyimport("micropip").install.callKwargs(wheel, { deps: false });
  pyodide.pyimport("web.app.session");
  return pyodide;
}
