"""Documents from Markdown, in which designers write them, and as Markdown for the docs."""

import dataclasses
import functools
import re
from collections.abc import Iterable, Mapping, Sequence

import htpy as h
from markdown_it import MarkdownIt
from markdown_it.token import Token

from .document import Block, Run, Runs, grouped, joined, unboxed
from .html import diagram, render

PLACEHOLDER = "\ue000"
"""Begins a paragraph that stands for blocks made elsewhere, such as an example."""


def escaped(text: str) -> str:
    """Text that Markdown reads as it stands."""
    return re.sub(r"([\\`*_\[\]<>|&#$~])", r"\\\1", " ".join(text.splitlines()))


@functools.cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("table").disable(["code", "fence"])


def parse(source: str, inserts: Mapping[str, Sequence[Block]] | None = None) -> list[Block]:
    """Markdown as blocks. HTML in it stays text."""
    blocks: list[Block] = []
    opened: list[Token] = []
    counters: list[int | None] = []
    cells: list[Runs] = []
    marker = ""
    for token in _parser().parse(source):
        if token.type in ("bullet_list_open", "ordered_list_open"):
            counters.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
        elif token.type in ("bullet_list_close", "ordered_list_close"):
            counters.pop()
        elif token.type == "list_item_open":
            number = counters[-1]
            marker, counters[-1] = ("•", None) if number is None else (f"{number}.", number + 1)
        elif token.type == "tr_close":
            blocks.append(Block("head" if opened[-2].tag == "thead" else "row", tuple(cells)))
            cells = []
        elif token.type == "inline" and opened[-1].tag in ("th", "td"):
            cells.append(_runs(token))
        elif token.type == "inline" and inserts and token.content in inserts:
            blocks += inserts[token.content]
        elif token.type == "inline":
            blocks.append(_text_block(_runs(token), opened, len(counters), marker))
            marker = ""
        if token.nesting:
            opened = [*opened, token] if token.nesting > 0 else opened[:-1]
    return blocks


def _text_block(runs: Runs, opened: list[Token], depth: int, marker: str) -> Block:
    if opened[-1].type == "heading_open":
        return Block("heading", (runs,), int(opened[-1].tag[1]))
    if depth:
        return Block("item", (runs,), depth - 1, marker)
    quoted = any(token.tag == "blockquote" for token in opened)
    return Block("note" if quoted else "paragraph", (runs,))


def _runs(inline: Token) -> Runs:
    runs, style = [], Run("")
    for token in inline.children or ():
        if token.tag in ("strong", "em"):
            key = "bold" if token.tag == "strong" else "italic"
            style = dataclasses.replace(style, **{key: token.nesting > 0})  # type: ignore[arg-type]
        elif token.tag == "a":
            target = str(token.attrs.get("href", ""))
            safe = target.startswith(("#", "http://", "https://"))
            style = dataclasses.replace(style, link=target if safe else "")
        elif text := " " if token.tag == "br" else token.content:
            runs.append(dataclasses.replace(style, text=text, code=token.tag == "code"))
    return joined(runs)


def as_markdown(blocks: Iterable[Block], folder: str) -> tuple[str, dict[str, str]]:
    """The page, and its pictures by their paths inside `folder`."""
    parts, pictures = [], {}
    for group in grouped(unboxed(blocks)):
        first = group[0]
        if first.scene:
            # The docs may be read on a dark page, where a picture cannot take the text's colour.
            drawing = render(diagram(first.scene, "background:#fff;"))
            pictures[path := f"{folder}/{first.marker}.svg"] = drawing + "\n"
            label = f"{first.text}:\n\n" if first.text else ""
            parts.append(f"{label}![Diagram: {first.marker.replace('-', ' ')}]({path})")
        else:
            parts.append("\n".join(map(_written_block, group)))
    return "\n\n".join(parts) + "\n", pictures


def _written_block(block: Block) -> str:
    anchor = render(h.a(id=block.anchor)) if block.anchor and block.kind != "heading" else ""
    text = anchor + " | ".join(map(_written, block.cells))
    if block.kind in ("head", "row"):
        return f"| {text} |" + ("\n" + "|---" * len(block.cells) + "|") * (block.kind == "head")
    lead = {
        "heading": "#" * block.level + " ",
        "note": "> ",
        "item": "    " * block.level + f"{block.marker.replace('•', '-') or ' '} ",
    }
    return lead.get(block.kind, "") + text


def _written(runs: Iterable[Run]) -> str:
    parts = []
    for run in runs:
        before, text, after = re.split(r"(\S.*\S|\S|$)", run.text, maxsplit=1, flags=re.S)
        text = f"`{text}`" if run.code else escaped(text)
        stars = "*" * (2 * run.bold + run.italic) if text else ""
        text = f"{stars}{text}{stars}"
        parts.append(before + (f"[{text}]({run.link})" if run.link else text) + after)
    return "".join(parts)
