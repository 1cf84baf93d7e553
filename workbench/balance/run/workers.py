"""Where games are played: threads, processes or a Dask cluster, behind one interface."""

import atexit
import concurrent.futures
import contextlib
import functools
import operator
import os
import pickle
import signal
import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol, TypeVar

import cloudpickle

from workbench.compiler.native import builds
from workbench.errors import WorkbenchError
from workbench.gamecode.guard import cancelled_by

Summary_co = TypeVar("Summary_co", covariant=True)
Timed = tuple[Any, float]
"""A batch's summary, and the seconds that playing it took."""

_KEPT_WARM = 300
_GRACE = 0.25
"""Seconds in which a process may finish an abandoned batch before it is killed."""


class GamesTask(Protocol[Summary_co]):
    """Numbered games. It pickles, threads may share it, and its summaries add up with `+`."""

    @property
    def compiled(self) -> bool: ...

    def prepare(self) -> None: ...

    def play(self, first: int, count: int) -> Summary_co: ...


def timed(task: GamesTask[Any], first: int, count: int, later: int = 0) -> Timed:
    """`later` is how many games of the run are still to be dealt out."""
    task.prepare()
    began = time.perf_counter()
    with builds.foreseeing(later / count):
        return task.play(first, count), time.perf_counter() - began


def timed_from_bytes(task: bytes, first: int, count: int) -> Timed:
    return timed(_unpickled(task), first, count)


_unpickled = functools.lru_cache(maxsize=4)(pickle.loads)


class Workers:
    """The cores of this machine. Use it in a `with` block, for any number of runs.

    Compiled play releases the GIL and stops when asked, so it takes threads, which start at once.
    Plain Python takes processes, which can be killed.
    """

    batch_seconds = 0.05
    """Long enough to hide the cost of handing out a batch, and short enough to stop at once."""

    def __init__(self, cores: int) -> None:
        self._cores = cores
        self._pool: Any = None
        self._in_pool: set[Future[Timed]] = set()
        self._stops: weakref.WeakKeyDictionary[Future[Timed], threading.Event] = (
            weakref.WeakKeyDictionary()
        )
        self._latest: tuple[object, bytes] = None, b""

    def slots(self) -> int:
        """How many batches to have under way."""
        return max(1, self._cores - builds.cores_taken())

    def submit(self, task: GamesTask[Any], first: int, count: int, later: int) -> Future[Timed]:
        if task.compiled:
            stop = threading.Event()
            started = in_thread(cancelled_by(stop)(lambda: timed(task, first, count, later)))
            self._stops[started] = stop
            return started
        self._pool = self._pool or _warm_pool(self._cores)
        future: Future[Timed] = self._pool.submit(
            timed_from_bytes, self._pickled(task), first, count
        )
        self._in_pool = {future, *(other for other in self._in_pool if not other.done())}
        return future

    def result(self, future: Future[Timed]) -> Timed:
        try:
            return future.result()
        except concurrent.futures.BrokenExecutor:
            self._end_pool()
            raise WorkbenchError(
                "A worker process died. It may have run out of memory: try fewer jobs."
            ) from None

    def abandon(self, future: Future[Timed]) -> None:
        """Nobody will ask for this batch. A thread is stopped, and a process is left to `close`."""
        if stop := self._stops.get(future):
            stop.set()

    def close(self) -> None:
        if self._pool is None:
            return
        if concurrent.futures.wait(self._in_pool, _GRACE).not_done:
            self._end_pool()
        else:
            _idle.append((self._cores, self._pool))
            self._pool = None

    def _pickled(self, task: GamesTask[Any]) -> bytes:
        if task is not self._latest[0]:
            self._latest = task, cloudpickle.dumps(task)
        return self._latest[1]

    def _end_pool(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            pool.shutdown(kill_workers=True)

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def whole_number(name: str, number: Any, most: int) -> int:
    with contextlib.suppress(TypeError):
        if not isinstance(number, bool) and 1 <= operator.index(number) <= most:
            return int(number)
    raise WorkbenchError(f"{name} must be a whole number from 1 to {most:,}, not {number!r}.")


def in_thread(work: Callable[[], Any]) -> Future[Any]:
    """Unlike a pool's threads, this one does not keep the program from ending on Ctrl-C."""
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="workbench-games", daemon=True).start()
    return future


_idle: list[tuple[int, Any]] = []
"""Pools between runs. A run takes one for itself, so that killing it harms no other run."""


@atexit.register
def _end_idle_pools() -> None:
    """A pool that is left to the interpreter's own clean-up prints a traceback."""
    while _idle:
        _idle.pop()[1].shutdown(kill_workers=True)


def _warm_pool(cores: int) -> Any:
    import loky

    with contextlib.suppress(IndexError):
        size, pool = _idle.pop()
        if size == cores and _accepts_work(pool):
            return pool
        pool.shutdown(wait=False)
    return loky.ProcessPoolExecutor(
        cores, timeout=_KEPT_WARM, initializer=_serve, initargs=[os.getpid()]
    )


def _accepts_work(pool: Any) -> bool:
    try:
        pool.submit(int)
    except RuntimeError:
        return False
    return True


def _serve(parent: int) -> None:
    """Leave Ctrl-C, which reaches the whole process group, and standard output to the parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot end its workers itself."""
    import psutil

    with contextlib.suppress(psutil.Error):
        watched = psutil.Process(parent)
        while watched.is_running() and watched.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_GRACE)
    os._exit(1)
