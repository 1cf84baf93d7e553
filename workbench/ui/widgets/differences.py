"""How the screen says that two rule sets differ, or that a result is of earlier values."""

import contextlib
from collections.abc import Iterable

import htpy as h

from workbench.engine.rulesets import baselines
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError, some
from workbench.kit import plural

from ..core.session import Session
from workbench.screen.components import spaced

_MOST_NAMED = 4


def changed_since(then: RuleSet, now: RuleSet, ignoring: Iterable[str] = ()) -> str:
    """What differs, in a few words, or nothing. The keys in `ignoring` may differ."""
    with contextlib.suppress(WorkbenchError):
        now = now.tweak({key: then[key] for key in ignoring}) if ignoring else now
    changes = some(now.changes(then), _MOST_NAMED, "; ", "; and ")
    return changes or ("" if now == then else "the order of rows")


def outdated(what: str, changes: str, advice: str) -> h.Node:
    """A warning, or nothing if there are no `changes`."""
    said = f"The values have changed since {what} ({changes}). {advice}"
    return changes and h.p(role="status")[h.span(".wb-changed")[said]]


def named_pair(session: Session, variant: RuleSet) -> h.Node:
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
