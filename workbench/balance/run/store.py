"""Finished points on disk, from which a stopped sweep or search resumes.

An entry is named after the machine code, the values, the bots and the seed that played it, and
after the code that measured it, so an edit to any of them is never served an old result. Plain
Python can depend on anything, and is not stored. A missing or damaged entry is played again.
"""

import contextlib
import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from workbench.balance.stats.sums import Sums
from workbench.folders import cache_folder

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
    decisions, simulations, lengths, replayed, totals, products, seconds = json.loads(text)
    sums = Sums(np.array(totals, object), np.array(products, object))
    lengths, replayed = Counter(dict(lengths)), Counter(dict(replayed))
    return RunTally(games, decisions, simulations, lengths, sums, replayed), seconds


def keep(plan: Plan, tally: RunTally, seconds: float) -> None:
    counts = [
        tally.decisions,
        tally.simulations,
        *(sorted(x.items()) for x in (tally.lengths, tally.replayed)),
    ]
    sums = [tally.sums.totals.tolist(), tally.sums.products.tolist()]
    write([plan], tally.games, json.dumps([*counts, *sums, seconds]).encode())


def read(plans: Sequence[Plan], games: int, code: bytes = b"") -> bytes | None:
    """An entry as it was written. `code` is the source of any further measuring."""
    if (path := _path(plans, games, code)) is None:
        return None
    try:
        checksum, _, data = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    return data if checksum == _checksum(data) else None


def write(plans: Sequence[Plan], games: int, data: bytes, code: bytes = b"") -> None:
    if path := _path(plans, games, code):
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(_checksum(data) + b"\n" + data)


def prune() -> None:
    """Forget the oldest entries, once there are too many."""
    with contextlib.suppress(OSError):
        entries = list(_folder().glob("*.point"))
        if len(entries) > _MOST_ENTRIES:
            entries.sort(key=lambda path: path.stat().st_mtime)
            for path in entries[: len(entries) - _MOST_ENTRIES // 2]:
                path.unlink(missing_ok=True)


def _folder() -> Path:
    return cache_folder() / "points"


def _path(plans: Sequence[Plan], games: int, code: bytes) -> Path | None:
    played = [(plan.job.fingerprint, plan.layout) for plan in plans]
    if not all(fingerprint for fingerprint, _ in played):
        return None
    name = _checksum(_MEASURING_CODE + code + repr((played, games)).encode())
    return _folder() / f"{name.decode()}.point"


def _checksum(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest()[:40].encode()
