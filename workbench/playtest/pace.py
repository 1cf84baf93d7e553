"""How long a turn takes at the table, which turns a simulated length into minutes."""

import dataclasses
import math
from collections.abc import Sequence

from workbench.balance import SECONDS_PER_MOVE
from workbench.kit import plural

_CONFIDENCE = 0.95


@dataclasses.dataclass(frozen=True)
class Pace:
    """`interval` is the 95% interval of `minutes_per_turn`, once two games have been timed."""

    minutes_per_turn: float
    games: int = 0
    interval: tuple[float, float] | None = None
    source: str = "this variant"

    @classmethod
    def assumed(cls, moves_per_turn: float) -> "Pace":
        return cls(moves_per_turn * SECONDS_PER_MOVE / 60)

    @classmethod
    def timed(cls, games: Sequence[tuple[float, float]], source: str) -> "Pace":
        """From each game's turns and minutes: a ratio estimate, so that long games count more."""
        from scipy import special

        count, (turns, minutes) = len(games), (sum(column) for column in zip(*games))
        rate = minutes / turns
        if count < 2:
            return cls(rate, count, None, source)
        scatter = sum((took - rate * length) ** 2 for length, took in games) / (count - 1)
        error = math.sqrt(scatter * count) / turns
        reach = float(special.stdtrit(count - 1, (1 + _CONFIDENCE) / 2)) * error
        return cls(rate, count, (max(0.0, rate - reach), rate + reach), source)

    @property
    def basis(self) -> str:
        if not self.games:
            return f"Minutes assume {SECONDS_PER_MOVE} seconds a move, as no game is timed."
        doubt = "one game gives no interval"
        if self.interval:
            doubt = "95% interval {:.0f} to {:.0f}".format(*(60 * end for end in self.interval))
        return (
            f"Minutes take {60 * self.minutes_per_turn:.0f} seconds a turn ({doubt}), "
            f"from {plural(self.games, 'timed game')} of {self.source}."
        )
