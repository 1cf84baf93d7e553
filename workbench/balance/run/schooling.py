"""A run may first have to train a bot, which then has the run's cores, bar and `cancel`."""

import contextlib
import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from workbench.engine.learning.school import schooled

from .progress import Meter, metered

P = ParamSpec("P")
R = TypeVar("R")


def shows_learning(run: Callable[P, R]) -> Callable[P, R]:
    """For a function with the keywords of `simulate`. A `progress` function counts games alone."""

    @functools.wraps(run)
    def shown(*arguments: P.args, **named: P.kwargs) -> R:
        meters, jobs, cancel = list[Meter](), named.get("jobs"), named.get("cancel")

        def watch(done: int, total: int) -> None:
            if not meters:
                meters.append(bar.enter_context(metered(True, "Learning", total, even=False)))
            meters[0].advance(done - meters[0].done)
            if done == total:
                meters.clear()
                bar.close()

        watcher = watch if named.get("progress", True) is True else None
        cores = jobs if isinstance(jobs, int) and jobs > 0 else 0
        with contextlib.ExitStack() as bar, schooled(watcher, cores, cancel):  # type: ignore[arg-type]
            return run(*arguments, **named)

    return shown
