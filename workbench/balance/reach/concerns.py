"""What a comparison's changes concern: a card, or the named rules that a value belongs to."""

from workbench.engine.bots.reading import rule_titles
from workbench.engine.rulesets.baselines import reordered, values_before
from workbench.engine.rulesets.keys import split_key, value_at
from workbench.engine.rulesets.renames import Rows, successors
from workbench.engine.rulesets.ruleset import RuleSet

from ..run.reach import Concern, Concerned
from .belonging import belonging_in

_MOST_RULES = 3
"""A value that more rules read is part of the whole game."""


def scope_of(old: RuleSet, new: RuleSet) -> Concerned:
    sides = values_before(new, old), new.to_dict()
    tables: list[Rows] = [
        value_at(values, it.game.cards) if it.game.cards else {}
        for it, values in zip((old, new), sides)
    ]
    now_named = successors(*tables)
    before, after = ({name: place for place, name in enumerate(rows)} for rows in tables)
    changes = new.changes(old)
    paths = [split_key(change.key) for change in changes if not change.is_rename]
    cards = {path[1] for path in paths if path[0] == new.game.cards and len(path) > 1}

    def card(name: str) -> Concern:
        """A change calls a card by its old name, if it has one."""
        now = now_named.get(name) if name in before else name
        places = (before[name],) if name in before else (), (after[now],) if now in after else ()
        return Concern("card", (now or name,), places)

    found: list[Concern | None] = [*sorted(map(card, cards), key=lambda it: it.names)]
    values = dict.fromkeys(_field(new, path) for path in paths if path[0] != new.game.cards)
    titles = [[*map(str, rule_titles(it.game))] for it in (old, new)] if values else []
    for field in values:
        names, whole = belonging_in(new.game).rules_of(field)
        concern = Concern("rule", names, _places(list(names), *titles), whole)
        found.append(concern if 0 < len(names) <= _MOST_RULES else None)
    return Concerned(
        tuple(dict.fromkeys(filter(None, found))),
        whole=bool(found) and all(found) and old.game is new.game,
        only_names=bool(changes) and not paths and old.game is new.game and not reordered(new, old),
        renumbered=any(before[was] != after[now] for was, now in now_named.items())
        or any(change.is_rename for change in changes),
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
