"""One measure, game by game, and what two such samples from the same deals say of a nudge."""

import dataclasses
import functools
import operator

import numpy as np

from workbench.engine.batch.outcomes import Numbers
from workbench.errors import CancelledError, WorkbenchError
from workbench.kit import NONE

from ..effects import Effect, negligible
from ..run.tally import Plan
from ..stats import intervals
from ..stats.intervals import Caution, Estimate
from ..stats.measures import SPREADS, Column, Layout, Measure
from ..stats.sums import Floats, Sums
from ..stats.unfinished import Unfinished

_OVER, _TURNS, _REPLAYED, _DECISIONS, _SIMULATIONS = range(5)
_SHIFT = 0.5


@dataclasses.dataclass(frozen=True, eq=False)
class Sample:
    """Consecutive games, which are the last axis of each array. `+` joins them in order."""

    values: Numbers
    cases: Numbers
    course: Numbers
    """How each game went: its length, its decisions, its scores and its winners."""

    def __len__(self) -> int:
        return int(self.course.shape[1])

    def __add__(self, later: "Sample | Stumble") -> "Sample | Stumble":
        if isinstance(later, Stumble):
            return later
        return Sample(*map(np.hstack, zip(vars(self).values(), vars(later).values())))

    def first(self, games: int) -> "Sample":
        return Sample(*(part[:, :games] for part in vars(self).values()))

    @property
    def stopped(self) -> Unfinished:
        cut, turns = self.course[_OVER] == 0, self.course[_TURNS]
        return Unfinished(float(cut.mean()), float(turns[cut].sum() / max(1, turns.sum())))

    @property
    def decisions(self) -> float:
        return float(self.course[_DECISIONS].mean())

    @property
    def searched(self) -> bool:
        return bool(self.course[_SIMULATIONS].any())

    @property
    def replayed(self) -> list[int]:
        causes = self.course[_REPLAYED]
        return list(causes[causes != NONE].tolist())

    def differs(self, other: "Sample") -> Numbers:
        """For each game, 1 if it went otherwise in the other sample."""
        pairs = zip(vars(self).values(), vars(other).values())
        return np.asarray(np.vstack([x != y for x, y in pairs]).any(axis=0), np.int64)


@dataclasses.dataclass(frozen=True)
class Stumble:
    """Why a nudge cannot be judged. Added to a sample, it is all that remains."""

    reason: str

    def __add__(self, later: object) -> "Stumble":
        return self


@dataclasses.dataclass(frozen=True)
class Yardstick:
    """A measure, and the columns that it is worked out from. A spread has one for each gap."""

    measure: Measure
    columns: tuple[tuple[str, int], ...]
    """Their names and scales."""

    @classmethod
    def of(cls, layout: Layout, measure: Measure) -> "Yardstick":
        def needed(column: Column) -> bool:
            return column.gap if measure in SPREADS else column.measure.name == measure.name

        offered = layout.columns if measure.name in layout.offered else ()
        return cls(measure, tuple((x.measure.name, x.scale) for x in offered if needed(x)))

    @property
    def _scales(self) -> Floats:
        return np.array([scale for _, scale in self.columns], float)

    def _means(self, sample: Sample) -> Floats:
        cases = sample.cases.sum(axis=1, dtype=float)
        totals: Floats = sample.values.sum(axis=1, dtype=float)
        return totals / np.where(cases > 0, cases, np.nan) / self._scales

    def _figure(self, means: Floats) -> float:
        return float(np.abs(means).max() if self.measure in SPREADS else means[0])

    def figure(self, sample: Sample) -> float:
        return self._figure(self._means(sample))

    def promise(self, baseline: Sample, nudged: Sample) -> float:
        """The change that a nudge seems to make, widened by its standard error. It only screens.

        The baseline has more games than the nudge, and all of them serve. The luck of the deals
        that the two share is taken out, as far as they go together game by game.
        """
        shared = baseline.first(len(nudged))
        if not (changed := shared.differs(nudged).mean()):
            return 0.0
        usual = np.nan_to_num(self._means(baseline))
        old, new, every = (self._departures(x, baseline, usual) for x in (shared, nudged, baseline))
        centred = old - old.mean(axis=1, keepdims=True)
        along = (centred * new).sum(axis=1) / np.maximum((centred**2).sum(axis=1), 1e-12)
        moves = new - np.clip(along, 0, 1)[:, None] * old
        change = self._figure(usual + moves.mean(axis=1)) - self._figure(usual)
        unseen = changed * (every.std(axis=1).max() + 1e-9) / len(nudged)
        error = moves.std(axis=1).max() / len(nudged) ** 0.5 + unseen
        # A nudge that hands the lead to another side may narrow the gap by much less than it moves
        # the wins, and a few games show only the latter.
        shifted = _SHIFT * np.abs(moves.mean(axis=1)).max() * (self.measure in SPREADS)
        return float(np.copysign(abs(change) + shifted + error, change))

    def _departures(self, sample: Sample, baseline: Sample, usual: Floats) -> Floats:
        """What each game adds to the distance of each column's mean from its usual one."""
        cases = np.maximum(baseline.cases.mean(axis=1), 1 / len(baseline))[:, None]
        above = sample.values / self._scales[:, None] - usual[:, None] * sample.cases
        return np.asarray(above / cases, float)

    def effect(self, baseline: Sample, nudged: Sample, caution: Caution) -> Effect:
        """By the methods of a comparison."""
        old, new = (baseline.values, baseline.cases), (nudged.values, nudged.cases)

        def changes(*terms: Numbers) -> dict[str, Estimate]:
            found = intervals.differences(Sums.of(terms), self._scales, caution)
            return {name: it for (name, _), it in zip(self.columns, found)}

        if self.measure in SPREADS:
            caution, nothing = caution.shared(3 * len(self.columns)), (0 * old[0], old[1])
            gaps = changes(*nothing, *old), changes(*nothing, *new), changes(*old, *new)
            change = intervals.spread_difference(*gaps)
        else:
            (change,) = changes(*old, *new).values()
        sides, stopped = (self.figure(baseline), self.figure(nudged)), (Unfinished(), Unfinished())
        # Taken strictly, a few endless games would leave every change of length unknown.
        stopped = stopped if self.measure.length else (baseline.stopped, nudged.stopped)
        least = negligible(self.measure, sides[0])
        return Effect.judged(self.measure, sides, change, least, stopped)

    def telling_game(self, baseline: Sample, nudged: Sample) -> int:
        """The place of a game that the nudge moved the usual way, and by a middling amount."""
        usual = np.nan_to_num(self._means(baseline))
        moves = self._departures(nudged, baseline, usual) - self._departures(
            baseline, baseline, usual
        )
        row = moves[np.abs(moves.mean(axis=1)).argmax()]
        along = row * np.sign(row.mean())
        places = np.flatnonzero(along > 0)
        if not len(places):
            return int(baseline.differs(nudged).argmax())
        return int(places[np.argsort(along[places], kind="stable")[len(places) // 2]])


@dataclasses.dataclass(frozen=True, eq=False)
class Sampling:
    """The `GamesTask` of a sample. Its game 0 is the plan's game `start`."""

    plan: Plan
    yardstick: Yardstick
    start: int
    forgiving: bool = False
    """Whether a rule that fails gives a `Stumble`, and ends no run."""

    @property
    def compiled(self) -> bool:
        return self.plan.compiled

    def prepare(self) -> None:
        self.plan.prepare()

    def play(self, first: int, count: int) -> Sample | Stumble:
        pieces = self.plan.pieces(self.start + first, count)
        try:
            return functools.reduce(operator.add, (self._play(*piece) for piece in pieces))
        except WorkbenchError as error:
            if isinstance(error, CancelledError) or not self.forgiving:
                raise
            return Stumble(f"The rules fail. {error.in_words}")

    def _play(self, first: int, count: int) -> Sample:
        games, layout = self.plan.job.play(first, count), self.plan.layout
        places = {column.measure.name: at for at, column in enumerate(layout.columns)}
        rows = [places[name] for name, _ in self.yardstick.columns]
        values, cases = (term[rows] for term in layout.terms(games))
        course = games.over, games.turns, games.replayed, games.decisions, games.simulations
        return Sample(values, cases, np.vstack([*course, games.scores.T, games.winners.T]))
