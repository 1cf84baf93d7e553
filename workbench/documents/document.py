"""Text as a flat list of blocks, which the page, the docs and the PDF all draw from."""

import dataclasses
import re
from collections.abc import Iterable, Sequence
from typing import Literal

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


Runs = tuple[Run, ...]


@dataclasses.dataclass(frozen=True)
class Block:
    """`level` is a heading's rank or an item's depth. A table is a run of rows, its head first."""

    kind: Literal["heading", "paragraph", "item", "note", "head", "row", "figure"]
    cells: tuple[Runs, ...] = ((),)
    level: int = 0
    marker: str = ""
    """An item's bullet or number, or a figure's name."""
    scene: Scene | None = dataclasses.field(default=None, compare=False)
    anchor: str = ""

    @property
    def runs(self) -> Runs:
        return self.cells[0]

    @property
    def text(self) -> str:
        return " | ".join(map(text_of, self.cells))


def text_of(runs: Iterable[Run]) -> str:
    return "".join(run.text for run in runs if run.change != "old")


def heading(text: str, level: int = 2) -> Block:
    return Block("heading", ((Run(text),),), level)


def paragraph(*runs: str | Run) -> Block:
    return Block("paragraph", (tuple(Run(x) if isinstance(x, str) else x for x in runs),))


def item(*runs: str | Run, level: int = 0) -> Block:
    return Block("item", paragraph(*runs).cells, level, "•")


def table(head: Sequence[str], rows: Iterable[Sequence[str | Runs]]) -> list[Block]:
    def cells(row: Sequence[str | Runs]) -> tuple[Runs, ...]:
        return tuple((Run(cell),) if isinstance(cell, str) else cell for cell in row)

    return [Block("head", cells(head)), *(Block("row", cells(row)) for row in rows)]


def slug(title: str) -> str:
    """A heading's anchor, as GitHub makes it."""
    return re.sub(r"[^\w\- ]", "", title.strip().casefold()).replace(" ", "-")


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
