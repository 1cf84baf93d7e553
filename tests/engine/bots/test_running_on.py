"""Compiled rules skip the pause at each decision, but only where no rule or bot could tell."""

import pytest

import workbench as wb
from tests.engine.bots.batches import figures_of
from workbench.engine.batch.job import Job
from workbench.engine.bots.compiled import engine_for

CLIMB = """
from workbench.kit import *


class Rules(Parameters):
    players: int = param("Players", 2, 4, default=2, new_game=True)
    goal: int = param("Goal", 1, 999, default=150)


class Climber(Player):
    height: int


class State(Tabletop):
    seats: Seats[Climber]


async def play(state, rules):
    carried = [1, 2]
    for me in state.each_turn():
        step = await me.choose(sorted(carried), "Climb.")
        me.height += step + state.dice.below(2)
        if me.height >= rules.goal:
            state.win(me)


GAME = Game("climb", Rules, State, play, decision_cap=400)
"""
EDITS = {
    "as it is": ("", "", True),
    "a set is kept": ("[1, 2]", "{1, 2}", False),
    "a rule reads who was asked": ("sorted(carried)", "[1, 2 + state.player % 2]", False),
}


def rows(job):
    return figures_of(job.play(0, 3))


@pytest.mark.parametrize("name", EDITS)
@pytest.mark.parametrize("bots", ["random", "search:8"])
@pytest.mark.slow
def test_the_games_are_those_of_plain_python(name, bots, tmp_path):
    old, new, runs_on = EDITS[name]
    (tmp_path / "climb.py").write_text(CLIMB.replace(old, new, 1))
    rules = wb.rules(tmp_path / "climb.py").tweak({"goal": 150 if bots == "random" else 20})
    compiled, plain = (Job(rules, bots, 5, detailed=True, plain=x) for x in (False, True))
    assert compiled.compiled
    assert engine_for(rules.game).runs_on == runs_on
    assert rows(compiled) == rows(plain)
