"""Who wins: by seat or team, and by starting condition, at every player count."""

import dataclasses
import math

from workbench.kit import plural

from ..contents import Finding, ReportChart, Section, Statistic
from ..study.examples import listed
from ..study.parts import Part
from ..study.study import TOPIC_RISK, Study, fair_share, judged
from .claims import level_claim, points, rate_words

_WORDS = "favoured", "handicapped"
_OTHER_COUNT = 0.8
"""A finding weighs this much less away from the report's own player count."""


@dataclasses.dataclass(frozen=True)
class _Wins:
    part: Part
    chart: ReportChart

    @property
    def sure(self) -> list[Statistic]:
        return [it for it in self.chart.figures if it.verdict in ("higher", "lower")]

    @property
    def ends(self) -> tuple[Statistic, Statistic]:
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

    def section(self) -> Section | None:
        study = self._study
        seats = [self._by_side(it) for it in study.counts.values() if not it.sides.together]
        starts = [self._by_start(part) for part in study.counts.values() if part.layout.starts]
        if not (seats or starts):
            return None
        teams = [wins.part.sides for wins in seats if wins.part.sides.kind == "team"]
        section = Section("seats", "Teams" if teams else "Seats" if seats else "Starts")
        section.charts += [wins.chart for wins in [*seats, *starts]]
        section.notes += [f"With {it.players} players: {it.roster}" for it in teams]
        section.notes += study.gaps(together=False)
        if study.cast.mixed and seats:
            section.notes.append(
                "The seats have different bots, so a seat's wins also show its bot's strength. "
                "Name one bot to judge the seats themselves."
            )
            seats = []
        for name, all_wins in {"seats": seats, "starts": starts}.items():
            if uneven := [wins for wins in all_wins if wins.sure]:
                section.findings.append(self._finding(name, uneven))
        return section

    def _by_side(self, part: Part) -> _Wins:
        labels = {it.name: name for it, name in zip(part.layout.wins, part.sides.names)}
        kind, risk = part.sides.kind, self._study.risk_a_seat
        return self._chart(
            part, f"wins_by_{kind}", f"Wins by {kind}", labels, risk, "A win for {}."
        )

    def _by_start(self, part: Part) -> _Wins:
        layout = part.layout
        names = [name for name in layout.measures if name.startswith("win_rate_as_")]
        risk = TOPIC_RISK / sum(len(it.layout.starts) for it in self._study.counts.values())
        title, labels = f"Wins by {layout.start_title.lower()}", dict(zip(names, layout.starts))
        return self._chart(part, "wins_by_start", title, labels, risk, "A win with {}.")

    def _chart(
        self, part: Part, name: str, title: str, labels: dict[str, str], risk: float, caption: str
    ) -> _Wins:
        players, measures = part.rules.players, part.layout.measures
        fair = fair_share(part, measures[next(iter(labels))])
        line = "the table's usual rate" if part.sides.together else "an even share of the wins"

        def verdict(key: str) -> str:
            found = judged(part.estimate(key, risk), fair)
            return "undecided" if found == "same" and part.stopped.cloud(measures[key]) else found

        figures = [
            Statistic(
                label,
                measures[key],
                part.estimate(key),
                part.example(key, caption.format(label)),
                verdict(key),
            )
            for key, label in labels.items()
        ]
        chart = ReportChart(
            f"{name}_{players}",
            f"{title}, {plural(players, 'player')}",
            f"{figures[0].measure.definition} The line is {line}.",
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
        part, (best, worst), fair = wins.part, wins.ends, wins.chart.reference or 0

        def named(figure: Statistic) -> str:
            return figure.measure.whose if name == "seats" else figure.label

        where = "" if part is study.main else f" with {plural(part.rules.players, 'player')}"
        lead = f"The {part.sides.kind}s are uneven{where}."
        if name != "seats":
            lead = f"The {part.layout.start_title.lower()} matters{where}."
        text = (
            f"With {plural(part.rules.players, 'player')}, {named(best)} wins "
            f"{rate_words(best.estimate)} of games and {named(worst)} only "
            f"{rate_words(worst.estimate)}, where {fair:.0%} would be even."
        )
        if favoured := [it for it in wins.sure if it.verdict == "higher" and it is not best]:
            text += f" Also favoured: {listed(map(named, favoured))}."
        if others := [str(it.part.rules.players) for it in uneven if it is not wins]:
            text += f" It is uneven with {listed(others, len(others))} players too."
        odd = max(wins.sure, key=lambda it: abs(it.estimate.value - fair))
        claim = level_claim(study, part, odd.measure, None, f"{named(odd)} wins")
        weight = wins.spread * (1 if part is study.main else _OTHER_COUNT)
        # Against a fair share of a quarter, ten points are twice what they are against a half.
        weight *= max(2, len(part.sides)) / 2
        intervals = " ".join(f"{it.label}: {it.text}." for it in (best, worst))
        return Finding(name, lead, text, weight, best.example, claim, intervals=intervals)
