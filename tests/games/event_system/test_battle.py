"""The stand-in fleet battle."""

import pytest

import workbench as wb
from tests.games.event_system.staging import (
    BLUE,
    HIT,
    MISS,
    RED,
    RULES,
    attack,
    blue,
    hull,
    offered,
    ordering,
    play,
    red,
    rolled,
    stars,
    vessel,
    vessels,
)

NO_EVENTS = {"events": False}


def refused(match, choice, reason):
    before = match.now
    with pytest.raises(wb.WorkbenchError, match=reason):
        match.play(choice)
    return match.now is before


def test_the_fleets_deploy_on_rows_2_and_10():
    match = wb.Match(RULES)
    line = {2: "Fighter", 4: "Cruiser", 6: "Battleship", 7: "Cruiser", 9: "Cruiser", 11: "Fighter"}
    for me, row in zip(match.state.seats, (2, 10)):
        found = {str(unit.hex): unit.values.name for unit in me.fleet}
        assert found == {f"{row:02}-{place:02}": name for place, name in line.items()}
    assert (stars(match), match.scores) == ([0, 0], [0, 0])


def test_with_events_off_no_card_is_ever_drawn():
    match = wb.Match(RULES.tweak(NO_EVENTS))
    for _ in range(4):
        assert "Draw an event" not in match.choices
        match.play("End the turn")
    assert len(match.state.event_pile) == 0


@pytest.mark.parametrize("orders", [1, 3])
def test_the_turn_passes_after_its_orders(orders):
    match = wb.Match(RULES.tweak({**NO_EVENTS, "orders": orders}))
    for place in ("02-04", "02-07", "02-09")[:orders]:
        assert match.player == RED
        match.play(f"Order Cruiser on {place}")
        match.play(f"Stay on {place}")
    assert (match.player, match.turns) == (BLUE, 2)


def test_a_unit_takes_one_order_a_turn_and_only_from_its_owner():
    match = ordering(red("Cruiser", "05-05"), blue("Cruiser", "11-11"))
    match.play("Order Cruiser on 05-05")
    match.play("Move to 05-06")
    assert refused(match, "Order Cruiser on 05-06", "has had its order")
    assert refused(match, "Order Cruiser on 11-11", "an enemy")


@pytest.mark.parametrize(("kind", "hexes"), [("Battleship", 7), ("Cruiser", 19), ("Fighter", 37)])
def test_a_unit_reaches_every_hex_within_its_move(kind, hexes):
    match = ordering(red(kind, "06-06"))
    match.play(f"Order {kind} on 06-06")
    assert len(match.choices) == hexes


def test_a_move_runs_only_through_empty_hexes():
    match = ordering(red("Cruiser", "05-05"), red("Cruiser", "05-06"), black_holes=["05-04"])
    match.play("Order Cruiser on 05-05")
    assert refused(match, "Move to 05-06", "occupied")
    assert refused(match, "Move to 05-07", "No path")
    assert refused(match, "Move to 05-04", "black hole")
    assert refused(match, "Move to 05-03", "No path")
    assert refused(match, "Move to 05-08", "3 hexes away")


def test_units_may_enter_dotted_hexes_but_not_leave_the_map():
    for layout, expected in (("full", True), ("11x12", False)):
        match = ordering(red("Battleship", "05-12"), tweak={"map": layout})
        match.play("Order Battleship on 05-12")
        assert ("05-13" in offered(match)) == expected


@pytest.mark.parametrize(
    ("kind", "dice"), [("Fighter", [2, 1]), ("Cruiser", [3, 2, 1]), ("Battleship", [4, 3, 2])]
)
def test_dice_fall_with_range_and_not_with_damage(kind, dice):
    for distance, expected in enumerate(dice, 1):
        target = f"05-{5 + distance:02}"
        match = ordering(
            red(kind, "05-05", 3), blue("Battleship", target), tweak={"strike_back": False}
        )
        attack(match, f"{kind} on 05-05", f"Battleship on {target}")
        assert rolled(match) == expected


def test_a_unit_with_nothing_in_range_is_not_asked_to_attack():
    match = ordering(red("Fighter", "05-05"), blue("Cruiser", "05-08"))
    match.play("Order Fighter on 05-05")
    match.play("Stay on 05-05")
    assert "End the turn" in match.choices


@pytest.mark.parametrize(("hit_on", "left"), [(5, 6), (4, 5), (6, 7)])
def test_each_high_die_removes_one_hull(hit_on, left):
    match = ordering(
        red("Battleship", "05-05"), blue("Battleship", "05-07"), tweak={"hit_on": hit_on}
    )
    attack(match, "Battleship on 05-05", "Battleship on 05-07", 4, 5, 6)
    assert (hull(match, "05-07"), hull(match, "05-05")) == (left, 8)


def test_ranged_fire_needs_range_and_sight():
    others = red("Cruiser", "05-06"), blue("Cruiser", "05-07"), blue("Battleship", "09-05")
    match = ordering(red("Cruiser", "05-05"), *others)
    match.play("Order Cruiser on 05-05")
    match.play("Stay on 05-05")
    assert refused(match, "Attack Cruiser on 05-07", "hides 05-07")
    assert refused(match, "Attack Battleship on 09-05", "4 hexes away")
    assert match.choices == ["Hold fire"]


@pytest.mark.parametrize(
    "beside", [{"units": [blue("Fighter", "05-04")]}, {"vessels": [vessel("fighter", "05-04")]}]
)
def test_an_adjacent_enemy_or_vessel_bars_ranged_fire(beside):
    units = [red("Cruiser", "05-05"), blue("Cruiser", "05-07"), *beside.get("units", [])]
    match = ordering(*units, vessels=beside.get("vessels", []))
    match.play("Order Cruiser on 05-05")
    match.play("Stay on 05-05")
    assert refused(match, "Attack Cruiser on 05-07", "beside an enemy")


def test_a_survivor_strikes_back_once_and_its_kill_pays():
    match = ordering(red("Fighter", "05-05", 2), blue("Cruiser", "05-06"))
    attack(match, "Fighter on 05-05", "Cruiser on 05-06", HIT, MISS, HIT, HIT, MISS)
    assert (rolled(match), hull(match, "05-05"), hull(match, "05-06")) == (5, 0, 5)
    assert match.scores == [0, 2]


def test_a_destroyed_unit_does_not_strike_back():
    match = ordering(red("Fighter", "05-05"), blue("Battleship", "05-06", 7))
    attack(match, "Fighter on 05-05", "Battleship on 05-06", HIT, HIT)
    assert (rolled(match), match.scores) == (2, [5, 0])


@pytest.mark.parametrize("extra", [1, 3])
def test_one_star_an_attack_buys_extra_dice(extra):
    units = red("Cruiser", "05-05"), blue("Battleship", "05-07")
    match = ordering(*units, stars=[2], tweak={"star_dice": extra})
    attack(match, "Cruiser on 05-05", "Battleship on 05-07")
    play(match, "Spend a star")
    assert (rolled(match), stars(match)[0]) == (2 + extra, 1)
    assert "End the turn" in match.choices


def test_players_may_start_with_stars():
    assert stars(wb.Match(RULES.tweak({"starting_stars": 3}))) == [3, 3]


def test_a_vessel_strikes_back_and_its_kill_scores_for_the_opponent():
    match = ordering(red("Fighter", "05-05", 3), vessels=[vessel("fighter", "05-06")])
    events = attack(match, "Fighter on 05-05", "TF fighter on 05-06", MISS, MISS, HIT, MISS)
    assert events[-1][0] == "VP for a Third Force kill"
    assert (match.scores, vessels(match)) == ([0, 2], ["05-06"])


@pytest.mark.parametrize(("before", "winners"), [(9, []), (10, [RED])])
def test_13_vp_win_at_once(before, winners):
    match = ordering(red("Cruiser", "05-05"), blue("Cruiser", "05-07", 5), vp=[before, 12])
    attack(match, "Cruiser on 05-05", "Cruiser on 05-07", HIT, MISS)
    assert match.winners == winners


def test_the_goal_also_wins_in_the_opponents_turn():
    match = ordering(red("Fighter", "05-05", 3), blue("Cruiser", "05-06"), vp=[0, 11])
    attack(match, "Fighter on 05-05", "Cruiser on 05-06", MISS, MISS, HIT, MISS, MISS)
    assert match.winners == [BLUE]


@pytest.mark.parametrize(("vp", "winners"), [([3, 2], [RED]), ([2, 3], [BLUE]), ([3, 3], [])])
def test_after_200_turns_the_higher_vp_wins(vp, winners):
    match = ordering(vp=vp, turn=199, tweak=NO_EVENTS)
    match.play("End the turn")
    assert not match.over
    match.play("End the turn")
    assert (match.over, match.winners, match.turns) == (True, winners, 200)


def test_the_battle_ends_when_a_fleet_is_wiped_out():
    match = ordering(red("Cruiser", "05-05"), blue("Cruiser", "05-07", 5), reserves=False)
    attack(match, "Cruiser on 05-05", "Cruiser on 05-07", HIT, MISS)
    assert match.winners == [RED]


def test_a_tweak_reaches_a_unit_that_is_about_to_move():
    match = ordering(red("Battleship", "06-06", 5))
    match.play("Order Battleship on 06-06")
    match.tweak({"units.Battleship.move": 2, "units.Battleship.hull": 3})
    assert (len(match.choices), hull(match, "06-06")) == (19, 1)


def test_a_tweak_that_takes_a_shot_away_goes_back_to_picking_a_target():
    match = ordering(red("Cruiser", "05-05"), blue("Battleship", "05-07"), stars=[1])
    attack(match, "Cruiser on 05-05", "Battleship on 05-07")
    match.tweak({"units.Cruiser.dice_2": 0})
    assert match.choices == ["Hold fire"]
