"""The base of a game's own bots."""

import weakref
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, TypeVar

from .dice import Dice
from .lists import Pile
from .records import Record

T = TypeVar("T")
MAX_CHOICES = 4096
"""The most legal choices that one decision may have."""


class Bot(Record):
    """Subclass this once for a game. For a decision named "play", write `rate_play(me, option)`
    or `choose_play(me, options)`. Any other decision, and any Step, goes to `rate` or `choose`.

    Its fields are its weights and its memory; a style is an instance with other weights. A bot is
    not asked when there is one legal choice, and may be asked in the middle of a move that
    someone else began. It never changes the state, and takes chance from its own `dice`.
    """

    honest: ClassVar[bool] = False
    """If true the bot gets the real state, which is faster than a redealt copy. The conformance
    suite then checks that its choices do not depend on what it cannot see."""

    _has_fractions: ClassVar[bool] = True

    dice: Dice

    def rate(self, state: Any, rules: Any, choice: int, /) -> float:
        """How good a legal choice looks."""
        return 0

    def choose(self, state: Any, rules: Any, choices: Pile, /) -> int:
        """One of the legal choices: by default the best rated, with ties broken at random."""
        return int(best_of(self.dice, choices, lambda choice: self.rate(state, rules, choice)))


B = TypeVar("B", bound=Bot)
STYLE_WORDS: weakref.WeakKeyDictionary[Bot, tuple[str, str]] = weakref.WeakKeyDictionary()
"""A style's title and sentence. They are kept apart, since compiled code copies a bot's fields."""


def styled(bot: B, about: str, title: str = "") -> B:
    """The bot, with a sentence on how it plays: `styled(Careful(thrift=0), "Spends at once.")`.

    Without a `title`, its name among the game's bots serves: "spender" is the "Spender bot".
    """
    STYLE_WORDS[bot] = title, about
    return bot


def best_of(dice: Dice, options: Iterable[T], rating: Callable[[T], float]) -> T:
    """The option with the highest rating, with ties broken at random."""
    tied, highest = 0, 0.0
    for option in options:
        rated = rating(option)
        if tied == 0 or rated > highest:
            best, highest, tied = option, rated, 1
        elif rated == highest:
            tied += 1
            if dice.below(tied) == 0:
                best = option
    return best
