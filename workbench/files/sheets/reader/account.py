"""Tells how a sheet was read, and all that was passed over."""

from collections.abc import Iterator, Sequence

from workbench.kit import plural

from ..books.cells import Book
from .outline import TabOutline
from .parts import NAME, SheetPart
from .subject import Findings
from .tabs import set_aside, table_parts


def how_read(used: Sequence[TabOutline], parts: Sequence[SheetPart]) -> list[str]:
    """The tabs and the columns."""
    lines = []
    for outline in used:
        if outline.tab.name:
            rows = plural(sum(len(part.rows) for part in outline.parts), "row")
            lines.append(f'Read {rows} from the tab "{outline.tab.name}".')
        for part in (x for x in outline.parts if x in parts):
            lead = "Columns" if part.header else "Columns, with no headings"
            lines.append(f"{lead}: {'; '.join(_columns_of(part))}.")
    return list(dict.fromkeys(lines))


def note_unread(outline: TabOutline, findings: Findings) -> None:
    if outline.tab.name:
        holds = table_parts(outline.subject, [outline], fallback=False)
        why = (set_aside(outline) or "was not chosen") if holds else "holds no such table"
        findings.note(f'Skipped the tab "{outline.tab.name}", which {why}.')


def note_read(book: Book, part: SheetPart, findings: Findings) -> None:
    if part.rows and part.unused:
        findings.note(f"Ignored: {part.listed(part.unused)}.")
    for line in (*part.above, *part.lines):
        if what := part.skipped.get(line.number):
            findings.skip(part, line, what)
            continue
        if line.hidden:
            findings.note("Read, though hidden or filtered out", part.quoted(line))
        if book.guessed_encoding and not (name := part.cell(line, NAME).text).isascii():
            findings.note("The encoding is a guess, so check these names", name)


def _columns_of(part: SheetPart) -> Iterator[str]:
    for field in filter(part.places.get, part.fields):
        guessed = ", going by its contents" if part.header and field in part.inferred else ""
        yield f"{field} from {part.listed(part.places[field])}{guessed}"
