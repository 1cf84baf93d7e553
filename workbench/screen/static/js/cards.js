// A card that is too small for its text shows all of it in the inspector.
function watchCards(shell) {
  let inspector = null;
  function show({ target, pointerType }) {
    const card = target.closest(".wb-card");
    const parts = [".wb-title", ".wb-band", ".wb-text"].map((part) => card?.querySelector(part));
    const clipped = parts.some((x) => x && (x.scrollHeight > x.clientHeight + 1 || x.scrollWidth > x.clientWidth));
    if (!target.closest(".wb-board")) inspector?.replaceChildren();
    inspector = clipped && pointerType !== "touch" ? shell.querySelector(".wb-inspector") : null;
    const [title, ...rest] = parts.map((part) => part?.textContent.trim());
    const lines = rest.filter(Boolean).map((line) => `\n${line}`);
    inspector?.replaceChildren(Object.assign(document.createElement("b"), { textContent: title }), ...lines);
  }
  shell.addEventListener("pointerover", show);
  shell.addEventListener("focusin", show);
}
