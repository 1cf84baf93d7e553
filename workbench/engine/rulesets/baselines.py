"""A rule set beside its baseline: taking one change back, and rescoring a game under way."""

from typing import Any

from .keys import join_key, split_key, value_at
from .renames import Rows, successors
from .rows import NAME, renames_since
from .ruleset import RuleSet
from .settings import describe


def values_before(rules: RuleSet, baseline: RuleSet) -> dict[str, Any]:
    """The baseline's values, where one that names a renamed row has its new name."""
    renames_since(describe(rules.game.rules), values := baseline.to_dict(), rules.to_dict())
    return values


def reordered(rules: RuleSet, since: RuleSet) -> list[str]:
    """The tables whose common rows lie in another order. `changes` omits that, yet deals differ."""

    def is_reordered(new: Rows, old: Rows) -> bool:
        kept = dict.fromkeys(successors(old, new).values())
        return list(kept) != [name for name in new if name in kept]

    sides = rules.to_dict(), values_before(rules, since)
    return [key for key in _tables(rules) if is_reordered(*(value_at(x, key) for x in sides))]


def reset(rules: RuleSet, baseline: RuleSet, key: str) -> RuleSet:
    """The rules with one key as the baseline has it. A removed row returns to its old place.

    The key may call a renamed row by either name.
    """
    before = values_before(rules, baseline)
    table = next((x for x in _tables(rules) if key.startswith(f"{x}.")), None)
    if table is None:
        whole = key in rules.controls()
        return rules.tweak({key: value_at(before, key) if whole else baseline[key]})
    name, *within = split_key(key)[len(split_key(table)) :]
    rows, old = rules[table], value_at(before, table)
    now_named = successors(old, rows)
    was_named = {now: was for was, now in now_named.items()}
    if name not in old or (within and key not in {x.key for x in rules.changes(baseline)}):
        name = was_named.get(name, name)

    def row_key(*parts: str) -> str:
        return f"{table}.{join_key(parts)}"

    if name not in old:
        return rules.tweak({row_key(name): None})
    if within not in ([], [NAME]):
        cell = value_at(old[name], join_key(within))
        return rules.tweak({row_key(now_named[name], *within): cell})
    # Whichever row has taken the name must have its own back too.
    freed, wanted = {}, name
    while was_named.get(wanted, name) != name:
        freed[row_key(wanted, NAME)] = was_named[wanted]
        wanted = was_named[wanted]
    if name in now_named:
        cells = {} if within else old[name]
        return rules.tweak({**freed, row_key(now_named[name]): {**cells, NAME: name}})
    names = list(rows := (rules := rules.tweak(freed))[table])
    now_named, above = successors(old, rows), list(old)[: list(old).index(name)]
    places = (names.index(now_named[x]) + 1 for x in above if x in now_named)
    names.insert(max(places, default=0), name)
    return rules.tweak({table: {x: rows.get(x, old.get(x)) for x in names}})


def reset_order(rules: RuleSet, baseline: RuleSet, table: str) -> RuleSet:
    """The rules with a table's rows in the baseline's order. Added rows stay where they are."""
    rows = rules[table]
    kept = dict.fromkeys(successors(value_at(values_before(rules, baseline), table), rows).values())
    common = iter(kept)
    names = [next(common) if name in kept else name for name in rows]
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
