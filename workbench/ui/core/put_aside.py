"""Which games and variants are put aside when others take their place."""

import weakref
from collections.abc import Iterable

from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet

_examples: weakref.WeakKeyDictionary[Match, list[str]] = weakref.WeakKeyDictionary()


def note_example(match: Match) -> None:
    """An example is nobody's work until it is played on, tweaked, edited or annotated."""
    _examples[match] = _notes(match)


def games_beside(present: Match, games: Iterable[Match]) -> list[Match]:
    """Those of the games that hold play, or values that the present one does not."""

    def would_be_missed(match: Match) -> bool:
        if match in _examples:
            return _examples[match] != _notes(match)
        root, rules = match.root, match.rules
        repeated = rules == present.root.rules and present not in _examples
        played = root.children or root.note or root.position
        return bool(played) or not (repeated or rules == rules.baseline())

    return [x for x in dict.fromkeys(games) if x is not present and would_be_missed(x)]


def with_variants(kept: tuple[RuleSet, ...], *variants: RuleSet) -> tuple[RuleSet, ...]:
    """The kept variants and these, but for the bare defaults and any that is kept already."""
    for rules in variants:
        bare = not any(title(rules)) and rules == rules.baseline()
        if not (bare or any(same(rules, other) for other in kept)):
            kept += (rules,)
    return kept


def title(rules: RuleSet) -> tuple[str, str]:
    return rules.name, rules.notes


def same(one: RuleSet, other: RuleSet) -> bool:
    return title(one) == title(other) and one == other


def _notes(match: Match) -> list[str]:
    return [moment.note for moment in match.root.tree()]
