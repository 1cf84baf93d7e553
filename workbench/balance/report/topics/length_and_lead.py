"""How games go: their length, their endings and the lead."""

import dataclasses
from collections import Counter

from workbench.balance.charts.model import Histogram, Spread
from workbench.balance.moments import taking_the_lead
from workbench.balance.stats.intervals import Estimate, rate_of
from workbench.balance.stats.measures import FINISHED_TURNS, LOSSES, UNFINISHED, Measure
from workbench.kit import plural

from ..contents import ChartKind, Finding, ReportChart, Section, Statistic
from ..study.examples import ExampleGame
from ..study.layouts import FINISHED_MOVES
from ..study.parts import Part
from ..study.study import TOPIC_RISK, Study
from .claims import level_claim, points, rate_words

MINUTES = Measure(
    "minutes", "Minutes", "The mean number of moves in a game that finished, answers out of turn "
    "included, times the time that a move takes. Set-up and teaching come on top.",
)  # fmt: skip
_SHOWN_AS = {
    FINISHED_TURNS.name: dataclasses.replace(FINISHED_TURNS, name="mean_turns"),
    FINISHED_MOVES.name: MINUTES,
}
_SHARE = Measure("share", "Games", "The share of all games that end after so many turns.", True)
_QUARTERS = "First quarter", "Second quarter", "Third quarter", "Last quarter"


@dataclasses.dataclass(frozen=True)
class _Limit:
    """A measure needs attention once it is surely beyond a level."""

    level: float
    above: bool
    weight: float
    """For each point beyond the level."""
    lead: str
    text: str
    subject: str
    caption: str


_LIMITS = {
    "unfinished_rate": _Limit(
        0.005, True, 4, "Some games never end.",
        "With {players}, {figure} of games are stopped unfinished.",
        "unfinished games are", "A game that is stopped unfinished.",
    ),
    "draw_rate": _Limit(
        0.1, True, 1, "Draws are common.", "With {players}, {figure} of games have no winner.",
        "draws are", "A draw.",
    ),
    "comeback_rate": _Limit(
        0.2, False, 1.5, "The leader runs away.",
        "With {players}, whoever leads halfway is overtaken in only {figure} of games.",
        "comebacks are", "The halfway leader loses.",
    ),
}  # fmt: skip
_LEAST_WEIGHT = 8


class LengthTopic:
    def __init__(self, study: Study) -> None:
        self._study = study

    def section(self) -> Section:
        study = self._study
        charts = [
            _by_count(study, FINISHED_TURNS.name, "Length in turns"),
            _by_count(study, FINISHED_MOVES.name, "Length in minutes", "minutes"),
            *([self._spread(study.main)] if study.main.seen.lengths else []),
            _by_count(study, "draw_rate", "Draws"),
            _by_count(study, LOSSES.name, "Games that everyone loses"),
            _by_count(study, "unfinished_rate", "Unfinished games"),
        ]
        charts = [chart for chart in charts if chart.figures]
        findings = [*_beyond(study, "unfinished_rate"), *_beyond(study, "draw_rate")]
        return Section("length", "Length", charts, findings=findings)

    def _spread(self, part: Part) -> ReportChart:
        lengths, mean = part.seen.lengths, part.estimate(FINISHED_TURNS.name)
        bins = Histogram("", _SHARE, [Spread("", "", lengths, mean)]).bins
        figures = []
        for start in bins:
            within = Counter(
                {n: games for n, games in lengths.items() if 0 <= n - start < bins.step}
            )
            usual = max(sorted(within), key=within.__getitem__, default=start)
            figures.append(
                Statistic(
                    f"{start}" if bins.step == 1 else f"{start} to {start + bins.step - 1}",
                    _SHARE,
                    rate_of(within.total(), part.games),
                    part.example(f"turns={usual}", f"A game of {plural(usual, 'turn')}."),
                )
            )
        title = f"The spread of lengths in turns, {plural(part.rules.players, 'player')}"
        bots = self._study.cast.named
        return ReportChart(
            "lengths", title, _SHARE.definition, bots, part.games, figures, "histogram"
        )


class LeadTopic:
    def __init__(self, study: Study) -> None:
        self._study = study

    def section(self) -> Section | None:
        study, main = self._study, self._study.main
        if study.sides.together:
            return None
        if not study.game.score:
            note = "With no running score, there is no lead to follow."
            return Section("lead", "The lead", notes=[note])
        quarters = [
            Statistic(
                label,
                main.layout.measures[f"settled_{quarter}"],
                main.estimate(f"settled_{quarter}"),
                main.example(
                    f"settled_{quarter}", f"A game settled in its {label.lower()}.", taking_the_lead
                ),
            )
            for quarter, label in enumerate(_QUARTERS)
        ]
        charts = [
            _by_count(study, "lead_changes", "Lead changes"),
            _by_count(study, "comeback_rate", "Comebacks"),
            _by_count(study, "settled_round", "The round in which the winner is settled"),
            ReportChart(
                "settled",
                f"How early the winner is settled, {main.rules.players} players",
                "Of the won games, the share in which a winner takes the lead for good in this "
                "part of the game's rounds.",
                study.cast.named,
                main.games,
                quarters,
            ),
            _by_count(study, "mean_margin", f"Winning margin ({study.game.score_title})"),
        ]
        note = (
            "The lead goes by the running score, which does not always show who is better placed."
        )
        stopped = "An unfinished game counts towards lead changes and the margin as far as it got."
        notes = [note, *[stopped] * any(part.stopped.matter for part in study.counts.values())]
        notes += ["A team's score is the mean of its members'."] * (study.sides.kind == "team")
        return Section("lead", "The lead", charts, notes, _beyond(study, "comeback_rate"))


def _by_count(study: Study, name: str, title: str, kind: ChartKind = "bars") -> ReportChart:
    """One measure at each player count that has it."""
    measure = _SHOWN_AS.get(name) or study.main.layout.offered[name]
    figures = [
        Statistic(
            plural(players, "player"),
            measure,
            part.estimate(name),
            _example(part, name),
            remark=_remark(part, name),
        )
        for players, part in study.counts.items()
        if name in part.measures or name in _SHOWN_AS
        # A table's losses are told by its difficulty.
        if not (measure is LOSSES and part.sides.together)
    ]
    return ReportChart(
        measure.name, title, measure.definition, study.cast.named, study.cast.games, figures, kind
    )


def _remark(part: Part, name: str) -> str:
    if name in _SHOWN_AS and part.stopped.rate:
        return f"{_SHARE.show(part.stopped.rate)} unfinished"
    if name == "settled_round" and not part.stopped.matter:
        return f"of {part.estimate('mean_rounds').value:.1f} rounds"
    return ""


def _example(part: Part, name: str) -> ExampleGame | None:
    if name in _LIMITS:
        telling = taking_the_lead if name == "comeback_rate" else None
        return part.example(name, _LIMITS[name].caption, telling)
    if name == LOSSES.name:
        return part.example(name, "A game that everyone loses.")
    if name == "lead_changes":
        return part.example(name, "The game with the most lead changes.", taking_the_lead)
    mean = part.estimate(FINISHED_TURNS.name).value
    nearest = min(part.seen.lengths, key=lambda turns: (abs(turns - mean), turns), default=None)
    return part.example(f"turns={nearest}", "A game of the usual length.")


def _beyond(study: Study, name: str) -> list[Finding]:
    """The player count at which a measure is furthest beyond its limit, if it surely is."""
    limit, risk = _LIMITS[name], TOPIC_RISK / len(_LIMITS) / len(study.counts)

    def excess(part: Part) -> float:
        found: Estimate = part.estimate(name, risk)
        return found.low - limit.level if limit.above else limit.level - found.high

    parts = [it for it in study.counts.values() if name in it.layout.measures]
    if not parts or not excess(part := max(parts, key=excess)) > 0:
        return []
    measure = part.layout.measures[name]
    text = limit.text.format(
        players=plural(part.rules.players, "player"), figure=rate_words(part.estimate(name))
    )
    example = part.example(name, limit.caption)
    if not limit.above:
        early = "A game settled in its first quarter."
        example = part.example("settled_0", early, taking_the_lead) or example
    weight = _LEAST_WEIGHT + limit.weight * points(excess(part))
    claim = level_claim(study, part, measure, limit.level, limit.subject)
    endless = name == UNFINISHED.name and part.stopped.rate == 1
    lead = "No game ends." if endless else limit.lead
    intervals = f"{measure.title}: {part.estimate(name).text(measure)}."
    return [Finding(name, lead, text, weight, example, claim, intervals=intervals)]
