"""A rule set beside its baseline: taking one change back, and rescoring a game under way."""

from typing import Any

from .keys import join_key, split_key
from .ruleset import RuleSet


def reordered(rules: RuleSet, since: RuleSet) -> list[str]:
    """The tables whose common rows lie in another order. `changes` omits that, yet deals differ."""
    tables = {key: (rules[key], since[key]) for key in _tables(rules)}
    return [
        key
        for key, (new, old) in tables.items()
        if [name for name in new if name in old] != [name for name in old if name in new]
    ]


def reset(rules: RuleSet, baseline: RuleSet, key: str) -> RuleSet:
    """The rules with one key as the baseline has it. A removed row returns to its old place."""
    *path, name = split_key(key)
    if (table := join_key(path)) not in _tables(rules):
        return rules.tweak({key: baseline[key]})
    rows, old = rules[table], baseline[table]
    if name in rows:
        return rules.tweak({key: old.get(name)})
    names, above = list(rows), list(old)[: list(old).index(name)]
    names.insert(max((names.index(x) + 1 for x in above if x in rows), default=0), name)
    return rules.tweak({table: {x: rows.get(x, old.get(x)) for x in names}})


def reset_order(rules: RuleSet, baseline: RuleSet, table: str) -> RuleSet:
    """The rules with a table's rows in the baseline's order. Added rows stay where they are."""
    rows, old = rules[table], baseline[table]
    common = (name for name in old if name in rows)
    names = [next(common) if name in old else name for name in rows]
    return rules.tweak({table: {name: rows[name] for name in names}})


def fitted(rules: RuleSet, under_way: RuleSet) -> tuple[RuleSet, list[str]]:
    """All of these values that a game under way can take, and the keys of those that it cannot."""
    if rules == under_way:
        return under_way, []
    left_out = rules.needing_new_game(under_way)
    if not left_out:
        return rules, []
    taken: dict[str, Any] = {
        change.key: change.new for change in rules.changes(under_way) if change.key not in left_out
    }
    return under_way.tweak(taken), list(dict.fromkeys(left_out + reordered(rules, under_way)))


def _tables(rules: RuleSet) -> list[str]:
    return [key for key, setting in rules.controls().items() if setting.kind == "table"]
