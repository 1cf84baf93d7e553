"""Bots that finish a game in a hurry leave the history that they would one decision at a time."""

import pickle

import pytest

import workbench as wb
from workbench.engine.batch.job import Job
from workbench.engine.checks.soundness import differences


def told(match):
    return [(x.decision, x.events, x.chance, x.decisions) for x in match.now.past()]


@pytest.mark.parametrize("game", ["sector-control", "harbour-whispers"])
def test_each_moment_is_the_same_and_the_bots_can_go_on_from_any(game):
    rules = wb.rules(game)
    Job(rules).prepare()
    slow, fast = wb.Match(rules, seed=4), wb.Match(rules, seed=4)
    while not slow.over:
        slow.play_bot()
    for play in fast.hurried():
        play()
    assert fast.over
    assert told(fast) == told(slow)
    for one, other in zip(fast.now.past(), slow.now.past(), strict=True):
        assert not list(differences(one.state, other.state, "state"))

    for _ in range(slow.now.decisions // 2):
        fast.undo()
    while not fast.over:
        fast.play_bot()
    assert told(fast) == told(slow)


def test_it_stops_when_the_game_is_changed_meanwhile():
    rules = wb.rules("harbour-whispers")
    Job(rules).prepare()
    match = wb.Match(rules, seed=4)
    calls = match.hurried()
    next(calls)()
    match.undo()
    assert list(calls) == []


def test_a_hurried_match_can_be_pickled_and_played_on():
    rules = wb.rules("harbour-whispers")
    Job(rules).prepare()
    match = wb.Match(rules, seed=4)
    next(match.hurried())()
    copy = pickle.loads(pickle.dumps(match))
    for each in (match, copy):
        each.finish()
    assert told(copy) == told(match)
