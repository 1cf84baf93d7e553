"""The event pile, the natural events and the Third Force, with every switch."""

import collections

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
    draw,
    holes,
    hull,
    names,
    offered,
    ordering,
    play,
    red,
    rolled,
    said,
    staged,
    stars,
    vessel,
    vessels,
)

NO_HITS = [MISS] * 8


def test_the_pile_has_24_cards():
    match = wb.Match(RULES)
    assert collections.Counter(names(match.state.event_pile)) == {
        "Neutral": 14,
        "Meteors": 4,
        "Black hole": 2,
        "TF fighter": 2,
        "TF cruiser": 1,
        "TF battleship": 1,
    }


def test_the_draw_comes_before_orders():
    match = wb.Match(RULES)
    assert match.choices == ["Draw an event"]
    with pytest.raises(wb.WorkbenchError, match="before you give orders"):
        match.play("Order Cruiser on 02-04")


def test_a_cancelled_card_is_discarded_after_one_roll():
    match, _ = draw("Black hole", [12, 1])
    assert (rolled(match), names(match.state.discards)) == (2, ["Black hole"])


def test_an_empty_pile_is_made_anew_without_the_cards_in_play():
    counts = {"Neutral": 2, "Meteors": 0, "Black hole": 1, "TF cruiser": 0, "TF battleship": 0}
    match = staged(
        tweak={f"event_deck.{name}.count": count for name, count in counts.items()},
        phase="event",
        discards=["Neutral", "Neutral"],
        removed=["TF fighter"],
        vessels=[vessel("fighter", "06-12")],
        black_holes=["06-06"],
    )
    events = play(match, "Draw an event")
    assert events[0][0] == "Reshuffling"
    assert names([*match.state.event_pile, *match.state.discards]) == ["Neutral"] * 2


def test_with_no_card_left_the_turn_begins_with_orders():
    match = wb.Match(RULES.tweak({"event_deck": {"Calm": {"kind": "neutral", "count": 0}}}))
    assert "End the turn" in match.choices


def test_on_the_11x12_map_a_listed_hex_cancels_the_event():
    tweak = {"map": "11x12", "dotted_hexes": "07-09"}
    match, events = draw("Black hole", [7, 9], tweak=tweak)
    assert (holes(match), events[-1][0]) == ([], "Dotted hexes")
    assert holes(draw("Black hole", [7, 8], tweak=tweak)[0]) == ["07-08"]


def test_a_larger_hex_die_still_puts_nothing_on_a_dotted_hex():
    for row, rule in ((7, "Dotted hexes"), (8, "Cancelled events")):
        match, events = draw("Black hole", [row, 13], tweak={"hex_die": 13})
        assert (holes(match), events[-1][0]) == ([], rule)


def test_meteors_strike_the_hex_and_its_neighbours_with_two_dice_a_unit():
    units = red("Cruiser", "06-08"), blue("Cruiser", "07-09"), blue("Cruiser", "07-11")
    match, _ = draw("Meteors", [7, 9, HIT, MISS, HIT, HIT], *units)
    assert [hull(match, hex) for hex in ("06-08", "07-09", "07-11")] == [5, 4, 6]
    assert rolled(match) == 6


def test_meteors_spare_a_dotted_hex():
    match, _ = draw("Meteors", [7, 12, HIT, HIT], red("Cruiser", "07-13"))
    assert (rolled(match), hull(match, "07-13")) == (2, 6)


@pytest.mark.parametrize(("vp", "winners"), [([10, 10], []), ([10, 11], [BLUE]), ([12, 10], [RED])])
def test_if_meteors_take_both_to_the_goal_the_higher_vp_wins(vp, winners):
    units = red("Cruiser", "07-08", 5), blue("Cruiser", "07-10", 5)
    match, _ = draw("Meteors", [7, 9, HIT, HIT, HIT, HIT], *units, vp=vp)
    assert (match.over, match.winners) == (True, winners)


def test_a_black_hole_destroys_its_occupant_and_the_opponent_scores():
    match, _ = draw("Black hole", [7, 9], red("Battleship", "07-09"))
    assert (match.scores, holes(match), len(match.state.seats[0].fleet)) == ([0, 5], ["07-09"], 1)


@pytest.mark.parametrize("card", ["Black hole", "Meteors"])
def test_a_vessel_lost_to_a_natural_event_pays_nobody(card):
    match, _ = draw(card, [7, 9, HIT, HIT], vessels=[vessel("fighter", "07-09", 3)])
    assert (vessels(match), match.scores, stars(match)) == ([], [0, 0], [0, 0])


def test_a_second_black_hole_on_one_hex_is_discarded():
    match, _ = draw("Black hole", [7, 9], black_holes=["07-09"])
    assert names(match.state.discards) == names(match.state.in_play) == ["Black hole"]


@pytest.mark.parametrize(
    "occupant", [{"black_holes": ["07-09"]}, {"vessels": [vessel("cruiser", "07-09")]}]
)
def test_black_holes_and_vessels_also_displace_an_arrival(occupant):
    match, _ = draw("TF fighter", [7, 9], **occupant)
    assert len(offered(match)) == 6


def test_a_displaced_vessel_takes_a_free_undotted_neighbour():
    match, _ = draw("TF fighter", [7, 12], blue("Cruiser", "07-12"), red("Cruiser", "07-11"))
    assert offered(match) == {"06-11", "06-12", "08-11", "08-12"}
    for hex, reason in (("07-13", "dotted"), ("07-11", "occupied"), ("07-10", "beside 07-12")):
        with pytest.raises(wb.WorkbenchError, match=reason):
            match.play(f"Place it on {hex}")


def test_with_no_free_neighbour_the_vessel_card_is_discarded():
    match, _ = draw("TF fighter", [1, 1], red("Cruiser", "01-02"), red("Cruiser", "02-01"))
    assert (vessels(match), names(match.state.discards)) == ([], ["TF fighter"])


def test_a_newcomer_acts_once_and_then_orders_follow():
    match, _ = draw("TF fighter", [7, 5, *NO_HITS], red("Cruiser", "07-06"))
    assert "End the turn" in match.choices


def test_vessels_act_oldest_first_and_before_the_draw():
    raiders = [vessel("cruiser", "09-09"), vessel("fighter", "05-05")]
    match = staged(red("Cruiser", "05-06"), blue("Cruiser", "09-10"), vessels=raiders)
    with pytest.raises(wb.WorkbenchError, match="oldest first"):
        match.play("Activate TF fighter on 05-05")
    play(match, "Activate TF cruiser on 09-09", *NO_HITS)
    play(match, "Activate TF fighter on 05-05", *NO_HITS)
    assert match.choices == ["Draw an event"]


@pytest.mark.parametrize(
    ("tf_acts", "drawer", "acts"),
    [("every-turn", RED, True), ("drawer", RED, False), ("drawer", BLUE, True)],
)
def test_tf_acts_decides_in_whose_turns_a_vessel_acts(tf_acts, drawer, acts):
    raider = vessel("fighter", "05-05", drawer=drawer)
    match = ordering(vessels=[raider], tweak={"tf_acts": tf_acts})
    match.play("End the turn")
    assert match.choices == ["Activate TF fighter on 05-05" if acts else "Draw an event"]


@pytest.mark.parametrize(("tf_chooser", "decider"), [("drawer", BLUE), ("active", RED)])
def test_tf_chooser_settles_ties_of_target_and_of_route_in_later_turns(tf_chooser, decider):
    match = staged(
        red("Cruiser", "05-05"),
        blue("Cruiser", "09-05"),
        vessels=[vessel("battleship", "07-05", drawer=BLUE)],
        tweak={"tf_chooser": tf_chooser},
    )
    match.play("Activate TF battleship on 07-05")
    assert match.player == decider
    with pytest.raises(wb.WorkbenchError, match="the nearest are 2"):
        match.play("Send it at Fighter on 11-01")
    match.play("Send it at Cruiser on 05-05")
    assert (match.player, offered(match)) == (decider, {"06-04", "06-05"})
    with pytest.raises(wb.WorkbenchError, match="as near"):
        match.play("Steer it to 07-06")
    play(match, "Steer it to 06-05", *NO_HITS)
    assert (match.player, match.choices) == (RED, ["Draw an event"])


def test_a_vessel_beside_several_units_attacks_one_without_moving():
    units = red("Cruiser", "07-04"), red("Cruiser", "07-06")
    match = staged(*units, vessels=[vessel("fighter", "07-05")])
    match.play("Activate TF fighter on 07-05")
    play(match, "Send it at Cruiser on 07-06", HIT, HIT, *NO_HITS)
    assert (vessels(match), hull(match, "07-04"), hull(match, "07-06")) == (["07-05"], 6, 4)


@pytest.mark.parametrize(("target", "dice"), [("07-08", 3), ("07-09", 2), ("07-10", 0)])
def test_a_vessel_moves_at_full_speed_and_fires_if_then_in_range(target, dice):
    match = staged(blue("Battleship", target), vessels=[vessel("battleship", "07-05")])
    play(match, "Activate TF battleship on 07-05")
    assert (vessels(match), rolled(match)) == (["07-06"], dice)


def test_a_vessel_stops_once_it_is_beside_its_target():
    match = staged(blue("Cruiser", "07-07"), vessels=[vessel("fighter", "07-05")])
    match.play("Activate TF fighter on 07-05")
    # 06-07 and 08-07 are three steps away, but only by way of a hex beside the cruiser.
    assert offered(match) == {"07-06", "06-06", "08-06"}


def test_vessels_spare_each_other():
    raiders = [vessel("battleship", "07-05"), vessel("fighter", "07-04")]
    match = staged(blue("Cruiser", "07-08"), vessels=raiders)
    events = play(match, "Activate TF battleship on 07-05", *NO_HITS)
    assert said(events, "fires from 2 hexes at Player 2's Cruiser")


def test_a_vessel_may_attack_a_unit_on_a_dotted_hex():
    match = staged(blue("Cruiser", "07-13"), vessels=[vessel("fighter", "07-12")])
    play(match, "Activate TF fighter on 07-12", HIT, *NO_HITS)
    assert hull(match, "07-13") == 5


@pytest.mark.parametrize(("tf_blind", "ends_on"), [("hold", "07-07"), ("hunt", "07-06")])
def test_tf_blind_decides_what_a_vessel_does_with_nobody_in_sight(tf_blind, ends_on):
    match = staged(
        red("Cruiser", "07-03"),
        blue("Cruiser", "07-12"),
        reserves=False,
        black_holes=["07-04", "07-11"],
        vessels=[vessel("battleship", "07-07")],
        tweak={"tf_blind": tf_blind},
    )
    play(match, "Activate TF battleship on 07-07")
    assert (vessels(match), rolled(match)) == ([ends_on], 0)


def test_striking_back_at_a_vessel_earns_its_stars_in_anyones_turn():
    match = staged(blue("Cruiser", "07-06"), vessels=[vessel("battleship", "07-05", 7)])
    play(match, "Activate TF battleship on 07-05", MISS, MISS, MISS, MISS, HIT, MISS, MISS)
    assert (stars(match), match.scores) == ([0, 5], [0, 0])


@pytest.mark.parametrize("returns", [False, True])
def test_tf_returns_decides_where_a_destroyed_vessels_card_goes(returns):
    match = ordering(
        red("Cruiser", "07-03"),
        vessels=[vessel("fighter", "07-05", 3)],
        tweak={"tf_returns": returns},
    )
    attack(match, "Cruiser on 07-03", "TF fighter on 07-05", HIT, MISS)
    assert (len(match.state.discards), len(match.state.removed)) == (returns, not returns)
