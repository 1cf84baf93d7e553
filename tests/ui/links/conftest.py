import threading

import pytest

from workbench.ui.tweak.estimate import EstimatePanel


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    for module in ("linked", "following"):
        monkeypatch.setattr(f"workbench.ui.links.{module}.PAUSES", (0.02,))


@pytest.fixture
def watchers():
    """Counts those that began after this fixture. Another test may have left a workbench open."""
    earlier = set(threading.enumerate())
    return lambda: [x.name for x in set(threading.enumerate()) - earlier].count("workbench-watcher")


@pytest.fixture
def no_bots(monkeypatch):
    """Each edit would be compiled."""
    monkeypatch.setattr(EstimatePanel, "start", EstimatePanel.paint)
