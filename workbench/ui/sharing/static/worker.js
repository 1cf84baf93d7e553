// Runs the page's Python apart from the screen, which so stays responsive while bots think.
const HOME = "https://page.invalid/";

async function boot({ loads, kept }) {
  const step = (share, words) => postMessage(JSON.stringify({ share, words }));
  // WebKit can read no blob here.
  const module = (name) => import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(loads[name]))}`);
  // Pyodide fetches its parts, and gets them from the page.
  self.fetch = async (url) => new Response(loads[String(url).slice(HOME.length)], { headers: { "Content-Type": "application/wasm" } });
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(module));
  const python = await loadPyodide({ ...PYTHON_SETTINGS, indexURL: HOME, createPyodideModule });
  step(0.6, "Reading the rules");
  for (const files of [loads.site, loads.game]) laySite(python, new Uint8Array(files));
  python.runPython("import gc; gc.disable()");
  const host = python.pyimport("workbench.ui.page.host");
  step(0.85, "Laying the table");
  guardRules(python);
  const receive = host.start(kept, (text) => postMessage(text));
  python.runPython("gc.freeze(); gc.enable()");
  return receive;
}

let receiving;
onmessage = async ({ data }) => {
  try {
    if (receiving) (await receiving)(data);
    else await (receiving = boot(data)), postMessage(JSON.stringify({ ready: true }));
  } catch (error) {
    postMessage(JSON.stringify({ failed: String(error.message ?? error).trim().split("\n").at(-1).slice(0, 300) }));
  }
};
