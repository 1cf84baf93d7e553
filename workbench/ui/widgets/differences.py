"""How the screen says that two rule sets differ, or that a result is of earlier values."""

import contextlib
from collections.abc import Iterable

import htpy as h

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import change_words
from workbench.errors import WorkbenchError, some
from workbench.playtest.journal.code import CodeEdit
from workbench.screen.components import callout

_MOST_NAMED = 4


def changed_since(then: RuleSet, now: RuleSet, ignoring: Iterable[str] = ()) -> str:
    """What differs, in a few words, or nothing. The keys in `ignoring` may differ."""
    with contextlib.suppress(WorkbenchError):
        now = now.tweak({key: then[key] for key in ignoring}) if ignoring else now
    changes = some([change_words(now, x) for x in now.changes(then)], _MOST_NAMED, "; ", "; and ")
    return changes or ("" if now == then else "the order of rows")


def outdated(what: str, changes: str, advice: str) -> h.Node:
    """A warning, or nothing if there are no `changes`."""
    said = f"The values have changed since {what} ({changes}). {advice}"
    return changes and callout("", said, tone="news", role="status")


def diffs(found: Iterable[CodeEdit]) -> h.Node:
    marks = {"+": h.ins, "-": h.del_}
    return [
        [
            h.h4[edit.file],
            h.pre(".wb-code.wb-diff", tabindex="0")[
                [marks.get(row[:1], h.span)[row, "\n"] for row in edit.diff.splitlines()]
            ],
        ]
        for edit in found
    ]
