// A plotly figure. The library arrives once, through a widget that all plots share.
const CHART_DELAY = 120;
const PATIENCE = 20_000;
const MISSING =
  "This picture has not arrived from the kernel. Run the cell again. If that does not help, " +
  "this notebook program cannot show it: use JupyterLab, as `workbench lab` starts it.";

async function library(model) {
  const carrier = await model.widget_manager.get_model(model.get("library_id"));
  if (!globalThis.workbenchPlotlyLibrary) {
    const module = { exports: {} };
    const run = new Function("module", "exports", "define", carrier.get("value"));
    run.call(globalThis, module, module.exports);
    globalThis.workbenchPlotlyLibrary = module.exports;
  }
  return globalThis.workbenchPlotlyLibrary;
}

// The wire and the library. If they fail or are slow to come, the plot says so in its place.
async function arrived(model, el) {
  const note = Object.assign(document.createElement("p"), { role: "alert", textContent: MISSING });
  const slow = setTimeout(() => el.append(note), PATIENCE);
  try {
    const wire = model.widget_manager.get_model(model.get("wire_id"));
    const parts = await Promise.all([wire, library(model)]);
    note.remove();
    return parts;
  } catch (error) {
    console.error(error);
    el.append(note);
    return [];
  } finally {
    clearTimeout(slow);
  }
}

// The cell under the pointer. Plotly's own click reports the last cell hovered, which can lag.
function cellAt(layout, plot, event) {
  const box = plot.querySelector(".main-svg").getBoundingClientRect();
  const scale = box.width / layout.width; // A narrow page shrinks the whole bench.
  const { l, t } = layout.margin;
  const [left, right] = layout.xaxis.range;
  const [bottom, top] = layout.yaxis.range;
  const x = left + (((event.clientX - box.left) / scale - l) / (layout.width - l)) * (right - left);
  const y = top + (((event.clientY - box.top) / scale - t) / (layout.height - t)) * (bottom - top);
  let found = null;
  let nearest = Infinity;
  for (const [index, cx, cy, size] of layout.meta.cells) {
    const inside = Math.max(Math.abs(x - cx), Math.abs(y - cy)) <= size * 0.55;
    const distance = Math.hypot(x - cx, y - cy) / size;
    if (inside && distance < nearest) [found, nearest] = [index, distance];
  }
  return found;
}

async function render({ model, el }) {
  const plot = el.appendChild(document.createElement("div"));
  el.classList.add("wb-plot");
  const [wire, Plotly] = await arrived(model, el);
  if (!wire) return;
  const pieces = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  pieces.classList.add("wb-pieces");
  let layout = {};
  let waiting = false;

  async function draw() {
    waiting = false;
    const figure = JSON.parse(wire.get("value") ?? "{}");
    const style = getComputedStyle(document.body);
    const color = style.getPropertyValue("--jp-ui-font-color0").trim() || style.color;
    layout = figure.layout ?? {};
    layout.font = { color, ...layout.font };
    el.hidden = !figure.data;
    const options = { displayModeBar: false, responsive: !layout.width, doubleClick: false };
    await Plotly.react(plot, figure.data ?? [], structuredClone(layout), options);
    // Above the heatmap, and below the layer that holds plotly's hover labels.
    if (!pieces.isConnected) plot.querySelector(".main-svg").after(pieces);
    pieces.innerHTML = layout.meta?.pieces ?? "";
    plot.dataset.paints = Number(plot.dataset.paints ?? 0) + 1;
  }

  // Changes that arrive together are drawn once, and a chart lets the board go first.
  function drawSoon() {
    if (!waiting) setTimeout(draw, layout.meta?.cells ? 0 : CHART_DELAY);
    waiting = true;
  }

  wire.on("change:value", drawSoon);
  await draw();
  plot.addEventListener("pointerdown", (event) => {
    const cell = layout.meta?.cells && event.button === 0 ? cellAt(layout, plot, event) : null;
    if (cell !== null) model.send({ customdata: cell });
  }, true);
  plot.on("plotly_click", ({ points: [point] }) => {
    if (layout.meta?.cells) return;
    const { x, y, customdata, curveNumber, pointNumber } = point;
    model.send({ x, y, customdata, curveNumber, pointNumber });
  });
  const theme = new MutationObserver(() => setTimeout(drawSoon, 300));
  theme.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });
  return () => {
    theme.disconnect();
    wire.off("change:value", drawSoon);
    Plotly.purge(plot);
  };
}

export default { render };
