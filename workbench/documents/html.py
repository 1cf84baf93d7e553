"""Documents as HTML."""

import json
from collections.abc import Iterable, Sequence
from html import escape

from workbench.draw import Scene
from workbench.draw.svg import svg
from workbench.kit.narration import with_names

from . import document
from .document import Block, Run

_CELL_PIXELS, _NARROWEST, _WIDEST = 56, 220, 440


def diagram(scene: Scene) -> str:
    left, _, right, _ = scene.board.bounds
    width = min(_WIDEST, max(_NARROWEST, round((right - left) * _CELL_PIXELS)))
    return svg(scene, width, with_names)


def as_html(blocks: Iterable[Block]) -> str:
    """A link to a rule calls the panel's handler `rule`, as a page may hold several rulebooks."""
    return "".join(map(_html_group, document.grouped(blocks)))


def framed(body: str) -> str:
    """Jupyter would otherwise set whatever lies between two dollar signs as mathematics."""
    return f'<div class="wb-prose tex2jax_ignore mathjax_ignore">{body}</div>'


def as_page(blocks: Iterable[Block]) -> str:
    return framed(as_html(blocks))


def _html_group(group: Sequence[Block]) -> str:
    first = group[0]
    if first.kind in ("head", "row"):
        return f"<table>{''.join(map(_html_row, group))}</table>"
    if first.kind == "item":
        return f'<div role="list">{"".join(map(_html_item, group))}</div>'
    if first.scene:
        caption = f"<figcaption>{_html(first.runs)}</figcaption>"
        return f"<figure>{diagram(first.scene)}{caption}</figure>"
    tag = {"heading": f"h{first.level}", "note": "blockquote"}.get(first.kind, "p")
    return f"<{tag}>{_html(first.runs)}</{tag}>"


def _html_row(row: Block) -> str:
    tag = "th" if row.kind == "head" else "td"
    return f"<tr>{''.join(f'<{tag}>{_html(x)}</{tag}>' for x in row.cells)}</tr>"


def _html_item(item: Block) -> str:
    style = f"display:flex;margin-left:{item.level * 1.5}em"
    return (
        f'<div role="listitem" style="{style}">'
        f'<span style="flex:0 0 1.5em">{item.marker}</span><span>{_html(item.runs)}</span></div>'
    )


def _html(runs: Iterable[Run]) -> str:
    parts = []
    for run in runs:
        text = escape(run.text)
        styles = {
            "code": run.code, "em": run.italic, "strong": run.bold,
            "mark": run.change == "new", "del": run.change == "old",
        }  # fmt: skip
        for tag in (tag for tag, used in styles.items() if used):
            text = f"<{tag}>{text}</{tag}>"
        if run.link.startswith("#"):
            click = escape(json.dumps(["rule", run.link[1:]]))
            text = f'<button class="wb-link" data-click="{click}">{text}</button>'
        elif run.link:
            text = f'<a href="{escape(run.link)}" target="_blank" rel="noopener">{text}</a>'
        parts.append(text)
    return "".join(parts)
