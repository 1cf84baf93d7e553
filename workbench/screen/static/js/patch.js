// Makes an element's children like those of fresh markup, in place, so that focus, scrolling, an
// open menu and a click under way all survive. `data-key` tells which elements are the same.
const keyOf = (node) => node.dataset?.part ?? node.dataset?.key;
// What the page itself sets, and whose children it draws.
const OWN_ATTRIBUTES = new Set(["open", "aria-expanded", "data-fit", "data-text"]);
const OWN_CHILDREN = "[data-figure], [data-own]";
const INPUTS = "input:not([type=file]), select, textarea";

function patch(old, fresh) {
  const wanted = new Set([...fresh.children].map(keyOf));
  const kept = new Map();
  for (const child of [...old.children].filter(keyOf)) {
    if (wanted.has(keyOf(child))) kept.set(keyOf(child), child);
    else child.remove();
  }
  let there = old.firstChild;
  const unkeyed = () => there && !keyOf(there);
  const drop = () => {
    const gone = there;
    there = there.nextSibling;
    gone.remove();
  };
  for (const node of [...fresh.childNodes]) {
    const key = keyOf(node);
    const same = key ? kept.get(key) : unkeyed() && there.nodeName === node.nodeName && there;
    kept.delete(key);
    if (!same) {
      if (!key && unkeyed()) drop();
      old.insertBefore(node, there);
      continue;
    }
    while (there !== same && unkeyed()) drop();
    if (there === same) there = there.nextSibling;
    else old.insertBefore(same, there);
    if (node.nodeType !== Node.ELEMENT_NODE) same.nodeValue = node.nodeValue;
    else if (!node.dataset.part && !isStill(same, node)) patchElement(same, node);
  }
  while (there) drop();
}

// An input may show something other than its markup, such as a value that was refused.
const isStill = (there, node) => there.isEqualNode(node) && !node.matches(INPUTS) && !node.querySelector(INPUTS);

// A move changes few of a drawing's hundreds of marks. The others stay, and need no styling again.
function patchDrawing(svg, fresh) {
  const drawn = Map.groupBy(svg.children, (mark) => (mark.source ??= mark.outerHTML));
  const marks = [...fresh.children].map((mark) => drawn.get((mark.source = mark.outerHTML))?.shift() ?? mark);
  for (const gone of [...drawn.values()].flat()) gone.remove();
  marks.reduce((there, mark) => (mark === there ? there.nextSibling : (svg.insertBefore(mark, there), there)), svg.firstChild);
}

function patchElement(there, node) {
  if (there.dataset.change !== node.dataset.change) there.typing = false;
  const { value, checked } = node;
  const [wasOwn, own] = [there.matches(OWN_CHILDREN), node.matches(OWN_CHILDREN)];
  for (const name of there.getAttributeNames()) {
    const placed = name === "style" && (node.popover || node.matches(".wb-pieces"));
    if (!node.hasAttribute(name) && !OWN_ATTRIBUTES.has(name) && !placed) there.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (there.getAttribute(name) !== value) there.setAttribute(name, value);
  }
  if (node.matches(".wb-pieces")) patchDrawing(there, node);
  else if (node.nodeName === "svg" || wasOwn !== own) there.replaceChildren(...node.childNodes);
  else if (!own) patch(there, node);
  if (!there.typing && node.matches(INPUTS)) {
    if (there.value !== value) there.value = value;
    there.checked = checked;
  }
}
