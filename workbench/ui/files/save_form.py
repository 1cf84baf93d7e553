"""Saves or downloads each kind of file. The paths are folded away."""

import dataclasses
import functools
import re
from collections.abc import Callable
from pathlib import Path

import htpy as h

from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.files.atomic import with_ending
from workbench.files.position_editor import Editor
from workbench.files.positions import save_position
from workbench.files.saved_games import save_match
from workbench.files.sheets import tables, write_cards
from workbench.files.variants import save_variant
from workbench.screen.components import GAP, action, field, fold, labelled, line, remarks, soft
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..widgets.boxes import Box
from ..widgets.transfer import Transfer
from .overwrite import Contents, write_or_ask

VARIANT, GAME, POSITION = "Variant", "Game", "Position"
_ABOUT = {GAME: "This game, with every move", POSITION: "The table as it stands"}
_SHEETS = {".xlsx": "Excel", ".csv": "CSV"}


@dataclasses.dataclass(frozen=True)
class _Kind:
    label: str
    """What follows the game's and the variant's names in a file's name, unless one is typed."""
    endings: tuple[str, ...]
    """The usual one first. It can be downloaded with the first two."""
    table: str = ""


def variant_contents(rules: RuleSet) -> Contents:
    """Other values make another variant, even under the same name."""
    return Contents((VARIANT, rules, rules.name), rules.notes)


def game_contents(match: Match) -> Contents:
    """A game that is played on is the same game, since its file keeps all of its history."""
    return Contents(match)


def position_contents(match: Match, notes: str) -> Contents:
    return Contents((POSITION, match.rules, Editor(match).position.model_dump()), notes)


class SaveForm(Box):
    """`only` keeps to one kind. `saved` is called after a file has been written."""

    def __init__(
        self, session: Session, only: str = "", saved: Callable[[], object] = bool
    ) -> None:
        self.session, self._only, self._saved = session, only, saved
        self._paths: dict[str, str] = {}
        safely = session.safely
        self.transfer = Transfer(session)
        self.rows = LiveHtml(
            path=safely(self.choose_path), save=safely(self.save), get=safely(self.download)
        )
        super().__init__([self.rows, self.transfer])
        session.watch(self.paint, "rules")

    def choose_path(self, kind: str, path: str) -> None:
        self._paths[kind] = path
        self.paint()

    def save(self, kind: str) -> None:
        path, (contents, write) = self._file(kind).absolute(), self._work(kind)

        def save() -> None:
            write(path)
            self._saved()
            self.session.tell(f"Saved {path}.")

        write_or_ask(self.session, [path], contents, save)

    def download(self, kind: str, suffix: str) -> None:
        self.transfer.download(self._file(kind).stem + suffix, self._work(kind)[1])

    def paint(self) -> None:
        first, *others = kinds = self._kinds()
        save = action(
            f"Save the {first.lower()}",
            "save",
            first,
            main=not self._only,
            aria_label=f"Save {first}",
        )
        rows = [
            line(
                _ABOUT.get(title, f"{title}, as a sheet"), GAP,
                action("Save", "save", title, aria_label=f"Save {title}"), self._downloads(title),
            )
            for title in others
        ]  # fmt: skip
        paths = [
            labelled(x, field(self._path(x), "path", x, aria_label=f"Path for {x}")) for x in kinds
        ]
        where = remarks(f"A name without a folder is saved in {Path.cwd()}.")
        self.rows.html = [
            h.div(".wb-saving")[line(save, self._downloads(first), soft(self._path(first)))],
            rows and h.div(".wb-rows")[rows],
            fold("File names and folders", h.div(".wb-stack")[paths], where),
        ]

    def _downloads(self, kind: str) -> h.Node:
        return [
            action(
                f"↓ {_SHEETS[x]}" if x in _SHEETS else "Download", "get", kind, x,
                aria_label=f"Download {kind} as {x[1:].upper()}",
            )
            for x in self._kinds()[kind].endings[:2]
        ]  # fmt: skip

    def _path(self, kind: str) -> str:
        name = re.sub(r"\W+", "-", self.session.rules.name[:40].lower()).strip("-")
        stem = "-".join(filter(None, [self.session.game.name, name]))
        usual = self._kinds()[kind]
        return self._paths.get(kind) or stem + usual.label + usual.endings[0]

    def _file(self, kind: str) -> Path:
        return with_ending(self._path(kind).strip().strip('"'), *self._kinds()[kind].endings)

    def _kinds(self) -> dict[str, _Kind]:
        kinds = {VARIANT: _Kind("", (".toml",))}
        for key, table in tables(self.session.rules).items():
            kinds[table.title] = _Kind(f"-{key}", (".xlsx", ".csv", ".tsv"), key)
        kinds[GAME] = _Kind("-game", (".json",))
        if self.session.game.position:
            kinds[POSITION] = _Kind("-position", (".toml",))
        return {title: kind for title, kind in kinds.items() if self._only in ("", title)}

    def _work(self, kind: str) -> tuple[Contents, Callable[[Path], None]]:
        """What a row would save at this moment, and how."""
        rules, match = self.session.rules, self.session.match
        if key := self._kinds()[kind].table:
            rows = Contents((rules.game, key, list(rules[key].items())))
            return rows, functools.partial(write_cards, rules, table=key)
        if kind == GAME:
            return game_contents(match), functools.partial(save_match, match)
        if kind == POSITION:
            write = functools.partial(save_position, match.rules, Editor(match).position)
            return position_contents(match, match.rules.notes), write
        return variant_contents(rules), functools.partial(save_variant, rules)
