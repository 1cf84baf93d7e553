"""An example game, and where in it the thing that it is an example of happens."""

import itertools
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from workbench.engine.play.choices import Choice
from workbench.engine.play.history import Moment
from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError

from .run.dispatch import check_cancel

Telling = Callable[[Match], Moment | None]
"""Finds it in a finished match, if it happens there."""


class Shown(NamedTuple):
    """A game to put on the table, taken back to where it opens, and what it is an example of."""

    match: Match
    caption: str
    story: Sequence[str] = ()


def played(
    rules: RuleSet, seed: int, bots: Sequence[str], number: int, cancel: threading.Event | None
) -> Match:
    """One game of a run, to its end."""
    match = Match(rules, seed, bots, number=number)
    while not match.over:
        check_cancel(cancel)
        match.play_bot()
    return match


def opening(match: Match, telling: Telling | None) -> Moment:
    """Just after the telling move, or else the start.

    If that move ends the game, it is left for the designer to step through.
    """
    line = match.now.past()
    told = telling(match) if telling else None
    at = line.index(told) if told else 0
    stops = [place for place, it in enumerate(line[:-1]) if it.ends_move] or [0]
    return line[next((place for place in stops if place >= at), stops[-1])]


def _first(moments: Iterable[Moment]) -> Moment | None:
    return next(iter(moments), None)


def citing(*rules: str) -> Telling:
    return lambda match: _first(
        it for it in match.now.past() if any(event.rule in rules for event in it.events)
    )


def _choosing(wanted: Callable[[int, Choice], bool]) -> Telling:
    return lambda match: _first(
        it
        for it in match.now.past()
        if it.decision and wanted(it.decision.player, it.decision.choice)
    )


def taking(action: str, seat: int | None = None) -> Telling:
    return _choosing(lambda player, choice: choice.action == action and seat in (None, player))


def playing(card: str) -> Telling:
    """Where it is chosen, or else first named in the log."""
    chosen = _choosing(lambda _, choice: card in choice.card_keys or card in choice.label)
    return lambda match: (
        chosen(match)
        or _first(it for it in match.now.past() if any(card in event.text for event in it.events))
    )


def picking(cell: int) -> Telling:
    return _choosing(lambda _, choice: choice.square == cell)


def taking_the_lead(match: Match) -> Moment | None:
    """From which on a winner has the highest score."""

    def ahead(moment: Moment) -> bool:
        others = [it for seat, it in enumerate(moment.scores, 1) if seat not in winners]
        return bool(others) and max(others) < max(moment.scores)

    winners = match.winners
    held = list(itertools.takewhile(ahead, reversed(match.now.past()))) if winners else []
    return held[-1] if held else None


def parting_from(rules: RuleSet) -> Telling:
    """Where the same deal first goes another way under these other rules."""

    def told(moment: Moment) -> object:
        return moment.decision, list(moment.events), moment.scores, moment.state.over

    def parting(match: Match) -> Moment | None:
        other = Match(rules, match.seed, match.bots, number=match.number)
        for moment in match.now.past():
            if told(moment) != told(other.now) or other.over:
                return moment
            try:
                other.play_bot()
            except WorkbenchError:
                break
        return None

    return parting
