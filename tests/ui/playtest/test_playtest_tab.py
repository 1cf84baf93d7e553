"""The Playtest place: nothing is lost, and nothing old or doubtful passes without a word."""

import dataclasses
import html
import io
import re
import types
import zipfile

import pytest

import workbench as wb
from tests.ui.driving import enter, plain, press
from workbench.playtest.results.doubts import doubt
from workbench.playtest.results.result import Result
from workbench.ui.core.session import Session
from workbench.ui.playtest.place import PlaytestPlace


@pytest.fixture
def tab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = Session(wb.Match(wb.rules("pig", 4)))
    place = PlaytestPlace(session)
    yield types.SimpleNamespace(printer=place.panel("Print a kit"), results=place.panel("Results"))
    session.tasks.cancel_all()
    session.tasks.wait()


def agree(session):
    session.safely(session.notice.offer[1])()


def listing(tab, *turns):
    for count in turns:
        tab.results.record.add(turns=count)
    tab.results.on_show()
    return tab.results.games


def recorded(tab):
    return [game.turns for game in tab.results.record.results]


def calls(games):
    """What a click at the end of each row would send."""
    ends = [row.rpartition("</small>")[2] for row in games.html.split('"wb-item"')[1:]]
    found = [re.search('data-click="(.*?)"', end) for end in ends]
    return [call and {"click": html.unescape(call[1])} for call in found]


def test_a_double_click_removes_one_game_and_undo_puts_it_back_in_its_place(tab):
    games = listing(tab, 10, 20, 30)
    first, second, third = calls(games)
    games.receive(second)
    assert calls(games) == [first, None, third]
    games.receive(second)
    assert recorded(tab) == [10, 30]
    agree(games.session)
    assert recorded(tab) == [10, 20, 30]


def test_each_of_several_removed_games_can_be_put_back_even_among_equals(tab):
    games = listing(tab, 10, 20, 10)
    for call, left in zip(calls(games)[::-1], ([10, 20], [10], [])):
        games.receive(call)
        assert recorded(tab) == left
    for _ in range(3):
        press(games, "Put it back")
    assert recorded(tab) == [10, 20, 10]


def test_a_click_names_its_game_whatever_has_become_of_the_list(tab):
    games = listing(tab, 10, 20, 30)
    first, second, _ = calls(games)
    tab.results.record.remove(1)  # As another workbench would.
    games.receive(second)
    assert recorded(tab) == [30]
    games.session.tweak({"goal": 50})
    listing(tab, 40).receive(first)
    assert recorded(tab) == [40]


def test_a_double_click_on_another_variant_stays_there(tab):
    games = listing(tab, 10)
    games.session.tweak({"goal": 50})
    buttons = re.findall(r"(turn_to[^]]*)[^>]*>([^<]*)", listing(tab, 20).html)
    for _ in range(2):
        games.handlers["turn_to"](0)
        assert re.findall(r"(turn_to[^]]*)[^>]*>([^<]*)", games.html) == buttons
    agree(games.session)
    assert recorded(tab) == [20]


def test_the_verdict_leads_and_other_variants_are_named_by_their_changes(tab):
    session = tab.results.session
    wb.playtests(session.rules.tweak({"goal": 50})).add(turns=9)
    listing(tab, 400, 500)
    session.tasks.wait()
    said = plain(tab.results)
    assert said.startswith("Real games of Original rules The table differs from the simulation.")
    assert "Turns 450.0" in said and "Game 1 · 400 turns" in said
    assert "Points to win: 50 · 1 game" in said and not re.search("variant [0-9a-f]{6}", said)


def test_a_winner_without_the_highest_score_is_asked_about(tab):
    results = tab.results
    results.paint()
    enter(results.form, "enter", "winners", value="3")
    enter(results.form, "enter", "scores", value="210, 310, 120, 199")
    press(results.form, "Add the game")
    assert "Seat 3 is named a winner with 120, but seat 2 had the highest" in plain(results)
    assert (results.record.results, results.form.entries["winners"]) == ((), "3")
    enter(results.form, "enter", "winners", value="4")
    assert "Is that right?" not in plain(results)
    enter(results.form, "enter", "winners", value="3")
    press(results.form, "Add the game")
    assert results.record.results == ()
    press(results.form, "Add it as it is")
    assert (results.record.results[0].winners, results.form.entries["winners"]) == ((3,), "")


@pytest.mark.parametrize(
    ("game", "fields", "why"),
    [
        ("pig", {"winners": [], "scores": [100, 40]}, "called a draw"),
        ("pig", {"winners": [1, 2], "scores": [100, 40]}, "Seat 2 is named"),
        ("pig", {"winners": [1], "turns": 1}, "cannot go round"),
        ("pig", {"winners": [1], "scores": [100, 40], "turns": 9}, ""),
        ("pig", {"scores": [100, 40]}, ""),
        ("event-system", {"winners": [2], "scores": [7, 7]}, "alone"),
        ("event-system", {"winners": [], "scores": [7, 7]}, ""),
        (
            "galactic-expansion",
            {"winners": [1], "scores": [4, 5, 0, 0]},
            "",
        ),  # Bases alone do not win.
        ("connect-four", {"winners": [1], "scores": [0, 1]}, ""),
    ],
)
def test_what_contradicts_itself(game, fields, why):
    found = doubt(wb.rules(game), Result(players=len(fields.get("scores", "12")), **fields))
    assert why in found and bool(why) == bool(found)


def debt(state, rules, me):
    return -me.banked


def test_where_the_lowest_score_wins_that_is_the_one_expected():
    rules = wb.rules(dataclasses.replace(wb.rules("pig").game, score=debt))
    assert doubt(rules, Result(players=3, winners=[1], scores=[-100, -50, 0])) == ""
    assert "lowest" in doubt(rules, Result(players=3, winners=[2], scores=[-100, -50, 0]))


def test_an_imported_row_that_contradicts_itself_is_kept_with_a_warning(tab, tmp_path):
    (path := tmp_path / "night.csv").write_text("Winner,P1,P2\n1,100,40\n1,40,100\n")
    tab.results.read(path)
    assert re.findall(r"Check row (\d): Seat 1 ", tab.results.sheet.html) == ["3"]
    press(tab.results.sheet, "Add 2 games")
    assert [game.scores for game in tab.results.record.results] == [(100, 40), (40, 100)]


def printed(printer):
    press(printer.form, "Print the kit")
    printer.session.tasks.wait()
    return printer.session.notice


def test_an_old_kit_says_so_and_is_replaced_only_on_request(tab, tmp_path, monkeypatch):
    printer, session, sent = tab.printer, tab.printer.session, []
    monkeypatch.setattr(printer.transfer, "send", lambda _, buffers: sent.extend(buffers))
    book = tmp_path / "pig-kit" / "rulebook.pdf"
    assert printed(printer) is None and printed(printer) is None
    old = book.read_bytes()

    session.set_baseline(session.rules.tweak({"sides": 8}))
    assert "have changed" not in printer.form.html
    enter(printer.form, "enter", "against", value="The baseline in Tweak")
    assert "in the baseline, Sides of the die: 6 → 8" in printer.form.html
    session.tweak({"goal": 50})
    assert "Points to win: 100 → 50" in printer.form.html
    press(printer.form, "Download as ZIP")
    assert not sent and "Points to win: 100 → 50" in session.notice.text

    assert printed(printer).offer and book.read_bytes() == old
    agree(session)
    new = book.read_bytes()
    assert new != old and "have changed" not in printer.form.html
    book.write_bytes(b"from another workbench")
    press(printer.form, "Download as ZIP")
    assert zipfile.ZipFile(io.BytesIO(sent[0])).read("rulebook.pdf") == new
    assert "changed elsewhere" in printed(printer).text


def test_a_named_variant_has_its_own_folder_and_each_document_downloads(tab, tmp_path, monkeypatch):
    printer, sent = tab.printer, []
    monkeypatch.setattr(printer.transfer, "send", lambda _, buffers: sent.extend(buffers))
    printer.session.tweak(printer.session.rules.tweak({"goal": 20}).named("Quick: 20/4"))
    assert printed(printer) is None
    press(printer.form, "changes.pdf")
    assert sent == [(tmp_path / "pig-kit-Quick_ 20_4" / "changes.pdf").read_bytes()]


def test_a_seat_that_is_not_there_is_refused_and_notes_stay_text(tab):
    results = tab.results
    results.on_show()
    results.form.entries.update(winners="5", notes="<b>Ace</b>")
    results.form.handlers["add"]()
    assert "from 1 to 4, not 5" in results.session.notice.text and recorded(tab) == []
    results.form.handlers["enter"]("winners", "2")
    results.form.handlers["add"]()
    assert "&lt;b&gt;Ace" in results.games.html
