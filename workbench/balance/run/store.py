"""Finished points on disk, from which a stopped sweep or search resumes.

An entry is named after the machine code, the values, the bots and the seed that played it, and
after the code that measured it, so an edit to any of them is never served an old result. Plain
Python can depend on anything, and is not stored. A missing or damaged entry is played again.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from workbench import cache
from workbench.folders import cache_folder

from ..stats.sums import Sums
from .tally import Plan, RunTally

_MOST_ENTRIES = 10_000
_MEASURING_CODE = b"".join(
    Path(__file__).parents[1].joinpath(name).read_bytes()
    for name in ("stats/measures.py", "stats/sums.py", "run/store.py", "run/tally.py")
)


def recall(plan: Plan, games: int) -> tuple[RunTally, float] | None:
    """The tally, and the seconds that it took then."""
    if (text := read([plan], games)) is None:
        return None
    decisions, simulations, lengths, replayed, *both, seconds = json.loads(text)
    sums, curves = (Sums(*(np.array(part, object) for part in each)) for each in both)
    lengths, replayed = Counter(dict(lengths)), Counter(dict(replayed))
    return RunTally(games, decisions, simulations, lengths, sums, replayed, curves), seconds


def keep(plan: Plan, tally: RunTally, seconds: float) -> None:
    counts = [
        tally.decisions,
        tally.simulations,
        *(sorted(x.items()) for x in (tally.lengths, tally.replayed)),
    ]
    sums = [[it.totals.tolist(), it.products.tolist()] for it in (tally.sums, tally.curves)]
    write([plan], tally.games, json.dumps([*counts, *sums, seconds]).encode())


def read(plans: Sequence[Plan], games: int, code: bytes = b"") -> bytes | None:
    """An entry as it was written. `code` is the source of any further measuring."""
    return cache.recall(path) if (path := _path(plans, games, code)) else None


def write(plans: Sequence[Plan], games: int, data: bytes, code: bytes = b"") -> None:
    if path := _path(plans, games, code):
        cache.keep(path, data)


def prune() -> None:
    cache.prune(cache_folder() / "points", _MOST_ENTRIES, _MOST_ENTRIES // 2)


def _path(plans: Sequence[Plan], games: int, code: bytes) -> Path | None:
    played = [(plan.job.fingerprint, plan.layout) for plan in plans]
    if not all(fingerprint for fingerprint, _ in played):
        return None
    name = hashlib.sha256(_MEASURING_CODE + code + repr((played, games)).encode()).hexdigest()
    return cache_folder() / "points" / f"{name[:40]}.point"
