"""With hands hidden, no widget holds a card that the person at the screen may not see."""

import re

import pytest

import workbench as wb
from tests.folders import SMALL_GAMES
from tests.ui.driving import (
    all_text,
    click,
    editor,
    enter,
    hide_hands,
    plain,
    press,
    turn_to,
)

GEMS = str(SMALL_GAMES / "gems.py")


def showing(bench, but=()):
    """The players, from 1, any of whose secret cards is named at the table or in an effect."""
    places = bench.places
    parts = [bench.header, bench.table, bench.banner, places.play, places.play.log]
    parts += [places.tweak.estimate, places.tweak.position, places.tweak.moves]
    bench.session.tasks.wait()
    said = all_text(*parts)
    hands = [tray for tray in bench.session.match.scene().trays if tray.player is not None]
    cards = [(tray.player + 1, card.title) for tray in hands for card in tray.cards]
    seats = bench.session.match.state.seats
    but = [*but, *(x.name for me in seats for x in me.hand if all(map(x.is_known_to, seats)))]
    return {player for player, title in cards if title in said and title not in but}


@pytest.fixture
def bench(opened):
    """Player 1 has had the screen, and player 2 is asked to take it."""
    bench = opened(wb.rules("sector-control", players=2).tweak({"start_cards": 3}))
    enter(bench.table.players, "seat", 1, value="person")
    hide_hands(bench)
    press(bench.table.choices, "Show my hand")
    assert showing(bench) == {1}
    while bench.session.match.player == 1:
        bench.session.safely(bench.play.choose)(bench.session.match.choices[0].name)
    assert "Player 2: take the screen" in plain(bench.table.choices)
    return bench


WAYS = {
    "Undo": lambda bench: click(bench.table.steps, "undo"),
    "the slider": lambda bench: enter(bench.table.timeline, "scrub", value="0"),
    "a log line": lambda bench: click(bench.places.play.log, "jump", 0),
    "Move": lambda bench: press(bench.table.steps, "One move"),
    "Round": lambda bench: press(bench.table.steps, "One round"),
    "New game": lambda bench: press(bench.header, "New game"),
    "a tweak": lambda bench: bench.session.tweak({"vp_goal": 100}),
}


@pytest.mark.parametrize("taken", [False, True])
@pytest.mark.parametrize("way", WAYS)
def test_any_other_change_of_the_moment_asks_for_a_hand_over_first(bench, way, taken):
    if taken:
        press(bench.table.choices, "Show my hand")
    WAYS[way](bench)
    assert showing(bench) == set()
    press(bench.table.choices, "Show my hand")
    # The holder remembers a card that they have traded away.
    state = bench.session.match.state
    holder = state.seats[state.player]
    traded = [card.name for card in holder.left.hand if card.is_known_to(holder)]
    assert showing(bench, but=traded) == {bench.session.match.player}


def test_coming_back_to_the_holders_moment_does_not_give_the_screen_back(bench):
    press(bench.table.choices, "Show my hand")
    click(bench.table.steps, "undo")
    click(bench.table.steps, "redo")
    assert showing(bench) == set()


def test_the_holder_keeps_the_screen_while_their_own_decision_goes_on(bench):
    click(bench.table.steps, "undo")
    while not any("Trade" in choice for choice in bench.session.match.choices):
        click(bench.table.steps, "undo")
    press(bench.table.choices, "Show my hand")
    press(bench.table.choices, "Trade with")
    assert showing(bench) == {1}


def test_the_last_person_seated_is_asked_too(bench):
    enter(bench.table.players, "seat", 1, value="heuristic")
    assert showing(bench) == set()
    assert "Player 1: take the screen" in plain(bench.table.choices)
    press(bench.table.choices, "Show my hand")
    assert showing(bench) == {1}


def test_hiding_hands_closes_the_editor_and_so_does_another_deal(opened):
    bench = opened(wb.rules("sector-control", players=2).tweak({"start_cards": 3}))
    panel = editor(bench)
    assert showing(bench) == {1, 2}
    hide_hands(bench)
    assert showing(bench) == {1}
    assert "Who wins" not in panel.toolbar.html
    press(panel.toolbar, "Edit this position")
    assert showing(bench) == {1, 2}
    press(bench.header, "New game")
    assert showing(bench) == {1}


def test_a_refusal_that_names_a_card_goes_with_its_hand(bench):
    press(bench.table.choices, "Show my hand")
    card = next(x for x in bench.session.match.scene().trays if x.player == 1).cards[0].title
    bench.session.report(wb.WorkbenchError(f"{card} is not allowed."))
    bench.session.tweak({"vp_goal": 100})
    assert showing(bench) == set()


def test_hands_are_still_hidden_after_a_restore(bench, shown):
    bench.autosaver.close()
    again = shown("sector-control").bench
    press(again.autosaver.bar, "Restore")
    assert showing(again) == set()
    assert again.session.match.log == bench.session.match.log
    assert not again.session.open_hands


def test_a_lessons_answer_is_hidden_with_the_hand_that_it_came_from(opened):
    bench = opened(GEMS)
    enter(bench.table.players, "seat", 1, value="person")
    maker = turn_to(bench, "Teach")
    press(maker, "Make a lesson")
    press(maker, "Start the lesson here")
    press(bench.table, "Gem#1")
    press(bench.table.choices, "Sell")
    assert "Gem#1" in all_text(maker)
    hide_hands(bench)
    assert "Gem#" not in all_text(bench)


def test_where_a_saved_game_parts_from_todays_rules_is_told_only_with_open_hands(opened, tmp_path):
    bench = opened(GEMS)
    match = wb.Match(bench.session.rules)
    match.finish()
    wb.save_match(match, path := tmp_path / "old.json")
    path.write_text(path.read_text("utf-8").replace("Offer Gem#2", "Show Gem#2"), "utf-8")
    hide_hands(bench)
    turn_to(bench, "Files").opening.read(path)
    assert "Today's rules differ" in plain(bench.banner)
    assert "Gem#2" not in all_text(bench)
    hide_hands(bench, False)
    assert "Show Gem#2" in plain(turn_to(bench, "Files"))


def test_why_a_move_fails_in_the_replay_is_told_only_to_those_who_may_see_it(opened):
    bench = opened(GEMS)
    enter(bench.table.players, "seat", 1, value="person")
    for choice in ("Pass", "Gem#2", "Sell"):
        press(bench.table, choice)
    bench.session.tweak({"least": 9})
    bench.session.tasks.wait()
    assert re.search(r"Gem#2-\d is too cheap", plain(bench.places.tweak.moves))
    hide_hands(bench)
    press(bench.table.choices, "Show my hand")
    assert "move 2 (turn 2, Player 2) fails." in plain(bench.places.tweak.moves)
    assert "Gem#2" not in all_text(bench)
