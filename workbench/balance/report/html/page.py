"""The report as one page that needs no other file and no network."""

import base64
import hashlib
import json
from html import escape
from pathlib import Path
from typing import Any

from workbench.balance.report.result import Report
from workbench.balance.report.study.examples import ExampleGame

from .charts import READING, STYLE, Writer, section_link

_SCRIPT = Path(__file__).with_name("page.js").read_text(encoding="utf-8")
_DIGEST = base64.b64encode(hashlib.sha256(_SCRIPT.encode()).digest()).decode()
_POLICY = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{_DIGEST}'"
_FRAME_HEIGHT = 720


def page(report: Report) -> str:
    writer, title = Writer(report), escape(report.heading)
    summary = writer.summary()
    links = "".join(section_link(it.name, it.title) for it in report.sections)
    sections = "".join(
        f'<section id="{it.name}"><h2>{it.title}</h2>{writer.section(it)}</section>'
        for it in report.sections
    )
    credit = report.rules.game.credit
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Balance report: {title}</title><style>{STYLE}</style></head>
<body class="wr wr-page"><main><p class="wr-soft">Balance report</p><h1>{title}</h1>
{summary}<p class="wr-soft">{READING}</p><nav>{links}</nav>
{sections}<p class="wr-soft">{escape(credit)}</p></main>
<aside hidden aria-live="polite" aria-label="Example game"></aside>
<script type="application/json" id="examples">{_data(writer.examples)}</script>
<script>{_SCRIPT}</script></body></html>
"""


def framed(report: Report) -> str:
    """For a notebook. One that is not trusted drops the frame, and shows the sentences in it."""
    return (
        f'<iframe title="Balance report" sandbox="allow-scripts" srcdoc="{escape(page(report))}" '
        f'style="width:100%;height:{_FRAME_HEIGHT}px;border:0">{escape(repr(report))}</iframe>'
    )


def _data(examples: list[ExampleGame]) -> str:
    """Many figures share one game, so each game is written once."""
    games: dict[Any, tuple[int, dict[str, Any]]] = {}
    figures = []
    for it in examples:
        key = id(it.rules), it.seed, it.bots, it.outcome, it.other, it.other_named
        if key not in games:
            games[key] = len(games), {"story": it.story, "seats": it.seats, "call": it.call}
        figures.append([it.caption, games[key][0]])
    data = {"figures": figures, "games": [game for _, game in games.values()]}
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
