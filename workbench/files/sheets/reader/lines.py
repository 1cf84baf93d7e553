"""Tells a part's rows from its titles, comments and totals."""

import itertools
import math
import re
import statistics
from collections.abc import Iterator

from ..books.cells import SheetCell, SheetLine, words
from .outline import END, READ, SKIP, TabOutline
from .parts import NAME, SheetPart, first_of, mostly
from .subject import Aside, amount
from .tabs import is_leftovers

REMARK, TOTAL = "a title or remark", "a total"
_CHOSEN, _TALLY, _CUT = "you chose", "a tally", "the title of rows that are left out"
_LOOK_AHEAD = 200
_MEAN = "average|avg|mean|median"
_TOTAL = re.compile(
    rf"((grand|sub|deck|card) ?)?(totals?|sum|summe|gesamt|count|(?P<mean>{_MEAN}))"
    r"(?P<more> .*)?"
)
_COMMENT = re.compile(r"(#+(?!\d+\b(?![-/.])| \d+$)|//+)(?P<space>\s*)")
"""A number such as "#1" or "# 1" is none."""
_RULED = re.compile(r":?[-=_*~–—]+:?")


class LineSorter:
    def __init__(self, outline: TabOutline, part: SheetPart) -> None:
        self.outline, self.subject, self.part = outline, outline.subject, part
        self._section = 0
        """Where the rows since the last total or gap begin."""
        self._concluded = False
        """Whether a total has come since the last row."""
        self._figures: dict[str, list[float | None]] = {field: [] for field in part.places}

    def sort(self, ended: bool) -> bool:
        """Fill in the part's `rows` and `skipped`. Returns whether the table has been ended."""
        part = self.part
        for line, aside in self._judged():
            if ended:
                part.skipped[line.number] = _CHOSEN
                continue
            if (asked := self.outline.roles.get(line.number)) and asked.open:
                part.rows.append(line)
                continue
            # Until the columns are known, a doubt about a line may come only of a wrong guess.
            doubt = aside.what if aside and not aside.sure and part.settled else ""
            likely: tuple[str, ...] = (SKIP, READ, END) if aside else (READ, SKIP)
            if aside and aside.what == _CUT:
                likely = END, SKIP
            role = self.outline.ask(line, part.inquiry, *likely, doubt=doubt)
            asked = self.outline.roles[line.number]
            if role == READ:
                part.rows.append(line)
                self._concluded = False
            else:
                is_total = bool(aside and aside.what == TOTAL and part.rows)
                self._concluded = (self._concluded or is_total) and not asked.open
                part.skipped[line.number] = aside.what if aside and role == SKIP else _CHOSEN
                ended = role == END
        return ended

    def _judged(self) -> Iterator[tuple[SheetLine, Aside | None]]:
        part = self.part
        for line in part.above:
            yield line, self._outside(line)
        before = part.header.number if part.header else 0
        for line in part.lines:
            apart = line.number > before + 1
            leads = not (part.header or part.rows) and len(line.cells) < len(part.filled)
            aside = self._outside(line) if leads else self._inside(line, apart)
            if aside or apart:
                self._section = len(part.rows)
            yield line, aside
            before = line.number

    def _outside(self, line: SheetLine) -> Aside | None:
        """Sorting a sheet can leave rows above its headings."""
        subject, given = self.subject, self.part.given(line)
        if subject.knows(self.part.cell(line, NAME).text):
            return None
        telling = [x for x in given if not subject.is_free(x) and subject.fits(x, given[x])]
        full = len(line.cells) > 1 and len(given) >= len(self.part.places) - 1
        if not (telling or full) or not self._has_name(line):
            return Aside(REMARK)
        if not self._sound(line):
            return Aside(REMARK, sure=not (telling and full))
        return self._inside(line, False) if len(telling) > 1 else Aside(REMARK, sure=False)

    def _inside(self, line: SheetLine, apart: bool) -> Aside | None:
        subject, name, first = self.subject, self.part.cell(line, NAME), first_of(line)
        if subject.knows(name.text):
            return None
        texts = [cell.text for cell in line.cells.values()]
        wordless = not any(map(words, texts)) and not self._sound(line)
        if wordless or all(map(_RULED.fullmatch, texts)):
            return Aside(REMARK)
        if comment := _COMMENT.match(first.text):
            if not (name.text and self._sound(line) and self.part.given(line)):
                lone = len(line.cells) == 1
                return Aside(REMARK, sure=lone or not name.text or bool(comment["space"]))
            if first is name and subject.knows(name.text[comment.end() :]):
                return Aside(REMARK)
            if first is name and comment["space"]:
                return Aside(REMARK, sure=False)
        aside = self._total(line, apart) or subject.aside(self.part, line, apart)
        if aside and len(line.cells) == 1 and is_leftovers(first.text) and self._below(line):
            return Aside(_CUT, sure=False)
        return aside or self._tally(line, apart)

    def _tally(self, line: SheetLine, apart: bool) -> Aside | None:
        """A figure about the table may go by any name: "Deck size", "Max", or that of a section."""
        part, given = self.part, self.part.given(line)
        if self._concluded and not any(_label(part, x) for x in self._below(line)):
            return Aside(_TALLY, sure=False) if self._sound(line) else None
        figures = {x: it for x, it in given.items() if self._is_figure(x, it)}
        lone = len(given) == len(figures) == 1 and self._sound(line)
        if not (lone and mostly(len(part.given(x)) > 2 for x in part.sample)):
            return None
        ((field, cell),) = figures.items()
        below = (amount(part.cell(x, field)) or 0 for x in self._below(line))
        heads = amount(cell) in list(itertools.accumulate(below))[1:]
        return (
            Aside(_TALLY, sure=False) if apart or heads or self._rows_summed(figures) > 1 else None
        )

    def _below(self, line: SheetLine) -> list[SheetLine]:
        return [x for x in self.part.lines if x.number > line.number][:_LOOK_AHEAD]

    def _total(self, line: SheetLine, apart: bool) -> Aside | None:
        """A name such as "Total" or "Count Orlo" decides nothing. The figures beside it do."""
        part, subject, name = self.part, self.subject, self.part.cell(line, NAME)
        label = name if name.text else first_of(line)
        if not (said := _label(part, line)):
            return None if name.text else self._bare_total(line)
        given = {field: cell for field, cell in part.given(line).items() if cell is not label}
        figures = {x: it for x, it in given.items() if self._is_figure(x, it)}
        worded = any(x not in figures and subject.fits(x, given[x]) for x in given)
        summed = self._rows_summed(figures)
        counts = [amount(cell) for cell in figures.values()] == [len(part.rows)] != [1]
        adds_up = self._is_mean(figures) if said["mean"] else bool(summed or counts)
        plain, sound = not said["more"], self._sound(line)
        if plain and not name.text:
            return Aside(TOTAL, sure=adds_up or not (worded and sound))
        if worded:
            return Aside(TOTAL, sure=False) if adds_up else None
        if not sound:
            return Aside(TOTAL, sure=plain or adds_up) if figures or plain else None
        usual = (x for x in part.places if all(part.cell(row, x).text for row in part.rows))
        gaps = bool(part.rows) and any(x not in given and not subject.is_free(x) for x in usual)
        if adds_up:
            evident = summed > 1 and ((apart and plain) or _several(figures))
            return Aside(TOTAL, sure=evident or (gaps and len(part.rows) > 1))
        too_small = not said["mean"] and any(
            (amount(cell) or 0) < max(self._column(x, self._section), default=-math.inf)
            for x, cell in figures.items()
        )
        doubtful = (plain and gaps) or ((plain or gaps) and not too_small)
        return Aside(TOTAL, sure=False) if figures and doubtful else None

    def _bare_total(self, line: SheetLine) -> Aside | None:
        """Sums under their columns, with no label."""
        given, rows = self.part.given(line), self.part.rows
        if not rows or min(line.cells) <= min(rows[-1].cells):
            return None
        summed = all(map(self._is_figure, given, given.values())) and self._rows_summed(given)
        evident = not self._sound(line) or (summed > 1 and _several(given))
        return Aside(TOTAL, sure=evident) if summed else None

    def _is_figure(self, field: str, cell: SheetCell) -> bool:
        return amount(cell) is not None and not self.subject.is_free(field)

    def _rows_summed(self, figures: dict[str, SheetCell]) -> int:
        """How many rows these are the sums of: all above, or those of the section, or none."""
        for start in (0, self._section) if figures else ():
            sums = ((amount(it) or 0, sum(self._column(x, start))) for x, it in figures.items())
            if all(math.isclose(*pair) for pair in sums):
                return len(self.part.rows) - start
        return 0

    def _is_mean(self, figures: dict[str, SheetCell]) -> bool:
        def is_mean(field: str, cell: SheetCell) -> bool:
            rounding = 0.5 / 10 ** len(cell.text.replace(",", ".").partition(".")[2])
            above = self._column(field, 0)
            return bool(above) and abs((amount(cell) or 0) - statistics.fmean(above)) <= rounding

        return bool(figures) and all(map(is_mean, figures, figures.values()))

    def _column(self, field: str, start: int) -> list[float]:
        known = self._figures[field]
        known += [amount(self.part.cell(row, field)) for row in self.part.rows[len(known) :]]
        return [figure for figure in known[start:] if figure is not None]

    def _has_name(self, line: SheetLine) -> bool:
        return NAME not in self.subject.required or bool(self.part.cell(line, NAME).text)

    def _sound(self, line: SheetLine) -> bool:
        """Whether it could be a row as it stands."""
        subject, given = self.subject, self.part.given(line)
        complete = set(subject.required) <= {NAME, *given} and self._has_name(line)
        return complete and all(subject.fits(field, cell) for field, cell in given.items())


def _label(part: SheetPart, line: SheetLine) -> re.Match[str] | None:
    """Of a line that is named like a total."""
    return _TOTAL.fullmatch(words(part.cell(line, NAME).text or first_of(line).text))


def _several(figures: dict[str, SheetCell]) -> bool:
    """One figure may be a sum by chance."""
    return sum(bool(amount(cell)) for cell in figures.values()) > 1
