"""A report is made of parts: runs that are ordered first, played together, and kept to resume."""

import dataclasses
import pickle
import threading
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from workbench.balance.effects import Effect, negligible
from workbench.balance.moments import Telling
from workbench.balance.run import store
from workbench.balance.run.dispatch import check_cancel, run_all
from workbench.balance.run.workers import Workers
from workbench.balance.stats import intervals
from workbench.balance.stats.intervals import RISK, Caution, Estimate
from workbench.balance.stats.measures import LOSSES, Layout, Measure
from workbench.balance.stats.sums import Sums
from workbench.balance.stats.unfinished import Unfinished
from workbench.engine.bots.seats import seat_for
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.sides import Sides

from .examples import ExampleGame
from .gauge import Gauge
from .tasks import Failure, Rotation, Seen

_NO_VARIANCE = 1e-12
_MEASURING_CODE = np.__version__.encode() + b"".join(
    Path(__file__).with_name(name).read_bytes() for name in ("layouts.py", "tasks.py")
)
"""Entries are pickled, so they also depend on NumPy's release."""


@dataclasses.dataclass(eq=False)
class Part:
    rules: RuleSet
    task: Rotation
    result: Seen | Failure | None = None
    _estimates: dict[float, dict[str, Estimate]] = dataclasses.field(default_factory=dict)

    @property
    def games(self) -> int:
        return self.task.games

    @property
    def layout(self) -> Layout:
        return self.task.watches[0].plan.layout

    @property
    def sides(self) -> Sides:
        return self.layout.sides

    @property
    def measures(self) -> dict[str, Measure]:
        """Those that say something of this game. Rivals' losses for all do, if there were any."""
        lost = {LOSSES.name: LOSSES} if self.estimate(LOSSES.name).value else {}
        return self.layout.measures | lost

    @property
    def effort(self) -> int:
        """The simulations a decision of all the searching seats together."""
        bots = self.task.watches[0].plan.job.bots
        return sum(seat_for(self.rules.game, bot)[0].simulations for bot in bots)

    @property
    def failure(self) -> str:
        return self.result.message if isinstance(self.result, Failure) else ""

    @property
    def seen(self) -> Seen:
        assert isinstance(self.result, Seen)
        return self.result

    def estimate(self, name: str, risk: float = RISK) -> Estimate:
        if risk not in self._estimates:
            self._estimates[risk] = intervals.estimates(self.layout, self.seen.tally.sums, risk)
        return self._estimates[risk][name]

    def effect(self, measure: Measure, risk: float = RISK) -> Effect:
        """How a measure differs from the baseline's, deal by deal."""
        sums, columns = self.seen.paired, self.layout.columns
        assert sums is not None
        at = [column.measure.name for column in columns].index(measure.name)
        scales = np.array([column.scale for column in columns], float)
        before, after = (float((sums.ratio(side)[0] / scales)[at]) for side in (0, 1))
        change = intervals.differences(sums, scales, Caution(risk))[at]
        stopped = self._stopped(sums), self.stopped
        steady = self.games > 1 and all(
            sums.variance(*it)[at] < _NO_VARIANCE for it in ((1, 0), (0, 1))
        )
        least = negligible(measure, before)
        return Effect.judged(measure, (before, after), change, least, stopped, steady)

    @property
    def stopped(self) -> Unfinished:
        return self._stopped(self.seen.tally.sums)

    def _stopped(self, sums: Sums) -> Unfinished:
        names = [column.measure.name for column in self.layout.columns]
        return Unfinished.of(dict(zip(names, sums.ratio()[0].tolist())))

    @property
    def idle(self) -> str:
        """A remark for a paired part whose games all went as the baseline's did."""
        if self.seen.changed:
            return ""
        return "changes no game" + " before it is stopped" * self.stopped.matter

    def seat_of(self, name: str) -> int:
        """In a rotated part, the seat under study in the game of this name."""
        return self.seen.picks[name].outcomes[0].number // self.task.each

    def example(
        self, name: str, caption: str, telling: Telling | None = None
    ) -> ExampleGame | None:
        """The game of this name in `Seen.picks`, if there was one."""
        if name not in self.seen.picks:
            return None
        job = self.task.watches[self.seat_of(name)].plan.job
        outcome, *baseline = self.seen.picks[name].outcomes
        return ExampleGame(
            caption,
            self.rules,
            job.seed,
            job.bots,
            outcome,
            next(iter(baseline), None),
            telling=telling,
        )


def play_parts(
    parts: Sequence[Part],
    workers: Workers,
    gauge: Gauge,
    cancel: threading.Event | None,
    resume: bool,
) -> int:
    """Give each part its result. Returns how many came from an earlier run."""
    resumed, by_size = 0, dict[tuple[int, int], list[Part]]()
    for part in parts:
        check_cancel(cancel)
        kept = store.read(part.task.plans, part.games, _MEASURING_CODE) if resume else None
        if kept is None:
            by_size.setdefault((part.effort, part.games), []).append(part)
        else:
            part.result = pickle.loads(kept)
            resumed += 1
            gauge.effort = part.effort
            gauge.advance(part.games)
    for (effort, games), alike in sorted(by_size.items(), key=lambda entry: entry[0][0]):
        gauge.effort = effort
        for report in run_all([part.task for part in alike], games, workers, gauge, cancel):
            gauge.note(games, report.seconds)
            part = alike[report.place]
            part.result = report.summary
            if not part.failure:
                store.write(part.task.plans, games, pickle.dumps(part.result), _MEASURING_CODE)
    return resumed
