"""What differs from the defaults, as a file states it: values set, rows added, renamed, removed."""

import copy
import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from workbench.engine.rulesets import tweaks
from workbench.engine.rulesets.keys import Path, join_key, split_key, value_at
from workbench.engine.rulesets.ruleset import Change, RuleSet, shown
from workbench.engine.rulesets.settings import Setting, describe
from workbench.engine.rulesets.wording import change_words, setting_of, value_words
from workbench.errors import WorkbenchError

from .validation import MOST_PROBLEMS, refusal

REMOVED = "removed"
MAX_CHANGES = 10_000

Changes = list[tuple[Path, Any]]


def between(old: RuleSet, new: RuleSet) -> tuple[Changes, dict[str, list[str]]]:
    """The changes, and the order of each table's rows where the changes alone do not give it."""
    changes = list(_differing(describe(new.game.rules), old.to_dict(), new.to_dict(), ()))
    values = _changed(old, changes)
    tables = [key for key, setting in new.controls().items() if setting.kind == "table"]
    rows = {key: list(new[key]) for key in tables}
    return changes, {key: rows[key] for key in tables if list(value_at(values, key)) != rows[key]}


def applied(old: RuleSet, written: Mapping[str, Any], order: Mapping[str, list[str]]) -> RuleSet:
    """The reverse of `between`, from nested TOML tables."""
    values = _changed(old, list(_stated(describe(old.game.rules), written, ())))
    for key, names in order.items():
        if old.setting(key).kind != "table":
            raise WorkbenchError(f"row_order is for tables, and {key} is none.")
        rows, places = value_at(values, key), {name: place for place, name in enumerate(names)}
        for name in sorted(rows, key=lambda name: places.get(name, len(places))):
            rows[name] = rows.pop(name)
    return RuleSet.from_dict(old.game, values)


def described(changes: Sequence[Change], rules: RuleSet | None = None) -> list[str]:
    """A line for each change: new values first, then added rows in full, then removed ones.

    Given the `rules` of either side, the lines are in the designer's words, and have no keys.
    """
    ordered = sorted(changes, key=lambda change: (change.new is None, change.old is None))
    if rules is None:
        return [f"{x}: {in_words(x.new)}" if x.old is None else str(x) for x in ordered]
    return [
        change_words(rules, x)
        + (f" ({value_words(setting_of(rules, x.key), x.new)})" if x.old is None else "")
        for x in ordered
    ]


def in_words(value: Any) -> str:
    """A value, or a whole row, or the lack of one."""
    if isinstance(value, dict):
        return ", ".join(f"{column} {shown(part)}" for column, part in value.items())
    return "none" if value is None else shown(value)


def _differing(setting: Setting, old: Any, new: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if setting.kind == "group":
        for name, part in setting.parts.items():
            yield from _differing(part, old[name], new[name], (*path, name))
    elif setting.kind == "table":
        added = {name: row for name, row in new.items() if name not in old}
        before, after = _places(old, new), _places(new, old)
        for name, row in old.items():
            twins = (x for x in added if (added[x], after[x]) == (row, before[name]))
            if name in new:
                yield from _differing(tweaks.row_of(setting), row, new[name], (*path, name))
            elif twin := next(twins, ""):
                del added[twin]
                yield (*path, name, "name"), twin
            else:
                yield (*path, name), REMOVED
        yield from (((*path, name), row) for name, row in added.items())
    elif old != new:
        yield path, new


def _places(rows: Mapping[str, Any], others: Mapping[str, Any]) -> dict[str, int]:
    """For each row, how many rows of both tables come up to it. A rename keeps its place."""
    return dict(zip(rows, itertools.accumulate(int(name in others) for name in rows)))


def _stated(setting: Setting, written: Mapping[str, Any], path: Path) -> Iterator[tuple[Path, Any]]:
    """One change for each value or row. A key may also be one text, as `--set` has it."""
    for name, value in written.items():
        part = setting.parts.get(name)
        if part and part.kind == "group" and isinstance(value, dict):
            yield from _stated(part, value, (*path, name))
        elif part and part.kind == "table" and isinstance(value, dict):
            yield from (((*path, name, row), cells) for row, cells in value.items())
        else:
            yield (*path, *split_key(name[:500])), value


def _changed(old: RuleSet, changes: Changes) -> dict[str, Any]:
    if len(changes) > MAX_CHANGES:
        raise WorkbenchError(f"It holds {len(changes):,} changes. The limit is {MAX_CHANGES:,}.")
    root, values = describe(old.game.rules), old.to_dict()
    tables = {split_key(key): part for key, part in old.controls().items() if part.kind == "table"}
    problems: list[str] = []
    renames: dict[Path, dict[str, str]] = {}
    for path, value in copy.deepcopy(changes):
        if path[:-2] in tables:
            path, value = path[:-1], {path[-1]: value}
        try:
            if path[:-1] not in tables:
                tweaks.assign(root, values, path, value)
            elif name := _change_row(old, values, path, value):
                renames.setdefault(path[:-1], {})[path[-1]] = name
        except WorkbenchError as error:
            problems.append(str(error))
            if len(problems) > MOST_PROBLEMS:
                break
    if problems:
        raise refusal(problems)
    for path, names in renames.items():
        rows = value_at(values, join_key(path))
        for name, row in [(names.get(name, name), rows.pop(name)) for name in list(rows)]:
            if rows.setdefault(name, row) is not row:
                raise WorkbenchError(f'{join_key(path)} would have two rows named "{name}".')
    return values


def _change_row(old: RuleSet, values: dict[str, Any], path: Path, cells: Any) -> str:
    """Change, add or remove a row, and return its new name if it has one."""
    root, name = describe(old.game.rules), ""
    if isinstance(cells, dict):
        name = cells.pop("name", "")
        if not isinstance(name, str):
            raise WorkbenchError(f"{join_key(path)}.name must be a text in quotes.")
        key, rows = join_key(path[:-1]), value_at(values, join_key(path[:-1]))
        if path[-1] not in rows and not needed_columns(old, key) <= set(cells):
            # Too little for a new row, so most likely a misspelt name.
            try:
                tweaks.inside(old.setting(key), rows, path[:-1], path[-1])
            except WorkbenchError as error:
                needed = ", ".join(sorted(needed_columns(old, key)))
                raise WorkbenchError(f"{error} A new one needs: {needed}.") from None
    tweaks.assign(root, values, path, None if cells == REMOVED else cells)
    return name


def table_field(rules: RuleSet, table: str) -> Any:
    """A table's declaration."""
    group: Any = rules.game.rules
    *outer, last = split_key(table)
    for name in outer:
        group = group.model_fields[name].annotation
    return group.model_fields[last]


def row_class(rules: RuleSet, table: str) -> Any:
    return table_field(rules, table).annotation.__args__[0]


def needed_columns(rules: RuleSet, table: str) -> set[str]:
    """The columns that a new row must give: those with no default or, if there is none, all."""
    fields = {name: f for name, f in row_class(rules, table).model_fields.items() if name != "name"}
    return {name for name, field in fields.items() if field.is_required()} or set(fields)
