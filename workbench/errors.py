"""The errors that a user can cause, and help in wording them."""

import difflib
import reprlib
from collections.abc import Iterable, Sequence
from typing import Self


class WorkbenchError(Exception):
    """A user's mistake. The message names the cause, and nothing has changed."""

    _in_words = ""

    @property
    def in_words(self) -> str:
        """The message for the screen, which names values by their titles and not their keys."""
        return self._in_words or str(self)

    def worded(self, text: str) -> Self:
        self._in_words = text
        return self


class IllegalChoiceError(WorkbenchError):
    """A choice that the rules refuse. `rule` is the title of the rule that does, if any."""

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(message)
        self.rule = rule


class RuleError(WorkbenchError):
    """A rule module's own code failed. The message names the file and the line."""


class CancelledError(WorkbenchError):
    """The user stopped a run."""


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """A sentence that points to the nearest known name, or lists them."""
    names = {name.casefold(): name for name in known}
    near = difflib.get_close_matches(wrong.casefold(), names, n=1)
    if near:
        return f'Did you mean "{names[near[0]]}"?'
    return f"Choose from: {some(list(names.values()), 12)}." if names else ""


def some(items: Sequence[object], most: int, gap: str = ", ", last: str = " and ") -> str:
    """As in "a, b and 5 more"."""
    more = f"{last}{len(items) - most} more" if len(items) > most else ""
    return gap.join(map(str, items[:most])) + more


def brief(value: object) -> str:
    """What the user gave, short enough for a message."""
    shown = reprlib.Repr()
    shown.maxstring = shown.maxother = 60
    return shown.repr(value)
