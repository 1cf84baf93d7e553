"""How each weight should change, by what a tape shows. It is compiled, and knows no game.

This is an actor-critic with clipped ratios (Schulman and others, 2017). The critic is one more row
of weights, whose product with the table's units is the result that the seat expects.
"""

import math
from typing import Any

from workbench.compiler import fractions
from workbench.kit import Pile

from ..bots.learnt.network import PLAIN_UNITS, UNITS, add_up, into_odds, product, row_and_size
from ..bots.practice import ONE, Heading

CLIP = 0.3


def foresee(weights: Any, tape: Pile, starts: Pile, critic: int, expected: Any, sums: Any) -> int:
    """What the critic expects at each decision, and the sum of each row's input from the table."""
    units = fractions(UNITS)
    for place, start in enumerate(starts):
        end = add_up(weights, tape, start + Heading.WORDS, units, 0)
        for at in range(start + Heading.WORDS + 1, end):
            row, size = row_and_size(tape[at])
            sums[row] += size
        units[0] = 1.0
        expected[place] = product(units, weights[critic])
    return 0


def descend(
    weights: Any, gradient: Any, tape: Pile, critic: int, starts: Pile, gains: Any, results: Any,
    curiosity: Any,
) -> int:  # fmt: skip
    """Add to the gradient for each decision, given how much better than expected it turned out."""
    for place, start in enumerate(starts):
        _learn_from(
            weights, gradient, tape, start, critic, gains[place], results[place], curiosity[0]
        )
    return 0


def _learn_from(
    weights: Any, gradient: Any, tape: Pile, start: int, critic: int, gain: float, result: float,
    curiosity: float,
) -> None:  # fmt: skip
    of_table, pull, own_pull = fractions(UNITS), fractions(UNITS), fractions(UNITS)
    at = first = add_up(weights, tape, start + Heading.WORDS, of_table, 0)
    of_table[0] = 1.0
    of_choices, odds = [], []
    for _ in range(tape[start + Heading.CHOICES]):
        of_choices.append(units := fractions(UNITS))
        at = add_up(weights, tape, at, units, PLAIN_UNITS)
        odds.append(product(of_table, units))
    into_odds(odds, 1.0)
    chosen = tape[start + Heading.CHOSEN]
    ratio = odds[chosen] * ONE / tape[start + Heading.ODDS]
    gain *= 0.0 if (ratio > 1 + CLIP if gain > 0 else ratio < 1 - CLIP) else min(ratio, 2.0)
    surprises = [-math.log(each + 1e-12) for each in odds]
    entropy = sum(each * surprise for each, surprise in zip(odds, surprises))

    at = first
    for place, units in enumerate(of_choices):
        slope = gain * ((place == chosen) - odds[place])
        slope += curiosity * odds[place] * (surprises[place] - entropy)
        if abs(slope) > 1e-3:
            for unit in range(UNITS):
                pull[unit] += slope * units[unit]
                own_pull[unit] = slope * of_table[unit] * (unit < PLAIN_UNITS or units[unit] > 0)
            _spread(gradient, tape, at, own_pull)
        at += 1 + tape[at]
    error = result - product(of_table, weights[critic])
    for unit in range(UNITS):
        gradient[critic][unit] += error * of_table[unit]
        pull[unit] = (pull[unit] + error * weights[critic][unit]) * (of_table[unit] > 0)
    pull[0] = 0.0
    _spread(gradient, tape, start + Heading.WORDS, pull)


def _spread(gradient: Any, tape: Pile, at: int, given: list[float]) -> None:
    pull = fractions(UNITS)  # A copy, which no row can overlap.
    for unit in range(UNITS):
        pull[unit] = given[unit]
    for place in range(at + 1, at + 1 + tape[at]):
        row, size = row_and_size(tape[place])
        own = gradient[row]
        for unit in range(UNITS):
            own[unit] += size * pull[unit]
