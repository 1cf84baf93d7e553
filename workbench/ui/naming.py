"""What the screen calls the two rule sets that every effect compares."""

from collections.abc import Sequence

from workbench.engine import baselines
from workbench.engine.rules import RuleSet
from workbench.kit import plural

_MOST_LISTED = 3


def baseline_name(baseline: RuleSet) -> str:
    if baseline.name:
        return f"“{baseline.name}”"
    changed = differing(baseline, baseline.baseline())
    return f"the defaults with {listed(changed)}" if changed else "the defaults"


def variant_name(variant: RuleSet, baseline: RuleSet) -> str:
    """A variant keeps its name through later tweaks, so it may share it with the baseline."""
    if variant == baseline:
        return "the same"
    changes = plural(len(differing(variant, baseline)), "change")
    if variant.name not in ("", baseline.name):
        return f"“{variant.name}”, {changes}"
    return f"the baseline with {changes}"


def differing(rules: RuleSet, since: RuleSet) -> list[str]:
    orders = [f"{table}: another order" for table in baselines.reordered(rules, since)]
    return [*map(str, rules.changes(since)), *orders]


def listed(items: Sequence[str]) -> str:
    more = len(items) - _MOST_LISTED
    return "; ".join(items[:_MOST_LISTED]) + f" and {more} more" * (more > 0)
