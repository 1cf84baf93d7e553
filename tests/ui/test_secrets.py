"""With hands hidden, no widget holds a card that the person at the screen may not see."""

import re

import pytest

import workbench as wb
from tests.folders import SMALL_GAMES
from tests.ui.driving import all_text, enter, plain, press

GEMS = str(SMALL_GAMES / "gems.py")


def showing(bench, but=()):
    """The players, from 1, any of whose cards is named at the table or in an effect."""
    parts = [bench.children[0], bench.banner, bench.effect, *bench.children[-1].children[:2]]
    parts += [bench.tabs.panels["Edit"]] if "Edit" in bench.tabs.panels else []
    bench.session.tasks.wait()
    said = all_text(*parts)
    hands = [tray for tray in bench.session.match.scene().trays if tray.player is not None]
    cards = [(tray.player + 1, card.title) for tray in hands for card in tray.cards]
    return {player for player, title in cards if title in said and title not in but}


@pytest.fixture
def bench(opened):
    """Player 1 has had the screen, and player 2 is asked to take it."""
    bench = opened(wb.rules("sector-control", players=2).tweak({"start_cards": 3}))
    enter(bench.players, "seat", 1, value="person")
    bench.bar.hands.value = False
    press(bench.choices, "Show my hand")
    assert showing(bench) == {1}
    while bench.session.match.player == 1:
        bench.session.safely(bench.play.choose)(bench.session.match.choices[0].name)
    assert "Player 2: take the screen" in plain(bench.choices)
    return bench


WAYS = {
    "Undo": lambda bench: bench.steps.undo.click(),
    "the slider": lambda bench: enter(bench.timeline.slider, "scrub", value="0"),
    "a log line": lambda bench: press(bench.moves, "Set-up"),
    "Move": lambda bench: bench.steps.steps[0].click(),
    "Round": lambda bench: bench.steps.steps[2].click(),
    "New game": lambda bench: bench.bar.new_game.click(),
    "a tweak": lambda bench: bench.session.tweak({"vp_goal": 100}),
}


@pytest.mark.parametrize("taken", [False, True])
@pytest.mark.parametrize("way", WAYS)
def test_any_other_change_of_the_moment_asks_for_a_hand_over_first(bench, way, taken):
    if taken:
        press(bench.choices, "Show my hand")
    WAYS[way](bench)
    assert showing(bench) == set()
    press(bench.choices, "Show my hand")
    # The holder remembers a card that they have traded away.
    state = bench.session.match.state
    holder = state.seats[state.player]
    traded = [card.name for card in holder.left.hand if card.is_known_to(holder)]
    assert showing(bench, but=traded) == {bench.session.match.player}


def test_coming_back_to_the_holders_moment_does_not_give_the_screen_back(bench):
    press(bench.choices, "Show my hand")
    bench.steps.undo.click()
    bench.steps.redo.click()
    assert showing(bench) == set()


def test_the_holder_keeps_the_screen_while_their_own_decision_goes_on(bench):
    bench.steps.undo.click()
    while not any("Trade" in choice for choice in bench.session.match.choices):
        bench.steps.undo.click()
    press(bench.choices, "Show my hand")
    press(bench.choices, "Trade with")
    assert showing(bench) == {1}


def test_the_last_person_seated_is_asked_too(bench):
    enter(bench.players, "seat", 1, value="heuristic")
    assert showing(bench) == set()
    assert "Player 1: take the screen" in plain(bench.choices)
    press(bench.choices, "Show my hand")
    assert showing(bench) == {1}


def test_hiding_hands_closes_the_editor_and_so_does_another_deal(opened):
    bench = opened(wb.rules("sector-control", players=2).tweak({"start_cards": 3}))
    panel = bench.tabs.select("Edit")
    assert showing(bench) == {1, 2}
    bench.bar.hands.value = False
    assert showing(bench) == {1}
    assert "Who wins" not in panel.toolbar.html
    press(panel.toolbar, "Edit this position")
    assert showing(bench) == {1, 2}
    bench.bar.new_game.click()
    assert showing(bench) == {1}


def test_a_refusal_that_names_a_card_goes_with_its_hand(bench):
    press(bench.choices, "Show my hand")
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
    assert not again.bar.hands.value


def test_a_lessons_answer_is_hidden_with_the_hand_that_it_came_from(opened):
    bench = opened(GEMS)
    enter(bench.players, "seat", 1, value="person")
    maker = bench.tabs.select("Lesson")
    press(maker.form, "Start the lesson here")
    press(bench.choices, "Offer")
    press(bench.choices, "Sell")
    assert "Gem#1" in maker.form.html
    bench.bar.hands.value = False
    assert "Gem#" not in all_text(bench)


def test_where_a_saved_game_parts_from_todays_rules_is_told_only_with_open_hands(opened, tmp_path):
    bench = opened(GEMS)
    match = wb.Match(bench.session.rules)
    match.finish()
    wb.save_match(match, path := tmp_path / "old.json")
    path.write_text(path.read_text("utf-8").replace("Offer Gem#2", "Show Gem#2"), "utf-8")
    bench.bar.hands.value = False
    bench.tabs.select("Files").opening.read(path)
    assert "Today's rules differ" in plain(bench.banner)
    assert "Gem#2" not in all_text(bench)
    bench.bar.hands.value = True
    assert "Show Gem#2" in plain(bench.tabs.select("Files").about)


def test_why_a_move_fails_in_the_replay_is_told_only_to_those_who_may_see_it(opened):
    bench = opened(GEMS)
    enter(bench.players, "seat", 1, value="person")
    for choice in ("Pass", "Offer", "Sell"):
        press(bench.choices, choice)
    bench.session.tweak({"least": 9})
    bench.session.tasks.wait()
    assert re.search(r"Gem#2-\d is too cheap", plain(bench.effect.moves))
    bench.bar.hands.value = False
    press(bench.choices, "Show my hand")
    assert "move 2 (turn 2, Player 2) fails." in plain(bench.effect.moves)
    assert "Gem#2" not in all_text(bench)
