"""Blocks as HTML for the workbench, Markdown for the docs and text for a terminal."""

import json
import re
from collections.abc import Iterable, Sequence
from html import escape

from workbench.draw import Scene
from workbench.draw.svg import svg
from workbench.kit.narration import with_names
from workbench.teach.templates import escaped

from . import model
from .model import Block, Run

_CELL_PIXELS, _NARROWEST, _WIDEST = 56, 220, 440


def picture(scene: Scene) -> str:
    left, _, right, _ = scene.board.bounds
    width = min(_WIDEST, max(_NARROWEST, round((right - left) * _CELL_PIXELS)))
    return svg(scene, width, with_names)


def html(blocks: Iterable[Block]) -> str:
    """A link to a rule calls the panel's handler `rule`, as a page may hold several rulebooks."""
    return "".join(map(_html_group, model.grouped(blocks)))


def framed(body: str) -> str:
    """Jupyter would otherwise set whatever lies between two dollar signs as mathematics."""
    return f'<div class="wb-prose tex2jax_ignore mathjax_ignore">{body}</div>'


def page(blocks: Iterable[Block]) -> str:
    return framed(html(blocks))


def text(blocks: Iterable[Block]) -> str:
    """For a terminal."""
    parts = []
    for group in model.grouped(blocks):
        if group[0].kind in ("head", "row"):
            rows = [[model.text_of(cell) for cell in row.cells] for row in group]
            widths = [max(map(len, column)) for column in zip(*rows)]
            lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        else:
            lines = [f"{block.marker} {block.text}".strip() for block in group]
        parts.append("\n".join(lines))
    return "\n\n".join(parts)


def markdown_html(source: str) -> str:
    return page(model.parse(source))


def _html_group(group: Sequence[Block]) -> str:
    first = group[0]
    if first.kind in ("head", "row"):
        return f"<table>{''.join(map(_html_row, group))}</table>"
    if first.kind == "item":
        return f'<div role="list">{"".join(map(_html_item, group))}</div>'
    if first.scene:
        caption = f"<figcaption>{_html(first.runs)}</figcaption>"
        return f"<figure>{picture(first.scene)}{caption}</figure>"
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


def markdown(blocks: Iterable[Block], folder: str) -> tuple[str, dict[str, str]]:
    """The page, and its pictures by their paths inside `folder`."""
    parts, pictures = [], {}
    for group in model.grouped(blocks):
        first = group[0]
        if first.scene:
            # The docs may be read on a dark page, where a picture cannot take the text's colour.
            drawing = picture(first.scene).replace('style="', 'style="background:#fff;', 1)
            pictures[path := f"{folder}/{first.marker}.svg"] = drawing + "\n"
            label = f"{first.text}:\n\n" if first.text else ""
            parts.append(f"{label}![Diagram: {first.marker.replace('-', ' ')}]({path})")
        else:
            parts.append("\n".join(map(_markdown_block, group)))
    return "\n\n".join(parts) + "\n", pictures


def _markdown_block(block: Block) -> str:
    anchor = f'<a id="{block.anchor}"></a>' if block.anchor and block.kind != "heading" else ""
    text = anchor + " | ".join(map(_markdown, block.cells))
    if block.kind in ("head", "row"):
        return f"| {text} |" + ("\n" + "|---" * len(block.cells) + "|") * (block.kind == "head")
    lead = {
        "heading": "#" * block.level + " ",
        "note": "> ",
        "item": "    " * block.level + f"{block.marker.replace('•', '-') or ' '} ",
    }
    return lead.get(block.kind, "") + text


def _markdown(runs: Iterable[Run]) -> str:
    parts = []
    for run in runs:
        before, text, after = re.split(r"(\S.*\S|\S|$)", run.text, maxsplit=1, flags=re.S)
        text = f"`{text}`" if run.code else escaped(text)
        stars = "*" * (2 * run.bold + run.italic) if text else ""
        text = f"{stars}{text}{stars}"
        parts.append(before + (f"[{text}]({run.link})" if run.link else text) + after)
    return "".join(parts)
