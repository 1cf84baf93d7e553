// A shared page's frame: its tabs, its progress, and the worker that runs Python.
// It runs before the rest of the file has arrived, and shares a scope with the screen's script.
const tabs = [...document.querySelectorAll(".wb-page-tab")];
const [loading, trouble] = [".wb-loading", ".wb-trouble"].map((x) => document.querySelector(x));
const NOT_KEPT = "This browser is not keeping your game. Save it under Feedback before you leave or reload.";
const CUT_OFF = "This file is cut off, so the game cannot start. Ask for it to be sent again.";
const NEWER = "It needs a browser from 2024 or later, such as Chrome, Edge, Firefox or Safari.";
const STILL_READING = 1500;
let tell = () => {};

function progress(share, words) {
  loading.querySelector("small").textContent = `${words}… ${Math.round(100 * share)}%`;
  loading.querySelector("i").style.width = `${100 * share}%`;
}

function complain(words) {
  const said = Object.assign(document.createElement("div"), { className: "wb-callout wb-bad", textContent: words });
  said.onclick = () => said.remove();
  trouble.replaceChildren(said);
}

function giveWay() {
  if (document.querySelector("main").inert) return;
  const again = Object.assign(document.createElement("button"), { textContent: "Go on here", onclick: () => location.reload() });
  complain("This page has been opened in another tab, which now has your game. ");
  Object.assign(trouble.firstChild, { onclick: null }).append(again);
  document.querySelector("main").inert = true;
}

// The tab is in the address, so that a reload and a phone's Back button both keep to it.
function showTab() {
  const shown = tabs.find((x) => `#${x.id}` === location.hash) ?? tabs[0];
  for (const tab of tabs) tab.hidden = tab !== shown;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${shown.id}` ? "page" : null;
  document.body.dataset.tab = shown.id;
  tell({ tab: shown.dataset.tab, shown: true });
}

async function unpacked(name) {
  const pieces = [...document.querySelectorAll(`[data-load="${name}"]`)].map((piece) => {
    const text = piece.textContent;
    piece.remove();
    return Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (x) => x.charCodeAt(0));
  });
  return new Response(new Blob(pieces).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function plotlyLibrary(started) {
  await started;
  const src = URL.createObjectURL(new Blob([await unpacked("plotly")], { type: "text/javascript" }));
  const module = (globalThis.module = { exports: {} });
  await new Promise((onload, onerror) => document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })));
  delete globalThis.module;
  return module.exports;
}

async function start() {
  const all = [...document.querySelectorAll("[data-load]")];
  if (all.length < document.body.dataset.pieces) throw new Error(CUT_OFF);
  progress(0.2, "Starting Python");
  const names = [...new Set(all.map((x) => x.dataset.load))].filter((x) => x !== "plotly");
  const keeper = keeping(document.body.dataset, () => trouble.told || complain((trouble.told = NOT_KEPT)), giveWay);
  const loads = Object.fromEntries(await Promise.all(names.map(async (x) => [x, await unpacked(x)])));
  const source = new TextDecoder().decode(loads.worker);
  // Chromium starts no module worker from a blob in a page that was opened as a file.
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
  const { kept, keep } = await keeper;
  worker.postMessage({ loads, kept: JSON.stringify(kept) }, Object.values(loads));

  const { promise: started, resolve, reject } = Promise.withResolvers();
  const [plotly, screens] = [plotlyLibrary(started), new Map()];
  const send = (message) => worker.postMessage(JSON.stringify(message));
  function show({ tab: title, news, files }) {
    const tab = tabs.find((x) => x.dataset.tab === title);
    if (!screens.has(tab)) screens.set(tab, mount(tab, (x) => send({ ...x, tab: title }), plotly, tab.firstChild));
    screens.get(tab).show(news, files);
  }
  worker.onerror = (event) => reject(new Error(event.message ?? "Its worker did not start."));
  worker.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.news) show(message);
    if (message.keep) keep(message.keep, message.text);
    if (message.go) location.hash = message.go.toLowerCase();
    if (message.words) progress(message.share, message.words);
    if (message.ready) resolve();
    if (message.failed && loading.hidden) complain(`Something went wrong: ${message.failed} Reloading keeps your game.`);
    else if (message.failed) reject(new Error(message.failed));
  };
  await started;
  tell = send;
  send({ tab: "Play", shown: true });
  // Python takes a moment over the live rulebook, and one who has come to play should not wait.
  if (document.body.dataset.tab !== "rules") showTab();
  else setTimeout(() => document.body.dataset.tab === "rules" && showTab(), STILL_READING);
}

const dark = matchMedia("(prefers-color-scheme: dark)");
(dark.onchange = () => (document.body.dataset.jpThemeLight = !dark.matches))();
addEventListener("hashchange", showTab);
addEventListener("click", ({ target }) => {
  const link = target.closest(".wb-still [data-click]");
  if (!link) return;
  location.hash = "rules";
  showTab();
  tell({ tab: "Rules", rule: JSON.parse(link.dataset.click)[1] });
});
showTab();
for (const tab of tabs) new ResizeObserver(() => fitRulebook(tab)).observe(tab);

// From a web server, the file itself takes a while to arrive.
const arrived = () => document.querySelectorAll("[data-load]").length / document.body.dataset.pieces;
const arriving = new MutationObserver(() => progress(0.2 * arrived(), "Loading the game"));
arriving.observe(document.body, { childList: true });
progress(0, "Loading the game");
addEventListener("DOMContentLoaded", async () => {
  arriving.disconnect();
  await start().catch(({ message }) => complain(message === CUT_OFF ? message : `The game could not start (${message}). ${NEWER} The rules can still be read.`));
  loading.hidden = true;
});
