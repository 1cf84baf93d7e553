"""What all the topics of one report share: the rules, the bots, and the parts ordered so far."""

import dataclasses
import itertools
import math
import threading
from collections.abc import Callable, Hashable, Iterable, Sequence

from workbench.balance.display import bots_named
from workbench.balance.run.dispatch import check_cancel, checked_games
from workbench.balance.run.pairs import Memory
from workbench.balance.run.tally import Plan
from workbench.balance.stats import intervals
from workbench.balance.stats.intervals import RISK, SAME_RATE, Estimate
from workbench.balance.stats.measures import UNFINISHED, Layout, Measure
from workbench.engine.batch.job import Job
from workbench.engine.batch.notes import Notes
from workbench.engine.bots.driver import game_seed
from workbench.engine.bots.recipes import unadapted
from workbench.engine.bots.seats import Bots, bot_title
from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.kit import plural
from workbench.kit.state import MAX_PLAYERS

from .layouts import Census, OneSeat
from .parts import Part
from .tasks import Rotation, Seen, Watch

GAMES, PLAIN_GAMES = 3000, 60
"""For each part. Rules that run as plain Python are a few hundred times slower."""
TOPIC_RISK = RISK / 8
"""Seats, starts, endings and leads, luck, styles, actions, cards and rulings each take this.

A table's difficulty stands in for its seats.
"""
STYLE_SHARE = 1 / 2
"""Of a part's games, for each line-up of styles."""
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
        removals: bool = False,
    ) -> None:
        job = Plan.of(rules, bots, seed, cancel=cancel).job
        usual = GAMES if job.compiled else PLAIN_GAMES
        self.cast = Cast(job.bots, job.seed, usual if games is None else checked_games(games))
        self.rules, self.game, self.thorough = rules, rules.game, thorough
        self.removals = removals or thorough
        """Whether every card's removal gets a whole part."""
        self.sides = rules.sides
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

    def bot(self, name: str) -> str:
        return bot_title(self.game, name)

    def bots(self, name: str) -> str:
        return bots_named(self.game, [name])

    @property
    def risk_a_seat(self) -> float:
        """The seats of all player counts share one topic's risk."""
        return TOPIC_RISK / sum(self.counts)

    def gaps(self, together: bool) -> list[str]:
        """Notes on what the counts of one kind leave unknown about who wins."""
        refused = self.refused_counts if together == self.sides.together else {}
        return [
            *(f"{plural(n, 'player')} could not be played. {why}" for n, why in refused.items()),
            *(
                f"With {plural(players, 'player')}, {UNFINISHED.show(part.stopped.rate)} of games "
                "were stopped unfinished, and count as nobody's win."
                for players, part in self.counts.items()
                if part.stopped.matter and part.sides.together == together
            ),
        ]

    def seated(self, cast: Cast, rules: RuleSet) -> list[str]:
        """A bot for each seat. Where each team was given one bot, so is each team here."""
        bots = list(itertools.islice(itertools.cycle(cast.bots), MAX_PLAYERS))
        teams = [{bots[seat] for seat in seats} for seats in self.sides.members]
        if self.sides.kind != "team" or any(len(team) > 1 for team in teams):
            return bots[: rules.players]
        return [min(teams[side % len(teams)]) for side in rules.sides.of_seat]

    def census(self, rules: RuleSet, cast: Cast, mapped: bool = False) -> Part:
        def watches() -> Iterable[Watch]:
            job = Job(rules, self.seated(cast, rules), cast.seed, detailed=True)
            return [Watch(Plan(job, Census.taken_of(rules, mapped)))]

        return self.order(("census", rules, cast), rules, watches, cast.games)

    def variant(self, rules: RuleSet, cast: Cast) -> Part:
        """Other values, paired with the report's own. One learnt bot plays both."""

        def watches() -> Iterable[Watch]:
            same = dataclasses.replace(cast, bots=tuple(unadapted(self.game, x) for x in cast.bots))
            job = Job(rules, self.seated(same, rules), cast.seed)
            return [self._paired(job, Layout(self.sides, ""), same)]

        return self.order(("variant", rules, cast), rules, watches, cast.games)

    def without(self, action: str, cast: Cast) -> Part:
        """Each seat in turn is denied an action."""

        def watches() -> Iterable[Watch]:
            bots = self.seated(cast, self.rules)
            for seat in range(self.rules.players):
                job = Job(self.rules, bots, cast.seed, forbid=(seat, action))
                yield self._paired(job, OneSeat(self.sides, "", seat=seat), cast)

        return self.order(("without", action, cast), self.rules, watches, cast.games)

    def against(self, bot: str, others: Cast, rules: RuleSet | None = None) -> Part:
        """One bot takes each side in turn, in all of that side's seats."""
        rules = rules or self.rules

        def watches() -> Iterable[Watch]:
            for seats in (sides := rules.sides).members:
                bots = [
                    bot if x in seats else it for x, it in enumerate(self.seated(others, rules))
                ]
                yield Watch(Plan(Job(rules, bots, others.seed), OneSeat(sides, "", seat=seats[0])))

        return self.order(("against", bot, others, rules), rules, watches, others.games)

    def table_of(self, bot: str, rules: RuleSet) -> Part:
        """One bot in every seat of a game without rivals."""
        games = math.ceil(self.cast.games * STYLE_SHARE)
        return self.against(bot, dataclasses.replace(self.cast, games=games), rules)

    def instead(self, bot: str, others: Cast) -> Part:
        """One bot in every seat of a game without rivals, paired with a table of the others."""

        def watches() -> Iterable[Watch]:
            return [
                self._paired(Job(self.rules, bot, others.seed), OneSeat(self.sides, ""), others)
            ]

        return self.order(("instead", bot, others), self.rules, watches, others.games)

    def deal(self, number: int, cast: Cast) -> Part:
        """The set-up of one of the report's games, played out again and again."""

        def watches() -> Iterable[Watch]:
            start = Match(self.rules, self.cast.seed, number=number).state
            bots = self.seated(cast, self.rules)
            job = Job(self.rules, bots, cast.other_seed(number), start=start)
            return [Watch(Plan(job, Layout(self.sides, "")))]

        return self.order(("deal", number, cast), self.rules, watches, cast.games)

    def _paired(self, job: Job, layout: Layout, cast: Cast) -> Watch:
        if cast not in self._baselines:
            bots = self.seated(cast, self.rules)
            self._baselines[cast] = Job(self.rules, bots, cast.seed), Memory()
        baseline, memory = self._baselines[cast]
        return Watch(Plan(job, layout), Plan(baseline, layout), memory)

    def order(
        self, key: Hashable, rules: RuleSet, watches: Callable[[], Iterable[Watch]], games: int
    ) -> Part:
        if key not in self.parts:
            check_cancel(self._cancel)
            made = tuple(watches())
            self.parts[key] = Part(rules, Rotation(made, math.ceil(games / len(made))))
        return self.parts[key]


def win_rates(part: Part, risk: float = RISK) -> Sequence[Estimate]:
    """By side."""
    return [part.estimate(measure.name, risk) for measure in part.layout.wins]


def fair_share(part: Part, measure: Measure | None = None) -> float:
    """A side's even share of the games that someone won.

    For a measure of players, such as wins by start, it is the mean over the seats: teams may differ
    in size.
    """
    rates = win_rates(part)
    if measure and measure not in part.layout.wins:
        rates = [rates[side] for side in part.sides.of_seat]
    return sum(rate.value for rate in rates) / len(rates)


def judged(estimate: Estimate, level: float) -> str:
    """The verdict on a rate against a level."""
    return intervals.verdict(Estimate(*(end - level for end in estimate)), SAME_RATE)
