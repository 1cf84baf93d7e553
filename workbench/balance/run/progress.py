"""A progress bar where a person is waiting, which leaves nothing behind."""

import collections
import contextlib
import math
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import htpy as h

from workbench.documents.html import render
from workbench.kit import plural

Watcher = Callable[[int, int], None]
"""Is told the games done and the games in all."""
Progress = bool | Watcher
"""True shows a bar in a terminal or in a notebook that a person is running."""

_QUIET_SECONDS = 0.5
"""A run shorter than this shows no bar."""
_REPAINT_SECONDS = 0.1
_LOG_SECONDS = 10.0
_LEAST_TIMED, _MOST_TIMED = 2.0, 30.0
"""The time left is judged from the last so many seconds."""


class Meter:
    """Counts games, and tells a watcher at most ten times a second and at the end."""

    def __init__(self, total: int, watcher: Watcher | None) -> None:
        self.done, self.total = 0, total
        self._watcher, self._told = watcher, -_REPAINT_SECONDS

    def expect(self, games: int) -> None:
        """Only so many games are still to come."""
        self.total = self.done + games

    def advance(self, games: int) -> None:
        self.done += games
        self.total = max(self.total, self.done)
        now = time.monotonic()
        if self._watcher and (now - self._told >= _REPAINT_SECONDS or self.done >= self.total):
            self._told = now
            self._watcher(self.done, self.total)


@contextlib.contextmanager
def metered(progress: Progress, title: str, total: int, even: bool = True) -> Iterator[Meter]:
    """A run whose games are not `even` in length shows a share of the work, and no count."""
    if callable(progress) or not progress:
        yield Meter(total, progress if callable(progress) else None)
        return
    with contextlib.ExitStack() as stack:
        began, bars = time.monotonic(), list[Watcher]()

        def watch(done: int, games: int) -> None:
            if not bars and done < games and time.monotonic() - began > _QUIET_SECONDS:
                bars.append(stack.enter_context(_bar(title, even)))
            for bar in bars:
                bar(done, games)

        yield Meter(total, watch)


class ProgressBar:
    """A bar with the count and the time left. Compiling, before the first game, is not timed."""

    def __init__(self, even: bool = True, clock: Callable[[], float] = time.monotonic) -> None:
        self._even, self._clock = even, clock
        self._marks = collections.deque[tuple[float, int]]()

    def html(self, done: int, total: int) -> h.Node:
        bar = h.progress(value=done, max=total, style="vertical-align:middle")
        return bar, " ", _counted(done, total, self._even), done > 0 and self._left(done, total)

    def _left(self, done: int, total: int) -> str:
        self._marks.append((now := self._clock(), done))
        while len(self._marks) > 2 and now - self._marks[1][0] > _MOST_TIMED:
            self._marks.popleft()
        then, done_then = self._marks[0]
        if now - then < _LEAST_TIMED or done in (done_then, total):
            return ""
        seconds = (total - done) * (now - then) / (done - done_then)
        if seconds < 55:
            return f", about {5 * math.ceil(seconds / 5)} seconds left"
        return f", about {plural(round(seconds / 60), 'minute')} left"


def _counted(done: int, total: int, even: bool) -> str:
    if not done:
        return "starting (a first run compiles the rules)"
    return f"{done:,} of {total:,} games" if even else f"{100 * done // total}% of the work"


def _bar(title: str, even: bool) -> contextlib.AbstractContextManager[Watcher]:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if kernel := getattr(shell, "kernel", None):
        # Tools that run a whole notebook take no input, and must store no bar.
        if kernel.get_parent().get("content", {}).get("allow_stdin"):
            return _notebook_bar(title, even)
        return contextlib.nullcontext(lambda done, total: None)
    if sys.stderr is not None and sys.stderr.isatty():
        return _terminal_bar(title, even)
    return contextlib.nullcontext(_log_lines(title, even))


@contextlib.contextmanager
def _terminal_bar(title: str, even: bool) -> Iterator[Watcher]:
    from rich import console, progress

    bar = progress.Progress(
        progress.TextColumn(title, markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.description}"),
        progress.TimeRemainingColumn(),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=1)
    with bar:
        yield lambda done, total: bar.update(
            task, completed=done, total=total, description=_counted(done, total, even)
        )


@contextlib.contextmanager
def _notebook_bar(title: str, even: bool) -> Iterator[Watcher]:
    from IPython.display import DisplayHandle

    handle: Any = DisplayHandle()
    bar = ProgressBar(even)
    handle.display({"text/html": ""}, raw=True)

    def paint(done: int, total: int) -> None:
        handle.update({"text/html": render([title, " ", bar.html(done, total)])}, raw=True)

    try:
        yield paint
    finally:
        handle.update({"text/html": ""}, raw=True)


def _log_lines(title: str, even: bool) -> Watcher:
    """Standard error is a file or a pipe: write a line now and then."""
    written = time.monotonic()

    def write(done: int, total: int) -> None:
        nonlocal written
        if time.monotonic() - written >= _LOG_SECONDS:
            written = time.monotonic()
            print(f"{title}: {_counted(done, total, even)}", file=sys.stderr, flush=True)

    return write
