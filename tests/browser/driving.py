"""Starts real JupyterLab through `workbench lab`, and opens it in real Chromium."""

import contextlib
import dataclasses
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

FLAGS = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip
PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)
SHOWN = ".wb-shell[data-paints]"
_TRACEBACK = ".jp-CodeCell:first-child [data-mime-type$=stderr]:has-text('Traceback')"
_RUN = """async (code) => {
  const panel = await workbenchLab.commands.execute("docmanager:open", { path: "start.ipynb" });
  await panel.context.ready;
  panel.content.activeCellIndex = 0;
  panel.content.activeCell.model.outputs.clear();
  panel.content.activeCell.model.sharedModel.setSource(code);
  workbenchLab.commands.execute("notebook:run-cell");
}"""
_MIDDLE_OF_CELL = """(board, index) => {
  const [, x, y] = JSON.parse(board.dataset.cells).find((cell) => cell[0] === index);
  const toScreen = board.querySelector(".wb-pieces").getScreenCTM();
  const at = new DOMPoint(200 * x, 200 * y).matrixTransform(toScreen);
  return [at.x, at.y];
}"""
_ILLEGIBLE = """() => [...document.querySelectorAll(".wb-shell, .wb-shell *")].flatMap((x) => {
  if (!x.checkVisibility({ visibilityProperty: true }) || x.closest(".wb-unseen")) return [];
  const [style, faults] = [getComputedStyle(x), []];
  const name = `<${x.localName} class="${x.getAttribute("class")}"> ${x.textContent.slice(0, 40)}`;
  const writes = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
  if (x.matches("input, select, textarea") || [...x.childNodes].some(writes)) {
    const matrix = x.getScreenCTM?.();
    const size = parseFloat(style.fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
    if (size < 11.95) faults.push(`${size.toFixed(1)} px: ${name}`);
  }
  const scrolls = x.matches(".wb-shell") || ["auto", "scroll"].includes(style.overflowX);
  const pans = x.closest(".wb-enlarged, .wb-sheet-grid, textarea");
  if (scrolls && x.scrollWidth > x.clientWidth + 1 && !pans) {
    faults.push(`${x.scrollWidth - x.clientWidth} px too wide: ${name}`);
  }
  return faults;
})"""


def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright, *flags):
    return playwright.chromium.launch(executable_path=chromium(), args=[*FLAGS, *flags])


@dataclasses.dataclass
class Lab:
    url: str
    folder: Path

    def run(self, page, code, wait_for=SHOWN, fill=True):
        """Run code in the first cell, and wait for a new element that matches `wait_for`.

        A workbench then fills the window, unless `fill` is false. A course stays in its cell.
        """
        page.evaluate("s => document.querySelectorAll(s).forEach(e => e.dataset.old = 1)", wait_for)
        page.evaluate(_RUN, code)
        shown = page.locator(f":is({wait_for}):not([data-old])").first
        shown.or_(failed := page.locator(_TRACEBACK)).first.wait_for()
        assert shown.count(), failed.inner_text()
        if fill:
            page.evaluate(
                "document.querySelector('.wb-shell:not(.wb-filling) .wb-resize')?.click()"
            )
        shown.scroll_into_view_if_needed()

    @staticmethod
    def click_cell(page, index, board=".wb-board"):
        """Click the cell that the rules know by this index."""
        (board := page.locator(board).first).scroll_into_view_if_needed()
        page.mouse.click(*board.evaluate(_MIDDLE_OF_CELL, index))


def set_theme(page, dark):
    """Switch JupyterLab's theme. A test that leaves the shared page dark must switch it back."""
    theme = f"JupyterLab {'Dark' if dark else 'Light'}"
    page.evaluate("theme => workbenchLab.commands.execute('apputils:change-theme', {theme})", theme)
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def assert_accessible(page):
    """axe-core finds no serious or critical fault in the workbench."""
    found = Axe().run(page, context=".wb-shell").response["violations"]
    faults = [
        f"{fault['id']}: {node['html'][:200]} {node['failureSummary']}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]
    assert not faults, "\n".join(faults)


def assert_legible(page):
    """No text is drawn under 12 px, and only a zoomed board or a sheet runs over sideways."""
    faults = page.evaluate(_ILLEGIBLE)
    assert not faults, "\n".join(faults)


def unused_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def started_lab(home, **environment):
    private = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "workbench", "lab", str(home / "mine"), "--no-browser"]
    with subprocess.Popen(
        [*command, "--port", str(unused_port())],
        env={"WORKBENCH_HOME": str(home), **os.environ, **private, **environment},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield Lab(re.search(r"http\S+", process.stdout.readline())[0], home / "mine")
        finally:
            process.terminate()


def open_page(browser, lab):
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.set_default_timeout(PATIENCE)
    page.goto(lab.url)
    page.locator(".wb-filling .wb-heat .main-svg").first.wait_for()
    return page


def roomy_slider(page, rules):
    """Open the first slider that a game under way can take and that has room on its right."""
    key = next(
        key
        for key, setting in rules.controls().items()
        if setting.kind == "int" and not setting.about.new_game
        if setting.about.high >= max(10, 2 * rules[key])
    )
    page.get_by_role("tab", name="Tweak", exact=True).click()
    page.get_by_role("searchbox", name="Find a card or a rule").fill(key)
    (control := page.locator(f'[data-key="found"] .wb-setting[data-key="{key}"]')).wait_for()
    return key, control
