"""The running totals that the state keeps for speed, and the audit that checks them."""

import pytest

from tests.games.sector_control.table import DEFAULT, PAIRS, play, refused, staged
from workbench.engine.checks.soundness import bypassed_refusal
from workbench.games.sector_control.attributes import Attribute
from workbench.games.sector_control.melds import END_ACTIONS, BeginMeld
from workbench.kit import Dice, redeal
from workbench.kit.records import clone
from workbench.kit.secrets import hidden_fields, sees

HOME = {(1, 1): (3,)}
audit = DEFAULT.game.audit


def two_hands():
    return staged(HOME, hands=[PAIRS["Military"], PAIRS["Culture"]])


def test_a_tweak_of_a_card_in_hand_changes_what_it_can_meld():
    match = staged(HOME, hands=[PAIRS["Culture"]])
    refused(match, "Culture meld with Hegemony", "would reach only 19")
    match.tweak({"cards.Hegemony.value": 12})
    play(match, "Culture meld with Hegemony", "Add Assimilation", "Make the meld")
    assert match.state.hand_strength(0, Attribute.CULTURE) == (0, 0)


def test_the_totals_of_a_hand_are_seen_only_with_the_hand():
    state = two_hands().state
    for name in hidden_fields(type(state)).keys() - {"deck", "hands", "offered", "returned"}:
        assert [sees(state, 1, name, at) for at in range(18)] == [0] * 6 + [1] * 6 + [0] * 6


def test_a_guess_at_the_hidden_cards_has_totals_to_match():
    match = two_hands()
    guess = clone(match.state)
    redeal(guess, match.rules.values, 0, Dice(seed=1))
    assert list(guess.hands[1]) != list(match.state.hands[1])
    assert guess.hand_strength(0, Attribute.MILITARY) == (19, 2)
    assert audit(guess, match.rules.values) == []


@pytest.mark.parametrize(
    ("bypass", "problem"),
    [
        (lambda state: state.hands[1].move_all_to(state.discards), "Culture cards of player 2"),
        (lambda state: state.sectors[1].add(0, 1), "sectors of player 1"),
        (lambda state: state.sectors[1].add(0, 1), "borders of player 1"),
    ],
    ids=["hand", "sectors", "borders"],
)
def test_the_audit_finds_a_change_that_bypasses_the_totals(bypass, problem):
    match = two_hands()
    state = clone(match.state)
    bypass(state)
    assert problem in " ".join(audit(state, match.rules.values))


def test_check_finds_a_refusal_that_the_bots_would_not_hear_of(monkeypatch):
    match = two_hands()
    monkeypatch.setattr(BeginMeld, "refusal", lambda _, state, rules, choice: choice == END_ACTIONS)
    assert "`BeginMeld.list_legal`" in bypassed_refusal(match.rules, match.state)
