"""The parts of a rulebook that come straight from a game's parameters."""

import collections
from typing import Any

from workbench.documents import document
from workbench.documents.document import Block, Run, Runs
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.settings import Setting
from workbench.engine.rulesets.wording import key_title, setting_of, value_words
from workbench.errors import WorkbenchError, suggestion
from workbench.kit.narration import plural, with_names
from workbench.kit.parameters import Origin

_LONGEST = 120
_MOST_NAMED = 16


def _value_text(setting: Setting, value: Any) -> str:
    """A table or a map is only counted."""
    if setting.kind == "table":
        return plural(len(value), "kind")
    text = value_words(setting, value)
    return f"{len(value)} entries" if isinstance(value, list) and len(text) > _LONGEST else text


def settings(rules: RuleSet, origin: Origin | None = None, keys: bool = False) -> list[Block]:
    """The values of one origin with their explanations, or all values."""

    def keyed(words: str, key: Any) -> Runs:
        return (Run(f"{words} "), Run(str(key), code=True)) if keys else (Run(words),)

    rows: list[list[Runs]] = []
    for key, setting in rules.controls().items():
        if origin not in (None, setting.about.origin):
            continue
        value, notes = rules[key], [Run(setting.help)] * bool(setting.help)
        others = [option for option in setting.options if option != value]
        for place, option in enumerate(others):
            lead = "; " if place else f"{' ' * bool(notes)}Other choice{'s' * (len(others) > 1)}: "
            notes += [Run(lead), *keyed(value_words(setting, option), option)]
        text = _value_text(setting, value)
        rows.append(
            [
                keyed(key_title(rules, key), key),
                keyed(text, value) if setting.options else (Run(text),),
                document.joined([*notes, *[Run(".")] * bool(others)]),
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
        (
            [name, *(_cell(part, row[part.name]) for part in parts)]
            for name, row in rules[key].items()
        ),
    )


def _cell(column: Setting, value: Any) -> str:
    return "" if value == "" else value_words(column, value)


def components(rules: RuleSet) -> list[Block]:
    """How many cards, tiles and counters the printed kit holds and, if they are few, which."""
    kinds: dict[str, collections.Counter[str]] = collections.defaultdict(collections.Counter)
    for part in rules.game.components(rules.values) if rules.game.components else ():
        if part.copies > 0:
            kinds[part.kind][with_names(part.title)] += part.copies
    lines = []
    for kind, titles in kinds.items():
        named = [title + f" ×{count}" * (count > 1) for title, count in titles.items()]
        which = f": {'; '.join(named)}" * (len(named) <= _MOST_NAMED)
        lines.append(document.item(plural(titles.total(), kind) + which))
    return lines


def changes(rules: RuleSet, baseline: RuleSet) -> list[Block]:
    """What a variant changes, with each value's title."""
    found: list[list[str | Runs]] = []
    for change in rules.changes(baseline):
        setting = setting_of(rules, change.key)
        old, new = (
            "not in the game" if x is None else value_words(setting, x)
            for x in (change.old, change.new)
        )
        key = change.key if change.is_rename else change.new_key
        found.append([key_title(rules, key), old, (Run(new, bold=True),)])
    return document.table(["What", "Before", "In this variant"], found) if found else []
