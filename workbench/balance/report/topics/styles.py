"""The game's named styles against each other."""

import dataclasses
import itertools
import math

from workbench.engine.bots.seats import styles
from workbench.kit import Game

from ..contents import Finding, Recheck, ReportChart, Section, Statistic, agreement
from ..study.examples import listed
from ..study.layouts import SHARE_OF_WINS
from ..study.study import STYLE_SHARE, TOPIC_RISK, Study, judged
from .claims import points, rate_words

ALL_ROUND = "heuristic"
_UNCONFIRMED = 0.3
"""A style that the all-round bot holds in check weighs this much less."""
_AGAINST_ALL_ROUND = {
    "agrees": "It also beats",
    "disagrees": "So it is no sure way to win, as it does not beat",
    "undecided": "It is not sure to beat",
}


def named_styles(game: Game) -> list[str]:
    """Without the all-round bot, unless it is only another name for one of them."""
    return [name for name in game.bots if name != ALL_ROUND]


def distinct_bots(game: Game) -> list[str]:
    """The game's own bots, each under one name."""
    bots, named = styles(game), named_styles(game)
    alias = any(bots[name] is bots[ALL_ROUND] for name in named)
    return [*[ALL_ROUND] * (not alias), *named]


class StylesTopic:
    def __init__(self, study: Study) -> None:
        self._study, self._named = study, named_styles(study.game)
        self._names = distinct_bots(study.game)
        games = math.ceil(study.cast.games * STYLE_SHARE)
        self._parts = {
            (one, rest): study.against(
                one, dataclasses.replace(study.cast, bots=(rest,), games=games)
            )
            for one, rest in itertools.permutations(self._names, 2)
            if not study.sides.together
        }

    def section(self) -> Section | None:
        """A table has no rival to beat. Its difficulty tells how each style fares."""
        if (sides := self._study.sides).together:
            return None
        section = Section("styles", "Styles")
        if not self._parts:
            section.notes.append("This game has no two styles of bot to set against each other.")
            return section
        figures = {pairing: self._figure(*pairing) for pairing in self._parts}
        fair = 1 / len(sides)
        one, place = ("team", "side") if sides.kind == "team" else ("bot", "seat")
        section.charts.append(
            ReportChart(
                "styles",
                f"One style against a table of another, {self._study.rules.players} players",
                f"Of the games that anyone won, the share of one {one} of the row's style. "
                f"It takes each {place} in turn, and the others play the column's. "
                f"Even is {fair:.0%}.",
                ", ".join(self._names),
                next(iter(self._parts.values())).games,
                list(figures.values()),
                "grid",
                fair,
                ("stronger", "weaker"),
                names={name: self._study.bot(name) for name in self._names},
            )
        )
        for style in self._named:
            rivals = [other for other in self._named if other != style]
            if rivals and all(
                figures[style, it].verdict == "higher" and figures[it, style].verdict != "higher"
                for it in rivals
            ):
                section.findings.append(self._dominant(style, rivals, figures, fair))
        if len(self._named) > 1 and not section.findings:
            section.notes.append("No style surely beats all the others.")
        return section

    def others(self, unlike: tuple[str, ...]) -> list[str]:
        """The game's bots that are none of these."""
        bots = styles(self._study.game)
        return [x for x in self._names if not any(bots[x] is bots.get(it) for it in unlike)]

    def strongest(self, unlike: tuple[str, ...]) -> str:
        """The bot that won most against the others, of those not named. Empty if there is none."""
        study = self._study

        def wins(name: str) -> float:
            parts = [it for (one, _), it in self._parts.items() if one == name]
            parts += [study.table_of(name, study.rules)] if study.sides.together else []
            return sum(it.estimate("wins").value for it in parts)

        return max(self.others(unlike), key=wins, default="")

    def _figure(self, one: str, rest: str) -> Statistic:
        part = self._parts[one, rest]
        bot, others = self._study.bot(one), self._study.bots(rest)
        example = part.example("wins", f"The {bot} wins against {others}.")
        example = example or part.example("any", f"The {bot} does not win against {others}.")
        strict = part.estimate("share", TOPIC_RISK / len(self._parts))
        verdict = judged(strict, 1 / len(part.sides))
        return Statistic(rest, SHARE_OF_WINS, part.estimate("share"), example, verdict, group=one)

    def _dominant(
        self, style: str, rivals: list[str], figures: dict[tuple[str, str], Statistic], fair: float
    ) -> Finding:
        """Its second kind of bot is the all-round one, which has met it already."""
        closest = min((figures[style, it] for it in rivals), key=lambda it: it.estimate.value)
        bots, met = self._study.bots, [figures[style, it] for it in rivals]
        wins = listed(
            (f"{rate_words(it.estimate)} against {bots(it.label)}" for it in met), len(met)
        )
        sure = " ".join(f"Against {bots(it.label)}: {it.text}." for it in met)
        text = f"It wins {wins}, where {fair:.0%} would be even."
        recheck = None
        if again := figures.get((style, ALL_ROUND)):
            agreed = agreement(closest.estimate, again.estimate, fair)
            usual = bots(ALL_ROUND)
            told = f"{_AGAINST_ALL_ROUND[agreed]} {usual}: it wins {rate_words(again.estimate)}."
            recheck = Recheck(ALL_ROUND, agreed, told, f"Against {usual}: {again.text}.")
        weight = points(closest.estimate.value - fair) / (2 * fair)
        bot = self._study.bot(style)
        lead = f"The {bot}'s style is dominant."
        if recheck and recheck.agreement != "agrees":
            doubt = f", but not the {self._study.bot(ALL_ROUND)}"
            lead = f"The {bot} beats the other styles{doubt * (recheck.agreement == 'disagrees')}."
            weight *= _UNCONFIRMED
        return Finding(
            "dominant_style", lead, text, weight, closest.example, recheck=recheck, intervals=sure
        )
