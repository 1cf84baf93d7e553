"""A learner's try at a lesson. The real rules play it, and the lesson's goals judge it."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import Literal

from workbench.documents.markdown import escaped
from workbench.engine.play.history import Moment
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import IllegalChoiceError, WorkbenchError

from ..formulas import Calculator
from ..stage import Staged, step_of
from ..templates import fill, readings
from .course import Lesson, LessonGoal
from .same_outcome import come_to_the_same

MOST_REPLIES = 1000


@dataclasses.dataclass(frozen=True)
class Judgement:
    """`refused` leaves the try open, and `missed` ends it. `text` and `hint` are Markdown."""

    outcome: Literal["open", "refused", "missed", "solved"]
    text: str = ""
    rule: str = ""
    hint: str = ""


class Attempt(Staged):
    """One lesson under one variant. The learner is whoever decides when it starts."""

    def __init__(self, lesson: Lesson, variant: RuleSet) -> None:
        super().__init__(lesson, variant)
        if self.match.over:
            raise WorkbenchError(f"The game is over before it starts. {self.match.prompt}")
        self.lesson, self.learner = lesson, self.match.player
        self.idea, self.task = self.worded(lesson.idea), self.worded(lesson.task)
        self._variant, self.mistakes = variant, 0
        self.verdict = Judgement("open")

    @property
    def ended(self) -> bool:
        return self.verdict.outcome in ("missed", "solved")

    def worded(self, text: str, problems: list[str] | None = None) -> str:
        """One of the lesson's texts, with this variant's numbers."""
        return fill(text, self.names(self.learner), problems=[] if problems is None else problems)

    def choose(self, choice: str) -> Judgement:
        """Make one of the learner's decisions. A wrong try earns the next hint."""
        if self.ended:
            raise WorkbenchError("This try is over. Try again, or go on to another lesson.")
        try:
            return self._told(self.advance(choice))
        except IllegalChoiceError as error:
            return self.refused(error)

    def refused(self, error: IllegalChoiceError) -> Judgement:
        return self._told(Judgement("refused", escaped(str(error)), error.rule))

    def _told(self, verdict: Judgement) -> Judgement:
        wrong = verdict.outcome in ("refused", "missed")
        self.verdict = dataclasses.replace(verdict, hint=self.next_hint()) if wrong else verdict
        return self.verdict

    def next_hint(self) -> str:
        hints = self.lesson.hints
        self.mistakes += 1
        return self.worded(hints[min(self.mistakes, len(hints)) - 1]) if hints else ""

    def follow(self, script: Sequence[str]) -> Judgement:
        """A new try, up to its end or its first refusal."""
        self.restart()
        for entry in script:
            if self.choose(self.name_of(entry)).outcome != "open":
                break
        return self.verdict

    def restart(self) -> None:
        self.match.go_to(self.start)
        self.verdict = Judgement("open")

    def undo(self) -> None:
        """Take back the learner's last decision, with the replies to it."""
        if own := self.own_decisions():
            self.match.go_to(own[-1].parent or self.start)
        self.verdict = Judgement("open")

    def own_decisions(self) -> list[Moment]:
        return [
            m for m in self.since_start() if m.decision and m.decision.player == self.learner - 1
        ]

    def advance(self, choice: str) -> Judgement:
        """`choose` without hints. It depends only on where the match stands, so a search can go
        back and forth."""
        moves, turns = self.match.state.moves, self.match.turns
        self.match.play(choice, self.chance())
        self._let_others_play(within_move=moves)
        if self.match.state.moves == moves and not self.match.over:
            return Judgement("open")
        if self.lesson.judge != "move":
            self._let_others_play(turns if self.lesson.judge == "turn" else None)
        unmet = self._first_unmet()
        if unmet and self._may_go_on() and self.match.player != self.learner:
            self._let_others_play()
            unmet = self._first_unmet()
        if not unmet:
            return Judgement("solved", self.worded(self.lesson.success))
        if self._may_go_on():
            return Judgement("open")
        return Judgement("missed", self._reason(unmet), unmet.rule or unmet.no_rule)

    def give_up(self) -> Judgement:
        """End a try that has moves left, though none of them can meet its goals."""
        unmet = self._first_unmet() or self.lesson.goals[0]
        reason = f"{self._reason(unmet)} From here, the task can no longer be done."
        return self._told(Judgement("missed", reason, unmet.rule or unmet.no_rule))

    @property
    def moves_made(self) -> int:
        """The learner's whole moves in this try."""
        asked = {moment.parent.state.moves for moment in self.own_decisions() if moment.parent}
        return len(asked - {self.match.state.moves})

    def _may_go_on(self) -> bool:
        asked = [moment.parent.state for moment in self.own_decisions() if moment.parent]
        turns_ended = {state.turns for state in asked} - {self.match.turns}
        return (
            not self.match.over
            and self.moves_made < self.lesson.moves
            and len(turns_ended) < self.lesson.turns
        )

    def _let_others_play(
        self, within_turn: int | None = None, within_move: int | None = None
    ) -> None:
        match, replies = self.match, self.lesson.replies
        made = len(self.since_start()) - len(self.own_decisions())
        while not match.over and match.player != self.learner:
            if within_turn not in (None, match.turns) or within_move not in (
                None,
                match.state.moves,
            ):
                return
            if made >= MOST_REPLIES:
                raise WorkbenchError("The other players never hand the turn back.")
            if made < len(replies) and self.name_of(replies[made]) in match.choices:
                self.play(replies[made])
            else:
                self._play_bot()
            made += 1

    def _play_bot(self) -> None:
        match, thought = self.match, self.match.think(self.lesson.bot)
        minds = {**match.now.minds, match.player - 1: thought}
        match.play(next(c for c in match.choices if c.value == thought.value), self.chance())
        match.now.minds = minds

    def _first_unmet(self) -> LessonGoal | None:
        with step_of("its goal"):
            return next((goal for goal in self.lesson.goals if not self._holds(goal)), None)

    def _holds(self, goal: LessonGoal) -> bool:
        applied = {event.rule for moment in self.since_start() for event in moment.events}
        chosen = [moment.decision.choice for moment in self.own_decisions() if moment.decision]
        if goal.rule or goal.no_rule:
            return goal.rule in applied if goal.rule else goal.no_rule not in applied
        if goal.action:
            return any(choice.action == goal.action for choice in chosen)
        if goal.choice:
            # A choice's name may depend on the order: "Build with A", then "Add B".
            return any(name in chosen for name in readings(goal.choice, self.values)) or (
                goal.choice in self.lesson.solution and self._is_like_solution()
            )
        if goal.like_solution:
            return self._is_like_solution()
        if goal.win:
            return self.learner in self.match.winners
        return bool(Calculator().value(goal.check, self.names(self.learner)))

    def _is_like_solution(self) -> bool:
        own = self.own_decisions()
        return bool(own and self._solution) and come_to_the_same(own, self._solution)

    @functools.cached_property
    def _solution(self) -> list[Moment]:
        """The decisions of `solution`, or none if these rules do not let it be played out."""
        never = LessonGoal(check="false", otherwise="Not yet.")
        model = Attempt(self.lesson.model_copy(update={"goals": (never,)}), self._variant)
        model.follow(self.lesson.solution)
        own = model.own_decisions()
        return own if len(own) == len(self.lesson.solution) else []

    def _reason(self, goal: LessonGoal) -> str:
        if goal.otherwise:
            return self.worded(goal.otherwise)
        reasons = (
            (goal.rule, f"The rule “{goal.rule}” did not come into play."),
            (goal.no_rule, f"That brought the rule “{goal.no_rule}” into play."),
            (goal.action, f"That is legal, but the task calls for: {goal.action}."),
            (
                goal.choice or goal.like_solution,
                "That is legal, but it is not the move that the task asks for.",
            ),
            (goal.win, "That does not win the game."),
        )
        return escaped(next(reason for asked, reason in reasons if asked))
