"""What all the topics of one report share: the rules, the bots, and the parts ordered so far."""

import dataclasses
import itertools
import math
import threading
from collections.abc import Callable, Hashable, Iterable, Sequence

from workbench.balance.run.dispatch import check_cancel, checked_games
from workbench.balance.run.pairs import Memory
from workbench.balance.run.tally import Plan
from workbench.balance.stats import intervals
from workbench.balance.stats.intervals import RISK, SAME_RATE, Estimate
from workbench.balance.stats.measures import Layout
from workbench.engine.batch.job import Job
from workbench.engine.batch.notes import Notes
from workbench.engine.bots.driver import game_seed
from workbench.engine.bots.seats import Bots
from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError

from .layouts import Census, OneSeat
from .parts import Part
from .tasks import Rotation, Seen, Watch

GAMES, PLAIN_GAMES = 3000, 60
"""For each part. Rules that run as plain Python are a few hundred times slower."""
TOPIC_RISK = RISK / 8
"""Seats, starts, endings and leads, luck, styles, actions, cards and rulings each take this."""
_SEEDS = 2**31


@dataclasses.dataclass(frozen=True)
class Cast:
    """Who plays, from which seed, and how many games a part has."""

    bots: tuple[str, ...]
    seed: int
    games: int

    @property
    def mixed(self) -> bool:
        return len(set(self.bots)) > 1

    @property
    def named(self) -> str:
        return ", ".join(self.bots) if self.mixed else self.bots[0]

    def seated(self, players: int) -> list[str]:
        return list(itertools.islice(itertools.cycle(self.bots), players))

    def other_seed(self, number: int) -> int:
        return game_seed(self.seed, number) % _SEEDS


class Study:
    """Ordering the same part twice gives the same part."""

    def __init__(
        self,
        rules: RuleSet,
        games: int | None,
        bots: Bots,
        seed: int,
        thorough: bool,
        cancel: threading.Event | None,
    ) -> None:
        job = Plan.of(rules, bots, seed, cancel=cancel).job
        usual = GAMES if job.compiled else PLAIN_GAMES
        self.cast = Cast(job.bots, job.seed, usual if games is None else checked_games(games))
        self.rules, self.game, self.thorough = rules, rules.game, thorough
        self.compiled = job.compiled
        self.parts: dict[Hashable, Part] = {}
        self._cancel = cancel
        self._baselines: dict[Cast, tuple[Job, Memory]] = {}
        self.refused_counts: dict[int, str] = {}
        self.counts: dict[int, Part] = {}
        """The census at each player count that the rules accept."""
        self.main = self.census(rules, self.cast, mapped=True)
        for players in rules.player_range:
            try:
                seated = rules.tweak({"players": players})
            except WorkbenchError as error:
                self.refused_counts[players] = str(error)
            else:
                self.counts[players] = self.census(seated, self.cast)

    @property
    def unplayed(self) -> list[Part]:
        return [part for part in self.parts.values() if part.result is None]

    @property
    def note(self) -> str:
        """As a simulation's, for all the parts together."""
        played = [part for part in self.parts.values() if isinstance(part.result, Seen)]
        return str(sum((part.task.plans[0].notes(part.seen.tally) for part in played), Notes()))

    @property
    def fair_share(self) -> float:
        return fair_share(self.main)

    def census(self, rules: RuleSet, cast: Cast, mapped: bool = False) -> Part:
        def watches() -> Iterable[Watch]:
            job = Job(rules, cast.seated(rules.players), cast.seed, detailed=True)
            return [Watch(Plan(job, Census.taken_of(rules, mapped)))]

        return self._order(("census", rules, cast), rules, watches, cast.games)

    def variant(self, rules: RuleSet, cast: Cast) -> Part:
        """Other values, paired with the report's own."""

        def watches() -> Iterable[Watch]:
            layout = Layout(rules.players, "")
            return [self._paired(Job(rules, cast.seated(rules.players), cast.seed), layout, cast)]

        return self._order(("variant", rules, cast), rules, watches, cast.games)

    def without(self, action: str, cast: Cast) -> Part:
        """Each seat in turn is denied an action."""

        def watches() -> Iterable[Watch]:
            bots = cast.seated(self.rules.players)
            for layout in self._seats():
                job = Job(self.rules, bots, cast.seed, forbid=(layout.seat, action))
                yield self._paired(job, layout, cast)

        return self._order(("without", action, cast), self.rules, watches, cast.games)

    def against(self, bot: str, others: Cast) -> Part:
        """One bot takes each seat in turn."""

        def watches() -> Iterable[Watch]:
            for layout in self._seats():
                bots = others.seated(self.rules.players)
                bots[layout.seat] = bot
                yield Watch(Plan(Job(self.rules, bots, others.seed), layout))

        return self._order(("against", bot, others), self.rules, watches, others.games)

    def deal(self, number: int, cast: Cast) -> Part:
        """The set-up of one of the report's games, played out again and again."""

        def watches() -> Iterable[Watch]:
            start = Match(self.rules, self.cast.seed, number=number).state
            job = Job(self.rules, cast.seated(start.players), cast.other_seed(number), start=start)
            return [Watch(Plan(job, Layout(start.players, "")))]

        return self._order(("deal", number, cast), self.rules, watches, cast.games)

    def _seats(self) -> list[OneSeat]:
        return [OneSeat(self.rules.players, "", seat=seat) for seat in range(self.rules.players)]

    def _paired(self, job: Job, layout: Layout, cast: Cast) -> Watch:
        if cast not in self._baselines:
            self._baselines[cast] = Job(self.rules, job.bots, cast.seed), Memory()
        baseline, memory = self._baselines[cast]
        return Watch(Plan(job, layout), Plan(baseline, layout), memory)

    def _order(
        self, key: Hashable, rules: RuleSet, watches: Callable[[], Iterable[Watch]], games: int
    ) -> Part:
        if key not in self.parts:
            check_cancel(self._cancel)
            made = tuple(watches())
            self.parts[key] = Part(rules, Rotation(made, math.ceil(games / len(made))))
        return self.parts[key]


def win_rates(part: Part, risk: float = RISK) -> Sequence[Estimate]:
    return [part.estimate(f"win_rate_{seat + 1}", risk) for seat in range(part.rules.players)]


def fair_share(part: Part) -> float:
    """An even share of the games that someone won."""
    return sum(rate.value for rate in win_rates(part)) / part.rules.players


def judged(estimate: Estimate, level: float) -> str:
    """The verdict on a rate against a level."""
    return intervals.verdict(Estimate(*(end - level for end in estimate)), SAME_RATE)
