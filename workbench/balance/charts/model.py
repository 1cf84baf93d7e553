"""Charts as plain data. `figures` turns them into plotly figures, and `pictures` into SVG."""

import dataclasses
import itertools
import math
from collections import Counter
from collections.abc import Sequence

from workbench.draw import GREY
from workbench.draw.palette import KIND_COLORS

from ..stats.intervals import Estimate
from ..stats.measures import Measure

BASELINE_COLOR, VARIANT_COLOR = GREY, "#6366f1"
_MOST_BINS = 24
_LONGEST_NAME = 24


@dataclasses.dataclass(frozen=True)
class Series:
    """An estimate for each of a chart's labels, or None where it has none."""

    name: str
    color: str
    points: Sequence[Estimate | None]


@dataclasses.dataclass(frozen=True)
class Chart:
    """Estimates with their intervals: bars, or a curve if the labels have `places` on an axis."""

    title: str
    measure: Measure
    """Says how to write the values."""
    labels: Sequence[str]
    series: Sequence[Series]
    remarks: Sequence[str] = ()
    """A second line under each label."""
    hover: Sequence[str] = ()
    reference: float | None = None
    """A level to mark, such as the fair share of wins."""
    places: Sequence[float] = ()
    axis: str = ""
    marked: int | None = None
    """The place among the labels of the point that is in force."""


@dataclasses.dataclass(frozen=True)
class Spread:
    name: str
    color: str
    counts: Counter[int]
    mean: Estimate


@dataclasses.dataclass(frozen=True)
class Histogram:
    """How game lengths are spread, with each mean and its interval above the bars."""

    title: str
    measure: Measure
    spreads: Sequence[Spread]
    remark: str = ""

    @property
    def bins(self) -> range:
        """The first value of each bin."""
        low = min(min(spread.counts) for spread in self.spreads)
        high = max(max(spread.counts) for spread in self.spreads)
        return range(low, high + 1, math.ceil((high - low + 1) / _MOST_BINS))

    @property
    def extent(self) -> tuple[float, float]:
        """The axis, with room to each side so that one bin does not fill it."""
        bins = self.bins
        room = bins.step * max(0.5, (_MOST_BINS / 2 - len(bins)) / 2)
        return bins[0] - 0.5 - room, bins[-1] + bins.step - 0.5 + room

    @property
    def usual_end(self) -> int:
        """At most one game in 200 is longer, on any side. A glance can spare that thin tail."""
        lengths = (sorted(spread.counts.elements(), reverse=True) for spread in self.spreads)
        return max(longest[len(longest) // 200] for longest in lengths)

    def shares(self, spread: Spread) -> list[float]:
        bins, games = self.bins, spread.counts.total()
        counts = [0] * len(bins)
        for value, count in spread.counts.items():
            counts[(value - bins.start) // bins.step] += count
        return [count / games for count in counts]


@dataclasses.dataclass(frozen=True)
class Matrix:
    """One measure over two parameters. `cells` is by row and column."""

    title: str
    measure: Measure
    row_axis: str
    rows: Sequence[str]
    column_axis: str
    columns: Sequence[str]
    cells: Sequence[Sequence[Estimate | None]]
    marked: int | None = None
    """The place of the cell that is in force, counted row by row."""

    @property
    def extent(self) -> tuple[float, float]:
        """The ends of the colour scale. It spans a few intervals at least, so noise stays pale."""
        known = [cell for cell in itertools.chain(*self.cells) if drawable(cell) and cell]
        low = min((cell.value for cell in known), default=0.0)
        high = max((cell.value for cell in known), default=0.0)
        widths = [cell.high - cell.low for cell in known if math.isfinite(cell.high - cell.low)]
        return low, max(high, low + 2 * min(widths, default=0.0)) + 1e-12


@dataclasses.dataclass(frozen=True)
class Dot:
    name: str
    x: float
    y: Estimate
    group: str = ""
    named: bool = False
    """Whether its name is written beside it."""


@dataclasses.dataclass(frozen=True)
class Scatter:
    """Changes in a rate against a number, with lines to read them against."""

    title: str
    measure: Measure
    axis: str
    dots: Sequence[Dot]
    lines: Sequence[tuple[str, Sequence[tuple[float, float]]]] = ()
    """Each with the group whose colour it has."""

    @property
    def colors(self) -> dict[str, str]:
        groups = dict.fromkeys(dot.group for dot in self.dots if dot.group)
        return dict(zip(groups, itertools.cycle(KIND_COLORS))) | {
            "": GREY if groups else VARIANT_COLOR
        }

    @property
    def places(self) -> list[float]:
        """Dots with one `x` stand side by side."""
        own = sorted({dot.x for dot in self.dots})
        room = 0.6 * min((b - a for a, b in itertools.pairwise(own)), default=1)
        room = max(room, (own[-1] - own[0]) / 50)
        alike = {x: [dot for dot in self.dots if dot.x == x] for x in own}
        most = max(4, *map(len, alike.values()))
        return [
            dot.x + room * (alike[dot.x].index(dot) - (len(alike[dot.x]) - 1) / 2) / most
            for dot in self.dots
        ]

    def told(self, dot: Dot) -> str:
        value, low, high = map(self.measure.show_change, dot.y)
        return f"{value} points ({low} to {high})"


def shortened(name: str) -> str:
    """For a legend, in which two names share a line."""
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def drawable(point: Estimate | None) -> bool:
    return point is not None and math.isfinite(point.value)


def whiskers(point: Estimate) -> tuple[float, float]:
    """The ends of an interval to draw. One without bounds is not drawn."""
    bounded = math.isfinite(point.low) and math.isfinite(point.high)
    return (point.low, point.high) if bounded else (point.value, point.value)
