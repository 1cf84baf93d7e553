"""The rulebook of Flood Watch, rule by rule."""

import itertools
import random

import pytest

import workbench as wb
from tests.games.flood_watch.staging import RULES, staged
from tests.kit.tables import names, played

TOWN = list(itertools.product((1, 2, 3), repeat=2))


def on_board(match, field="water"):
    values = {place: getattr(match.state.board[place], field) for place in TOWN}
    return {place: value for place, value in values.items() if value}


def after_storm(storm, values=None, **position):
    return played(staged(values, storms=[storm], actions=1, **position), "Wait")


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_all_begin_in_the_middle_of_a_dry_town_with_two_tools(players):
    match = wb.Match(RULES.tweak({"players": players}))
    state = match.state
    assert [(str(me.post), len(me.hand)) for me in state.seats] == [("(2, 2)", 2)] * players
    assert [card.kind for card in state.storms] == ["storm"] * 11
    assert (len(state.depot), on_board(match)) == (14 - 2 * players, {})


def test_a_turn_is_three_actions_and_then_one_storm():
    match = played(staged(), "Wait", "Wait")
    assert match.player == 1 and match.prompt.endswith("You have 1 action left.")
    assert not match.state.past_storms
    played(match, "Wait")
    assert match.player == 2 and match.prompt.endswith("You have 3 actions left.")
    assert len(match.state.past_storms) == 1


def test_a_walk_goes_to_a_district_that_shares_a_side_even_if_it_has_drowned():
    match = staged(post=["(1, 1)", "(1, 2)"], hand=[[]], drowned=[(2, 1)])
    assert set(match.choices) == {"Walk to (1, 2)", "Walk to (2, 1)", "Wait"}
    assert str(played(match, "Walk to (2, 1)").state.seats[0].post) == "(2, 1)"


@pytest.mark.parametrize(("bail", "left"), [(1, {(2, 2): 1}), (3, {})])
def test_bailing_drains_ones_own_district(bail, left):
    match = played(staged({"bail": bail}, water={(2, 2): 2, (1, 2): 4}), "Bail")
    assert on_board(match) == {(1, 2): 4, **left}


def test_a_dry_district_cannot_be_bailed():
    with pytest.raises(wb.WorkbenchError, match="no water here"):
        staged(water={(1, 2): 4}).play("Bail")


@pytest.mark.parametrize("tool", ["Pump", "Sandbags"])
def test_a_pump_and_sandbags_reach_ones_own_district_and_its_neighbours(tool):
    match = played(staged(post=["(1, 1)"], hand=[[tool]]), tool)
    assert set(match.choices) == {"(1, 1)", "(1, 2)", "(2, 1)"}


@pytest.mark.parametrize(("water", "left"), [(4, {(1, 2): 1}), (2, {})])
def test_a_pump_drains_three_for_one_action_and_is_used_up(water, left):
    match = played(staged(hand=[["Pump"]], water={(1, 2): water}), "Pump", "(1, 2)")
    state = match.state
    assert (on_board(match), state.actions, names(state.used)) == (left, 2, ["Pump"])
    assert str(state.seats[0].post) == "(2, 2)"


def test_sandbags_pile_up_and_leave_the_water_that_is_there():
    match = staged(hand=[["Sandbags"]], water={(2, 3): 3}, sandbags={(2, 3): 1})
    played(match, "Sandbags", "(2, 3)")
    assert (on_board(match), on_board(match, "sandbags")) == ({(2, 3): 3}, {(2, 3): 3})


def test_a_boat_goes_anywhere_and_drains_one():
    match = played(staged(post=["(1, 1)"], hand=[["Boat"]], water={(3, 3): 3}), "Boat")
    assert len(match.choices) == 9
    played(match, "(3, 3)")
    assert (str(match.state.seats[0].post), on_board(match)) == ("(3, 3)", {(3, 3): 2})


@pytest.mark.parametrize(
    ("choice", "following"),
    [
        ("Pass", ["West Surge", "East Surge", "Canal Surge"]),
        ("West Surge", ["East Surge", "Canal Surge"]),
        ("East Surge", ["West Surge", "Canal Surge"]),
    ],
)
def test_a_forecast_may_put_one_of_the_next_two_storms_at_the_bottom(choice, following):
    match = staged(hand=[["Forecast"]], storms=["West Surge", "East Surge", "Canal Surge"])
    assert set(played(match, "Forecast").choices) == {"West Surge", "East Surge", "Pass"}
    order = names(played(match, choice).state.storms)[::-1]
    assert (order[: len(following)], len(order)) == (following, 11)
    assert choice in ("Pass", order[-1])


def test_storms_are_secret_until_a_forecast_shows_them_to_everyone():
    def known():
        return [[x.name for x in state.storms if x.is_known_to(me)] for me in state.seats]

    match = staged(hand=[["Forecast"]], storms=["West Surge", "East Surge"])
    state = match.state
    assert known() == [[], []]
    assert all(card.is_known_to(state.seats[1]) for card in state.seats[0].hand)
    state = played(match, "Forecast", "Pass").state
    assert known() == [["East Surge", "West Surge"]] * 2


@pytest.mark.parametrize(("held", "then"), [(0, 1), (1, 2), (2, 2), (3, 3)])
def test_one_tool_is_drawn_by_a_warden_who_has_fewer_than_two(held, then):
    assert len(after_storm("Downpour", hand=[["Pump"] * held]).state.seats[0].hand) == then


def test_the_used_tools_make_a_new_depot():
    used = ["Pump"] * 5 + ["Sandbags"] * 4 + ["Boat"] * 3
    state = after_storm("Downpour", hand=[[], ["Forecast"] * 2], used=used).state
    assert (len(state.seats[0].hand), len(state.depot), len(state.used)) == (1, 11, 0)


@pytest.mark.parametrize(
    ("storm", "water"),
    [
        ("South Squall", {(3, 1): 1, (3, 2): 1, (3, 3): 1}),
        ("Canal Surge", {(1, 2): 2, (2, 2): 2, (3, 2): 2}),
        ("Downpour", dict.fromkeys(TOWN, 1)),
    ],
)
def test_a_storm_pours_its_strength_on_its_row_its_column_or_the_town(storm, water):
    assert on_board(after_storm(storm)) == water


def test_each_sandbag_holds_back_one_water_and_is_used_up():
    match = after_storm("West Surge", sandbags={(1, 1): 1, (2, 1): 3, (2, 2): 1})
    assert on_board(match) == {(1, 1): 1, (3, 1): 2}
    assert on_board(match, "sandbags") == {(2, 1): 1, (2, 2): 1}


def test_a_district_drowns_at_five_and_spills_one_on_each_neighbour():
    match = after_storm("North Squall", water={(1, 1): 4, (1, 3): 3})
    assert on_board(match) == {(1, 2): 2, (1, 3): 4, (2, 1): 1}
    assert (list(on_board(match, "drowned")), match.scores) == ([(1, 1)], [8, 8])


def test_a_drowned_district_takes_no_water_and_spills_no_more():
    assert on_board(after_storm("West Surge", drowned=[(2, 1)])) == {(1, 1): 2, (3, 1): 2}


@pytest.mark.parametrize("seed", range(20))
def test_a_chain_of_spills_is_what_adding_up_all_the_water_gives(seed):
    chance, spill = random.Random(seed), seed % 4
    water = {place: chance.randint(1, 4) for place in TOWN}
    bags = {place: chance.choice((0, 0, 1, 2)) for place in TOWN}

    def level(place, drowned):
        beside = sum(abs(place[0] - row) + abs(place[1] - column) == 1 for row, column in drowned)
        return water[place] + max(0, 2 * (place[1] == 2) + spill * beside - bags[place])

    drowned = set()
    for _ in TOWN:
        drowned = {place for place in TOWN if level(place, drowned) >= 5}
    match = after_storm("Canal Surge", {"spill": spill}, water=water, sandbags=bags)
    assert set(on_board(match, "drowned")) == drowned
    assert on_board(match) == {x: level(x, drowned) for x in TOWN if x not in drowned}


def test_the_second_drowned_district_loses_the_game_for_all():
    assert not after_storm("North Squall", water={(1, 1): 4}).over
    match = after_storm("North Squall", water={(1, 1): 4}, drowned=[(3, 3)])
    assert (match.over, match.lost, match.winners) == (True, True, [])


@pytest.mark.parametrize(("water", "winners"), [(3, [1, 2]), (4, [])])
def test_all_win_after_the_last_storm_unless_it_drowns_too_much(water, winners):
    past = [card.name for card in wb.Match(RULES).state.storms]
    past.remove("North Squall")
    match = after_storm("North Squall", past_storms=past, water={(1, 1): water}, drowned=[(3, 3)])
    assert (match.over, match.winners, match.lost) == (True, winners, not winners)


@pytest.mark.parametrize(("missing", "turns"), [("storms", 1), ("tools", 11)])
def test_a_game_without_storms_or_without_tools_still_ends(missing, turns):
    gone = [
        x for x, row in RULES["cards"].items() if (row["kind"] == "storm") == (missing == "storms")
    ]
    values = {f"cards.{name}.count": 0 for name in gone} | {"depth": 8, "most_drowned": 9}
    match = wb.Match(RULES.tweak(values))
    match.finish()
    assert (match.winners, match.turns) == ([1, 2], turns)
