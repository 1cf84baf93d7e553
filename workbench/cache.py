"""Entries on disk that can be made again. One that is damaged or missing costs only time."""

import contextlib
import hashlib
import os
from pathlib import Path

_CHECKSUM = hashlib.sha256().digest_size


def recall(path: Path) -> bytes | None:
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    with contextlib.suppress(OSError):  # A cache that cannot be written can still be read.
        os.utime(path)
    data = stored[_CHECKSUM:]
    return data if hashlib.sha256(data).digest() == stored[:_CHECKSUM] else None


def keep(path: Path, data: bytes) -> None:
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(hashlib.sha256(data).digest() + data)


def prune(folder: Path, most: int, kept: int) -> None:
    """Once there are more than `most` entries, only those last used are `kept`."""
    with contextlib.suppress(OSError):
        if len(entries := list(folder.iterdir())) > most:
            for old in sorted(entries, key=lambda path: -path.stat().st_mtime)[kept:]:
                old.unlink(missing_ok=True)
