"""Nothing that the designer would miss is lost: to another game, or with the kernel."""

import dataclasses
import shutil

import pytest

import workbench as wb
from tests.folders import FORMATS
from tests.ui.driving import (
    enter,
    plain,
    press,
    set_value,
    turn_to,
)
from workbench.files.autosave import AUTOSAVE, offers


@pytest.fixture
def restart(shown):
    def restart(shell):
        shell.close()
        again = shown("pig")
        press(again.bench.autosaver.bar, "Restore")
        again.bench.session.tasks.wait()
        return again

    return restart


def roll(bench, face):
    bench.session.match.play("Roll", {"dice": [face - 1]})
    bench.session.changed("match")


def test_tweaks_that_wait_outlast_an_earlier_game_and_a_saved_one(shown):
    shell = shown("pig")
    bench, first = shell.bench, shell.match
    roll(bench, 5)
    wb.save_match(first, "first.json")
    press(bench.header, "New game")
    shell.tweak({"players": 3, "goal": 40})
    press(bench.header, "Deal 1")
    assert shell.match is first
    turn_to(bench, "Files").opening.read("first.json")
    assert (shell.match.state.turn_total, shell.match.rules["goal"]) == (5, 100)
    press(bench.header.variant, "Start a new game")
    assert (shell.match.rules.players, shell.match.rules["goal"]) == (3, 40)


def test_the_values_of_an_unplayed_game_and_a_variants_notes_outlast_an_opened_game(shown):
    shell = shown(wb.rules("pig").tweak({"goal": 40}))
    session = shell.bench.session
    enter(turn_to(shell.bench, "Files").about, "notes", value="For children")
    session.open(wb.Match(wb.rules("pig")))
    assert [match.rules["goal"] for match in session.earlier] == [40]
    assert [(rules["goal"], rules.notes) for rules in session.kept] == [(40, "For children")]


def test_a_restore_brings_back_all_of_the_session(shown, restart):
    shell = shown("pig")
    bench = shell.bench
    for face in (2, 3, 4, 5, 6, 2, 3):
        roll(bench, face)
        press(bench.header, "New game")
    set_value(bench, "goal", 60)
    press(bench.places.tweak, "Make this the baseline")
    set_value(bench, "sides", 8)
    press(turn_to(bench, "Files").shelf, "Keep")
    set_value(bench, "players", 3)
    enter(bench.table.players, "seat", 1, value="person")
    again = restart(shell)
    session = again.bench.session
    assert [match.state.turn_total for match in session.earlier] == [2, 3, 4, 5, 6, 2, 3]
    assert again.rules.to_dict() == {"players": 3, "goal": 60, "sides": 8}
    assert again.baseline.to_dict() == {"players": 3, "goal": 60, "sides": 6}
    assert (again.match.rules.players, session.people) == (2, {0, 1})
    assert [x.to_dict() for x in session.kept] == [{"players": 2, "goal": 60, "sides": 8}]
    assert "Try: Variant 1" in turn_to(again.bench, "Files").shelf.html


def test_a_baseline_alone_is_worth_saving(shown, restart):
    shell = shown("pig")
    shell.bench.session.set_baseline(shell.rules.tweak({"goal": 60}))
    assert restart(shell).baseline["goal"] == 60


def test_a_restore_keeps_the_work_that_it_replaces(shown):
    old = shown("pig")
    old.tweak({"goal": 60})
    old.close()
    shell = shown("pig")
    roll(shell.bench, 5)
    shell.tweak({"players": 3, "sides": 8})
    press(shell.bench.autosaver.bar, "Restore")
    session = shell.bench.session
    session.tasks.wait()
    assert (shell.rules["goal"], session.earlier[-1].state.turn_total) == (60, 5)
    assert [(x.players, x["sides"]) for x in session.kept] == [(3, 8)]


@pytest.mark.parametrize("annotated", [False, True])
def test_the_own_game_is_restored_and_not_a_reports_example(shown, restart, annotated):
    shell = shown("pig")
    roll(shell.bench, 5)
    panel = turn_to(shell.bench, "Analyse", "Report")
    panel.choose("games", "200")
    press(panel.status, "Run the report")
    shell.bench.session.tasks.wait()
    panel.show_section("seats")
    panel.open_example(
        next(at for at, x in enumerate(panel.report.examples) if x.rules.players != 2)
    )
    shell.bench.session.tasks.wait()
    assert shell.bench.session.home and shell.rules.players != 2
    if annotated:
        enter(shell.bench.table.timeline, "note", value="A close one")
    again = restart(shell)
    assert (again.match.state.turn_total, again.match.turns, again.rules.players) == (5, 1, 2)
    assert [x.now.note for x in again.bench.session.earlier] == ["A close one"] * annotated


def test_an_autosave_of_the_first_release_is_restored(shown, tmp_path):
    (tmp_path / "autosave").mkdir()
    shutil.copy(FORMATS / "1/autosave.json", tmp_path / "autosave")
    shell = shown("pig")
    press(shell.bench.autosaver.bar, "Restore")
    shell.bench.session.tasks.wait()
    assert (shell.match.scores, shell.match.names) == ([6, 11], ["Ann", "Bob"])
    assert (shell.rules.players, shell.rules["goal"], shell.baseline["goal"]) == (3, 10, 100)


@pytest.mark.parametrize("damage", [b"", b"\0" * 500, b'{"format": "autos', b"[]", b"{}"])
def test_a_damaged_autosave_is_named_and_stays_until_it_is_discarded(shown, damage):
    old = shown("pig")
    old.tweak({"goal": 60})
    path = old.bench.autosaver.file.path
    old.close()
    path.write_bytes(damage)
    bench = shown("pig").bench
    assert f"{path} is damaged" in plain(bench.autosaver.bar)
    press(bench.autosaver.bar, "Discard")
    assert path.exists()
    press(bench.banner, "Delete it")
    assert (path.exists(), bench.autosaver.bar.html) == (False, "")


def test_games_for_which_the_autosave_has_no_room_are_owned_up_to(shown, monkeypatch):
    small = dataclasses.replace(AUTOSAVE, limit=2000)
    monkeypatch.setattr("workbench.ui.files.autosaver.AUTOSAVE", small)
    shell = shown("pig")
    for face in (2, 3, 4, 5, 6):
        press(shell.bench.header, "New game")
        roll(shell.bench, face)
    shell.bench.session.tasks.wait()
    warning = plain(shell.bench.autosaver.bar)
    shell.close()
    saved = [match.state.turn_total for match in offers()[0].open().matches]
    assert saved == [6, 5, 4, 3][: len(saved)]
    assert f"no room for {5 - len(saved)} earlier games" in warning


def test_a_variant_with_notes_is_kept_when_it_is_reset(shown):
    shell = shown("pig")
    shell.tweak({"goal": 40})
    enter(turn_to(shell.bench, "Files").about, "notes", value="For children")
    press(shell.bench.header.variant, "Reset all")
    assert [(x["goal"], x.notes) for x in shell.bench.session.kept] == [(40, "For children")]
