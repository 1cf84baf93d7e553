// Shows example games, and works out minutes again. Texts only ever go in as text.
const { figures, games } = JSON.parse(document.getElementById("examples").textContent);
const card = document.querySelector("aside");

function made(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

const actions = {
  example(place) {
    const [caption, number] = figures[place];
    const { story, seats, call } = games[number];
    const rows = seats.map((row, at) => made("tr", ...row.map((it) => made(at ? "td" : "th", it))));
    const close = made("button", "Close");
    close.dataset.click = '["close"]';
    card.replaceChildren(
      close,
      made("h3", caption),
      ...story.map((line) => made("p", line)),
      made("table", ...rows),
      made("small", "To step through it, run this in a notebook:"),
      made("pre", call),
    );
    card.hidden = false;
  },
  close: () => (card.hidden = true),
  section: (name) => document.getElementById(name).scrollIntoView(),
};

document.addEventListener("click", ({ target }) => {
  const clicked = target.closest("[data-click]");
  if (!clicked) return;
  const [name, argument] = JSON.parse(clicked.dataset.click);
  actions[name](argument);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && actions.close());
document.addEventListener("input", ({ target }) => {
  if (!(target.valueAsNumber > 0)) return;
  for (const shown of document.querySelectorAll("[data-moves]")) {
    const minutes = (shown.dataset.moves * target.valueAsNumber) / 60;
    shown.textContent = Math.round(minutes).toLocaleString("en");
  }
});
