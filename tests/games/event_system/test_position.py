"""Typed and clicked positions."""

import pytest

import workbench as wb
from tests.games.event_system.staging import (
    RULES,
    at,
    blue,
    draw,
    holes,
    hull,
    ordering,
    red,
    staged,
    vessel,
    vessels,
)
from workbench.engine.views import standing
from workbench.games.event_system import GAME
from workbench.games.event_system.position import Battle

VALUES = RULES.values


def described(match):
    return Battle.of(match.state, VALUES)


def test_an_empty_position_is_the_set_up():
    assert described(wb.Match(RULES, position=Battle())) == described(wb.Match(RULES))


def test_a_hex_is_written_as_a_pair_or_by_its_number():
    assert described(staged(red("Cruiser", [7, 9]))) == described(staged(red("Cruiser", "07-09")))


def test_every_moment_of_a_game_survives_being_described_and_staged():
    match = wb.Match(RULES.tweak({"event_deck.Neutral.count": 2}), seed=2)
    for _ in range(120):
        match.play_bot()
        position = Battle.of(match.state, match.rules.values)
        again = wb.Match(match.rules, position=position)
        # The order of the pile is secret, so a card that goes back on top is not described again.
        expected = position.model_copy(update={"next_cards": ()})
        assert Battle.of(again.state, match.rules.values) == expected
        assert GAME.audit(again.state, match.rules.values) == []


def test_a_half_made_order_goes_back():
    match = ordering(red("Cruiser", "05-05"), blue("Cruiser", "05-09"))
    before = described(match)
    match.play("Order Cruiser on 05-05")
    match.play("Move to 05-07")
    assert described(match) == before


def test_a_newcomer_that_has_not_yet_chosen_keeps_its_action():
    match, _ = draw("TF cruiser", [7, 5], red("Cruiser", "07-02"), blue("Cruiser", "07-08"))
    again = wb.Match(RULES, position=described(match))
    assert again.choices == match.choices
    at_rest = wb.Match(RULES, position=described(match).at_rest())
    assert at_rest.choices == ["Activate TF cruiser on 07-05"]


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"units": [red("Cruiser", "05-05"), blue("Cruiser", "05-05")]}, "Two things"),
        ({"units": [red("Cruiser", "02-13")]}, "02-13 is off the board"),
        ({"units": [red("Frigate", "05-05")]}, 'No unit in .* fleet is named "Frigate"'),
        ({"units": [red("Battleship", "05-05"), red("Battleship", "05-06")]}, "fleet has 1"),
        ({"units": [red("Fighter", "05-05", 4)]}, "would have destroyed"),
        ({"black_holes": ["02-02"]}, "Two things"),
        ({"black_holes": ["05-13"]}, "dotted"),
        ({"black_holes": ["05-01", "05-02", "05-03"]}, "2 cards"),
        ({"vessels": [vessel("cruiser", "05-05")], "next_cards": ["TF cruiser"]}, "game has 1"),
        ({"vessels": [{"card": "Meteors", "at": "05-05"}]}, "Meteors, which is no vessel card"),
        ({"black_holes": [{"card": "Meteors", "at": "05-05"}]}, "no black-hole card"),
        ({"units": [{"player": 3, "unit": "Cruiser", "at": "05-05"}]}, "no player 3"),
        ({"discards": ["Comet"]}, 'No event card in the game is named "Comet"'),
    ],
)
def test_an_impossible_position_is_refused(position, reason):
    with pytest.raises(wb.WorkbenchError, match=reason):
        wb.Match(RULES, position=Battle.model_validate(position))


def test_without_events_there_are_no_vessels_to_stage():
    with pytest.raises(wb.WorkbenchError, match="Events are off"):
        staged(vessels=[vessel("fighter", "05-05")], tweak={"events": False})


def test_clicks_add_damage_and_clear_pieces():
    position = Battle()
    for tool, hex in [
        ("Clear the hex", "10-06"),
        ("Add unit: Battleship", "05-05"),
        ("Damage by 1", "05-05"),
        ("Damage by 1", "05-05"),
        ("Repair by 1", "05-05"),
        ("Add event: TF cruiser", "02-02"),
        ("Add event: Black hole", "06-06"),
    ]:
        assert tool in Battle.tools(VALUES)
        position = position.edited(VALUES, tool, 1, at(hex))
    match = wb.Match(RULES, position=position)
    assert (hull(match, "10-06"), hull(match, "05-05")) == (0, 7)
    assert (vessels(match), holes(match)) == (["02-02"], ["06-06"])
    with pytest.raises(wb.WorkbenchError, match="no unit on 06-06"):
        position.edited(VALUES, "Damage by 1", 0, at("06-06"))


def test_firepower_is_each_units_strongest_shot_from_where_it_stands():
    units = red("Battleship", "05-05"), red("Cruiser", "05-08"), blue("Cruiser", "05-07")
    match = ordering(*units)
    (mine, lines), (theirs, _) = standing(RULES, match.state)
    assert (mine, theirs, [line.points for line in lines]) == (3 + 3, 3, [3, 3])
