"""Whether a lesson can still be solved under a variant, and how."""

import dataclasses
import heapq
import itertools
from collections.abc import Sequence

from workbench.documents.markdown import parse
from workbench.documents.text import as_text
from workbench.engine.play.history import Moment
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError

from ..templates import readings
from .attempts import Attempt, Judgement
from .course import Lesson

SEARCHED_DECISIONS = 1000
_LOOK_AHEAD = 100
"""The decisions that are searched while a learner waits."""


@dataclasses.dataclass(frozen=True)
class Prepared:
    """A lesson ready to try, with a `solution`, or else with the `obstacle` in plain words.

    `attempt` is None if the lesson cannot even be laid out.
    """

    attempt: Attempt | None
    solution: Sequence[str] = ()
    obstacle: str = ""


def prepare(lesson: Lesson, rules: RuleSet, budget: int = SEARCHED_DECISIONS) -> Prepared:
    """Lay a lesson out. If its own solution no longer works, search for another."""
    impossible = "These rules make this lesson impossible."
    try:
        attempt = Attempt(lesson, rules)
        verdict = attempt.follow(lesson.solution)
        played = [str(m.decision.choice) for m in attempt.own_decisions() if m.decision]
        solved = verdict.outcome == "solved"
        attempt.restart()
        solution, complete = (played, True) if solved else search(attempt, budget)
    except WorkbenchError as error:
        return Prepared(None, obstacle=f"{impossible} {error.in_words}")
    attempt.restart()
    attempt.mistakes = 0
    if solution:
        return Prepared(attempt, solution)
    if complete:
        obstacle = f"{impossible} No line of play meets its goal."
    else:
        obstacle = (
            "These rules may have made this lesson impossible: "
            f"a search of {budget:,} decisions found no solution."
        )
    if verdict.text:
        obstacle += f" The usual solution fails: {as_text(parse(verdict.text))}"
    return Prepared(attempt, obstacle=obstacle)


def judged(attempt: Attempt, choice: str, solution: Sequence[str]) -> Judgement:
    """Make a learner's decision. A move after which no line meets the goals is missed at once."""
    made = attempt.moves_made
    verdict, here = attempt.choose(choice), attempt.match.now
    played = [str(m.decision.choice) for m in attempt.own_decisions() if m.decision]
    on_course = played == list(solution[: len(played)])
    if verdict.outcome != "open" or attempt.moves_made == made or on_course:
        return verdict
    if len(attempt.match.choices) > _LOOK_AHEAD:
        return verdict
    try:
        rest, complete = search(attempt, _LOOK_AHEAD)
    except WorkbenchError:  # A line that the learner may never take has failed.
        return verdict
    finally:
        attempt.match.go_to(here)
    return attempt.give_up() if complete and not rest else verdict


def search(attempt: Attempt, budget: int) -> tuple[Sequence[str], bool]:
    """A solution from where the try stands or nothing, and whether every line was tried.

    Lines that stray least from the lesson's own solution come first: after a tweak, the answer is
    most often the old one with a card more or a square aside.
    """
    usual = {name for entry in attempt.lesson.solution for name in readings(entry, attempt.values)}
    order = itertools.count()
    waiting: list[tuple[int, int, int, Moment, tuple[str, ...]]] = []

    def branch(strayed: int, line: tuple[str, ...]) -> None:
        for choice in attempt.match.choices:
            longer = (*line, str(choice))
            rank = strayed + (choice not in usual)
            heapq.heappush(waiting, (rank, len(longer), next(order), attempt.match.now, longer))

    branch(0, ())
    while waiting and budget > 0:
        strayed, _, _, moment, line = heapq.heappop(waiting)
        attempt.match.go_to(moment)
        outcome = attempt.advance(line[-1]).outcome
        budget -= attempt.match.now.decisions - moment.decisions
        if outcome == "solved":
            return line, True
        if outcome == "open":
            branch(strayed, line)
    return (), not waiting
