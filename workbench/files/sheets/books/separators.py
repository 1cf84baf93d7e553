"""Finds what parts the cells of a text file, among the commas and colons of its cards' texts."""

import collections
import itertools
import re
from collections.abc import Collection
from typing import NamedTuple

from ..questions import Inquiry
from .cells import words
from .quoting import split_rows

SEPARATORS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "pipes", ":": "colons"}
"""The likeliest first."""

_SAMPLE = 64 * 1024
_ROWS = 200
_PUNCTUATION = re.compile(r"(?<=\S)[,;:] |(?<=\d)[,:](?=\d)|://|(?<=[,;])\t")
"""Marks as sentences, numbers, times and links have them, and tabs that only line cells up."""


class _Fit(NamedTuple):
    """How well a separator explains the file. Of two, the greater is better."""

    regular: bool
    """It is no mere punctuation, and gives each row as many cells as the next."""
    headed: bool
    """It finds several known headings in a row."""
    quarters: int
    """Of the rows, that it splits. Titles may hold commas, so nearly all count as much as all."""
    headings: int
    tight: bool
    """Somewhere it stands as punctuation would not."""


def separator_of(text: str, headings: Collection[str], usual: str, inquiry: Inquiry) -> str:
    """The separator, or "" for one column. The `usual` one is that of the file's ending."""
    begins = re.search(r"[^\s,;|]", text)
    sample = text[text.rfind("\n", 0, begins.start()) + 1 if begins else 0 :][:_SAMPLE]
    if len(sample) == _SAMPLE:
        sample = sample.rpartition("\n")[0] or sample
    unpunctuated = _PUNCTUATION.sub("", sample)
    tables = {each: _table(sample, each) for each in SEPARATORS}
    fits = {each: _fit(rows, headings, each in unpunctuated) for each, rows in tables.items()}
    splitting = [each for each, rows in tables.items() if any(len(row) > 1 for row in rows)]
    best = max((fits[each] for each in splitting), default=None)
    found = []
    for each in (each for each in splitting if fits[each] == best):
        signs = _signs(tables[each], fits[each], headings, usual=each in ("\t", usual))
        if signs > 2 and each == "\t":  # No text holds a tab by chance.
            return each
        found += [each] if signs > 2 else ["", each] if signs == 2 else []
    found = list(dict.fromkeys(found)) or [""]
    if len(found) == 1:
        return found[0]
    names = {SEPARATORS.get(each, "none"): each for each in found}
    options = {x: x.capitalize() if names[x] else "Nothing: it is one column" for x in names}
    example = next(line for line in sample.split("\n") if found[1] in line)
    question = f'What separates the cells in "{" ".join(example[:60].split())}"?'
    return names[inquiry.ask("separator", question, options)]


def _table(sample: str, separator: str) -> list[list[str]]:
    rows = ([cell for cell, _ in row] for row in split_rows(sample, separator))
    return list(itertools.islice((row for row in rows if any(map(str.strip, row))), _ROWS))


def _fit(rows: list[list[str]], headings: Collection[str], tight: bool) -> _Fit:
    known = max((sum(x in headings for x in set(map(words, row[:200]))) for row in rows), default=0)
    split = sum(len(row) > 1 for row in rows)
    regular = tight and len({len(row) for row in rows}) == 1
    quarters = round(4 * split / max(1, len(rows)))
    return _Fit(regular, known > 1, quarters, known if known > 1 else 0, tight)


def _signs(rows: list[list[str]], fit: _Fit, headings: Collection[str], usual: bool) -> int:
    """How much speaks for a table, and against one column. 3 settles it, and 2 leaves it open."""
    widths = [len(row) for row in rows]
    split = collections.Counter(width for width in widths if width > 1)
    most = 2 * split.total() > len(rows)
    one_heading = widths[0] == 1 and words(rows[0][0]) in headings
    if fit.regular or (fit.tight and usual):
        return 3
    if fit.headed and (fit.tight or not one_heading):
        return 3
    width, times = split.most_common(1)[0]
    wide = width > 2 and 2 * times > len(rows)
    unbroken = 1 not in itertools.dropwhile(lambda width: width == 1, widths)
    return most * (fit.tight + usual + wide + unbroken + (not one_heading))
