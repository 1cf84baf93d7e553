"""What makes simulations fast must not change what is legal, or drift from the board."""

import pytest

import workbench as wb
from workbench.games.sector import GAME
from workbench.kit import legal_choices, scratch_pile
from workbench.kit.bots import MAX_CHOICES
from workbench.kit.records import clone

TWEAKS = [
    {},
    {"diagonals": True, "line_start": "any"},
    {"anchor": "latest"},
    {"dead_pieces": "remove", "special_count": 100},
]


@pytest.mark.parametrize("tweak", TWEAKS)
def test_bots_are_offered_exactly_the_options_with_no_refusal(tweak):
    match = wb.Match(wb.rules("sector", 3).tweak(tweak), 1, "random")
    listed = scratch_pile(MAX_CHOICES)
    while not match.over:
        legal_choices(match.state, match.rules.values, listed)
        assert list(listed) == [choice.value for choice in match.choices]
        match.play_bot()


def test_the_audit_notices_a_piece_laid_without_set_owner():
    match = wb.Match(wb.rules("sector"), 1)
    state, values = clone(match.state), match.rules.values
    state.owner[values.squares[0]] = 0
    state.bag.normals -= 1
    assert GAME.audit(state, values) == ["A square changed hands without `set_owner`."]
    state.refresh(values)
    assert GAME.audit(state, values) == []
