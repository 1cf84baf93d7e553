"""Passing until one's own turn, on Sector Control's offer of a trade."""

import pytest

import workbench as wb
from tests.ui.driving import enabled, enter, press
from workbench.engine.play.history import turn_of

ASKED, BUTTON = "Will you offer anyone a trade?", "No offer until my turn"


@pytest.fixture
def bench(opened):
    """Player 1 has made no offer in their own turn, and is asked again in Player 2's."""
    match = wb.Match(wb.rules("sector-control"), seed=1)
    while not (match.player == 1 and match.state.active == 1 and match.prompt == ASKED):
        match.play("No offer") if match.prompt == ASKED else match.play_bot()
    return opened(match)


def play(bench, label):
    press(bench.table.choices, label)
    bench.session.tasks.wait()


def test_it_makes_no_offer_in_the_three_other_turns_and_leaves_all_else_to_the_person(bench):
    match, start = bench.session.match, bench.session.match.now
    play(bench, BUTTON)
    refusals = 0
    while match.state.active != 0:
        assert "offers you" in match.prompt
        play(bench, "Refuse")
        refusals += 1
    assert match.prompt == ASKED and not enabled(bench.table.choices, BUTTON)
    since = match.now.past()[len(start.past()) :]
    own = [(x.decision.choice, turn_of(x.parent.state)[2]) for x in since if not x.decision.player]
    assert [turn for choice, turn in own if choice == "No offer"] == [1, 2, 3]
    assert len(own) == 3 + refusals


def test_undo_takes_back_the_standing_pass(bench):
    match, start = bench.session.match, bench.session.match.now
    play(bench, BUTTON)
    press(bench.table.steps, "Undo")
    assert match.now is start
    play(bench, "No offer")
    while match.prompt != ASKED:
        play(bench, "Refuse")
    assert match.state.active == 2


def test_people_who_share_a_screen_each_answer_for_themselves(bench):
    assert enabled(bench.table.choices, BUTTON)
    enter(bench.table.players, "seat", 2, value="person")
    assert not enabled(bench.table.choices, BUTTON)
