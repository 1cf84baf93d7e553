"""The one question that the screen asks before it writes over a file."""

import dataclasses
import functools
import hashlib
import os
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path

from workbench.files.atomic import FilePath, as_path

from ..core.session import Session


@dataclasses.dataclass(frozen=True)
class Contents:
    """What a file holds. It may be written over by an equal `thing` that keeps its `notes`."""

    thing: object
    notes: str = ""


_known: weakref.WeakKeyDictionary[Session, dict[str, tuple[Contents, bytes]]]
_known = weakref.WeakKeyDictionary()


def remember(session: Session, path: FilePath, contents: Contents) -> None:
    """Note that a file has just been opened or saved."""
    file = as_path(path)
    _known.setdefault(session, {})[os.path.realpath(file)] = contents, _checksum(file)


def write_or_ask(
    session: Session, paths: Sequence[Path], contents: Contents, write: Callable[[], object]
) -> None:
    """Call `write`, which fills these files: at once if that loses nothing, or else on request."""

    def attempt(agreed: dict[Path, bytes]) -> None:
        found = {path: _checksum(path) for path in paths if os.path.isfile(path)}  # noqa: PTH113
        at_risk = {
            path: reason
            for path, checksum in found.items()
            if checksum != agreed.get(path) and (reason := _risk(session, path, checksum, contents))
        }
        if not at_risk:
            write()
            for path in paths:
                remember(session, path, contents)
            return
        (path, reason), *others = at_risk.items()
        more = f" Also in the way: {', '.join(other.name for other, _ in others)}." * bool(others)
        label = "Replace them" if others else "Replace it"
        session.tell(f"{path} {reason}.{more}", offer=(label, functools.partial(attempt, found)))

    attempt({})


def _risk(session: Session, path: Path, checksum: bytes, new: Contents) -> str:
    """Why the designer should be asked about a file, or nothing."""
    old, then = _known.get(session, {}).get(os.path.realpath(path), (None, b""))
    if old is None or not checksum:
        return "already exists"
    if checksum != then:
        return "already exists, and has been changed elsewhere"
    same = old.thing == new.thing and old.notes in new.notes
    return "" if same else "already exists, and holds other work"


def _checksum(path: Path) -> bytes:
    """Empty if the file cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        return b""
