"""The preview of a sheet: its questions, its marks, and correcting it with a click."""

import re
from pathlib import Path

import pytest

from tests.files.sheets.test_own_sheet import module
from tests.ui.driving import click, enabled, enter, plain, press, turn_to
from tests.ui.files.test_panels import upload
from tests.ui.links.conftest import no_bots, short_pauses
from tests.ui.links.saving import alerts, edit, read_after, save

__all__ = ["no_bots", "short_pauses"]
pytestmark = pytest.mark.usefixtures("no_bots")

SHEET = "My <i>deck</i>\nName,Type,Value,Each\nEmpire,M,7,30\nAce,X,3,20\nTest,X,1,10\nTotal,,,60\n"


def copies(shell):
    return {name: card["count"] for name, card in shell.rules["cards"].items()}


def struck_out(preview):
    return re.findall(r'<tr class="wb-unread" title="([^"]*)".*?>(\d+)</button>', preview.html)


def test_a_question_is_answered_a_row_ticked_out_and_both_are_remembered(shown):
    files = turn_to((shell := shown("sector-control")).bench, "Files")
    upload(files, "deck.csv", SHEET.encode())
    preview = files.opening.sheet
    assert 'Does column D ("Each") give "Copies"?' in plain(preview)
    assert not enabled(preview, "Apply") and "<i>deck" not in preview.html
    press(preview, "Copies")
    assert struck_out(preview) == [
        ("Skipped as a title or remark", "1"),
        ("Skipped as a total", "6"),
    ]
    assert not enabled(preview, "Apply and follow")

    enter(preview, "tick", "row Test", value=False)
    click(preview, "pick", "row 6")
    assert "Row 6 was skipped as a total." in plain(preview)
    press(preview, "Apply")
    assert (copies(shell), preview.html) == ({"Empire": 30, "Ace": 20}, "")

    upload(files, "deck.csv", SHEET.replace("30", "31").encode())
    assert "Empire's copies: 30 → 31" in plain(preview)
    press(preview, "Forget my answers")
    assert "1 question" in plain(preview)


def test_a_column_that_is_given_another_meaning_takes_it_from_the_one_that_had_it(shown):
    files = turn_to((shell := shown("sector-control")).bench, "Files")
    upload(files, "deck.csv", b"Name,Type,Value,Old value,Qty\nEmpire,M,7,4,40\n")
    enter(files.opening.sheet, "answer", "column Old value", value="value")
    press(files.opening.sheet, "Apply")
    assert shell.rules["cards.Empire.value"] == 4


@pytest.fixture
def followed(shown):
    files = turn_to((shell := shown("sector-control")).bench, "Files")
    (path := Path("deck.csv")).write_text(SHEET)
    upload(files, "deck.csv", SHEET.encode())
    press(files.opening.sheet, "Copies")
    press(files.opening.sheet, "Apply and follow")
    return shell, path


def test_an_upload_from_the_notebooks_folder_can_be_followed_with_its_answers(followed):
    shell, path = followed
    edit(shell, path, "Ace,X,3,20", "Ace,X,3,25", "60", "65")
    assert (copies(shell), alerts(shell)) == ({"Empire": 30, "Ace": 25, "Test": 10}, "")


def test_a_followed_sheet_that_stops_within_a_row_is_not_taken_for_a_smaller_deck(followed):
    shell, path = followed
    save(shell, path, SHEET[: SHEET.index("0\nTest")])
    assert "middle of line 4" in alerts(shell) and copies(shell)["Ace"] == 20
    save(shell, path, SHEET[: SHEET.index("\nTest")])
    assert (copies(shell), alerts(shell)) == ({"Empire": 30, "Ace": 20}, "")


def test_a_question_about_a_games_own_sheet_is_answered_in_files(shown, tmp_path):
    (sheet := tmp_path / "cards.csv").write_text("Name,Value,Each\nOpal,1,3\n")
    files = turn_to((shell := shown("pig")).bench, "Files")
    click(files.linked, "add", str(module(tmp_path)))
    press(files.opening.sheet, "Copies")
    press(files.opening.sheet, "Use it")
    assert copies(shell) == {"Opal": 3}

    save(shell, sheet, "Name,Value,Each,Extra\nOpal,1,3,2\n")
    press(shell.bench.alerts, "Answer in Files")
    press(preview := shell.bench.places.panel("Files").opening.sheet, "Bonus")
    read_after(shell, lambda: press(preview, "Use it"))
    assert (shell.rules["cards.Opal.bonus"], alerts(shell)) == (2, "")


def test_a_rule_module_is_not_run_until_the_designer_says_so(shown, tmp_path):
    (tmp_path / "cards.csv").write_text("Name,Value,Copies\nOpal,1,3\n")
    files = turn_to((shell := shown("pig")).bench, "Files")
    files.opening.read(module(tmp_path))
    assert shell.rules.game.name == "pig"
    press(files.opening.preview, "Run it")
    assert shell.rules.game.name == "own-sheet"


def test_a_play_log_is_shown_as_games_and_added_once(opened):
    results = turn_to(opened("pig"), "Playtest", "Results")
    Path("log.csv").write_text("Players,Winner,Length\nAnn & Bo,Bo,20\n")
    results.read("log.csv")
    press(results.sheet, "Minutes")
    assert "2 players, won by seat 2, 20 minutes" in plain(results.sheet)
    assert results.record.results == ()
    press(results.sheet, "Add 1 game")
    results.read("log.csv")
    assert "1 game had been recorded before." in plain(results.sheet)
    assert [(x.winners, x.minutes) for x in results.record.results] == [((2,), 20)]
