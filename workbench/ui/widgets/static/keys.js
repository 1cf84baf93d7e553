// In a notebook "x" cuts the cell and "d d" deletes it. JupyterLab matches its shortcuts on the
// focused element before it looks at any ancestor, so that element itself must turn them off.
function keepKeysFromTheNotebook() {
  addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => {
    const saves = (ctrlKey || metaKey) && key === "s";
    const ours = target === document.body ? document.querySelector(".wb-filling") : target.closest?.(".wb-shell");
    if (saves || !ours) return;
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
