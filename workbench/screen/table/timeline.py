"""The game's moves on a slider, over the scores, with its notes and branches marked."""

import dataclasses
from collections.abc import Sequence
from typing import Literal

import htpy as h

from workbench.documents.html import on_click

from ..components import slider

_DASHES = ("none", "7 3", "2 3", "9 3 2 3") * 2


@dataclasses.dataclass(frozen=True)
class Landmark:
    move: int
    kind: Literal["note", "branch"]
    text: str


@dataclasses.dataclass(frozen=True)
class Track:
    """Both the slider and a landmark call the handler `scrub` with a move's number."""

    last: int
    now: int
    sampled: Sequence[int] = ()
    """The moves for which `scores` has figures."""
    scores: Sequence[tuple[str, Sequence[int]]] = ()
    """A colour and the figures, for each player."""
    landmarks: Sequence[Landmark] = ()


def timeline(track: Track) -> h.Node:
    span = max(1, track.last)
    marks = [
        h.button(
            on_click("scrub", x.move), class_=f"wb-mark wb-{x.kind}-mark", title=x.text,
            aria_label=x.text, style=f"left:{x.move / span:.2%}",
        )
        for x in track.landmarks
    ]  # fmt: skip
    said = f"Move {track.now} of {track.last}"
    moves = slider("Move", track.now, (0, track.last, 1), "scrub", aria_valuetext=said)
    return h.div(class_=["wb-timeline", bool(track.scores) and "wb-scored"])[
        _curves(track, span), moves, h.div(".wb-marks")[marks]
    ]


def _curves(track: Track, span: int) -> h.Node:
    figures = [0, *(score for _, scores in track.scores for score in scores)]
    low, high = min(figures), max(1, *figures)
    curves = [
        h.polyline(
            stroke=color, stroke_dasharray=dashes,
            points=" ".join(f"{move},{high - x}" for move, x in zip(track.sampled, scores)),
        )
        for (color, scores), dashes in zip(track.scores, _DASHES)
    ]  # fmt: skip
    view = f"0 0 {span} {high - low}"
    return h.svg(viewBox=view, preserveAspectRatio="none", aria_hidden="true")[curves]
