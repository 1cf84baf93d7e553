"""A card's worth as a bar and a figure, on one scale for the whole deck."""

from typing import TYPE_CHECKING

import htpy as h

if TYPE_CHECKING:
    from workbench.balance.worth.result import Worth


def worth_bar(result: "Worth", name: str) -> h.Node:
    """It grows to the right of zero for a gain, and to the left for a loss."""
    if name not in result.cards:
        return h.div(".wb-worth", title="It was not measured.")
    values = [found.value for found in result.cards.values()]
    low, value = min(0, *values), result[name].value
    span = (max(0, *values) - low) or 1
    ends = f"margin-left:{(min(0, value) - low) / span:.1%};width:{abs(value) / span:.1%}"
    odd = next((it for it in result.outliers if it.name == name), None)
    figure = f"{100 * value:+z.{int(span < 0.2)}f}"
    return h.div(class_=["wb-worth", bool(odd) and "wb-odd"], title=result.about(name))[
        h.div(".wb-bar")[h.i(style=ends)], h.span[figure, bool(odd) and "!"]
    ]
