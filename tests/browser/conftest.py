"""Real JupyterLab, started by `workbench lab`, in real Chromium.

`page` is the running start notebook at 1440×900. `lab.run(page, code)` replaces its first cell
and runs it, so each test begins with a workbench of its own.
"""

import dataclasses
import json
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

FLAGS = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip
PATIENCE = 90_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if path is None:
        reason = "Chromium is not on PATH, and CHROMIUM does not name it"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@dataclasses.dataclass
class Lab:
    url: str
    folder: Path

    def run(self, page, code, wait_for=".wb-shell"):
        """Run code in the first cell, and wait for a new element that matches `wait_for`."""
        page.evaluate("s => document.querySelectorAll(s).forEach(e => e.dataset.old = 1)", wait_for)
        for folded in page.locator(".jp-CodeCell .jp-InputPlaceholder .jp-Placeholder-content").all():
            folded.click()
        editor = page.locator(".jp-CodeCell .cm-content").first
        editor.click()
        editor.fill(code)
        page.keyboard.press("Control+Enter")
        shown = page.locator(f"{wait_for}:not([data-old])").first
        shown.wait_for()
        shown.scroll_into_view_if_needed()

    @staticmethod
    def click_cell(page, index, board=".wb-board .js-plotly-plot"):
        """Click the cell that the rules know by this index."""
        plot = page.locator(board).first
        plot.scroll_into_view_if_needed()
        layout = json.loads(plot.evaluate("plot => JSON.stringify(plot.layout)"))
        _, x, y, _ = next(cell for cell in layout["meta"]["cells"] if cell[0] == index)
        (left, right), (bottom, top) = layout["xaxis"]["range"], layout["yaxis"]["range"]
        box, margin = plot.bounding_box(), layout["margin"]
        page.mouse.click(
            box["x"] + margin["l"] + (x - left) / (right - left) * (layout["width"] - margin["l"]),
            box["y"] + margin["t"] + (y - top) / (bottom - top) * (layout["height"] - margin["t"]),
        )


def unused_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    private = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "workbench", "lab", str(home / "mine"), "--no-browser"]
    with subprocess.Popen(
        [*command, "--port", str(unused_port())],
        env={**os.environ, **private},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield Lab(re.search(r"http\S+", process.stdout.readline())[0], home / "mine")
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def page(browser, lab):
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.set_default_timeout(PATIENCE)
    page.goto(lab.url)
    page.locator(".wb-board .js-plotly-plot .main-svg").first.wait_for()
    return page
