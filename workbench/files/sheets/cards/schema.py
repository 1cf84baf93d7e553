"""One of a game's tables, as a sheet sees it: its columns, and what a cell in each may hold."""

import collections
import contextlib
import functools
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

from ...changes import row_class, table_field
from ...validation import reason_for
from ..books.cells import SheetCell, loose
from ..books.numbers import number
from ..questions import Inquiry
from ..reader.parts import NAME

COUNT = "count"

_SWITCH = {
    **dict.fromkeys(("true", "yes", "y", "on", "x", "1", "✓", "✔", "wahr", "vrai", "ja"), True),
    **dict.fromkeys(
        ("false", "no", "n", "off", "-", "0", "✗", "✘", "falsch", "faux", "nein"), False
    ),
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
        """Whether a game's own sheet is being read."""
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

    def is_number(self, column: str) -> bool:
        return self.columns[column].kind in ("int", "float")

    def options_begun(self, column: str, text: str) -> list[str]:
        """The options that a text is the beginning of, unless it is one of them."""
        spellings, wanted = self._spellings[column], _squeezed(text).removesuffix(".")
        if wanted in spellings or not wanted.isalpha():
            return []
        begun = (x for word in spellings if word.startswith(wanted) for x in spellings[word])
        return list(dict.fromkeys(map(str, begun)))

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
        if self.is_number(column):
            return number(without_times(cell) if column == COUNT else cell, Inquiry())
        if setting.kind == "bool":
            return _SWITCH.get(loose(cell.text), cell.text)
        if setting.kind in ("group", "table"):
            with contextlib.suppress(RecursionError, ValueError):
                return json.loads(cell.text)
        if column == NAME:
            return self.known(cell.text) or " ".join(cell.text.split())
        if cell.text in map(str, setting.options) or cell.text in self._in_use[column]:
            return cell.text
        spelt = self._spellings[column].get(_squeezed(cell.text).removesuffix("."), [])
        return spelt[0] if len(spelt) == 1 and setting.options else self._as_in_use(column, cell)

    def _as_in_use(self, column: str, cell: SheetCell) -> str:
        """A term that differs only by its case from one in use is that term. A sentence is not."""
        terms = (
            text
            for text, rows in self._in_use[column].items()
            if re.fullmatch(r"\w+( \w+)?" if rows > 1 else r"\w+", text)
        )
        return next((x for x in terms if x.casefold() == cell.text.casefold()), cell.text)

    @functools.cached_property
    def _in_use(self) -> dict[str, collections.Counter[str]]:
        return {
            column: collections.Counter(
                row[column] for row in self.rows.values() if isinstance(row.get(column), str)
            )
            for column in self.columns
        }

    @functools.cached_property
    def _spellings(self) -> dict[str, dict[str, list[Any]]]:
        """For each column, its options by their own spellings and by their names."""
        found: dict[str, dict[str, list[Any]]] = {column: {} for column in self.columns}
        for column, setting in self.columns.items():
            for option in setting.options:
                names = option, dict(setting.about.names).get(option, option)
                for word in {_squeezed(str(name)) for name in names}:
                    found[column].setdefault(word, []).append(option)
        return found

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


def without_times(cell: SheetCell) -> SheetCell:
    """Copies may be written as "x2"."""
    return cell._replace(text=re.sub(r"^[xX×] ?(?=\d)|(?<=\d) ?[xX×]$", "", cell.text))


def _squeezed(text: str) -> str:
    """ "Black Hole" is `black-hole`. Signs stay, since "A+" is not "A-", nor "♥" "♦"."""
    return re.sub(r"(?<=[^\W_])[-_](?=[^\W\d_])|[ \ufe0e\ufe0f]", "", loose(text))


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
