"""One of a game's tables, as a sheet sees it: its columns, and what a cell in each may hold."""

import contextlib
import json
import math
import re
from typing import Any

import pydantic

from workbench.engine.rulesets import tweaks
from workbench.engine.rulesets.ruleset import RuleSet, checked_rules
from workbench.engine.rulesets.settings import Setting, describe
from workbench.errors import WorkbenchError, suggestion
from workbench.gamecode.guard import guarded

from ..changes import row_class, table_field
from ..validation import reason_for
from .books.cells import SheetCell, loose, words
from .books.numbers import number

NAME, COUNT = "name", "count"

_SWITCH = {
    **dict.fromkeys(("true", "yes", "y", "on", "x", "1", "✓", "✔", "wahr", "vrai", "ja"), True),
    **dict.fromkeys(("false", "no", "n", "off", "-", "0", "falsch", "faux", "nein"), False),
}
_LONGEST_VALUE = 2000


def tables(rules: RuleSet) -> dict[str, Setting]:
    """A game's tables by key, its cards first."""
    found = {key: setting for key, setting in rules.controls().items() if setting.kind == "table"}
    return dict(sorted(found.items(), key=lambda pair: pair[0] != rules.game.cards))


class Schema:
    def __init__(self, rules: RuleSet, table: str = "") -> None:
        checked_rules(rules)
        self.key = _chosen(rules, table)
        self.title = rules.setting(self.key).title
        self.rows: dict[str, dict[str, Any]] = rules[self.key]
        """The table as it is now."""
        self.is_source = bool(rules.game.sheet) and not self.rows
        """Whether a game's own sheet is being read. Nobody sees an account of that."""
        self.model = row_class(rules, self.key)
        limits = table_field(rules, self.key).metadata
        self.most_rows: float = min(getattr(each, "max_length", math.inf) for each in limits or [0])
        self.columns = dict(describe(self.model).parts)
        self.required = [name for name, f in self.model.model_fields.items() if f.is_required()]
        self._names = {loose(name): name for name in self.rows}
        self._values: dict[tuple[str, SheetCell], tuple[Any, str]] = {}

    def known(self, name: str) -> str:
        """The present row that a name means, if any."""
        return name if name in self.rows else self._names.get(loose(name[:_LONGEST_VALUE]), "")

    def default(self, column: str) -> Any:
        return self.model.model_fields[column].get_default(call_default_factory=True)

    def value(self, column: str, cell: SheetCell) -> tuple[Any, str]:
        """What a filled cell means in a column, or why it means nothing."""
        if (column, cell) not in self._values:
            try:
                self._values[column, cell] = self._checked(column, self._parsed(column, cell)), ""
            except (ValueError, WorkbenchError) as error:
                self._values[column, cell] = None, str(error).rstrip(".")
        return self._values[column, cell]

    def fits(self, column: str, cell: SheetCell) -> bool:
        return bool(cell.text) and not self.value(column, cell)[1]

    def is_free(self, column: str) -> bool:
        """Whether a column takes any text, so that fitting it proves nothing."""
        return self.fits(column, SheetCell("Any words at all"))

    def problems(self, row: dict[str, Any]) -> list[str]:
        """Why values that are each allowed do not make a row."""
        try:
            self.model.model_validate(row)
        except pydantic.ValidationError as error:
            return [reason_for(problem) for problem in error.errors()]
        return []

    def _parsed(self, column: str, cell: SheetCell) -> Any:
        setting = self.columns[column]
        if cell.fault or len(cell.text) > _LONGEST_VALUE:
            raise ValueError(cell.fault or "it is far too long")
        if column == COUNT:
            cell = cell._replace(text=re.sub(r"^[xX×] ?(?=\d)|(?<=\d) ?[xX×]$", "", cell.text))
        if setting.kind in ("int", "float"):
            return number(cell)
        if setting.kind == "bool":
            return _SWITCH.get(loose(cell.text), cell.text)
        if setting.kind in ("group", "table"):
            with contextlib.suppress(RecursionError, ValueError):
                return json.loads(cell.text)
        text = " ".join(cell.text.split())
        if column == NAME:
            return self.known(cell.text) or text
        # A word that differs from one in use only by its case is that word.
        used = [row[column] for row in self.rows.values() if isinstance(row[column], str)]
        if cell.text in used:
            return cell.text
        return _option(setting, text) if setting.options else _spelt_as(used, text)

    def _checked(self, column: str, value: Any) -> Any:
        """The value as the game's own validators leave it, tried in an otherwise good row."""
        value = tweaks.merged(self.columns[column], None, (column,), value)
        row = {NAME: "?", **next(iter(self.rows.values()), {}), column: value}
        try:
            return self.model.model_validate(row).model_dump(mode="json")[column]
        except pydantic.ValidationError as error:
            if mine := [problem for problem in error.errors() if problem["loc"][:1] == (column,)]:
                raise ValueError(reason_for(mine[0])) from None
        return value


def _spelt_as(used: list[str], text: str) -> str:
    wanted = loose(text)
    return next((word for word in dict.fromkeys(used) if loose(word) == wanted), text)


def _option(setting: Setting, text: str) -> Any:
    """ "Black Hole" is `black-hole`, and so is "B" if nothing else begins with it."""
    wanted = words(text).replace(" ", "")
    options = {words(str(option)).replace(" ", ""): option for option in setting.options}
    begun = [option for word, option in options.items() if word.startswith(wanted)]
    names = {words(name).replace(" ", ""): option for option, name in setting.about.names}
    options = names | options
    return options.get(wanted, begun[0] if wanted.isalpha() and len(begun) == 1 else text)


def _chosen(rules: RuleSet, table: str) -> str:
    with guarded():
        keys = list(tables(rules))
    if not keys:
        raise WorkbenchError(f"{rules.game.name} has no cards or other table for a sheet to hold.")
    if table and table not in keys:
        hint = suggestion(str(table), keys)
        raise WorkbenchError(f'{rules.game.name} has no table "{table}". {hint}')
    if not (table or rules.game.cards) and len(keys) > 1:
        raise WorkbenchError(f"Say which table of {rules.game.name}: {', '.join(keys)}.")
    return table or keys[0]
