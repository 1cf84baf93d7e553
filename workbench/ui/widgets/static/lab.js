// The JupyterLab extension of `workbench lab`: what must work before a workbench has arrived, or
// without one. cli/launch/extension.py puts NAME, START, STYLES, fill.js and stopped.js before this.
const VIEW = "application/vnd.jupyter.widget-view+json";
const SLOW = 20_000;

document.body.append(made("style", { id: "wb-styles", textContent: STYLES }));

// anywidget reports a script that took two seconds to load, although it then runs as usual.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.message === "[anywidget] Failed to initialize model.") event.preventDefault();
});

function standIn() {
  const shell = made("div", { className: "wb-shell wb-stand-in", tabIndex: -1 });
  shell.giveWay = () => leaveWindow(shell);
  return shell;
}

// It hides JupyterLab until the workbench takes its place.
function drawCurtain() {
  const curtain = standIn();
  const opening = (...rest) => announce(curtain, "Opening the workbench…", ...rest);
  const giveUp = () => (stored("sessionStorage", LEFT, START), curtain.giveWay());
  curtain.classList.add("wb-curtain");
  fillWindow(curtain);
  opening("This takes a few seconds.");
  setTimeout(() => opening("Python may be busy with something else.", "Show the notebooks", giveUp), SLOW);
  return curtain;
}

const isOurs = ({ data }) => data?.[VIEW] && /^<(Workbench|Course):/.test(data["text/plain"]);
const viewsOf = (cell) => (cell.model.outputs?.toJSON() ?? []).filter(isOurs).map(({ data }) => data[VIEW].model_id);

function redraw({ model: { outputs }, parent: { model: notebook } }) {
  const { dirty } = notebook;
  outputs.fromJSON(outputs.toJSON());
  notebook.dirty = dirty;
}

function offerBack(panel, cell, ticket) {
  const [shell, session, { changed }] = [standIn(), panel.sessionContext, cell.model.outputs];
  const server = session.sessionManager.serverSettings;
  const starts = panel.context.path === START && !stored("sessionStorage", LEFT);
  const fills = starts && ticket;
  if (starts) document.querySelector(".wb-curtain")?.giveWay();
  fills ? fillWindow(shell) : cell.outputArea.widgets[cell.model.outputs.toJSON().findIndex(isOurs)].node.append(shell);
  const end = attend(shell, { server, session, ticket, lost: () => true, back: () => (fills && drawCurtain(), redraw(cell)) });
  function over() {
    end();
    shell.giveWay();
    changed.disconnect(over);
  }
  changed.connect(over);
  panel.disposed.connect(over);
}

// On a busy machine, JupyterLab gives up on a widget that has in fact arrived.
async function insist(cell) {
  for (let tries = 0; tries < 120 && !cell.isDisposed; tries++, await pause(500)) {
    const shown = cell.outputArea?.node.querySelector(".jupyter-widgets");
    if (shown?.textContent.endsWith("model not found")) return redraw(cell);
  }
}

// The widgets that a notebook shows may be those of a kernel that has since ended.
async function lookAfter(panel) {
  await panel.context.ready;
  await panel.sessionContext.ready;
  const kernel = panel.sessionContext.session?.kernel;
  for (const cell of [...panel.content.widgets]) {
    for (const id of viewsOf(cell)) {
      if (kernel && (await isOpen(kernel, id))) insist(cell);
      else cell.ready.then(() => viewsOf(cell).includes(id) && offerBack(panel, cell, ticketOf(id)));
    }
  }
}

function activate(app, curtain) {
  const [looked, { commands, shell }] = [new WeakSet(), app];
  globalThis.workbenchLab = app;
  function look(panel) {
    if (!panel?.content?.widgets || !panel.sessionContext || looked.has(panel)) return;
    looked.add(panel);
    lookAfter(panel).catch(console.warn);
  }
  shell.currentChanged.connect((_, { newValue }) => look(newValue));

  async function openStart() {
    stored("sessionStorage", LEFT, null);
    const panel = await commands.execute("docmanager:open", { path: START });
    panel?.node.querySelector(".wb-resize, .wb-stopped button")?.click();
  }
  document.body.append(made("button", { id: "wb-return", textContent: "Back to the workbench", onclick: openStart }));

  app.restored.then(async () => {
    look(shell.currentWidget);
    if (!curtain?.isConnected) return;
    const panel = await commands.execute("docmanager:open", { path: START });
    await panel?.context.ready;
    if (!panel?.content.widgets.flatMap(viewsOf).length) curtain.giveWay();
  });

  addEventListener("workbench-leaves", () => commands.execute("filebrowser:activate"));
  let saved = Promise.resolve();
  // Ctrl-S saves the notebook in front, and a reload opens it as it was saved.
  addEventListener("workbench-fills", ({ detail: home }) => {
    const panel = [...shell.widgets("main")].find(({ node }) => node.contains(home));
    if (panel && panel !== shell.currentWidget) shell.activateById(panel.id);
    // Two saves at once would each take the other for a stranger's change.
    const save = () => panel?.context?.path === START && panel.model?.dirty && panel.context.save();
    saved = saved.then(save).catch(console.warn);
  });
}

const wanted = decodeURIComponent(location.pathname).endsWith(`/tree/${START}`) && !stored("sessionStorage", LEFT);
const curtain = wanted ? drawCurtain() : null;
const plugin = { id: `${NAME}:plugin`, autoStart: true, activate: (app) => activate(app, curtain) };
(globalThis._JUPYTERLAB ??= {})[NAME] = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
