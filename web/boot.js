// PyScript loads this in the worker as its interpreter. It sits beside Pyodide in the built site.
// All that can fail is done here, because PyScript reports a worker as ready even if its script has failed.
// @ts-expect-error: Pyodide is there only in the built site.
import { loadPyodide as load } from "./pyodide.mjs";

/** These are unpacked, as compiled code must be. */
const INSTALLED = ["numpy", "python-calamine"];
/** These are imported straight from their archives, which is quicker. */
const ZIPPED = ["micropip", "charset-normalizer", "app"];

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

/** @param {string} name */
const beside = (name) => new URL(name, import.meta.url).href;

/** @param {object} options */
export async function loadPyodide(options) {
  const pyodide = await Promise.race([failure, load({ ...options, packages: INSTALLED })]);
  if (Object.keys(pyodide.loadedPackages).length < INSTALLED.length) throw new Error("A library is missing.");
  const { packages } = pyodide.lockfile;
  const zipped = ZIPPED.map(async (name) => {
    const response = await fetch(beside(packages[name].file_name));
    pyodide.FS.writeFile(`/${name}.zip`, new Uint8Array(await response.arrayBuffer()));
    pyodide.pyimport("sys").path.append(`/${name}.zip`);
  });
  // Imports make no garbage, so collecting it meanwhile would only cost time.
  pyodide.runPython("import gc; gc.disable()");
  await Promise.all(zipped);
  await pyodide.pyimport("micropip").install.callKwargs(beside(packages.mfpy.file_name), { deps: false });
  pyodide.runPython("import web.app.session; gc.freeze(); gc.enable()");
  return pyodide;
}
