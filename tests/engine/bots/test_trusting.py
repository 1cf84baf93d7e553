"""A search leaves to the heuristic the decisions that it is told to trust it with."""

import dataclasses

import pytest

import workbench as wb
from tests.kit.tables import rules_for
from tests.small_games.stepped_pig import GAME as STEPPED_PIG
from workbench.kit import Bot, Search


async def doors(state, rules):
    me = state.seats[0]
    state.begin_turn(me)
    for_points = await me.choose([0, 9], name="first")
    me.points = for_points + await me.choose([0, 9], name="second")
    state.seats[1].points = 5
    state.highest_wins(lambda each: each.points)


class Modest(Bot):
    def rate_first(self, me, points):
        return -points

    def rate_second(self, me, points):
        return -points


def test_the_search_overrules_the_heuristic_except_where_it_trusts_it():
    search = Search(100, guided=True, trusts=("first",))
    match = wb.Match(rules_for(doors, bots={"heuristic": Modest()}, search=search), bots="search")
    match.finish()
    assert [moment.decision.choice for moment in match.now.past()[1:]] == ["0", "9"]


def test_trusts_is_a_tuple_of_names_of_decisions():
    with pytest.raises(wb.WorkbenchError, match="tuple of names, not 'guess'"):
        Search(trusts="guess")
    with pytest.raises(TypeError, match="only a `Tabletop`"):
        dataclasses.replace(STEPPED_PIG, search=Search(trusts=("roll",)))
