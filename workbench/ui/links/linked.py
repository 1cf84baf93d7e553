"""The kinds of file that can be linked: which files each covers, and what a save of it means."""

import ast
import contextlib
import dataclasses
import datetime
import os
import threading
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from workbench.engine.rulesets.registry import (
    data_folder,
    edition_of,
    load_game,
    module_folder,
    sheet_file,
)
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.atomic import FilePath, as_path
from workbench.files.kinds import SHEET, file_meant, kind_of
from workbench.files.sheets import read_cards
from workbench.files.sheets.reader.reading import SheetSource, split_tab
from workbench.files.text import MEGABYTE, read_bytes
from workbench.files.variants import VARIANT, read_variant
from workbench.gamecode.editions import Edition
from workbench.gamecode.guard import guarded
from workbench.kit import Game
from workbench.kit.flow.rewriting.parsing import syntax_tree

from ..core.merging import merged

PAUSES = 0.25, 0.25, 0.5
"""Seconds to wait for a file that seems to be in the middle of being written."""
_LARGEST = 32 * MEGABYTE


@dataclasses.dataclass(frozen=True)
class LinkFault:
    text: str
    in_play: bool = False
    """Whether a rule raised it in the open game, so that it may quote a secret."""
    sheet: SheetSource[Any] | None = None
    """The one that was refused with a question."""


class Link:
    """`read` gives the rules that the file states, and `applied` lays them over those in force."""

    kind = ""

    def __init__(self, path: Path, tab: str = "", table: str = "") -> None:
        self.path, self.tab, self.table = path, tab, table
        self.last: RuleSet | None = None
        """The last good version."""
        self.read_at = datetime.datetime.now()
        self.fault: LinkFault | None = None
        self.contents: dict[Path, bytes | None] = {}
        """Of the last good version."""
        self.playing = False
        """Whether its reading has got as far as the open game."""
        self._seen: object = None

    @property
    def name(self) -> str:
        return self.path.name + self.tab

    @property
    def address(self) -> str:
        return f"{self.path}{self.tab}"

    @property
    def checksum(self) -> int:
        return zlib.crc32(self.contents.get(self.path) or b"")

    @property
    def files(self) -> set[Path]:
        return {self.path}

    @property
    def folders(self) -> set[Path]:
        return {file.parent for file in self.files}

    def read(self, rules: RuleSet) -> RuleSet:
        raise NotImplementedError

    def applied(self, version: RuleSet, rules: RuleSet) -> RuleSet:
        raise NotImplementedError

    def was_touched(self, paths: Collection[Path] = ()) -> bool:
        """Since this was last asked. An editor's drafts and lock files do not count."""
        before, self._seen = self._seen, {x: _stamp(x) for x in self._looked_at()}
        return before != self._seen or not self.files.isdisjoint(paths)

    def on_disk(self) -> dict[Path, bytes | None]:
        return {file: _bytes(file) for file in self.files}

    def written(self, cancelled: threading.Event) -> dict[Path, bytes | None]:
        """`on_disk`, after a wait if a file has gone, is locked or has become shorter.

        The first half of a CSV file is a valid sheet, so only time tells it from a smaller deck.
        """
        for pause in (*PAUSES, 0):
            now = self.on_disk()
            growing = any(_is_shorter(now[x], self.contents.get(x)) for x in now)
            if not growing or cancelled.wait(pause):
                break
        for file, data in now.items():
            if data is not None and not data.strip() and (self.contents.get(file) or b"").strip():
                raise WorkbenchError(f"{file}: The file is empty.")
            if data and _is_cut_off(data, self.contents.get(file)):
                line = data.count(b"\n") + 1
                raise WorkbenchError(
                    f"{file}: It stops in the middle of line {line}, so it seems to be half "
                    "written. If it is whole, end it with a line break."
                )
        return now

    def _looked_at(self) -> Collection[Path]:
        return self.files


class SheetLink(Link):
    kind = "Sheet"

    def read(self, rules: RuleSet) -> RuleSet:
        read = read_cards(rules, self.address, self.table)
        self.table = read.table
        return read.rules

    def applied(self, version: RuleSet, rules: RuleSet) -> RuleSet:
        rows = version[self.table]
        if self.last and list(rows.items()) == list(self.last[self.table].items()):
            return rules
        return rules.tweak({self.table: rows})


class VariantLink(Link):
    kind = "Variant"

    def read(self, rules: RuleSet) -> RuleSet:
        return read_variant(self.path, rules.game)[0]

    def applied(self, version: RuleSet, rules: RuleSet) -> RuleSet:
        if self.last is None:
            return version
        renamed = (version.name, version.notes) != (self.last.name, self.last.notes)
        titled = version if renamed else rules
        return merged(self.last, rules, version).named(titled.name, titled.notes)


class ModuleLink(Link):
    """Its versions are the game's defaults. Those of edited code belong to another `Game`."""

    kind = "Rule module"
    last: RuleSet

    def __init__(self, defaults: RuleSet, edition: Edition) -> None:
        super().__init__(edition.path)
        self.last, self._edition, self._tried = defaults, edition, edition
        self._data = _data_files(defaults.game)

    @property
    def files(self) -> set[Path]:
        """With those of a faulty version, which may be the ones that are mended next."""
        editions = self._edition, self._tried
        return self._data | {file.path for x in editions for file in x.files.values()}

    @property
    def folders(self) -> set[Path]:
        """With those in which an import that is still missing may appear."""
        inside = filter(_is_importable, self.path.glob("*/") if self.fault else ())
        return super().folders | {self.path.parent, Path.cwd(), *filter(Path.is_dir, inside)}

    def read(self, rules: RuleSet) -> RuleSet:
        game = self.last.game
        self._edition = edition_of(game) or self._edition
        self._tried = edition = Edition.read(self.path)
        if _meaning(edition) != _meaning(self._edition):
            with guarded():  # Sooner than an import's own limit.
                game = load_game(edition)
        self._data = _data_files(game)
        for file in self._data if game is self.last.game else ():
            if self.contents.get(file) and not file.exists():
                raise WorkbenchError(f"{file}: There is no such file.")
        return RuleSet.from_files(game)

    def applied(self, version: RuleSet, rules: RuleSet) -> RuleSet:
        return merged(self.last, rules, version)

    def _looked_at(self) -> Collection[Path]:
        found = set(self.files)
        for folder in self.folders:
            with contextlib.suppress(OSError):
                found |= set(filter(_is_importable, folder.iterdir()))
        return found


def link_to(path: FilePath, table: str, game: Game) -> Link:
    """For a sheet or a variant."""
    file, tab = place_of(path)
    kind = kind_of(file, game)
    if kind not in (SHEET, VARIANT.name):
        raise WorkbenchError(
            f"{path} is a {kind}. A card sheet, a variant or a rule module can be linked."
        )
    return SheetLink(file, tab, table) if kind == SHEET else VariantLink(file)


def link_again(path: str, table: str) -> Link:
    """For a file that was linked before, and may be missing now. Only a sheet has a table."""
    file, tab = place_of(path)
    return SheetLink(file, tab, table) if table else VariantLink(file)


def place_of(path: FilePath) -> tuple[Path, str]:
    """The file or the package that a path means, and its "#Tab" if it has one."""
    name, tab = split_tab(path)
    file = Path(os.path.realpath(as_path(name if is_module(name) else file_meant(name))))
    return file.parent if file.name == "__init__.py" else file, tab and f"#{tab}"


def is_module(path: FilePath) -> bool:
    return str(path).endswith(".py") or os.path.isfile(as_path(path) / "__init__.py")  # noqa: PTH113


def _is_importable(path: Path) -> bool:
    named = path.stem.isidentifier() and path.name != "__pycache__"
    return named and (path.suffix == ".py" or (not path.suffix and path.is_dir()))


def _data_files(game: Game) -> set[Path]:
    """Wherever they may lie, since one that has gone may come back."""
    folders = [module_folder(game), module_folder(game) / game.data]
    with contextlib.suppress(WorkbenchError):  # Its data folder may be still to make.
        folders[1] = data_folder(game) or folders[1]
    sheets = [sheet_file(folder / game.sheet) for folder in folders if game.sheet]
    return {x.resolve() for x in sheets + [folders[1] / "defaults.toml"] * bool(game.data)}


def _meaning(edition: Edition) -> dict[str, object]:
    """Comments and layout are no part of it."""
    found: dict[str, object] = {}
    for name, file in edition.files.items():
        found[name] = file.text
        with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            found[name] = ast.dump(syntax_tree(file.text))
    return found


def _stamp(file: Path) -> tuple[int, ...] | None:
    """None for a file that cannot be read, so that the end of a lock counts as a change."""
    with contextlib.suppress(OSError):
        if file.is_file():
            with file.open("rb") as opened:
                found = os.fstat(opened.fileno())
            return found.st_mtime_ns, found.st_size, found.st_ino
    return None


def _bytes(file: Path) -> bytes | None:
    with contextlib.suppress(WorkbenchError):
        return read_bytes(file, _LARGEST)
    return None


def _is_shorter(now: bytes | None, before: bytes | None) -> bool:
    """Half of a workbook is no workbook, so its length says nothing."""
    if not (now and before):
        return bool(before)
    return not now.startswith(b"PK") and now.count(b"\n") < before.count(b"\n")


def _is_cut_off(now: bytes, before: bytes | None) -> bool:
    """Whether a text has lost lines, and its last is only the beginning of one that it had."""
    last, lines = now.rpartition(b"\n")[2], (before or b"").splitlines()
    begun = any(line.startswith(last) for line in lines) and last not in lines
    return bool(last.strip()) and begun and _is_shorter(now, before)
