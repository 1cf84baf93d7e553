"""One suite for every shipped game."""

import pytest

import workbench as wb
from tests.slow import slow_but
from workbench.engine.conformance import check

SMALL = "pig", "connect-four", "harbour-whispers", "night-market", "flood-watch"


@pytest.mark.parametrize("game", slow_but(*SMALL))
def test_the_game_conforms(game):
    findings = list(check(wb.rules(game)))
    assert [f"{f.title}: {f.problem}" for f in findings if f.problem] == []
    assert len(findings) == 10
