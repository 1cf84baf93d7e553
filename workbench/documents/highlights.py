"""Marks what a variant changes in a text, by comparing it with the baseline's, word by word."""

import dataclasses
import difflib
import re
from collections.abc import Hashable, Iterator, Sequence
from typing import Literal

from .document import Block, Run, Runs, joined, paragraph

KEY = paragraph(
    Run("This variant's", change="new"), " words replace ", Run("the baseline's.", change="old")
)
_ALIKE = 0.45
"""Blocks that share less than this are shown as one gone and one new."""
_LOOK_AHEAD = 8


def highlighted(old: Sequence[Block], new: Sequence[Block]) -> list[Block]:
    """The new blocks, with new words marked and dropped ones kept as `old` runs."""
    keys = [[(block.kind, block.text) for block in blocks] for blocks in (old, new)]
    result: list[Block] = []
    for verb, a, b, c, d in _matcher(*keys).get_opcodes():
        result += new[c:d] if verb == "equal" else _paired(list(old[a:b]), new[c:d])
    return result


def _matcher(old: Sequence[Hashable], new: Sequence[Hashable]) -> difflib.SequenceMatcher[Hashable]:
    return difflib.SequenceMatcher(None, old, new, autojunk=False)


def _paired(old: list[Block], new: Sequence[Block]) -> Iterator[Block]:
    for block in new:
        place = next((n for n, x in enumerate(old[:_LOOK_AHEAD]) if _alike(x, block)), None)
        if place is None:
            yield _whole(block, "new")
            continue
        yield from _gone(old[:place])
        cells = tuple(map(_compared, old[place].cells, block.cells))
        yield dataclasses.replace(block, cells=cells)
        del old[: place + 1]
    yield from _gone(old)


def _gone(blocks: Sequence[Block]) -> Iterator[Block]:
    # A dropped row is left out, as it may have lost its table. "What changed" lists it.
    return (_whole(block, "old") for block in blocks if block.kind in ("paragraph", "item", "note"))


def _alike(old: Block, new: Block) -> bool:
    if (old.kind, len(old.cells)) != (new.kind, len(new.cells)):
        return False
    if len(new.cells) > 1:
        return old.cells[0] == new.cells[0]
    words = (block.text.split() for block in (old, new))
    return _matcher(*words).ratio() >= _ALIKE


def _whole(block: Block, change: Literal["new", "old"]) -> Block:
    cells = tuple(_marked(cell, change) for cell in block.cells)
    return dataclasses.replace(block, cells=cells)


def _marked(runs: Sequence[Run], change: Literal["new", "old"]) -> Runs:
    return tuple(dataclasses.replace(run, change=change) for run in runs)


def _words(runs: Runs) -> list[Run]:
    return [
        dataclasses.replace(run, text=word)
        for run in runs
        for word in re.findall(r"\w+(?:[.']\w+)*|\s+|.", run.text)
    ]


def _compared(old_runs: Runs, new_runs: Runs) -> Runs:
    old, new = _words(old_runs), _words(new_runs)
    texts = [[word.text for word in words] for words in (old, new)]
    edits: list[list[int]] = []
    for verb, a, b, c, d in _matcher(*texts).get_opcodes():
        if verb == "equal":
            continue
        # Two edits with only a space between them read better as one.
        if edits and not "".join(texts[1][edits[-1][3] : c]).strip():
            edits[-1][1], edits[-1][3] = b, d
        else:
            edits.append([a, b, c, d])
    runs: list[Run] = []
    at = 0
    for a, b, c, d in edits:
        runs += [*new[at:c], *_marked(old[a:b], "old"), *_marked(new[c:d], "new")]
        at = d
    return joined([*runs, *new[at:]])
