"""Setting up, the Turn Track, the deals and the limits of the parameters."""

import collections

import pytest

import workbench as wb
from tests.games.corners.staging import idle, position, staged, supply, targets
from workbench.games.corners.rules.turn import turns_to_scoring

MARKED = {
    (1, 5), (2, 8), (3, 3), (3, 10), (4, 5), (5, 2), (5, 7), (5, 9), (5, 12),
    (8, 1), (8, 4), (8, 6), (8, 11), (9, 8), (10, 3), (10, 10), (11, 5), (12, 8),
}  # fmt: skip
SMALL = {"board": ["AaaBb", "aaabb", "ccCdd", "cccdD"], "supply.basic": 1, "supply.upgraded": 0}
FEW_TARGETS = {"targets": {"Only": {"front": "red", "back": "blue", "count": 4}}}


def begun(seed=0, **tweaks):
    return wb.Match(wb.rules("corners").tweak(tweaks), seed)


def course(**tweaks):
    """Who takes each turn of a game, and after which turns it is scored and cards are dealt."""
    match = begun(**SMALL, **FEW_TARGETS, **tweaks)
    order, scored, dealt, foreseen = [], [], [], set()
    while not match.over:
        order.append(match.player)
        for coming in range(match.state.scoring_round, 3):
            foreseen.add(len(order) + turns_to_scoring(match.state, match.rules.values, coming))
        rules = [event.rule for event in idle(match).now.events]
        scored += [len(order)] * ("The Turn Track" in rules)
        dealt += [len(order)] * ("Dealing Action Cards" in rules)
    assert sorted(foreseen) == scored
    assert match.turns == len(order)
    return order, scored, dealt


def test_the_octagon_has_five_regions_of_24_squares():
    board = begun().state.board
    assert list(collections.Counter(x.region for x in board).values()) == [24] * 5
    marks = collections.Counter(x.region for x in board if x.marked)
    assert sorted(marks.values()) == [2, 4, 4, 4, 4]


def test_two_of_each_target_are_shuffled_onto_the_marked_squares():
    laid = targets(begun())
    assert set(laid) == MARKED
    assert collections.Counter(laid.values()) == {f"{a}:{b}": 2 for a in "RGB" for b in "RGB"}
    assert targets(begun(seed=1)) != laid


def test_targets_may_start_on_random_squares():
    one, other = (set(targets(begun(seed, target_squares="random"))) for seed in (1, 2))
    assert len(one) == len(other) == 18
    assert MARKED != one != other


def test_the_marks_are_filled_first_when_the_number_of_targets_differs():
    assert set(targets(begun(**{"targets.R:R.count": 5}))) > MARKED
    assert set(targets(begun(**{"targets.R:R.count": 0}))) < MARKED


def test_play_starts_with_full_supplies_empty_hands_and_21_cards():
    match = begun()
    assert [supply(match, player) for player in (1, 2, 3, 4)] == [(6, 3)] * 4
    assert list(collections.Counter(card.name for card in match.state.deck).values()) == [3] * 7
    assert position(match).hands == ((),) * 4


def test_a_game_is_72_turns_with_three_scorings_and_four_deals():
    order, scored, dealt = course()
    assert order == [1, 2, 3, 4] * 18
    assert (scored, dealt) == ([24, 48, 72], [24, 36, 48, 60])


def test_track_length_and_card_interval_set_the_timetable():
    assert course(track_length=5, card_interval=4)[1:] == ([5, 10, 15], [5, 9, 13])


def test_the_counter_may_step_once_a_round():
    timetable = course(players=3, tick="round", track_length=2, card_interval=3)[1:]
    assert timetable == ([6, 12, 18], [6, 15])


@pytest.mark.parametrize(("tick", "track_length"), [("turn", 3), ("round", 1)])
def test_a_rotating_start_gives_each_scoring_another_last_player(tick, track_length):
    order, _, _ = course(players=3, rotate_start=True, tick=tick, track_length=track_length)
    assert order == [1, 2, 3, 2, 3, 1, 3, 1, 2]


def test_a_turn_may_have_several_actions():
    match = idle(begun(actions_per_turn=2))
    assert (match.player, match.state.counter) == (1, 0)
    assert (idle(match).player, match.state.counter) == (2, 1)


def test_shortening_the_track_past_the_counter_scores_after_this_turn():
    match = staged(counter=20)
    match.tweak({"track_length": 16})
    assert (position(idle(match)).scoring_round, match.state.counter) == (2, 0)


def test_discards_are_reshuffled_and_an_empty_deck_deals_nothing():
    deck = {"card_counts": {"Only": {"effect": "general-score", "count": 2}}}
    match = idle(staged(rules=deck, counter=23, discards=["Only", "Only"]))
    assert position(match).hands == (("Only",), ("Only",), ())


def test_a_deal_may_be_of_several_cards_and_is_secret():
    match = idle(staged(rules={"cards_per_deal": 2}, counter=23))
    assert [len(hand) for hand in position(match).hands] == [2, 2, 2]
    draws = [event for event in match.now.events if event.rule == "Dealing Action Cards"]
    assert [event.insiders for event in draws] == [(0,), (1,), (2,)] * 2


@pytest.mark.parametrize(
    ("tweaks", "reason"),
    [
        ({"board": ["aaa", "aAa"]}, "has 6 squares, and needs 55"),
        ({"board": ["a" * 17] * 12}, "at most 16 fit"),
        ({"board": ["aaa#"]}, 'row 1 holds "#"'),
        ({"board": ["abcdefghi"] * 12}, "9 regions"),
        ({"targets.R:R.count": 60}, "1 to 60, and not 76"),
        ({"card_counts.Private Score.count": 250, "card_counts.General Score.count": 250}, "515"),
        ({"vp_tables.first": "5,4,3,2,1"}, "at most 4"),
    ],
)
def test_values_that_cannot_fit_are_refused(tweaks, reason):
    with pytest.raises(wb.WorkbenchError, match=reason):
        begun(**tweaks)
