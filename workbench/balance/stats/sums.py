"""Exact sums over games. Whole numbers add up the same in any order, and floats do not."""

import dataclasses
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.engine.batch.outcomes import Numbers

Floats = NDArray[np.float64]
_ROOM = 2**63
_ROUNDING = 1e-15


@dataclasses.dataclass(frozen=True, eq=False)
class Sums:
    """The totals of some terms, and of their products, for each of many columns.

    A measure is the ratio of two terms: a value, and the number of cases that it is spread over.
    A paired comparison has four terms, the baseline's two and then the variant's.
    """

    totals: NDArray[Any]
    """By term and column."""
    products: NDArray[Any]
    """By term, term and column."""

    @classmethod
    def of(cls, terms: Sequence[Numbers]) -> "Sums":
        """Each term is an array by column and game."""
        stack: NDArray[Any] = np.stack(terms)
        largest = max(int(stack.max(initial=0)), -int(stack.min(initial=0)))
        if largest**2 * stack.shape[2] >= _ROOM:
            stack = stack.astype(object)
        products = np.einsum("acg,bcg->abc", stack, stack)
        return cls(stack.sum(axis=2).astype(object), products.astype(object))

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(self.totals + other.totals, self.products + other.products)

    def ratio(self, side: int = 0) -> tuple[Floats, Floats]:
        """Each column's mean, which is NaN without cases, and its number of cases."""
        values, cases = self.totals[2 * side : 2 * side + 2].astype(float)
        return values / np.where(cases > 0, cases, np.nan), cases

    def variance(self, *signs: int) -> Floats:
        """The sampling variance of the sides' means, added with these signs (the delta method)."""
        slopes = []
        for side, sign in enumerate(signs):
            mean, cases = self.ratio(side)
            weight = sign / np.maximum(cases, 1)
            slopes += [weight, -weight * np.nan_to_num(mean)]
        parts = np.einsum("ac,abc,bc->abc", slopes, self.products.astype(float), slopes)
        spread = parts.sum(axis=(0, 1))
        # Where every game gives the same figure, rounding leaves a trace that is no variance.
        return np.where(spread > _ROUNDING * np.abs(parts).sum(axis=(0, 1)), spread, 0)
