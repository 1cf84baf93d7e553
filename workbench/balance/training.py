"""`train`: has a bot learn a game, and measures how good it is."""

import dataclasses
import threading
from typing import Any

from workbench.documents import document
from workbench.documents.document import Block, Run
from workbench.engine.batch.job import Job
from workbench.engine.batch.notes import Notes
from workbench.engine.bots.recipes import LEARNT, recipe_in
from workbench.engine.bots.seats import Bots, bot_title, lineup, styles
from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet, checked_rules
from workbench.errors import WorkbenchError

from . import GAMES
from .display import RunResult, bots_named, games_named, rules_named
from .exploit.arena import Arena, Bout
from .report.study.examples import ExampleGame
from .run.dispatch import checked_games, workers_for
from .run.progress import Progress, metered
from .run.schooling import shows_learning
from .stats.intervals import SAME_RATE, Estimate, Verdict, verdict
from .verdict import percent

_AGAINST_CHANCE = 0.1
"""Of the games. Random ones can be very long."""
_JUDGED = {
    "higher": "is stronger than", "lower": "is weaker than", "same": "is about as strong as",
    "undecided": "cannot be told from",
}  # fmt: skip


@shows_learning
def train(
    rules: RuleSet,
    games: int = GAMES,
    bots: Bots = "heuristic",
    seed: int = 0,
    *,
    learner: str = LEARNT,
    jobs: int | None = None,
    scheduler: Any = None,
    progress: Progress = True,
    cancel: threading.Event | None = None,
) -> "Training":
    """Have the `learnt` bot learn these rules, unless it has, and play it against `bots`.

    It takes each side in turn, in so many `games`. `learner` names it with settings, as in
    "learnt:effort=5". The other arguments are those of `simulate`.
    """
    rules, games = checked_rules(rules), checked_games(games)
    if not isinstance(learner, str) or learner in styles(rules.game) or not recipe_in(learner):
        raise WorkbenchError(f'The learner is named as in "learnt:effort=5", not {learner!r}.')
    rivals = lineup(rules.game, bots, rules.sides.of_seat)
    seed = Job(rules, learner, seed).seed
    counts = {("random",) * rules.players: max(1, round(games * _AGAINST_CHANCE)), rivals: games}
    bouts, notes = {}, Notes()
    with workers_for(jobs, scheduler) as workers, metered(progress, "Testing", 1, False) as meter:
        arenas = [Arena(rules, x, seed, workers, meter, cancel) for x in (rivals, *counts)]
        meter.expect(sum(map(arenas[0].deals, counts.values())))
        for seated, arena in {arena.bots: arena for arena in arenas}.items():
            bouts[seated], more = arena.confirming(learner, counts[seated])
            notes += more
    return Training(rules, learner, rivals, seed, bouts, notes)


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Training(RunResult):
    """`win_rate` is the learnt bot's among `bots` or, without rivals, that of a table of its kind.

    `verdict` says whether that is "higher", "lower" or the "same" as theirs in its place.
    """

    rules: RuleSet
    learner: str
    bots: tuple[str, ...]
    seed: int
    bouts: dict[tuple[str, ...], Bout]
    notes: Notes

    @property
    def note(self) -> str:
        return str(self.notes)

    @property
    def win_rate(self) -> Estimate:
        return self._rate(self.bots)

    @property
    def verdict(self) -> Verdict:
        return verdict(self._rate(self.bots, 1, -1), SAME_RATE)

    def _rate(self, bots: tuple[str, ...], own: int = 1, theirs: int = 0) -> Estimate:
        sides = len(self.rules.sides)
        return Estimate(*(end / sides for end in self.bouts[bots].wins(sides, own, theirs)))

    @property
    def summary(self) -> str:
        game, rate = self.rules.game, self.win_rate
        others = bots_named(game, self.bots)
        wins = "{} ({} to {})".format(*map(percent, rate))
        usual = percent(self._rate(self.bots, 0, 1).value)
        return f"The {bot_title(game, self.learner)} {_JUDGED[self.verdict]} the {others}. " + (
            f"A table of its kind wins {wins} of games, and a table of theirs {usual}."
            if self.rules.sides.together
            else f"Among them it wins {wins} of games, where {usual} would be even."
        )

    def example_game(self) -> ExampleGame:
        _, side, outcome = self.bouts[self.bots].telling
        seats, sides = self.rules.sides.members[side], self.rules.sides
        bots = tuple(self.learner if n in seats else bot for n, bot in enumerate(self.bots))
        caption = f"{sides.names[side]} is played by the learnt bot."
        return ExampleGame(caption, self.rules, self.seed, bots, outcome)

    def example(self, cancel: threading.Event | None = None) -> Match:
        """A finished game: if there was one, a game that it won and the others did not."""
        return self.example_game().match(cancel)

    def _games(self, bots: tuple[str, ...]) -> int:
        return self.bouts[bots].pairs.cases * len(self.rules.sides)

    def to_dict(self) -> dict[str, Any]:
        def against(bots: tuple[str, ...]) -> dict[str, Any]:
            rate, usual = self._rate(bots), self._rate(bots, 0, 1).value
            return {
                "bots": list(bots), "games": self._games(bots), "win_rate": rate.value,
                "ci": rate.ci, "their_win_rate": usual,
            }  # fmt: skip

        return {
            "learner": self.learner, **against(self.bots), "seed": self.seed,
            "verdict": self.verdict, "summary": self.summary,
            "against_random": against(("random",) * self.rules.players),
        }  # fmt: skip

    def blocks(self) -> list[Block]:
        head = ["Against", "Games", "It wins (95% interval)", "They win in its place"]
        rows = [
            [
                bots_named(self.rules.game, bots), f"{self._games(bots):,}",
                "{:.1%} ({:.1%} to {:.1%})".format(*self._rate(bots)),
                f"{self._rate(bots, 0, 1).value:.1%}",
            ]
            for bots in self.bouts
        ]  # fmt: skip
        heading = f"{rules_named(self.rules)}: {games_named(self._games(self.bots))}"
        return [
            document.paragraph(Run(f"{heading}, seed {self.seed}", bold=True)),
            document.paragraph(self.summary),
            *document.table(head, rows),
        ]
