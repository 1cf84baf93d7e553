"""Opens any file, by upload or by path. Cards and variants are shown before they apply."""

import contextlib
import filecmp
import functools
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import htpy as h

from workbench.engine.play.match import Match
from workbench.engine.rulesets.registry import title_of
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import rules_title
from workbench.errors import WorkbenchError
from workbench.files.atomic import FilePath, as_path, is_lasting
from workbench.files.changes import described
from workbench.files.formats import OtherGameError
from workbench.files.kinds import SHEET, file_meant, kind_of
from workbench.files.positions import POSITION, read_position
from workbench.files.saved_games import SAVED_GAME, load_match
from workbench.files.sheets.cards.importing import CardImport, CardTable
from workbench.files.sheets.reader.reading import SheetSource, split_tab
from workbench.files.variants import read_variant
from workbench.kit import Game, plural
from workbench.playtest.results.returned import is_returned
from workbench.screen.components import (
    action,
    bullets,
    callout,
    field,
    fold,
    labelled,
    line,
)
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..links.linked import is_module
from ..widgets.boxes import Box
from ..widgets.forms import fields
from ..widgets.sheet_preview import SheetPreview, Taking
from ..widgets.transfer import Transfer, invitation
from .overwrite import remember
from .save_form import game_contents, position_contents, variant_contents

T = TypeVar("T")
Buttons = Mapping[str, Callable[[], object]]
_FOLLOW = "Apply and follow"


class OpenForm(Box):
    """`keep` is given each variant that is opened, and any tweaks that one is about to replace."""

    def __init__(
        self, session: Session, what: str, keep: Callable[[RuleSet], object] | None = None
    ) -> None:
        self.session, self._keep = session, keep or bool
        self.path = ""
        self._actions: Buttons = {}
        self._repaint: Callable[[], object] = bool
        safely = session.safely
        self.transfer = Transfer(session, invitation(what), self.read)
        self.bar = LiveHtml(
            path=safely(self._type_path),
            open=safely(lambda: self.read(self.path.strip().strip('"'))),
        )
        self.preview = LiveHtml(act=safely(self.act))
        self.sheet = SheetPreview(session)
        super().__init__([self.transfer, self.preview, self.sheet, self.bar])
        self._paint_bar()
        session.watch(lambda: self._repaint(), "rules")

    def read(self, path: FilePath) -> None:
        self._show("")
        self.sheet.close()
        try:
            file, tab = split_tab(path)
            file = file_meant(file)
            if is_module(file):
                self._module(file)
            elif is_returned(file):
                self.session.take_returned(file)
            elif (kind := kind_of(file, self.session.game)) == SHEET:
                source = SheetSource(CardTable(self.session.rules), _at_home(file), tab)
                self.sheet.show(source, functools.partial(self._taking, source))
            else:
                readers = {SAVED_GAME.name: self._game, POSITION.name: self._position}
                readers.get(kind, self._variant)(file)
        except WorkbenchError as error:
            self._show("Nothing was changed.", str(error).splitlines(), error=True)

    def act(self, label: str) -> None:
        """Press one of the preview's buttons."""
        shown = self._actions
        if label not in (*shown, "Cancel", "Close"):  # A second click, on a preview that has gone.
            return
        shown.get(label, bool)()
        if self._actions is shown:
            self._show("")

    def ask(self, source: SheetSource[CardImport], go_on: Callable[[], object]) -> None:
        """Show the questions that a linked sheet was refused with."""
        self._show("")
        self.sheet.show(source, lambda read: Taking(h.p[read.size], {"Use it": go_on}))

    def _taking(self, source: SheetSource[CardImport], read: CardImport) -> Taking:
        """Only the table is applied, so that a tweak made during the preview stays."""
        session, table = self.session, {read.table: read.rules[read.table]}
        found = [x for x in read.rules.changes(session.rules) if x.key.startswith(f"{read.table}.")]
        actions = {"Apply": lambda: session.tweak(table)}
        if is_lasting(source.path):
            address = f"{source.path}#{source.tab}" if source.tab else source.path
            actions[_FOLLOW] = lambda: session.links.add(address, read.table)
        return Taking([h.p[read.size], _counted(described(found, read.rules))], actions)

    def _module(self, path: FilePath) -> None:
        if not is_lasting(path := _at_home(path)):
            raise WorkbenchError(f"{path} is a rule module. Put it in the notebook's folder first.")
        link = {"Run it, and follow the file": lambda: self.session.links.add(path)}
        self._show(f"{path} is a rule module", ["Its code would run on this computer."], None, link)

    def _variant(self, path: FilePath) -> None:
        rules, notices = self._of_any_game(read_variant, path)
        if rules.game is not self.session.game:
            switch = {f"Try it in {title_of(rules.game)}": lambda: self._try(rules)}
            own = described(rules.changes(), rules)
            self._show(rules_title(rules), [*notices, rules.notes], lambda: own, switch)
            return
        remember(self.session, path, variant_contents(rules))
        self._keep(rules)
        actions = {
            "Try it": lambda: self._try(rules),
            "Use as the baseline": lambda: self.session.set_baseline(rules),
        }
        if is_lasting(home := _at_home(path)):
            actions[_FOLLOW] = lambda: self.session.links.add(home)
        self._show(
            rules_title(rules), [*notices, rules.notes],
            lambda: described(rules.changes(self.session.rules), rules), actions,
        )  # fmt: skip

    def _try(self, rules: RuleSet) -> None:
        self._keep(self.session.rules)
        self.session.of(rules.game).tweak(rules)

    def _game(self, path: FilePath) -> None:
        match = self._of_any_game(load_match, path)
        session = self.session.of(match.rules.game)
        session.open(match)
        remember(session, path, game_contents(match))
        session.tell("\n".join([f"Opened {path}.", *session.discreet(match.differences[:6])]))

    def _position(self, path: FilePath) -> None:
        rules, position, notices = self._of_any_game(read_position, path)
        session = self.session.of(rules.game)
        seed, names = session.match.seed, session.match.names
        match = Match(rules, seed, names=names, position=position)
        if not rules.changes():  # It asks for no values of its own, so those being tried stay.
            with contextlib.suppress(WorkbenchError):
                tried = session.rules.tweak({"players": rules.players})
                match = Match(tried, seed, names=names, position=position)
        session.open(match)
        remember(session, path, position_contents(match, rules.notes))
        session.tell("\n".join([f"Opened {path}.", *notices]))

    def _of_any_game(self, read: Callable[[FilePath, Game | None], T], path: FilePath) -> T:
        try:
            return read(path, self.session.game)
        except OtherGameError:
            return read(path, None)

    def _show(
        self,
        title: str,
        lines: Sequence[str] = (),
        changes: Callable[[], Sequence[str]] | None = None,
        actions: Buttons | None = None,
        error: bool = False,
    ) -> None:
        """`changes` are worked out again whenever the values being tried change."""
        self._actions = dict(actions or {})
        buttons = [
            action(label, "act", label, main=place == 0 and bool(actions))
            for place, label in enumerate([*self._actions, "Cancel" if actions else "Close"])
        ]
        kind = {"class": "wb-preview" + " wb-error" * error, "role": "alert" if error else "status"}

        def paint() -> None:
            body = _listed(lines), changes and _counted(changes())
            said = callout(title, body, line(buttons), tone="bad" if error else "task")
            self.preview.html = bool(title or actions) and h.div(kind)[said]

        self._repaint = paint
        paint()

    def _type_path(self, path: str) -> None:
        self.path = path
        self._paint_bar()

    def _paint_bar(self) -> None:
        path = field(self.path, "path", aria_label="Path to open")
        self.bar.html = fold(
            "Open a file by its path", fields(labelled("Path", path), action("Open", "open"))
        )


def _at_home(path: FilePath) -> FilePath:
    """An upload of a file in the notebook's folder is that file, and so can be followed."""
    with contextlib.suppress(OSError):
        if not is_lasting(path) and filecmp.cmp(as_path(path), str(path), shallow=False):
            return Path(str(path))
    return path


def _listed(lines: Sequence[str]) -> h.Node:
    return any(lines) and h.div(".wb-scrolls", tabindex="0")[bullets(lines)]


def _counted(changes: Sequence[str]) -> h.Node:
    return h.b[plural(len(changes), "change") if changes else "No value changes"], _listed(changes)
