"""Simulates one rule set after another on the same workers, skipping those already played."""

import dataclasses
import threading
from collections import deque
from collections.abc import Iterator, Sequence

from workbench.engine.bots.seats import Bots
from workbench.engine.rulesets.ruleset import RuleSet

from ..run import store
from ..run.dispatch import check_cancel, run_all
from ..run.progress import Meter
from ..run.tally import Plan
from ..run.workers import Workers
from ..simulation import Simulation


@dataclasses.dataclass
class PointRunner:
    """What all the points of one sweep or search share."""

    bots: Bots
    details: bool
    workers: Workers
    meter: Meter
    cancel: threading.Event | None
    resume: bool
    resumed: int = 0
    """How many points came from an earlier run."""

    def __post_init__(self) -> None:
        store.prune()

    def each(
        self, points: Sequence[RuleSet], games: int, seed: int
    ) -> Iterator[tuple[int, Simulation]]:
        """Each point's place and result, as it finishes."""
        recalled: deque[tuple[int, Simulation]] = deque()
        playing: dict[int, tuple[int, Plan]] = {}

        def unplayed() -> Iterator[Plan]:
            started = 0
            for place, rules in enumerate(points):
                check_cancel(self.cancel)
                plan = Plan.of(rules, self.bots, seed, self.details, cancel=self.cancel)
                if self.resume and (found := store.recall(plan, games)):
                    self.resumed += 1
                    self.meter.advance(games)
                    recalled.append((place, Simulation.of(rules, plan, *found)))
                else:
                    playing[started] = place, plan
                    started += 1
                    yield plan

        for report in run_all(unplayed(), games, self.workers, self.meter, self.cancel):
            place, plan = playing.pop(report.place)
            store.keep(plan, report.summary, report.seconds)
            while recalled:
                yield recalled.popleft()
            yield place, Simulation.of(points[place], plan, report.summary, report.seconds)
        yield from recalled

    def all(self, points: Sequence[RuleSet], games: int, seed: int) -> list[Simulation]:
        results = dict(self.each(points, games, seed))
        return [results[place] for place in range(len(points))]
