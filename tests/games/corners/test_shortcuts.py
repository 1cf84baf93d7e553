"""What makes simulations fast must not change what is legal, or drift from the board."""

import pytest

import workbench as wb
from workbench.games.corners import GAME
from workbench.kit import legal_choices, scratch_pile
from workbench.kit.bots import MAX_CHOICES
from workbench.kit.records import clone

TWEAKS = [{}, {"target_swaps": False, "supply.basic": 2, "cards_per_deal": 3}]


@pytest.mark.parametrize("tweak", TWEAKS)
def test_bots_are_offered_exactly_the_options_with_no_refusal(tweak):
    match = wb.Match(wb.rules("corners", 3).tweak(tweak), 1, "random")
    listed = scratch_pile(MAX_CHOICES)
    while not match.over:
        legal_choices(match.state, match.rules.values, listed)
        assert list(listed) == [choice.value for choice in match.choices]
        match.play_bot()


@pytest.mark.parametrize("field", ["covered", "most_covered"])
def test_the_audit_notices_a_miscount_of_the_targets_in_reach(field):
    match = wb.Match(wb.rules("corners"), 1)
    state, values = clone(match.state), match.rules.values
    assert GAME.audit(state, values) == []
    counts = getattr(state, field)
    counts[counts.index(max(counts))] = 0
    assert "miscounted" in GAME.audit(state, values)[0]
