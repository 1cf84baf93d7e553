"""Runs a game's own code so that a crash or an endless loop becomes a message with its line."""

import contextlib
import ctypes
import sysconfig
import threading
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

from workbench.errors import RuleError, WorkbenchError

PATIENCE = 20.0
"""Seconds that one rule may run."""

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


@contextlib.contextmanager
def guarded(seconds: float = 0, progress: Callable[[], object] = lambda: 0) -> Iterator[None]:
    """Stop the block once `progress` has stood still for `seconds`, by default `PATIENCE`."""
    seconds = seconds or PATIENCE
    done, lock, runner = threading.Event(), threading.Lock(), threading.get_ident()

    def watch() -> None:
        seen = progress()
        while not done.wait(seconds):
            if seen == (seen := progress()):
                with lock:
                    if not done.is_set():
                        ctypes.pythonapi.PyThreadState_SetAsyncExc(
                            ctypes.c_ulong(runner), ctypes.py_object(_OutOfTime)
                        )
                return

    threading.Thread(target=watch, daemon=True).start()
    try:
        try:
            yield
        finally:
            with lock:
                done.set()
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
