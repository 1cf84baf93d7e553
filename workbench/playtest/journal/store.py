"""Where a game's entries lie: a file each, so that one cannot damage another."""

import contextlib
import functools
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import filelock

from workbench.documents.document import slug
from workbench.errors import WorkbenchError
from workbench.files.atomic import FilePath, as_path
from workbench.folders import cache_folder, shipped_folder, state_folder

from .entries import JournalEntry, read_entry, write_entry

FOLDER = "journal"
_PATIENCE = 5
"""Seconds to wait while another workbench writes."""


class EntryStore:
    """What `folder` cannot take goes to the state folder, and is read from there with the rest."""

    def __init__(self, game: str, folder: FilePath = FOLDER) -> None:
        root = Path(os.path.realpath(as_path(folder)))
        name = slug(game)[:80] or "game"
        self._mark = hashlib.sha256(os.fsencode(root)).hexdigest()[:16]
        spare = state_folder() / "journals" / self._mark / name
        # The workbench's own source and notebooks are no designer's project.
        notebooks = shipped_folder("notebooks")
        ours = root.parent in (notebooks, notebooks.parent)
        self.folders = [spare] if ours else [root / name, spare]

    def read(self) -> tuple[list[JournalEntry], list[str]]:
        """The entries, newest first, and why any file could not be read."""
        entries, problems = dict[str, JournalEntry](), []
        for folder in self.folders:
            try:
                paths = sorted(x for x in folder.iterdir() if x.suffix == ".json")
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                problems.append(f"Cannot read {folder}: {error.strerror}.")
                continue
            for path in (path for path in paths if not path.name.startswith(".")):
                try:
                    entries.setdefault(path.stem, _entry_at(path))
                except WorkbenchError as error:
                    if os.path.lexists(path):  # Else another workbench has just removed it.
                        problems.append(f"One entry is left out. {error}")
        return sorted(entries.values(), key=lambda it: (it.date, it.id), reverse=True), problems

    def add(self, entry: JournalEntry) -> JournalEntry:
        """One that is there already keeps its date, and takes any new reason and names."""
        with self._alone():
            while path := self._path(entry.id):
                try:
                    old = read_entry(path)
                except WorkbenchError:  # It may be a newer release's, and stays as it is.
                    entry = entry.model_copy(update={"id": entry.id + "b"})
                else:
                    return self._rewritten(path, old, _news(entry))
            *usual, last = (folder / f"{entry.id}.json" for folder in self.folders)
            for path in usual:
                with contextlib.suppress(WorkbenchError):
                    write_entry(path, entry)
                    return entry
            write_entry(last, entry)
            return entry

    def rename(self, entry: JournalEntry) -> None:
        """Give the kept entry the names of this one, unless it has been removed."""
        with self._alone():
            if path := self._path(entry.id):
                self._rewritten(path, read_entry(path), _news(entry))

    def change(self, name: str, **fields: Any) -> None:
        with self._alone():
            if not (path := self._path(name)):
                raise WorkbenchError("That entry is no longer in the journal.")
            self._rewritten(path, read_entry(path), fields)

    def remove(self, name: str, unless_annotated: bool = False) -> None:
        with self._alone():
            while path := self._path(name):
                if unless_annotated and read_entry(path).reason:
                    return
                try:
                    path.unlink(missing_ok=True)
                except OSError as error:
                    raise WorkbenchError(f"Cannot remove {path}: {error.strerror}.") from None

    def _path(self, name: str) -> Path | None:
        return next(filter(os.path.lexists, (x / f"{name}.json" for x in self.folders)), None)

    @staticmethod
    def _rewritten(path: Path, old: JournalEntry, fields: dict[str, Any]) -> JournalEntry:
        if (new := old.model_copy(update=fields)) != old:
            write_entry(path, new)
        return new

    @contextlib.contextmanager
    def _alone(self) -> Iterator[None]:
        """Where nothing can be locked, or the wait is in vain, each write is still whole."""
        with contextlib.ExitStack() as held:
            with contextlib.suppress(OSError):
                (locks := cache_folder() / "locks").mkdir(parents=True, exist_ok=True)
                held.enter_context(filelock.FileLock(locks / self._mark, timeout=_PATIENCE))
            yield


def _news(entry: JournalEntry) -> dict[str, Any]:
    named = entry.baseline.name or entry.variant.name or entry.variant.notes
    fields = ["baseline", "variant", "verdict"] * bool(named) + ["reason"] * bool(entry.reason)
    return {name: getattr(entry, name) for name in fields}


def _entry_at(path: Path) -> JournalEntry:
    with contextlib.suppress(OSError):
        found = path.stat()
        return _remembered(path, found.st_ino, found.st_mtime_ns, found.st_size)
    return read_entry(path)


@functools.lru_cache(1024)
def _remembered(path: Path, *state: int) -> JournalEntry:
    return read_entry(path)
