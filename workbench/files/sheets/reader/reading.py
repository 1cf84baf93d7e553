"""Reads a sheet from end to end, and accounts for what it did."""

import dataclasses
import json
import shlex
from collections.abc import Mapping, Sequence
from typing import Any, Generic

from workbench.errors import WorkbenchError, some, suggestion
from workbench.gamecode.guard import guarded
from workbench.kit import listed

from ...atomic import FilePath, as_path
from ...formats import reading
from ...validation import refusal
from ..books.tabs import read_tabs
from ..questions import Inquiry, SheetQuestion
from . import memory
from .account import how_read, note_read, note_unread
from .columns import place_columns
from .lines import LineSorter
from .outline import TabOutline
from .parts import SheetPart, capital
from .subject import Findings, Subject, T
from .tabs import named_tabs, table_parts, tabs_meant

Answers = Mapping[str, str]
OTHER_TABLE = "part of another table"
_MOST_PROBLEMS, _MOST_OPTIONS = 300, 12
_SECONDS = 60


class SheetQuestionError(WorkbenchError):
    """A sheet can be read in several ways. `questions` are those that need an answer."""

    source: "SheetSource[Any]"
    questions: Sequence[SheetQuestion] = ()


def split_tab(path: FilePath, tab: str = "") -> tuple[FilePath, str]:
    """A workbook's path may carry its tab, as in "deck.xlsx#Draft 2"."""
    file, mark, named = str(as_path(path)).rpartition("#")
    is_whole = tab or not mark or not file.lower().endswith((".xlsx", ".xlsm", ".ods"))
    return (path, tab) if is_whole else (file, named)


@dataclasses.dataclass(frozen=True)
class SheetSource(Generic[T]):
    """A file, and what is looked for in it."""

    subject: Subject[T]
    path: FilePath
    tab: str = ""
    standing: tuple[tuple[str, str], ...] = ()
    """Answers that hold at every reading, and are not remembered."""

    def read(
        self, answers: Answers | None = None, earlier: Answers | None = None
    ) -> "SheetReading[T]":
        """Only a file that is no sheet at all is refused here, or an answer that fits nothing.

        The answers are remembered for the file, together with the `earlier` ones, which by default
        are those that were remembered before.
        """
        if not (answers is None or isinstance(answers, Mapping)):
            raise WorkbenchError('Answers are a mapping, as in {"column Qty": "count"}.')
        pairs = *self.standing, *(answers or {}).items()
        given = {str(key).strip(): str(answer).strip() for key, answer in pairs}
        before = self.remembered()
        with reading(self.path), guarded(_SECONDS):
            result = self._read(Inquiry(given, before if earlier is None else earlier))
        if list(result.answers.items()) != list(before.items()):
            memory.keep(self.subject.key, self.path, result.answers)
        return result

    def remembered(self) -> dict[str, str]:
        return memory.recalled(self.subject.key, self.path)

    def _read(self, inquiry: Inquiry) -> "SheetReading[T]":
        book = read_tabs(self.path, self.subject.spellings, inquiry)
        subject = self.subject.suited(book, inquiry)
        outlines = [TabOutline(subject, tab, inquiry.apart()) for tab in book.tabs]
        for outline in outlines:
            for part in outline.parts:
                place_columns(subject, part)
        if self.tab:
            used = named_tabs(outlines, self.tab)
        else:
            used = tabs_meant(subject, outlines, inquiry)
        findings, parts = Findings(inquiry), table_parts(subject, used)
        findings.problems += [("", number, f"row {number}: {why}") for number, why in book.problems]
        # While the tab or the separator is in question, the likeliest reading is only shown.
        within = Findings(inquiry.apart()) if inquiry.is_open else findings
        for outline in outlines:
            if outline not in used:
                note_unread(outline, findings)
                continue
            _sort_lines(outline, parts, within)
            for part in outline.parts:
                note_read(book, part, findings)
        inquiry.take(within.inquiry, only_answered=True)
        ready = within is findings and not any(x.too_long or x.inquiry.is_open for x in used)
        ready = ready and all(part.settled and not _lacking(subject, part) for part in parts)
        result = subject.gather(parts, findings) if ready else None
        for question in (x for x in inquiry.questions.values() if x.answered):
            findings.note("Answered", f'"{question.key}" with "{question.answer}"')
        return SheetReading(
            self, used, parts, inquiry.questions, _answers(inquiry, dict(self.standing)), findings,
            [f"{as_path(self.path).name} is {book.kind}.", *how_read(used, parts)], result,
        )  # fmt: skip


@dataclasses.dataclass(frozen=True)
class SheetReading(Generic[T]):
    source: SheetSource[T]
    outlines: Sequence[TabOutline]
    """The tabs that were read."""
    parts: Sequence[SheetPart]
    questions: Mapping[str, SheetQuestion]
    """Every decision, by key, whether it was asked or not."""
    answers: Answers
    findings: Findings
    _how_read: Sequence[str]
    _result: T | None

    @property
    def account(self) -> list[str]:
        return [*self._how_read, *self.findings.remarks]

    @property
    def problems(self) -> list[str]:
        found = sorted(self.findings.problems, key=lambda problem: problem[:2])
        return [capital(text) + "." * (text[-1] not in ".?") for *_, text in found]

    @property
    def open(self) -> list[SheetQuestion]:
        return [question for question in self.questions.values() if question.open]

    @property
    def result(self) -> T | None:
        return None if self.problems or self.open else self._result

    def taken(self) -> T:
        """The result, or a refusal with every problem and question."""
        if self.result is not None:
            return self.result
        with reading(self.source.path):
            lines = [*self.problems, *map(_asked, self.open)]
            if not self.open:
                raise refusal(lines, _MOST_PROBLEMS)
            key, answer = self.open[0].key, self.open[0].answer
            error = SheetQuestionError(
                f"{refusal(lines, _MOST_PROBLEMS)}\n"
                + self.source.subject.how_to_answer.format(
                    json.dumps({key: answer}, ensure_ascii=False), shlex.quote(f"{key}={answer}")
                )
            )
            error.source, error.questions = self.source, self.open
            said = [f"{self.source.path}:", *self.problems, *(x.text for x in self.open)]
            raise error.worded("\n".join(said[:_MOST_OPTIONS]))


def _sort_lines(outline: TabOutline, parts: Sequence[SheetPart], findings: Findings) -> None:
    subject, ended = outline.subject, False
    findings.inquiry.take(outline.inquiry)
    for part in outline.parts:
        if part not in parts:
            part.skipped = {line.number: OTHER_TABLE for line in (*part.above, *part.lines)}
            findings.inquiry.take(part.inquiry, only_answered=True)
            continue
        top = part.header or part.lines[0]
        if outline.too_long:
            limit = f"the limit is {subject.most_rows:,} filled rows, and it has more"
            findings.refuse(part, top, limit)
            return
        ended = LineSorter(outline, part).sort(ended)
        for field in (
            _lacking(subject, part) if part.settled and not outline.inquiry.is_open else ()
        ):
            spare = f" Not understood: {part.listed(part.unused)}." if part.unused else ""
            findings.refuse(part, top, f'no column gives the {field}.{spare} Head one "{field}"')
        _check_widths(subject, part)
        # Until the headings are known, a doubt about a column may come only of a wrong guess.
        findings.inquiry.take(part.inquiry, only_answered=outline.inquiry.is_open)


def _lacking(subject: Subject[Any], part: SheetPart) -> list[str]:
    return [field for field in subject.required if field not in part.places]


def _check_widths(subject: Subject[Any], part: SheetPart) -> None:
    """A cell past the last heading may be the second half of "3,5" or of a sentence."""
    width = part.header.width if part.header else 0
    last = next((field for field, places in part.places.items() if width - 1 in places), "")
    for line in part.rows if width and width in part.unused else ():
        past = line[width].text
        if past.isdigit() or (past and last and (past[0].isdigit() or subject.is_free(last))):
            text = (
                f"{capital(part.tab.place(line.number))}: it has more cells than there are "
                f'headings. Put quotes round a text that holds a "{part.tab.separator}", unless '
                "such cells are only remarks."
            )
            part.inquiry.ask("cells past the headings", text, {"ignore": "Ignore them"})


def _answers(inquiry: Inquiry, standing: Answers) -> dict[str, str]:
    """All answers as they are remembered, the newest last. One that was of no use is a mistake."""
    new, questions = {}, inquiry.questions
    for key, answer in inquiry.given.items():
        meant = [x for x in questions.values() if key in (x.key, x.alias)]
        if not (meant or inquiry.is_open):
            raise WorkbenchError(f'Nothing is asked as "{key}". {suggestion(key, questions)}')
        for question in meant:
            if not question.answered:
                options = some([*{**question.options, **question.others}], 2 * _MOST_OPTIONS)
                raise WorkbenchError(f'"{key}" cannot be "{answer}". Choose from: {options}.')
            if key not in standing:
                new[question.key] = question.answer
    return {key: x for key, x in inquiry.recalled.items() if key not in new} | new


def _asked(question: SheetQuestion) -> str:
    options = [f'"{option}"' for option in question.options][:_MOST_OPTIONS]
    return f'{question.text} Answer "{question.key}" with {listed(options, "or")}.'
