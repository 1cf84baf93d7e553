"""What differs from the defaults, as a file states it: values set, rows added, renamed, removed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from workbench.engine.rulesets import rows
from workbench.engine.rulesets.keys import Path, split_key, value_at
from workbench.engine.rulesets.ruleset import Change, RuleSet, shown
from workbench.engine.rulesets.settings import Setting, describe
from workbench.engine.rulesets.wording import change_words, setting_of, value_words
from workbench.errors import WorkbenchError

MAX_CHANGES = 10_000

Changes = list[tuple[Path, Any]]


def between(old: RuleSet, new: RuleSet) -> tuple[Changes, dict[str, list[str]]]:
    """The changes, and the order of each table's rows where the changes alone do not give it."""
    changes = [
        (split_key(x.key), rows.REMOVED if x.new is None else x.new) for x in new.changes(old)
    ]
    values = _changed(old, changes)
    tables = [key for key, setting in new.controls().items() if setting.kind == "table"]
    order = {key: list(new[key]) for key in tables}
    return changes, {key: order[key] for key in tables if list(value_at(values, key)) != order[key]}


def applied(old: RuleSet, written: Mapping[str, Any], order: Mapping[str, list[str]]) -> RuleSet:
    """The reverse of `between`, from nested TOML tables."""
    values = _changed(old, list(_stated(describe(old.game.rules), written, ())))
    for key, names in order.items():
        if old.setting(key).kind != "table":
            raise WorkbenchError(f"row_order is for tables, and {key} is none.")
        table, places = value_at(values, key), {name: place for place, name in enumerate(names)}
        for name in sorted(table, key=lambda name: places.get(name, len(places))):
            table[name] = table.pop(name)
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
    tables, edits = rows.tables_in(root), Changes()
    for path, value in changes:
        # TOML reads `cards.Ace.value = 3` and `cards.Ace = { value = 3 }` alike. Either adds a row
        # if it has all the cells that have no default.
        cells = value if path[:-1] in tables and isinstance(value, dict) else {}
        needed = (
            {x for x, part in tables[path[:-1]].parts.items() if part.required} if cells else ()
        )
        whole = not cells or (needed and cells.keys() >= needed)
        edits += [(path, value)] if whole else [((*path, x), cell) for x, cell in cells.items()]
    rows.edit(root, values, edits)
    return values


def table_field(rules: RuleSet, table: str) -> Any:
    """A table's declaration."""
    group: Any = rules.game.rules
    *outer, last = split_key(table)
    for name in outer:
        group = group.model_fields[name].annotation
    return group.model_fields[last]


def row_class(rules: RuleSet, table: str) -> Any:
    return table_field(rules, table).annotation.__args__[0]
