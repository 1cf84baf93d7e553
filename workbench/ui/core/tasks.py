"""Work in the background, whose results are painted on the kernel's own loop."""

import asyncio
import contextlib
import contextvars
import inspect
import threading
from collections.abc import Callable, Generator, Iterator

from workbench.gamecode import guard

Work = Callable[["Task"], object]
"""Work that is a generator yields the seconds to pause for, and ends at a pause once cancelled."""


def kernel_loop() -> asyncio.AbstractEventLoop | None:
    """Outside a kernel, a loop that some library has left running would never get to paint."""
    if not guard.HAS_THREADS:
        return asyncio.get_event_loop()
    from IPython.core.getipython import get_ipython

    with contextlib.suppress(RuntimeError):
        return asyncio.get_running_loop() if get_ipython() else None
    return None


def pauses(work: Work, task: "Task") -> Iterator[float]:
    if inspect.isgenerator(steps := work(task)):
        yield from steps


class Task:
    """`work(task)` runs in a thread. It ends when `cancelled` is set, and paints through `post`.

    A browser's Python has no threads, so there it runs on the loop, from one pause to the next.
    """

    def __init__(self, tasks: "Tasks", work: Work, delay: float) -> None:
        self.cancelled = threading.Event()
        self.aside = False
        """Whether nobody asked for it, so that nobody waits for it."""
        self.learnt: float | None = None
        """The share of a bot's training that it last reported."""
        self._tasks, self._steps = tasks, self._stepping(work, delay)
        self._ended = False
        self._lock = threading.Lock()
        self._waiting: list[Callable[[], object]] = []
        self._unpainted = 0
        self.thread = threading.Thread(target=self._run, name="workbench-task", daemon=True)

    @property
    def running(self) -> bool:
        return not (self._ended or self.cancelled.is_set())

    @property
    def settled(self) -> bool:
        return self._ended and not self._unpainted

    def post(self, paint: Callable[[], object], replace: bool = False) -> None:
        """Run `paint` soon, unless the task is cancelled first. `replace` drops any that wait."""
        with self._lock:
            self._waiting[:] = [paint] if replace else [*self._waiting, paint]
            self._unpainted += 1
        self._tasks.soon(self._paint)

    def cancel(self, force: bool = False) -> None:
        """`force` also breaks into the rule or the search that it is running."""
        self.cancelled.set()
        if force:
            guard.cancel(self.thread)

    def _paint(self) -> None:
        with self._lock:
            waiting, self._waiting = self._waiting, []
        try:
            for paint in waiting:
                if not self.cancelled.is_set():
                    paint()
        finally:
            with self._lock:
                self._unpainted -= 1

    def take_turn(self, loop: asyncio.AbstractEventLoop, context: contextvars.Context) -> None:
        if self.cancelled.is_set():
            context.run(self._end)
        elif (pause := context.run(next, self._steps, None)) is None:
            self._end()
        else:
            loop.call_later(pause, self.take_turn, loop, context)

    def _run(self) -> None:
        try:
            any(map(self.cancelled.wait, self._steps))
        finally:
            self._end()

    def _stepping(self, work: Work, delay: float) -> Generator[float, None, None]:
        try:
            yield delay
            yield from pauses(work, self)
        except Exception as error:
            self.post(lambda error=error: self._tasks.report(error))  # type: ignore[misc]

    def _end(self) -> None:
        self._steps.close()
        self._ended = True


class Tasks:
    """One lock serves callbacks and painting, since a kernel may run them on different threads."""

    def __init__(self, report: Callable[[Exception], None]) -> None:
        self.report = report
        self.lock = threading.RLock()
        self._tasks: list[Task] = []
        self._closed = False
        self._loop = kernel_loop()

    def start(self, work: Work, delay: float = 0) -> Task:
        task = Task(self, work, delay)
        if self._closed:
            task.cancel()
        if self._loop and not guard.HAS_THREADS:
            self._loop.call_soon(task.take_turn, self._loop, contextvars.copy_context())
        else:
            task.thread.start()
        self._tasks = [*(earlier for earlier in self._tasks if not earlier.settled), task]
        return task

    def run(self, action: Callable[[], object]) -> None:
        with self.lock:
            try:
                action()
            except Exception as error:
                self.report(error)

    def soon(self, action: Callable[[], object]) -> None:
        if self._loop and self._loop.is_running():
            self._loop.call_soon_threadsafe(self.run, action)
        else:
            self.run(action)

    async def settled(self) -> None:
        while not all(task.settled or task.aside for task in self._tasks):
            await asyncio.sleep(0.02)

    def wait(self) -> None:
        """`settled` for code with no event loop."""
        while unsettled := [x for x in self._tasks if x.thread.is_alive() and not x.aside]:
            unsettled[0].thread.join()

    def cancel_all(self) -> None:
        for task in self._tasks:
            task.cancel(force=True)

    def close(self) -> None:
        """Cancel every task, and any that is started later."""
        self._closed = True
        self.cancel_all()
