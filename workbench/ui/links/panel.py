"""The part of Files that lists the linked files, and those in the folder that could be."""

import contextlib
import re
from pathlib import Path

import htpy as h

from workbench.errors import WorkbenchError
from workbench.files.kinds import variants_in
from workbench.files.sheets.reader.reading import SheetQuestionError
from workbench.files.text import MEGABYTE, read_bytes
from workbench.kit import Game
from workbench.screen.components import action, field, fold, labelled, link, remarks
from workbench.screen.live_html import LiveHtml

from ..widgets.forms import fields
from .following import Links
from .linked import Link, ModuleLink, SheetLink, VariantLink
from .notices import Ask, fault_words

_SHEETS = (".xlsx", ".xlsm", ".ods", ".csv", ".tsv")
_NEWEST, _MOST_OFFERED = 3, 30
_ENDS_IN_A_GAME = re.compile(rb"(?m)^(GAME\b|from .* import .*\bGAME\b)")


class LinkedFiles(LiveHtml):
    def __init__(self, links: Links, ask: Ask) -> None:
        self.links, self.session, self._ask = links, links.session, ask
        self._typed, self._found = "", dict[Path, str]()
        safely = self.session.safely
        super().__init__(
            add=safely(self._add), stop=safely(self._stop), path=safely(self._type),
            typed=safely(lambda: self._add(self._typed.strip().strip('"'))),
        )  # fmt: skip
        self.session.watch(self.paint, "links", "match")

    def look_in(self, folder: Path) -> None:
        self._found = _linkable(folder, self.session.game)
        self.paint()

    def paint(self) -> None:
        followed = self.links.followed
        covered = {x for it in followed for x in (it.path, *it.files)}
        others = [x for x in self._found if x not in covered][:_MOST_OFFERED]
        offered = [
            h.div(".wb-item", data_key=str(x))[
                h.div[x.name, h.small[self._found[x]]],
                action("Link", "add", str(x), aria_label=f"Link {x.name}"),
            ]
            for x in others
        ]
        path = labelled("Path of a file to link", field(self._typed, "path"))
        self.html = [
            remarks(
                "Save a linked file in your spreadsheet or editor, and Tweak shows the effect."
            ),
            h.div(".wb-rows")[[self._row(x) for x in followed], offered[:_NEWEST]],
            fold(
                "Link another file",
                h.div(".wb-rows")[offered[_NEWEST:]],
                fields(path, action("Link it", "typed")),
            ),
        ]

    def _row(self, it: Link) -> h.Node:
        state = h.small[f"{it.kind}, followed. Last read at {it.read_at:%H:%M:%S}."]
        if it.fault:
            state = h.small(".wb-faulty")[fault_words(self.session, it.fault)[:300]]
        return h.div(".wb-item", data_key=f"{it.path} {it.table}")[
            h.div(title=str(it.path))[h.b[it.name], state],
            link(
                "Stop following", "stop", str(it.path), it.table,
                aria_label=f"Stop following {it.name}",
            ),
        ]  # fmt: skip

    def _type(self, path: str) -> None:
        self._typed = path
        self.paint()

    def _add(self, path: str) -> None:
        try:
            self.links.add(path)
        except SheetQuestionError as error:
            self._ask(error.source, lambda: self._add(path))

    def _stop(self, path: str, table: str) -> None:
        for it in self.links.followed:
            if (str(it.path), it.table) == (path, table):
                self.links.remove(it)


def _linkable(folder: Path, game: Game) -> dict[Path, str]:
    """Each with its kind, newest first. A module is known by its text, and is not run."""
    found = dict.fromkeys(variants_in(folder, game), VariantLink.kind)
    for path in folder.glob("[!.~]*"):
        with contextlib.suppress(WorkbenchError, OSError):
            code = path / "__init__.py" if path.is_dir() else path
            if path.suffix.lower() in _SHEETS:
                found[path] = SheetLink.kind
            elif code.suffix == ".py" and _ENDS_IN_A_GAME.search(read_bytes(code, MEGABYTE)):
                found[path] = ModuleLink.kind
    times = {}
    for path in found:
        with contextlib.suppress(OSError):
            times[path] = path.stat().st_mtime
    return {x.resolve(): found[x] for x in sorted(times, key=times.__getitem__, reverse=True)}
