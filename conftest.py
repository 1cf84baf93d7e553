"""Keeps tests and notebooks out of the user's own cache and autosaves."""

import os
import shutil
import tempfile

import pytest

from workbench.engine.rulesets.registry import SHIPPED

SLOW_NOTEBOOKS = (
    "corners", "sector", "galactic-expansion", "event-system", "tuning-corners",
    "balancing-guild-town",
)  # fmt: skip
"""A notebook's cells cannot carry a mark themselves."""


def pytest_configure(config):
    # Workers, kernels and servers inherit the folder, so each game is compiled once.
    if not hasattr(config, "workerinput"):
        home = os.environ["WORKBENCH_HOME"] = tempfile.mkdtemp(prefix="workbench-tests-")
        config.add_cleanup(lambda: shutil.rmtree(home, ignore_errors=True))
        # Each core has a worker already, and OpenBLAS's own threads spin while they wait.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A notebook's cells share a kernel and the browser tests a server, so each has one worker.

    So do a shipped game's tests, which share its translation and its sample matches, and
    the tests of one file, where a second worker would only wait for the same game to compile.
    Large groups go first. The panels' tests stay single, so that the workers finish together.
    """
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
            if item.path.stem in SLOW_NOTEBOOKS:
                item.add_marker(pytest.mark.slow)
        elif item.path.parent.name == "browser":
            item.add_marker(pytest.mark.xdist_group("browser"))
        elif game := _game_of(item):
            item.add_marker(pytest.mark.xdist_group(f"game-{game}"))
        elif not item.nodeid.startswith("tests/ui/"):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


def _game_of(item):
    given = item.callspec.params.values() if hasattr(item, "callspec") else ()
    names = [*(x for x in given if isinstance(x, str)), item.path.parent.name.replace("_", "-")]
    return next((name for name in names if name in SHIPPED), None)
