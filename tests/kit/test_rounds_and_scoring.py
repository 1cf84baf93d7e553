"""Rounds that a game counts itself, the log of its final scoring, and the labels of an enum."""

import enum

import workbench as wb
from tests.kit.tables import played, rules_for, started
from workbench.files.positions import position_of
from workbench.kit import *


def worth(me):
    return award("Seat", me.seat, "for the seat")


async def scoring(state, rules):
    await state.seats[0].agrees("Go on?")
    leaders(state.seats, worth), ranking(state.seats, worth)
    state.highest_wins(lambda me: worth(me) + award("Most", prize(me, state.seats, worth, [4])))


def test_the_final_scoring_is_logged_once_for_each_player_under_their_name():
    match = played(started(scoring), "Yes")
    assert [line.strip() for line in match.log[2:]] == [
        "Final scoring for Player 2:",
        "+1 for the seat [Seat]",
        "Final scoring for Player 3:",
        "+2 for the seat [Seat]",
        "+4 [Most]",
    ]


async def backwards(state, rules):
    await state.seats[0].agrees("Begin?", name="begin")
    for _ in range(2):
        state.begin_round()
        for me in state.seats[::-1]:
            state.begin_turn(me)
            await me.agrees("Go on?", name="go")
    state.all_win()


def test_after_begin_round_no_turn_begins_a_round():
    match = played(started(backwards), *["Yes"] * 7)
    assert (match.state.rounds, match.state.turns) == (2, 6)
    assert [x.strip() for x in match.log if "Round" in x] == ["Round 1 begins.", "Round 2 begins."]


def test_a_position_keeps_who_counts_the_rounds():
    match = played(started(backwards), "Yes")
    again = wb.Match(match.rules, position=position_of(match.rules, match.state))
    assert played(again, "Yes", "Yes").state.rounds == 1


def test_a_member_is_labelled_by_its_value_if_that_is_a_text():
    space = enum.Enum("Space", {"LABOUR": "Day labour", "OLD_MILL": 2})

    async def placing(state, rules):
        await state.seats[0].choose(space)

    assert list(wb.Match(rules_for(placing)).choices) == ["Day labour", "Old mill"]
