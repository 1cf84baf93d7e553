"""No game shows a seat what it may not see: on the board, in a question or in the log."""

import dataclasses
import re

import pytest

from tests.games.moments import moments, sampled
from tests.games.sector_control.table import play, staged
from workbench.draw import Look
from workbench.engine import views
from workbench.engine.play import history
from workbench.engine.play.choices import options
from workbench.games.galactic_expansion.rules.names import ALIEN_NAMES, MOON_NAMES
from workbench.kit import Dice, redeal
from workbench.kit.records import clone

WITH_SECRETS = ("sector-control", "corners", "galactic-expansion", "event-system")
CARD_GAMES = ("harbour-whispers", "night-market", "guild-town", "flood-watch")


def shown(rules, state, viewer, layer=""):
    scene = views.scene(rules, state, Look(layer, [viewer]))
    seen = [vars(scene) | {"board": None}, views.standing(rules, state)]
    if viewer == state.player and not state.over:
        seen += [state.step().prompt(state, rules.values)]
        seen += sorted(repr((it, vars(it))) for it in options(state, rules.values))
    return seen


def check_sight(moment):
    rules, layers = moment.rules, views.layers(moment.rules) or [""]
    for viewer in range(rules.players):
        guess, layer = clone(moment.state), layers[(moment.decisions + viewer) % len(layers)]
        redeal(guess, rules.values, viewer, Dice(seed=moment.decisions))
        assert shown(rules, guess, viewer, layer) == shown(rules, moment.state, viewer, layer)


@pytest.mark.parametrize("game", [*WITH_SECRETS, *CARD_GAMES])
def test_what_a_seat_is_shown_is_the_same_whatever_lies_hidden(game):
    for moment in sampled(moments(game), 1):
        check_sight(moment)


def named_in(text, rules):
    names = [*rules[rules.game.cards], *ALIEN_NAMES, *MOON_NAMES]
    return {name for name in names if re.search(rf"{re.escape(name)}\b", text)}


def check_log(moment):
    """A card, alien or moon that a seat's log names was in its sight before or after."""
    rules, move = moment.rules, history.Move([moment])
    cards = list(rules[rules.game.cards])
    for viewer in range(rules.players):
        told = " ".join([move.title([viewer]), *(text for _, text in move.lines([viewer]))])
        unseen = named_in(told, rules)
        for state in (moment.state, moment.parent.state):
            unseen -= {cards[x] if isinstance(x, int) else x.name for x in state.discards}
            if unseen:
                unseen -= named_in(repr(shown(rules, state, viewer)), rules)
        assert not unseen, (viewer, told)


@pytest.mark.parametrize("game", WITH_SECRETS)
def test_a_seats_log_names_only_what_it_has_seen(game):
    for before in sampled([it for it in moments(game) if it.latest], 4):
        check_log(before.latest)


def test_the_check_of_the_log_finds_a_choice_that_should_be_secret():
    match = offered()
    moment = next(it for it in match.now.past() if it.decision and it.decision.secret)
    told = dataclasses.replace(moment.decision, secret=False)
    with pytest.raises(AssertionError, match="Offer Empire"):
        check_log(dataclasses.replace(moment, decision=told))


def offered():
    hands = [["Empire"], ["Psionics"], ["Hegemony"]]
    match = staged({(1, 1): (1, 1, 1)}, players=3, hands=hands, phase="trade")
    play(match, "Trade with Player 2", "Offer Empire", "Ask for Research")
    return match


def log_of(match, player):
    moves = history.moves(match.now.past())
    lines = [(it.title([player - 1]), it.lines([player - 1])) for it in moves]
    return match.named(repr(lines))


@pytest.mark.parametrize(
    "answers", [["Refuse"], ["Return Psionics", "Refuse"], ["Return Psionics", "Accept", "Refuse"]]
)
def test_the_others_hear_of_a_refused_offer_and_never_learn_its_cards(answers):
    match = offered()
    assert "Empire" in repr(match.scene(Look(viewers=[1])).trays)
    assert "Empire" not in repr(match.scene(Look(viewers=[2])).trays)
    play(match, *answers)
    told = log_of(match, 3)
    assert "Trade with Player 2 → (hidden) → Ask for Research" in told and "Refuse" in told
    assert "Empire" not in told and "Psionics" not in told
    by_trader = "Player 1 refuses Player 2's answer, and both keep their cards."
    by_partner = "Player 2 refuses the offer: they hold no Research card, or none that they will"
    assert (by_trader if "Accept" in answers else by_partner) in told


def test_only_the_two_traders_learn_what_changed_hands():
    match = offered()
    play(match, "Return Psionics", "Accept", "Accept")
    for player in (1, 2):
        assert "Player 1 accepts, and gives Player 2 Empire" in log_of(match, player)
    for step in (
        "Player 1 offers Player 2 a card, and asks for Research.",
        "Player 2 accepts, and would return a card.",
        "Player 1 accepts, and gives Player 2 a card for a card.",
    ):
        assert step in log_of(match, 3)
    assert "Empire" not in log_of(match, 3)
