"""How often a player who can no longer win decides who does."""

import dataclasses

from workbench.balance.moments import Telling
from workbench.balance.run.tally import Plan
from workbench.balance.stats.measures import Column, Layout, Measure, endings
from workbench.engine.batch.job import Job
from workbench.engine.bots.kingmaking import LEAST_DECISIONS, MOST_DECISIONS, PLAY_OUTS
from workbench.engine.bots.seats import seat_for
from workbench.errors import RuleError
from workbench.kit import NONE, plural

from ..contents import Finding, ReportChart, Section, Statistic
from ..study.examples import ExampleGame
from ..study.parts import Part
from ..study.study import TOPIC_RISK, Study
from ..study.tasks import Failure, Seen, Watch
from .claims import points, rate_words

KINGMAKING = Measure(
    "kingmaking",
    "Games with a kingmaker",
    "The share of games in whose last round a player who can no longer win decides who does. Each "
    f"of their options is played out {PLAY_OUTS} times, from what they can see and with a few "
    "random moves. They win none of those, and "
    "their choice moves half of the wins or more from one rival to others.",
    rate=True,
)
_LIMIT, _WEIGHT = 0.05, 0.5
KINGMAKING_PARTS, _LEAST_WORK, _LEAST_GAMES = 3, 2_000_000, 30
"""The search may take as many decisions as so many ordinary parts, or as the least if compiled."""
_WORK_A_DECISION = 5
"""Measured: examining n decisions plays about this many times n squared."""


class _Kingmakers(Layout):
    @property
    def columns(self) -> tuple[Column, ...]:
        found = Column(KINGMAKING, lambda games, _: 1 * (games.kingmaker[:, 0] != NONE))
        return found, *endings(self.sides)


class _Inquiry(Watch):
    def play(self, first: int, count: int) -> Seen | Failure:
        try:
            return super().play(first, count)
        except RuleError as error:
            return Failure(str(error))


class KingmakingTopic:
    """At the rules' own player count, or else at the first that has three sides."""

    def __init__(self, study: Study) -> None:
        self._study = study
        counts = [study.main, *study.counts.values()]
        self._rules = next((part.rules for part in counts if len(part.sides) > 2), None)
        self._part: Part | None = None

    def order(self) -> None:
        """Once the main part is played, since longer games leave room for fewer."""
        if not (rules := self._rules):
            return
        study, tally = self._study, self._study.main.seen.tally
        length = max(1, tally.decisions / tally.games * rules.players / study.rules.players)
        a_round = length / max(1, study.main.estimate("mean_rounds").value)
        examined = min(length, MOST_DECISIONS, max(LEAST_DECISIONS, a_round))
        work = max(KINGMAKING_PARTS * tally.decisions, _LEAST_WORK * study.compiled)
        games = max(_LEAST_GAMES, int(work / (2 * length + _WORK_A_DECISION * examined**2)))
        # A search in every play-out would take hours.
        bots = [
            "heuristic" if seat_for(study.game, bot)[0].simulations else bot
            for bot in study.seated(study.cast, rules)
        ]
        plan = Plan(Job(rules, bots, study.cast.seed, inquiring=True), _Kingmakers(rules.sides, ""))
        games = min(games, study.cast.games)
        self._part = study.order("kingmaking", rules, lambda: [_Inquiry(plan)], games)

    def section(self) -> Section | None:
        if not (part := self._part):
            return None
        section, players = Section("kingmaking", "Kingmaking"), plural(part.rules.players, "player")
        if part.failure:
            section.notes.append(f"Not measured: the rules fail in a play-out. {part.failure}")
            return section
        found, example = part.estimate(KINGMAKING.name), _example(part)
        bots = dataclasses.replace(self._study.cast, bots=part.task.plans[0].job.bots).named
        figures = [Statistic(players, KINGMAKING, found, example)]
        title = "How often a player who cannot win decides who does"
        section.charts.append(
            ReportChart(KINGMAKING.name, title, KINGMAKING.definition, bots, part.games, figures)
        )
        section.notes.append(
            "It counts the chance to choose the winner, which bots take blindly and people may "
            "not. A choice before the last round, or one that only tilts the odds, is not counted."
        )
        if (excess := part.estimate(KINGMAKING.name, TOPIC_RISK / 4).low - _LIMIT) > 0:
            often = f"{rate_words(found)} of games"
            text = f"With {players}, a player who can no longer win decides who does in {often}."
            intervals = f"{KINGMAKING.title}: {found.text(KINGMAKING)}."
            lead, weight = "Kingmaking is common.", 1 + _WEIGHT * points(excess)
            section.findings.append(
                Finding(KINGMAKING.name, lead, text, weight, example, intervals=intervals)
            )
        return section


def _example(part: Part) -> ExampleGame | None:
    if not (pick := part.seen.picks.get(KINGMAKING.name)):
        return None
    game = part.task.plans[0].job.play(pick.outcomes[0].number, 1)
    decision, player, *between = game.kingmaker[0].tolist()
    one, other = (part.sides.names[part.sides.of_seat[seat]] for seat in sorted(between))
    caption = f"Player {player + 1} can no longer win, and chooses between {one} and {other}."
    return part.example(KINGMAKING.name, caption, _before(decision))


def _before(decision: int) -> Telling:
    """The start of the move in which it is made."""
    return lambda match: next(it for it in match.now.past()[decision::-1] if it.ends_move)
