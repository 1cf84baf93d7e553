// Starts Pyodide's side of a page. trial.py packs the files that are laid out here.
const PYTHON_SETTINGS = {
  lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
  env: { PYDANTIC_DISABLE_PLUGINS: "1", PYTHONDONTWRITEBYTECODE: "1" },
};
const [TICK, CHECKS_TO_A_LOOK, INTERRUPT] = [100, 200, 2];

function laySite({ FS }, bytes) {
  let at = bytes.indexOf(10) + 1;
  for (const [path, size] of Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, at))))) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(at, (at += size)));
  }
}

// With no thread to stop an endless rule, Python is sent a signal for each tick that it runs.
function guardRules(python) {
  python.pyimport("workbench.gamecode.guard").count_interrupts();
  let [checks, due] = [0, 0];
  python.setInterruptBuffer({
    get 0() {
      if (++checks % CHECKS_TO_A_LOOK || Date.now() < due) return 0;
      due = Date.now() + TICK;
      return INTERRUPT;
    },
    set 0(_) {},
  });
}
