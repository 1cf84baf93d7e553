"""Which variant a game was played by. Any number of players plays the same one."""

import hashlib
import json

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import change_words, changes_hint
from workbench.errors import some


def variant_code(rules: RuleSet) -> str:
    """Tells variants apart."""
    values = {key: value for key, value in rules.to_dict().items() if key != "players"}
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:6]


def variant_label(rules: RuleSet, longest: int = 80) -> str:
    """Its name, or else its first changes. The code tells apart those that read the same."""
    if len(hint := changes_hint(rules)) > longest:
        hint = changes_hint(rules, 1)
    name = " ".join((rules.name or hint or "Original rules").split())
    name = name if len(name) <= longest else name[: longest - 1] + "…"
    return f"{name} (variant {variant_code(rules)})" if hint else name


def differences(rules: RuleSet, other: RuleSet) -> str:
    """What the other changes, in a few words."""
    if variant_code(rules) == variant_code(other):
        return ""
    changes = [change_words(other, x) for x in other.changes(rules) if x.key != "players"]
    return some(changes, 4, "; ", "; and ") or "the order of rows"
