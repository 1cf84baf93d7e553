"""Weighs cards: picks the way of giving that works in this game, and plays the trials."""

import contextlib
import dataclasses
import math
import threading
from collections.abc import Iterator, Sequence

from workbench.engine.batch.notes import Notes
from workbench.engine.bots.driver import game_seed
from workbench.engine.bots.seats import Bots
from workbench.engine.gifts.giving import How
from workbench.engine.rulesets.keys import join_key
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import CancelledError, WorkbenchError
from workbench.gamecode.guard import cancelled_by

from ..run.dispatch import run_all
from ..run.progress import Meter
from ..run.workers import Workers
from .trials import GiftTrial, Results, Weighed, gifts_a_game
from .ways import Way

_PILOT_GAMES, _PILOT_DEALS = 96, 24
_MORE_UNFINISHED = 0.2
_LEAST_LENGTH = 0.85
"""Of the usual. A pile whose closing leaves less is part of the game's clock, and stays open."""
_SEEDS = 2**31


@dataclasses.dataclass(frozen=True)
class Giving:
    """A way of giving that works, and the cards whose piles are closed while they are weighed."""

    way: Way
    closed: frozenset[int] = frozenset()

    def setting(self, rules: RuleSet, card: int) -> tuple[RuleSet, Way]:
        """What one card is weighed under."""
        if card not in self.closed:
            return rules, self.way
        return without(rules, card), dataclasses.replace(self.way, stocks={})

    def games(self, rules: RuleSet, times: float) -> float:
        """About how many it takes to give every card so many times."""
        return times * (len(self.way.homes) / gifts_a_game(rules, self.way) + len(self.closed))

    def but(self, card: int) -> "Giving":
        homes = {other: home for other, home in self.way.homes.items() if other != card}
        return Giving(dataclasses.replace(self.way, homes=homes), self.closed - {card})


def without(rules: RuleSet, card: int) -> RuleSet:
    key = rules.game.cards
    return rules.tweak({join_key([key, list(rules[key])[card], "count"]): 0})


@dataclasses.dataclass
class Scales:
    bots: Bots
    seed: int
    workers: Workers
    meter: Meter
    cancel: threading.Event | None
    games: int = 0
    unfinished: int = 0
    notes: Notes = dataclasses.field(default_factory=Notes)

    def trial(
        self, rules: RuleSet, way: Way, cards: Sequence[int], times: int, batch: int = 0,
        a_game: int = 1,
    ) -> GiftTrial:  # fmt: skip
        """Each `batch` has deals of its own."""
        seed = game_seed(self.seed, batch) % _SEEDS if batch else self.seed
        with cancelled_by(self.cancel):
            return GiftTrial(rules, way, cards, self.bots, seed, times, a_game)

    def play(self, *trials: GiftTrial) -> list[Results]:
        """They must have as many games."""
        games = sum(trial.games for trial in trials)
        self.meter.total = max(self.meter.total, self.meter.done + games + 1)
        reports = run_all(trials, trials[0].games, self.workers, self.meter, self.cancel)
        found = [report.summary for report in sorted(reports, key=lambda it: it.place)]
        for trial, results in zip(trials, found):
            self.notes += trial.job.notes(results.replayed, trial.games)
            self.unfinished += int((~results["over"]).sum())
        self.games += games
        return found

    def weigh(
        self, rules: RuleSet, method: Giving, cards: Sequence[int], times: int, batch: int = 0
    ) -> dict[int, Weighed]:
        alone = [
            self.trial(*method.setting(rules, card), [card], times, batch)
            for card in cards
            if card in method.closed
        ]
        rest = [card for card in cards if card not in method.closed]
        a_game = gifts_a_game(rules, method.way) if len(rest) > 1 else 1
        together = [self.trial(rules, method.way, rest, times, batch, a_game)] if rest else []
        found: dict[int, Weighed] = {}
        for trials in filter(None, (together, alone)):
            for trial, results in zip(trials, self.play(*trials)):
                found |= trial.worth(results)
        return {card: found[card] for card in cards}

    def works(self, rules: RuleSet, way: Way) -> bool:
        """Whether a gift ever counts for anything, and games with one still end.

        An extra card is made for this, since taking one from a deck would shift every later draw.
        """
        if way.how in (How.ADD, How.SHUFFLE_IN):
            way = dataclasses.replace(way, stocks={})
        trial = self.trial(
            rules, way, list(way.homes), math.ceil(_PILOT_GAMES / len(way.homes)), -1
        )
        (results,) = self.play(trial)
        control, given = trial.by_deal(results, "digest")
        usually, then = (float(over.mean()) for over in trial.by_deal(results, "over"))
        return bool((given != control).any()) and usually - then < _MORE_UNFINISHED

    def method(self, rules: RuleSet, way: Way) -> Giving:
        """Close each pile of a supply that the game can do without."""

        def length(under: RuleSet, given: Way, card: int) -> tuple[float, float]:
            trial = self.trial(under, given, [card], _PILOT_DEALS, -1)
            (results,) = self.play(trial)
            return float(results["turns"].mean()), float(results["over"].mean())

        closed, trying = set[int](), Giving(way, frozenset(way.on_sale))
        for card in way.on_sale:
            turns, over = length(rules, way, card)
            with suppressed():
                closed_turns, closed_over = length(*trying.setting(rules, card), card)
                if closed_turns >= _LEAST_LENGTH * turns and over - closed_over < _MORE_UNFINISHED:
                    closed.add(card)
        return Giving(way, frozenset(closed))


@contextlib.contextmanager
def suppressed() -> Iterator[None]:
    """Values that the rules refuse, or under which they fail, are passed over."""
    try:
        yield
    except CancelledError:
        raise
    except WorkbenchError:
        return
