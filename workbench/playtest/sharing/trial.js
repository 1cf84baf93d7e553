// node trial.mjs MODULE ARGUMENT, in a folder that holds the engine and the site.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const [name, argument] = process.argv.slice(2);
// Bytecode without the columns of its source is a good deal smaller.
const env = { ...PYTHON_SETTINGS.env, PYTHONNODEBUGRANGES: name.endsWith(".bytecode") ? "1" : "" };
try {
  const python = await loadPyodide({ ...PYTHON_SETTINGS, env, indexURL: process.cwd() });
  laySite(python, readFileSync("site"));
  guardRules(python);
  writeFileSync("result", python.pyimport(name).main(argument).toJs());
  process.exit(0);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
