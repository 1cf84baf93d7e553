// The page's end of a Window. The screen's own script, which defines `mount`, is put before this.

// In a notebook "x" cuts the cell and "d d" deletes it. JupyterLab matches its shortcuts on the
// focused element before it looks at any ancestor, so that element itself must turn them off.
function keepKeysFromTheNotebook() {
  addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => {
    const saves = (ctrlKey || metaKey) && key === "s";
    if (saves || !target.closest?.(".wb-shell")) return;
    target.setAttribute("data-lm-suppress-shortcuts", "true");
    setTimeout(() => target.removeAttribute("data-lm-suppress-shortcuts"));
  }, true);
  // It also cancels every Enter inside a cell, which would commit a box or begin a new line.
  addEventListener("beforeinput", (event) => {
    if (event.inputType === "insertLineBreak" && event.target.closest?.(".wb-shell")) event.stopPropagation();
  }, true);
  // Plain text and a disabled button take no focus, which would leave it with the cell.
  addEventListener("pointerdown", ({ target }) => {
    const shell = target.closest?.(".wb-shell");
    if (!shell) {
      // A click on the cell's own margin would leave the focus with us.
      const cell = document.activeElement?.closest(".wb-shell")?.closest(".jp-Cell");
      if (cell?.contains(target)) cell.focus({ preventScroll: true });
      return;
    }
    const claim = () => shell.contains(document.activeElement) || shell.focus({ preventScroll: true });
    claim();
    addEventListener("pointerup", () => setTimeout(claim), { capture: true, once: true });
  }, true);
}

if (!globalThis.workbenchKeepsKeys) keepKeysFromTheNotebook();
globalThis.workbenchKeepsKeys = true;

// plotly.js arrives once, through a widget that all windows share.
async function plotlyFor(model) {
  const carrier = await model.widget_manager.get_model(model.get("library_id"));
  if (!globalThis.workbenchPlotlyLibrary) {
    const module = { exports: {} };
    const run = new Function("module", "exports", "define", carrier.get("value"));
    run.call(globalThis, module, module.exports);
    globalThis.workbenchPlotlyLibrary = module.exports;
  }
  return globalThis.workbenchPlotlyLibrary;
}

async function render({ model, el }) {
  const wire = await model.widget_manager.get_model(model.get("wire_id"));
  const shell = el.appendChild(document.createElement("div"));
  shell.addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || event.stopPropagation());
  const send = (message, buffers) => model.send(message, undefined, buffers);
  const page = mount(shell, send, plotlyFor(model));
  if (wire.get("value")) page.show(wire.get("value"));
  wire.on("msg:custom", page.show);
  send({ hello: true });
  return () => {
    wire.off("msg:custom", page.show);
    page.close();
  };
}

export default { render };
