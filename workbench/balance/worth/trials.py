"""Games in which cards are given, and the regression that reads each card's worth from them."""

import dataclasses
import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from workbench.engine.batch.job import Job
from workbench.engine.batch.outcomes import Numbers
from workbench.engine.bots.seats import Bots
from workbench.engine.gifts.giving import MOST_GIFTS, gifts_class
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.sides import Sides
from workbench.kit import NONE

from ..stats.intervals import RISK, Estimate
from ..stats.sums import Floats
from .ways import Way

_ALONE_UP_TO, _CARDS_A_GIFT = 15, 3.6
"""A small deck's cards are given one at a time. Each so many cards more add a gift to a game."""
_FULLEST = 0.66
"""Of the room that the seats have for gifts. Seats must differ in how many they get."""
_GAMES_A_CONTROL = 15
_HELD = 8192


def gifts_a_game(rules: RuleSet, way: Way) -> int:
    """Gifts to a table without rivals all push one way, so it gets only one."""
    room = (
        0 if rules.sides.together or way.on_sale else int(_FULLEST * way.most_each * rules.players)
    )
    return max(1, min(int((len(way.homes) - _ALONE_UP_TO) / _CARDS_A_GIFT), room, MOST_GIFTS))


@dataclasses.dataclass(frozen=True)
class Weighed:
    """A change in win rate, with its standard error from so many deals."""

    value: float
    error: float
    deals: int

    def estimate(self, risk: float = RISK) -> Estimate:
        reach = self.error * float(special.stdtrit(max(1, self.deals - 1), 1 - risk / 2))
        return Estimate(self.value, max(-1.0, self.value - reach), min(1.0, self.value + reach))


@dataclasses.dataclass(frozen=True, eq=False)
class Results:
    """Of consecutive games, in pieces, so that adding copies nothing."""

    pieces: tuple[dict[str, NDArray[Any]], ...] = ()
    """Each game's `gifts`, `winners`, `turns` and `over`, and a `digest` of how it went."""
    replayed: Counter[int] = dataclasses.field(default_factory=Counter)

    def __add__(self, later: "Results") -> "Results":
        return Results(self.pieces + later.pieces, self.replayed + later.replayed)

    def __getitem__(self, name: str) -> NDArray[Any]:
        return np.concatenate([piece[name] for piece in self.pieces])


class GiftTrial:
    """A `GamesTask` in which each of these cards is given at least so many `times`."""

    def __init__(
        self, rules: RuleSet, way: Way, cards: Sequence[int], bots: Bots, seed: int, times: int,
        a_game: int = 1,
    ) -> None:  # fmt: skip
        parts = math.ceil(len(cards) / a_game)
        self.rounds = 1 if a_game == 1 else math.ceil(_GAMES_A_CONTROL / parts)
        self.cards, self.sides, self.replays = list(cards), rules.sides, 1 + self.rounds * parts
        self.deals = max(2, math.ceil(times / self.rounds / rules.players) * rules.players)
        self.games = self.deals * self.replays
        gifts = gifts_class(rules.game)(
            how=way.how, replays=self.replays, parts=parts, stride=way.stride,
            most_each=max(1, way.most_each),
        )  # fmt: skip
        gifts.sources.extend(way.sources)
        gifts.cards.extend(cards)
        gifts.homes.extend(way.homes[card] for card in cards)
        gifts.stocks.extend(way.stocks.get(card, NONE) for card in cards)
        self.rules, self.way, self.job = rules, way, Job(rules, bots, seed, gifts=gifts)

    @property
    def compiled(self) -> bool:
        return self.job.compiled

    def prepare(self) -> None:
        self.job.prepare()

    def play(self, first: int, count: int) -> Results:
        results = Results()
        for at in range(first, first + count, _HELD):
            games = self.job.play(at, min(_HELD, first + count - at))
            course = np.column_stack([games.decisions, games.winners, games.scores])
            piece = {
                "gifts": games.gifts.astype(np.int16), "winners": games.winners.astype(bool),
                "turns": games.turns.astype(np.int32), "over": games.over.astype(bool),
                "digest": course @ (1_000_003 ** np.arange(course.shape[1])),
            }  # fmt: skip
            results += Results((piece,), Counter(games.replayed[games.replayed != NONE].tolist()))
        return results

    def by_deal(self, results: Results, name: str) -> tuple[NDArray[Any], NDArray[Any]]:
        """A figure of each deal's game without gifts, as a column, and of its games with them."""
        figures = results[name].reshape(-1, self.replays)
        return figures[:, :1], figures[:, 1:]

    def shares(self, results: Results) -> Floats:
        """By game and side. A shared win is split."""
        won = results["winners"][:, [seats[0] for seats in self.sides.members]]
        shares: Floats = won / np.maximum(1, won.sum(axis=1, keepdims=True))
        return shares

    def worth(self, results: Results) -> dict[int, Weighed]:
        """Least squares of a side's wins on its own gifts and its rivals', within each deal.

        With one gift a game, that is the mean difference from the same deal without. The errors
        treat a deal's games as one observation.
        """
        terms, count = _terms(results["gifts"], self.cards, self.sides), len(self.cards)
        shape, rows = (self.deals, self.replays, len(self.sides)), np.arange(terms.shape[0])
        deal = rows // (self.replays * len(self.sides))

        def centred(values: Floats) -> Floats:
            by_deal = values.reshape(shape)
            flat: Floats = (by_deal - by_deal.mean(axis=1, keepdims=True)).ravel()
            return flat

        def summed(groups: Numbers, weights: Floats) -> sparse.csr_array:
            return sparse.csr_array(sparse.csr_array((weights, (groups, rows))) @ terms)

        totals = summed(deal * len(self.sides) + rows % len(self.sides), np.ones(len(rows)))
        squares = (terms.T @ terms - totals.T @ totals / self.replays).toarray()
        inverse = np.linalg.pinv(squares, 1e-10, hermitian=True)
        wins = centred(self.shares(results))
        effects = inverse @ (terms.T @ wins)
        pulls = summed(deal, wins - centred(terms @ effects)) @ inverse[:, :count]
        variances = (pulls**2).sum(axis=0) * self.deals / (self.deals - 1)
        # A gift that changed no game may yet change one in so many.
        errors = np.sqrt(variances + 2 / (self.deals * self.rounds) ** 2)
        return {
            card: Weighed(round(float(effect), 12) + 0.0, round(float(error), 12), self.deals)
            for card, effect, error in zip(self.cards, effects, errors)
        }


def _terms(gifts: NDArray[np.int16], cards: Sequence[int], sides: Sides) -> sparse.csr_array:
    """A row for each game and side. Each card has a column for a gift to it, and one to a rival."""
    game, place = np.nonzero(gifts[:, :, 0] != NONE)
    holder = np.array(sides.of_seat)[gifts[game, place, 0]]
    columns = np.zeros(max(cards) + 1, int)
    columns[list(cards)] = range(len(cards))
    side = np.arange(len(sides))[:, None]
    rows = game * len(sides) + side
    own = columns[gifts[game, place, 1]] + len(cards) * (holder != side)
    shape = len(gifts) * len(sides), 2 * len(cards)
    return sparse.csr_array((np.ones(rows.size), (rows.ravel(), own.ravel())), shape)
