"""One suite for every shipped game."""

import pytest

import workbench as wb
from workbench.engine.conformance import check
from workbench.engine.rulesets.registry import SHIPPED
from workbench.kit import Tabletop


@pytest.mark.parametrize("game", SHIPPED)
def test_the_game_conforms(game):
    findings = list(check(rules := wb.rules(game)))
    assert [f"{f.title}: {f.problem}" for f in findings if f.problem] == []
    # Rules in order have no stored totals and no `list_legal` to check.
    by_steps = game in SHIPPED[:5] and not issubclass(rules.game.state, Tabletop)
    assert len(findings) == (12 if by_steps else 10)
