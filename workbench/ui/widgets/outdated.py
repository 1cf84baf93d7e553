"""Tells that something on the screen was made from other values than those being tried."""

import contextlib
from collections.abc import Iterable

import htpy as h
from htpy import Node

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError, some

_MOST_NAMED = 4


def changed_since(then: RuleSet, now: RuleSet, ignoring: Iterable[str] = ()) -> str:
    """What differs, in a few words, or nothing. The keys in `ignoring` may differ."""
    with contextlib.suppress(WorkbenchError):
        now = now.tweak({key: then[key] for key in ignoring}) if ignoring else now
    changes = some(now.changes(then), _MOST_NAMED, "; ", "; and ")
    return changes or ("" if now == then else "the order of rows")


def outdated(what: str, changes: str, advice: str) -> Node:
    """A warning, or nothing if there are no `changes`."""
    said = f"The values have changed since {what} ({changes}). {advice}"
    return changes and h.p(role="status")[h.span(".wb-changed")[said]]
