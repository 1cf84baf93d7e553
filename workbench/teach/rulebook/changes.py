"""What a variant changes, as its players are told."""

from collections.abc import Iterator, Sequence

from workbench.documents import document
from workbench.documents.document import Block
from workbench.documents.highlights import KEY
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import changes_hint

from . import listings
from .book import rulebook


def in_values(rules: RuleSet, baseline: RuleSet, unchanged: str) -> list[Block]:
    """The variant's notes and a table. `unchanged` is said if these are the original rules."""
    notes = [document.paragraph(line) for line in rules.notes.splitlines() if line.strip()]
    hint = changes_hint(baseline, 5)
    against = f"an earlier variant ({hint})" if hint else "the original rules"
    against = f'"{baseline.name}"' if baseline.name else against
    changed = listings.changes(rules, baseline)
    same = f"No value differs from {against}." if hint or baseline.name else unchanged
    return [*notes, document.paragraph(f"Compared with {against}:" if changed else same), *changed]


def in_words(rules: RuleSet, baseline: RuleSet) -> list[Block]:
    passages = list(_passages(rulebook(rules, baseline).blocks))
    heading = document.heading("Rules that now read differently")
    return [heading, *key(passages), *passages] if passages else []


def key(blocks: Sequence[Block]) -> list[Block]:
    """How changes are marked, if these blocks have any."""
    return [KEY] * any(map(_is_changed, blocks))


def _is_changed(block: Block) -> bool:
    return any(run.change for cell in block.cells for run in cell)


def _passages(blocks: Sequence[Block]) -> Iterator[Block]:
    """Each changed block, under its heading and its table's head."""
    heading = head = None
    for block in blocks:
        if block.kind == "heading":
            heading, head = document.heading(block.text, 3), None
        elif block.kind == "head":
            head = block
        elif _is_changed(block):
            yield from filter(None, [heading, head if block.kind == "row" else None, block])
            heading, head = None, None if block.kind == "row" else head
