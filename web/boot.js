// PyScript loads this in the worker as its interpreter. It sits beside Pyodide in the built site.
// All that can fail is done here, because PyScript reports a worker as ready even if its script has failed.
// @ts-expect-error: Pyodide is there only in the built site.
import { loadPyodide as load } from "./pyodide.mjs";

const LIBRARIES = ["micropip", "numpy", "charset-normalizer", "python-calamine", "xlsxwriter", "app"];

/** Pyodide only logs a failure to load its WebAssembly, and then waits for ever. */
const failure = new Promise((_, reject) => {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (source, imports) => {
    const instance = instantiate(source, imports);
    instance.catch(reject);
    return instance;
  };
});

/** @param {object} options */
export async function loadPyodide(options) {
  const pyodide = await Promise.race([failure, load({ ...options, packages: LIBRARIES })]);
  // A library that fails to load is only logged, too.
  if (Object.keys(pyodide.loadedPackages).length < LIBRARIES.length) throw new Error("A library is missing.");
  const wheel = new URL(pyodide.lockfile.packages.mfpy.file_name, import.meta.url).href;
  await pyodide.pyimport("micropip").install.callKwargs(wheel, { deps: false });
  pyodide.pyimport("web.app.session");
  return pyodide;
}
