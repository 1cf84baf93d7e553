"""The base of a game's own bots."""

from typing import Any, ClassVar

from .dice import Dice
from .lists import Pile
from .records import Record

MAX_CHOICES = 4096
"""The most legal choices that one decision may have."""


class Bot(Record):
    """Subclass this once for a game, overriding `rate` or `choose`.

    Its fields are its weights and its memory; a style is an instance with other weights. A bot is
    not asked when there is one legal choice, and may be asked in the middle of a move that
    someone else began. It never changes the state, and takes chance from its own `dice`.
    """

    honest: ClassVar[bool] = False
    """If true the bot gets the real state, which is faster than a redealt copy. The conformance
    suite then checks that its choices do not depend on what it cannot see."""

    dice: Dice

    def rate(self, state: Any, rules: Any, choice: int, /) -> float:
        """How good a legal choice looks."""
        return 0

    def choose(self, state: Any, rules: Any, choices: Pile, /) -> int:
        """One of the legal choices: by default the best rated, with ties broken at random."""
        best, best_rating, tied = choices[0], self.rate(state, rules, choices[0]), 1
        for place in range(1, len(choices)):
            rating = self.rate(state, rules, choices[place])
            if rating > best_rating:
                best, best_rating, tied = choices[place], rating, 1
            elif rating == best_rating:
                tied += 1
                if self.dice.below(tied) == 0:
                    best = choices[place]
        return best
