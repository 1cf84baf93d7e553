// The keyboard: arrows within a group of buttons, and a focus that outlives a repaint.
const ARROWS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowUp: [0, -1] };

function watchArrows(shell) {
  shell.addEventListener("keydown", (event) => {
    if (event.target.matches("[role=button]") && ["Enter", " "].includes(event.key)) {
      event.preventDefault();
      return event.target.click();
    }
    const group = event.target.matches("button, [data-arrows]") && event.target.closest("[data-arrows]");
    if (!group || !ARROWS[event.key]) return;
    const buttons = [...group.querySelectorAll("button:enabled")].filter((x) => x.checkVisibility());
    const step = ARROWS[event.key][0] + ARROWS[event.key][1];
    buttons.at((buttons.indexOf(event.target) + step) % buttons.length)?.focus();
    event.preventDefault();
  });
}

// Call the result after a repaint. If the focused element has gone, the focus stays near by: within
// a `data-home`, it waits there for the next `data-first`, such as the first choice of a new turn.
function holdFocus(shell) {
  const focused = document.activeElement;
  if (!shell.contains(focused)) return () => {};
  const [home, call] = [focused.closest("[data-home]"), focused.dataset.click];
  const isFirst = () => focused.hasAttribute("data-first");
  const [wasFirst, around] = [isFirst(), []];
  for (let x = focused.parentElement; x !== shell.parentElement; x = x.parentElement) around.push(x);
  return () => {
    // A repaint may reuse a button for another choice, or leave a card that is no choice any more.
    const spent = home && focused === document.activeElement && (focused.dataset.click !== call || (wasFirst && !isFirst()));
    const lost = spent || !shell.contains(document.activeElement) || document.activeElement.disabled;
    if (!lost && focused !== home) return;
    const near = home?.isConnected
      ? home.querySelector(".wb-main[data-first]") ?? home.querySelector("[data-first]") ?? home
      : around.find((x) => x.isConnected && x.checkVisibility()) ?? shell;
    if (near.tabIndex < 0) near.tabIndex = -1;
    near.focus({ preventScroll: true });
  };
}

// Whatever scrolls, and holds nothing to focus, takes the focus itself.
function letKeysScroll(shell) {
  for (const area of shell.querySelectorAll(".wb-fill, .wb-scrolls")) {
    if (!area.querySelector("button, input, select, summary, [tabindex='0']")) area.tabIndex = 0;
  }
}
