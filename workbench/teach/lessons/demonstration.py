"""A lesson from a demonstration: the teacher picks a position and plays the answer."""

import contextlib
import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from workbench.documents.markdown import escaped
from workbench.engine import views
from workbench.engine.play.history import Moment
from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.positions import position_of, position_to_dict
from workbench.files.validation import validated
from workbench.kit import NONE

from ..glossary import names_given
from ..templates import literal
from .attempts import Attempt
from .course import Lesson, LessonGoal

EXACT = "Make exactly these choices"
"""The goal that takes them in any order that comes to the same."""


class Demonstration:
    """What was played from `start` to where the match stands, up to the learner's last move and
    the answers to it within that turn."""

    def __init__(self, match: Match, start: Moment) -> None:
        self.match, self.start, self.rules = match, start, start.rules
        self.player = start.state.player
        line = match.now.past()
        if start not in line:
            raise WorkbenchError("The game has left the lesson's position. Start the lesson again.")
        played = line[line.index(start) + 1 :]
        if any(not moment.decision for moment in played):
            raise WorkbenchError("The rules or the position changed. Start the lesson again.")
        self.own = [m for m in played if m.decision and m.decision.player == self.player]
        if not self.own:
            raise WorkbenchError(f"Play the answer on the board, as {match.names[self.player]}.")
        last, turn, end = self.own[-1], _asked(self.own[-1]).turns, played[-1].state
        if end.moves == _asked(last).moves and not end.over:
            raise WorkbenchError("Finish the move on the board.")
        later = played[played.index(last) + 1 :]
        self.played = played[: played.index(last) + 1] + [
            m for m in later if _asked(m).turns == turn
        ]

    @property
    def solution(self) -> list[str]:
        return _names(self.own)

    def goals(self) -> dict[str, tuple[LessonGoal, ...]]:
        """What the answer brought about, each as a goal that a lesson could ask for."""
        game, end = self.rules.game, self.played[-1].state
        found: dict[str, tuple[LessonGoal, ...]] = {}
        if self.player + 1 in self.played[-1].winners:
            found["Win the game"] = (LessonGoal(win=True),)
        measures = {"score": (game.score_title, views.scores)} if game.score else {}
        if game.standing:
            measures["standing"] = game.standing.title, _standings
        for key, (title, values) in measures.items():
            old, new = (values(self.rules, x)[self.player] for x in (self.start.state, end))
            if new > old:
                reason = f"{escaped(title)}: {{{{ after.{key} }}}}, and the task needs {new}."
                check = LessonGoal(check=f"after.{key} >= {new}", otherwise=reason)
                found[f"Raise “{title}” to {new} or more"] = (check,)
        for moment in self.own:
            if moment.decision and (action := moment.decision.choice.action):
                found[f"Take the action “{action}”"] = (LessonGoal(action=action),)
        for event in (event for moment in self.played for event in moment.events if event.rule):
            found[f"Bring the rule “{event.rule}” into play"] = (LessonGoal(rule=event.rule),)
        for made in (moment.decision.choice for moment in self.own if moment.decision):
            if made.square != NONE and len(self.own) > 1:
                found[f"Choose “{made}”"] = (LessonGoal(choice=literal(str(made))),)
        found[EXACT] = (LessonGoal(like_solution=True),)
        return found

    def lesson(
        self,
        title: str,
        task: str,
        goals: Sequence[str],
        idea: str = "",
        hints: Sequence[str] = (),
        keep_values: bool = True,
    ) -> Lesson:
        """`goals` are keys of `goals()`. `keep_values` fixes the variant's changes in it."""
        offered = self.goals()
        words = {"title": title, "task": task, "idea": idea, "hints": hints}
        return self.answering(words, [x for name in goals for x in offered[name]], keep_values)

    def answering(
        self,
        words: Mapping[str, Any],
        goals: Sequence[LessonGoal],
        keep_values: bool = True,
        old: Lesson | None = None,
    ) -> Lesson:
        """A lesson with this answer. An `old` one keeps its own table, if the answer fits that."""
        asked = [_asked(moment) for moment in self.own]
        answer = {
            **_given(words, goals),
            "called": (old.called if old else {}) | names_given(self.rules),
            "solution": _literal(self.solution),
            "replies": _literal(_names([m for m in self.played if m not in self.own])),
            "moves": len({state.moves for state in asked}),
            "turns": len({state.turns for state in asked}),
        }  # fmt: skip
        fixed = {
            "players": self.rules.players,
            "set": _literal(self._changes() if keep_values else {}),
        }
        fixed |= old.model_dump(include={"layer", "open_hands", "bot", "needs"}) if old else {}
        own = [old.model_dump(exclude={"wrong"})] if old else []
        for stage in itertools.chain(own, (fixed | x for x in self._stages())):
            lesson = validated(Lesson, stage | answer)
            if attempt := self._replayed(lesson):
                _check_formulas(attempt)
                return _with_wrong(lesson, old.wrong, attempt) if old else lesson
        if unmet := self._unmet(goals):
            raise WorkbenchError(f"This answer may not meet a goal. Untick “{goal_words(unmet)}”.")
        raise WorkbenchError(
            "This position cannot be set up again as it stands, as the rules changed on the way to "
            "it. Start the lesson at the beginning of a turn."
        )

    def _unmet(self, goals: Sequence[LessonGoal]) -> LessonGoal | None:
        """The first that this answer is not known to bring about."""
        met = [goal for offered in self.goals().values() for goal in offered]
        return next((goal for goal in goals if goal not in met), None)

    def _changes(self) -> dict[str, Any]:
        """A table with other rows is given whole, which holds under the variant as without it."""
        defaults, changed = self.rules.baseline(), [x.key for x in self.rules.changes()]
        tables = [key for key, setting in self.rules.controls().items() if setting.kind == "table"]
        if names_given(self.rules):  # One table may name the rows of another.
            whole = [x for x in tables if [*self.rules[x].items()] != [*defaults[x].items()]]
        else:
            whole = [x for x in tables if self.rules[x].keys() != defaults[x].keys()]
        single = [key for key in changed if not key.startswith(tuple(f"{x}." for x in whole))]
        return {key: self.rules[key] for key in (*single, *whole)}

    def _stages(self) -> Iterator[dict[str, Any]]:
        """Ways to set the table again, the one that best survives a tweak first."""
        if self.rules.game.position:
            with contextlib.suppress(WorkbenchError):
                position = position_to_dict(position_of(self.rules, self.start.state))
                yield {"position": _literal(position), **_chance(self.played)}
        line = self.start.past()
        first = max(n for n, moment in enumerate(line) if moment.kind in ("start", "edit"))
        laid, before = line[first].position, [m for m in line[first:] if m.decision]
        stage = {
            "position": _literal(position_to_dict(laid)) if laid else None,
            "seed": self.match.seed,
            "number": self.match.number,
            "before": _literal(_names(before)),
        }
        yield stage
        yield {**stage, "chance": dict(line[first].chance), **_chance([*before, *self.played])}

    def _replayed(self, lesson: Lesson) -> Attempt | None:
        """The lesson solved, if it offers the same choices and tells the same story."""
        try:
            attempt = Attempt(lesson, self.rules)
            if attempt.learner != self.player + 1 or attempt.start.options != self.start.options:
                return None
            solved = attempt.follow(lesson.solution).outcome == "solved"
        except WorkbenchError:
            return None
        same = all(a.events == b.events for a, b in zip(attempt.since_start(), self.played))
        return attempt if solved and same else None


def reworded(
    old: Lesson, words: Mapping[str, Any], goals: Sequence[LessonGoal], rules: RuleSet
) -> Lesson:
    """A saved lesson with other words and goals. One that `rules` cannot lay out goes unchecked."""
    lesson = validated(Lesson, old.model_dump() | _given(words, goals))
    try:
        attempt = Attempt(lesson, rules)
    except WorkbenchError:
        return lesson
    attempt.follow(lesson.solution)
    _check_formulas(attempt)
    return lesson


def goal_words(goal: LessonGoal) -> str:
    """A goal, as the end of "A right try must…"."""
    wordings = (
        (goal.rule, f"Bring the rule “{goal.rule}” into play"),
        (goal.no_rule, f"Keep the rule “{goal.no_rule}” out of play"),
        (goal.action, f"Take the action “{goal.action}”"),
        (goal.choice, f"Choose “{goal.choice}”"),
        (goal.like_solution, EXACT),
        (goal.win, "Win the game"),
        (goal.check, f"Avoid the verdict “{goal.otherwise}”"),
    )
    return next(words for asked, words in wordings if asked)


def _given(words: Mapping[str, Any], goals: Sequence[LessonGoal]) -> dict[str, Any]:
    fields: dict[str, Any] = {
        key: text.strip() if isinstance(text, str) else [x.strip() for x in text if x.strip()]
        for key, text in words.items()
    }
    for given, what in ((fields["title"], "title"), (fields["task"], "task"), (goals, "goal")):
        if not given:
            raise WorkbenchError(f"A lesson needs a {what}.")
    return fields | {"goals": goals}


def _check_formulas(attempt: Attempt) -> None:
    lesson, problems = attempt.lesson, list[str]()
    for text in (lesson.idea, lesson.task, *lesson.hints, lesson.success):
        attempt.worded(text, problems)
    if problems:
        raise WorkbenchError(f"A formula in the lesson's text fails: {problems[0]}")


def _with_wrong(lesson: Lesson, wrong: tuple[str, ...], attempt: Attempt) -> Lesson:
    """An earlier wrong try is kept if it is still one."""
    verdict = attempt.follow(wrong)
    still = verdict.outcome == "missed" or (verdict.outcome == "refused" and verdict.rule)
    return lesson.model_copy(update={"wrong": wrong}) if still else lesson


def _asked(moment: Moment) -> Any:
    assert moment.parent is not None
    return moment.parent.state


def _names(moments: Sequence[Moment]) -> list[str]:
    return [str(moment.decision.choice) for moment in moments if moment.decision]


def _standings(rules: Any, state: Any) -> list[int]:
    return [value for value, _ in views.standing(rules, state)]


def _chance(moments: Sequence[Moment]) -> dict[str, list[int]]:
    return {
        key: [outcome + 1 for moment in moments for outcome in moment.chance.get(stream, ())]
        for key, stream in (("dice", "dice"), ("draws", "cards"))
    }


def _literal(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _literal(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_literal(value) for value in data]
    return literal(data) if isinstance(data, str) else data
