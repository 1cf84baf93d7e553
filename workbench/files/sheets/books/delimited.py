"""CSV, TSV and their like, with whichever separator and encoding they were saved in."""

import collections
import csv
import itertools
import re
from collections.abc import Collection, Iterator

from workbench.errors import WorkbenchError

from ...text import decode
from .cells import Book, SheetLine, Tab, text_cell, words

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "pipes", ",": "commas", ":": "colons"}
"""In the order in which they win a tie: "Empire;M;10,0" has a decimal comma."""
LIKE_A_FORMULA = re.compile(r"'*[=+\-@\t\r]")
"""Text that a spreadsheet would run. Exports put an apostrophe before it, and imports drop one."""

_SAMPLE = 64 * 1024
_LONGEST_LINE = 2**20
_MOST_OPEN_QUOTES = 10


def read_delimited(data: bytes, headings: Collection[str]) -> Book:
    text, encoding = decode(data)
    if stated := re.match(r'"?sep=(.)"?[,;]*\n', text, re.I):  # Excel obeys it, and hides it.
        text, separator = text[stated.end() :], stated[1]
    else:
        separator = max(SEPARATORS, key=lambda each: _likelihood(text, each, headings))
    if separator in '"\n ':
        raise WorkbenchError(f"Its first line makes {separator!r} the separator, which cannot be.")
    tab = Tab("", separator=separator)
    between = SEPARATORS.get(separator, repr(separator))
    unicode = re.match(r"UTF-\d+", encoding.upper().replace("ASCII", "UTF-8"))
    book = Book(
        f"{unicode[0] if unicode else encoding} text, separated by {between}",
        [tab],
        guessed_encoding=not unicode,
    )
    for number, row in enumerate(_rows(text, separator), 1):
        if row is None:
            book.problems.append((number, 'a quote (") opens and never closes'))
            if len(book.problems) == _MOST_OPEN_QUOTES:
                break
        elif tab.full:
            break
        elif any(row):
            book.spend(len(row) - row.count(""))
            cells = ((column, text_cell(_unguarded(x))) for column, x in enumerate(row) if x)
            if filled := {column: cell for column, cell in cells if cell.text}:
                tab.lines.append(SheetLine(number, filled, len(row)))
    return book


def _unguarded(text: str) -> str:
    if text[0] == "'" and LIKE_A_FORMULA.match(text):
        return text[1:]
    kept_as_text = text[0] == "=" and re.fullmatch(r'="([^"]*)"', text)
    return kept_as_text[1] if kept_as_text else text


def _rows(text: str, separator: str) -> Iterator[list[str] | None]:
    """Each row's cells, or None where a quote never closes. Reading goes on at the next line."""
    at, ran_out = 0, False

    def lines() -> Iterator[str]:
        nonlocal at, ran_out
        while at < len(text):
            begins, at = at, text.find("\n", at) + 1 or len(text)
            if at - begins > _LONGEST_LINE:
                raise WorkbenchError("It has a line of more than a million characters.")
            yield text[begins:at]
        ran_out = True

    while at < len(text):
        start, ran_out = at, False
        try:
            for row in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
                if ran_out:
                    break
                yield row
                start = at
            else:
                return
        except csv.Error:
            if '"' not in text[start:at]:
                raise WorkbenchError("It has a cell of more than 130,000 characters.") from None
        yield None
        at = text.find("\n", start) + 1 or len(text)


def _likelihood(text: str, separator: str, headings: Collection[str]) -> tuple[int, int]:
    """The most known headings that a separator finds in a row, then the rows that it splits."""
    begins = re.search(r"[^\s,;|]", text)
    sample = text[begins.start() if begins else 0 :][:_SAMPLE]
    rows = [row for row in itertools.islice(_rows(sample, separator), 200) if row and any(row)]
    known = max((len({words(x) for x in row[:200]} & set(headings)) for row in rows), default=0)
    widths = collections.Counter(len(row) for row in rows if len(row) > 1)
    # Titles may hold commas, so nearly all rows count as much as all.
    return known if known > 1 else 0, round(4 * widths.total() / max(1, len(rows)))
