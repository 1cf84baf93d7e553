"""`tune`: the smallest change that reaches a designer's goals, confirmed on fresh seeds."""

import dataclasses
import math
import numbers
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from workbench.documents import document
from workbench.documents.document import Block
from workbench.engine.bots.seats import Bots
from workbench.engine.bots.table import checked_seed
from workbench.engine.rulesets.ruleset import RuleSet, checked_rules
from workbench.engine.rulesets.wording import rules_title

from .. import GAMES
from ..charts.model import BASELINE_COLOR, VARIANT_COLOR, Chart, Histogram
from ..charts.pictures import picture
from ..display import RunResult, changes_named, laid_out, measure_frame, rules_named
from ..effects import Effect, negligible
from ..run.dispatch import checked_games, workers_for
from ..run.progress import Progress, metered
from ..run.schooling import shows_learning
from ..run.workers import whole_number
from ..simulation import Simulation, charts_of
from ..stats.intervals import apart, finite
from ..stats.measures import DRAWS, LOSSES, UNFINISHED, Measure, needs_details
from ..stats.unfinished import CLOUDED
from ..verdict import side_effects, side_sentences
from .axes import Vary, axes_of
from .goals import Goal, Goals, Status, goals_of
from .points import PointRunner
from .search import CORRECTIONS, CandidateSearch, searchable

if TYPE_CHECKING:
    import pandas as pd

    from workbench.files.atomic import FilePath

_TRIALS, _TRIALS_A_KEY, _MOST_TRIALS = 20, 12, 10_000
_FINALISTS = 3
_MORE_GAMES = 4
"""The finalists and the confirmation play this many times the games of a trial."""
_CONFIRMATION = 2 + _MORE_GAMES
"""In runs of a finalist's size: two of them, and perhaps a longer one."""
_SEEDS_APART = 1_000_000
_FLOAT_STEPS = 100
_WORDS = {"reached": "reached", "missed": "not reached", "undecided": "can't tell yet"}


@shows_learning
def tune(
    rules: RuleSet,
    vary: Vary,
    goals: Goals,
    games: int = GAMES,
    bots: Bots = "heuristic",
    seed: int = 0,
    *,
    trials: int | None = None,
    jobs: int | None = None,
    scheduler: Any = None,
    resume: bool = True,
    progress: Progress = True,
    cancel: threading.Event | None = None,
    on_lead: Callable[[Simulation], object] | None = None,
) -> "Tuning":
    """Search for the smallest change to the keys in `vary` that reaches the `goals`.

    `vary` is as in `sweep`, and a tuple of two numbers is a range too. `goals` maps a measure to a
    number or a `(low, high)`. Each of up to `trials` candidates plays `games` games. The best few
    play again on a second seed, since the luckiest looks best, and the winner of those is judged
    on a third. Check `reached`: the closest values are returned either way. `on_lead` is given the
    games of each candidate that is the best so far, which nothing has confirmed yet.
    """
    games, seed = checked_games(games), checked_seed(seed)
    axes = axes_of(checked_rules(rules), _with_ranges(vary), _FLOAT_STEPS)
    axes = [searchable(axis, rules[axis.key]) for axis in axes]
    aims = goals_of(rules, goals)
    details = needs_details(rules, goals)
    usual = _usual_trials(len(axes))
    trials = usual if trials is None else whole_number("trials", trials, _MOST_TRIALS)
    candidates = math.prod(len(axis.values) for axis in axes)
    more = games * _MORE_GAMES
    second_seed, third_seed = ((seed + _SEEDS_APART * stage) % 2**63 for stage in (1, 2))

    with (
        workers_for(jobs, scheduler) as workers,
        metered(progress, "Tuning", most_games(games, len(axes), trials, candidates)) as meter,
    ):
        runner = PointRunner(bots, details, workers, meter, cancel, resume)
        search = CandidateSearch(rules, axes, aims, runner, games, seed, on_lead)
        finalists = [*search.run(trials)[:_FINALISTS], search.origin]
        meter.expect(most_games(games, len(axes), 0, candidates))
        best = search.choose(finalists, more, second_seed)
        meter.expect(_CONFIRMATION * more)
        before, after = runner.all([rules, best], more, third_seed)
        statuses = {aim.status(aim.found(after)) for aim in aims if not aim.clouded(after)}
        if "undecided" in statuses and "missed" not in statuses:
            (after,) = runner.all([best], more * _MORE_GAMES, third_seed)
        else:
            meter.expect(0)
            meter.advance(0)
    values = {axis.key: best[axis.key] for axis in axes}
    return Tuning(values, aims, before, after, search.played, runner.resumed)


def most_games(
    games: int, keys: int, trials: int | None = None, candidates: int = _MOST_TRIALS
) -> int:
    """All that a search over this many keys may play, with `games` for each trial."""
    trials = _usual_trials(keys) if trials is None else trials
    # At most one run is for each key put back.
    last_runs = min(_FINALISTS + 1 + CORRECTIONS + keys, candidates) + _CONFIRMATION
    return (min(trials, candidates) + last_runs * _MORE_GAMES) * games


def _usual_trials(keys: int) -> int:
    return _TRIALS + _TRIALS_A_KEY * keys


def _with_ranges(vary: Vary) -> Vary:
    def spanned(given: Any) -> Any:
        pair = isinstance(given, tuple) and len(given) == 2
        if pair and all(isinstance(x, numbers.Real) and not isinstance(x, bool) for x in given):
            return "..".join(f"{end:.12f}" for end in given)
        return given

    return {key: spanned(it) for key, it in vary.items()} if isinstance(vary, Mapping) else vary


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Tuning(RunResult):
    """`before` and `result` are the old and the new rules, on a seed that the search never saw."""

    values: dict[str, Any]
    goals: Sequence[Goal]
    before: Simulation
    result: Simulation
    trials: int
    resumed: int

    @property
    def rules(self) -> RuleSet:
        """The tuned rules, with what was found in their notes."""
        found = self.result.rules
        notes = [found.notes, self.summary, *self.lines, f"Confirmation: {self.result.run_named}."]
        return found.named(f"{found.name}, tuned" * bool(found.name), "\n".join(notes).strip())

    @property
    def statuses(self) -> dict[str, Status]:
        return {goal.measure.name: goal.judged(self.result) for goal in self.goals}

    @property
    def reached(self) -> bool:
        return all(status == "reached" for status in self.statuses.values())

    @property
    def summary(self) -> str:
        """Whether the goals were reached, by what change, and with what side effects."""
        return " ".join([self._outcome, *side_sentences(self._side_effects)])

    @property
    def _side_effects(self) -> list[Effect]:
        """Where the two runs' intervals lie apart, on measures that no goal speaks of."""
        before, after = self.before, self.result
        layout, aimed = after.layout, [goal.measure for goal in self.goals]
        if before.layout.sides != layout.sides:
            return []
        mirrored = len(layout.sides) == 2 and any(it in aimed for it in layout.wins)
        if layout.spread in aimed or mirrored:
            aimed += layout.wins
        endings = [] if layout.sides.together else [DRAWS, LOSSES]
        turns = [] if any(it.length for it in aimed) else [after.measures["mean_turns"]]

        def effect(measure: Measure) -> Effect:
            old, new = before[measure.name], after[measure.name]
            sides, least = (old.value, new.value), negligible(measure, old.value)
            stopped, steady = (
                (before.stopped, after.stopped),
                old.low == old.high and new.low == new.high,
            )
            return Effect.judged(measure, sides, apart(new, old), least, stopped, steady)

        watched = [*layout.wins, *endings, UNFINISHED, *turns]
        return side_effects([effect(it) for it in watched if it not in aimed], layout)

    @property
    def _outcome(self) -> str:
        changes = changes_named(self.result.rules, self.result.rules.changes(self.before.rules))
        if self.reached:
            return f"Goal reached. {changes}." if changes else "Goal reached with no change."
        closest = f"Of {self.trials} tried, the closest was no change."
        if changes:
            closest = f"Of {self.trials} tried, this came closest. {changes}."
        if any(goal.clouded(self.result) for goal in self.goals):
            stopped = UNFINISHED.show(self.result.stopped.rate)
            return (
                f"Goal not reached, as {stopped} of games were stopped unfinished. {closest} "
                "Make the games end first, with a goal of no unfinished games."
            )
        if "missed" in self.statuses.values():
            return f"Goal not reached. {closest} Try wider ranges or other values."
        return f"Can't tell yet whether the goal is reached. {closest} More games would settle it."

    @property
    def lines(self) -> list[str]:
        """A sentence for each goal."""
        return [
            f"{title}: {status}. Wanted {wanted}. Was {before}, now {after}."
            for title, wanted, before, after, status in self._rows()
        ]

    def charts(self) -> dict[str, Chart | Histogram]:
        before = rules_title(self.before.rules), BASELINE_COLOR, self.before
        return charts_of([before, ("Tuned", VARIANT_COLOR, self.result)])

    def save(self, path: "FilePath") -> None:
        """Write the tuned rules as a variant file."""
        from workbench.files.variants import save_variant

        save_variant(self.rules, path)

    def to_dict(self) -> dict[str, Any]:
        goals = {
            goal.measure.name: {
                "wanted": [goal.low, goal.high],
                "before": finite(goal.found(self.before).value),
                "value": finite(goal.found(self.result).value),
                "ci": goal.found(self.result).ci,
                "status": self.statuses[goal.measure.name],
            }
            for goal in self.goals
        }
        result = self.result.to_dict()
        return {"values": self.values, "reached": self.reached, "goals": goals, "result": result}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each goal."""
        measures = {goal.measure.name: goal.measure for goal in self.goals}
        return measure_frame(measures, self.to_dict()["goals"].values())

    @property
    def heading(self) -> str:
        confirmed = f"Confirmed on a fresh seed: {self.result.run_named}"
        return f"{rules_named(self.before.rules)}, tuned. {confirmed}"

    def _rows(self) -> list[list[str]]:
        rows = []
        for goal, status in zip(self.goals, self.statuses.values()):
            sides = (goal.found(side).text(goal.measure) for side in (self.before, self.result))
            clouded = status == "undecided" and goal.clouded(self.result)
            words = CLOUDED if clouded else _WORDS[status]
            rows.append([goal.measure.title, goal.wanted, *sides, words])
        return rows

    @property
    def note(self) -> str:
        return self.result.note

    @property
    def warnings(self) -> list[str]:
        return [self.summary, *self.result.warnings]

    def blocks(self) -> list[Block]:
        head = ["Measure", "Goal", "Before (95% interval)", "Tuned (95% interval)", "Verdict"]
        table, charts = document.table(head, self._rows()), self.charts().values()
        return laid_out(self.heading, lambda: map(picture, charts), table, self.warnings)
