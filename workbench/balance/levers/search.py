"""`levers`: screens every nudge on a few games, and confirms the leaders on fresh deals."""

import collections
import dataclasses
import math
import threading
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from workbench.engine.bots.recipes import unadapted
from workbench.engine.bots.seats import Bots, lineup
from workbench.engine.rulesets.ruleset import RuleSet, checked_rules
from workbench.errors import CancelledError, WorkbenchError

from ..run.dispatch import check_cancel, run, run_all, workers_for
from ..run.progress import Meter, Progress, metered
from ..run.schooling import shows_learning
from ..run.tally import Plan
from ..run.workers import Workers, whole_number
from ..stats.intervals import RISK, Caution
from ..stats.measures import UNFINISHED, Layout, known, needs_details
from .nudges import Nudge, nudges_of
from .pulls import Pull
from .result import Levers
from .samples import Sample, Sampling, Stumble, Yardstick

MOST_GAMES = 200_000
_FINALISTS = 14
"""So many nudges are confirmed."""
_SCREENING = 20
"""Screening plays up to so many times the games that confirm one nudge."""
_THINNING = 3
_FIRST_LOOK, _FEWEST = 4, 16
_CONFIRMING_RISK = 0.8
_USUAL_GAMES, _SLOW_GAMES = (700, 1000, 2000, 5000, 10_000), 100
_DECISIONS = 110_000
"""By default, the games that confirm one nudge come as near as they can to so many."""


@shows_learning
def levers(
    rules: RuleSet,
    measure: str,
    games: int | None = None,
    bots: Bots = "heuristic",
    seed: int = 0,
    *,
    jobs: int | None = None,
    scheduler: Any = None,
    progress: Progress = True,
    cancel: threading.Event | None = None,
) -> Levers:
    """Nudge each of a game's values, and rank them by what that does to one measure.

    The strongest are confirmed on `games` fresh games each: by default, the more the shorter the
    game is. In all it plays up to 36 times that. The other arguments are those of `simulate`.
    """
    if not isinstance(measure, str):
        raise WorkbenchError(f'Name one measure, such as "mean_turns", not {measure!r:.60}.')
    details = needs_details(checked_rules(rules), [measure])
    games = None if games is None else whole_number("games", games, MOST_GAMES)
    names = [unadapted(rules.game, x) for x in lineup(rules.game, bots, rules.sides.of_seat)]
    plan = Plan.of(rules, names, seed, details, cancel=cancel)
    offered = plan.layout.offered
    yardstick = Yardstick.of(plan.layout, offered[known(measure, offered, rules)])
    with workers_for(jobs, scheduler) as workers, metered(progress, "Levers", 1, False) as meter:
        return _Search(rules, plan, yardstick, workers, meter, cancel).run(games)


@dataclasses.dataclass
class _Search:
    """The leaders are confirmed on games 0 and up, and screening plays later ones."""

    rules: RuleSet
    plan: Plan
    yardstick: Yardstick
    workers: Workers
    meter: Meter
    cancel: threading.Event | None

    def __post_init__(self) -> None:
        self.plans: dict[Nudge, Plan] = {}
        self.stumbles: dict[Nudge, str] = {}
        self.played = 0

    def run(self, games: int | None) -> Levers:
        nudges, stuck = list[Nudge](), dict[str, str]()
        for key, found, refusal in nudges_of(self.rules):
            check_cancel(self.cancel)
            nudges += found
            stuck |= {} if found else {key: refusal}
        games = games or self._usual_games()
        rounds = _rounds(len(nudges), games)
        self.meter.expect(_cost(rounds) + games * (1 + min(len(nudges), _FINALISTS)))

        pool = self._baseline(MOST_GAMES, max(games, rounds[-1][1]))
        screened, promises = self._screen(nudges, pool, rounds)
        finalists = _finalists(promises)
        self.meter.expect(games * (1 + len(finalists)))
        baseline, pulls = self._baseline(0, games), dict[Nudge, Pull]()
        caution = Caution(RISK * _CONFIRMING_RISK).shared(max(1, len(finalists)))
        for nudge, sample in self._samples(finalists, 0, games, baseline):
            pulls[nudge] = self._pull(nudge, baseline, sample, caution, 0)
        # Each was looked at in several rounds, and stopped at one of them for what it showed.
        caution = Caution(RISK * (1 - _CONFIRMING_RISK)).shared(max(1, len(nudges) * len(rounds)))
        for nudge, sample in screened.items():
            if nudge not in pulls and nudge not in self.stumbles:
                pulls[nudge] = self._pull(
                    nudge, pool.first(len(sample)), sample, caution, MOST_GAMES
                )
        self.meter.expect(0)
        self.meter.advance(0)
        job = self.plan.job
        return Levers(
            self.rules, self.yardstick.measure, self.yardstick.figure(baseline), baseline.stopped,
            [pulls[nudge] for nudge in nudges if nudge in pulls],
            {nudge: self.stumbles[nudge] for nudge in nudges if nudge in self.stumbles}, stuck,
            games, self.played, job.bots, job.seed,
            job.notes(collections.Counter(baseline.replayed), games),
        )  # fmt: skip

    def _usual_games(self) -> int:
        """From the game's length in decisions, and not by the clock, so that a seed repeats."""
        sampling = Sampling(self.plan, self.yardstick, MOST_GAMES)
        sample = run(sampling, _FIRST_LOOK, self.workers, cancel=self.cancel).summary
        assert isinstance(sample, Sample)
        if sample.searched or not self.plan.compiled:
            return _SLOW_GAMES
        wanted = _DECISIONS / max(1, sample.decisions)
        return min(_USUAL_GAMES, key=lambda games: abs(math.log(games / wanted)))

    def _baseline(self, start: int, games: int) -> Sample:
        sampling = Sampling(self.plan, self.yardstick, start)
        sample = run(sampling, games, self.workers, self.meter, self.cancel).summary
        assert isinstance(sample, Sample)
        self.played += games
        return sample

    def _screen(
        self, nudges: list[Nudge], pool: Sample, rounds: Sequence[tuple[int, int]]
    ) -> tuple[dict[Nudge, Sample], dict[Nudge, float]]:
        """Each nudge's games, and its promise. Those that lasted longest come first in that."""
        samples: dict[Nudge, Sample] = {}
        promises: dict[Nudge, float] = {}
        alive, done = nudges, 0
        for count, games in rounds:
            alive = alive[:count]
            for nudge, more in self._samples(alive, MOST_GAMES + done, games - done, pool):
                samples[nudge] = samples[nudge] + more if done else more  # type: ignore[assignment]
            alive, done = [nudge for nudge in alive if nudge not in self.stumbles], games
            if games > _FIRST_LOOK or games == rounds[-1][1]:
                promises |= {x: self.yardstick.promise(pool, samples[x]) for x in alive}
                alive = sorted(filter(promises.get, alive), key=lambda x: -abs(promises[x]))
        order = sorted(promises, key=lambda x: (-len(samples[x]), -abs(promises[x])))
        return samples, {x: promises[x] for x in order if promises[x] and x not in self.stumbles}

    def _samples(
        self, nudges: Iterable[Nudge], start: int, games: int, baseline: Sample
    ) -> Iterator[tuple[Nudge, Sample]]:
        """As they finish. A nudge that cannot be judged goes among the `stumbles`."""
        started: list[Nudge] = []

        def samplings() -> Iterator[Sampling]:
            for nudge in nudges:
                if plan := self._plan(nudge):
                    started.append(nudge)
                    yield Sampling(plan, self.yardstick, start, forgiving=True)

        for report in run_all(samplings(), games, self.workers, self.meter, self.cancel):
            nudge, sample = started[report.place], report.summary
            self.played += games
            if isinstance(sample, Stumble):
                self.stumbles[nudge] = sample.reason
            elif self.yardstick.measure != UNFINISHED and _is_endless(sample, baseline):
                self.stumbles[nudge] = "Most games do not end."
            else:
                yield nudge, sample

    def _plan(self, nudge: Nudge) -> Plan | None:
        check_cancel(self.cancel)
        if nudge not in self.plans:
            job, details = self.plan.job, self.plan.layout.details
            try:
                layout = Layout.of(nudge.rules, details, job.own)
                if Yardstick.of(layout, self.yardstick.measure) != self.yardstick:
                    raise WorkbenchError("The game then has other sides, or lacks this measure.")
                self.plans[nudge] = Plan.of(
                    nudge.rules, job.bots, job.seed, details, cancel=self.cancel
                )
            except CancelledError:
                raise
            except WorkbenchError as error:
                self.stumbles[nudge] = error.in_words
        return self.plans.get(nudge)

    def _pull(
        self, nudge: Nudge, baseline: Sample, sample: Sample, caution: Caution, start: int
    ) -> Pull:
        effect, changed = self.yardstick.effect(baseline, sample, caution), baseline.differs(sample)
        example = start + self.yardstick.telling_game(baseline, sample)
        return Pull(
            nudge, effect, sample.stopped, len(sample), int(changed.sum()), not start, example
        )


def _is_endless(sample: Sample, baseline: Sample) -> bool:
    """Such games are slow, and have perfectly even seats. At a first look, all must be so."""
    rate, usual = sample.stopped.rate, baseline.stopped.rate
    return rate > 0.5 + usual and (rate == 1 or len(sample) > _FIRST_LOOK)


def _rounds(nudges: int, games: int) -> list[tuple[int, int]]:
    """How many nudges each round of screening keeps, and the games that each has had after it.

    Every round costs about the same. The first only finds nudges that break the game.
    """
    counts = [nudges]
    while counts[-1] >= _THINNING * _FINALISTS:
        counts.append(math.ceil(counts[-1] / _THINNING))
    rounds, done = [(nudges, _FIRST_LOOK)], 0
    for count in counts:
        more = max(_FEWEST, _SCREENING * games // (len(counts) * max(1, count)))
        if (done := min(done + more, max(games, _FEWEST))) > rounds[-1][1]:
            rounds.append((count, done))
    return rounds


def _cost(rounds: Sequence[tuple[int, int]]) -> int:
    earlier = [0, *(games for _, games in rounds)]
    return rounds[-1][1] + sum(n * (games - done) for (n, games), done in zip(rounds, earlier))


def _finalists(promises: dict[Nudge, float]) -> list[Nudge]:
    """The leading values, each with its best nudge and its best one the other way."""
    chosen: dict[Nudge, None] = {}
    for lead in promises:
        if len(chosen) < _FINALISTS and all(it.key != lead.key for it in chosen):
            own = [it for it in promises if it.key == lead.key]
            others = [it for it in own if promises[it] * promises[lead] < 0]
            others += [it for it in own if it.sign != lead.sign]
            chosen |= dict.fromkeys([lead, *others[:1]])
    return list(chosen)[:_FINALISTS]
