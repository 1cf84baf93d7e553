"""`worth`: weighs every card, draws the line, and finds a remedy for each outlier."""

import dataclasses
import threading
import time
from typing import Any

from workbench.engine.bots.seats import Bots
from workbench.engine.rulesets.ruleset import RuleSet, checked_rules
from workbench.errors import RuleError, WorkbenchError
from workbench.gamecode.guard import EngineError

from ..run.dispatch import checked_games, run, workers_for
from ..run.progress import Progress, metered
from ..run.schooling import shows_learning
from ..run.tally import Plan
from .line import Gap, Line
from .outlier import Outlier
from .remedies import Mending, fair_cost
from .result import Worth
from .scales import Giving, Scales, suppressed, without
from .trials import Weighed, gifts_a_game
from .ways import HOOK, Way, ways_to_give

GAMES_IN_ALL, PLAIN_GAMES_IN_ALL = 42_000, 1000
"""What the usual number of games for each card comes to, at most."""
_MOST_ALONE, _MOST_TOGETHER, _LEAST = 4000, 6000, 20
_MOST_GAMES = 10**6
_MOST_REMEDIES = 6
_WARPING = 0.15
"""A card so far above the line changes what the others are worth."""
_REST = 3
"""The batch of deals on which the other cards are weighed without it."""


@shows_learning
def worth(
    rules: RuleSet,
    games: int | None = None,
    bots: Bots = "heuristic",
    seed: int = 0,
    *,
    jobs: int | None = None,
    scheduler: Any = None,
    progress: Progress = True,
    cancel: threading.Event | None = None,
) -> Worth:
    """Measure the wins that a player gains by being given each card, and name the outliers.

    `games` is how many games each card is given in. By default, the whole deck takes about 45,000.
    The other arguments are those of `simulate`.
    """
    ways = ways_to_give(checked_rules(rules))
    if games is not None and (games := checked_games(games)) > _MOST_GAMES:
        raise WorkbenchError(f"Each card can be given in {_MOST_GAMES:,} games at most.")
    plan, began = Plan.of(rules, bots, seed, cancel=cancel), time.perf_counter()
    with workers_for(jobs, scheduler) as workers, metered(progress, "Giving cards", 0) as meter:
        # A rule that fails with no gift is the game's own fault, and is told as such.
        run(plan, rules.players * 4, workers, cancel=cancel)
        scales = Scales(bots, plan.job.seed, workers, meter, cancel)
        budget = GAMES_IN_ALL if plan.compiled else PLAIN_GAMES_IN_ALL
        method, times, found, idle = _first_that_works(scales, rules, ways, games, budget)
        line, stopped = Line(rules, found), scales.unfinished / scales.games
        outliers, echoes = _outliers(scales, rules, method, line, times)
        meter.expect(0)
        meter.advance(0)
    return Worth(
        rules, plan.job.bots, plan.job.seed, times, scales.games, time.perf_counter() - began,
        method, line, outliers, echoes, idle, stopped, scales.notes,
    )  # fmt: skip


def _first_that_works(
    scales: Scales, rules: RuleSet, ways: list[Way], games: int | None, budget: int
) -> tuple[Giving, int, dict[int, Weighed], bool]:
    """If no way of giving makes any difference, the first that can be played, and True."""

    def usual(method: Giving) -> int:
        most = _MOST_ALONE if gifts_a_game(rules, method.way) == 1 else _MOST_TOGETHER
        times = min(most, int(budget / method.games(rules, 1)))
        return max(_LEAST, round(times, -2 if times > 500 else -1))

    def expect(method: Giving) -> int:
        times = games or usual(method)
        scales.meter.expect(round(1.1 * method.games(rules, times)))
        return times

    # Several gifts may overfill a hand that has room for one.
    ways = [
        dataclasses.replace(way, most_each=most)
        for way in ways
        for most in sorted({way.most_each, min(2, way.most_each), 0}, reverse=True)
        if most == way.most_each or gifts_a_game(rules, way) > 1
    ]
    failures, idle = list[WorkbenchError](), list[Way]()
    for last_resort in (False, True):
        for way in list(idle if last_resort else ways):
            try:
                expect(Giving(way, frozenset(way.on_sale)))
                if last_resort or scales.works(rules, way):
                    times = expect(method := scales.method(rules, way))
                    found = scales.weigh(rules, method, list(way.homes), times)
                    return method, times, found, last_resort
                idle.append(way)
            except (RuleError, EngineError) as error:
                failures.append(error)
    raise WorkbenchError(
        f"The rules fail once a player is given a card. {failures[0]}"
        + f"\n{HOOK}" * (rules.game.give is None)
    )


def _outliers(
    scales: Scales, rules: RuleSet, method: Giving, line: Line, times: int
) -> tuple[tuple[Outlier, ...], tuple[str, ...]]:
    """Also the cards that are off the line only while the first outlier is in the game."""
    gaps, names = line.gaps(), list(rules[rules.game.cards])
    searches = [Mending(scales, rules, method, line, gap, times) for gap in gaps]
    scales.meter.expect(len(gaps[:_MOST_REMEDIES]) * 8 * min(times, 1000))
    if gaps and gaps[0].size > _WARPING and line.priced:
        with suppressed():
            searches = _judged_without_the_first(searches)
    outliers = []
    for place, search in enumerate(searches):
        card, remedy = search.gap.card, search.remedy() if place < _MOST_REMEDIES else None
        cost = fair_cost(rules, search.line, card, search.gap.expected + search.gap.size)
        expected = next(gap.expected for gap in gaps if gap.card == card)
        found = line.worth[card].estimate()
        outliers.append(Outlier(rules, names[card], found, expected, remedy, cost))
    kept = {search.gap.card for search in searches}
    return tuple(outliers), tuple(names[gap.card] for gap in gaps if gap.card not in kept)


def _judged_without_the_first(searches: list[Mending]) -> list[Mending]:
    """A broken card bends the line that it is to be brought back to, so that is drawn again."""
    first, card = searches[0], searches[0].gap.card
    scales, rules, method = first.scales, without(first.rules, card), first.method.but(card)
    scales.meter.total += round(method.games(rules, first.times / 2))
    rest = scales.weigh(rules, method, list(method.way.homes), -(-first.times // 2), _REST)
    line = Line(first.rules, rest | {card: first.line.worth[card]})
    expected = line.expected(card)
    # Only a card whose pile was closed has been weighed in this deck, with no other copy about.
    size = line.worth[card].value - expected if card in first.method.closed else first.gap.size
    own = Gap(card, expected, size, line.allowed(card))
    if own.size <= 0:
        return searches
    still = {gap.card: gap for gap in line.gaps()}
    others = [
        Mending(scales, rules, method, line, gap, first.times)
        for it in searches[1:]
        if (gap := still.get(it.gap.card)) and gap.size * it.gap.size > 0
    ]
    return [dataclasses.replace(first, line=line, gap=own), *others]
