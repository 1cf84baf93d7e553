"""How hard a co-operative or solo game is: at each player count, and for each bot."""

import itertools
from collections.abc import Sequence

from workbench.balance.stats.intervals import Estimate, apart
from workbench.balance.stats.measures import TABLE_WINS
from workbench.kit import plural

from ..contents import Claim, Finding, Judgement, ReportChart, Section, Statistic, agreement
from ..study.layouts import SEAT_WINS
from ..study.parts import Part
from ..study.study import Study
from .claims import level_claim, points, rate_words, recast
from .styles import distinct_bots

_HARD, _EASY = 0.1, 0.9
"""A table that surely wins less, or more, has little doubt about how its game will end."""
_UNEVEN = 0.15
"""Two player counts whose win rates surely lie so far apart are different games."""
_LEAST_WEIGHT, _OTHER_COUNT = 20, 0.8


class DifficultyTopic:
    def __init__(self, study: Study) -> None:
        self._study = study
        self._counts = [part for part in study.counts.values() if part.sides.together]
        self._bots = {
            part: {
                bot: study.table_of(bot, part.rules)
                for bot in ["random", *distinct_bots(study.game)]
            }
            for part in self._counts
        }

    def section(self) -> Section | None:
        if not self._counts:
            return None
        study = self._study
        figures = [
            _figure(plural(part.rules.players, "player"), part, TABLE_WINS.name)
            for part in self._counts
        ]
        by_count = ReportChart(
            TABLE_WINS.name, "How often the table wins", TABLE_WINS.definition, study.cast.named,
            study.cast.games, figures,
        )  # fmt: skip
        charts = [by_count, *map(self._by_bot, self._counts)]
        findings = [*self._foregone(), *self._uneven()]
        return Section("difficulty", "Difficulty", charts, study.gaps(together=True), findings)

    def _by_bot(self, count: Part) -> ReportChart:
        parts, players = self._bots[count], count.rules.players
        return ReportChart(
            f"table_wins_by_bot_{players}",
            f"The table's wins by bot, {plural(players, 'player')}",
            "The share of all games won by a table with this bot in every seat.",
            ", ".join(parts),
            parts["random"].games,
            [_figure(bot, part, SEAT_WINS.name) for bot, part in parts.items()],
            names={bot: self._study.bot(bot) for bot in parts},
        )

    def _strict(self, part: Part) -> Estimate:
        """Every finding here follows from one such interval for each count."""
        return part.estimate(TABLE_WINS.name, self._study.risk_a_seat * part.rules.players)

    def _foregone(self) -> list[Finding]:
        """About the report's own player count if its result is hardly in doubt, or the worst."""
        study = self._study

        def excess(part: Part) -> float:
            # Unfinished games might have been won.
            found = self._strict(part)
            return max(_HARD - found.high - part.stopped.rate, found.low - _EASY)

        if not (beyond := [part for part in self._counts if excess(part) > 0]):
            return []
        part = max(beyond, key=lambda it: (it is study.main, excess(it)))
        figure = _figure("", part, TABLE_WINS.name)
        easy = figure.estimate.value > _EASY
        wins = rate_words(figure.estimate)
        text = f"With {plural(part.rules.players, 'player')}, it wins {wins} of games."
        claim = level_claim(study, part, TABLE_WINS, _EASY if easy else _HARD, "the table wins")
        weight = (_LEAST_WEIGHT + points(excess(part))) * (part is study.main or _OTHER_COUNT)
        name, ending = ("too_easy", "loses") if easy else ("too_hard", "wins")
        lead, intervals = f"The table seldom {ending}.", f"The table wins {figure.text}."
        return [Finding(name, lead, text, weight, figure.example, claim, intervals=intervals)]

    def _uneven(self) -> list[Finding]:
        def lead(easy: Part, hard: Part) -> float:
            return apart(self._strict(easy), self._strict(hard)).low - hard.stopped.rate

        pairs = list(itertools.permutations(self._counts, 2))
        if not pairs or not lead(*(pair := max(pairs, key=lambda it: lead(*it)))) > _UNEVEN:
            return []

        def gap(easy: Part, hard: Part) -> Estimate:
            return apart(easy.estimate(TABLE_WINS.name), hard.estimate(TABLE_WINS.name))

        def told(parts: Sequence[Part], intervals: bool = False) -> str:
            found = [it.estimate(TABLE_WINS.name) for it in parts]
            rates = [it.text(TABLE_WINS) if intervals else rate_words(it) for it in found]
            counts = [plural(it.rules.players, "player") for it in parts]
            return " and ".join(map(" with ".join, zip(rates, counts)))

        def order(bots: str) -> list[Part]:
            return [self._study.census(it.rules, recast(self._study, bots)) for it in pair]

        def judge(*again: Part) -> Judgement:
            agreed = agreement(gap(*pair), gap(*again), 0)
            return agreed, f"the table wins {told(again)}", told(again, True)

        finding = Finding(
            "difficulty_by_count", "The difficulty depends on the player count.",
            f"The table wins {told(pair)}.", points(gap(*pair).value),
            _figure("", pair[1], TABLE_WINS.name).example, Claim(order, judge),
            intervals=f"The table wins {told(pair, True)}.",
        )  # fmt: skip
        return [finding]


def _figure(label: str, part: Part, name: str) -> Statistic:
    example = part.example(name, "A win for the table.")
    example = example or part.example("any", "The table does not win.")
    return Statistic(label, TABLE_WINS, part.estimate(name), example)
