// HTML from the kernel, patched in place so that focus, scrolling and a click under way survive.
function patch(old, fresh) {
  const freshNodes = [...fresh.childNodes];
  while (old.childNodes.length > freshNodes.length) old.lastChild.remove();
  freshNodes.forEach((node, place) => {
    const there = old.childNodes[place];
    if (!there) old.append(node);
    else if (there.nodeName !== node.nodeName) there.replaceWith(node);
    else if (node.nodeType !== Node.ELEMENT_NODE) there.nodeValue = node.nodeValue;
    else patchElement(there, node);
  });
}

function patchElement(there, node) {
  const typing = there.dataset?.typing && there.dataset.change === node.dataset.change;
  const { value, checked } = node;
  for (const name of there.getAttributeNames()) {
    if (!node.hasAttribute(name) && name !== "open") there.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (there.getAttribute(name) !== value) there.setAttribute(name, value);
  }
  patch(there, node);
  if (typing) there.dataset.typing = "yes";
  else if (node.matches("input, select, textarea")) Object.assign(there, { value, checked });
}

// In a notebook "x" cuts the cell and "d d" deletes it. JupyterLab matches its shortcuts on the
// focused element before it looks at any ancestor, so that element itself must turn them off.
function keepKeysFromTheNotebook() {
  const ours = ".wb-shell, .wb-markup";
  addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => {
    const saves = (ctrlKey || metaKey) && key === "s";
    if (saves || !target.closest?.(ours)) return;
    target.setAttribute("data-lm-suppress-shortcuts", "true");
    setTimeout(() => target.removeAttribute("data-lm-suppress-shortcuts"));
  }, true);
  // It also cancels every Enter inside a cell, which would commit a box or begin a new line.
  addEventListener("beforeinput", (event) => {
    if (event.inputType === "insertLineBreak" && event.target.closest?.(ours)) event.stopPropagation();
  }, true);
  // The board and a disabled button take no focus, which would leave it with the cell.
  addEventListener("pointerdown", ({ target }) => {
    const shell = target.closest?.(".wb-shell");
    if (!shell) {
      // A click on the cell's own margin would leave the focus with us.
      const cell = document.activeElement?.closest(".wb-shell")?.closest(".jp-Cell");
      if (cell?.contains(target)) cell.focus({ preventScroll: true });
      return;
    }
    shell.tabIndex = -1;
    const claim = () => shell.contains(document.activeElement) || shell.focus({ preventScroll: true });
    claim();
    addEventListener("pointerup", () => setTimeout(claim), { capture: true, once: true });
  }, true);
}

if (!globalThis.workbenchKeepsKeys) keepKeysFromTheNotebook();
globalThis.workbenchKeepsKeys = true;

async function render({ model, el }) {
  const wire = await model.widget_manager.get_model(model.get("wire_id"));
  el.classList.add("wb-markup", "tex2jax_ignore", "mathjax_ignore");
  el.tabIndex = -1;

  // A dragged range reports as often as the kernel keeps up, and marks the values of one drag.
  let awaitingAnswer = false;
  let drag = null;

  function sendValue(input) {
    const value = input.type === "checkbox" ? input.checked : input.value;
    if (input.type === "range") drag ??= 1 + Math.random();
    if (input.dataset.change) model.send({ change: input.dataset.change, value, drag });
    awaitingAnswer = true;
  }

  function draw() {
    awaitingAnswer = false;
    const template = document.createElement("template");
    template.innerHTML = wire.get("value") ?? "";
    // A number box would turn "2,5" into 25 before the kernel could refuse it.
    for (const box of template.content.querySelectorAll("input[type=number]")) box.type = "text";
    const focused = el.contains(document.activeElement);
    patch(el, template.content);
    // If the focused button has gone, the keys would fall to JupyterLab, where "d d" deletes a cell.
    if (focused && !el.querySelector(":focus")) {
      (el.querySelector(".wb-choices button") ?? el).focus({ preventScroll: true });
    }
  }

  function obey(message) {
    if (message.redraw) draw();
    const seek = () => el.querySelector(message.reveal)?.scrollIntoView({ block: "nearest" });
    if (message.reveal) setTimeout(seek, 100);
  }

  // The first half of a double click may put another button under the second.
  let lastCall;
  el.addEventListener("click", ({ target, detail }) => {
    const call = target.closest("[data-click]")?.dataset.click;
    if (call && (detail !== 2 || call === lastCall)) model.send({ click: call });
    lastCall = call;
  });
  el.addEventListener("input", ({ target }) => {
    target.dataset.typing = "yes";
    if (target.type === "range" && !awaitingAnswer) sendValue(target);
  });
  el.addEventListener("change", ({ target }) => {
    delete target.dataset.typing;
    sendValue(target);
    drag = null;
  });
  el.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !event.target.matches("button")) return;
    const buttons = [...el.querySelectorAll("button")];
    buttons[buttons.indexOf(event.target) + step]?.focus();
    event.preventDefault();
  });
  draw();
  wire.on("change:value", draw);
  wire.on("msg:custom", obey);
  return () => {
    wire.off("change:value", draw);
    wire.off("msg:custom", obey);
  };
}

export default { render };
