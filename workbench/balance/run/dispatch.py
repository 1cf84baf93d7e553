"""Hands out batches of games and adds up what comes back.

To summarise games in a new way, write a `GamesTask` and pass it to `run` or `stream`.
"""

import concurrent.futures
import dataclasses
import math
import threading
import time
from collections.abc import Generator, Iterable
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

from workbench.errors import CancelledError as CancelledError

from .cluster import Cluster
from .progress import Meter
from .workers import GamesTask, Timed, Workers, whole_number

Summary = TypeVar("Summary")

MOST_GAMES, MOST_JOBS = 10**12, 1024
_POLL = 0.05
_GROWTH = 8
"""A batch is at most this many times the last, as a few quick games promise little."""


@dataclasses.dataclass(frozen=True)
class SoFar(Generic[Summary]):
    """The first `games` games of the task at `place`. Later ones that came back early wait, since
    short games come back first and would bias the figures."""

    place: int
    games: int
    summary: Summary
    seconds: float
    """On the clock, from when its first game began: start-up and compiling are left out."""
    finished: bool


def workers_for(jobs: int | None = None, scheduler: Any = None) -> Workers:
    """So many cores, by default all, or else the cluster of a Dask address or client."""
    import loky

    # Unlike the standard library's count, loky's respects a container's quota.
    cores = int(loky.cpu_count()) if jobs is None else whole_number("jobs", jobs, MOST_JOBS)
    return Workers(cores) if scheduler is None else Cluster(scheduler)


def checked_games(games: Any) -> int:
    return whole_number("games", games, MOST_GAMES)


def check_cancel(cancel: threading.Event | None) -> None:
    if cancel and cancel.is_set():
        raise CancelledError("The run was cancelled.")


def run(
    task: GamesTask[Summary],
    games: int,
    workers: Workers,
    meter: Meter | None = None,
    cancel: threading.Event | None = None,
) -> SoFar[Summary]:
    """Play all of one task's games."""
    (report,) = run_all([task], games, workers, meter, cancel)
    return report


def run_all(
    tasks: Iterable[GamesTask[Summary]],
    games: int,
    workers: Workers,
    meter: Meter | None = None,
    cancel: threading.Event | None = None,
) -> Generator[SoFar[Summary], None, None]:
    """Each task's last report, as it finishes."""
    return (report for report in stream(tasks, games, workers, meter, cancel) if report.finished)


def stream(
    tasks: Iterable[GamesTask[Summary]],
    games: int,
    workers: Workers,
    meter: Meter | None = None,
    cancel: threading.Event | None = None,
) -> Generator[SoFar[Summary], None, None]:
    """Play so many games of each task, in order, and report whenever one has got further."""
    games = checked_games(games)
    waiting = (_Run(place, task, games) for place, task in enumerate(tasks))
    current = next(waiting, None)
    under_way: dict[Future[Timed], tuple[_Run, int, int]] = {}
    try:
        while current or under_way:
            check_cancel(cancel)
            slots = workers.slots()
            while current and len(under_way) < slots:
                first, count = current.deal(slots)
                future = workers.submit(current.task, first, count, games - current.dealt)
                under_way[future] = current, first, count
                if current.dealt == games:
                    current = next(waiting, None)
            done, _ = concurrent.futures.wait(under_way, _POLL, "FIRST_COMPLETED")
            if meter:
                meter.advance(sum(under_way[future][2] for future in done))
            for future in done:
                owner, first, count = under_way.pop(future)
                summary, seconds = workers.result(future)
                owner.pace(count, seconds, workers.batch_seconds)
                if report := owner.take(first, count, summary):
                    yield report
    finally:
        for future in under_way:
            workers.abandon(future)


class _Run:
    """One task's games: those dealt out, and the stretches that have come back."""

    def __init__(self, place: int, task: GamesTask[Any], games: int) -> None:
        self.place, self.task, self.games = place, task, games
        self.dealt = 0
        self._size = 1
        self._began = math.inf
        self._stretches: dict[int, tuple[int, Any]] = {}
        """From the first game of each to its end and its summary."""

    def deal(self, slots: int) -> tuple[int, int]:
        first = self.dealt
        fair_share = math.ceil(self.games / slots)
        self.dealt = min(self.games, first + min(self._size, fair_share))
        return first, self.dealt - first

    def pace(self, count: int, seconds: float, aim: float) -> None:
        self._began = min(self._began, time.perf_counter() - seconds)
        self._size = max(1, int(count * aim / max(seconds, aim / _GROWTH)))

    def take(self, first: int, count: int, summary: Any) -> SoFar[Any] | None:
        end = first + count
        if end in self._stretches:
            end, later = self._stretches.pop(end)
            summary = summary + later
        for start, (stop, earlier) in self._stretches.items():
            if stop == first:
                first, summary = start, earlier + summary
                break
        self._stretches[first] = end, summary
        if first:
            return None
        seconds = time.perf_counter() - self._began
        return SoFar(self.place, end, summary, seconds, finished=end == self.games)
