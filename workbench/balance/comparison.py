"""A baseline against a variant, on the same seeds.

`compare` waits for the result. `comparing` streams it, for a panel to run in a thread:

    for comparison in comparing(baseline, variant, 5000, "heuristic", 1, cancel=event):
        comparison.games, comparison.planned, comparison.finished
        comparison.titles            # the names of the baseline and the variant
        comparison.headline          # one or two plain sentences
        comparison.highlights        # the three measures that matter
        comparison.tried             # how many games changed, and what of it the bots met
        comparison.effects           # by measure: .sentence, .verdict, .changed, .measure
        comparison.figures()         # plotly dicts "wins", "length", and "scores" if any
        comparison.heatmap(player)   # a Scene, or None; `player` counts from 1, None is all
        comparison.warnings          # unfinished games, other player counts, why there is no map
        comparison.note              # any doubt about the rules, and why any ran as plain Python
        comparison.command           # what plays it again

A comparison never changes, and works out its figures when asked, so ask in the thread too.
"""

import dataclasses
import functools
import threading
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import htpy as h

from workbench.documents import document
from workbench.documents.document import Block
from workbench.draw import Board, Scene
from workbench.draw.figure import PlotlyDict
from workbench.draw.svg import svg
from workbench.engine.bots.seats import Bots
from workbench.engine.play.match import Match
from workbench.engine.rulesets.registry import SHIPPED
from workbench.engine.rulesets.ruleset import RuleSet, checked_rules
from workbench.engine.rulesets.wording import pair_titles
from workbench.errors import WorkbenchError
from workbench.gamecode.guard import guarded

from . import GAMES, pair_notes, rerun
from .charts import figures
from .charts.model import BASELINE_COLOR, VARIANT_COLOR, Chart, Histogram
from .charts.pictures import picture
from .display import RunResult, about_bots, laid_out, measure_frame, seat_table
from .effects import Effect, cell_effects, listed_measures, measure_effects, moved_scene
from .moments import Shown
from .reach.concerns import scope_of
from .reach.example import tried_game
from .reach.tried import Tried, Use
from .run.dispatch import CancelledError, SoFar, checked_games, run, stream, workers_for
from .run.pairs import Pair, PairTally, memory_of
from .run.progress import Progress, metered
from .run.schooling import shows_learning
from .run.tally import Plan
from .simulation import Simulation, charts_of
from .stats.intervals import finite
from .stats.measures import LOSSES, Layout, known
from .verdict import Highlight, Reading, continued

if TYPE_CHECKING:
    import pandas as pd

_FIRST_SECONDS, _NEXT_SECONDS = 0.1, 0.2


@shows_learning
def compare(
    baseline: RuleSet,
    variant: RuleSet,
    games: int = GAMES,
    bots: Bots = "heuristic",
    seed: int = 0,
    *,
    jobs: int | None = None,
    scheduler: Any = None,
    details: bool = False,
    progress: Progress = True,
    cancel: threading.Event | None = None,
) -> "Comparison":
    """Play so many games under each set of rules, from the same deals, and judge what changed.

    The arguments are those of `simulate`. `details` also maps where the players' presence moved.
    """
    games = checked_games(games)
    pair = paired(baseline, variant, bots, seed, details, cancel)
    with workers_for(jobs, scheduler) as workers, metered(progress, "Comparing", games) as meter:
        return Comparison.of(baseline, variant, pair, run(pair, games, workers, meter, cancel))


def comparing(
    baseline: RuleSet,
    variant: RuleSet,
    games: int = GAMES,
    bots: Bots = "heuristic",
    seed: int = 0,
    *,
    cancel: threading.Event,
    jobs: int | None = None,
    scheduler: Any = None,
) -> Iterator["Comparison"]:
    """The comparison so far, about five times a second. It ends quietly once `cancel` is set.

    The last is what `compare(..., details=True)` gives. Those before it have wider intervals,
    which hold however often they are looked at.
    """
    games = checked_games(games)
    due = None
    with workers_for(jobs, scheduler) as workers:
        try:
            pair = paired(baseline, variant, bots, seed, True, cancel)
            if fingerprint := pair.baseline.job.fingerprint:
                pair = dataclasses.replace(pair, memory=memory_of(fingerprint))
            for report in stream([pair], games, workers, cancel=cancel):
                now = time.monotonic()
                due = due or now - report.seconds + _FIRST_SECONDS
                if (report.finished or now >= due) and not cancel.is_set():
                    yield Comparison.of(baseline, variant, pair, report, games)
                    # No games are dealt while the caller paints, so that time does not count.
                    due = time.monotonic() + _NEXT_SECONDS
        except CancelledError:
            return


def paired(
    baseline: RuleSet,
    variant: RuleSet,
    bots: Bots,
    seed: int,
    details: bool,
    cancel: threading.Event | None = None,
) -> Pair:
    old, new = checked_rules(baseline).game, checked_rules(variant).game
    # A game of the user's own may be an edited copy of any other.
    if old.name != new.name and old.name in SHIPPED and new.name in SHIPPED:
        raise WorkbenchError(
            f"The baseline is {old.name} and the variant is {new.name}. Compare two rule sets of "
            "one game, or simulate each."
        )
    before, after = (
        Plan.of(rules, bots, seed, details, traced=True, cancel=cancel)
        for rules in (baseline, variant)
    )
    mapped = details and _shared_board(baseline, variant) is not None
    return Pair(before, after, baseline == variant, mapped, scope=scope_of(baseline, variant))


def _shared_board(*sides: RuleSet) -> Board | None:
    """The board, if both sides have the same one and say what players hold on it."""
    with guarded():
        boards = [it.game.board(it.values) for it in sides if it.game.board and it.game.presence]
    same = len(boards) == len(sides) and boards[0].cells and boards[0].cells == boards[-1].cells
    return boards[-1] if same else None


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Comparison(RunResult):
    """`result["win_rate_1"]` has `baseline`, `variant`, `difference`, `ci` and `verdict`."""

    baseline: Simulation
    variant: Simulation
    planned: int
    pair: Pair
    tally: PairTally

    @classmethod
    def of(
        cls, old: RuleSet, new: RuleSet, pair: Pair, report: SoFar[PairTally], planned: int = 0
    ) -> "Comparison":
        tally = report.summary
        before = Simulation.of(old, pair.baseline, tally.baseline, report.seconds)
        after = Simulation.of(new, pair.variant, tally.variant, report.seconds)
        return cls(before, after, planned or report.games, pair, tally)

    def named(self, *names: str) -> "Comparison":
        """The same games, with these names for the baseline and the variant."""
        sides = self.baseline, self.variant
        if names == tuple(side.rules.name for side in sides):
            return self
        old, new = (
            dataclasses.replace(side, rules=side.rules.named(name, side.rules.notes))
            for side, name in zip(sides, names)
        )
        return dataclasses.replace(self, baseline=old, variant=new)

    @property
    def games(self) -> int:
        """Played so far, on each side."""
        return self.variant.games

    @property
    def finished(self) -> bool:
        return self.games == self.planned

    @property
    def note(self) -> str:
        return str(self.variant.notes + self.baseline.notes)

    @functools.cached_property
    def _offered(self) -> dict[str, Effect]:
        streaming = not self.finished
        return measure_effects(self.pair, self.tally, self.baseline, self.variant, streaming)

    @functools.cached_property
    def effects(self) -> dict[str, Effect]:
        """For each measure that both sides have and that is shown, by name."""
        listed = listed_measures(self.pair, self.baseline, self.variant)
        return {name: self._offered[name] for name in listed}

    def __getitem__(self, measure: str) -> Effect:
        return self._offered[known(measure, self._offered, self.variant.rules)]

    @property
    def _common(self) -> Layout:
        return Layout.common([self.baseline.layout, self.variant.layout])

    @functools.cached_property
    def titles(self) -> tuple[str, str]:
        """The baseline's name and the variant's."""
        return pair_titles(self.baseline.rules, self.variant.rules)

    @functools.cached_property
    def _reading(self) -> Reading:
        return Reading(self.effects, self.baseline.layout, self.variant.layout)

    @property
    def headline(self) -> list[str]:
        """One or two short sentences on what the tweak does."""
        if self.pair.identical:
            return ["The rules are the same, and so are the games."]
        if self.tried.only_names:
            return ["Only names differ, so the games are the same."]
        doubt, told = self._doubt, self._reading.headline
        return [*told[:1] * self._reading.moved, *doubt] if doubt else told

    @functools.cached_property
    def tried(self) -> Tried:
        return Tried(self.pair.scope, self.tally.reach, self.games, self.pair.identical)

    @property
    def games_changed(self) -> float:
        """The share of pairs of games that differ in a choice, a score, a count or the ending."""
        return self.tried.changed.value

    @property
    def uses(self) -> list[Use]:
        """How often the bots meet each card or rule that the changes concern, the rarest first."""
        return self.tried.uses

    @property
    def _doubt(self) -> list[str]:
        return self.tried.doubt(self._reading.moved)

    def example(self, name: str | None = None, *, cancel: threading.Event | None = None) -> Match:
        """A game that goes differently, or one that meets the card or rule of this name.

        It is played to its end, and then taken back to where that happens.
        """
        return self.shown(name, cancel).match

    def shown(self, name: str | None, cancel: threading.Event | None = None) -> Shown:
        return tried_game(self.tried, (self.baseline, self.variant), self.titles, name, cancel)

    @property
    def highlights(self) -> list[Highlight]:
        """The three measures that matter, among them any change that the headline tells."""
        shown = self._reading.highlights
        unjudged = self._doubt and not self._reading.moved
        return (
            [dataclasses.replace(it, words="Bots can't judge") for it in shown]
            if unjudged
            else shown
        )

    @property
    def summary(self) -> str:
        """The headline against the named baseline, and what else changed or is still open."""
        if self.pair.identical or self.tried.only_names:
            return self.headline[0]
        reading, doubt = self._reading, self._doubt
        told = [*reading.headline, *reading.remainder] if reading.moved or not doubt else []
        first, *rest = [*told, *doubt]
        return " ".join([f"Against {self.titles[0]}: {continued(first)}", *rest])

    @property
    def command(self) -> str:
        """The line for a terminal that gives these figures, or else the call for Python."""
        return rerun.command(self.baseline, self.variant)

    @property
    def warnings(self) -> list[str]:
        return pair_notes.warnings(self.baseline, self.variant, self.pair.mapped, *self.titles)

    def charts(self) -> dict[str, Chart | Histogram]:
        colors, sides = (BASELINE_COLOR, VARIANT_COLOR), (self.baseline, self.variant)
        charts = charts_of([*zip(self.titles, colors, sides)])
        drawn = {"wins": self._common.wins, "scores": self._common.scores}
        for key, chart in charts.items():
            if isinstance(chart, Histogram):
                turns = self["mean_turns"]
                remark = f"{' → '.join(turns.shown)}: {turns.words}"
                charts[key] = dataclasses.replace(chart, remark=remark)
                continue
            effects = [self[it.name] for it in drawn.get(key, ()) if it.name in self.effects]
            charts[key] = dataclasses.replace(
                chart,
                remarks=[effect.mark for effect in effects],
                hover=[f"Change {it.change_text}: {it.words}" for it in effects],
            )
        return charts

    def figures(
        self,
        width: int = figures.PANEL_WIDTH,
        height: int = figures.PANEL_HEIGHT,
        *,
        intervals: bool = True,
    ) -> dict[str, PlotlyDict]:
        """Plotly figures of "wins", "length", any "scores" and the curve of each own count.

        Without `intervals` they have no title, whiskers or remarks either.
        """
        return {
            key: figures.figure(chart, width, height, intervals=intervals)
            for key, chart in self.charts().items()
        }

    def heatmap(self, player: int | None = None) -> Scene | None:
        """Where a player's presence moved, or everyone's. None without details or a board."""
        if self._map is None:
            return None
        if player is not None and player not in range(1, self.pair.players + 1):
            raise WorkbenchError(f"The players are 1 to {self.pair.players}, not {player!r}.")
        board, layers = self._map
        whose = f"player {player}" if player else "all players"
        return moved_scene(board, layers[player or 0], whose)

    @functools.cached_property
    def _map(self) -> tuple[Board, list[dict[int, Effect]]] | None:
        rules = self.variant.rules
        board = _shared_board(rules) if self.pair.mapped else None
        if board is None or rules.game.presence is None:
            return None
        title = rules.game.presence.title
        stopped = self.baseline.stopped, self.variant.stopped
        return board, cell_effects(self.pair, self.tally, board, title, not self.finished, stopped)

    def to_dict(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "bots": list(self.variant.bots),
            "seed": self.variant.seed,
            "unfinished": {
                "baseline": self.baseline.unfinished,
                "variant": self.variant.unfinished,
            },
            "games_changed": self.games_changed,
            "games_changed_ci": self.tried.changed.ci,
            "uses": [use.to_dict() for use in self.uses],
            "bots_can_judge": not self._doubt,
            "summary": self.summary,
            "measures": {
                name: {
                    "baseline": finite(effect.baseline),
                    "variant": finite(effect.variant),
                    "difference": finite(effect.difference),
                    "ci": effect.change.ci,
                    "verdict": effect.verdict,
                }
                for name, effect in self._offered.items()
                if name != LOSSES.name or name in self.effects
            },
        }

    def to_frame(self) -> "pd.DataFrame":
        """A row for each measure."""
        columns = "baseline", "variant", "difference", "low", "high", "verdict"
        rows = ((it.baseline, it.variant, *it.change, it.verdict) for it in self.effects.values())
        measures = {name: effect.measure for name, effect in self.effects.items()}
        return measure_frame(measures, (dict(zip(columns, row)) for row in rows))

    @property
    def heading(self) -> str:
        return pair_notes.heading(self.baseline, self.variant)

    def by_seat_table(self) -> list[Block]:
        """The own counts that both sides keep by seat."""
        old, new = self.baseline.layout, self.variant.layout
        fewest = min(old, new, key=lambda it: it.players)
        shared = dataclasses.replace(fewest, own=tuple(it for it in new.own if it in old.own))
        return seat_table(shared, lambda it: " → ".join(self[it.name].shown))

    def blocks(self) -> list[Block]:
        def pictures() -> h.Node:
            scene = self.heatmap()
            return [*map(picture, self.charts().values()), svg(scene, 260) if scene else None]

        def legend() -> h.Node:
            return h.p[scene.status] if (scene := self.heatmap()) else None

        effects = self.effects.values()
        table = document.table(
            ["Measure", *self.titles, "Change (interval)", "Verdict"],
            ([it.measure.title, *it.shown, it.change_text, it.words] for it in effects),
            (f"{it.measure.definition} In Python: {it.measure.name}" for it in effects),
        )
        table += self.by_seat_table()
        remarks = [*self.warnings, *about_bots(self.variant.rules.game, self.variant.bots)]
        verdict = " ".join([self.summary, *self.tried.sentences])
        blocks = laid_out(self.heading, pictures, table, remarks, verdict)
        return [*blocks, document.on_screen(legend)]
