"""A document is a list of blocks: a rulebook, a report, a printed page or a run's result.

A run or a box may have a `screen`, which is the HTML that a browser shows in its place, such as a
chart or a button. Every other form writes its text or its parts.
"""

import dataclasses
import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

import htpy as h

from workbench.draw import Scene


@dataclasses.dataclass(frozen=True)
class Run:
    """Plain text in one style. `change` tells how it differs from the baseline."""

    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    link: str = ""
    change: Literal["", "new", "old"] = ""
    tone: Literal["", "soft", "doubtful"] = ""
    screen: h.Node = None


Runs = tuple[Run, ...]


@dataclasses.dataclass(frozen=True)
class Block:
    """`level` is a heading's rank or an item's depth. A table is a run of rows, its head first."""

    kind: Literal["heading", "paragraph", "item", "note", "head", "row", "figure", "box"]
    cells: tuple[Runs, ...] = ((),)
    level: int = 0
    marker: str = ""
    """An item's bullet or number, or a figure's name."""
    scene: Scene | None = dataclasses.field(default=None, compare=False)
    anchor: str = ""
    parts: Sequence["Block"] = ()
    """What a box holds."""
    screen: h.Node = None
    attributes: Mapping[str, str] = dataclasses.field(default_factory=dict, compare=False)
    """In HTML, those of a box or of a table's row."""

    @property
    def runs(self) -> Runs:
        return self.cells[0]

    @property
    def text(self) -> str:
        return " | ".join(map(text_of, self.cells))


def text_of(runs: Iterable[Run]) -> str:
    return "".join(run.text for run in runs if run.change != "old")


def heading(text: str, level: int = 2, *more: Run) -> Block:
    return Block("heading", ((Run(text), *more),), level)


def paragraph(*runs: str | Run) -> Block:
    return Block("paragraph", (tuple(Run(x) if isinstance(x, str) else x for x in runs),))


def small_print(*lines: str) -> list[Block]:
    return [paragraph(Run(line, tone="soft")) for line in lines if line]


def note(text: str) -> Block:
    return Block("note", paragraph(text).cells)


def item(*runs: str | Run, level: int = 0, marker: str = "•") -> Block:
    return Block("item", paragraph(*runs).cells, level, marker)


def box(attributes: Mapping[str, str], *parts: Block) -> Block:
    return Block("box", parts=parts, attributes=attributes)


def on_screen(screen: h.Node, *instead: Block) -> Block:
    """`screen` may be a function, so that it is drawn only for a browser."""
    return Block("box", parts=instead, screen=screen)


def table(
    head: Sequence[str], rows: Iterable[Sequence[str | Runs]], tips: Iterable[str] = ()
) -> list[Block]:
    """`tips` explain the rows on hover."""

    def cells(row: Sequence[str | Runs]) -> tuple[Runs, ...]:
        return tuple((Run(cell),) if isinstance(cell, str) else cell for cell in row)

    body = (
        Block("row", cells(row), attributes={"title": tip} if tip else {})
        for row, tip in itertools.zip_longest(rows, tips)
    )
    return [Block("head", cells(head)), *body]


def slug(title: str) -> str:
    """A heading's anchor, as GitHub makes it."""
    return re.sub(r"[^\w\- ]", "", title.strip().casefold()).replace(" ", "-")


def unboxed(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield from unboxed(block.parts) if block.kind == "box" else [block]


def grouped(blocks: Iterable[Block]) -> list[list[Block]]:
    """Each table and each list as one group, and every other block alone."""
    groups: list[list[Block]] = []
    for block in blocks:
        last = groups[-1][-1].kind if groups else ""
        if (last, block.kind) in (("head", "row"), ("row", "row"), ("item", "item")):
            groups[-1].append(block)
        else:
            groups.append([block])
    return groups


def joined(runs: Iterable[Run]) -> Runs:
    """Neighbouring runs of one style, as one."""
    result: list[Run] = []
    for run in runs:
        if result and dataclasses.replace(result[-1], text=run.text) == run:
            result[-1] = dataclasses.replace(run, text=result[-1].text + run.text)
        else:
            result.append(run)
    return tuple(result)


def without_old(blocks: Iterable[Block]) -> list[Block]:
    """Only what is in force, with its changes still marked."""
    kept = (
        dataclasses.replace(
            block, cells=tuple(tuple(x for x in cell if x.change != "old") for cell in block.cells)
        )
        for block in blocks
    )
    return [block for block in kept if block.scene or any(block.cells)]
