// Shows a feed's parts in `shell`, and sends back what the reader does. It knows nothing of Jupyter.
// `send(message, buffers)` reaches `Feed.receive`, and `plotly` is a promise of the library.
function mount(shell, send, plotly, place = shell) {
  shell.classList.add("wb-shell", "tex2jax_ignore", "mathjax_ignore");
  shell.tabIndex = -1;
  const parts = new Map();
  const root = place.appendChild(document.createElement("div"));
  const tell = (element, message, buffers) =>
    send({ part: Number(element.closest("[data-part]").dataset.part), ...message }, buffers);
  const [charts, boards] = [watchCharts(shell, tell, plotly), watchBoards(shell, tell)];
  const inputs = watchInputs(shell, tell, send);
  watchMenus(shell);
  watchCards(shell);
  watchArrows(shell);
  watchUploads(shell, tell);
  let orders = [];
  let due = false;

  function fill(host) {
    const drawn = parts.get(host.dataset.part);
    if (drawn && host.drawn !== drawn) {
      const template = document.createElement("template");
      [host.drawn, template.innerHTML] = [drawn, drawn[1]];
      if (drawn[0]) host.className = drawn[0];
      else host.removeAttribute("class");
      patch(host, template.content);
    }
    for (const inner of host.querySelectorAll("[data-part]")) {
      if (inner.parentElement?.closest("[data-part]") === host) fill(inner);
    }
  }

  function obey({ part, reveal, focus, download, data }) {
    const host = shell.querySelector(`[data-part="${part}"]`);
    if (reveal) host?.querySelector(reveal)?.scrollIntoView({ block: "nearest" });
    if (focus) host?.querySelector(focus)?.focus();
    if (download) save(download, data);
  }

  function fit() {
    boards.fit();
    fitCards(shell);
    fitRulebook(shell);
    letKeysScroll(shell);
  }

  function draw() {
    due = false;
    const refocus = holdFocus(shell);
    fill(root);
    fit();
    charts.draw();
    keepProgress(shell, tell);
    refocus();
    for (const order of orders.splice(0)) obey(order);
    inputs.answered();
    shell.dataset.paints = Number(shell.dataset.paints ?? 0) + 1;
  }

  // News that comes faster than it can be drawn is drawn once, so Stop never waits in a queue.
  function show(news, buffers = []) {
    root.dataset.part = news.root;
    for (const number of news.gone) parts.delete(String(number));
    for (const [number, drawn] of Object.entries(news.parts)) parts.set(number, drawn);
    orders.push(...news.orders.map((order) => ({ ...order, data: buffers[order.buffer] })));
    if (!due) setTimeout(draw);
    due = true;
  }

  const resized = new ResizeObserver(() => (fit(), charts.draw()));
  resized.observe(shell);
  document.fonts.ready.then(fit);
  return { show, close: () => (resized.disconnect(), charts.close(), boards.close()) };
}
