"""Set-up, drawing, trading, sector bonuses, the hand limit and winning."""

from collections import Counter

import pytest
from scipy import ndimage

import workbench as wb
from tests.games.sector_control.table import (
    DEFAULT,
    END,
    hand,
    incomes,
    melded,
    now,
    play,
    refused,
    staged,
)
from workbench.games.sector_control.rules.names import Attribute
from workbench.games.sector_control.rules.sectors import bonus

CARDS = list(DEFAULT["cards"])
HOME = {(1, 1): (3,), (6, 6): (0, 3)}
CLOCKWISE = [(1, 1), (1, 6), (6, 6), (6, 1)]


@pytest.fixture(scope="module")
def openings():
    counts = {players: DEFAULT.tweak({"players": players}) for players in (2, 3, 4)}
    return [now(wb.Match(counts[2 + seed % 3], seed)) for seed in range(90)]


def test_maps_hold_four_of_each_tile_in_one_piece_with_no_hazard_in_a_corner(openings):
    for opening in openings:
        assert Counter("".join(opening.map)) == dict.fromkeys("XECMSRLTH", 4)
        assert all(opening.map[row - 1][column - 1] != "H" for row, column in CLOCKWISE)
        assert ndimage.label([[tile != "H" for tile in row] for row in opening.map])[1] == 1


def test_players_start_clockwise_in_corners_and_two_sit_opposite(openings):
    seatings = set()
    for opening in openings:
        corners = [CLOCKWISE.index(each.at) for each in opening.colonies]
        assert {each.count for each in opening.colonies} == {3}
        seatings.add(tuple((corner - corners[0]) % 4 for corner in corners))
    assert seatings == {(0, 2), (0, 1, 2), (0, 1, 3), (0, 2, 3), (0, 1, 2, 3)}
    assert {opening.colonies[0].at for opening in openings} == set(CLOCKWISE)


def test_everyone_has_six_advances_and_only_the_first_player_has_drawn(openings):
    for opening in openings:
        assert {sum(levels.model_dump().values()) for levels in opening.levels} == {6}
        row, column = opening.colonies[0].at
        first, *others = map(len, opening.hands)
        assert (first, sum(others)) == (3 + (opening.map[row - 1][column - 1] == "L"), 0)


@pytest.mark.parametrize("size", [3, 8])
def test_other_map_sizes_are_dealt_from_the_same_tiles(size):
    opening = now(wb.Match(DEFAULT.tweak({"map_size": size})))
    assert [len(row) for row in opening.map] == [size] * size


def test_the_discards_are_shuffled_when_the_deck_runs_out():
    match = staged(HOME, phase="logistics", deck=CARDS[:1], discards=CARDS[1:])
    assert CARDS[0] in hand(match)
    assert (len(hand(match)), len(match.state.deck), len(match.state.discards)) == (3, 60, 0)


def test_a_player_draws_what_exists():
    match = staged(HOME, phase="logistics", hands=[[], CARDS[1:]])
    assert hand(match) == {CARDS[0]}


def trading(**more):
    hands = [["Empire", "Psionics"], ["Star Gates", "Space Scouts", "Hegemony"], [], ["Federation"]]
    return staged(HOME, players=4, phase="trade", hands=hands, **more)


@pytest.mark.parametrize(
    ("rules", "asked"), [({}, [2, 4, 1]), ({"offers": 2}, [2, 4, 1] * 2), ({"trading": False}, [])]
)
def test_each_player_with_cards_may_offer_clockwise_from_the_active_one(rules, asked):
    match, players = trading(turn=2, rules=rules), []
    while "No offer" in match.choices:
        players.append(match.player)
        match.play("No offer")
    assert (players, match.player) == (asked, 2)


def test_several_cards_change_hands_each_way_once_both_accept():
    match = trading()
    match.play("Trade with Player 2")
    refused(match, "Ask for Exploration", "First choose a card")
    play(match, "Offer Empire", "Offer Psionics", "Ask for Exploration")
    refused(match, "Accept", "First choose a card of Exploration")
    refused(match, "Return Hegemony", "not in Exploration")
    play(match, "Return Star Gates", "Return Space Scouts", "Accept", "Accept")
    assert hand(match) == {"Star Gates", "Space Scouts"}
    assert hand(match, 2) == {"Empire", "Psionics", "Hegemony"}


@pytest.mark.parametrize(
    "answers",
    [["Refuse"], ["Return Star Gates", "Refuse"], ["Return Star Gates", "Accept", "Refuse"]],
)
def test_a_refusal_by_either_side_returns_every_card(answers):
    match = trading()
    before = hand(match), hand(match, 2)
    play(match, "Trade with Player 2", "Offer Empire", "Ask for Exploration", *answers)
    assert (hand(match), hand(match, 2), match.player) == (*before, 2)


def test_two_players_may_make_a_gift_on_the_turn_of_a_third():
    match = trading()
    play(match, "No offer", "Trade with Player 3", "Offer Hegemony")
    refused(match, "Ask for Culture", "no cards to give")
    play(match, "Ask for nothing", "Accept")
    assert hand(match, 3) == {"Hegemony"}


@pytest.mark.parametrize(
    ("rules", "bonuses", "vp"),
    [
        ({}, [3, 0], [12 + 6, 4 + 4]),
        ({"sector_bonus": "occupy"}, [3, 2], [12 + 6, 8 + 4]),
        ({"count_colonies": "all"}, [5, 0], [16 + 6, 4 + 4]),
    ],
)
def test_who_gets_a_sector_bonus_and_for_which_colonies(rules, bonuses, vp):
    match = staged({(1, 1): (3, 2), (2, 2): (3, 2)}, rules=rules)
    assert [bonus(me, Attribute.EXPLORATION) for me in match.state.seats] == bonuses
    assert incomes(match) == vp


def test_control_needs_more_than_each_rival_and_not_more_than_all():
    assert incomes(staged({(1, 1): (2, 2, 3)}, players=3)) == [4, 4, 6]


@pytest.mark.parametrize(("needs", "drawn"), [("occupy", 4), ("control", 3)])
def test_whether_logistics_needs_control(needs, drawn):
    match = staged({(2, 1): (1, 2)}, rules={"logistics": needs}, phase="logistics")
    assert len(hand(match)) == drawn


def test_only_the_active_player_discards_to_the_limit():
    match = staged({(2, 1): (1,)}, hands=[CARDS[:11], CARDS[11:30]])
    play(match, END, f"Discard {CARDS[0]}", f"Discard {CARDS[5]}")
    assert (len(hand(match)), len(hand(match, 2)), match.player) == (9, 19 + 3, 2)


def test_a_tweak_rescores_the_position_at_once():
    match = staged({(2, 2): (3, 1)})
    match.tweak({"sector_bonus": "occupy", "vp_per_strategic_colony": 5})
    assert incomes(match) == [6 + 15, 3 + 5]


def test_culture_vp_win_at_once():
    match = melded("Culture", HOME, scores=[495])
    match.play("Take the VP")
    assert (match.winners, match.scores[0]) == ([1], 500)


@pytest.mark.parametrize(("second", "winners"), [(493, [1]), (494, [1, 2]), (495, [2])])
def test_when_the_round_is_played_out_the_most_vp_wins(second, winners):
    match = staged(HOME, rules={"finish": "round", "trading": False}, scores=[494, second])
    match.play(END)
    assert not match.over
    match.play(END)
    assert match.winners == winners


@pytest.mark.parametrize(("wipeout", "next_player"), [("stay", 2), ("eliminated", 3)])
def test_whether_a_player_without_colonies_takes_turns(wipeout, next_player):
    colonies = {(1, 1): (1, 1), (6, 6): (0, 0, 1)}
    match = melded("Military", colonies, players=3, rules={"wipeout": wipeout})
    play(match, "Attack (1, 1)", "No defence", END)
    assert match.player == next_player


@pytest.mark.parametrize(
    ("colonies", "player", "vp"),
    [({(1, 1): (0, 3), (6, 6): (0, 0, 1)}, 2, [0, 6, 4]), ({}, 1, [0, 0, 0])],
)
def test_a_position_that_knocks_out_the_player_to_move_is_still_scored(colonies, player, vp):
    match = staged(colonies, players=3, rules={"wipeout": "eliminated"})
    assert (match.player, incomes(match)) == (player, vp)


def test_the_last_survivor_wins():
    match = melded("Military", {(1, 1): (1, 1, 1)}, players=3, rules={"wipeout": "eliminated"})
    play(match, "Attack (1, 1)", "No defence", "No defence")
    assert match.winners == [1]
