"""For a test that takes seconds for each shipped game."""

import pytest

from workbench.engine.rulesets.registry import SHIPPED


def slow_but(*quick):
    """Every shipped game. `make test` takes the ones named here, and `make test-all` takes all."""
    return [x if x in quick else pytest.param(x, marks=pytest.mark.slow) for x in SHIPPED]
