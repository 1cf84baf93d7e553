"""Room for the deep recursion and the many small objects of a translation."""

import contextlib
import gc
import sys
import threading
from collections.abc import Iterator

_deepening = threading.Lock()
_limits: list[tuple[int, tuple[int, int, int]]] = []


@contextlib.contextmanager
def deep_recursion() -> Iterator[None]:
    """Python's collector is held back too, as it would take a sixth of the time.

    Both limits belong to the process, so the last thread to finish puts them back.
    """
    with _deepening:
        _limits.append((sys.getrecursionlimit(), gc.get_threshold()))
        sys.setrecursionlimit(max(_limits[0][0], 10_000))
        gc.set_threshold(1_000_000)
    try:
        yield
    finally:
        with _deepening:
            depth, thresholds = _limits.pop()
            sys.setrecursionlimit(depth)
            gc.set_threshold(*thresholds)
