"""The report as one page that needs no other file and no network."""

import base64
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import htpy as h
from markupsafe import Markup

from workbench.documents.document import Block
from workbench.documents.html import as_html, render

from ..study.examples import ExampleGame

STYLE = h.style[Markup(Path(__file__).with_name("report.css").read_text(encoding="utf-8"))]
_SCRIPT = Markup(Path(__file__).with_name("page.js").read_text(encoding="utf-8"))
_DIGEST = base64.b64encode(hashlib.sha256(_SCRIPT.encode()).digest()).decode()
_POLICY = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{_DIGEST}'"
_FRAME_STYLE = "width:100%;height:720px;border:0"


def page(title: str, blocks: Sequence[Block], examples: Sequence[ExampleGame]) -> str:
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(http_equiv="Content-Security-Policy", content=_POLICY),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[f"Balance report: {title}"],
        STYLE,
    ]
    body = h.body(".wr.wr-page")[
        h.main[as_html(blocks)],
        h.aside(hidden=True, aria_live="polite", aria_label="Example game"),
        h.script("#examples", type="application/json")[_data(examples)],
        h.script[_SCRIPT],
    ]
    return render(h.html(lang="en")[head, body])


def framed(page: str, sentences: str) -> str:
    """For a notebook. One that is not trusted drops the frame, and shows the sentences in it."""
    frame = h.iframe(
        title="Balance report", sandbox="allow-scripts", srcdoc=page, style=_FRAME_STYLE
    )
    return render(frame[sentences])


def _data(examples: Sequence[ExampleGame]) -> Markup:
    """Many figures share one game, so each game is written once."""
    games: dict[Any, tuple[int, dict[str, Any]]] = {}
    figures = []
    for it in examples:
        key = id(it.rules), it.seed, it.bots, it.outcome, it.other, it.other_named
        if key not in games:
            games[key] = len(games), {"story": it.story, "seats": it.seats, "call": it.call}
        figures.append([it.caption, games[key][0]])
    data = {"figures": figures, "games": [game for _, game in games.values()]}
    # A script's text is not unescaped, and without a "<" it cannot end the element.
    return Markup(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"))
