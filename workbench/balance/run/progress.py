"""A progress bar where a person is waiting, which leaves nothing behind."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import htpy as h

from workbench.documents.html import render

Watcher = Callable[[int, int], None]
"""Is told the games done and the games in all."""
Progress = bool | Watcher
"""True shows a bar in a terminal or in a notebook that a person is running."""

_QUIET_SECONDS = 0.5
"""A run shorter than this shows no bar."""
_REPAINT_SECONDS = 0.1
_LOG_SECONDS = 10.0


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


def progress_html(done: int, total: int, even: bool = True) -> h.Node:
    bar = h.progress(value=done, max=total, style="vertical-align:middle")
    return bar, " ", _counted(done, total, even)


def _counted(done: int, total: int, even: bool) -> str:
    if not done:
        return "starting (a first run compiles the rules)"
    return f"{done:,} of {total:,} games" if even else f"about {100 * done // total}% of the work"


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
    handle.display({"text/html": ""}, raw=True)

    def paint(done: int, total: int) -> None:
        handle.update(
            {"text/html": render([title, " ", progress_html(done, total, even)])}, raw=True
        )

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
