"""A bot that lists, chooses and plays in one visit plays the games that three visits would."""

import pytest

import workbench as wb
from tests.engine.bots.batches import figures_of
from workbench.engine.batch.job import Job


def rows(rules, bots):
    return figures_of(Job(rules, bots, seed=3, detailed=True, plain=True).play(0, 2))


@pytest.mark.parametrize("game", ["connect-four", "harbour-whispers", "night-market"])
def test_each_figure_of_a_game_is_the_same_either_way(game, monkeypatch):
    rules = wb.rules(game)
    bots = [("heuristic", "random")[seat % 2] for seat in range(rules.players)]
    at_once = rows(rules, bots)
    monkeypatch.setattr("workbench.engine.bots.driver.played_at_once", lambda game, table: False)
    assert at_once == rows(rules, bots)
    assert min(at_once["decisions"]) > 0
