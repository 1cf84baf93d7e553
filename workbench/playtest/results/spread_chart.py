"""A small chart: the simulated spread as bars, with a dot under it for each real game."""

import collections
import math
from collections.abc import Sequence
from html import escape

from workbench.balance.charts.pictures import round_ticks
from workbench.draw import GREY, HEAT
from workbench.playtest.forecast import Distribution

_WIDTH, _HEIGHT, _EDGE = 300, 150, 14
_TOP, _AXIS = 36, 100
_BINS, _DOT, _STACK = 30, 3.5, 4


def strip(title: str, spread: Distribution, real: Sequence[int]) -> str:
    low, high = min(spread.quantile(0.001), *real), max(spread.quantile(0.999), *real)
    step = math.ceil((high - low + 1) / _BINS)
    room = max(step, (_BINS / 3 - (high - low)) / 2)
    left, right = low - room, high + room

    def x(value: float) -> float:
        return _EDGE + (_WIDTH - 2 * _EDGE) * (value - left) / (right - left)

    bins: collections.Counter[int] = collections.Counter()
    for value, count in spread.counts.items():
        if low <= value <= high:
            bins[low + (value - low) // step * step] += count
    parts = [
        f'<text y="13" font-size="13">{escape(title)}</text>',
        f'<text y="28"><tspan fill="{GREY}">■</tspan> simulated '
        f'<tspan fill="{HEAT}">●</tspan> at the table</text>',
        f'<path d="M{_EDGE} {_AXIS}H{_WIDTH - _EDGE}" stroke="{GREY}"/>',
    ]
    for start, count in sorted(bins.items()):
        height = (_AXIS - _TOP) * count / max(bins.values())
        parts.append(
            f'<rect x="{x(start - 0.5):.1f}" y="{_AXIS - height:.1f}" height="{height:.1f}" '
            f'width="{x(step) - x(0):.1f}" fill="{GREY}" opacity=".55"/>'
        )
    stacked: collections.Counter[int] = collections.Counter()
    for value in real:
        level = stacked[place := round(x(value) / (2 * _DOT))] % _STACK
        stacked[place] += 1
        parts.append(
            f'<circle cx="{x(value):.1f}" cy="{_AXIS + 7 + 2 * _DOT * level}" r="{_DOT}" '
            f'fill="{HEAT}"><title>{value}</title></circle>'
        )
    parts += [
        f'<text x="{x(tick):.0f}" y="{_HEIGHT - 6}" text-anchor="middle">{tick:,g}</text>'
        for tick in round_ticks(left, right)
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(title)}" '
        f'width="{_WIDTH}" height="{_HEIGHT}" font-size="11" fill="currentColor">'
        f"{''.join(parts)}</svg>"
    )
