"""Shows a value as an Excel number format, such as `+0;-0` or `d mmm yyyy`, has it shown.

The marks and the names of months are the English ones, since a workbook does not say whose
computer showed it. Padding that only fills the column is left out.
"""

import datetime
import decimal
import functools
import operator
import re
from fractions import Fraction
from typing import NamedTuple

from .cells import SheetCell, date_cell, digits, text_cell

GENERAL = "General"
ISO_DATE, ISO_MOMENT = "yyyy-mm-dd", "yyyy-mm-dd hh:mm"
BUILT_IN = {
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00",
    12: "# ?/?", 13: "# ??/??", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: ISO_MOMENT, 32: "h:mm", 33: "h:mm:ss",
    45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0",
    **dict.fromkeys((5, 6, 42), "$#,##0;($#,##0)"),
    **dict.fromkeys((7, 8, 44), "$#,##0.00;($#,##0.00)"),
    **dict.fromkeys((37, 38, 41), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40, 43), "#,##0.00;(#,##0.00)"),
    **dict.fromkeys((14, *range(27, 32), *range(34, 37), *range(50, 59)), ISO_DATE),
}  # fmt: skip
"""The formats that a workbook gives by number alone. Dates that go by the country are ISO here."""
LONGEST_FORMAT = 255

# Quoted characters wait in a private area of Unicode, where no pattern takes them for codes.
_MASK = {code: 0x10FF00 + code for code in range(128)}
_UNMASK = {masked: code for code, masked in _MASK.items()}
_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*]|(_).|\*.', re.S)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d+\.?\d*)]")
_COMPARE = {
    "<": operator.lt, "<=": operator.le, "=": operator.eq,
    ">": operator.gt, ">=": operator.ge, "<>": operator.ne,
}  # fmt: skip
_PLAIN = re.compile("general|@", re.I)
_PLACE = re.compile("[0#?]")
_PADDING = {"0": "0", "#": "", "?": " "}
_FRACTION = re.compile(r"(?:([0#?,]+)([^0#?/]+))?[0#?]+( */ *)([1-9]\d*|[0#?]+)")
_EXPONENT = re.compile(r"([^.]*)(.*)([eE])([+-])([0#]+)(.*)")
_CLOCK = re.compile(r"am/pm|a/p|\[(?:h+|m+|s+)]|y+|m+|d+|h+|s+|\.0{1,3}", re.I)
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_DAY = datetime.timedelta(1)
_EPOCH, _EPOCH_1904 = datetime.datetime(1899, 12, 30), datetime.datetime(1904, 1, 1)
_MARCH_1900 = 61
"""Excel counts a 29 February 1900, so the days before it are one off."""


class _Section(NamedTuple):
    pattern: str
    condition: tuple[str, float] | None
    is_clock: bool


def shown_number(value: float, code: str, from_1904: bool = False) -> SheetCell:
    """A number, date or time. One that its format hides or cannot show comes in plain digits."""
    section, signed = _section_for(value, code)
    held: float | datetime.datetime | datetime.timedelta = value
    try:
        if section.is_clock:
            text, held = _clock(section.pattern, value, from_1904)
        else:
            text = _number(section.pattern, abs(value))
    except (ArithmeticError, ValueError):
        return SheetCell(digits(value), value)
    sign = "-" if signed and value < 0 and re.match("[^/]*[1-9]", text) else ""
    return SheetCell(sign + text_cell(text.translate(_UNMASK)).text or digits(value), held)


def shown_date(stored: str, code: str) -> SheetCell:
    """A date or a time of day that is stored in ISO's form, not as a count of days."""
    timed = re.match(r"T?(\d\d:.*)", stored)
    cell = date_cell(f"{_EPOCH.date()}T{timed[1]}" if timed else stored)
    if not isinstance(cell.value, datetime.datetime) or cell.value < _EPOCH:
        return cell
    days = (cell.value - _EPOCH) / _DAY
    if not _section_for(1, code)[0].is_clock:
        code = "hh:mm:ss" if timed else ISO_MOMENT if days % 1 else ISO_DATE
    return shown_number(days - (1 <= days < _MARCH_1900), code)


def shown_text(cell: SheetCell, code: str) -> SheetCell:
    """A text with the words that a format such as `"Level "@` puts round it."""
    if "@" not in code or cell.fault or not 0 < len(cell.text) <= LONGEST_FORMAT:
        return cell
    before, found, after = _sections(code)[-1].pattern.partition("@")
    around = before.translate(_UNMASK), after.translate(_UNMASK)
    return text_cell(cell.text.join(around)) if found else cell


@functools.lru_cache(256)
def _sections(code: str) -> list[_Section]:
    def masked(found: re.Match[str]) -> str:
        return (found[1] or found[2] or found[3] or " " * bool(found[4])).translate(_MASK)

    sections = []
    for part in _LITERAL.sub(masked, code).split(";"):
        condition = _CONDITION.search(part)
        pattern = re.sub(r"\[(?!(?:h+|m+|s+)])[^]]*]", "", part, flags=re.I)  # Such as colours.
        is_clock = re.search("[ymdhs]", pattern, re.I) and not re.search(
            r"[#?@]|(?<![.0])0|general", pattern, re.I
        )
        test = (condition[1], float(condition[2])) if condition else None
        sections.append(_Section(pattern, test, bool(is_clock)))
    return sections


def _section_for(value: float, code: str) -> tuple[_Section, bool]:
    """Also whether to write a minus. A section that is only for negatives has its own sign."""
    sections = [section for section in _sections(code)[:3] if "@" not in section.pattern]
    usual = {2: [(">=", 0.0)], 3: [(">", 0.0), ("<", 0.0)]}.get(len(sections), [])
    for place, section in enumerate(sections):
        test = section.condition or (usual[place] if place < len(usual) else None)
        if test is None:
            return section, place != 1 or sections[0].condition not in (None, (">=", 0))
        if _COMPARE[test[0]](value, test[1]):
            return section, not (test[0] in ("<", "<=", "=") and test[1] <= 0)
    return _Section(GENERAL, None, is_clock=False), True


def _number(pattern: str, value: float) -> str:
    if _PLAIN.search(pattern):
        return _PLAIN.sub(digits(value), pattern, count=1)
    exact = decimal.Decimal(f"{value:.15g}").scaleb(2 * pattern.count("%"))
    if fraction := _FRACTION.search(pattern):
        before, after = pattern[: fraction.start()], pattern[fraction.end() :]
        return before + _fraction(fraction, Fraction(exact)) + after
    if scientific := _EXPONENT.fullmatch(pattern):
        whole, decimals, letter, plus, places, after = scientific.groups()
        step = len(_PLACE.findall(whole)) or 1
        rounding = decimal.Context(step + len(_PLACE.findall(decimals)), decimal.ROUND_HALF_UP)
        power = rounding.plus(exact).adjusted() // step * step if exact else 0
        exponent = f"{'-' if power < 0 else plus.strip('-')}{abs(power):0{len(places)}}"
        return _decimal(whole + decimals, exact.scaleb(-power)) + letter + exponent + after
    return _decimal(pattern, exact)


def _decimal(pattern: str, value: decimal.Decimal) -> str:
    if not _PLACE.search(pattern):
        return pattern
    thousands = sum(map(len, re.findall(r"(?<=[0#?.]),+(?![0#?,])", pattern)))
    grouping = "," if re.search(r"[0#?],+[0#?]", pattern) else ""
    left, point, right = re.sub(r"(?<=[0#?.]),+", "", pattern).partition(".")
    with decimal.localcontext(rounding=decimal.ROUND_HALF_UP):
        rounded = f"{value.scaleb(-3 * thousands):{grouping}.{len(_PLACE.findall(right))}f}"
    whole, _, part = rounded.partition(".")
    left = left if _PLACE.search(left) else f"{left}#"
    places, figures = _PLACE.findall(left), re.findall(r"\d,?", whole.lstrip("0"))
    # The first place takes all the figures that the others have no room for.
    spare = len(figures) - len(places) + 1
    filled = [_PADDING[place] for place in places[: max(0, 1 - spare)]]
    filled += ["".join(figures[:spare]), *figures[spare:]] if spare > 0 else figures
    ahead, behind = iter(filled), iter(part.rstrip("0"))
    left = _PLACE.sub(lambda _: next(ahead), left)
    return left + point + _PLACE.sub(lambda place: next(behind, _PADDING[place[0]]), right)


def _fraction(pattern: re.Match[str], value: Fraction) -> str:
    whole_places, gap, bar, below = pattern.groups()
    if below[0] in _PADDING:
        below = value.limit_denominator(10 ** len(below[:9]) - 1).denominator
    above = int(value * int(below) + Fraction(1, 2))
    if not whole_places:
        return f"{above}{bar}{below}"
    whole, above = divmod(above, int(below))
    shown = _decimal(whole_places, decimal.Decimal(whole)).strip()
    return f"{shown}{gap if shown else ''}{above}{bar}{below}" if above else shown or "0"


def _clock(
    pattern: str, days: float, from_1904: bool
) -> tuple[str, datetime.datetime | datetime.timedelta]:
    codes = [code.lower() for code in _CLOCK.findall(pattern)]
    for place, code in enumerate(codes):
        before, after = codes[place - 1] if place else "", "".join(codes[place + 1 : place + 2])
        if code in ("m", "mm") and ("h" in before or "s" in after):
            codes[place] = "n" * len(code)  # Minutes, not the month.
    dated = any(code[0] in "ymd" for code in codes)
    if dated and days < 0:
        raise ValueError("a spreadsheet shows no date before its first")
    epoch = _EPOCH_1904 if from_1904 else _EPOCH + _DAY * (days < _MARCH_1900)
    span = datetime.timedelta(seconds=round(days * 86_400, 3))
    decimals = max((len(code) - 1 for code in codes if code[0] == "."), default=0)
    shown = datetime.timedelta(seconds=round(abs(span).total_seconds() + 1e-6, decimals))
    half_days = any("/" in code for code in codes)
    parts = (_clock_part(code, epoch + shown, shown, half_days) for code in codes)
    text = _CLOCK.sub(lambda _: next(parts), pattern)
    # A format may show only the time of a full date.
    return text, epoch + span if dated or days > 366 else span


def _clock_part(code: str, at: datetime.datetime, span: datetime.timedelta, half_days: bool) -> str:
    letter, size = code[0], len(code)
    if letter == "[":
        return f"{int(span.total_seconds()) // _SECONDS[code[1]]:0{size - 2}}"
    if letter == "a":
        return code.upper().split("/")[at.hour >= 12]
    if letter == ".":
        return f".{at.microsecond:06}"[:size]
    if letter == "y":
        return str(at.year)[0 if size > 2 else 2 :]
    if letter in "md" and size > 2:
        name = at.strftime("%B" if letter == "m" else "%A")
        return name[:3] if size == 3 else name[0] if code == "mmmmm" else name
    hour = (at.hour % 12 or 12) if half_days else at.hour
    count = {"m": at.month, "d": at.day, "h": hour, "n": at.minute, "s": at.second}[letter]
    return f"{count:0{min(size, 2)}}"
