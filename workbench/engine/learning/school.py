"""Who watches a bot's training, and how many cores it may take."""

import contextlib
import contextvars
import threading
from collections.abc import Callable, Iterator

from workbench.gamecode.guard import cancelled_by

Watch = Callable[[int, int], None]
"""Is told the work done and the work in all. It may raise, to stop the training."""
school = contextvars.ContextVar[tuple[Watch | None, int]]("school", default=(None, 0))


@contextlib.contextmanager
def schooled(
    watch: Watch | None, cores: int = 0, cancel: threading.Event | None = None
) -> Iterator[None]:
    """For any training in the block. What is not given stays: at first, no watch and all cores."""
    token = school.set((watch or school.get()[0], cores or school.get()[1]))
    try:
        with cancelled_by(cancel):
            yield
    finally:
        school.reset(token)
