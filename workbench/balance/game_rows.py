"""`per_game`: a row for each game of a simulation."""

import dataclasses
import sys
import threading
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from workbench.engine.batch.outcomes import Batch, Numbers
from workbench.engine.bots.seats import Bots
from workbench.engine.rulesets.ruleset import RuleSet

from . import GAMES
from .run.dispatch import checked_games, run, workers_for
from .run.progress import Progress, metered
from .run.schooling import shows_learning
from .run.tally import Plan, RunTally
from .simulation import Simulation
from .stats.measures import WHOLE_WIN

if TYPE_CHECKING:
    import pandas as pd

Columns = dict[str, NDArray[Any]]


def per_game(
    rules: RuleSet,
    games: int = GAMES,
    bots: Bots = "heuristic",
    seed: int = 0,
    *,
    jobs: int | None = None,
    scheduler: Any = None,
    details: bool = False,
    progress: Progress = True,
    cancel: threading.Event | None = None,
) -> "pd.DataFrame":
    """The games of `simulate`, a row each: `number`, `turns`, `win_1`, …, `score_1`, …, own counts.

    A shared win is split, so the mean of `win_1` is the first seat's win rate. `details` adds
    `rounds`, `moves` and the own counts by seat, such as `idle_turns_1`.
    """
    result, frame = simulate_with_rows(
        rules, games, bots, seed,
        jobs=jobs, scheduler=scheduler, details=details, progress=progress, cancel=cancel,
    )  # fmt: skip
    # A frame has no place for what a simulation would remark.
    for line in filter(None, [result.note, *result.warnings] * (progress is True)):
        print(line, file=sys.stderr)
    return frame


@shows_learning
def simulate_with_rows(
    rules: RuleSet,
    games: int,
    bots: Bots,
    seed: int,
    *,
    jobs: int | None = None,
    scheduler: Any = None,
    details: bool = False,
    progress: Progress = True,
    cancel: threading.Event | None = None,
) -> tuple[Simulation, "pd.DataFrame"]:
    """What `simulate` and `per_game` give, from one run."""
    import pandas as pd

    games = checked_games(games)
    plan = Plan.of(rules, bots, seed, details, cancel=cancel)
    with workers_for(jobs, scheduler) as workers, metered(progress, "Simulating", games) as meter:
        report = run(_Keeping(plan), games, workers, meter, cancel)
    pieces = report.summary.pieces
    frame = pd.DataFrame({name: np.concatenate([x[name] for x in pieces]) for name in pieces[0]})
    return Simulation.of(rules, plan, report.summary.tally, report.seconds), frame


@dataclasses.dataclass(frozen=True, eq=False)
class _KeptGames:
    tally: RunTally
    pieces: list[Columns]

    def __add__(self, later: "_KeptGames") -> "_KeptGames":
        return _KeptGames(self.tally + later.tally, self.pieces + later.pieces)


@dataclasses.dataclass(frozen=True, eq=False)
class _Keeping:
    """The `GamesTask` of a plan whose games are kept."""

    plan: Plan

    @property
    def compiled(self) -> bool:
        return self.plan.compiled

    def prepare(self) -> None:
        self.plan.prepare()

    def play(self, first: int, count: int) -> _KeptGames:
        head, *rest = (self._play(*piece) for piece in self.plan.pieces(first, count))
        return sum(rest, head)

    def _play(self, first: int, count: int) -> _KeptGames:
        games = self.plan.job.play(first, count)
        terms = self.plan.layout.terms(games)
        columns = {name: it.copy() for name, it in self._columns(games, terms[0]).items()}
        return _KeptGames(RunTally.of(games, terms), [columns])

    def _columns(self, games: Batch, values: Numbers) -> Columns:
        layout = self.plan.layout
        measured = dict(zip((column.measure.name for column in layout.columns), values))
        seats = range(1, layout.players + 1)
        found: Columns = {"number": np.arange(len(games)) + games.first, "turns": games.turns}
        found |= {f"win_{seat}": measured[f"win_rate_{seat}"] / WHOLE_WIN for seat in seats}
        found |= {f"score_{seat}": games.scores[:, seat - 1] for seat in seats}
        found |= {count.name: measured[f"mean_{count.name}"] for count in layout.own}
        if layout.details:
            found |= {"rounds": games.rounds, "moves": games.moves}
            names = (f"{it.name}_{seat}" for it in layout.own if it.by_seat for seat in seats)
            found |= {name: measured[f"mean_{name}"] for name in names}
        return found
