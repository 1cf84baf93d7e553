"""Text in any script, in fonts that come with the package and are embedded in the PDF."""

import contextlib
import contextvars
import functools
import io
import itertools
import lzma
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

REGULAR, BOLD, ITALIC, BOLD_ITALIC = "figo", "figbo", "figit", "figbi"
"""FiraGO's styles, as pymupdf-fonts names them."""
_FALLBACKS = ("DejaVuSans.ttf", "wqy-microhei.ttc")
_STAND_INS = {"⯃": "⬣", "⭐": "★"}
MISSING = "□"
LEADING = 1.2
_SMALLEST = 3.0

_lacking: contextvars.ContextVar[set[str] | None] = contextvars.ContextVar("lacking", default=None)


@contextlib.contextmanager
def noting_missing() -> Iterator[set[str]]:
    """Collect the characters that no font has."""
    token = _lacking.set(found := set[str]())
    try:
        yield found
    finally:
        _lacking.reset(token)


@functools.cache
def _characters(name: str) -> frozenset[str]:
    """Registers the font as well."""
    if name in _FALLBACKS:
        data = lzma.decompress((Path(__file__).parent / "font_files" / f"{name}.xz").read_bytes())
    else:
        import pymupdf_fonts  # type: ignore[import-untyped]

        data = pymupdf_fonts.myfont(name)
    font = TTFont(name, io.BytesIO(data))
    pdfmetrics.registerFont(font)
    # ReportLab cannot tell a reader which character lies beyond the first 65,536.
    return frozenset(chr(code) for code in font.face.charToGlyph if 0 < code <= 0xFFFF)


def ready(font: str = REGULAR) -> str:
    _characters(font)
    return font


def stretches(text: str, font: str = REGULAR) -> list[tuple[str, str]]:
    """One line as pairs of a font and its text, in the order in which they are drawn."""
    if text.isascii() and text.isprintable():
        return [(ready(font), text)]
    placed = (_placed(character, font) for character in _visual(text))
    return [
        (name, "".join(character for _, character in group))
        for name, group in itertools.groupby(placed, key=lambda pair: pair[0])
    ]


def _visual(text: str) -> str:
    text = re.sub(r"[^\S\xa0]", " ", unicodedata.normalize("NFC", text))
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        import arabic_reshaper  # type: ignore[import-untyped]
        from bidi.algorithm import get_display  # type: ignore[import-untyped]

        # This implementation mirrors brackets, but knows no isolates.
        text = get_display(arabic_reshaper.reshape(_printable(text)), base_dir="L")
    return _printable(text)


def _printable(text: str) -> str:
    return "".join(
        c for c in text if unicodedata.category(c) not in ("Cc", "Cf") and c not in "\ufe0e\ufe0f"
    )


def _placed(character: str, font: str) -> tuple[str, str]:
    shown = _STAND_INS.get(character, character)
    for name in (font, *_FALLBACKS):
        if shown in _characters(name):
            return name, shown
    if (lacking := _lacking.get()) is not None:
        lacking.add(character)
    return _FALLBACKS[0], MISSING


def width(text: str, size: float, font: str = REGULAR) -> float:
    return sum(pdfmetrics.stringWidth(part, name, size) for name, part in stretches(text, font))


def draw(
    canvas: Canvas,
    x: float,
    y: float,
    text: str,
    size: float,
    font: str = REGULAR,
    align: float = 0,
) -> None:
    """One line. `align` is 0 to start at `x`, 0.5 to centre on it and 1 to end at it."""
    line = canvas.beginText(x - align * width(text, size, font), y)
    for name, part in stretches(text, font):
        line.setFont(name, size)
        line.textOut(part)
    canvas.drawText(line)


def squeezed(text: str, room: float, size: float, font: str = REGULAR) -> float:
    """The size, up to `size`, at which a text fits on one line."""
    return min(size, size * room / max(width(text, size, font), 1e-9))


def wrapped(text: str, room: float, size: float, font: str = REGULAR) -> list[str]:
    """Lines that break at spaces, and inside a word only if it is wider than a line."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split():
            if width(longer := f"{line} {word}".strip(), size, font) <= room:
                line = longer
                continue
            lines += [line] if line else []
            line = ""
            for character in word:
                if line and width(line + character, size, font) > room:
                    lines.append(line)
                    line = ""
                line += character
        lines.append(line)
    return lines


@functools.lru_cache(maxsize=64)
def fitted(
    text: str, room: float, height: float, size: float, font: str = REGULAR
) -> tuple[list[str], float]:
    """All of a text in a box: its lines, and the largest size up to `size` at which they fit."""
    widest = max(text.split(), key=lambda word: width(word, size, font), default="")
    # A word stays whole if that costs less than a third of the size.
    if (whole := squeezed(widest, room, size, font) * 0.999) > size * 2 / 3:
        size = whole
    while len(lines := wrapped(text, room, size, font)) * size * LEADING > height:
        if size <= _SMALLEST:
            kept = lines[: max(1, int(height / size / LEADING))]
            return [*kept[:-1], kept[-1][:-1] + "…"], size
        size *= 0.93
    return lines, size
