"""Typed positions, the highest roll that `explain` gives, and the heatmaps."""

import random
import re

import pytest

import workbench as wb
from tests.games.sector.staging import BLUE, FAR, RED, cell, lay, pieces, rows, staged
from workbench.draw import Look
from workbench.engine import views
from workbench.games.sector.position import SectorPosition
from workbench.kit.records import clone

EXAMPLE = ["1..2...........", "22............."]


def typed(board, players=2, tweaks=None, **fields):
    rules = wb.rules("sector", players).tweak(tweaks or {})
    return wb.Match(rules, position=SectorPosition(board=board, **fields))


def highest(match):
    return [value for value, _ in views.standing(match.rules, match.state)]


def test_explain_gives_the_highest_roll_and_the_rolls_that_put_a_player_out():
    match = typed(EXAMPLE)
    (red, lines), (blue, _) = views.standing(match.rules, match.state)
    assert (red, blue) == (2, 6)
    assert [line.text for line in lines] == [
        "A line of 2 fits from (1, 2), going right.",
        "Out on a roll of 3–6: 4 in 6.",
    ]


def test_a_player_with_no_piece_is_yet_to_start_unless_the_position_says_otherwise():
    assert highest(typed(["1"])) == [6, 6]
    assert highest(typed(["1"], started=[2])) == [6, 0]
    assert highest(typed(EXAMPLE, players=3, out=[2])) == [2, 0, 6]


@pytest.mark.parametrize("seed", range(12))
def test_the_highest_roll_is_the_longest_run_of_dots_beside_a_players_digit(seed):
    chance = random.Random(seed)
    letters = "1234" + "." * (1 + seed // 2)
    board = ["".join(chance.choices(letters, k=15)) for _ in range(15)]
    text = " ".join([*board, *map("".join, zip(*board))])
    runs = [re.findall(rf"(?<={p})\.+|\.+(?={p})", text) for p in "1234"]
    assert highest(typed(board, 4)) == [min(6, max(map(len, run), default=0)) for run in runs]


def test_room_counts_the_squares_that_a_line_could_cover():
    assert staged([(8, 8)], [(1, 1)]).scores == [4 * 6, 2 * 6]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"board": ["."] * 16}, "16 rows"),
        ({"board": ["." * 16]}, "Row 1 of board has 16 squares"),
        ({"board": [".3"]}, r'"3" at \(1, 2\)'),
        ({"turn": 3}, "player 3"),
        ({"out": [1, 2]}, "every player"),
        ({"roll": 7}, "1 to 6"),
        ({"roll": 1, "extra_pieces": 1}, "not both"),
        ({"extra_pieces": 2}, "a line earns 1"),
        ({"hand": ["Bar"]}, "a draw of 0"),
        ({"roll": 2, "hand": ["Baar"]}, 'Did you mean "Bar"'),
        ({"roll": 5, "hand": ["Bar"] * 5}, "5 of the pattern Bar, and the game has 4"),
        ({"specials": [{"at": (9, 9), "pattern": "Bar"}]}, "no piece"),
        ({"specials": [{"at": (1, 1), "pattern": "Bar"}] * 2}, "twice"),
        ({"line_ends": [{"player": 1, "at": (0, 1)}]}, "from 1 to 15"),
        ({"tweaks": {"normal_count": 2, "special_count": 1}}, "only 3"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(fields, cause):
    with pytest.raises(wb.WorkbenchError, match=cause):
        typed(**{"board": EXAMPLE, **fields})


def test_every_moment_of_a_game_stages_as_the_same_position():
    match = wb.Match(wb.rules("sector", 3).tweak({"special_count": 60}), seed=2)
    match.finish()
    values = match.rules.values
    for moment in match.now.past():
        position = SectorPosition.of(moment.state, values)
        again = wb.Match(match.rules, position=position)
        assert SectorPosition.of(again.state, values) == position
        assert [x.owner for x in again.state.board] == [x.owner for x in moment.state.board]
        assert match.rules.game.audit(again.state, values) == []
    assert again.winners == match.winners


def test_the_audit_notices_a_piece_that_is_made_or_changed():
    match = staged([(8, 8)], FAR)
    made, changed, rules = clone(match.state), clone(match.state), match.rules
    made.board[1, 1].owner = made.seats[0]
    changed.board[8, 8].piece = 0
    assert rules.game.audit(made, rules.values) == ["There are 246 pieces, not 245."]
    assert rules.game.audit(changed, rules.values) == ["A special piece was lost or made."]


@pytest.mark.parametrize(
    ("fields", "move"), [({}, 1), ({"roll": 2}, 1), ({"extra_pieces": 1}, 2)], ids=str
)
def test_a_position_begins_in_the_first_move_unless_an_extra_piece_follows_it(fields, move):
    assert typed(EXAMPLE, **fields).state.moves == move


def test_clicks_place_recolour_and_remove_pieces():
    values, at = wb.rules("sector").values, cell(2, 3)
    position = SectorPosition().edited(values, "Place a piece", 0, at)
    assert list(position.board) == rows([(2, 3)])
    position = position.edited(values, "Place a piece", 1, at)
    assert list(position.board) == rows([], [(2, 3)])
    assert position.edited(values, "Out or in", 0, at).out == (BLUE,)
    assert list(position.edited(values, "Remove a piece", 0, at).board) == rows()


def test_the_room_heatmap_shows_the_longest_line_over_each_square():
    scene = typed(EXAMPLE).scene(Look("Room: Player 1"))
    assert set(scene.fills) == {cell(1, 2), cell(1, 3)}
    assert [text.text for text in scene.texts] == ["2", "2"]
    assert "Out on 3–6" in scene.legend[0][1]
    facts = {fact.title: list(fact.values) for fact in scene.facts}
    assert (facts["Out on"], facts["Risk"]) == (["3–6", "none"], ["67%", "0%"])


def test_the_ownership_heatmap_fills_each_piece_in_its_owners_colour():
    fills = typed(EXAMPLE).scene(Look("Ownership")).fills
    assert len(fills) == 4
    assert fills[cell(1, 4)] == fills[cell(2, 1)] != fills[cell(1, 1)]


def test_each_way_to_convert_has_a_card_that_counts_what_it_takes():
    match, seen = wb.Match(wb.rules("sector").tweak({"special_count": 120}), seed=1), 0
    while not seen:
        for choice in (x for x in match.choices if x.action == "Convert"):
            (card,) = [x for x in match.scene().trays[0].cards if x.key in choice.card_keys]
            assert int(card.corner) == choice.detail.count("(") > 0
            seen += 1
        match.play_bot()


def test_a_moved_special_square_counts_in_the_game_under_way():
    match = staged([(3, 4)], FAR, roll=1)
    match.tweak({"special_squares": [[4, 4], [9, 2]]})
    lay(match, (4, 4))
    match.play("Draw an extra piece")
    match.play("Extra piece on (9, 2)")
    assert (9, 2) in pieces(match, RED)


def test_a_roll_that_a_tweak_has_outgrown_goes_back_in_the_position():
    match = staged([(8, 8)], FAR, roll=6, hand=["Bar"])
    match.tweak({"die_sides": 4})
    position = SectorPosition.of(match.state, match.rules.values)
    assert wb.Match(match.rules, position=position).choices == ["Roll"]


def test_a_tweak_that_takes_away_the_anchor_of_a_half_laid_line_restarts_it():
    match = staged([(8, 8), (12, 12)], FAR, roll=2, tweaks={"line_start": "any"})
    lay(match, (8, 9))
    match.tweak({"anchor": "latest"})
    assert set(match.choices) == {
        f"Start at {at}" for at in [(11, 12), (13, 12), (12, 11), (12, 13)]
    }
