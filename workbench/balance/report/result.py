"""A finished report."""

import dataclasses
import functools
import math
from typing import TYPE_CHECKING, Any

import htpy as h

from workbench.documents import document
from workbench.documents.document import Block, Run
from workbench.documents.html import on_change
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError, suggestion
from workbench.files.atomic import FilePath, write_atomic
from workbench.kit import plural

from ..display import bots_named, games_named, rules_named
from ..simulation import Simulation
from ..stats.intervals import Estimate, finite
from ..stats.measures import TABLE_WINS
from ..verdict import percent
from .contents import Finding, ReportChart, Section, Statistic
from .html.charts import ChartDrawer
from .html.page import framed, page
from .study.examples import ExampleGame
from .study.study import Cast
from .writer import READING, finding_item, section_blocks, section_link

if TYPE_CHECKING:
    import pandas as pd

LONGEST_MOVE = 86_400


def checked_pace(seconds: Any) -> float:
    try:
        number = math.nan if isinstance(seconds, bool) else float(seconds)
    except (TypeError, ValueError):
        number = math.nan
    if not 0 < number <= LONGEST_MOVE:
        raise WorkbenchError(
            f"A move takes more than 0 seconds and at most {LONGEST_MOVE:,}, not {seconds!r}."
        )
    return number


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Report:
    """Public: `summary`, `at_pace`, `save`, `to_dict` and `to_frame`."""

    simulation: Simulation
    """The games at the report's own player count."""
    cast: Cast
    thorough: bool
    findings: tuple[Finding, ...]
    in_moves: tuple[Section, ...]
    """The sections, with moves where `sections` has minutes."""
    played: int
    resumed: int
    """How many parts came from an earlier run."""
    note: str
    """Why the rules ran as plain Python. Empty if they compiled."""
    seconds_per_move: float
    pace_basis: str = ""

    @property
    def rules(self) -> RuleSet:
        return self.simulation.rules

    def at_pace(self, seconds_per_move: float | str, basis: str = "") -> "Report":
        """The same report with another time for a move. No game is played again."""
        return dataclasses.replace(
            self, seconds_per_move=checked_pace(seconds_per_move), pace_basis=basis
        )

    @functools.cached_property
    def sections(self) -> list[Section]:
        def timed(chart: ReportChart) -> ReportChart:
            if chart.kind != "minutes":
                return chart
            minutes = [
                dataclasses.replace(
                    it, estimate=Estimate(*(x * self.seconds_per_move / 60 for x in it.estimate))
                )
                for it in chart.figures
            ]
            return dataclasses.replace(chart, figures=minutes)

        return [dataclasses.replace(it, charts=[*map(timed, it.charts)]) for it in self.in_moves]

    def chart(self, name: str) -> ReportChart:
        charts = {chart.name: chart for section in self.sections for chart in section.charts}
        if name not in charts:
            raise WorkbenchError(f'This report has no "{name}". {suggestion(name, charts)}')
        return charts[name]

    def at_own_count(self, name: str) -> Statistic:
        label = plural(self.rules.players, "player")
        return next(figure for figure in self.chart(name).figures if figure.label == label)

    @property
    def heading(self) -> str:
        return ": ".join(filter(None, [self.rules.name, rules_named(self.rules)]))

    @property
    def _bots(self) -> str:
        return bots_named(self.rules.game, self.cast.bots)

    @property
    def basis(self) -> str:
        return (
            f"From {self.played:,} simulated games: {games_named(self.cast.games)} for most "
            f"figures, {self._bots}, seed {self.cast.seed}."
        )

    @property
    def all_clear(self) -> str:
        """What to say in place of findings. It says how small a flaw could have been missed."""
        layout = self.simulation.layout
        rates = [self.simulation[measure.name] for measure in layout.wins]
        blur = max(it.high - it.low for it in rates)
        flaw = f"{layout.sides.any_one}'s edge"
        if layout.sides.together:
            flaw = "a difference in the table's wins"
        return (
            f"Nothing stands out from chance. With {games_named(self.cast.games)} for each figure, "
            f"{flaw} of less than about {100 * blur:.0f} points could go unseen."
        )

    @property
    def difficulty(self) -> list[str]:
        """A sentence, if the game is co-operative or solo, or seems to be."""
        if not self.simulation.layout.sides.together:
            return self.simulation.undeclared
        wins = percent(self.at_own_count(TABLE_WINS.name).estimate.value)
        return [f"With {self._bots}, the table wins {wins} of games."]

    @property
    def minutes(self) -> float | None:
        """How long a game takes, if any finished."""
        return finite(self.at_own_count("minutes").estimate.value)

    @property
    def length(self) -> str:
        turns, games = self.at_own_count("mean_turns"), self.simulation.games
        finished = games - self.simulation.unfinished
        if not finished:
            return "No game finished, so its length is not known"
        mean = f"{turns.estimate.value:,.0f}"
        if finished < games:
            return (
                f"Of {games_named(games)}, {games - finished:,} were stopped unfinished. The "
                f"{finished:,} that finished averaged {mean} turns"
            )
        if turns.estimate.low == turns.estimate.high:
            return f"Every game lasted {plural(round(turns.estimate.value), 'turn')}"
        return f"A game lasts about {mean} turns"

    @property
    def summary(self) -> list[str]:
        """What most needs attention, the weightiest first. Then how hard and how long it is."""
        found = [finding.sentences for finding in self.findings] or [self.all_clear]
        return [*found, *self.difficulty, self._duration().text]

    def _duration(self) -> Block:
        if self.minutes is None:
            return document.paragraph(f"{self.length}.")
        pace = f"{self.seconds_per_move:g}"
        box = h.input(
            on_change("pace"), type="number", min=1, max=LONGEST_MOVE, step="any",
            aria_label="Seconds a move", value=pace,
        )  # fmt: skip
        moves = 60 * self.minutes / self.seconds_per_move
        several = f", or {moves:,.0f} moves" * (
            moves > 1.1 * self.at_own_count("mean_turns").estimate.value
        )
        minutes = Run(f"{self.minutes:,.0f}", screen=self._drawer.minutes(self.minutes))
        return document.paragraph(
            f"{self.length}{several}: about ", minutes, " minutes at ", Run(pace, screen=box),
            " seconds a move.",
        )  # fmt: skip

    @functools.cached_property
    def examples(self) -> list[ExampleGame]:
        figures = [it for section in self.sections for x in section.charts for it in x.figures]
        found = [*(it.example for it in self.findings), *(it.example for it in figures)]
        return list({id(example): example for example in found if example}.values())

    @functools.cached_property
    def _drawer(self) -> ChartDrawer:
        return ChartDrawer(self.examples, self.seconds_per_move)

    def opening(self) -> list[Block]:
        """The summary, and what it rests on."""
        found = [finding_item(at, it, self._drawer) for at, it in enumerate(self.findings, 1)]
        found = found or [document.paragraph(self.all_clear)]
        said = *found, *map(document.paragraph, self.difficulty), self._duration()
        small = document.small_print(self.pace_basis, self.basis, self.note)
        return [document.box({"class": "wr-summary"}, *said), *small]

    def written(self, section: Section) -> list[Block]:
        return section_blocks(section, self._drawer, self.rules.game)

    def blocks(self) -> list[Block]:
        """The whole report as a document."""
        sections = (
            document.box({"id": it.name}, document.heading(it.title), *self.written(it))
            for it in self.sections
        )
        return [
            *document.small_print("Balance report"),
            document.heading(self.heading, 1),
            *self.opening(),
            *document.small_print(READING),
            document.on_screen(h.nav[[section_link(it.name, it.title) for it in self.sections]]),
            *sections,
            *document.small_print(self.rules.game.credit),
        ]

    def save(self, path: FilePath) -> None:
        """Write the report as one HTML file, which needs no network."""
        write_atomic(path, self._page().encode(errors="xmlcharrefreplace"))

    def _page(self) -> str:
        return page(self.heading, self.blocks(), self.examples)

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.rules.game.name,
            "players": self.rules.players,
            "games": self.cast.games,
            "games_in_all": self.played,
            "bots": list(self.cast.bots),
            "seed": self.cast.seed,
            "thorough": self.thorough,
            "seconds_per_move": self.seconds_per_move,
            "summary": self.summary,
            "findings": [finding.to_dict() for finding in self.findings],
            "charts": {
                chart.name: {"section": section.name, **chart.to_dict()}
                for section in self.sections
                for chart in section.charts
            },
            "notes": {section.name: list(section.notes) for section in self.sections},
        }

    def to_frame(self) -> "pd.DataFrame":
        """A row for each figure."""
        import pandas as pd

        return pd.DataFrame(
            {
                "section": section.name, "chart": chart.name, "group": it.group, "label": it.label,
                **it.estimate._asdict(), "verdict": it.verdict, "remark": it.remark,
                "bots": chart.bots, "games": chart.games, "definition": chart.definition,
            }
            for section in self.sections
            for chart in section.charts
            for it in chart.figures
        )  # fmt: skip

    def __repr__(self) -> str:
        lines = [self.heading, *(f"- {line}" for line in self.summary), self.pace_basis, self.basis]
        return "\n".join(filter(None, lines))

    def _repr_html_(self) -> str:
        return framed(self._page(), repr(self))
