"""Colours that suit colour-blind players, on light and on dark backgrounds.

Players take Okabe and Ito's colours, and a shape each so that colour is never the only sign.
Fills are translucent, so the page shows through and its own text colour stays legible on them.
"""

PLAYER_COLORS = (
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#b5a900", "#7f7f7f",
)  # fmt: skip
PLAYER_SHAPES = (
    "circle",
    "square",
    "diamond",
    "hexagon",
    "pentagon",
    "triangle",
    "star",
    "octagon",
)
PLAYER_SIGNS = "●■◆⬢⬟▲★⯃"
KIND_COLORS = (
    "#4c78a8", "#e39a2d", "#54a24b", "#c9504d", "#8e6bb0", "#3aa6a0", "#9c755f", "#d671a5",
)  # fmt: skip
"""For kinds of card or of square."""
GREY = "#888888"
NAMED_COLORS = dict(
    zip(("blue", "orange", "green", "red", "purple", "teal", "brown", "pink"), KIND_COLORS),
    yellow="#e3c92d", black="#333333", white="#eeeeee", grey=GREY, gray=GREY,
)  # fmt: skip
HEAT = "#9b59d0"
HIGHLIGHT = "#e5177b"
GAIN, LOSS = "#0072b2", "#d55e00"
INK = "ink"
"""The page's own text colour, whichever the theme."""
CLEAR = "#00000000"


def tint(color: str, strength: float) -> str:
    """A translucent colour for a cell. `strength` runs from 0, faint, to 1."""
    opacity = 0.14 + 0.56 * min(1.0, max(0.0, strength))
    return f"{color[:7]}{round(opacity * 255):02x}"


EMPTY = tint(GREY, 0)


def heat(value: float, highest: float, color: str = HEAT) -> str:
    """The fill for a value on a scale from 0 to `highest`."""
    return tint(color, value / highest) if value > 0 and highest > 0 else EMPTY


def channels(color: str) -> tuple[int, int, int, float]:
    """Red, green and blue from 0 to 255, and opacity from 0 to 1."""
    red, green, blue = (int(color[at : at + 2], 16) for at in (1, 3, 5))
    return red, green, blue, int(color[7:9] or "ff", 16) / 255


def css(color: str) -> str:
    """The colour as plotly and browsers take it."""
    red, green, blue, opacity = channels(GREY if color == INK else color)
    return f"rgba({red},{green},{blue},{opacity:.2f})"


def ink_on(color: str) -> str:
    """Black or white, whichever has more contrast with a solid colour, as WCAG measures it."""
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in channels(color)[:3])
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 else "#ffffff"
