"""The first-run guide, and bringing back a workbench whose kernel has ended."""

import dataclasses

import pytest
from ipywidgets.widgets.widget import _instances

import workbench as wb
from tests.ui.driving import plain, press, set_value
from workbench.engine.rulesets.registry import SHIPPED
from workbench.ui.shell import revive


@pytest.fixture
def arrived(shown, tmp_path, monkeypatch):
    """Opens workbenches as `workbench lab` does, for someone who has never used one."""
    monkeypatch.setattr("workbench.ui.guide.state_folder", lambda: tmp_path / "state")
    before = set(_instances)
    yield lambda game: wb.show(game, full_window=True)
    for name in set(_instances) - before:
        if hasattr(_instances.get(name), "bench"):
            _instances[name].close()


def restarted(shell):
    ticket = shell.ticket()
    shell.close()
    wire = revive(ticket)
    assert revive(ticket) == wire
    again = _instances[shell.window_id]
    assert again.wire_id == wire
    return again


def make_a_move(bench):
    session = bench.session
    session.people = set(range(session.rules.players))
    choose = session.safely(lambda: bench.play.choose(session.match.choices[0].name))
    choose()
    while not session.match.now.ends_move:
        assert "Welcome" in plain(bench.guide)
        choose()


def test_the_guide_follows_a_move_and_a_tweak_and_is_then_done(arrived):
    shell = arrived("pig")
    bench, guide = shell.bench, shell.bench.guide
    press(bench.header, "Analyse")
    assert "Welcome" in plain(guide)
    make_a_move(bench)
    assert "Open Tweak" in plain(guide)
    press(bench.header, "Tweak")
    assert "Change any value" in plain(guide)
    set_value(bench, "goal", "many")
    assert "Change any value" in plain(guide)
    assert "Welcome" in plain(arrived("pig").bench.guide)
    set_value(bench, "goal", 50)
    assert "Read the verdict" in plain(guide)
    press(guide, "Done")
    assert plain(guide) == plain(arrived("pig").bench.guide) == ""


def test_the_guide_stays_out_of_a_cell_until_asked_and_can_be_skipped(arrived, shown):
    shell = shown("pig")
    assert plain(shell.bench.guide) == ""
    press(shell.bench.header, "Help")
    press(shell.bench.header, "Connect Four")
    assert "Welcome" in plain(shell.bench.guide)
    press(shell.bench.guide, "Skip")
    assert plain(shell.bench.guide) == plain(arrived("pig").bench.guide) == ""


@pytest.mark.parametrize("game", [*SHIPPED, "own"])
def test_the_guide_sees_a_first_move_in_every_game(arrived, module, game):
    bench = arrived(module() if game == "own" else game).bench
    make_a_move(bench)
    assert "Open Tweak" in plain(bench.guide)


def test_every_game_that_was_open_comes_back_without_a_question(arrived, module):
    older = arrived("pig")
    make_a_move(older.bench)
    older.close()
    shell = arrived(module())
    assert "Pig, 2 players" in plain(shell.bench.autosaver)
    make_a_move(shell.bench)
    own, decisions = shell.rules.game, shell.match.now.decisions
    press(shell.bench.header, "Connect Four")
    shell.tweak({"line": 5})

    again = restarted(shell)
    assert (again.rules["line"], again.baseline["line"]) == (5, 4)
    assert (again.full_window, again.bench.places.title) == (True, "Tweak")
    assert plain(again.bench.autosaver) == plain(again.bench.banner) == ""
    assert again.bench.session.of(own).match.now.decisions == decisions
    assert plain(again.bench.autosaver) == ""


def test_what_only_a_cells_code_can_make_is_not_passed_off_as_restored(arrived):
    again = restarted(arrived(wb.rules("pig").tweak({"goal": 50})))
    assert "Run the cell again" in plain(again.bench.banner)
    assert arrived(dataclasses.replace(again.rules.game, name="mine")).ticket() == ""
