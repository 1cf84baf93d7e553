"""Real JupyterLab, started by `workbench lab`, in real Chromium.

`page` is the running start notebook at 1440×900. `lab.run(page, code)` replaces its first cell
and runs it, so each test begins with a workbench of its own, which fills the window.
"""

import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import chromium, launch, open_page, started_lab


@pytest.fixture(scope="session")
def browser():
    if chromium() is None:
        reason = "Chromium is not on PATH, and CHROMIUM does not name it"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        # Optimising a shared page's Python takes longer than a test plays it for.
        yield launch(playwright, "--js-flags=--liftoff-only")


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    """Its estimates are short and no bot learns unasked, or each would run on through the tests."""
    (startup := (home := tmp_path_factory.mktemp("lab")) / "startup.py").write_text(
        "from workbench.ui.tweak import estimate as _estimate; _estimate.USUAL_GAMES = 100\n"
        "from workbench.ui import learner as _learner; _learner.DELAY = 3600"
    )
    with started_lab(home, PYTHONSTARTUP=str(startup)) as started:
        yield started


@pytest.fixture(scope="session")
def page(browser, lab):
    return open_page(browser, lab)
