"""`journal`: what was tried, newest first, and the way back to any of it."""

import contextlib
import itertools
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.documents import document
from workbench.documents.display import Displayed
from workbench.documents.document import Block, Run
from workbench.engine.rulesets import registry
from workbench.engine.rulesets.registry import GameSource, load_game, title_of
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import key_title
from workbench.errors import WorkbenchError, brief, some
from workbench.files import defaults
from workbench.files.atomic import FilePath, as_path
from workbench.files.variants import warn
from workbench.kit import Game

from . import code
from .beside import Occasion, day_of, occasions
from .changelog import Listed, changelog, write_changelog
from .entries import JournalEntry, KeptRules, checked_reason
from .store import FOLDER, EntryStore

if TYPE_CHECKING:
    import pandas as pd

EntryName = JournalEntry | int | str
"""An entry, its place from 0 for the newest, or the start of its id."""
_MOST_NAMED = 8


def journal(game: GameSource | RuleSet, folder: FilePath = FOLDER) -> "Journal":
    """Each comparison that was made of a game in this folder, with its variants and playtests."""
    return Journal(game.game if isinstance(game, RuleSet) else load_game(game), folder)


class Journal(Displayed):
    """`journal[0]` is the newest entry. Changes are saved as they are made."""

    def __init__(self, game: Game, folder: FilePath = FOLDER) -> None:
        self.game, self.store = game, EntryStore(game.name, folder)
        self._project = as_path(folder).absolute().parent
        self.reload()

    def reload(self) -> None:
        """Read the folder again, for what has been added since."""
        self.entries, self.notices = self.store.read()
        self.occasions = occasions(self.game, self._project)

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[JournalEntry]:
        return iter(self.entries)

    def __getitem__(self, name: EntryName) -> JournalEntry:
        if isinstance(name, JournalEntry):
            return name
        if isinstance(name, int) and -len(self) <= name < len(self):
            return self.entries[name]
        found = [x for x in self if isinstance(name, str) and name and x.id.startswith(name)]
        if len(found := [x for x in found if x.id == name] or found) == 1:
            return found[0]
        ids = f" Choose from: {some([x.id for x in found or self], _MOST_NAMED)}." * bool(self)
        raise WorkbenchError(
            f"{'Several entries are' if found else 'No entry is'} {brief(name)}.{ids}"
        )

    @property
    def listed(self) -> list[Listed]:
        """Entries, variants and real games on one list, newest first.

        An entry comes with what was edited in the code since the entry before it.
        """
        found: list[Listed] = [(occasion, ()) for occasion in self.occasions]
        for entry, before in itertools.zip_longest(self.entries, self.entries[1:]):
            edited = before and entry.one_code
            found.append(
                (entry, code.edits(before.variant.code, entry.variant.code) if edited else ())
            )
        return sorted(found, key=lambda it: it[0].date, reverse=True)

    def annotate(
        self, entry: EntryName, reason: str | None = None, *, in_changelog: bool | None = None
    ) -> None:
        """Say why it was tried, or whether playtesters should hear of it."""
        fields: dict[str, Any] = {} if reason is None else {"reason": checked_reason(reason)}
        fields |= {} if in_changelog is None else {"in_changelog": bool(in_changelog)}
        self.store.change(self[entry].id, **fields)
        self.entries, self.notices = self.store.read()

    def remove(self, entry: EntryName) -> None:
        self.store.remove(self[entry].id)
        self.entries, self.notices = self.store.read()

    def put_back(self, entry: EntryName, *, run_code: bool = False) -> tuple[RuleSet, RuleSet]:
        """Its baseline and its variant, for `compare`, `show` or `save_variant`.

        If the game's code has been edited since, they get today's, with a warning. `run_code` runs
        the code that the entry keeps instead, so use it only on a journal that you trust.
        """
        baseline, variant, notices = self.restored(entry, run_code)
        warn(f"Entry {self[entry].id}", notices)
        return baseline, variant

    def restored(self, name: EntryName, run_code: bool) -> tuple[RuleSet, RuleSet, list[str]]:
        """`put_back`, with its warnings as a list."""
        entry, notices = self[name], list[str]()
        new = self._game_of(entry.variant, run_code)
        old = new if entry.one_code else self._game_of(entry.baseline, run_code)
        if not (old and new):
            which = "Its baseline" if new else "It"
            notices.append(f"{which} was made with other code. Its values are put on today's.")
        sides = [(entry.baseline, old or self.game), (entry.variant, new or self.game)]
        baseline, variant = (_rules_from(kept, game, notices) for kept, game in sides)
        return baseline, variant, list(dict.fromkeys(notices))

    def needs_its_code(self, entry: EntryName) -> bool:
        """Whether its variant keeps other code than the game has today."""
        kept = self[entry].variant.code
        return bool(kept) and not code.same_code(kept, code.kept_code(self.game))

    def write_code(self, entry: EntryName, folder: FilePath) -> Path:
        """Write its variant's code in a new folder, with today's data. Returns the rule module."""
        if not (kept := self[entry].variant.code):
            raise WorkbenchError(
                "This entry keeps no code: only a game loaded by its path has any."
            )
        module = code.write_code(kept, folder)
        home, data = module if module.is_dir() else module.parent, _own_data(self.game)
        try:
            for source, place in data.items():
                (home / place).parent.mkdir(parents=True, exist_ok=True)
                if not (home / place).exists():
                    shutil.copyfile(source, home / place)
        except OSError as error:
            raise WorkbenchError(f"Cannot copy the game's data to {home}: {error}") from None
        return module

    def _game_of(self, side: KeptRules, run_code: bool) -> Game | None:
        """None if its code is not to be had."""
        if not side.code:
            if side.game == self.game.name and not registry.edition_of(self.game):
                return self.game
            return registry.named_game(side.game) if side.game in registry.SHIPPED else None
        if code.same_code(side.code, code.kept_code(self.game)):
            return self.game
        return load_game(code.edition_beside(side.code, self.game)) if run_code else None

    def export(self, path: FilePath) -> None:
        """Write a changelog for playtesters, as .html, .pdf, .md or .txt."""
        warn("The changelog", self.notices)
        write_changelog(changelog(title_of(self.game), self.listed), path)

    def to_dict(self) -> dict[str, Any]:
        sides = {"baseline": {"code"}, "variant": {"code"}, "measures": {"__all__": {"shown"}}}
        entries = [
            it.model_dump(mode="json", exclude=sides)  # type: ignore[arg-type]
            | {"edits_since_last": [edit.model_dump(mode="json") for edit in edits]}
            for it, edits in self.listed
            if isinstance(it, JournalEntry)
        ]
        beside = {
            f"{kind}s": [it.to_dict() for it in self.occasions if it.kind == kind]
            for kind in ("variant", "playtest")
        }
        return {"game": self.game.name, "entries": entries, **beside, "notices": self.notices}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each entry, with the change in each measure."""
        import pandas as pd

        rows = [
            {
                "date": it.date, "name": it.variant.title, "changes": "; ".join(it.lines),
                "verdict": it.verdict, "reason": it.reason, "games": it.games,
                **{name: measure.difference for name, measure in it.measures.items()},
            }
            for it in self
        ]  # fmt: skip
        return pd.DataFrame(rows, index=pd.Index([it.id for it in self], name="id"))

    def blocks(self) -> list[Block]:
        blocks = [document.paragraph(Run(f"The journal of {title_of(self.game)}", bold=True))]
        blocks += [block for it in self.listed for block in _told(it)]
        if not self.entries:
            blocks.append(document.paragraph("No comparison has been made in this folder yet."))
        return [*blocks, *map(document.note, self.notices)]


def _told(listed: Listed) -> list[Block]:
    it, edits = listed
    when = day_of(it.date)
    if isinstance(it, Occasion):
        title, lines = it.title, it.lines
    else:
        when += f", {it.date.astimezone():%H:%M}, entry {it.id}"
        title, lines = (
            it.title,
            [
                it.summary * bool(it.variant.name),
                *(f"Since the entry before, {edit.words}" for edit in edits),
                f"Why: {' '.join(it.reason.split())}" * bool(it.reason),
                it.verdict,
                f"{it.basis}, seed {it.seed}",
            ],
        )
    head = document.paragraph(Run(title, bold=True), Run(f" ({when})", tone="soft"))
    return [head, *map(document.item, filter(None, lines))]


def _rules_from(kept: KeptRules, game: Game, notices: list[str]) -> RuleSet:
    rules, lost = defaults.adapted(game, kept.values)
    if lost:
        titles = some([_title(rules, key) for key in lost], _MOST_NAMED)
        notices.append(f"Today's rules cannot take its values for {titles}, so those are left out.")
    if kept.rules_version != game.version:
        notices.append(
            f"It was made for version {kept.rules_version} of the rules, and they are now at "
            f"version {game.version}. The same values may play differently."
        )
    return rules.named(kept.name, kept.notes)


def _title(rules: RuleSet, key: str) -> str:
    with contextlib.suppress(WorkbenchError):
        return f'"{key_title(rules, key)}"'
    return brief(key)


def _own_data(game: Game) -> dict[Path, Path]:
    """The data files that lie with the rule module, each with its path from there."""
    home, folder = registry.module_folder(game), registry.data_folder(game)
    files = [*folder.rglob("*")] if folder and folder != home else [home / "defaults.toml"]
    files += [registry.sheet_file(registry.sheet_path(game))] if game.sheet else []
    inside = (x for x in files if x.is_file() and x.is_relative_to(home) and ".." not in x.parts)
    return {path: path.relative_to(home) for path in inside}
