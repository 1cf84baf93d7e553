// A card that is too small for its text shows all of it in the inspector.
function watchCards(shell) {
  let inspector = null;
  function show({ target, pointerType }) {
    const card = target.closest(".wb-card");
    const text = card?.querySelector(".wb-text");
    const clipped = text && (card.scrollHeight > card.clientHeight || text.scrollHeight > text.clientHeight);
    if (!target.closest(".wb-board")) inspector?.replaceChildren();
    inspector = clipped && pointerType !== "touch" ? shell.querySelector(".wb-inspector") : null;
    const title = Object.assign(document.createElement("b"), { textContent: card?.querySelector(".wb-title")?.textContent });
    inspector?.replaceChildren(title, `\n${text.textContent}`);
  }
  shell.addEventListener("pointerover", show);
  shell.addEventListener("focusin", show);
}
