"""What the screen calls the two rule sets that every effect compares."""

import htpy as h
from htpy import Node

from workbench.engine.rulesets import baselines
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.kit import plural

from ..core.session import Session
from .elements import spaced
from .outdated import changed_since


def named_pair(session: Session, variant: RuleSet) -> Node:
    """One without a name of its own is told by how far it is from where it came from."""
    defaults, baseline = session.defaults, session.baseline
    old = f"“{baseline.name}”" if baseline.name else _from(defaults, baseline, "defaults")
    new = "the same" if variant == baseline else _from(baseline, variant, "baseline")
    if variant.name not in ("", baseline.name):  # A name outlasts later tweaks, so may be shared.
        new = f"“{variant.name}”, {new}"
    sides = [("Baseline", old, defaults, baseline), ("Variant", new, baseline, variant)]
    named = (
        h.span(title=_tip(old, new))[h.b[f"{role}:"], f" {name}"] for role, name, old, new in sides
    )
    return spaced(*named, gap=" → ")


def _from(since: RuleSet, rules: RuleSet, origin: str) -> str:
    if rules == since:
        return origin
    count = len(rules.changes(since)) + len(baselines.reordered(rules, since))
    return f"{origin} + {plural(count, 'change')}"


def _tip(since: RuleSet, rules: RuleSet) -> str:
    return "" if rules == since else changed_since(since, rules)
