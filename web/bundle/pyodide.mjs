// Runs a Python script in Pyodide under Node: node pyodide.mjs NODE_MODULES SCRIPT [ARGUMENT...]
// The script sees the project at /project, and paths inside the project are given to it that way.
import path from "node:path";
import process from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";

const [modules, ...words] = process.argv.slice(2);
const root = fileURLToPath(new URL("../..", import.meta.url));
const { loadPyodide } = await import(pathToFileURL(path.join(modules, "pyodide/pyodide.mjs")).href);
// Compiled code is the same at every build, and smaller without the columns of each statement.
const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/project", root);

/** @param {string} word */
const inside = (word) =>
  path.isAbsolute(word) ? `/project/${path.relative(root, word).replaceAll(path.sep, "/")}` : word;

pyodide.pyimport("sys").argv = pyodide.toPy(words.map(inside));
try {
  pyodide.pyimport("runpy").run_path(inside(words[0]), undefined, "__main__");
} catch (error) {
  process.stderr.write(`${error}\n`);
  process.exitCode = 1;
}
