"""Writing that a kill or a full disk cannot leave half done."""

import contextlib
import errno
import os
import re
import secrets
import stat
import sys
import time
from pathlib import Path
from typing import BinaryIO

from workbench.errors import WorkbenchError

FilePath = str | os.PathLike[str]
_TIME_TO_LOCK = 60
"""Seconds for which an empty draft may be one that its writer is about to lock."""


def as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or "\0" in str(path):
        raise WorkbenchError(f'A file is given by its path, such as "cards.csv", not {path!r}.')
    return Path(os.path.expanduser(path))  # noqa: PTH111  Path's own raises on "~nobody".


def is_lasting(path: FilePath) -> bool:
    """An upload is not: it is a new copy each time, which is shown under the designer's name."""
    return str(path) == os.fspath(path)


def with_ending(path: FilePath, *endings: str) -> Path:
    """The path, with the first ending added unless it has one of them. "v1.2" has none."""
    file = as_path(path)
    return file if file.suffix.lower() in endings else Path(f"{file}{endings[0]}")


def write_atomic(path: FilePath, data: bytes) -> None:
    """Afterwards the file holds either all of `data` or all that it held before."""
    target = Path(os.path.realpath(as_path(path)))
    draft = target.parent / f".{target.name[:40]}.{secrets.token_hex(4)}.workbench.tmp"
    try:
        mode = _mode_of(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        _clear_drafts(target)
        with draft.open("xb") as file:
            with contextlib.suppress(OSError):  # Where nothing can be locked, nothing is cleared.
                _lock(file)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
            if mode is not None:
                with contextlib.suppress(OSError):  # Some memory sticks and shares have no modes.
                    draft.chmod(mode)
            if sys.platform == "win32":
                file.close()
            draft.replace(target)
    except OSError as error:
        hint = " Is it open in another program?" if isinstance(error, PermissionError) else ""
        raise WorkbenchError(
            f"Cannot write {path}: {error.strerror or error}.{hint} Nothing was changed."
        ) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _clear_drafts(target: Path) -> None:
    """Remove what killed writers left beside a file. A live writer has its draft locked."""
    own, code = re.escape(target.name[:40]), r"\.[0-9a-f]{8}"
    ours = re.compile(rf"\.(?:.*{code}\.workbench|{own}{code})\.tmp", re.S)
    drafts = []
    with contextlib.suppress(OSError), os.scandir(target.parent) as entries:
        drafts = [x for x in entries if ours.fullmatch(x.name) and x.is_file(follow_symlinks=False)]
    for draft in map(Path, drafts):
        with contextlib.suppress(OSError):
            found = draft.stat()
            if found.st_size or time.time() - found.st_mtime > _TIME_TO_LOCK:
                with draft.open("r+b") as file:
                    _lock(file)
                draft.unlink()


def _lock(file: BinaryIO) -> None:
    """Until it is closed, or its process dies. Windows removes no open file, and needs no lock."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _mode_of(target: Path) -> int | None:
    """The permissions of the file about to be replaced. A rename would replace anything."""
    if not target.exists():
        return None
    if not target.is_file():
        raise OSError(errno.EINVAL, "it is a folder" if target.is_dir() else "it is no plain file")
    if not os.access(target, os.W_OK):
        raise OSError(errno.EROFS, "it is read-only")
    return stat.S_IMODE(target.stat().st_mode)
