"""Rules in the designer's words, for the screen and for print. Keys are for files and programs."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

from workbench.errors import WorkbenchError, some
from workbench.kit import listed

from .keys import Path, split_key
from .ruleset import Change, RuleSet
from .settings import Setting, describe, option_name
from .titles import in_sentence, item_title, path_title
from .tweaks import setting_at


def key_title(rules: RuleSet, key: str) -> str:
    """As in "Empire's value" or "Third VP table, 1st place". No two keys of a game share one."""

    def rows(table: Path) -> list[str]:
        return [row.name for row in functools.reduce(getattr, table, rules.values)]  # type: ignore[attr-defined]

    return path_title(rules.game.rules, rows, split_key(key))


def value_words(setting: Setting, value: Any) -> str:
    """As in "on", "After every turn" or "40, 10, 4". A row lists its cells."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Mapping):
        if setting.kind == "table":
            return ", ".join(value) or "none"
        cells = [(setting.parts[name], x) for name, x in value.items() if name in setting.parts]
        return "; ".join(f"{in_sentence(part.title)}: {value_words(part, x)}" for part, x in cells)
    if isinstance(value, list | tuple):
        item = setting.item or setting
        words = [value_words(item, x) for x in value]
        return ", ".join(f"({x})" if item.item else x for x in words) or "none"
    names = dict(setting.about.names)
    if value in names or value in setting.options:
        return option_name(setting, value)
    if value is None or value == "":
        return "none"
    if isinstance(value, str) and names:  # Several signs, as `several_of` writes them.
        signs = list(value) if all(len(sign) == 1 for sign in names) else value.split()
        if all(sign in names for sign in signs):
            return listed(names[sign] for sign in signs)
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def item_titles(setting: Setting, count: int) -> list[str]:
    """A short label for each place of a list: "1st", "2nd", or what its `places` say."""
    return [item_title(setting, place) for place in range(1, count + 1)]


def change_words(rules: RuleSet, change: Change) -> str:
    """As in "Empire's value: 10 → 7" or "Ace added". `rules` may be either side of the change."""
    if change.is_rename:
        return f"{key_title(rules, change.key.removesuffix('.name'))} renamed to {change.new}"
    title = key_title(rules, change.new_key or change.key)
    if change.old is None or change.new is None:
        return f"{title} {'added' if change.old is None else 'removed'}"
    setting = setting_of(rules, change.key)
    return f"{title}: {value_words(setting, change.old)} → {value_words(setting, change.new)}"


def changes_hint(rules: RuleSet, most: int = 2) -> str:
    """What sets a variant apart, in brief: "Empire's value: 7; Ace added; and 3 more"."""

    def hint(change: Change) -> str:
        if change.old is None or change.new is None or change.is_rename:
            return change_words(rules, change)
        value = value_words(setting_of(rules, change.key), change.new)
        return f"{key_title(rules, change.new_key)}: {value}"

    return some([hint(change) for change in rules.changes()], most, "; ", "; and ")


def new_game_words(rules: RuleSet, keys: Sequence[str]) -> str:
    """Why a game under way cannot take a change of these keys."""
    titles = some([f'"{key_title(rules, key)}"' for key in keys], 3)
    return f"Changing {titles} needs a new game."


def setting_of(rules: RuleSet, key: str) -> Setting:
    """Like `rules.setting`, but the key's row need not be there."""
    return setting_at(describe(rules.game.rules), split_key(key))


def rules_title(rules: RuleSet) -> str:
    """Its name, or else "Original rules" or "Your tweak"."""
    return rules.name or ("Original rules" if _is_original(rules) else "Your tweak")


def pair_titles(baseline: RuleSet, variant: RuleSet) -> tuple[str, str]:
    """The `rules_title` of each, but never the same two."""
    old, new = rules_title(baseline), rules_title(variant)
    if old != new:
        return old, new
    if baseline.game is not variant.game:
        return old, f"{new}, edited" if variant.name else "Edited rules"
    if baseline.players != variant.players:
        return f"{old} for {baseline.players}", f"{new} for {variant.players}"
    if baseline == variant:
        return old, f"{new} again"
    return (old, f"{new}, tweaked") if variant.name else ("Earlier tweak", new)


def _is_original(rules: RuleSet) -> bool:
    try:
        return rules == rules.baseline()
    except WorkbenchError:  # The defaults do not serve so many players.
        return False
