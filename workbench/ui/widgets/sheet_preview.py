"""A sheet before it is taken, of cards or of games. Any decision about it can be corrected."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import htpy as h

from workbench.files.atomic import is_lasting
from workbench.files.sheets.questions import SheetQuestion
from workbench.files.sheets.reader.outline import READ, SKIP
from workbench.files.sheets.reader.reading import Answers, SheetReading, SheetSource
from workbench.kit import plural
from workbench.screen.components import (
    action,
    bullets,
    callout,
    labelled,
    line,
    link,
    remarks,
    select,
)
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from .forms import fields
from .sheet_grid import FEW, MANY, SheetGrid

_MOST_ASKED, _MOST_BUTTONS, _MOST_PROBLEMS = 3, 8, 300


class Taking(NamedTuple):
    """What taking a sheet would do, and the buttons that do it."""

    said: h.Node
    actions: Mapping[str, Callable[[], object]]


class SheetPreview(LiveHtml):
    def __init__(self, session: Session) -> None:
        self.reading: SheetReading[Any] | None = None
        self._taking: Callable[[Any], Taking] = lambda _: Taking(None, {})
        self._most, self._picked = FEW, ""
        safely = session.safely
        super().__init__(
            answer=safely(self.answer), act=safely(self._act), pick=safely(self._pick),
            tick=safely(lambda key, ticked: self.answer(key, READ if ticked else SKIP)),
            more=safely(self._show_more), forget=safely(lambda: self._read_again({}, {})),
            again=safely(lambda: self._read_again({})), close=safely(self.close),
        )  # fmt: skip
        session.watch(self.paint, "rules")

    def show(self, source: SheetSource[Any], taking: Callable[[Any], Taking]) -> None:
        """`taking` is given the sheet's result, whenever it or the values being tried change."""
        self.close()
        self.reading, self._taking, self._most = source.read(), taking, FEW
        self.paint()
        self.reveal(".wb-preview")
        self._point()

    def close(self) -> None:
        self.reading, self._picked = None, ""
        self.paint()

    def answer(self, key: str, answer: str) -> None:
        if answer:
            self._read_again({key: answer})

    def _read_again(self, answers: Answers, earlier: Answers | None = None) -> None:
        if was := self.reading:
            self.reading = was.source.read(answers, was.answers if earlier is None else earlier)
            self._picked = ""
            self.paint()
            self._point()

    def _point(self) -> None:
        """What needs a look may lie far down the sheet, or far to its right."""
        self.reveal(".wb-sheet-grid :is(select.wb-asked, tr.wb-asked > th, tr.wb-faulty > th)")

    def _act(self, label: str) -> None:
        result = self.reading and self.reading.result
        if result is not None and (act := self._taking(result).actions.get(label)):
            answered = self.reading
            act()
            if self.reading is answered:
                self.close()

    def _pick(self, place: str) -> None:
        self._picked = "" if place == self._picked else place
        self.paint()

    def _show_more(self) -> None:
        self._most = MANY
        self.paint()

    def paint(self) -> None:
        if (reading := self.reading) is None:
            self.html = None
            return
        path, asked, problems = reading.source.path, reading.open, reading.problems
        taking = Taking(None, {}) if reading.result is None else self._taking(reading.result)
        buttons = [action(x, "act", x, main=not n) for n, x in enumerate(taking.actions)]
        title = f"How {path} was read"
        if asked or problems:
            counts = {"question": len(asked), "problem": len(problems)}
            title = f"{path}: {' and '.join(plural(n, x) for x, n in counts.items() if n)}"
        on_disk = problems and is_lasting(path)
        said = callout(
            title,
            [_asked(question) for question in asked[:_MOST_ASKED]],
            problems and h.div(".wb-scrolls", tabindex="0")[bullets(problems[:_MOST_PROBLEMS])],
            fields([_setting(x) for x in _settings(reading)]),
            SheetGrid(reading, self._most, self._picked).html(),
            h.div(".wb-scrolls.wb-account", tabindex="0")[remarks(*_account(reading))],
            taking.said,
            line(
                buttons, on_disk and action("Read it again", "again"), action("Cancel", "close"),
                reading.answers and link("Forget my answers", "forget"),
            ),
            tone="bad" if problems else "news" if asked else "task",
        )  # fmt: skip
        self.html = h.div(".wb-preview", role="region", aria_label="Preview of the sheet")[said]


def _asked(question: SheetQuestion) -> h.Node:
    options = list(question.options.items())
    if len(options) > _MOST_BUTTONS:
        choices = [("Choose…", ""), *((label, answer) for answer, label in options)]
        control = select(choices, "", "answer", question.key, aria_label=question.text)
    else:
        control = line([action(label, "answer", question.key, x) for x, label in options])
    return h.div(".wb-sheet-question", data_key=question.key)[
        h.p(role="alert")[question.text], control
    ]


def _account(reading: SheetReading[Any]) -> list[str]:
    """The grid shows the columns. Warnings are noted last, and go above a long list of those."""
    advice = "To correct the reading, choose what a column holds, or tick a row in or out."
    return [advice * bool(reading.outlines), *reading.findings.remarks[::-1], reading.account[0]]


def _settings(reading: SheetReading[Any]) -> list[SheetQuestion]:
    """The decisions that could go otherwise, but for those which the grid shows."""
    return [
        x
        for x in reading.questions.values()
        if not (x.open or x.alias) and len({**x.options, **x.others}) > 1
    ][:_MOST_BUTTONS]


def _setting(question: SheetQuestion) -> h.Node:
    options = ((label, x) for x, label in {**question.options, **question.others}.items())
    control = select(options, question.answer, "answer", question.key)
    return labelled(question.key[0].upper() + question.key[1:], control, grow=2)
