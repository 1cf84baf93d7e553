"""Results that could be true as written, but whose parts seem to contradict each other."""

import dataclasses
import functools
from collections.abc import Callable, Iterable

import numpy as np

from workbench.engine.batch.job import Job
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.kit import plural

from ..forecast import scores_by_side
from .result import Result, sides_at

_GAMES, _PLAIN_GAMES = 1000, 16
_LEAST_EVIDENCE = 10


def doubt(rules: RuleSet, result: Result) -> str:
    """Why a result should be looked at again, or nothing."""
    doubts = [_about_the_winner(rules, result)]
    if result.turns is not None and result.turns < result.players:
        doubts.append(
            f"{plural(result.turns, 'turn')} cannot go round {result.players} players. Each "
            "player's turn counts as one."
        )
    return " ".join(filter(None, doubts))


@dataclasses.dataclass(frozen=True)
class _Winning:
    """How the winner follows from the scores."""

    best: Callable[[Iterable[int]], int]
    breaks_ties: bool
    """Whether one of several with the best score was seen to win without the others."""


def _about_the_winner(rules: RuleSet, result: Result) -> str:
    if result.scores is None or result.winners is None or rules.game.score is None or result.lost:
        return ""
    if (sides := sides_at(rules, result.players)).together:
        return ""
    # In a game of teams, each team stands in the place of a seat.
    scores = scores_by_side(sides, np.array([result.scores]))[0].tolist()
    winners, kind = [side + 1 for side in result.sides_won(sides)], sides.kind
    # Most results have a plain winner, and need no simulation.
    if winners == _seats_with(max(scores), scores):
        return ""
    if (winning := _winning(rules, result.players)) is None:
        return ""
    leaders = _seats_with(best := winning.best(scores), scores)
    seats = f"{kind}{'s' * (len(leaders) > 1)} {' and '.join(map(str, leaders))}"
    lead = f"{seats} had the {'highest' if winning.best is max else 'lowest'} score, {best}"
    if behind := [seat for seat in winners if seat not in leaders]:
        named = f"{kind.capitalize()} {behind[0]}"
        return f"{named} is named a winner with {scores[behind[0] - 1]}, but {lead}."
    if not winners and len(leaders) == 1:
        return f"It is called a draw, but {lead}."
    if winners and len(winners) < len(leaders) and not winning.breaks_ties:
        return f"The win is given to {kind} {'+'.join(map(str, winners))} alone, but {lead}."
    return ""


def _seats_with(score: int, scores: Iterable[int]) -> list[int]:
    return [seat for seat, own in enumerate(scores, 1) if own == score]


@functools.lru_cache(maxsize=16)
def _winning(rules: RuleSet, players: int) -> _Winning | None:
    """No game declares it, so it is read from simulated games. None if it does not follow."""
    try:
        job = Job(rules.tweak({"players": players}))
        batch = job.play(0, _GAMES if job.compiled else _PLAIN_GAMES)
    except WorkbenchError:
        return None
    sides = sides_at(rules, players)
    decided = batch.over > batch.lost
    by_side = (scores_by_side(sides, x[decided]) for x in (batch.scores, batch.winners))
    games = [(scores.tolist(), set(_seats_with(1, winners))) for scores, winners in zip(*by_side)]
    for best in (max, min):
        led = [(set(_seats_with(best(scores), scores)), winners) for scores, winners in games]
        clear = [winners == leaders for leaders, winners in led if len(leaders) == 1]
        if len(clear) >= _LEAST_EVIDENCE and all(clear) and all(x >= won for x, won in led):
            return _Winning(best, breaks_ties=any(won and won != x for x, won in led))
    return None
