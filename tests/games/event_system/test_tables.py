"""Editing the fleets, the units and the event deck, and what is refused."""

import pytest

import workbench as wb
from tests.games.event_system.staging import RULES, draw, hull, red
from workbench.engine.batch.job import Job
from workbench.games.event_system import GAME


@pytest.mark.parametrize(
    ("tweak", "reason"),
    [
        ({"hit_on": 7}, "6 sides"),
        ({"fleets.North 1.unit": "Frigate"}, '"North 1" is named "Frigate"'),
        ({"fleets.North 1.hex": 4}, "share 02-04"),
        ({"fleets.North 1.hex": 13}, "02-13, off this map"),
        ({f"fleets.North {n}": None for n in range(1, 7)}, "each player needs"),
        ({"units.Cruiser": None}, 'is named "Cruiser"'),
        ({"event_deck.Neutral.kind": "vessel"}, 'No unit for "Neutral"'),
        ({f"event_deck.{n}": {"kind": "neutral", "count": 250} for n in "abcd"}, "0 to 1,000, and"),
        ({"dotted_hexes": "01-13"}, "not on the 11x12 map"),
        ({"dotted_hexes": "middle"}, "as in 07-09"),
    ],
)
def test_values_that_cannot_fit_are_refused(tweak, reason):
    with pytest.raises(wb.WorkbenchError, match=reason):
        RULES.tweak(tweak)


def test_a_new_unit_can_join_a_fleet_and_the_third_force():
    values = {"hull": 12, "move": 1, "dice_1": 5, "dice_2": 0, "dice_3": 0, "vp": 7}
    tweak = {
        "units.Ram": values,
        "fleets.Flagship": {"player": 1, "unit": "ram", "row": 1, "hex": 7},
        "event_deck.Ghost": {"kind": "vessel", "unit": "Ram", "stars": 9},
    }
    match, _ = draw("Ghost", [7, 5, 6, 6, 6, 6, 6, 6, 6, 1, 1, 1], red("Ram", "07-06"), tweak=tweak)
    assert (hull(match, "07-06"), hull(match, "07-05")) == (7, 10)


def test_a_meteor_card_sets_its_own_dice_and_radius():
    tweak = {"event_deck.Meteors.dice": 3, "event_deck.Meteors.radius": 2}
    units = red("Cruiser", "07-07"), red("Cruiser", "07-08")
    match, _ = draw("Meteors", [7, 5, 6, 6, 6, 6], *units, tweak=tweak)
    assert (hull(match, "07-07"), hull(match, "07-08")) == (3, 6)


EXTREMES = {
    "250 different cards": {
        "event_deck": {f"Raider {n}": {"kind": "vessel", "unit": "Fighter"} for n in range(250)}
    },
    "a map that fills with vessels": {
        "event_deck": {"Hulk": {"kind": "vessel", "unit": "Hulk", "count": 250}},
        "units.Hulk": {"hull": 30, "move": 0, "dice_1": 0, "dice_2": 0, "dice_3": 0, "vp": 0},
        **{f"units.{unit}.dice_{n}": 0 for unit in RULES["units"] for n in (1, 2, 3)},
        "tf_acts": "drawer",
        "orders": 1,
    },
    "black holes only": {"event_deck": {"Hole": {"kind": "black-hole", "count": 250}}},
    "one-sided dice": {"row_die": 1, "hex_die": 1, "hit_on": 1, "vp_goal": 100},
    "the strongest units": {
        **{f"units.Fighter.{key}": 12 for key in ("dice_1", "dice_2", "dice_3")},
        "units.Fighter.move": 8,
        "star_dice": 6,
        "starting_stars": 20,
        "orders": 12,
    },
}


@pytest.mark.parametrize("tweak", EXTREMES.values(), ids=EXTREMES)
def test_extreme_tables_play_to_the_end(tweak):
    batch = Job(RULES.tweak(tweak), "heuristic,random").play(0, 5)
    assert batch.over.all()


def test_the_printed_kit_holds_every_card_and_unit():
    parts = GAME.components(RULES.values)
    cards = [part for part in parts if part.kind == "card" and part.key.startswith("event_deck")]
    ships = [part for part in parts if part.kind == "counter" and part.key.startswith("units")]
    assert (sum(card.copies for card in cards), sum(ship.copies for ship in ships)) == (24, 12)
    assert next(part.copies for part in parts if part.title == "Star") == 2 + 2 + 3 + 5
    assert all(RULES[part.key] for part in parts if part.key)
    plain = GAME.components(RULES.tweak({"events": False}).values)
    assert not any(part.key.startswith("event_deck") for part in plain)
