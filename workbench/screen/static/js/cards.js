// Cards are as large as their place allows. The style sheet says what each `data-fit` looks like.
const FITS = {
  hand: ["", "little", "little two", "little two tight", "little tight", "little three tight"],
  zones: ["", "aside", "aside flowing"],
};
const TWO_LINES = 28;
const overflows = (x) => x.scrollHeight > x.clientHeight + 1 || x.scrollWidth > x.clientWidth + 1;

function fitCards(shell) {
  for (const spread of shell.querySelectorAll("[data-fits]")) {
    const seen = [spread.offsetWidth, spread.offsetHeight, document.fonts.status, spread.textContent].join();
    if (spread.seen === seen) continue;
    spread.seen = seen;
    FITS[spread.dataset.fits].some((fit) => ((spread.dataset.fit = fit), !overflows(spread)));
    const shown = (text) => (!overflows(text) ? "all" : text.clientHeight < TWO_LINES ? "none" : "some");
    const texts = [...spread.querySelectorAll(".wb-text")].map((text) => [text.parentElement, shown(text)]);
    for (const [card, part] of texts) card.dataset.text = part;
  }
}

// A card that is too small for its text shows all of it in the inspector.
function watchCards(shell) {
  let inspector = null;
  function show({ target, pointerType }) {
    const card = target.closest(".wb-card");
    const parts = [".wb-title", ".wb-band", ".wb-text"].map((part) => card?.querySelector(part));
    const clipped = parts.some((x) => x && overflows(x));
    if (!target.closest(".wb-board")) inspector?.replaceChildren();
    inspector = clipped && pointerType !== "touch" ? shell.querySelector(".wb-inspector") : null;
    const [title, ...rest] = parts.map((part) => part?.textContent.trim());
    const lines = rest.filter(Boolean).map((line) => `\n${line}`);
    inspector?.replaceChildren(Object.assign(document.createElement("b"), { textContent: title }), ...lines);
  }
  shell.addEventListener("pointerover", show);
  shell.addEventListener("focusin", show);
}
