"""Starts real JupyterLab through `workbench lab`, and opens it in real Chromium."""

import contextlib
import dataclasses
import json
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

FLAGS = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip
PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)


def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium(), args=FLAGS)


@dataclasses.dataclass
class Lab:
    url: str
    folder: Path

    def run(self, page, code, wait_for=".wb-shell"):
        """Run code in the first cell, and wait for a new element that matches `wait_for`."""
        page.evaluate("s => document.querySelectorAll(s).forEach(e => e.dataset.old = 1)", wait_for)
        for folded in page.locator(
            ".jp-CodeCell .jp-InputPlaceholder .jp-Placeholder-content"
        ).all():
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
        across = margin["l"] + (x - left) / (right - left) * (layout["width"] - margin["l"])
        down = margin["t"] + (y - top) / (bottom - top) * (layout["height"] - margin["t"])
        scale = box["height"] / layout["height"]
        page.mouse.click(box["x"] + across * scale, box["y"] + down * scale)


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
    page.locator(".wb-board .js-plotly-plot .main-svg").first.wait_for()
    return page


def roomy_slider(page, rules):
    """Open the first slider that a game under way can take and that has room on its right."""
    key = next(
        key
        for key, setting in rules.controls().items()
        if setting.kind == "int" and not setting.about.new_game
        if setting.about.high >= max(10, 2 * rules[key])
    )
    control = page.locator(f".wb-key-{key.replace('.', '-')}")
    for section in page.locator(".wb-sections button").all():
        if not control.count():
            section.click()
            expect(section).to_have_attribute("aria-selected", "true")
    return key, control
