// Draws the plotly figure of each `data-figure`, at its element's size and in the theme's colours.
const CHART_DELAY = 60;
const NO_LIBRARY =
  "This picture has not arrived. Run the cell again. If that does not help, this notebook program " +
  "cannot show it: use JupyterLab, as `workbench lab` starts it.";

function watchCharts(shell, tell, plotly) {
  const plots = new Map();
  const resized = new ResizeObserver(draw);
  let [Plotly, missing, timer] = [null, false, null];
  plotly.then((library) => (Plotly = library), () => (missing = true)).then(draw);

  function drawOne(place) {
    const { clientWidth: width, clientHeight: height } = place;
    const { color, fontFamily: family } = getComputedStyle(place);
    const wanted = [width, height, color, place.dataset.figure].join();
    if (!place.firstChild) place.append(document.createElement("div"));
    const plot = place.firstChild;
    if (!width || !height || plot.drawn === wanted) return;
    const { data, layout, config } = JSON.parse(place.dataset.figure);
    const font = { color, family, size: 12, ...layout.font };
    const options = { displayModeBar: false, doubleClick: false, ...config };
    Plotly.react(plot, data, { ...layout, width, height, font }, options);
    plot.drawn = wanted;
    if (plots.has(plot)) return;
    plots.set(plot, place);
    resized.observe(place);
    plot.on?.("plotly_click", ({ points: [{ x, y, customdata, curveNumber, pointNumber }] }) => {
      const value = { x, y, customdata, curveNumber, pointNumber };
      if (place.dataset.point) tell(place, { click: place.dataset.point, value });
    });
  }

  function forget(all) {
    for (const [plot, place] of plots) {
      if (plot.isConnected && !all) continue;
      Plotly.purge(plot);
      plots.delete(plot);
      if (!place.firstChild) resized.unobserve(place);
    }
  }

  // A board is drawn with the frame, and any other chart lets it go first.
  function draw() {
    if (missing) {
      for (const place of shell.querySelectorAll("[data-figure]")) place.textContent = NO_LIBRARY;
    }
    if (!Plotly) return;
    shell.querySelectorAll(".wb-heat").forEach(drawOne);
    timer ??= setTimeout(() => {
      timer = null;
      forget();
      shell.querySelectorAll("[data-figure]").forEach(drawOne);
    }, CHART_DELAY);
  }

  const theme = new MutationObserver(draw);
  theme.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  return { draw, close: () => (theme.disconnect(), resized.disconnect(), forget(true)) };
}
