"""Where a learner is in a course. The board's clicks go to the lesson's try."""

from workbench.documents.markdown import escaped
from workbench.engine.bots.seats import bot_title
from workbench.engine.play.choices import Choice, pointed_at
from workbench.engine.play.history import Moment
from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import IllegalChoiceError
from workbench.kit import NONE
from workbench.teach.lessons.attempts import Attempt, Judgement
from workbench.teach.lessons.course import Course, titled
from workbench.teach.lessons.finale import GentleMatch, course_rules, finale_rules
from workbench.teach.lessons.progress import Progress
from workbench.teach.lessons.solver import Prepared, judged, prepare
from workbench.teach.stage import layer_named

from ..core.session import Session
from ..play.controller import Play
from ..play.passing import StandingPass


class Tutor(Play):
    """`place` counts lessons from 0. The place after the last is the closing game."""

    def __init__(self, rules: RuleSet, course: Course) -> None:
        super().__init__(Session(Match(rules, 1)))
        self.variant, self.course, self.place = rules, titled(course, rules), 0
        self.taught = course_rules(course, rules)
        """The rules of the course as a whole. Each lesson starts from `variant`."""
        self.progress, self.restarts = Progress(course), 0
        self.advice = ""
        """A hint that was asked for, in Markdown."""
        self.shown_how = False
        self._prepared: dict[int, Prepared] = {}
        self._games = 0
        self.session.watch(self._tick_the_game, "match")

    def _tick_the_game(self) -> None:
        if self.finished:
            self.solved.add(self.place)

    @property
    def solved(self) -> set[int]:
        return self.progress.solved

    @property
    def finished(self) -> bool:
        """Whether the closing game has come to its end."""
        return self.in_finale and self.session.match.over

    @property
    def pause(self) -> str:
        if self.can_play:
            return self.result if self.finished else ""
        if self.attempt is None:
            return "This lesson cannot be played under these rules."
        if self.shown_how:
            return "That is one answer. Now try it yourself."
        return "Solved!" if self.attempt.verdict.outcome == "solved" else "That try is over."

    @property
    def result(self) -> str:
        match = self.session.match
        if match.unfinished or not match.winners or match.rules.sides.together:
            return match.prompt
        if 1 in match.winners:
            return "You win!" if match.winners == [1] else f"You share the win! {match.prompt}"
        return f"{match.prompt} Better luck next time."

    @property
    def in_finale(self) -> bool:
        return self.place == len(self.course.lessons)

    @property
    def attempt(self) -> Attempt | None:
        return None if self.in_finale else self.prepared(self.place).attempt

    @property
    def can_play(self) -> bool:
        return self.in_finale or (self.attempt is not None and not self.attempt.ended)

    @property
    def bots_are_due(self) -> bool:
        return self.in_finale and super().bots_are_due

    @property
    def standing_pass(self) -> StandingPass | None:
        return super().standing_pass if self.in_finale else None

    @property
    def offered(self) -> list[Choice]:
        return super().offered if self.can_play else []

    def prepared(self, place: int) -> Prepared:
        if place not in self._prepared:
            self._prepared[place] = prepare(self.course.lessons[place], self.variant)
        return self._prepared[place]

    def begin(self, place: int) -> None:
        """Start a lesson afresh, or deal a closing game."""
        session, finale = self.session, self.course.finale
        self.place, self.advice, self.shown_how, self._narrowed = place, "", False, None
        if attempt := self.attempt:
            attempt.restart()
            match, session.open_hands = attempt.match, attempt.lesson.open_hands
            session.people, session.layer = {attempt.learner - 1}, attempt.layer
        else:
            self._games += self.in_finale
            match = GentleMatch(finale_rules(finale, self.taught), self._games, finale.slips)
            session.people, session.open_hands = {0}, False
            session.layer = layer_named(match.rules, finale.layer)
        session.open(match)
        session.changed("game")  # Another try is a new game, though its match is the same.
        if self.in_finale:
            self.let_bots_reply()

    def play_again(self, seed: int | None = None) -> None:
        self.begin(self.place)

    def start_again(self) -> None:
        """Clear every tick, and go to the first lesson."""
        solved, place = set(self.solved), self.place

        def take_back() -> None:
            self.solved.update(solved)
            self.begin(place)

        self.solved.clear()
        self.restarts += 1
        self.begin(0)
        self.session.tell("The course has started again.", offer=("Undo", take_back))

    def choose(self, name: str) -> None:
        self.advice = ""
        if self.in_finale:
            super().choose(name)
        elif attempt := self.attempt:
            if judged(attempt, name, self.prepared(self.place).solution).outcome == "solved":
                self.solved.add(self.place)
            self.session.changed("match")

    def point(self, square: int = NONE, card: str = "") -> None:
        """A tap is how a finger reads a square's details, so one that is no choice is no fault."""
        reading = not card and not pointed_at(self.session.match.now.options, square, card)
        if not self.can_play or (reading and self.session.scene.hover.get(square)):
            return
        try:
            super().point(square, card)
        except IllegalChoiceError as error:
            if self.attempt is None:
                raise
            self.advice = ""
            self.attempt.refused(error)
            self.session.changed("match")

    def cancel_move(self) -> None:
        if attempt := self.attempt:
            self.advice, attempt.verdict = "", Judgement("open")
        super().cancel_move()

    def _move_start(self) -> Moment:
        """A lesson may begin in the middle of a move."""
        start, attempt = super()._move_start(), self.attempt
        return attempt.start if attempt and start.decisions < attempt.start.decisions else start

    def undo(self) -> None:
        self.advice = ""
        if attempt := self.attempt:
            attempt.undo()
            self.session.changed("match")
        elif self.in_finale:
            super().undo()
            self.let_bots_reply()

    def go_to(self, moment: Moment) -> None:
        """A lesson's log is only to read."""
        if self.in_finale:
            super().go_to(moment)
            self.let_bots_reply()

    def advise(self) -> None:
        match = self.session.match
        if self.attempt:
            self.advice = self.attempt.next_hint()
        elif self.in_finale and self.offered:
            value = match.think("heuristic").value
            choice = next(choice for choice in match.choices if choice.value == value)
            bot = bot_title(self.session.game, "heuristic")
            self.advice = escaped(f"The {bot} would choose: {match.named(choice.label)}")
        self.session.changed("match")

    def show_how(self) -> None:
        """Play the solution. The lesson counts as solved only once the learner has played it."""
        if attempt := self.attempt:
            attempt.restart()
            for choice in self.prepared(self.place).solution:
                attempt.choose(choice)
            self.advice, self.shown_how = "", True
            self.session.changed("match")
