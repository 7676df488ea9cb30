// Usage: node run_in_pyodide.mjs SCRIPT FOLDER. Runs a Python script with FOLDER mounted at /job.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [script, folder] = process.argv.slice(2);
// Bytecode is an eighth smaller without the columns of each instruction; it keeps its lines.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/job", folder);
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
