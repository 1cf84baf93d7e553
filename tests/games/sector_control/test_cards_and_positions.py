"""The deck, card types as people write them, positions, and what is drawn and printed."""

import itertools
from collections import Counter

import pytest

import workbench as wb
from tests.games.sector_control.table import (
    DEFAULT,
    MAP,
    Position,
    at,
    hand,
    incomes,
    now,
    play,
    staged,
)
from workbench.draw import Look
from workbench.engine import views


def test_the_deck_is_3_to_10_in_six_attributes_and_a_2_for_each_pair():
    singles = [({letter}, value) for letter in "XECMSR" for value in range(3, 11)]
    duals = [(set(pair), 2) for pair in itertools.combinations("XECMSR", 2)]
    deck = [(set(card["type"]), card["value"]) for card in DEFAULT["cards"].values()]
    assert len(deck) == 63
    assert all(card in deck for card in singles + duals)


@pytest.mark.parametrize(
    ("written", "letters"),
    [
        ("me", "EM"), (" E / M ", "EM"), ("M,E", "EM"), ("e+m", "EM"), ("E M", "EM"), ("e-m", "EM"),
        ("Military and Economic", "EM"), ("ECONOMICS & MILITARY", "EM"), ("Mil./Econ.", "EM"),
        ("EconomicsMilitary", "EM"), ("Espionage", "S"), ("cultural", "C"),
        ("Exploration (X)", "X"), ("ex", "XE"), ("es", "ES"), ("Research; Culture", "RC"),
        ("XEM", "XEM"),
    ],
)  # fmt: skip
def test_a_type_is_read_as_letters_or_words(written, letters):
    assert DEFAULT.tweak({"cards.Empire.type": written})["cards.Empire.type"] == letters


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("Q", "one or more of R"), ("Militry", "one or more of R"), ("M?", "one or more of R"),
        ("/", "one or more of R"), ("M 10", "one or more of R"), ("EE", "Economics twice"),
        ("Res", "could mean Research"), ("Espionage (E)", "different things"),
    ],
)  # fmt: skip
def test_an_unknown_or_ambiguous_type_is_refused(written, reason):
    with pytest.raises(wb.WorkbenchError, match=reason):
        DEFAULT.tweak({"cards.Empire.type": written})


@pytest.mark.parametrize(
    ("tweak", "reason"),
    [
        ({"cards.Empire.count": 1000}, "1 to 1,000, and not"),
        ({"cards": {"Ace": {"type": "M", "value": 1, "count": 0}}}, "1 to 1,000, and not"),
        ({"tiles.hazard": 11}, "11 of 43"),
    ],
)
def test_values_that_cannot_fit_are_refused(tweak, reason):
    with pytest.raises(wb.WorkbenchError, match=reason):
        DEFAULT.tweak(tweak)


def test_a_typed_position_has_no_levels_scores_or_pieces_but_those_given():
    position = Position(map=MAP, colonies=[{"player": 1, "at": [1, 1], "count": 3}])
    match = wb.Match(DEFAULT.tweak({"players": 2}), position=position)
    assert (incomes(match), match.scores) == ([6, 0], [0, 0])
    assert all(sum(levels.model_dump().values()) == 0 for levels in now(match).levels)


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"colonies": [{"player": 1, "at": [2, 3]}]}, r"\(2, 3\) is a Hazard"),
        ({"colonies": [{"player": 1, "at": [0, 7]}]}, "off the board"),
        ({"colonies": [{"player": 3, "at": [1, 1]}]}, "player 3"),
        ({"colonies": [{"player": 1, "at": [1, 1]}] * 2}, r"player 1 at \(1, 1\) twice"),
        ({"map": MAP[:5]}, "5 rows"),
        ({"map": ["XECMS", *MAP[1:]]}, "Row 1 of map has 5 squares"),
        ({"map": ["XECMSQ", *MAP[1:]]}, r'"Q" at \(1, 6\). Write "X" for Exploration'),
        ({"hands": [["Empier"]]}, 'Did you mean "Empire"'),
        ({"hands": [["Empire"]], "deck": ["Empire"]}, "2 of Empire"),
        ({"scores": [1, 2, 3]}, "lists 3 players"),
        ({"turn": 0}, "player 0"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(position, reason):
    with pytest.raises(wb.WorkbenchError, match=reason):
        wb.Match(DEFAULT.tweak({"players": 2}), position=Position(**{"map": MAP, **position}))


def test_a_position_taken_in_mid_meld_puts_the_cards_back_and_keeps_the_rest():
    match = staged(
        {(1, 1): (3, 1)},
        hands=[["Star Gates", "Terraforming"], ["Empire"]],
        levels=[{"culture": 20}],
        scores=[7, 9],
        round=4,
        neutralized=[2],
    )
    play(match, "Automatic Culture meld", "Take the VP")
    before, choices = now(match), match.choices
    match.play("Exploration meld with Star Gates")
    assert now(match) == before
    again = wb.Match(match.rules, position=before)
    assert (now(again), again.choices, hand(again, 2)) == (before, choices, {"Empire"})


def test_clicks_add_and_remove_colonies_and_change_tiles():
    match = staged({(1, 1): (1, 2), (1, 2): (1, 1)})
    position = now(match)
    clicks = [("Add a colony", 1, 0), ("Remove a colony", 0, 0), ("Clear the sector", 0, 1)]
    for click in [*clicks, ("Remove a colony", 0, 4), ("Tile: Strategic", 0, 0)]:
        position = position.edited(match.rules.values, *click)
    match.edit(position)
    assert (at(match, 1, 1), at(match, 1, 2), incomes(match)) == ((0, 3), (0, 0), [0, 12])


def test_hovering_shows_the_arithmetic_and_each_heatmap_its_figure():
    match = staged({(2, 2): (3, 1), (1, 1): (2, 2)})
    hover = match.named("\n".join(match.scene().hover[7]))
    assert "Player 1 controls it with 3 colonies: 12 VP a turn" in hover
    assert "+6 for 3 colonies in Strategic sectors × 2" in hover
    scenes = {layer: match.scene(Look(layer)) for layer in views.layers(match.rules)}
    assert {"leads by 2", "disputed"} <= {text.text for text in scenes["Control"].texts}
    assert {"12 + 3 VP", "4 + 4 VP"} <= {text.text for text in scenes["Income"].texts}
    assert len({tuple(scene.fills.values()) for scene in scenes.values()}) == len(scenes)


def test_every_card_that_a_choice_names_lies_in_a_tray_that_its_player_sees():
    match, clicked = (
        wb.Match(DEFAULT.tweak({"players": 2, "meld_threshold": 10}), 3, "random"),
        set(),
    )
    for _ in range(150):
        trays = match.scene(Look("", [match.player - 1])).trays
        keys = {choice.card for choice in match.choices if choice.card}
        assert keys <= {card.key for tray in trays for card in tray.cards}
        clicked |= keys
        match.play_bot()
    assert len(clicked) > 20


def test_the_kit_prints_every_card_and_tile():
    copies = Counter()
    for part in DEFAULT.game.components(DEFAULT.tweak({"cards.Empire.count": 3}).values):
        copies[part.kind] += part.copies
    assert (copies["card"], copies["tile"]) == (65, 36)
