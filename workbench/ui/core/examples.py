"""Putting a game of bots on the table, with what it is an example of."""

import weakref
from collections.abc import Sequence

from workbench.engine.play.match import Match

from .session import Session

told: weakref.WeakKeyDictionary[Match, tuple[str, Sequence[str]]] = weakref.WeakKeyDictionary()


def show_example(session: Session, match: Match, caption: str, story: Sequence[str]) -> None:
    told[match] = caption, story
    session.visit(match)
