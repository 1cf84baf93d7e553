"""The errors that a user can cause, and help in wording them."""

import difflib
from collections.abc import Iterable


class WorkbenchError(Exception):
    """A user's mistake. The message names the cause, and nothing has changed."""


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
    if not names:
        return ""
    listed = list(names.values())
    more = f" and {len(listed) - 12} more" if len(listed) > 12 else ""
    return f"Choose from: {', '.join(listed[:12])}{more}."
