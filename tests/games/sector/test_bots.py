"""Sector's bots: their strength, their plans, and the sketch on which they try moves."""

import pytest

import workbench as wb
from tests.games.sector.staging import BLUE, FAR, RED, pieces, staged
from workbench.engine.batch.job import Job
from workbench.games.sector import GAME
from workbench.games.sector.bots.planner import land
from workbench.games.sector.bots.sketch import lanes_of, sketch_of
from workbench.games.sector.rules.lines import lines_from
from workbench.kit.records import clone

pytestmark = pytest.mark.slow
GAMES = 100


def played(rules, bots, games=GAMES, **options):
    job = Job(rules, bots, seed=1, **options)
    assert job.note == ""
    return job.play(0, games)


def share_among(rules, bot, others, games=GAMES):
    """A bot's wins over every seat, as a multiple of its fair share."""
    seats = range(rules.players)
    lineups = ([bot if seat == own else others for seat in seats] for own in seats)
    return sum(played(rules, b, games).winners[:, own].mean() for own, b in enumerate(lineups))


def finish_turn(match):
    while match.player == RED and not match.over:
        match.play_bot()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_heuristic_game_has_one_winner_within_228_turns(players):
    games = played(wb.rules("sector", players), "heuristic", 300)
    assert games.over.all()
    assert (games.winners.sum(axis=1) == 1).all()
    assert games.turns.max() <= 228


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_heuristic_wins_far_more_than_its_share_among_random_bots(players):
    assert share_among(wb.rules("sector", players), "heuristic", "random") >= 0.85 * players


@pytest.mark.parametrize(
    "tweak",
    [
        {"diagonals": True},
        {"line_start": "any"},
        {"anchor": "latest"},
        {"dead_pieces": "remove"},
        {"die_sides": 10},
    ],
    ids=str,
)
def test_the_heuristic_adapts_to_each_switch(tweak):
    assert share_among(wb.rules("sector", 3).tweak(tweak), "heuristic", "random") >= 1.4


@pytest.mark.parametrize("style", ["settler", "blocker", "raider"])
def test_each_style_beats_random_play(style):
    assert share_among(wb.rules("sector"), style, "random") >= 1.4


def test_heuristic_games_use_every_rule_action_and_pattern():
    games = played(wb.rules("sector"), "heuristic", detailed=True)
    assert games.rules.sum(axis=0).all()
    assert games.actions.sum(axis=0).all()
    assert games.cards.sum(axis=0).all()


def test_the_raider_converts_more_and_the_settler_less_than_the_heuristic():
    converting = list(GAME.named_rules).index("Converting")
    settler, heuristic, raider = (
        played(wb.rules("sector"), style, 300, detailed=True)
        for style in ("settler", "heuristic", "raider")
    )
    rates = [g.rules[:, converting].sum() / g.turns.sum() for g in (settler, heuristic, raider)]
    assert rates == sorted(rates)


def test_the_heuristic_spends_a_low_roll_in_a_pocket():
    wall = [(1, 10), *((2, column) for column in range(1, 11))]
    match = staged([(1, 3)], wall, roll=2)
    finish_turn(match)
    assert pieces(match, RED) == {(1, 1), (1, 2), (1, 3)}


def test_the_heuristic_converts_a_rivals_only_piece():
    match = staged([(8, 5)], [(7, 7)], roll=3, hand=["Spike"])
    finish_turn(match)
    assert pieces(match, BLUE) == set()


@pytest.mark.parametrize("diagonals", [False, True])
def test_a_sketch_kept_up_by_changes_matches_one_counted_afresh(diagonals):
    match = wb.Match(wb.rules("sector", 3).tweak({"diagonals": diagonals}), 1, "random")
    conversions = 0
    while not match.over and match.turns < 25:
        if match.choices[0].startswith("Start"):
            state, after = match.state, clone(match.state)
            me, sketch = state.current, sketch_of(state, 30)
            line = lines_from(me, state.board[match.choices[0].square])[0]
            taken = [square for square in line[-1].around if square.owner not in (None, me)]
            conversions += len(taken)
            for square in line + taken:
                after.board[square.cell].owner = me
            # Place 0 holds lanes of no length, which no roll can use.
            fresh = [lanes_of(player, 30)[1:] for player in after.seats]
            for _ in range(2):
                assert [lanes[1:] for lanes in sketch.lanes_after(me, line, taken)] == fresh
        match.play_bot()
    assert conversions > 0


def test_land_is_the_squares_nearer_to_a_player_than_to_any_rival():
    match = staged([(1, 1)], FAR)
    # Row 8 is as near to both, which leaves each seven rows less their own piece.
    assert [land(match.state, match.rules.values, me) for me in match.state.seats] == [
        7 * 15 - 1
    ] * 2
