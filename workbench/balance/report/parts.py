"""A report is made of parts: runs that are ordered first, played together, and kept to resume."""

import dataclasses
import pickle
import threading
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from workbench.engine.rules import RuleSet

from .. import intervals, store
from ..effects import Effect, negligible
from ..intervals import RISK, Caution, Estimate
from ..measures import Layout, Measure
from ..progress import Meter
from ..running import check_cancel, run_all
from ..unfinished import Unfinished
from ..workers import Workers
from .examples import Example
from .watching import Failure, Rotation, Seen

_MEASURING_CODE = np.__version__.encode() + b"".join(
    Path(__file__).with_name(name).read_bytes() for name in ("layouts.py", "watching.py")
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
        least = negligible(measure, before)
        return Effect.judged(measure, (before, after), change, least, self.stopped)

    @property
    def stopped(self) -> tuple[Unfinished, Unfinished]:
        """The unfinished games of a paired part's baseline, and its own."""
        sums, columns = self.seen.paired, self.layout.columns
        assert sums is not None
        names = [column.measure.name for column in columns]
        old, new = (Unfinished.of(dict(zip(names, sums.ratio(it)[0].tolist()))) for it in (0, 1))
        return old, new

    def seat_of(self, name: str) -> int:
        """In a rotated part, the seat under study in the game of this name."""
        return self.seen.picks[name].outcomes[0].number // self.task.each

    def example(self, name: str, caption: str) -> Example | None:
        """The game of this name in `Seen.picks`, if there was one."""
        if name not in self.seen.picks:
            return None
        job = self.task.watches[self.seat_of(name)].plan.job
        outcome, *baseline = self.seen.picks[name].outcomes
        return Example(caption, self.rules, job.seed, job.bots, outcome, next(iter(baseline), None))


def play_parts(
    parts: Sequence[Part],
    workers: Workers,
    meter: Meter,
    cancel: threading.Event | None,
    resume: bool,
) -> int:
    """Give each part its result. Returns how many came from an earlier run."""
    resumed, by_size = 0, dict[int, list[Part]]()
    for part in parts:
        check_cancel(cancel)
        kept = store.read(part.task.plans, part.games, _MEASURING_CODE) if resume else None
        if kept is None:
            by_size.setdefault(part.games, []).append(part)
        else:
            part.result = pickle.loads(kept)
            resumed += 1
            meter.advance(part.games)
    for games, alike in by_size.items():
        for report in run_all([part.task for part in alike], games, workers, meter, cancel):
            part = alike[report.place]
            part.result = report.summary
            if not part.failure:
                store.write(part.task.plans, games, pickle.dumps(part.result), _MEASURING_CODE)
    return resumed
