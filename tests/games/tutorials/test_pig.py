"""The simulator against exact values for Pig, by dynamic programming."""

import functools

import numpy as np
import pytest

import workbench as wb
from tests.games.cards import staged
from workbench.draw.svg import ruler_texts

GOAL, HOLD_AT, GAMES = 100, 20, 400_000


@functools.cache
def gains(banked, total=0):
    """The chance of each gain from a turn that has reached this total."""
    if total >= HOLD_AT or banked + total >= GOAL:
        return {total: 1.0}
    chances = {0: 1 / 6}
    for pips in range(2, 7):
        for gain, chance in gains(banked, total + pips).items():
            chances[gain] = chances.get(gain, 0) + chance / 6
    return chances


def finishing_turn(most=400):
    """The chance that one player needs exactly 1, 2, … turns. Neither looks at the other."""
    step = np.zeros((GOAL + 1, GOAL + 1))
    for banked in range(GOAL):
        for gain, chance in gains(banked).items():
            step[banked, min(GOAL, banked + gain)] += chance
    now, chances = np.eye(GOAL + 1)[0], []
    for _ in range(most):
        now = now @ step
        chances.append(now[GOAL])
    return np.array(chances)


def test_the_first_players_edge_and_the_length_are_the_exact_ones():
    chances = finishing_turn()
    both = np.outer(chances, chances)
    first, second = np.indices(both.shape) + 1
    wins = both[first <= second].sum()
    turns = np.where(first <= second, 2 * first - 1, 2 * second)
    mean = (both * turns).sum()
    spread = np.sqrt((both * (turns - mean) ** 2).sum())

    result = wb.simulate(wb.rules("pig"), GAMES, "heuristic", seed=1).to_dict()
    errors = 3.5 / np.sqrt(GAMES)
    assert result["win_rate"][0] == pytest.approx(wins, abs=errors * np.sqrt(wins * (1 - wins)))
    assert result["mean_turns"] == pytest.approx(mean, abs=errors * spread)


def test_the_track_is_marked_in_points_and_a_score_stands_under_the_next_mark():
    scene = staged(wb.rules("pig").tweak({"goal": 50}), banked=[33, 0]).scene()
    marks = {text.at[0]: text.text for text in ruler_texts(scene) if text.at[1] < 0.5}
    assert list(marks.values()) == [str(points) for points in range(5, 51, 5)]
    assert [marks[round(text.at[0])] for text in scene.texts if text.text == "33"] == ["35"]
