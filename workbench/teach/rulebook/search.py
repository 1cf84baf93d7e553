"""Finds words in a rulebook, and on the game's cards and other parts."""

import dataclasses
import re
from collections.abc import Iterator, Sequence

from workbench.documents import document
from workbench.documents.document import Block, Run
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.gamecode.guard import guarded
from workbench.kit.narration import with_names

from . import listings
from .book import Rulebook


@dataclasses.dataclass(frozen=True)
class Found:
    """`at` is the place of its heading among the book's blocks, if it has one."""

    title: str
    blocks: Sequence[Block]
    at: int | None = None


def found_in(book: Rulebook, sought: str) -> list[Found]:
    """The passages that hold all the words, which are set in bold. Those so titled come first."""
    words = sought.casefold().split()

    def holds(text: str) -> bool:
        return all(word in text.casefold() for word in words)

    found = []
    for whole in [*_sections(book), *_cards(book.rules)]:
        hits = [x for x in whole.blocks if holds(f"{whole.title} {x.text}") and x.kind != "head"]
        if hits or holds(whole.title):
            shown = whole.blocks if whole.at is None else _with_heads(whole.blocks, hits)
            found.append(dataclasses.replace(whole, blocks=[_bold(x, words) for x in shown]))
    return sorted(found, key=lambda x: not holds(x.title))


def _sections(book: Rulebook) -> list[Found]:
    sections: list[tuple[str, list[Block], int]] = [("At the start", [], 0)]
    for place, block in enumerate(book.blocks):
        if block.kind == "heading":
            sections.append((block.text, [], place))
        else:
            sections[-1][1].append(block)
    return [Found(*x) for x in (sections if sections[0][1] else sections[1:])]


def _cards(rules: RuleSet) -> Iterator[Found]:
    """Each card and tile as it is printed, and then any other row of the game's tables."""
    with guarded():
        parts = list(rules.game.components(rules.values)) if rules.game.components else []
    faces = {with_names(x.title): x for x in parts if x.copies > 0 and x.kind == "card"}
    for title, card in faces.items():
        band = " ".join(filter(None, [card.caption, card.corner]))
        lines = [f"Card: {band}" if band else "Card", *card.lines]
        yield Found(title, [document.paragraph(with_names(x)) for x in lines if x])
    for key, setting in rules.controls().items():
        table = listings.rows(rules, key, []) if setting.kind == "table" else []
        for row in table[1:]:
            name, *cells = map(document.text_of, row.cells)
            titles = map(document.text_of, table[0].cells[1:])
            told = "; ".join(f"{title}: {x}" for title, x in zip(titles, cells) if x)
            if name not in faces:
                yield Found(name, [document.paragraph(told)])


def _with_heads(blocks: Sequence[Block], hits: Sequence[Block]) -> Iterator[Block]:
    head = None
    for block in blocks:
        if block.kind == "head":
            head = block
        elif block in hits:
            if head and block.kind == "row":
                yield head
                head = None
            yield block


def _bold(block: Block, words: Sequence[str]) -> Block:
    pattern = re.compile(f"({'|'.join(map(re.escape, words))})", re.IGNORECASE)

    def pieces(run: Run) -> Iterator[Run]:
        for place, text in enumerate([run.text] if run.link else pattern.split(run.text)):
            yield dataclasses.replace(run, text=text, bold=run.bold or place % 2 == 1)

    cells = tuple(tuple(x for run in cell for x in pieces(run) if x.text) for cell in block.cells)
    return dataclasses.replace(block, cells=cells)
