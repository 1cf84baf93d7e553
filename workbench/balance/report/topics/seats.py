"""Who wins: by seat and by starting condition, at every player count."""

import dataclasses
import math
from collections.abc import Callable

from workbench.balance.stats.measures import UNFINISHED
from workbench.kit import plural

from ..contents import Figure, Finding, ReportChart, Section
from ..study.examples import listed
from ..study.parts import Part
from ..study.study import TOPIC_RISK, Study, fair_share, judged
from .claims import level_claim, points

_WORDS = "favoured", "handicapped"
_OTHER_COUNT = 0.8
"""A finding weighs this much less away from the report's own player count."""


@dataclasses.dataclass(frozen=True)
class _Wins:
    part: Part
    chart: ReportChart

    @property
    def sure(self) -> list[Figure]:
        return [it for it in self.chart.figures if it.verdict in ("higher", "lower")]

    @property
    def ends(self) -> tuple[Figure, Figure]:
        """The best and the worst."""
        known = [it for it in self.chart.figures if not math.isnan(it.estimate.value)]
        ranked = sorted(known, key=lambda it: it.estimate.value)
        return ranked[-1], ranked[0]

    @property
    def spread(self) -> float:
        best, worst = self.ends
        return points(best.estimate.value - worst.estimate.value)


class SeatsTopic:
    def __init__(self, study: Study) -> None:
        self._study = study

    def section(self) -> Section:
        study, section = self._study, Section("seats", "Seats")
        seats = [self._by_seat(part) for part in study.counts.values()]
        starts = [self._by_start(part) for part in study.counts.values() if part.layout.starts]
        section.charts += [wins.chart for wins in [*seats, *starts]]
        section.notes += [
            f"{plural(players, 'player')} could not be played. {why}"
            for players, why in study.refused_counts.items()
        ]
        section.notes += [
            f"With {plural(players, 'player')}, {UNFINISHED.show(part.stopped.rate)} of games were "
            "stopped unfinished, and count as nobody's win."
            for players, part in study.counts.items()
            if part.stopped.matter
        ]
        if study.cast.mixed:
            section.notes.append(
                "The seats have different bots, so a seat's wins also show its bot's strength. "
                "Name one bot to judge the seats themselves."
            )
            seats = []
        for name, all_wins in {"seats": seats, "starts": starts}.items():
            if uneven := [wins for wins in all_wins if wins.sure]:
                section.findings.append(self._finding(name, uneven))
        return section

    def _by_seat(self, part: Part) -> _Wins:
        players = part.rules.players
        labels = {f"win_rate_{seat}": f"Player {seat}" for seat in range(1, players + 1)}
        family = sum(self._study.counts)
        return self._chart(part, "wins_by_seat", "Wins by seat", labels, family, "A win for {}.")

    def _by_start(self, part: Part) -> _Wins:
        layout = part.layout
        names = [name for name in layout.measures if name.startswith("win_rate_as_")]
        family = sum(len(it.layout.starts) for it in self._study.counts.values())
        title, labels = f"Wins by {layout.start_title.lower()}", dict(zip(names, layout.starts))
        return self._chart(part, "wins_by_start", title, labels, family, "A win with {}.")

    def _chart(
        self, part: Part, name: str, title: str, labels: dict[str, str], family: int, caption: str
    ) -> _Wins:
        players, fair, measures = part.rules.players, fair_share(part), part.layout.measures

        def verdict(key: str) -> str:
            found = judged(part.estimate(key, TOPIC_RISK / family), fair)
            return "undecided" if found == "same" and part.stopped.cloud(measures[key]) else found

        figures = [
            Figure(
                label,
                measures[key],
                part.estimate(key),
                part.example(key, caption.format(label)),
                verdict(key) if players > 1 else "",
            )
            for key, label in labels.items()
        ]
        chart = ReportChart(
            f"{name}_{players}",
            f"{title}, {plural(players, 'player')}",
            f"{figures[0].measure.definition} The line is an even share of the wins.",
            self._study.cast.named,
            part.games,
            figures,
            reference=fair,
            words=_WORDS,
        )
        return _Wins(part, chart)

    def _finding(self, name: str, uneven: list[_Wins]) -> Finding:
        """About the report's own player count if that is uneven, and else about the worst."""
        study = self._study
        wins = max(uneven, key=lambda it: (it.part is study.main, it.spread))
        part, (best, worst), fair = wins.part, wins.ends, fair_share(wins.part)
        named: Callable[[str], str]
        if name == "seats":
            lead, named = "The seats are uneven.", str.lower
        else:
            lead, named = f"The {part.layout.start_title.lower()} matters.", str
        text = (
            f"With {part.rules.players} players, {named(best.label)} wins {best.text} "
            f"and {named(worst.label)} only {worst.text}, where {fair:.0%} would be even."
        )
        favoured = [it.label for it in wins.sure if it.verdict == "higher" and it is not best]
        if favoured:
            text += f" Also favoured: {listed(map(named, favoured))}."
        if others := [str(it.part.rules.players) for it in uneven if it is not wins]:
            text += f" It is uneven with {listed(others, len(others))} players too."
        odd = max(wins.sure, key=lambda it: abs(it.estimate.value - fair))
        claim = level_claim(study, part, odd.measure, None, f"{named(odd.label)} wins")
        weight = wins.spread * (1 if part is study.main else _OTHER_COUNT)
        # Against a fair share of a quarter, ten points are twice what they are against a half.
        return Finding(name, lead, text, weight * part.rules.players / 2, best.example, claim)
