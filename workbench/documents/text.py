"""Documents as plain text, for a terminal."""

from collections.abc import Iterable

from .document import Block, grouped, text_of, unboxed


def as_text(blocks: Iterable[Block], gap: str = "\n\n") -> str:
    parts = []
    for group in grouped(unboxed(blocks)):
        if group[0].kind in ("head", "row"):
            rows = [[text_of(cell) for cell in row.cells] for row in group]
            widths = [max(map(len, column)) for column in zip(*rows)]
            lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        else:
            lines = [f"{block.marker} {block.text}".strip() for block in group]
        parts.append("\n".join(lines))
    return gap.join(parts)
