"""Finished points on disk, from which a stopped sweep or search resumes.

An entry is named after the machine code, the values, the bots and the seed that played it, and
after the code that measured it, so an edit to any of them is never served an old result. Plain
Python can depend on anything, and is not stored. A missing or damaged entry is played again.
"""

import contextlib
import hashlib
import json
from collections import Counter
from pathlib import Path

import numpy as np

from workbench.engine.folders import cache_folder

from .sums import Sums
from .tally import Plan, Tally

_MOST_ENTRIES = 10_000
_MEASURING_CODE = b"".join(
    Path(__file__).with_name(name).read_bytes()
    for name in ("measures.py", "store.py", "sums.py", "tally.py")
)


def recall(plan: Plan, games: int) -> tuple[Tally, float] | None:
    """The tally, and the seconds that it took then."""
    if (path := _path(plan, games)) is None:
        return None
    try:
        checksum, _, text = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    if checksum != _checksum(text):
        return None
    decisions, simulations, lengths, totals, products, seconds = json.loads(text)
    sums = Sums(np.array(totals, object), np.array(products, object))
    return Tally(games, decisions, simulations, Counter(dict(lengths)), sums), seconds


def keep(plan: Plan, tally: Tally, seconds: float) -> None:
    if (path := _path(plan, tally.games)) is None:
        return
    counts = [tally.decisions, tally.simulations, sorted(tally.lengths.items())]
    sums = [tally.sums.totals.tolist(), tally.sums.products.tolist()]
    text = json.dumps([*counts, *sums, seconds]).encode()
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_checksum(text) + b"\n" + text)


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


def _path(plan: Plan, games: int) -> Path | None:
    if not (fingerprint := plan.job.fingerprint):
        return None
    name = _checksum(_MEASURING_CODE + repr((fingerprint, plan.layout, games)).encode())
    return _folder() / f"{name.decode()}.point"


def _checksum(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest()[:40].encode()
