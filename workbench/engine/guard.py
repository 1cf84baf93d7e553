"""Runs a game's own code so that a crash or an endless loop becomes a message with its line."""

import contextlib
import ctypes
import dataclasses
import functools
import os
import sysconfig
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

from workbench.errors import RuleError, WorkbenchError

PATIENCE = 15.0
"""Seconds that one rule may run."""
_TICK = 0.25

_PACKAGE = Path(__file__).resolve().parents[1]
_LIBRARIES = (
    str(_PACKAGE),
    *(sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib")),
    "<frozen",
    "<redeal",
)


class _OutOfTime(BaseException):
    """Not an Exception, so that a rule's own `except` does not swallow it."""


def is_game_code(filename: str) -> bool:
    return filename.startswith(str(_PACKAGE / "games")) or not filename.startswith(_LIBRARIES)


class _Cancelled(BaseException):
    pass


@dataclasses.dataclass(eq=False)
class _Watch:
    thread: int
    seconds: float
    progress: Callable[[], object]
    seen: object = None
    idle: float = 0


_lock = threading.Lock()
_watches: set[_Watch] = set()


def _interrupt(watch: _Watch, error: type[BaseException]) -> None:
    _watches.discard(watch)
    thread = ctypes.c_ulong(watch.thread)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(error))


@functools.cache
def _start_watching(process: int) -> None:
    """One thread in each process. It counts its own ticks, so a laptop's sleep is no time."""

    def keep_watch() -> None:
        while True:
            time.sleep(_TICK)
            with _lock:
                for watch in list(_watches):
                    before, watch.seen = watch.seen, watch.progress()
                    watch.idle = watch.idle + _TICK if watch.seen == before else 0
                    if watch.idle >= watch.seconds:
                        _interrupt(watch, _OutOfTime)

    threading.Thread(target=keep_watch, name="workbench-guard", daemon=True).start()


def cancel(thread: threading.Thread) -> None:
    """Stop the rule that a thread is running, if it seems stuck in one."""
    with _lock:
        for watch in [watch for watch in _watches if watch.thread == thread.ident][:1]:
            if watch.idle:
                _interrupt(watch, _Cancelled)


@contextlib.contextmanager
def guarded(seconds: float = 0, progress: Callable[[], object] = lambda: 0) -> Iterator[None]:
    """Stop the block once `progress` has stood still for `seconds`, by default `PATIENCE`."""
    watch = _Watch(threading.get_ident(), seconds := seconds or PATIENCE, progress)
    try:
        try:
            with _lock:
                _watches.add(watch)
            _start_watching(os.getpid())
            yield
        finally:
            with _lock:
                _watches.discard(watch)
    except _Cancelled as error:
        raise RuleError(f"{_where(error)}a rule was stopped before it had ended.") from None
    except WorkbenchError:
        raise
    except _OutOfTime as error:
        raise RuleError(
            f"{_where(error)}a rule was stopped after {seconds:g} seconds. Does a loop never end?"
        ) from None
    except SyntaxError as error:
        raise RuleError(f"{error.filename}, line {error.lineno}: {error.msg}.") from error
    except Exception as error:
        raise RuleError(f"{_where(error)}{type(error).__name__}: {error}") from error


def _where(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if is_game_code(frame.filename)]
    return f"{own[-1].filename}, line {own[-1].lineno}, in {own[-1].name}: " if own else ""
