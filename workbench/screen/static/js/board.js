// A board's pointer, keys and inspector. table/board.py draws it, in UNITS to a cell.
const UNITS = 200;
const [LEAST_TEXT, LEAST_RAISED, MOST_SQUEEZED] = [12, 6.5, 1.25];
const ruler = document.createElement("canvas").getContext("2d");

function cellsOf(board) {
  if (board.listed !== board.dataset.cells) {
    board.listed = board.dataset.cells;
    board.cells = JSON.parse(board.listed).map(([index, x, y, size, ...lines]) => ({ index, x, y, size, lines }));
  }
  return board.cells;
}

const cheapest = (items, cost) =>
  items.reduce((best, item) => (cost(item) < (best ? cost(best) : Infinity) ? item : best), null);

function cellAt(board, { clientX, clientY }) {
  const toBoard = board.querySelector(".wb-pieces").getScreenCTM().inverse();
  const at = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
  return cheapest(cellsOf(board), ({ x, y, size }) => {
    const [dx, dy] = [at.x / UNITS - x, at.y / UNITS - y];
    return Math.max(Math.abs(dx), Math.abs(dy)) <= size * 0.55 ? Math.hypot(dx, dy) / size : Infinity;
  });
}

function cellToward(board, from, [right, down]) {
  return cheapest(cellsOf(board), ({ x, y }) => {
    const [dx, dy] = [x - from.x, y - from.y];
    const [ahead, aside] = [dx * right + dy * down, dx * down + dy * right];
    // Between two hexes, going down and going up take opposite sides, so each undoes the other.
    return ahead > 0.01 ? ahead + 2 * Math.abs(aside) + 0.001 * aside : Infinity;
  });
}

// Small text is raised to the least size if it then fits its cell. The inspector has the rest.
function fitTexts(board) {
  const svg = board.querySelector(".wb-pieces");
  const scale = svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
  if (!scale) return;
  svg.style.setProperty("--wb-least", `${LEAST_TEXT / scale + 0.01}px`);
  ruler.font = `500 ${LEAST_TEXT}px "Workbench Inter"`;
  const room = 0.92 * UNITS;
  for (const text of svg.querySelectorAll("[data-size]")) {
    const pixels = text.dataset.size * scale;
    const width = pixels < LEAST_TEXT ? ruler.measureText(text.textContent).width / scale : 0;
    text.style.display = pixels >= LEAST_RAISED && width <= room * MOST_SQUEEZED ? "" : "none";
    if (width > room) text.setAttribute("textLength", room);
    else text.removeAttribute("textLength");
  }
}

function inspect(board) {
  const cell = cellsOf(board).find(({ index }) => index === board.inspected);
  const cursor = board.querySelector(".wb-cursor");
  cursor.style.display = cell ? "inline" : "none";
  if (cell) {
    const [x, y, side] = [cell.x - cell.size / 2, cell.y - cell.size / 2, cell.size].map((n) => n * UNITS);
    Object.entries({ x, y, width: side, height: side }).forEach((pair) => cursor.setAttribute(...pair));
  }
  const inspector = board.closest(":has(.wb-inspector)").querySelector(".wb-inspector");
  const lines = cell?.lines ?? [];
  if (inspector.textContent === lines.join("")) return;
  const tag = (place) => document.createElement(place ? "div" : "b");
  inspector.replaceChildren(...lines.map((textContent, place) => Object.assign(tag(place), { textContent })));
}

function watchBoards(shell, tell) {
  const resized = new ResizeObserver((changes) => changes.forEach(({ target }) => target.isConnected && fitTexts(target)));
  const look = (board, cell) => {
    if (board.inspected === cell?.index) return;
    board.inspected = cell?.index;
    inspect(board);
  };
  const choose = (board, cell) => board.dataset.square && tell(board, { click: board.dataset.square, value: cell.index });
  const on = (kind, act) => shell.addEventListener(kind, (event) => {
    const board = event.target.closest?.(".wb-board");
    if (board) act(board, event);
  }, true);

  on("pointermove", (board, event) => event.pointerType === "touch" || look(board, cellAt(board, event)));
  on("pointerleave", (board, { target, pointerType }) => target === board && pointerType !== "touch" && look(board));
  on("blur", (board) => look(board));
  on("focus", (board) => {
    const start = board.left ?? Number(board.dataset.start);
    if (board.matches(":focus-visible")) look(board, cellsOf(board).find(({ index }) => index === start) ?? cellsOf(board)[0]);
  });
  on("click", (board, event) => {
    const cell = cellAt(board, event);
    look(board, cell);
    if (cell && !isEcho(event)) choose(board, cell);
  });
  on("keydown", (board, event) => {
    const cell = cellsOf(board).find(({ index }) => index === board.inspected);
    if (ARROWS[event.key]) {
      look(board, cell ? cellToward(board, cell, ARROWS[event.key]) ?? cell : cellsOf(board)[0]);
      board.left = board.inspected;
      board.querySelector(".wb-cursor").scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === "Enter" || event.key === " ") {
      if (cell && !event.repeat) choose(board, cell);
    } else return;
    event.preventDefault();
  });

  return {
    fit() {
      for (const board of shell.querySelectorAll(".wb-board")) {
        if (!board.watched) resized.observe(board);
        board.watched = true;
        fitTexts(board);
        inspect(board);
      }
    },
    close: () => resized.disconnect(),
  };
}
