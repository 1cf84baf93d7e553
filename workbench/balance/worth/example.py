"""A game to watch in which one player is given a card."""

import threading
from collections.abc import Sequence

import numpy as np

from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.sides import Sides
from workbench.gamecode.guard import cancelled_by

from ..moments import Shown
from ..run.dispatch import check_cancel
from .trials import GiftTrial
from .ways import Way

_DEALS, _PLAIN_DEALS, _AT_ONCE = 400, 16, 8


def example_of(
    rules: RuleSet, way: Way, card: int, bots: Sequence[str], seed: int, gains: bool,
    cancel: threading.Event | None,
) -> Shown:  # fmt: skip
    """The first deal on which the gift moves its holder's result the usual way, if any does."""
    with cancelled_by(cancel):
        trial = GiftTrial(rules, way, [card], bots, seed, _DEALS)
    deal, sides = _telling_deal(trial, gains, cancel), rules.sides
    gift = way.given(rules, deal % rules.players, card)
    match = Match(rules, seed, bots, number=deal, gift=gift)
    while not match.over:
        check_cancel(cancel)
        match.play_bot()
    control, names = trial.job.play(2 * deal, 1), Sides.apart(max(2, rules.players)).names
    winners = np.flatnonzero(control.winners[0]).tolist()
    ending = (
        sides.ending(winners, bool(control.lost[0]), names) if control.over[0] else "Unfinished"
    )
    story = [f"With it: {match.prompt}", f"Without it, on the same deal: {ending}."]
    return Shown(match, f"Player {gift.player} is given {gift.card}.", story)


def _telling_deal(trial: GiftTrial, gains: bool, cancel: threading.Event | None) -> int:
    for first in range(0, _DEALS if trial.compiled else _PLAIN_DEALS, _AT_ONCE):
        check_cancel(cancel)
        shares = trial.shares(trial.play(2 * first, 2 * _AT_ONCE))
        for deal, control, given in zip(range(first, _DEALS), shares[::2], shares[1::2]):
            side = trial.sides.of_seat[deal % trial.sides.players]
            if (given[side] - control[side]) * (1 if gains else -1) > 0:
                return deal
    return 0
