"""Whether a line that lacks a name, or has nothing else, is a card."""

import re

from ..books.cells import SheetLine
from ..reader.lines import REMARK
from ..reader.parts import NAME, SheetPart
from ..reader.subject import Aside
from .schema import Schema
from .values import fits, is_free, is_idle

_SECTION = re.compile(r"[-=_*~–—]{2,}.*|.*:", re.S)
_DECORATED = re.compile(r"\W.*\W", re.S)


def without_name(schema: Schema, part: SheetPart, line: SheetLine, apart: bool) -> Aside | None:
    given = part.given(line)
    fitting = all(fits(schema, column, cell) for column, cell in given.items())
    if not given or (len(line.cells) == 1 and not fitting):
        return Aside(REMARK)
    if all(is_idle(schema, column, cell) for column, cell in given.items()):
        return Aside("an unused row")
    whole = fitting and set(schema.required) <= {NAME, *given}
    return Aside(REMARK) if apart and not whole else None


def name_alone(schema: Schema, part: SheetPart, line: SheetLine, apart: bool) -> Aside | None:
    """It may be a card, if other cards leave the same cells blank."""
    name, needs_more = part.cell(line, NAME), len(schema.required) > 1
    if _SECTION.fullmatch(name.text):
        return Aside(REMARK)
    kinds = [column for column in part.places if not is_free(schema, column)]
    names_a_kind = any(fits(schema, x, name) and not schema.is_number(x) for x in kinds)
    if apart or names_a_kind or _DECORATED.fullmatch(name.text):
        rows = filter(part.given, part.sample)
        always = set(kinds).intersection(*map(part.given, rows)) if not needs_more else ()
        if needs_more or (always and len(line.cells) == 1):
            return Aside(REMARK)
    return None if needs_more else Aside(REMARK, sure=False)
