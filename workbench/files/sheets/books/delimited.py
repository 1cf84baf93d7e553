"""CSV, TSV and their like, with whichever separator and encoding they were saved in."""

import re
from collections.abc import Collection

from workbench.errors import WorkbenchError

from ...text import SHEET_FORMATS, decode, is_json
from ..questions import Inquiry
from .cells import Book, SheetLine, Tab, text_cell
from .quoting import Quoting, split_rows, tabbed_rows
from .separators import SEPARATORS, separator_of

_LIKE_A_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_IN_SINGLE_QUOTES = re.compile(r"'[^']+'")
_MOST_OPEN_QUOTES = 10


def read_delimited(data: bytes, headings: Collection[str], usual: str, inquiry: Inquiry) -> Book:
    """The `usual` separator, that of the file's ending, counts only where the text leaves doubt."""
    text, encoding = decode(data)
    if is_json(text):
        raise WorkbenchError(f"This is JSON. {SHEET_FORMATS}")
    if stated := re.match(r'"?sep=(.)"?[,;]*\n', text, re.I):  # Excel obeys it, and hides it.
        text, separator = text[stated.end() :], stated[1]
        if separator in '" ':
            raise WorkbenchError(
                f"Its first line makes {separator!r} the separator, which cannot be."
            )
    else:
        separator = separator_of(text, headings, usual, inquiry)
    tab = Tab("", separator=separator)
    between = f"separated by {SEPARATORS.get(separator, repr(separator))}"
    unicode = re.match(r"UTF-\d+", encoding.upper().replace("ASCII", "UTF-8"))
    book = Book(
        f"{unicode[0] if unicode else encoding} text, {between if separator else 'in one column'}",
        [tab],
        guessed_encoding=not unicode,
    )
    tabbed = (separator or usual) == "\t"
    rows = tabbed_rows(text, separator, inquiry) if tabbed else split_rows(text, separator)
    for number, row in enumerate(rows, 1):
        if not row:
            continue
        if tab.full or len(book.problems) == _MOST_OPEN_QUOTES:
            break
        if any(quoting is Quoting.UNCLOSED for _, quoting in row):
            book.problems.append((number, 'a quote (") opens and never closes'))
        elif texts := {column: text for column, (text, _) in enumerate(row) if text}:
            book.spend(len(texts))
            cells = ((column, text_cell(_unguarded(text))) for column, text in texts.items())
            if filled := {column: cell for column, cell in cells if cell.text}:
                tab.lines.append(SheetLine(number, filled, len(row)))
    return book


def guarded(text: str) -> str:
    """Text that a spreadsheet would run gets an apostrophe before it, which an import drops."""
    if not _LIKE_A_FORMULA.match(text):
        return text
    # The space tells it from a text such as '+1 Card', whose first apostrophe is its own.
    return f"'{text} " if _IN_SINGLE_QUOTES.fullmatch(f"'{text}") else f"'{text}"


def _unguarded(text: str) -> str:
    text = text.lstrip(" ")
    if text.startswith("'") and _LIKE_A_FORMULA.match(text):
        return text if _IN_SINGLE_QUOTES.fullmatch(text) else text[1:]
    kept_as_text = text.startswith("=") and re.fullmatch(r'="([^"]*)"', text)
    return kept_as_text[1] if kept_as_text else text
