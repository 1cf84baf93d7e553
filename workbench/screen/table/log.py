"""What has happened, turn by turn from the newest, and what is announced."""

import dataclasses
import functools
import itertools
from collections.abc import Sequence
from typing import Literal

import htpy as h
from markupsafe import Markup

from workbench.documents.html import on_click, render

from ..components import GAP, Tone, callout, fold, link, rule_link, shape, spaced
from .seats import Who

_LONG_TURN, _LATEST_LINES = 12, 8
"""In a long turn under way, the first lines are folded so that the latest stay in view."""


@dataclasses.dataclass(frozen=True)
class LogLine:
    """A line with a move's `number` calls the handler `jump` with it."""

    kind: Literal["move", "event", "points", "note"]
    text: str
    rule: str = ""
    who: Who | None = None
    """Who made a move, if it was not their turn."""
    number: int | None = None
    tip: str = ""
    """What that does."""


@dataclasses.dataclass(frozen=True)
class LogTurn:
    number: int
    round: int
    who: Who | None
    gain: str = ""
    """How the turn changed that player's score."""
    lines: tuple[LogLine, ...] = ()


@dataclasses.dataclass(frozen=True)
class Announcement:
    title: str
    lines: Sequence[str] = ()
    tone: Tone = "news"


def log(turns: Sequence[LogTurn], more: bool) -> h.Node:
    """`more` offers the earlier turns, by the handler of that name."""
    parts: list[h.Node] = []
    for number, of_round in itertools.groupby(turns, lambda turn: turn.round):
        heading = h.h4(data_key=f"round {number}")[f"Round {number}" if number else "Set-up"]
        parts += [heading, [_turn(turn, turn is turns[0]) for turn in of_round]]
    return h.div(".wb-log")[parts, more and h.p[link("Earlier turns", "more")]]


def announcements(news: Sequence[Announcement]) -> h.Node:
    shown = [callout(x.title, [h.p[line] for line in x.lines], tone=x.tone) for x in news]
    return h.div(".wb-announced.wb-scrolls", role="status", aria_label="News")[shown]


@functools.lru_cache(256)
def _turn(turn: LogTurn, latest: bool) -> Markup:
    """A move changes only the latest of the turns."""
    head = (
        turn.who is not None
        and h.div(".wb-head")[h.b[turn.who.signed], GAP, turn.gain and h.b[turn.gain]]
    )
    long = latest and len(turn.lines) > _LONG_TURN and turn.lines[-1].kind != "points"
    cut = len(turn.lines) - _LATEST_LINES if long else 0
    earlier = long and fold("Earlier in this turn", _runs(turn.lines[:cut]), key="earlier")
    body = earlier, _runs(turn.lines[cut:])
    return Markup(render(h.div(".wb-turn", data_key=f"turn {turn.number}")[head, body]))


def _runs(lines: Sequence[LogLine]) -> h.Node:
    return [_run(kind, list(run)) for kind, run in itertools.groupby(lines, lambda x: x.kind)]


def _run(kind: str, lines: list[LogLine]) -> h.Node:
    """Moves that follow one another share a line, and so do the terms of a score."""
    if kind == "move":
        alike = [list(same) for _, same in itertools.groupby(lines, lambda line: line.text)]
        # The turn's own player goes unnamed, so their move must not seem to be the last named's.
        gaps = [h.br if a[-1].who and not b[0].who else " · " for a, b in itertools.pairwise(alike)]
        return h.p(".wb-moves")[[[gap, _moves(same)] for gap, same in zip(["", *gaps], alike)]]
    if kind == "note":
        return [h.p[h.span(".wb-note")[f"Note: {line.text}"]] for line in lines]
    if kind == "points":
        terms = (link(x.text, "rule", x.rule, title=x.rule) if x.rule else x.text for x in lines)
        return h.p(".wb-terms")[spaced(*terms, gap=" · ")]
    return [h.p[spaced(_jumping(line, line.text), rule_link(line.rule))] for line in lines]


def _moves(same: list[LogLine]) -> h.Node:
    """The same choice, made once or several times running."""
    line, players = same[-1], len({x.who for x in same})
    if players > 1:
        return _jumping(line, f"{line.text} ({players} players)")
    by = line.who is not None and [shape(line.who.seat, line.who.color), f" {line.who.name}: "]
    return _jumping(line, [by, line.text, f" ×{len(same)}" * (len(same) > 1)])


def _jumping(line: LogLine, words: h.Node) -> h.Node:
    """Not a button element, which would not flow with the text around it."""
    if line.number is None:
        return words
    jump = on_click("jump", line.number)
    return h.span(".wb-move", jump, role="button", tabindex="0", title=line.tip)[words]
