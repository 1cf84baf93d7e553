"""The parts of a rulebook that come straight from a game's parameters."""

import collections
from typing import Any

from workbench.documents import document
from workbench.documents.document import Block, Run, Runs
from workbench.engine.rulesets.keys import join_key, split_key
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.settings import Setting
from workbench.errors import WorkbenchError, suggestion
from workbench.kit.parameters import Origin

from ..formulas import written


def value_text(setting: Setting, value: Any) -> str:
    """A value in a table's cell. A table or a map is only counted."""
    if setting.kind == "table":
        return f"{len(value)} kinds"
    text = written(value)
    return f"{len(value)} entries" if isinstance(value, list) and len(text) > 120 else text


def settings(rules: RuleSet, origin: Origin | None = None) -> list[Block]:
    """The values of one origin with their explanations, or all values."""
    rows: list[list[str | Runs]] = []
    for key, setting in rules.controls().items():
        if origin not in (None, setting.about.origin):
            continue
        others = [str(option) for option in setting.options if option != rules[key]]
        remarks = [setting.help, f"Other choices: {', '.join(others)}." if others else ""]
        rows.append(
            [
                (Run(f"{setting.title} "), Run(key, code=True)),
                value_text(setting, rules[key]),
                " ".join(filter(None, remarks)),
            ]
        )
    if not any(row[-1] for row in rows):
        return document.table(["Point", "In force"], [row[:-1] for row in rows]) if rows else []
    return document.table(["Point", "In force", "Notes"], rows)


def rows(rules: RuleSet, key: str, columns: list[str]) -> list[Block]:
    """One of the game's tables, such as its cards."""
    setting = rules.setting(key)
    if setting.kind != "table":
        raise WorkbenchError(f"{key} is not a table.")
    for column in columns:
        if column not in setting.parts:
            raise WorkbenchError(f'No column is "{column}". {suggestion(column, setting.parts)}')
    parts = [setting.parts[name] for name in columns or setting.parts]
    return document.table(
        ["Name", *(part.title for part in parts)],
        ([name, *(written(row[part.name]) for part in parts)] for name, row in rules[key].items()),
    )


def components(rules: RuleSet) -> list[Block]:
    """How many cards, tiles and counters the printed kit holds."""
    counts: collections.Counter[str] = collections.Counter()
    for part in rules.game.components(rules.values) if rules.game.components else ():
        counts[part.kind] += part.copies
    return [document.item(f"{count} {kind}{'s' * (count != 1)}") for kind, count in counts.items()]


def changes(rules: RuleSet, baseline: RuleSet) -> list[Block]:
    """What a variant changes, with each value's title."""
    found: list[list[str | Runs]] = []
    for change in rules.changes(baseline):
        holder = baseline if change.new is None else rules
        old, new = (_described(holder.setting(change.key), x) for x in (change.old, change.new))
        found.append([_title(holder, change.key), old, (Run(new, bold=True),)])
    return document.table(["What", "Baseline", "This variant"], found) if found else []


def _title(rules: RuleSet, key: str) -> str:
    """Such as "Cards: Empire: Value"."""
    path, titles, in_table = split_key(key), [], False
    for depth, name in enumerate(path, 1):
        setting = rules.setting(join_key(path[:depth]))
        titles.append(name if in_table else setting.title)
        in_table = setting.kind == "table"
    return ": ".join(titles)


def _described(setting: Setting, value: Any) -> str:
    if value is None:
        return "not in the game"
    if isinstance(value, dict):
        return "; ".join(f"{setting.parts[name].title} {written(x)}" for name, x in value.items())
    return written(value)
