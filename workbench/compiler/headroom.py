"""Room for the deep recursion and the many small objects of a translation.

Both limits belong to the process, so the last thread to finish puts them back.
"""

import contextlib
import gc
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

_lock = threading.Lock()
_earlier: dict[Callable[..., None], list[tuple[Any, ...]]] = {}


@contextlib.contextmanager
def _raised(
    change: Callable[..., None], now: Callable[[], tuple[Any, ...]], to: int
) -> Iterator[None]:
    with _lock:
        _earlier.setdefault(change, []).append(now())
        change(max(to, now()[0]))
    try:
        yield
    finally:
        with _lock:
            change(*_earlier[change].pop())


def collector_held_back() -> contextlib.AbstractContextManager[None]:
    """Python's collector would take a sixth of the time of work that keeps what it makes."""
    return _raised(gc.set_threshold, gc.get_threshold, 1_000_000)


@contextlib.contextmanager
def deep_recursion() -> Iterator[None]:
    limit = _raised(sys.setrecursionlimit, lambda: (sys.getrecursionlimit(),), 10_000)
    with limit, collector_held_back():
        yield
