"""The search behind `tune`.

Each key is first tried alone, as that is the change a designer would rather make. Optuna then
explores the keys together, a plane fitted round the best leads along narrow valleys, and single
steps take back what is not needed.
"""

import bisect
import dataclasses
import functools
import itertools
import math
from collections.abc import Callable, Container, Iterator, Sequence
from typing import Any

import numpy as np

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError

from ..run.dispatch import check_cancel
from ..simulation import Simulation
from ..stats.intervals import Estimate
from .axes import Axis
from .goals import HOPELESS, RATE_TOLERANCE, Goal
from .points import PointRunner
from .surrogate import Probe, local_plane

Places = tuple[int, ...]
"""A candidate: a place among the values of each axis."""

CORRECTIONS = 2
_ALONE_SHARE, _EXPLORING_SHARE, _FITTING_SHARE = 0.4, 0.6, 0.85
"""The shares of the trials that may be used up by the end of the first three stages."""
_GUESSES, _GUESSED_AMONG = 3, 32
_STEPS_WEIGHED = 300
_MOST_ASKS_A_TRIAL = 4
"""Optuna may suggest what was tried already, or what the rules refuse. Those cost no games."""
_TOUCH = 0.25
"""Of a key's part in the size of a change, what it costs to touch the key at all."""
_FIRST_STEP = 1 / 16


@dataclasses.dataclass
class CandidateSearch:
    rules: RuleSet
    axes: Sequence[Axis]
    goals: Sequence[Goal]
    runner: PointRunner
    games: int
    seed: int
    on_lead: Callable[[Simulation], object] | None = None
    """Is given the games of each candidate that beats all before it."""
    losses: dict[Places, float] = dataclasses.field(default_factory=dict)
    found: dict[Places, Probe] = dataclasses.field(default_factory=dict)
    """Of the candidates in `losses`, those that the rules allow."""
    _refusal: WorkbenchError | None = None

    def __post_init__(self) -> None:
        self._now = [self.rules[axis.key] for axis in self.axes]
        self._chance = np.random.default_rng(self.seed % 2**32)
        self.origin = tuple(_nearest(axis, now) for axis, now in zip(self.axes, self._now))
        """The candidate nearest to the rules as they are."""

    @property
    def played(self) -> int:
        return len(self.found)

    def run(self, trials: int) -> list[Places]:
        """Play up to so many candidates, and rank them, the best first."""
        self._try(self.origin)
        if math.prod(len(axis.values) for axis in self.axes) <= trials:
            for places in itertools.product(*(range(len(axis.values)) for axis in self.axes)):
                self._try(places)
        else:
            for which in range(len(self.axes)):
                for places in self._alone(which):
                    if self.played < trials * _ALONE_SHARE:
                        self._try(places)
            self._explore(math.ceil(trials * _EXPLORING_SHARE))
            self._follow_slopes(math.ceil(trials * _FITTING_SHARE))
            self._refine(trials)
        ranked = [places for places in self._ranked() if self.losses[places] < math.inf]
        if not ranked:
            raise WorkbenchError(f"None of the values tried fit these rules. {self._refusal}")
        return ranked

    def values(self, places: Places) -> dict[str, Any]:
        return {axis.key: axis.values[place] for axis, place in zip(self.axes, places)}

    def choose(self, finalists: Sequence[Places], games: int, seed: int) -> RuleSet:
        """The smallest change among those that come within a standard error of the closest.

        The finalists were the luckiest of the search, so if they now fall short, a step or two
        corrects for that. The winner's keys are then put back one by one, wherever that is as
        good: a key that does nothing still reshuffles the games, and may have looked helpful.
        """
        results: dict[Places, Simulation] = {}

        def winner(candidates: Sequence[Places]) -> Places:
            new = {
                it: rules for it in candidates if it not in results and (rules := self._rules(it))
            }
            results.update(zip(new, self.runner.all(list(new.values()), games, seed)))
            distances = {places: self._distance(result) for places, result in results.items()}
            closest = min(distances, key=distances.__getitem__)
            noise = sum(goal.noise(goal.found(results[closest])) for goal in self.goals)
            limit = distances[closest] + noise
            return min((it for it in results if distances[it] <= limit), key=self._size)

        best = winner(finalists)
        for _ in range(CORRECTIONS):
            closest = min(results, key=lambda places: self._distance(results[places]))
            reading = Probe.of(self.goals, results[closest])
            if self._distance(results[closest]) and (step := self._step(closest, results, reading)):
                best = winner([step])
        for which, home in enumerate(self.origin):
            best = winner([_moved(best, which, home)])
        return results[best].rules

    def _distance(self, result: Simulation) -> float:
        return sum(goal.distance(goal.found(result)) for goal in self.goals) + self._stall(result)

    def _stall(self, result: Simulation) -> float:
        """Games that never end have perfectly even seats, so they count against."""
        if not any(goal.clouded(result) for goal in self.goals):
            return 0
        return 1 + result.stopped.rate / RATE_TOLERANCE

    def _size(self, places: Places) -> float:
        return sum(map(_size, self.axes, self._now, self.values(places).values())) / len(self.axes)

    def _loss(self, places: Places, found: Sequence[Estimate]) -> float:
        """A change's size is 1 at most, so no goal is given up for the sake of a smaller one."""
        misses = sum(map(Goal.misses, self.goals, found))
        return self._size(places) + misses + sum(map(Goal.distance, self.goals, found))

    def _rules(self, places: Places) -> RuleSet | None:
        try:
            return self.rules.tweak(self.values(places))
        except WorkbenchError as error:
            self._refusal = error
            return None

    def _try(self, places: Places) -> float:
        check_cancel(self.runner.cancel)
        if places not in self.losses:
            if (rules := self._rules(places)) is None:
                self.losses[places] = math.inf
                return math.inf
            (result,) = self.runner.all([rules], self.games, self.seed)
            reading = self.found[places] = Probe.of(self.goals, result)
            self.losses[places] = self._loss(places, reading.found) + self._stall(result)
            if self.on_lead and self._ranked()[0] == places:
                self.on_lead(result)
        return self.losses[places]

    def _ranked(self) -> list[Places]:
        return sorted(self.losses, key=self.losses.__getitem__)

    def _alone(self, which: int) -> Iterator[Places]:
        """One key's two ends, then wherever a line through what is known says is best."""
        axis = self.axes[which]
        at = functools.partial(_moved, self.origin, which)
        if not axis.numeric:
            yield from map(at, range(len(axis.values)))
            return
        for end in (0, len(axis.values) - 1):
            yield at(end)
            # The rules may refuse an end, given the other keys' values.
            while self.losses.get(at(end)) == math.inf and abs(end - self.origin[which]) > 1:
                end = (end + self.origin[which]) // 2
                yield at(end)
        for _ in range(_GUESSES):
            known = sorted(it[which] for it in self.found if it == at(it[which]))
            guesses = {}
            for left, right in itertools.pairwise(known):
                for place in range(left, right + 1, math.ceil((right - left) / _GUESSED_AMONG)):
                    one, two = self.found[at(left)], self.found[at(right)]
                    slope = (two.figures - one.figures) / (right - left)
                    guess = one.moved_to(one.figures + slope * (place - left))
                    guesses[place] = self._loss(at(place), guess)
            if guesses:
                yield at(min(guesses, key=guesses.__getitem__))

    def _explore(self, trials: int) -> None:
        import optuna

        verbosity = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        try:
            sampler = optuna.samplers.TPESampler(
                n_startup_trials=trials // 2, seed=self.seed % 2**32
            )
            study = optuna.create_study(sampler=sampler)
        finally:
            optuna.logging.set_verbosity(verbosity)
        space: dict[str, optuna.distributions.BaseDistribution] = {
            axis.key: optuna.distributions.IntDistribution(0, len(axis.values) - 1)
            if axis.numeric
            else optuna.distributions.CategoricalDistribution(list(range(len(axis.values))))
            for axis in self.axes
        }
        for places in self.losses:
            study.enqueue_trial(dict(zip(space, places)))
        for _ in range(len(self.losses) + trials * _MOST_ASKS_A_TRIAL):
            if self.played >= trials:
                return
            trial = study.ask(space)
            loss = self._try(tuple(trial.params[key] for key in space))
            study.tell(trial, min(loss, HOPELESS))

    def _follow_slopes(self, trials: int) -> None:
        for _ in range(trials - self.played if self.found else 0):
            best = min(self.found, key=self.losses.__getitem__)
            if step := self._step(best, self.losses):
                self._try(step)

    def _step(
        self, start: Places, tried: Container[Places], known: Probe | None = None
    ) -> Places | None:
        """The most promising of many steps, weighed on a plane fitted to the candidates near by.

        A better reading of the start, if `known`, sets the plane's level.
        """
        last = np.array([len(axis.values) - 1 for axis in self.axes])
        spans, free = np.maximum(last, 1), np.array([axis.numeric for axis in self.axes])
        offsets = (np.array(list(self.found)) - start) / spans
        alike = ~offsets[:, ~free].any(axis=1)
        figures = np.array([reading.figures for reading in self.found.values()])[alike]
        # A last correction takes its slopes from more candidates, whose luck then averages out.
        near = max(2 * len(self.axes) + 1, len(figures) // 2 if known else 0)
        level, slopes, reach = local_plane(offsets[alike], figures, near)
        reading, level = (known, known.figures) if known else (self.found[start], level)
        lengths = reach * self._chance.random((_STEPS_WEIGHED, 1)) ** 2
        steps = self._chance.normal(size=(_STEPS_WEIGHED, len(last))) * lengths * spans * free
        ends = np.clip(np.rint(start + steps), 0, last).astype(int)
        guesses = zip(map(tuple, ends.tolist()), level + (ends - start) / spans @ slopes)
        losses = {
            places: self._loss(places, reading.moved_to(guess))
            for places, guess in guesses
            if places not in tried
        }
        return min(losses, key=losses.__getitem__, default=None)

    def _refine(self, trials: int) -> None:
        """A pattern search from the best: take any step that helps, or else halve the steps."""
        stride = _FIRST_STEP
        while self.played < trials:
            best = self._ranked()[0]
            for places in self._neighbours(best, stride):
                if self._try(places) < self.losses[best] or self.played >= trials:
                    break
            else:
                if all(len(axis.values) * stride <= 1 for axis in self.axes):
                    return
                stride /= 2

    def _neighbours(self, best: Places, stride: float) -> Iterator[Places]:
        """First with one key put back as it was, then with one key a step back, or a step on."""
        for which, home in enumerate(self.origin):
            yield _moved(best, which, home)
        for which, (axis, place, home) in enumerate(zip(self.axes, best, self.origin)):
            count = len(axis.values)
            back = math.ceil(count * stride) * (1 if home > place else -1)
            for near in (place + back, place - back) if axis.numeric else range(count):
                yield _moved(best, which, min(count - 1, max(0, near)))


def searchable(axis: Axis, now: Any) -> Axis:
    """The axis in rising order, with the present value if that lies between its ends."""
    if not axis.numeric:
        return axis
    if isinstance(axis.values, range):
        return dataclasses.replace(axis, values=axis.values[:: 1 if axis.values.step > 0 else -1])
    between = min(axis.values) <= now <= max(axis.values)
    return dataclasses.replace(axis, values=sorted({*axis.values, *[now] * between}))


def _moved(places: Places, which: int, place: int) -> Places:
    return (*places[:which], place, *places[which + 1 :])


def _nearest(axis: Axis, now: Any) -> int:
    if axis.numeric:
        return min(bisect.bisect_left(axis.values, now), len(axis.values) - 1)
    return axis.values.index(now) if now in axis.values else 0


def _size(axis: Axis, now: Any, value: Any) -> float:
    """From 0 for a key left alone to 1 for a switch flipped or a number moved its whole range."""
    if value == now or not axis.numeric:
        return float(value != now)
    span = max(axis.values[-1], now) - min(axis.values[0], now)
    return float(_TOUCH + (1 - _TOUCH) * abs(value - now) / span)
