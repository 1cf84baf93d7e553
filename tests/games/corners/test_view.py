"""The heatmaps, the hover text, the trays and the printed pieces."""

import collections
import colorsys

import pytest

import workbench as wb
from tests.games.corners.staging import LAST_STEP, cell, idle, play, staged, with_totals
from workbench.draw import GREY, Board, Look, Scene
from workbench.draw.palette import channels
from workbench.games.corners.display.art import PLAYER_COLORS, track_notes
from workbench.games.corners.display.view import own_layer

CORNERS = [(1, (5, 5), "SE", 2), (1, (8, 8), "NW"), (2, (7, 7), "SE"), (3, (9, 9), "SE")]
TARGET = [((7, 8), "R:G")]


def test_the_leader_colours_a_square_and_a_tie_is_grey():
    fills = staged(CORNERS).scene().fills
    hues = [fills[cell(*at)][:7] for at in ((7, 7), (7, 10), (9, 9))]
    assert hues == [PLAYER_COLORS[0], PLAYER_COLORS[1], GREY]
    assert cell(2, 5) not in fills


def test_no_player_is_red_green_or_blue_as_the_targets_are():
    colors = wb.rules("corners").game.player_colors
    assert colors == PLAYER_COLORS and len(set(colors)) == 4
    for color in colors:
        hue = 360 * colorsys.rgb_to_hsv(*channels(color)[:3])[0]
        assert 25 <= hue <= 60 or 270 <= hue <= 335, color


def test_a_players_own_heatmap_shows_only_their_cones():
    fills = staged(CORNERS).scene(Look(own_layer(1))).fills
    assert set(fills) == {cell(row, column) for row in range(7, 11) for column in range(7, 11)}


def test_hovering_shows_the_arithmetic_of_a_target():
    match = staged(CORNERS, TARGET)
    lines = [match.named(line).strip() for line in match.scene().hover[cell(7, 8)]]
    assert lines[:3] == [
        "Region E: a red Target (green back)",
        "Player 1: 3 IP = 2 from (5, 5) + 1 from (8, 8)",
        "Player 2: 1 IP = 1 from (7, 7)",
    ]
    assert lines[-2:] == [
        "Third Scoring Round, green:",
        "● 3 IP → 20 VP · ■ 1 IP → 10 VP · ◆ 0 IP → 0 VP",
    ]


def test_a_facing_is_chosen_by_clicking_diagonally_ahead():
    match = play(staged(), "Place on (1, 5)")
    assert [each.square for each in match.choices] == [
        cell(1, 5),
        cell(2, 6),
        cell(2, 4),
        cell(1, 5),
    ]


def test_a_hidden_hand_shows_only_its_size():
    match = staged(hands=[["Private Score"], ["General Score"]])
    trays = match.scene(Look(viewers=[0])).trays
    assert "General Score" not in repr(trays)
    assert [tray.face_down for tray in trays] == [0, 1, 0]


def test_the_trays_hold_only_real_cards_and_each_one_in_hand_can_be_clicked():
    match = staged(hands=[["Private Score"]])
    (card,) = [card for tray in match.scene().trays for card in tray.cards]
    assert [each.card for each in match.choices if each.square < 0] == [card.key]


def test_a_cards_title_follows_the_actions_that_it_gives():
    match = staged(hands=[["Two More Actions"]], rules={"extra_actions": 3})
    (card,) = match.scene().trays[0].cards
    assert (card.title, card.corner) == ("Three More Actions", "+3")
    printed = {part.title for part in match.rules.game.components(match.rules.values)}
    assert "Three More Actions" in printed and "Two More Actions" not in printed
    play(match, "Play Two More Actions")
    assert match.named(match.now.events[0].text) == "Player 1 plays Three More Actions."


@pytest.mark.parametrize(
    ("tweak", "marks"),
    [
        ({}, {0: "Deal in laps 2, 3", 12: "Deal in laps 2, 3"}),
        # 0, 16 and 32 steps after the first Scoring Round, on a track of 24.
        ({"card_interval": 16}, {0: "Deal in lap 2", 16: "Deal in lap 2", 8: "Deal in lap 3"}),
        ({"cards_per_deal": 0}, {0: "Start"}),
    ],
)
def test_the_turn_track_marks_where_cards_are_dealt(tweak, marks):
    notes = track_notes(wb.rules("corners").tweak(tweak).values)
    assert notes == {**marks, 24: "Score, then to 0"}


def test_a_scoring_round_is_announced_with_why_a_player_gets_nothing():
    match = idle(with_totals([(4, 3, 2, 1), (0,) * 4, (0,) * 4], counter=LAST_STEP))
    alone = idle(with_totals([(1, 0), (0, 0), (0, 0)], counter=LAST_STEP))
    announces = match.rules.game.announces
    told, other = (
        [x.named(event.text) for event in x.now.events if event.rule in announces]
        for x in (match, alone)
    )
    assert told == [
        "First Scoring Round: the colours pay 10 VP to Player 1, 6 VP to Player 2, "
        "1 VP to Player 3 and 0 VP to Player 4.",
        "Player 4 gets no VP: their IP reach no place that pays.",
        "Every Target turns over, and counts as its back colour from now on.",
    ]
    assert "Player 2 gets no VP: none of their Corners covers a Target that scores." in other


def test_the_kit_holds_every_piece_and_each_one_draws():
    rules = wb.rules("corners")
    counts = collections.Counter()
    for component in rules.game.components(rules.values):
        counts[component.kind] += component.copies
        assert not component.key or rules[component.key]
        for art in filter(None, (component.art, component.back)):
            cells = (
                rules.game.board(rules.values) if component.kind == "board" else Board.grid(1, 1)
            )
            art(scene := Scene(cells))
            assert scene.texts
    assert counts == {"card": 21, "tile": 4 * 9, "counter": 18 + 4 + 1, "board": 3}
