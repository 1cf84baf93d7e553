import pytest

import workbench as wb


@pytest.fixture
def no_pauses(monkeypatch):
    pauses = (
        "files.autosaver.DELAY",
        "tweak.replays._DELAY",
        "tweak.estimate._DEBOUNCE",
        "play.controller._REPLY_SECONDS",
    )
    for pause in pauses:
        monkeypatch.setattr(f"workbench.ui.{pause}", 0)


@pytest.fixture
def shown(tmp_path, monkeypatch, no_pauses):
    """Opens workbenches in an empty folder, with autosaves of their own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("workbench.files.autosave._folder", lambda: tmp_path / "autosave")
    monkeypatch.setattr("workbench.ui.tweak.estimate.USUAL_GAMES", 100)
    shells = []

    def show(game):
        shells.append(shell := wb.show(game))
        return shell

    yield show
    for shell in shells:
        shell.close()


@pytest.fixture
def opened(shown):
    return lambda game: shown(game).bench
