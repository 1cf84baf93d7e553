"""Changes of the rules, one at a time, ranked by what they do: rulings, and cards removed."""

import dataclasses
import functools
import math
from collections.abc import Mapping, Sequence
from typing import Any

from workbench.balance.effects import Effect, negligible
from workbench.balance.moments import parting_from
from workbench.balance.stats.intervals import rate_of
from workbench.balance.stats.measures import DRAWS, FINISHED_TURNS, LOSSES, UNFINISHED, Measure
from workbench.balance.verdict import continued, percent, sentence, side_effects, side_sentences
from workbench.engine.rulesets.ruleset import RuleSet, shown
from workbench.engine.rulesets.settings import Setting
from workbench.engine.rulesets.wording import key_title, value_words
from workbench.errors import WorkbenchError
from workbench.kit import RULING, plural

from ..contents import Finding, ReportChart, Section, Statistic
from ..study.examples import listed
from ..study.parts import Part
from ..study.study import TOPIC_RISK, Study
from .claims import change_claim

_UPSETS = Measure("upsets", "Another winner", "go to someone else", rate=True)
_TURNABOUTS = Measure("upsets", "Another result", "end the other way", rate=True)
"""For a table."""
_RANKING = (
    "They are ranked by the largest sure change in {}, unfinished games or "
    "the length of finished games, where 2% of it counts as much as one point of a rate."
)
_STEP = 4
"""A ruling that is a number is tried up and down by one part in this many, or at least by 1."""
_ENDLESS, _DRAWN, _OVER_AT_ONCE = 0.1, 0.5, 0.2
"""A change breaks the game if so many more games are unfinished, or drawn, or so little of the
length is left."""
_MOST_WEIGHT = 15
"""A doubtful sentence is quickly fixed, so it should not outrank a flaw in the game."""


@dataclasses.dataclass(frozen=True)
class Flip:
    title: str
    label: str
    phrase: str
    """The change within a sentence."""
    part: Part | None
    refusal: str = ""
    """Why there is no part, to follow "the rules"."""

    @classmethod
    def of(
        cls, study: Study, title: str, label: str, phrase: str, *tries: Mapping[str, Any],
        games: int = 0,
    ) -> "Flip":  # fmt: skip
        """The first of these tweaks that the rules accept."""
        refusals = []
        for tweak in tries:
            try:
                rules = study.rules.tweak(tweak)
            except WorkbenchError as error:
                refusals.append(f"are refused. {error}")
            else:
                if rules.sides != study.sides:
                    return cls(title, label, phrase, None, "make other teams.")
                cast = dataclasses.replace(study.cast, games=games or study.cast.games)
                return cls(title, label, phrase, study.variant(rules, cast))
        return cls(title, label, phrase, None, refusals[0])


@dataclasses.dataclass(frozen=True)
class _Measured:
    flip: Flip
    part: Part
    effects: list[Effect]
    """The largest first."""
    baseline: RuleSet

    @property
    def rank(self) -> tuple[float, float, int]:
        sure, likely = _size(self.effects[0])
        return sure, likely * bool(self.part.seen.changed), self.part.seen.changed

    @property
    def sure(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.changed]

    @property
    def wreck(self) -> str:
        """How the change leaves no game to speak of, if it surely does."""
        sure = {effect.measure.name: effect for effect in self.sure}
        if (stopped := sure.get(UNFINISHED.name)) and stopped.difference > _ENDLESS:
            return f"{percent(stopped.variant)} of games never end"
        if turns := sure.get(FINISHED_TURNS.name):
            first_round = min(self.part.rules.players, turns.baseline / 2)
            if turns.variant <= max(first_round, _OVER_AT_ONCE * turns.baseline):
                short = plural(round(turns.variant), "turn")
                return f"it is over after {short}, and not {turns.baseline:,.0f}"
        if (draws := sure.get("draw_rate")) and draws.difference > _DRAWN:
            return f"{percent(draws.variant)} of games have no winner"
        return ""

    @property
    def figures(self) -> list[Statistic]:
        """Each sure change, or else the largest, and then how often the winner is another."""
        part, label, caption = self.part, self.flip.label, f"A game {self.flip.phrase}."
        figures, telling = [], parting_from(self.baseline)
        for effect in self.sure or self.effects[:1]:
            measure = effect.measure
            wanted = f"{'higher' if effect.difference > 0 else 'lower'} {measure.name}"
            example = part.example(wanted, caption, telling) or part.example("any", caption)
            remark = " → ".join(effect.shown)
            figures.append(
                Statistic(
                    measure.title, measure, effect.change, example, effect.verdict, remark, label,
                    change=True, exact=effect.exact,
                )
            )  # fmt: skip
        upsets = rate_of(part.seen.upsets, part.games)
        example = part.example("changed", caption, telling) or figures[0].example
        about = _upsets(part)
        last = Statistic(about.title, about, upsets, example, remark=part.idle, group=label)
        return [*figures, last] if part.seen.changed else [last]


def _upsets(part: Part) -> Measure:
    return _TURNABOUTS if part.sides.together else _UPSETS


def _judged(study: Study, part: Part) -> list[Measure]:
    """A table's losses only mirror its wins, and it has no draws."""
    seen = part.measures | study.main.measures
    endings = [it for it in (DRAWS, LOSSES) if it.name in seen and not part.sides.together]
    return [*part.layout.wins, *endings, UNFINISHED, FINISHED_TURNS]


def _size(effect: Effect) -> tuple[float, float]:
    """In points: how large a change surely is, and how large it seems."""
    if math.isnan(effect.difference):
        return 0, 0
    unit = negligible(effect.measure, effect.baseline) or 1
    sure = min(map(abs, effect.ci)) if effect.changed else 0
    return sure / unit, abs(effect.difference) / unit


def ranking(
    study: Study,
    section: Section,
    flips: Sequence[Flip],
    name: str,
    title: str,
    how: str,
    lead: str,
    names: Mapping[str, str],
) -> None:
    """Add the flips to a section, and a finding for the first if it surely changes something.

    One that breaks the game changes everything and tells nothing, so it is named and not ranked.
    """
    measured, breaking = [], []
    for flip in flips:
        part = flip.part
        if part is None or part.failure:
            why = f"fail. {part.failure}" if part else flip.refusal
            section.notes.append(f"Not measured: the rules {flip.phrase} {why}")
            breaking += [flip.phrase] * bool(part)
            continue
        measures = _judged(study, part)
        risk = TOPIC_RISK / len(flips) / len(measures)
        effects = sorted((part.effect(it, risk) for it in measures), key=_size, reverse=True)
        if wreck := (found := _Measured(flip, part, effects, study.rules)).wreck:
            section.notes.append(f"Not ranked: {flip.phrase} the game breaks, as {wreck}.")
            breaking.append(flip.phrase)
        else:
            measured.append(found)
    if not measured:
        return
    measured.sort(key=lambda it: it.rank, reverse=True)
    sides, upsets = study.sides, _upsets(study.main)
    results = f"{sides.any_one}'s wins" + ", draws" * (not sides.together)
    definition = (
        f"{how} {_RANKING.format(results)} {upsets.title} is the share of deals that "
        f"{upsets.definition}, which any change of course can cause: it shows how often the "
        "change comes into play."
    )
    figures = [figure for it in measured for figure in it.figures]
    bots, games = study.cast.named, measured[0].part.games
    section.charts.append(
        ReportChart(
            name,
            title,
            definition,
            bots,
            games,
            figures,
            "ranking",
            0,
            ("higher", "lower"),
            names=names,
        )
    )
    first = measured[0]
    if first.effects[0].changed:
        finding = _finding(study, name, lead, first, first.effects[0])
        aside = f" That leaves aside that the game breaks {listed(breaking)}." * bool(breaking)
        section.findings.append(dataclasses.replace(finding, detail=finding.detail + aside))
    # A change of length can outrank all else, and hide what decides who wins.
    swings = [(it, x) for it in measured for x in it.sure if _of_wins(x)]
    if swings and not _of_wins(first.effects[0]):
        swung, effect = max(swings, key=lambda pair: _size(pair[1]))
        if swung is not first:
            lead = f"What most decides {'the difficulty' if sides.together else 'who wins'}: {{}}."
            section.findings.append(_finding(study, f"{name}_wins", lead, swung, effect))


def _of_wins(effect: Effect) -> bool:
    return "win_rate" in effect.measure.name


def _finding(study: Study, name: str, lead: str, measured: _Measured, effect: Effect) -> Finding:
    flip, figure = measured.flip, measured.figures[measured.sure.index(effect)]
    layout, others = measured.part.layout, [it for it in measured.effects if it is not effect]
    if _of_wins(effect) and len(layout.sides) == 2:
        others = [it for it in others if not _of_wins(it)]
    unwanted = side_effects(others, layout)
    said = side_sentences(unwanted)
    if not said and any(it.verdict == "undecided" for it in others):
        said = ["Can't tell yet whether it has side effects."]
    # The lead has just named the ruling.
    changed = flip.phrase.removeprefix(f"with the ruling {flip.title} ")
    opening = f"{changed}, {continued(sentence(effect))}"
    text = " ".join([opening[0].upper() + opening[1:], *said])
    intervals = " ".join(it.sentence for it in [effect, *unwanted])
    order = functools.partial(study.variant, measured.part.rules)
    claim = change_claim(study, measured.part, order, effect.measure)
    weight = min(_MOST_WEIGHT, _size(effect)[1])
    return Finding(
        name, lead.format(flip.title), text, weight, figure.example, claim, intervals=intervals
    )


def other_readings(setting: Setting, value: Any) -> list[Any]:
    if setting.kind == "bool":
        return [not value]
    if setting.kind == "choice":
        return [option for option in setting.options if option != value]
    if setting.kind not in ("int", "float"):
        return []
    step = max(1, abs(value) // _STEP) if setting.kind == "int" else abs(value) / _STEP or 1
    low, high = setting.about.low, setting.about.high
    near = [value - step, value + step]
    near = [it if low is None else max(it, low) for it in near]
    near = [it if high is None else min(it, high) for it in near]
    return [it for it in near if it != value]


class RulingsTopic:
    def __init__(self, study: Study) -> None:
        self._study, self._flips, self._untried = study, list[Flip](), list[str]()
        self._names: dict[str, str] = {}
        for key, setting in study.rules.controls().items():
            if setting.about.origin != RULING or key == "players":
                continue
            now = study.rules[key]
            readings = other_readings(setting, now)
            title = key_title(study.rules, key)
            self._untried += [title] * (not readings)
            for value in readings:
                label = f"{setting.title} ({key}: {shown(now)} → {shown(value)})"
                old, new = (value_words(setting, it) for it in (now, value))
                self._names[label] = f"{title}: {old} → {new}"
                if setting.kind == "choice":
                    old, new = f"“{old}”", f"“{new}”"
                phrase = f"with the ruling {title} changed from {old} to {new}"
                if setting.kind == "bool":
                    phrase = f"with the ruling {title} turned {new}"
                self._flips.append(Flip.of(study, title, label, phrase, {key: value}))

    def section(self) -> Section:
        section = Section("rulings", "Rulings")
        ranking(
            self._study, section, self._flips, "rulings", "Which rulings matter",
            "A ruling is a reading of a point that the text leaves open. Each is flipped in turn, "
            "or moved a step if it is a number, and the same deals are played again.",
            "The ruling to settle first: {}.", self._names,
        )  # fmt: skip
        if self._untried:
            untried = listed(self._untried, len(self._untried))
            section.notes.append(f"These rulings have no other reading to try: {untried}.")
        elif not self._flips:
            section.notes.append("This game marks no value as a ruling.")
        return section
