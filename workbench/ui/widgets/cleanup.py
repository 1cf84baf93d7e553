"""Closes a widget with all that it holds. ipywidgets keeps every widget that was not closed."""

from collections.abc import Iterator
from typing import Any

import ipywidgets as w

from ..core.session import Session


def close_parts(whole: Any) -> None:
    """Close the sessions and the widgets that a widget holds, whether or not they are on show."""
    parts = list(parts_of(whole))
    for session in {x for part in [whole, *parts] if isinstance(x := _session(part), Session)}:
        session.close()
    for part in parts:
        part.close()


def parts_of(whole: Any) -> Iterator[Any]:
    """Each widget that is reached through traits, attributes, lists and dictionaries."""
    seen, waiting = {id(whole)}, list(vars(whole).values())
    while waiting:
        held = waiting.pop()
        if id(held) in seen:
            continue
        seen.add(id(held))
        if isinstance(held, w.Widget):
            yield held
            waiting += vars(held).values()
        elif isinstance(held, dict):
            waiting += held.values()
        elif isinstance(held, list | tuple):
            waiting += held


def _session(part: Any) -> object:
    return vars(part).get("session")
