// A menu is a button and then a popover, which the browser closes on Escape or a click elsewhere.
const MARGIN = 8;

function placeMenu(opener, panel) {
  const at = opener.getBoundingClientRect();
  const [below, above] = [innerHeight - at.bottom - 2 * MARGIN, at.top - 2 * MARGIN];
  panel.style.cssText = "left:0;top:0";
  const down = panel.offsetHeight <= below || below >= above;
  const left = Math.max(MARGIN, Math.min(at.left, innerWidth - panel.offsetWidth - MARGIN));
  const edge = down ? `top:${at.bottom + 4}px` : `bottom:${innerHeight - at.top + 4}px`;
  panel.style.cssText = `left:${left}px;${edge};max-height:${down ? below : above}px`;
}

function watchMenus(shell) {
  let openAtPress = null;
  shell.addEventListener("pointerdown", ({ target }) => {
    openAtPress = target.closest(".wb-opens")?.parentElement.querySelector(":popover-open");
  });
  shell.addEventListener("click", ({ target, detail }) => {
    const opener = target.closest(".wb-opens");
    if (!opener) return target.closest(".wb-entry, .wb-card[data-click]")?.closest("[popover]")?.hidePopover();
    const panel = opener.nextElementSibling;
    if (detail ? openAtPress === panel : panel.matches(":popover-open")) return panel.hidePopover();
    panel.showPopover();
    placeMenu(opener, panel);
    (panel.querySelector("[aria-current]") ?? panel.querySelector("button, input, textarea"))?.focus();
  });
  shell.addEventListener("toggle", ({ target, newState }) => {
    if (target.popover) target.previousElementSibling.ariaExpanded = newState === "open";
  }, true);
}
