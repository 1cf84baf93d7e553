"""Skill against luck: what the deal decides, and what better play earns."""

import dataclasses
import math
from collections.abc import Sequence

import numpy as np
from scipy import special

from workbench.balance.stats.intervals import RISK, Estimate, apart
from workbench.balance.stats.measures import WHOLE_WIN, Measure

from ..contents import Claim, Finding, Judgement, ReportChart, Section, Statistic, agreement
from ..study.layouts import SEAT_WINS, SHARE_OF_WINS
from ..study.parts import Part
from ..study.study import TOPIC_RISK, Cast, Study, fair_share, judged, win_rates
from ..study.tasks import FIRST_GAMES
from .claims import points, rate_words, recast

DEAL_SPREAD = Measure(
    "deal_spread",
    "Spread between deals",
    "How far a typical deal moves {}'s chance of winning, in percentage points. Each deal is "
    "replayed many times, and their own luck is allowed for. It is a standard deviation.",
    rate=True,
)
BUDGETS, PLAIN_BUDGETS = (10, 40, 160, 640), (4, 16, 64)
"""The ladder's simulations a decision."""

_FEWEST_DEALS, _FEWEST_REPLAYS = 8, 4
_RANDOM_SHARE, _LADDER_SHARE = 1 / 4, 1 / 15
"""Of a part's games. Random games can be long, and a search is thousands of times slower."""
_LARGE_SPREAD = 0.1
_AFTER_STARTS = 0.4
"""The wins by starting condition may already have told much of it, and what to mend."""


def deal_spread(deals: Sequence[Part], risk: float = RISK) -> Estimate:
    """The interval is Student's on the logarithm of the variance, with one term for each deal."""
    count, replays = len(deals), deals[0].games
    seats = slice(len(deals[0].sides))
    rates = np.array([it.seen.tally.sums.ratio()[0][seats] for it in deals]) / WHOLE_WIN
    noise = float(np.mean([it.seen.tally.sums.variance(1)[seats] for it in deals]))
    noise *= replays / (replays - 1) / WHOLE_WIN**2
    squares = ((rates - rates.mean(axis=0)) ** 2).mean(axis=1) * count / (count - 1)
    total = float(squares.mean())
    if total <= 0:
        return Estimate(0.0, 0.0, math.sqrt(-math.log(risk) / count) / 2)
    # A small sample's own scatter understates that of a variance, so take at least a normal one's.
    least = math.sqrt(2 / (count - 1) / max(1, rates.shape[1] - 1))
    error = max(least, float(squares.std(ddof=1)) / math.sqrt(count) / total)
    reach = -float(special.stdtrit(count - 1, risk / 2)) * error
    ends = (total * math.exp(side * reach) for side in (0, -1, 1))
    return Estimate(*(min(0.5, math.sqrt(max(0.0, end - noise))) for end in ends))


class LuckTopic:
    def __init__(self, study: Study) -> None:
        self._study, cast = study, study.cast
        count = min(FIRST_GAMES, max(_FEWEST_DEALS, round(1.5 * math.sqrt(cast.games))))
        replays = max(_FEWEST_REPLAYS, math.ceil(2 * cast.games / count))
        replayed = dataclasses.replace(cast, games=replays)
        self._deals = [study.deal(number, replayed) for number in range(count)]
        self._skilled = cast.bots[0] if cast.bots[0] != "random" else "heuristic"
        novices = Cast(("random",), cast.seed, math.ceil(cast.games * _RANDOM_SHARE))
        order = study.instead if study.sides.together else study.against
        self._novices = order(self._skilled, novices)
        self._ladder = {
            budget: study.against(f"search:{budget}", ladder_cast(study))
            for budget in ladder_budgets(study)
        }

    def section(self) -> Section:
        section = Section("luck", "Skill and luck")
        self._add_skill(section)
        self._add_deals(section)
        if not self._study.thorough:
            section.notes.append("A thorough report also shows what longer thought earns.")
        return section

    def _rung(self, label: str, part: Part) -> Statistic:
        """Against an even share or, without rivals, against a table of the report's own bots."""
        bot = self._study.bot(label)
        example = part.example("wins", f"The {bot} wins.")
        example = example or part.example("any", f"The {bot} does not win.")
        if part.sides.together:
            usual = win_rates(self._study.main, self._risk / 2)[0]
            verdict = judged(apart(part.estimate("wins", self._risk / 2), usual), 0)
            return Statistic(label, SEAT_WINS, part.estimate("wins"), example, verdict)
        verdict = judged(part.estimate("share", self._risk), 1 / len(part.sides))
        return Statistic(label, SHARE_OF_WINS, part.estimate("share"), example, verdict)

    @property
    def _risk(self) -> float:
        return TOPIC_RISK / 2 / (1 + len(self._ladder))

    def _gain(self) -> Statistic:
        """What a table gains over random play, deal by deal."""
        part, label = self._novices, self._skilled
        effect, caption = (
            part.effect(SEAT_WINS, self._risk),
            f"A table of {self._study.bots(label)}.",
        )
        example = part.example("higher wins", caption) or part.example("any", caption)
        example = example and dataclasses.replace(example, other_named="With random play")
        remark = " → ".join(effect.shown)
        return Statistic(
            label, SEAT_WINS, effect.change, example, effect.verdict, remark, change=True
        )

    def _add_skill(self, section: Section) -> None:
        study, sides = self._study, self._study.sides
        if sides.together:
            skill, level, fair = self._gain(), 0.0, fair_share(study.main)
            about = "The wins that a table of these bots gains on random play, on the same deals."
            rotated = "The wins of a table of thinking bots. The line is the report's own bots'."
            gain = f"{100 * skill.estimate.value:z.0f} points"
            poor = f"A table of {study.bots(self._skilled)} gains only {gain} over random play"
        else:
            skill, level = self._rung(self._skilled, self._novices), 1 / len(sides)
            seats = "plays for each team" if sides.kind == "team" else "takes each seat"
            fair, about = level, (
                f"Of the games that anyone won, the share of one bot that {seats} in turn. The "
                "line is an even share."
            )  # fmt: skip
            rotated = about
            wins = rate_words(skill.estimate)
            poor = f"The {study.bot(self._skilled)} wins only {wins} against random play"
        bots = f"{self._skilled} against random"
        section.charts.append(
            ReportChart(
                "skill", "Against random play", about, bots, self._novices.games, [skill],
                reference=level, names={self._skilled: study.bot(self._skilled)},
            )
        )  # fmt: skip
        if skill.verdict in ("lower", "same"):
            lead = "Choices may not matter, or else the bot is weak."
            text = f"{poor}, so read the other figures with care."
            sure = f"Against random play: {skill.text}."
            section.findings.append(
                Finding("skill", lead, text, 100, skill.example, intervals=sure)
            )
        if self._ladder:
            rungs = [self._rung(f"search:{budget}", part) for budget, part in self._ladder.items()]
            section.charts.append(
                ReportChart(
                    "ladder",
                    "What longer thought earns",
                    f"{rotated} Each rung thinks four times as long as the last: the longer the "
                    "wins keep rising, the more there is to master.",
                    "search" if sides.together else f"search against {study.cast.named}",
                    next(iter(self._ladder.values())).games,
                    rungs,
                    reference=fair,
                    names={it.label: study.bot(it.label) for it in rungs},
                )
            )

    def _add_deals(self, section: Section) -> None:
        study, deals, main = self._study, self._deals, self._study.main
        if not main.seen.lengths:
            section.notes.append("No game finished, so what the deal decides is not known.")
            return
        figures = [
            Statistic(
                f"Deal {number + 1}",
                SEAT_WINS,
                win_rates(part)[0],
                main.example(f"number={number}", f"A game from deal {number + 1}."),
            )
            for number, part in enumerate(deals)
        ]
        figures.sort(key=lambda it: it.estimate.value)
        spread = Statistic("Deals", DEAL_SPREAD, deal_spread(deals), figures[-1].example)
        definition = DEAL_SPREAD.definition.format(study.sides.any_one)
        bots, games = study.cast.named, len(deals) * deals[0].games
        section.charts += [
            ReportChart("deal_spread", DEAL_SPREAD.title, definition, bots, games, [spread]),
            ReportChart(
                "deals",
                f"{study.sides.names[0]}'s wins, deal by deal",
                f"Each set-up is played out {deals[0].games:,} times, with new dice and with all "
                "that nobody has seen dealt anew. The line is the rate over all deals. Chance "
                "alone scatters the bars by about their whiskers.",
                bots,
                games,
                figures,
                "histogram",
                win_rates(main)[0].value,
            ),
        ]
        if deal_spread(deals, TOPIC_RISK / 2).low > _LARGE_SPREAD:
            value = f"{points(spread.estimate.value):.0f}"
            text = (
                f"Before anyone moves, the set-up shifts {study.sides.any_one}'s chance "
                f"by about {value} percentage points from its usual {fair_share(main):.0%}."
            )
            lead, weight = "The luck of the deal matters.", points(spread.estimate.value)
            weight *= _AFTER_STARTS if study.game.start else 1
            sure = f"The shift is {_shift(spread.estimate)}."
            finding = Finding(
                "deals", lead, text, weight, spread.example, self._claim(), intervals=sure
            )
            section.findings.append(finding)

    def _claim(self) -> Claim:
        study, deals = self._study, self._deals

        def order(bots: str) -> list[Part]:
            cast = dataclasses.replace(recast(study, bots), games=deals[0].games)
            return [study.deal(number, cast) for number in range(len(deals))]

        def judge(*again: Part) -> Judgement:
            found = deal_spread(again)
            told = f"the shift is about {points(found.value):.0f} points"
            return agreement(deal_spread(deals), found, _LARGE_SPREAD), told, _shift(found)

        return Claim(order, judge)


def _shift(found: Estimate) -> str:
    return "{:.0f} points ({:.0f} to {:.0f})".format(*(100 * end for end in found))


def ladder_budgets(study: Study) -> tuple[int, ...]:
    if not study.thorough:
        return ()
    return BUDGETS if study.compiled else PLAIN_BUDGETS


def ladder_cast(study: Study) -> Cast:
    return dataclasses.replace(study.cast, games=math.ceil(study.cast.games * _LADDER_SHARE))
