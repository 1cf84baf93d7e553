// The page's end of a Window. It shares a scope with the screen's script, and the others here.

// Most of a board needs no plotly.js, so the first view goes before it.
async function plotlyFrom(library) {
  const carrier = await library;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return (globalThis.workbenchPlotly ??= new Promise((resolve, onerror) => {
    const source = ["document.currentScript.run = function (module, exports, define) {", carrier.get("value"), "\n}"];
    const script = made("script", { src: URL.createObjectURL(new Blob(source, { type: "text/javascript" })), onerror });
    script.onload = () => resolve(script);
    document.head.append(script);
  }).then((script) => {
    const module = { exports: {} };
    script.run.call(globalThis, module, module.exports);
    return module.exports;
  }));
}

// Calls `trouble(lost)` when the kernel ends or is out of reach, and `calm` when it is back unharmed.
function watchKernel(kernel, id, trouble, calm) {
  const lose = () => trouble(true);
  const status = (_, now) => /starting|terminating|dead/.test(now) && lose();
  async function connection(_, now) {
    if (now !== "connected") trouble(false);
    else if (await isOpen(kernel, id).catch(() => false)) calm();
    else lose();
  }
  const slots = [[kernel?.statusChanged, status], [kernel?.connectionStatusChanged, connection], [kernel?.disposed, lose]];
  for (const [signal, slot] of slots) signal?.connect(slot);
  return () => slots.forEach(([signal, slot]) => signal?.disconnect(slot));
}

// JupyterLab never closes a view whose output was redrawn while it loaded. If such a view fills
// the window, it hands that over to the view that took its place.
const views = new Set();
function retireOrphans() {
  for (const orphan of views) {
    const heir = [...views].find(({ id, home }) => id === orphan.id && home.isConnected);
    if (!heir || orphan.home.isConnected || !orphan.shell.matches(".wb-filling")) continue;
    orphan.close();
    heir.fill();
  }
}

export function open(model, firstWire, library, home) {
  const [manager, id] = [model.widget_manager, model.get("window_id")];
  const shell = home.appendChild(made("div"));
  shell.dataset.jpSuppressContextMenu = "";
  shell.addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || event.stopPropagation());
  let [wire, unplug, endTrouble, lost] = [];
  const send = (message, buffers) => lost || wire.send(message, undefined, buffers);
  const page = mount(shell, send, plotlyFrom(library));
  const tellTheLab = (what) => dispatchEvent(new CustomEvent(`workbench-${what}`, { detail: home }));

  function plug(next) {
    unplug?.();
    [wire, lost] = [next, false];
    const { kernel, context } = manager;
    const keep = () => wire.get("ticket") && keepTicket(id, wire.get("ticket"));
    const calm = () => lost || (endTrouble?.(), (endTrouble = null), send({ hello: true }));
    const trouble = (ended) => {
      if (lost || (endTrouble && !ended)) return;
      lost = ended;
      endTrouble?.();
      endTrouble = attend(shell, {
        server: kernel.serverSettings, session: context?.sessionContext, ticket: wire.get("ticket"),
        lost: () => lost, back: async (wireId) => plug(await manager.get_model(wireId)),
      });
    };
    const unwatch = watchKernel(kernel, id, trouble, calm);
    const heard = Object.entries({ "msg:custom": page.show, "change:ticket": keep, "comm:close": close });
    for (const pair of heard) next.on(...pair);
    unplug = () => (unwatch(), heard.forEach((pair) => next.off(...pair)));
    if (wire.get("value")) page.show(wire.get("value"));
    keep();
    calm();
  }

  function fill() {
    stored("sessionStorage", LEFT, null);
    fillWindow(shell);
    tellTheLab("fills");
  }

  function close() {
    views.delete(view);
    unplug();
    endTrouble?.();
    page.close();
    leaveWindow(shell);
  }

  shell.giveWay = () => leaveWindow(shell, home);
  shell.addEventListener("click", ({ target }) => {
    if (!target.closest(".wb-resize")) return;
    if (shell.matches(".wb-filling")) {
      stored("sessionStorage", LEFT, id);
      shell.giveWay();
      tellTheLab("leaves");
    } else fill();
    target.closest(".wb-resize").focus();
  });
  const view = { id, home, shell, fill, close };
  views.add(view);
  for (const delay of [0, 250, 2000]) setTimeout(retireOrphans, delay);
  plug(firstWire);
  if (model.get("full_window") && stored("sessionStorage", LEFT) !== id) fill();
  return close;
}
