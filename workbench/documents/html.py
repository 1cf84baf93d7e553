"""Documents as HTML, built with htpy, which escapes every text."""

import json
from collections.abc import Iterable, Sequence

import htpy as h

from workbench.draw import Scene
from workbench.draw.svg import svg
from workbench.kit.narration import with_names

from .document import Block, Run, grouped

_CELL_PIXELS, _NARROWEST, _WIDEST = 56, 220, 440


def render(node: h.Node) -> str:
    """A plain string, unlike htpy's own, which would escape whatever is added to it."""
    return "".join(h.fragment[node].iter_chunks())


def on_click(*call: object) -> dict[str, str]:
    """The attribute by which a click calls a handler, given by its name and its arguments."""
    return {"data-click": json.dumps(call)}


def on_change(*call: object) -> dict[str, str]:
    """As `on_click`, with the input's value as one more argument."""
    return {"data-change": json.dumps(call)}


def prose(*nodes: h.Node) -> h.Element:
    """Jupyter would otherwise set whatever lies between two dollar signs as mathematics."""
    return h.div(".wb-prose.tex2jax_ignore.mathjax_ignore")[nodes]


def for_notebook(*nodes: h.Node) -> str:
    return render(prose(*nodes))


def diagram(scene: Scene, style: str = "") -> h.Node:
    left, _, right, _ = scene.board.bounds
    width = min(_WIDEST, max(_NARROWEST, round((right - left) * _CELL_PIXELS)))
    return svg(scene, width, with_names, style)


def as_html(blocks: Iterable[Block]) -> h.Node:
    """A link to a rule calls the panel's handler `rule`, as a page may hold several rulebooks."""
    return [_group(group) for group in grouped(blocks)]


def _group(group: Sequence[Block]) -> h.Node:
    first = group[0]
    if first.kind == "box":
        return first.screen or h.div(first.attributes)[as_html(first.parts)]
    if first.kind in ("head", "row"):
        return h.table(style="margin-left:0")[[_row(row) for row in group]]
    if first.kind == "item":
        return h.div(role="list")[[_item(item) for item in group]]
    if first.scene:
        return h.figure[diagram(first.scene), h.figcaption[_runs(first.runs)]]
    tag = {"heading": f"h{first.level}", "note": "blockquote"}.get(first.kind, "p")
    return h.Element(tag)[_runs(first.runs)]


def _row(row: Block) -> h.Node:
    tag = h.th if row.kind == "head" else h.td
    return h.tr(row.attributes)[[tag[_runs(cell)] for cell in row.cells]]


def _item(item: Block) -> h.Node:
    return h.div(role="listitem", style=f"display:flex;margin-left:{item.level * 1.5}em")[
        h.span(style="flex:0 0 1.5em")[item.marker], h.span[_runs(item.runs)]
    ]


def _runs(runs: Iterable[Run]) -> h.Node:
    return [run.screen or _styled(run) for run in runs]


def _styled(run: Run) -> h.Node:
    styles = (
        (run.code, h.code), (run.italic, h.em), (run.bold, h.strong),
        (run.change == "new", h.mark), (run.change == "old", h.del_),
    )  # fmt: skip
    node: h.Node = h.span(class_=f"wb-{run.tone}")[run.text] if run.tone else run.text
    for used, tag in styles:
        node = tag[node] if used else node
    if run.link.startswith("#"):
        return h.button(".wb-link", on_click("rule", run.link[1:]))[node]
    return h.a(href=run.link, target="_blank", rel="noopener")[node] if run.link else node
