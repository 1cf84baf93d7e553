"""Chooses the tabs that are meant, and the parts of them that hold the table."""

import re
from collections.abc import Sequence
from typing import Any

from workbench.errors import WorkbenchError, some, suggestion

from ..books.cells import loose, words
from ..questions import ALL, Inquiry
from .outline import TabOutline
from .parts import NAME, SheetPart
from .subject import Subject

TAB = "tab"
_LEFTOVER = r"old|cut|ideas?|backup|archived?|removed|unused|scrap|scrapped|rejected|maybe|later"
_FILLER = r"cards?|deck|rules?|list|results|games|plays|data|stuff|version|copy|of|v|\d+|v\d+"
_LEFTOVERS = re.compile(rf"(({_FILLER}) )*({_LEFTOVER})( ({_FILLER}|{_LEFTOVER}))*")
"""A whole name such as "Old rules" or "Cut cards". "Old Gods" may be a suit."""
_MOST_LISTED = 8


def named_tabs(outlines: Sequence[TabOutline], wanted: str) -> list[TabOutline]:
    """Those that a caller names: one, several with commas between them, or all."""
    if wanted == ALL:
        return list(outlines)
    tabs = {loose(each.tab.name): each for each in outlines}
    names = [wanted] if loose(wanted) in tabs else wanted.split(",")
    for name in names:
        if loose(name) not in tabs:
            hint = suggestion(name, [each.tab.name for each in outlines if each.tab.name])
            raise WorkbenchError(f'It has no tab "{name.strip()}". {hint}')
    return [tabs[name] for name in dict.fromkeys(map(loose, names))]


def tabs_meant(
    subject: Subject[Any], outlines: Sequence[TabOutline], inquiry: Inquiry
) -> list[TabOutline]:
    current = [each for each in outlines if not set_aside(each)]
    parts = table_parts(subject, current, fallback=False) or table_parts(subject, outlines)
    holding = [each for each in outlines if any(part in parts for part in each.parts)]
    if len(outlines) < 2 or not holding:
        return holding
    if all(_texts(each) == _texts(holding[0]) for each in holding):
        holding = holding[:1]
    tables = [[part for part in each.parts if part in parts] for each in holding]
    sure = len(holding) == 1 or subject.belong_together(tables)
    likely = [each.tab.name for each in holding]
    text = f"Several tabs could be meant: {some(likely, _MOST_LISTED)}. Which is to be read?"
    names = [each.tab.name for each in outlines if each.lines]
    chosen = inquiry.ask_which(TAB, "Tab" if sure else text, likely, names, sure)
    return holding if chosen == likely else [x for x in outlines if x.tab.name in chosen]


def set_aside(outline: TabOutline) -> str:
    """Why a tab is not looked at while another holds the table, or nothing."""
    if outline.tab.hidden:
        return "is hidden"
    return "looks like leftovers" if is_leftovers(outline.tab.name) else ""


def is_leftovers(title: str) -> bool:
    return bool(_LEFTOVERS.fullmatch(words(title.partition("(")[0])))


def table_parts(
    subject: Subject[Any], outlines: Sequence[TabOutline], fallback: bool = True
) -> list[SheetPart]:
    """The parts that plainly hold the table, and any other that has rows which those lack."""
    parts = [part for each in outlines for part in each.parts if part.lines or part.above]
    plain = [part for part in parts if _is_plain(subject, part)]
    seen = {name for part in plain for name in _names(part)}

    def adds_rows(part: SheetPart) -> bool:
        texts = (cell.text for line in part.sample for cell in line.cells.values())
        if any(subject.knows(text) and loose(text) not in seen for text in texts):
            return True
        whole = len(part.places) > 1 and set(subject.required) <= set(part.places)
        headed = NAME in part.places and NAME not in part.inferred and part.header is not None
        return whole and (not plain or (headed and bool(_names(part) - seen)))

    found = [part for part in parts if part in plain or adds_rows(part)]
    return found or sorted(parts, key=lambda part: -len(part.places))[:fallback]


def _is_plain(subject: Subject[Any], part: SheetPart) -> bool:
    doubted = {x.answer for x in part.columns.values() if x.open}
    certain = set(part.places) - doubted
    enough = len(certain - part.inferred) > 1 and set(subject.required) <= set(part.places)
    return enough and (NAME in certain or NAME not in subject.required)


def _names(part: SheetPart) -> set[str]:
    return {loose(part.cell(line, NAME).text) for line in (*part.above, *part.lines)} - {""}


def _texts(outline: TabOutline) -> list[list[str]]:
    return [[cell.text for cell in line.cells.values()] for line in outline.lines]
