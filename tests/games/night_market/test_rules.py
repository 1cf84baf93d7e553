import pytest

import workbench as wb
from tests.games.night_market.table import RULES, staged
from tests.kit.tables import names, played

OIL, CRAB, DUCK, ICE = "Chilli Oil", "Pepper Crab", "Roast Duck", "Mango Ice"
LIGHTS = [[], ["Lantern"], ["Lantern Pair"], ["Lantern String"], ["Lantern Pair"] * 2]
"""A table for each brightness."""


def ended(desserts, banked=None, values=None):
    """The game after a last pick that scores nothing."""
    players = len(desserts)
    match = staged(
        players, values, night=3, hand=[[OIL]] * players, banked=banked or [0] * players,
        desserts=[[ICE] * count for count in desserts],
    )  # fmt: skip
    assert played(match, *[OIL] * players).over
    return match


@pytest.mark.parametrize(("players", "size"), [(2, 10), (3, 9), (4, 8), (5, 7)])
def test_the_size_of_a_hand_depends_on_the_players(players, size):
    state = wb.Match(RULES.tweak({"players": players})).state
    assert [len(me.hand) for me in state.seats] == [size] * players
    assert len(state.deck) == 108 - players * size


def test_picks_go_to_the_table_and_the_rest_to_the_left():
    match = staged(3, hand=[["Bao", "Tofu"], [ICE, "Skewer"], [OIL, "Noodles"]])
    seats = played(match, "Bao", ICE, OIL).state.seats
    assert [names(me.hand) for me in seats] == [["Noodles"], ["Tofu"], ["Skewer"]]
    assert [names(me.table) for me in seats] == [["Bao"], [], [OIL]]
    assert [names(me.desserts) for me in seats] == [[], [ICE], []]


@pytest.mark.parametrize(
    ("table", "points"),
    [
        (["Tofu", DUCK, CRAB], 6),
        ([OIL], 0),
        ([CRAB, OIL], 3),
        ([OIL, "Bao", CRAB], 9),
        ([OIL, "Tofu", CRAB], 3 + 3),
        ([OIL, OIL, DUCK], 6),
        ([OIL, OIL, DUCK, CRAB], 6 + 9),
        *((["Bao"] * count, points) for count, points in enumerate([0, 0, 5, 5, 10])),
        *((["Skewer"] * count, points) for count, points in [(2, 0), (3, 10), (5, 10), (6, 20)]),
        (["Bao", "Skewer", "Skewer"], 0),
        *((["Noodles"] * count, x) for count, x in enumerate([1, 3, 6, 10, 15, 15], 1)),
    ],
)
def test_a_table_scores_as_the_rulebook_says(table, points):
    assert staged(table=[table, []]).scores == [points, 0]


def test_a_snack_takes_the_sauce_that_has_waited_longest():
    values = {"cards.Tofu.kind": "sauce", "cards.Tofu.value": 5}
    tables = [["Tofu", OIL, DUCK], [OIL, "Tofu", DUCK]]
    assert staged(2, values, table=tables).scores == [10, 6]


def test_a_set_of_size_zero_counts_as_one():
    assert staged(2, {"cards.Bao.size": 0}, table=[["Bao"] * 3]).scores == [15, 0]


@pytest.mark.parametrize(
    ("brightness", "prizes"),
    [
        ([3, 4, 1, 0], [3, 6, 0, 0]),
        ([1, 0, 0, 0], [6, 0, 0, 0]),
        ([0, 0, 0, 0], [0, 0, 0, 0]),
        ([3, 3, 2, 0], [4, 4, 0, 0]),
        ([3, 2, 2, 1], [6, 1, 1, 0]),
        ([2, 2, 2, 2], [2, 2, 2, 2]),
    ],
)
def test_the_brightest_tables_win_the_prizes_and_ties_share(brightness, prizes):
    assert staged(4, table=[LIGHTS[each] for each in brightness]).scores == prizes


def test_a_night_ends_by_banking_clearing_all_but_desserts_and_dealing():
    match = staged(hand=[["Bao"], [ICE]], table=[["Bao", OIL], ["Lantern"]], banked=[10, 20])
    state = played(match, "Bao", ICE).state
    assert (match.scores, state.night) == ([15, 26], 2)
    assert [(len(me.hand), len(me.table), len(me.desserts)) for me in state.seats] == [
        (10, 0, 0),
        (10, 0, 1),
    ]
    assert "  +5 for Bao [Sets]" in match.log


@pytest.mark.parametrize(
    ("desserts", "points"),
    [
        ([2, 1, 0], [6, 0, -6]),
        ([2, 2, 1], [3, 3, -6]),
        ([1, 0, 0, 0, 0], [6, -1, -1, -1, -1]),
        ([1, 0], [6, -6]),
        ([1, 1, 1], [0, 0, 0]),
    ],
)
def test_desserts_score_after_the_last_night(desserts, points):
    assert ended(desserts).scores == points


def test_equal_desserts_share_both_the_prize_and_the_fine():
    assert ended([1, 1], values={"dessert_prize": 10}).scores == [2, 2]


@pytest.mark.parametrize(
    ("desserts", "banked", "winners"),
    [([1, 0], [0, 13], [2]), ([1, 0], [0, 12], [1]), ([1, 1], [7, 7], [1, 2])],
)
def test_the_most_points_win_and_desserts_break_a_tie(desserts, banked, winners):
    assert ended(desserts, banked).winners == winners


def test_a_game_is_three_nights_of_one_turn_for_each_card_in_a_hand():
    match = wb.Match(RULES, 1, "random")
    match.finish()
    assert (match.turns, match.now.decisions, len(match.state.deck)) == (24, 96, 12)


def test_more_nights_than_the_deck_can_deal_are_refused():
    with pytest.raises(wb.WorkbenchError, match="take 128 cards, and the deck has 108"):
        RULES.tweak({"nights": 4})


@pytest.mark.parametrize(
    ("card", "worthless"),
    [("Lantern String", {"lanterns": [0]}), (ICE, {"dessert_prize": 0, "dessert_fine": 0})],
)
def test_the_heuristic_leaves_a_card_whose_prize_a_tweak_has_taken_away(card, worthless):
    for values, pick in ((None, card), (worthless, "Tofu")):
        match = staged(2, values, hand=[["Tofu", card], ["Bao", "Bao"]])
        match.play_bot()
        assert match.now.decision.choice == pick


def test_the_heuristic_beats_random_play():
    result = wb.simulate(RULES.tweak({"players": 2}), 200, ["random", "heuristic"], 1, jobs=1)
    assert result.to_dict()["win_rate"][1] > 0.75
