"""One suite for every shipped game."""

import pytest

import workbench as wb
from workbench.engine.conformance import check
from workbench.engine.rulesets.registry import SHIPPED


@pytest.mark.parametrize("game", SHIPPED)
def test_the_game_conforms(game):
    findings = list(check(wb.rules(game)))
    assert [f"{f.title}: {f.problem}" for f in findings if f.problem] == []
    assert len(findings) == 10
