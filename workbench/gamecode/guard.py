"""Runs a game's own code so that a crash or an endless loop becomes a message with its line."""

import contextlib
import contextvars
import ctypes
import dataclasses
import functools
import os
import signal
import site
import sys
import sysconfig
import threading
import time
import traceback
import weakref
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Protocol

from workbench.errors import CancelledError, RuleError, WorkbenchError

PATIENCE = 15.0
"""Seconds that one rule may run."""
LONGEST_GAME = 600.0
"""Seconds that one simulated game may take, apart from its searches."""
HAS_THREADS = sys.platform != "emscripten"
"""A browser's Python has none. See `count_interrupts`."""
_TICK = 0.1

_PACKAGE = Path(__file__).resolve().parents[1]
_GAMES = str(_PACKAGE / "games")
_LIBRARIES = (
    f"{_PACKAGE}{os.sep}",
    *(sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib")),
    *site.getsitepackages(),
    *filter(None, [site.getusersitepackages()]),
    "<frozen",
    "<redeal",
)


class OutOfTimeError(RuleError):
    """A rule or a game that did not end."""


class EngineError(WorkbenchError):
    """A failure in the workbench's own code, with no line of the game's under way."""


class Machine(Protocol):
    """Compiled code, which cannot be broken into, but can be asked to stop."""

    def stop(self) -> None: ...

    @property
    def line(self) -> str:
        """Where in the game it then was."""


class _Stopped(BaseException):
    """Not an Exception, so that a rule's own `except` does not swallow it."""


@dataclasses.dataclass(eq=False)
class _Watch:
    thread: threading.Thread
    cancel: threading.Event | None
    seconds: float
    progress: Callable[[], object]
    machine: Machine | None
    seen: object = None
    idle: float = 0
    ticks: int = 0
    stopped: bool = False

    @property
    def cancelled(self) -> bool:
        return self.thread in _cancelled or (self.cancel is not None and self.cancel.is_set())


_lock = threading.Lock()
_watches: list[_Watch] = []
_cancelled: weakref.WeakSet[threading.Thread] = weakref.WeakSet()
_cancel: contextvars.ContextVar[threading.Event | None] = contextvars.ContextVar(
    "cancel", default=None
)


def is_game_code(filename: str) -> bool:
    return filename.startswith(_GAMES) or not filename.startswith(_LIBRARIES)


def cancel(thread: threading.Thread) -> None:
    """Stop the rule that a thread is running, and any that it would run later."""
    _cancelled.add(thread)


@contextlib.contextmanager
def cancelled_by(event: threading.Event | None) -> Iterator[None]:
    """Once the event is set, any rule that the block runs ends with a `CancelledError`."""
    token = _cancel.set(event or _cancel.get())
    try:
        yield
    finally:
        _cancel.reset(token)


@contextlib.contextmanager
def guarded(
    seconds: float = 0,
    progress: Callable[[], object] = lambda: 0,
    machine: Machine | None = None,
    what: str = "a rule",
) -> Iterator[None]:
    """Stop the block once `progress` has stood still for `seconds`, by default `PATIENCE`."""
    watch = _Watch(
        threading.current_thread(), _cancel.get(), seconds or PATIENCE, progress, machine
    )
    if watch.cancelled:
        raise CancelledError("The run was cancelled.")
    where = ""
    try:
        try:
            with _lock:
                _watches.append(watch)
            _start_watching(os.getpid())
            yield
        finally:
            _forget(watch)
    except _Stopped as error:
        if not watch.stopped:
            raise
        where = _where(error)
    except WorkbenchError:
        raise
    except SyntaxError as error:
        raise RuleError(f"{error.filename}, line {error.lineno}: {error.msg}.") from error
    except (Exception, SystemExit) as error:
        raise _explained(error) from error
    else:
        if not (watch.stopped and machine):
            return
        where = f"{machine.line}: " * bool(machine.line)
    if watch.cancelled:
        raise CancelledError(f"{where}a rule was stopped before it had ended.")
    advice = "Does a loop never end?" if what == "a rule" else "Its rules or bots do too much work."
    raise OutOfTimeError(f"{where}{what} was stopped after {watch.seconds:g} seconds. {advice}")


@contextlib.contextmanager
def playing(
    games: Callable[[], object],
    decisions: Callable[[], object],
    patience: float = 0,
    machine: Machine | None = None,
) -> Iterator[None]:
    """Guard both each decision and each whole game. `games` changes with each game or search."""
    with (
        guarded(LONGEST_GAME, games, machine, "a game"),
        guarded(patience, lambda: (games(), decisions()), machine),
    ):
        yield


def _forget(watch: _Watch) -> None:
    """An exception that is on its way arrives here at the latest, as the lock is released.

    It cannot be withdrawn: after that, Python 3.11 hangs under a debugger or a profiler.
    """
    with _lock:
        if watch in _watches:
            _watches.remove(watch)


def _break_into(thread: threading.Thread) -> None:
    ident = ctypes.c_ulong(thread.ident or 0)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(_Stopped))


@functools.cache
def _start_watching(process: int) -> None:
    """One thread in each process. It counts its own ticks, so a laptop's sleep is no time."""

    def keep_watch() -> None:
        while True:
            time.sleep(_TICK)
            with _lock:
                _tick()

    if HAS_THREADS:
        threading.Thread(target=keep_watch, name="workbench-guard", daemon=True).start()


def count_interrupts() -> None:
    """Without threads, take each SIGINT for a tick. The handler runs inside the guarded block."""
    signal.signal(signal.SIGINT, lambda *_: None if _lock.locked() else _tick())


def _tick() -> None:
    """A short block is left to end by itself, as the next one will notice a cancel."""
    innermost = {watch.thread: watch for watch in _watches}
    for watch in list(_watches):
        before, watch.seen = watch.seen, watch.progress()
        watch.idle = watch.idle + _TICK if watch.seen == before else 0
        watch.ticks += 1
        due = watch.cancelled and watch is innermost[watch.thread] and watch.ticks > 1
        if due or watch.idle >= watch.seconds:
            watch.stopped = True
            _watches.remove(watch)
            if watch.machine:
                watch.machine.stop()
            else:
                _break_into(watch.thread)


def _explained(error: BaseException) -> WorkbenchError:
    """The kit raises on a game's behalf. Anything else outside the game may be our own fault."""
    what = f"{type(error).__name__}: {error}".removesuffix(": ")
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if frame.filename.startswith(_LIBRARIES[0])]
    if (where := _where(error)) or Path(ours[-1].filename).is_relative_to(_PACKAGE / "kit"):
        return RuleError(where + what)
    file = Path(ours[-1].filename).relative_to(_PACKAGE.parent).as_posix()
    return EngineError(
        f"The workbench failed in its own code ({file}, line {ours[-1].lineno}): {what}. Either a "
        "function of the game takes or returns something other than the kit's manual describes, "
        "or this is a fault of the workbench."
    )


def _where(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if is_game_code(frame.filename)]
    return f"{own[-1].filename}, line {own[-1].lineno}, in {own[-1].name}: " if own else ""
