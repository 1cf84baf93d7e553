"""`sweep`: one or two parameters over their values, as a curve or a heatmap of any measure."""

import collections
import dataclasses
import functools
import itertools
import math
import threading
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from workbench.documents import document
from workbench.documents.document import Block
from workbench.documents.text import as_text
from workbench.engine.batch.notes import Notes
from workbench.engine.bots.seats import Bots, lineup
from workbench.engine.rulesets.ruleset import RuleSet, checked_rules
from workbench.engine.rulesets.wording import value_words
from workbench.errors import WorkbenchError

from .. import GAMES
from ..charts.model import VARIANT_COLOR, Chart, Matrix, Series
from ..charts.pictures import picture
from ..display import Plotted, RunResult, laid_out, rules_named
from ..run.dispatch import check_cancel, checked_games, workers_for
from ..run.progress import Progress, metered
from ..run.schooling import shows_learning
from ..simulation import Simulation, even_share
from ..stats.intervals import Estimate
from ..stats.measures import LOSSES, SPREADS, TABLE_WINS, UNFINISHED, Layout, Measure, known
from .axes import MOST_VALUES, Axis, Vary, axes_of
from .points import PointRunner

if TYPE_CHECKING:
    import pandas as pd

EVERY_SIDE = "win_rate"
"""Along one parameter, a curve for each seat or team."""
_MOST_UNFINISHED = 0.1
"""A rate is drawn only where at most this share of the games was unfinished."""


@shows_learning
def sweep(
    rules: RuleSet,
    vary: Vary,
    games: int = GAMES,
    bots: Bots = "heuristic",
    seed: int = 0,
    *,
    jobs: int | None = None,
    scheduler: Any = None,
    details: bool = False,
    resume: bool = True,
    progress: Progress = True,
    cancel: threading.Event | None = None,
) -> "Sweep":
    """Simulate every combination of one or two keys' values, all on the same seed.

    `vary` maps a key to a list, a range, "A,B,C", "LOW..HIGH" or "LOW..HIGH:STEP". Points that an
    earlier run finished are not played again, unless `resume` is False. The other arguments are
    those of `simulate`.
    """
    steps = sweeping(
        rules, vary, games, bots, seed, jobs=jobs, scheduler=scheduler, details=details,
        resume=resume, progress=progress, cancel=cancel,
    )  # fmt: skip
    return collections.deque(steps, maxlen=1).pop()


def sweeping(
    rules: RuleSet,
    vary: Vary,
    games: int,
    bots: Bots,
    seed: int,
    *,
    jobs: int | None = None,
    scheduler: Any = None,
    details: bool = False,
    resume: bool = True,
    progress: Progress = False,
    cancel: threading.Event | None = None,
) -> Iterator["Sweep"]:
    """The sweep so far, each time that a point is finished."""
    games, axes = checked_games(games), axes_of(checked_rules(rules), vary)
    if len(axes) > 2:
        raise WorkbenchError(f"A sweep varies one or two keys, not {len(axes)}. Tune takes more.")
    if (count := math.prod(len(axis.values) for axis in axes)) > MOST_VALUES:
        raise WorkbenchError(
            f"That makes {count:,} points, and a sweep takes up to {MOST_VALUES:,}. "
            "Take larger steps, as in LOW..HIGH:STEP."
        )
    variants, refused = _variants(rules, axes, cancel)
    for variant in variants.values():
        lineup(rules.game, bots, variant.sides.of_seat)
    places, points = list(variants), dict[int, SweepPoint]()
    total = games * len(places)
    with workers_for(jobs, scheduler) as workers, metered(progress, "Sweeping", total) as meter:
        runner = PointRunner(bots, details, workers, meter, cancel, resume)
        for order, result in runner.each(list(variants.values()), games, seed):
            values = {axis.key: result.rules[axis.key] for axis in axes}
            points[places[order]] = SweepPoint(values, result)
            yield Sweep(rules, axes, dict(sorted(points.items())), refused, runner.resumed)


def _variants(
    rules: RuleSet, axes: Sequence[Axis], cancel: threading.Event | None
) -> tuple[dict[int, RuleSet], list[str]]:
    """The rules at each place of the grid, and why some combinations have none."""
    variants, refused = {}, []
    fitted: set[tuple[str, str]] = set()
    errors: dict[tuple[str, str], WorkbenchError] = {}
    for place, combination in enumerate(itertools.product(*(axis.values for axis in axes))):
        check_cancel(cancel)
        values = {axis.key: value for axis, value in zip(axes, combination)}
        parts = [(key, repr(value)) for key, value in values.items()]
        try:
            variants[place] = rules.tweak(values)
            fitted.update(parts)
        except WorkbenchError as error:
            refused.append(f"{_values_named(axes, values)} was left out. {error}")
            errors |= dict.fromkeys(parts, error)
    for part, problem in errors.items():
        if part not in fitted:
            raise WorkbenchError(f"{'='.join(part)} does not fit these rules. {problem}")
    return variants, refused


def _values_named(axes: Sequence[Axis], values: Mapping[str, Any]) -> str:
    return " and ".join(f"{it.title} at {value_words(it.setting, values[it.key])}" for it in axes)


@dataclasses.dataclass(frozen=True)
class SweepPoint:
    values: dict[str, Any]
    result: Simulation

    @property
    def rules(self) -> RuleSet:
        return self.result.rules


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Sweep(RunResult):
    """`points` each have `values`, `rules` and a `result`. `plot(measure)` draws any measure."""

    rules: RuleSet
    axes: Sequence[Axis]
    by_place: dict[int, SweepPoint]
    """Places are counted with the last axis running fastest, as a clicked figure reports them."""
    refused: Sequence[str]
    resumed: int

    @property
    def points(self) -> list[SweepPoint]:
        return list(self.by_place.values())

    @property
    def measures(self) -> dict[str, Measure]:
        """Those that any point shows."""
        listed = {name for point in self.points for name in point.result.measures}
        return {name: it for name, it in self._offered.items() if name in listed}

    @functools.cached_property
    def _layouts(self) -> list[Layout]:
        layouts = dict.fromkeys(point.result.layout for point in self.points)
        return sorted(layouts, key=lambda it: -it.players)

    @property
    def _offered(self) -> dict[str, Measure]:
        return {name: it for layout in self._layouts for name, it in layout.offered.items()}

    @property
    def chartable(self) -> dict[str, Measure]:
        sides = Layout.common(self._layouts).sides
        if len(self.axes) == 2 or sides.together:
            return self.measures
        title, definition = f"Wins by {sides.kind}", f"Each {sides.kind}'s share of all games."
        return {EVERY_SIDE: Measure(EVERY_SIDE, title, definition, rate=True)} | self.measures

    def __getitem__(self, measure: str) -> list[Estimate | None]:
        """A measure at each of the `points`, or None where there is no such seat or team."""
        name = known(measure, self._offered, self.rules)
        return [point.result.offered.get(name) for point in self.points]

    def chart(self, measure: str, in_force: RuleSet | None = None) -> Chart | Matrix:
        """It marks the point, if there is one, whose rules are those `in_force`."""
        marked = next((at for at, it in self.by_place.items() if it.rules == in_force), None)
        common, offered = Layout.common(self._layouts), self._offered | self.chartable
        if measure == EVERY_SIDE and common.sides.together:
            measure = TABLE_WINS.name
        about = offered[known(measure, offered, self.rules)]
        first, last = self.axes[0], self.axes[-1]
        title = about.title + " (gaps: games unfinished)" * any(self._clouded(about))
        if len(self.axes) == 2:
            cells, width = self._everywhere(measure, about), len(last.values)
            rows = [cells[at : at + width] for at in range(0, len(cells), width)]
            return Matrix(
                title, about, first.title, first.labels, last.title, last.labels, rows, marked
            )
        fair = None
        if measure == EVERY_SIDE:
            fair, sides = even_share(self._layouts), common.sides
            colors = self.rules.game.player_colors
            series = [
                Series(
                    name,
                    colors[seats[0] % len(colors)],
                    self._everywhere(wins.name, about),
                )
                for name, seats, wins in zip(sides.names, sides.members, common.wins)
            ]
        else:
            series = [Series("", VARIANT_COLOR, self._everywhere(measure, about))]
        places = list(first.values) if first.numeric else []
        return Chart(
            title,
            about,
            first.labels,
            series,
            reference=fair,
            places=places,
            axis=first.title,
            marked=marked,
        )

    def plot(self, *measures: str) -> Plotted:
        """Curves or heatmaps of these measures, for a notebook."""
        charts = [self.chart(measure) for measure in measures or self.headline]
        blocks = laid_out(self.heading, lambda: map(picture, charts), [], self.warnings)
        return Plotted(", ".join(chart.title for chart in charts), blocks)

    def to_dict(self) -> dict[str, Any]:
        points = [{"values": it.values, "result": it.result.to_dict()} for it in self.points]
        return {"points": points, "left_out": list(self.refused)}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each point: its values, and each measure with its `_low` and `_high`."""
        import pandas as pd

        rows, listed = [dict(point.values) for point in self.points], self.measures
        for row, point in zip(rows, self.points):
            for name, estimate in point.result.offered.items():
                if name != LOSSES.name or name in listed:
                    row |= dict(zip((name, f"{name}_low", f"{name}_high"), estimate))
        return pd.DataFrame(rows)

    @property
    def heading(self) -> str:
        keys = " and ".join(axis.title for axis in self.axes)
        return (
            f"{rules_named(self.rules)}, by {keys}. Each point: {self.points[0].result.run_named}"
        )

    @property
    def note(self) -> str:
        return str(sum((point.result.notes for point in self.points), Notes()))

    @property
    def warnings(self) -> list[str]:
        unfinished = (
            f"{_values_named(self.axes, point.values)}: {line}"
            for point in self.points
            for line in point.result.warnings
        )
        return [*unfinished, *self.refused]

    def table(self, *measures: str) -> list[list[str]]:
        """A heading and a row for each point, by default of the sides' wins and the length."""
        listed, common = self.measures, Layout.common(self._layouts)
        rivalry = [] if common.sides.together else [*SPREADS, LOSSES]
        usual = [it.name for it in [*common.wins, *(x for x in rivalry if x.name in listed)]]
        usual.append("mean_turns")
        columns = {name: self[name] for name in [*(measures or usual), *self._caveat]}
        about = self._offered
        rows = [[*(axis.title for axis in self.axes), *(about[name].title for name in columns)]]
        for point, *found in zip(self.points, *columns.values()):
            texts = [it.text(about[name]) if it else "" for name, it in zip(columns, found)]
            values = [value_words(axis.setting, point.values[axis.key]) for axis in self.axes]
            rows.append([*values, *texts])
        return rows

    def blocks(self, *measures: str) -> list[Block]:
        head, *rows = self.table(*measures)
        table = document.table(head, rows)
        return laid_out(
            self.heading, lambda: map(picture, map(self.chart, self.headline)), table, self.warnings
        )

    def text(self, *measures: str) -> str:
        return as_text(self.blocks(*measures), gap="\n")

    @property
    def headline(self) -> list[str]:
        """The measures to draw unless others are asked for."""
        wins = EVERY_SIDE, *(it.name for it in SPREADS), TABLE_WINS.name
        return [next(it for it in wins if it in self.chartable), "mean_turns", *self._caveat]

    @property
    def _caveat(self) -> list[str]:
        """The rate of unfinished games, if the other measures would mislead without it."""
        return [UNFINISHED.name] * any(point.result.stopped.matter for point in self.points)

    def _clouded(self, about: Measure) -> list[bool]:
        """For each point, whether drawing it would show the cap on length, and not the game."""
        return [point.result.stopped.cloud(about, _MOST_UNFINISHED) for point in self.points]

    def _everywhere(self, name: str, about: Measure) -> list[Estimate | None]:
        points = zip(self.by_place, self[name], self._clouded(about))
        found = {place: estimate for place, estimate, clouded in points if not clouded}
        return [found.get(at) for at in range(math.prod(len(axis.values) for axis in self.axes))]
