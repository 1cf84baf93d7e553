"""What a comparison's changes concern: a card, or the named rules that a value belongs to."""

from workbench.engine.bots.reading import rule_titles
from workbench.engine.rulesets.keys import split_key
from workbench.engine.rulesets.ruleset import RuleSet

from ..run.reach import Concern, Concerned
from .belonging import belonging_in

_MOST_RULES = 3
"""A value that more rules read is part of the whole game."""


def scope_of(old: RuleSet, new: RuleSet) -> Concerned:
    rows = [list(it[it.game.cards]) if it.game.cards else [] for it in (old, new)]
    paths = [split_key(change.key) for change in new.changes(old)]
    cards = {path[1] for path in paths if path[0] == new.game.cards and len(path) > 1}
    found: list[Concern | None] = [
        Concern("card", (name,), _places([name], *rows)) for name in sorted(cards)
    ]
    values = dict.fromkeys(_field(new, path) for path in paths if path[0] != new.game.cards)
    titles = [[*map(str, rule_titles(it.game))] for it in (old, new)] if values else []
    for field in values:
        names, whole = belonging_in(new.game).rules_of(field)
        concern = Concern("rule", names, _places(list(names), *titles), whole)
        found.append(concern if 0 < len(names) <= _MOST_RULES else None)
    return Concerned(
        tuple(dict.fromkeys(filter(None, found))),
        whole=bool(found) and all(found) and old.game is new.game,
        renumbered=any(rows[0].index(x) != at for at, x in enumerate(rows[1]) if x in rows[0]),
    )


def _places(
    names: list[str], old: list[str], new: list[str]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    before, after = (tuple(side.index(x) for x in names if x in side) for side in (old, new))
    return before, after


def _field(rules: RuleSet, path: tuple[str, ...]) -> tuple[str, ...]:
    """The attributes by which a rule reads the value: down through groups, but into no table."""
    holder, depth = rules.values, 0
    while depth < len(path) and path[depth] in getattr(type(holder), "model_fields", ()):
        holder, depth = getattr(holder, path[depth]), depth + 1
    return path[:depth]
