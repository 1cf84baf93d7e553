"""Splits delimited text into cells, and tells the quotes that wrap a cell from those in its text.

The csv module cannot: it drops the quotes of `"Lucky" Lou`, and lets a stray quote swallow rows.
"""

import enum
import itertools
import re
from collections.abc import Iterator

from workbench.errors import WorkbenchError

from ..questions import Inquiry
from .cells import MAX_LINES

_LONGEST_LINE = 2**20
_WORDY = re.compile(r"(?!(?:TRUE|FALSE|NA)$).*?[^\W\deE_]")
"""Not what a program that quotes every text leaves bare."""


class Quoting(enum.Enum):
    NONE = enum.auto()
    """Any quotes are part of the text."""
    NEEDED = enum.auto()
    """Wrapped in quotes, which hold a separator, a line break or a doubled quote."""
    NEEDLESS = enum.auto()
    """Wrapped in quotes, though it would read as well without."""
    UNCLOSED = enum.auto()


SplitRow = list[tuple[str, Quoting]]


def split_rows(text: str, separator: str) -> Iterator[SplitRow]:
    """Each row's cells, without the quotes that wrap them. No `separator` gives one column."""
    ends = re.escape(f"{separator}\n")
    wrapped = re.compile(f' *"([^"]*(?:""[^"]*)*)" *(?=[{ends}])')
    bare = re.compile(f"[^{ends}]*")
    # As in `"Run, now!" she said`. A quote after a space or a separator would be an opening one.
    unspoken = ends if separator == "\t" else "\n"
    speech = re.compile(f' *"[^"{unspoken}]*[^" {ends}]"[^{ends}]*')

    def cell_at(at: int) -> tuple[str, Quoting, int]:
        if found := wrapped.match(text, at, at + _LONGEST_LINE):
            needed = any(mark in found[1] for mark in f'"\n{separator}')
            quoting = Quoting.NEEDED if needed else Quoting.NEEDLESS
            return found[1].replace('""', '"'), quoting, found.end()
        cell = bare.match(text, at)[0]  # type: ignore[index]
        if cell.lstrip(" ").startswith('"') and cell.count('"') % 2:
            if not (found := speech.match(text, at)):
                return cell, Quoting.UNCLOSED, at + len(cell)
            cell = found[0]
        return cell, Quoting.NONE, at + len(cell)

    text, at = text if text.endswith("\n") else f"{text}\n", 0
    while at < len(text):
        start, end = at, text.find("\n", at)
        _check_length(end - start)
        if text.find('"', start, end) < 0:
            yield _plain(text[start:end], separator)
            at = end + 1
            continue
        row: SplitRow = []
        while not row or text[at - 1] != "\n":
            cell, quoting, end = cell_at(at)
            _check_length(end - start)
            row.append((cell, quoting))
            at = end + 1
        yield row


def tabbed_rows(text: str, separator: str, inquiry: Inquiry) -> Iterator[SplitRow]:
    """The rows of a TSV, which Excel quotes as it does a CSV, and Google Sheets never quotes."""
    if '"' not in text or _quotes_wrap(text, separator, inquiry):
        return split_rows(text, separator)
    return (_plain(line, separator) for line in _lines(text))


def _quotes_wrap(text: str, separator: str, inquiry: Inquiry) -> bool:
    # Two stray quotes look like a pair round several cells. So tabs and line breaks between
    # quotes prove nothing if each line has as many tabs as the next.
    even = len({line.count("\t") for line in itertools.islice(_lines(text), MAX_LINES) if line}) < 2
    needed = in_text = bare_words = False
    doubtful = ""
    for row in itertools.islice(split_rows(text, separator), MAX_LINES):
        for cell, quoting in row:
            if quoting is Quoting.NONE:
                in_text = in_text or '"' in cell
                bare_words = bare_words or bool(_WORDY.match(cell))
            elif quoting is Quoting.NEEDED and not (even and re.search("[\t\n]", cell)):
                needed = True
            elif quoting is Quoting.UNCLOSED:
                doubtful, bare_words = doubtful or cell, True
            else:
                doubtful = doubtful or f'"{cell}"'
    wraps = needed or not (bare_words or in_text)
    if wraps != in_text or not doubtful:
        return wraps
    question = f"Are the quotes in {' '.join(doubtful[:60].split())} part of the text?"
    options = {"text": "Yes, keep them", "wrapping": "No, they only wrap the cell"}
    return inquiry.ask("quotes", question, options) == "wrapping"


def _lines(text: str) -> Iterator[str]:
    for line in re.finditer("^.*", text, re.M):
        _check_length(line.end() - line.start())
        yield line[0]


def _plain(line: str, separator: str) -> SplitRow:
    cells = line.split(separator or "\n") if line.strip(separator) else []
    return [(cell, Quoting.NONE) for cell in cells]


def _check_length(line: int) -> None:
    if line > _LONGEST_LINE:
        raise WorkbenchError("It has a line of more than a million characters.")
