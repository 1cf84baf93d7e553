"""A designer's own counts, round by round."""

from collections.abc import Sequence

from ..stats import intervals
from ..stats.intervals import Estimate
from ..stats.measures import Layout, own_measure
from ..stats.sums import Sums
from .model import Chart, Series

_FEWEST_GAMES = 0.05
"""A curve ends at the last round that this share of the games reach."""


def curve(layout: Layout, curves: Sums, name: str) -> list[Estimate]:
    """From the first round on. It is empty without details, or if the game lacks the count."""
    names = [count.name for count in layout.own]
    if not (layout.details and name in names):
        return []
    rounds = curves.totals.shape[1] // len(names)
    places = slice(names.index(name) * rounds, (names.index(name) + 1) * rounds)
    own = Sums(curves.totals[..., places], curves.products[..., places])
    found, cases = intervals.means(own), own.ratio()[1]
    return [point for point, count in zip(found, cases) if count >= _FEWEST_GAMES * cases[0]]


def curve_charts(sides: Sequence[tuple[str, str, Layout, Sums]]) -> dict[str, Chart]:
    """For each count of the last side, by its measure's name. Each side has a name and a colour."""
    charts = {}
    for count in sides[-1][2].own:
        curves = [curve(layout, sums, count.name) for *_, layout, sums in sides]
        rounds, measure = range(1, max(map(len, curves)) + 1), own_measure(count.name)
        if len(rounds) > 1:
            series = [
                Series(name, color, [*points, *[None] * (len(rounds) - len(points))])
                for (name, color, *_), points in zip(sides, curves)
            ]
            labels, title = [str(n) for n in rounds], f"{measure.title} by round"
            charts[measure.name] = Chart(
                title, measure, labels, series, places=rounds, axis="Round"
            )
    return charts
