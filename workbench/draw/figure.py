"""Plotly figures are plain dictionaries, and users' text in them stays text."""

import html
from typing import Any

PlotlyDict = dict[str, Any]


def plain(text: str) -> str:
    """Text that plotly will not read as markup or as a template."""
    return html.escape(text, quote=False).replace("%{", "%\u200b{").replace("$", "&#36;")


def label_text(heading: str, *lines: str) -> str:
    """In plotly's own markup, which is not HTML: it knows a few tags, and fewer entities."""
    return "<br>".join([*[f"<b>{plain(heading)}</b>"] * bool(heading), *map(plain, lines)])
