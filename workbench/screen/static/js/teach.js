// A learner's progress, and the rulebook's diagrams.
const A_YEAR = 365 * 24 * 3600;

// The record is a cookie: local storage is kept by port, and `workbench teach` takes any free one.
// A page that may keep no cookie only forgets.
function keepProgress(shell, tell) {
  for (const note of shell.querySelectorAll("[data-progress]")) {
    const { progress: name, record, restarts, change } = note.dataset;
    let kept = "";
    try {
      kept = document.cookie.split("; ").find((x) => x.startsWith(`${name}=`))?.slice(name.length + 1) ?? "";
    } catch {}
    if (note.restarts === undefined) {
      note.restarts = restarts;
      tell(note, { change, value: kept });
    } else if (record && record + restarts !== note.written) {
      // Another tab may have solved other lessons meanwhile.
      const [place, ...solved] = record.split(".");
      const others = restarts === note.restarts ? kept.split(".").slice(1).filter((x) => /^\w{4,8}$/.test(x)) : [];
      const marks = [place, ...new Set([...solved, ...others])].slice(0, 150);
      [note.restarts, note.written] = [restarts, record + restarts];
      try {
        document.cookie = `${name}=${marks.join(".")}; max-age=${A_YEAR}; path=/; SameSite=Strict`;
      } catch {}
    }
  }
}

// A table that is too wide is stacked. In a diagram, as on the live board, small text is raised to
// the least size if it then fits its cell.
function fitRulebook(shell) {
  for (const table of shell.querySelectorAll(".wb-rulebook table")) {
    if (table.offsetWidth <= table.parentElement.clientWidth + 1) continue;
    const heads = [...table.querySelectorAll("th")].map((x) => x.textContent);
    for (const cell of table.querySelectorAll("td")) cell.dataset.head = heads[cell.cellIndex] ?? "";
    table.classList.add("wb-stacked");
  }
  for (const svg of shell.querySelectorAll(".wb-diagram svg")) {
    const scale = svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
    if (!scale || svg.scale === scale) continue;
    svg.scale = scale;
    const room = 0.92 * svg.querySelector("polygon").getBBox().width;
    ruler.font = `${LEAST_TEXT}px "Workbench Inter"`;
    for (const text of svg.querySelectorAll("text")) {
      const pixels = text.getAttribute("font-size") * scale;
      const width = pixels < LEAST_TEXT ? ruler.measureText(text.textContent).width / scale : 0;
      const legible = pixels >= LEAST_RAISED || /^\d+$/.test(text.textContent);
      text.style.fontSize = `${Math.max(pixels, LEAST_TEXT + 0.01) / scale}px`;
      text.style.display = legible && width <= room * MOST_SQUEEZED ? "" : "none";
      if (width > room) text.setAttribute("textLength", room);
      else text.removeAttribute("textLength");
    }
  }
}
