"""The number that a cell holds, or that its text spells."""

import re
import unicodedata
from fractions import Fraction

from ..questions import Inquiry
from .cells import SheetCell, loose

_DATE = (
    "the spreadsheet holds it as a date or a time. Format the column as text or numbers and type "
    "it again"
)
_NO_NUMBER = "it is not a number"
_LONGEST = 60
_PARTS = re.compile(
    r"'?(?P<sign>[+-]?)(?:(?P<before>[^\w\s.,+-]) ?(?P<later_sign>[+-]?))?"
    r"(?P<figures>[0-9.,][0-9.,' /⁄e+-]*?) ?(?P<after>[^\w\s.,]?)"
)
_FRACTION = re.compile(r"(?:([0-9]+) )?([0-9]+) ?[/⁄] ?([1-9][0-9]*)")
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_GROUPED = re.compile(r"[0-9]{1,3}([ '.,])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)([.,])[0-9]+)?")
_DECIMAL = re.compile(r"([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[+-]?[0-9]{1,2})?")


def number(cell: SheetCell, inquiry: Inquiry | None = None) -> int | float:
    """A number however it is spelt. Raises ValueError with the reason if it is not clearly one."""
    if cell.fault:
        raise ValueError(cell.fault)
    if cell.value is None:
        value = float(_spelt(cell.text, inquiry))
    elif isinstance(cell.value, int | float):
        value = float(cell.value)
    else:
        raise ValueError(_DATE)
    return int(value) if value.is_integer() else value


def _spelt(text: str, inquiry: Inquiry | None) -> Fraction:
    if text.startswith("="):
        raise ValueError("it is a formula with no result. Save the sheet with its values")
    # Made plain, 1½ would be 11/2, and 2² would be 22.
    if len(text) > _LONGEST or re.search("[¹²³⁰-₉]", text):
        raise ValueError(_NO_NUMBER)
    parts = _PARTS.fullmatch(loose(re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", text)))
    if not parts:
        raise ValueError(_NO_NUMBER)
    sign, unit = (
        parts["sign"] + (parts["later_sign"] or ""),
        (parts["before"] or "") + parts["after"],
    )
    if len(sign) > 1 or len(unit) > 1 or (unit not in "%" and unicodedata.category(unit) != "Sc"):
        raise ValueError(_NO_NUMBER)
    size = _size(parts["figures"], text, inquiry) / (100 if unit == "%" else 1)
    return -size if sign == "-" else size


def _size(figures: str, text: str, inquiry: Inquiry | None) -> Fraction:
    if fraction := _FRACTION.fullmatch(figures):
        return int(fraction[1] or 0) + Fraction(int(fraction[2]), int(fraction[3]))
    if ambiguous := _AMBIGUOUS.fullmatch(figures):
        if _decimal_mark(figures, ambiguous[1], text, inquiry) != ambiguous[1]:
            figures = figures.replace(ambiguous[1], "")
    elif (grouped := _GROUPED.fullmatch(figures)) and not _DECIMAL.fullmatch(figures):
        figures = figures.replace(grouped[1], "")
    if not _DECIMAL.fullmatch(figures):
        raise ValueError(_NO_NUMBER)
    return Fraction(figures.replace(",", "."))


def _decimal_mark(figures: str, mark: str, text: str, inquiry: Inquiry | None) -> str:
    small, large = f"{float(figures.replace(mark, '.')):g}", figures.replace(mark, "")
    if inquiry is None:
        clear = f"{small}0" if _AMBIGUOUS.fullmatch(small) else small
        raise ValueError(f"it could mean {small} or {large}. Write {clear} or {large}")
    with_point, with_comma = (small, large) if mark == "." else (large, small)
    answer = inquiry.ask(
        "decimal mark",
        f'"{text}" could mean {small} or {large}. Which mark begins the decimals in this file?',
        {"point": f"A point: it is {with_point}", "comma": f"A comma: it is {with_comma}"},
    )
    return "." if answer == "point" else ","
