"""A small chart: the simulated spread as bars, with a dot under it for each real game."""

import collections
import math
from collections.abc import Sequence

import htpy as h

from workbench.balance.charts.pictures import round_ticks
from workbench.draw import GREY, HEAT
from workbench.draw.svg import NAMESPACE

from ..forecast import Distribution

_WIDTH, _HEIGHT, _EDGE = 300, 150, 14
_TOP, _AXIS = 36, 100
_BINS, _DOT, _STACK = 30, 3.5, 4


def spread_chart(title: str, spread: Distribution, real: Sequence[int]) -> h.Element:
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
    key = h.tspan(fill=GREY)["■"], " simulated ", h.tspan(fill=HEAT)["●"], " at the table"
    parts = [
        h.text(y=13, font_size=13)[title],
        h.text(y=28)[key],
        h.path(d=f"M{_EDGE} {_AXIS}H{_WIDTH - _EDGE}", stroke=GREY),
    ]
    bar = {"width": f"{x(step) - x(0):.1f}", "fill": GREY, "opacity": ".55"}
    for start, count in sorted(bins.items()):
        height = (_AXIS - _TOP) * count / max(bins.values())
        corner = {"x": f"{x(start - 0.5):.1f}", "y": f"{_AXIS - height:.1f}"}
        parts.append(h.rect(corner, bar, height=f"{height:.1f}"))
    stacked: collections.Counter[int] = collections.Counter()
    for value in real:
        level = stacked[place := round(x(value) / (2 * _DOT))] % _STACK
        stacked[place] += 1
        centre = {"cx": f"{x(value):.1f}", "cy": str(_AXIS + 7 + 2 * _DOT * level)}
        parts.append(h.circle(centre, r=str(_DOT), fill=HEAT)[h.title[str(value)]])
    parts += [
        h.text(x=f"{x(tick):.0f}", y=_HEIGHT - 6, text_anchor="middle")[f"{tick:,g}"]
        for tick in round_ticks(left, right)
    ]
    picture = {"xmlns": NAMESPACE, "role": "img", "aria-label": title, "fill": "currentColor"}
    return h.svg(picture, width=_WIDTH, height=_HEIGHT, font_size=12)[parts]
