"""A game together with the values in force."""

import dataclasses
import functools
import json
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import htpy as h
import pydantic

from workbench.documents.html import for_notebook
from workbench.errors import WorkbenchError
from workbench.gamecode.editions import Edition
from workbench.gamecode.guard import guarded
from workbench.kit import Game, Parameters, Row, plural

from . import rows, tweaks
from .keys import Path, differences, join_key, split_key
from .registry import (
    GameSource,
    data_folder,
    edition_of,
    is_shipped,
    load_game,
    sheet_path,
    source_of,
    title_of,
)
from .settings import Setting, controls, describe
from .sides import Sides

_last_defaults: dict[Game, "RuleSet"] = {}


@dataclasses.dataclass(frozen=True)
class Change:
    """A value that differs between two rule sets. An added or removed row has one None.

    `key` calls a renamed row by its old name, and `new_key` by its new one.
    """

    key: str
    old: Any
    new: Any
    new_key: str = dataclasses.field(default="", compare=False, repr=False)
    is_rename: bool = dataclasses.field(default=False, compare=False, repr=False)

    def __str__(self) -> str:
        if self.is_rename:
            return f"{self.key.removesuffix('.name')} renamed to {self.new}"
        if self.old is None or self.new is None:
            return f"{self.key} {'added' if self.old is None else 'removed'}"
        return f"{self.new_key or self.key}: {shown(self.old)} → {shown(self.new)}"


def shown(value: Any) -> str:
    """A value as `--set` takes it."""
    if isinstance(value, list):
        return ",".join(f"[{shown(x)}]" if isinstance(x, list) else shown(x) for x in value) or "[]"
    return str(value).lower() if isinstance(value, bool) else str(value)


class RuleSet:
    """Immutable. `name` and `notes` are the designer's, and do not affect equality.

    >>> variant = RuleSet.default("pig").tweak({"goal": 50})
    >>> variant["goal"]
    50
    """

    __slots__ = ("game", "name", "notes", "values")
    game: Game
    values: Parameters
    name: str
    notes: str

    def __init__(self, game: Game, values: Parameters, name: str = "", notes: str = "") -> None:
        for slot, value in {"game": game, "values": values, "name": name, "notes": notes}.items():
            object.__setattr__(self, slot, value)

    def __setattr__(self, name: str, value: Any) -> NoReturn:
        raise AttributeError("A rule set never changes. `tweak` returns a new one.")

    @classmethod
    def default(cls, source: GameSource) -> "RuleSet":
        """A `Game` that was loaded by its path keeps its last good ones while a file is faulty."""
        try:
            return cls.from_files(load_game(source))
        except WorkbenchError:
            if isinstance(source, Game) and source in _last_defaults:
                return _last_defaults[source]
            raise

    @classmethod
    def from_files(cls, game: Game) -> "RuleSet":
        """The defaults as the game's files state them now."""
        folder, sheet = data_folder(game), _sheet_values(game)
        text, sources = "", []
        try:
            if folder and (file := folder / "defaults.toml").is_file():
                sources.append(file)
                text = file.read_text(encoding="utf-8-sig")
            sources += [sheet_path(game)] if sheet else []
            # A notebook may redefine a name that the values have worked something out from.
            is_settled = is_shipped(game) or edition_of(game)
            rules = (_stated if is_settled else _stated.__wrapped__)(game, text, json.dumps(sheet))
            if edition_of(game):
                _last_defaults[game] = rules
            return rules
        except (ValueError, OSError, WorkbenchError) as error:
            if not sources:
                raise
            raise WorkbenchError(f"{' with '.join(map(str, sources))}: {error}") from None

    @classmethod
    def from_dict(cls, game: Game, values: Mapping[str, Any]) -> "RuleSet":
        """The reverse of `to_dict`."""
        checked = tweaks.merged(describe(game.rules), None, (), values)
        with guarded():
            try:
                return cls(game, game.rules.model_validate(checked))
            except pydantic.ValidationError as error:
                raise tweaks.refusal(game.rules, checked, error) from None

    @property
    def players(self) -> int:
        return self.values.players

    @property
    def player_range(self) -> Sequence[int]:
        """The counts that the game allows, in rising order. There may be gaps."""
        setting = self.setting("players")
        low, high = (int(end or self.players) for end in (setting.about.low, setting.about.high))
        return sorted(setting.options) or range(low, high + 1)

    @property
    def sides(self) -> Sides:
        return Sides.of(self.game, self.values)

    def to_dict(self) -> dict[str, Any]:
        """The values, nested as their keys are."""
        return dict(
            tweaks.as_written(describe(self.game.rules), self.values.model_dump(mode="json"))
        )

    def tweak(self, changes: Mapping[str, Any]) -> "RuleSet":
        """These rules with some keys changed, in order. Values may be texts, as `--set` has them.

        A table's key takes all of its rows. A row's key takes a mapping, or "removed" or None.
        Its `name` renames it, and the other keys may then use either name.
        """
        if not isinstance(changes, Mapping):
            raise WorkbenchError('A tweak maps keys to values, as in {"players": 3}.')
        values, edits = self.to_dict(), [(split_key(key), x) for key, x in changes.items()]
        rows.edit(describe(self.game.rules), values, edits)
        return RuleSet.from_dict(self.game, values).named(self.name, self.notes)

    def named(self, name: str, notes: str = "") -> "RuleSet":
        return RuleSet(self.game, self.values, name, notes)

    def baseline(self) -> "RuleSet":
        """The game's defaults at this player count."""
        usual = RuleSet.default(self.game)
        return usual if usual.players == self.players else usual.tweak({"players": self.players})

    def __getitem__(self, key: str) -> Any:
        return self._follow(key)[-1][1]

    def setting(self, key: str) -> Setting:
        return self._follow(key)[-1][0]

    def controls(self) -> dict[str, Setting]:
        """Every number, switch, list and table, by key."""
        return dict(controls(describe(self.game.rules)))

    def changes(self, since: "RuleSet | None" = None) -> list[Change]:
        """What differs from another rule set, by default the `baseline`."""
        old, new = (since or self.baseline()).to_dict(), self.to_dict()
        renames = rows.align(describe(self.game.rules), old, new)

        def change(path: Path, was: Any, now: Any) -> Change:
            for table, names in renames.items():
                if path[: len(table)] == table and path[len(table)] in names:
                    row, *within = path[len(table) :]
                    new_key = join_key((*table, names[row], *within))
                    return Change(join_key(path), was, now, new_key, within == [rows.NAME])
            return Change(key := join_key(path), was, now, key)

        return [change(*difference) for difference in differences(old, new)]

    def needing_new_game(self, since: "RuleSet") -> list[str]:
        """The keys whose change from `since` a game under way cannot take."""
        root = describe(self.game.rules)

        def is_marked(path: Path) -> bool:
            settings = (tweaks.setting_at(root, path[: end + 1]) for end in range(len(path)))
            return any(setting.about.new_game for setting in settings)

        # A state may hold a row's name, so a rename is no safer than a new row.
        keys = [
            x.key
            for x in self.changes(since)
            if None in (x.old, x.new) or x.is_rename or is_marked(split_key(x.key))
        ]
        tables = [key for key, setting in self.controls().items() if setting.kind == "table"]
        return keys or [key for key in tables if list(self[key]) != list(since[key])]

    def _follow(self, key: str) -> list[tuple[Setting, Any]]:
        path, trail = split_key(key), list[tuple[Setting, Any]]()
        setting, value = describe(self.game.rules), self.to_dict()
        for depth, name in enumerate(path):
            if path[depth:] == (rows.NAME,) and depth > 1 and trail[-2][0].kind == "table":
                return [*trail, (describe(Row).parts[name], path[depth - 1])]
            setting, place = tweaks.inside(setting, value, path[:depth], name)
            value = value[place]
            trail.append((setting, value))
        return trail

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, RuleSet):
            return NotImplemented
        mine, its = self.values, other.values
        return self.game is other.game and (mine is its or mine.model_dump() == its.model_dump())

    def __hash__(self) -> int:
        return hash((self.game, self.values.model_dump_json()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (
            edition_of(self.game) or source_of(self.game),
            self.to_dict(),
            self.name,
            self.notes,
        )

    def __repr__(self) -> str:
        changes = "; ".join(map(str, self.changes())) or "default values"
        return f"<Rules of {self.game.name} for {plural(self.players, 'player')}: {changes}>"

    def _repr_html_(self) -> str:
        changes = [h.li[str(change)] for change in self.changes()]
        title = ": ".join(filter(None, [title_of(self.game), self.name]))
        listed = h.ul[changes] if changes else ", default values"
        return for_notebook(h.b[title], f", {plural(self.players, 'player')}", listed)


@functools.lru_cache(32)
def _stated(game: Game, defaults: str, sheet: str) -> RuleSet:
    """Each repaint asks for the defaults, to say what has been tweaked."""
    return RuleSet.from_dict(game, tomllib.loads(defaults) | json.loads(sheet))


def _sheet_values(game: Game) -> dict[str, Any]:
    if not game.sheet:
        return {}
    # The one import that runs upwards: a sheet is read into a rule set, and may also begin one.
    from workbench.files.sheets.cards.own_sheet import rows_in

    if game.cards not in game.rules.model_fields:
        raise WorkbenchError(f"{game.name} has a sheet, so its rules need a table named `cards`.")
    return {game.cards: rows_in(game, sheet_path(game))}


def checked_rules(rules: object) -> RuleSet:
    if not isinstance(rules, RuleSet):
        raise WorkbenchError(f"This needs rules, as from wb.rules(GAME), not {rules!r:.60}.")
    return rules


def _restore(
    source: GameSource | Edition, values: dict[str, Any], name: str, notes: str
) -> RuleSet:
    return RuleSet.from_dict(load_game(source), values).named(name, notes)
