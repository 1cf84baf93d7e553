"""What a report found: figures, gathered in charts, and findings. `writer` makes it a document."""

import dataclasses
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from workbench.draw import Board

from ..stats.intervals import Estimate, finite
from ..stats.measures import Measure
from .study.examples import ExampleGame
from .study.parts import Part

ChartKind = Literal["bars", "minutes", "histogram", "grid", "map", "ranking"]
Agreement = Literal["agrees", "partly", "disagrees", "undecided"]
Judgement = tuple[Agreement, str, str]
_RECHECKS = {
    "agrees": "Rechecked with {}, which agree",
    "partly": "Rechecked with {}, which agree in part",
    "disagrees": "But {} disagree, so it may depend on how people play",
    "undecided": "Rechecked with {}, which leave it open",
}


@dataclasses.dataclass(frozen=True)
class Statistic:
    label: str
    measure: Measure
    estimate: Estimate
    example: ExampleGame | None = None
    verdict: str = ""
    """Against the chart's `reference`, in the words of a comparison. Empty if none is passed."""
    remark: str = ""
    group: str = ""
    """A heading that neighbours share, or a grid's row."""
    change: bool = False
    """Whether it is a difference, and so is written with a sign."""
    cell: int | None = None
    exact: bool = False
    """Whether every game gave this very change, which is then no estimate."""

    @property
    def value(self) -> str:
        if math.isnan(self.estimate.value):
            return "no cases"
        points = " points" * (self.change and self.measure.rate)
        return self._show(self.estimate.value) + points

    @property
    def interval(self) -> str:
        if math.isnan(self.estimate.value) or self.exact or self.estimate.low == self.estimate.high:
            return ""
        return f"({self._show(self.estimate.low)} to {self._show(self.estimate.high)})"

    @property
    def text(self) -> str:
        return f"{self.value} {self.interval}".strip()

    def _show(self, number: float) -> str:
        return self.measure.show_change(number) if self.change else self.measure.show(number)

    def to_dict(self) -> dict[str, Any]:
        return {
            "group": self.group,
            "label": self.label,
            "value": finite(self.estimate.value),
            "ci": self.estimate.ci,
            "verdict": self.verdict,
            "remark": self.remark,
            "example": self.example and self.example.to_dict(),
        }


@dataclasses.dataclass(frozen=True)
class ReportChart:
    """One chart. Its figures share a definition, and the bots and the number of games."""

    name: str
    title: str
    definition: str
    bots: str
    games: int
    figures: Sequence[Statistic]
    kind: ChartKind = "bars"
    reference: float | None = None
    """The level that the figures are judged against, such as a fair share."""
    words: tuple[str, str] = ("above", "below")
    """What to call a figure that is surely higher, and surely lower."""
    board: Board | None = None
    names: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """The designer's words for those labels and groups that are keys."""

    @property
    def worded(self) -> "ReportChart":
        """For a reader. As data it keeps its keys."""
        named = self.names.get
        figures = [
            dataclasses.replace(
                it, label=named(it.label, it.label), group=named(it.group, it.group)
            )
            for it in self.figures
        ]
        return dataclasses.replace(self, figures=figures)

    def verdict_on(self, figure: Statistic) -> str:
        higher, lower = self.words
        return {
            "higher": f"▲ {higher}", "lower": f"▼ {lower}", "undecided": "can't tell yet",
            "same": "≈ none" if figure.change else "≈ even",
        }.get(figure.verdict, "")  # fmt: skip

    def to_dict(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "definition": self.definition,
            "bots": self.bots,
            "games": self.games,
            "reference": self.reference,
            "figures": [figure.to_dict() for figure in self.figures],
        }


@dataclasses.dataclass(frozen=True)
class Recheck:
    bots: str
    agreement: Agreement
    text: str
    intervals: str = ""

    @classmethod
    def of(cls, bots: str, named: str, agreed: Agreement, shown: str, intervals: str) -> "Recheck":
        text = f"{_RECHECKS[agreed].format(named)}: {shown}."
        return cls(bots, agreed, text, intervals and f"With {named}: {intervals}.")


@dataclasses.dataclass(frozen=True)
class Claim:
    """How to put a finding to other bots."""

    order: Callable[[str], Sequence[Part]]
    """The parts that these bots must play."""
    judge: Callable[..., Judgement]
    """From those parts: whether they bear the finding out, what they show, and its interval."""


@dataclasses.dataclass(frozen=True)
class Finding:
    name: str
    lead: str
    """What is wrong, in a few words. `detail` gives the figures."""
    detail: str
    weight: float
    """How much it needs attention, on the scale of points of win rate."""
    example: ExampleGame | None = None
    claim: Claim | None = None
    recheck: Recheck | None = None
    section: str = ""
    intervals: str = ""
    """Its figures with their intervals, for whoever asks."""

    @property
    def text(self) -> str:
        return f"{self.lead} {self.detail}"

    @property
    def disputed(self) -> bool:
        return self.recheck is not None and self.recheck.agreement == "disagrees"

    @property
    def sentences(self) -> str:
        return f"{self.text} {self.recheck.text}" if self.recheck else self.text

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "section": self.section,
            "text": self.text,
            "intervals": self.intervals,
            "recheck": self.recheck and dataclasses.asdict(self.recheck),
            "example": self.example and self.example.to_dict(),
        }


@dataclasses.dataclass
class Section:
    name: str
    title: str
    charts: list[ReportChart] = dataclasses.field(default_factory=list)
    notes: list[str] = dataclasses.field(default_factory=list)
    findings: list[Finding] = dataclasses.field(default_factory=list)


def agreement(first: Estimate, second: Estimate, level: float) -> Agreement:
    """Whether a second estimate lies on the same side of a level as the first, which surely does.

    It disagrees only if it is also surely unlike the first. A wide interval shows neither.
    """
    if first.value < level:
        return agreement(-first, -second, -level)
    if second.low > level:
        return "agrees"
    return "disagrees" if second.high < first.low else "undecided"
