"""The reader's game, with its clock and its answers. It is kept as the file that they send."""

import dataclasses
import datetime
import json
import time
import uuid
from collections.abc import Sequence

from workbench.engine.play.bot_decision import Thought
from workbench.engine.play.history import Moment
from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.formats import check_format, game_of
from workbench.files.recording import Feedback, GivenAnswer, Recording, match_json
from workbench.files.saved_games import SAVED_GAME, SavedMatch
from workbench.files.validation import validated
from workbench.teach.lessons.course import Finale
from workbench.teach.lessons.finale import slipping

from ..core.session import Session
from ..core.tasks import Task
from ..play.controller import Play
from .guest import Guest

PERSON, GENTLE = "person", "gentle"
LONGEST_PAUSE = 300
"""Seconds. Whoever takes longer over one decision has left the table."""
GAME = "game "
"""With its id, the name that each game is kept under."""
_PRESENT, _BEGUN, _SENDER = "present", "begun", "sender"


@dataclasses.dataclass(frozen=True)
class Sitter:
    name: str
    kind: str
    """`PERSON`, `GENTLE` or a bot's name."""


class Sitting(Play):
    """Until the first game is `begun`, the session holds a match that nobody sees."""

    def __init__(self, guest: Guest) -> None:
        super().__init__(Session(Match(guest.variant)))
        self.guest, self.begun = guest, False
        self.choosing = True
        """Whether the reader is setting up a new game."""
        self.feedback = self._blank([1])
        self._clock: float | None = None
        self._saving: Task | None = None
        self.session.set_baseline(guest.baseline)
        self.session.tasks.run(self._resume)
        self.session.watch(self._count_time, "match")

    @property
    def sender(self) -> str:
        return self.guest.kept.get(_SENDER, "")

    def begin(self, rules: RuleSet, sitters: Sequence[Sitter], seed: int, hidden: bool) -> None:
        people, gentle = (
            [seat for seat, x in enumerate(sitters, 1) if x.kind == kind]
            for kind in (PERSON, GENTLE)
        )
        if not people:
            raise WorkbenchError("Give at least one seat to a person.")
        bots = ["heuristic" if x.kind in (PERSON, GENTLE) else x.kind for x in sitters]
        match = Match(rules, seed, bots, names=[x.name for x in sitters])
        self.save()
        sent = self.guest.variant
        changed = {x: sent[x] for x in self.guest.parcel.changeable if rules[x] != sent[x]}
        # Answers that were given before any move belong to the first game that is played.
        root = self.session.match.root
        unplayed = not (root.children or root.note) and self.feedback
        self.feedback = self._blank(people).model_copy(
            update={"gentle": gentle, "hidden": hidden, "sent": changed}
            | ({"id": unplayed.id, "answers": unplayed.answers} if unplayed else {})
        )
        self._sit_down(match)
        self.touch()

    def play_again(self, seed: int | None = None) -> None:
        self.choosing = True
        self.session.changed("place")

    def think(self, match: Match, moment: Moment) -> Thought:
        thought, people = super().think(match, moment), self.session.people
        if moment.state.player + 1 not in self.feedback.gentle:
            return thought
        return slipping(thought, moment, match.seed, Finale().slips, people)

    @property
    def undo_target(self) -> Moment | None:
        """Where the last person to decide began that move."""
        target = None
        for moment in reversed(self.session.match.now.past()):
            made = moment.decision
            if target and (moment.ends_move or not made or made.player != target.state.player):
                break
            if made and made.player in self.session.people:
                target = moment.parent
        return target

    def undo(self) -> None:
        """The line that is left stays in the file, with any comments on it."""
        if target := self.undo_target:
            self.feedback.undos += 1
            self.go_to(target)

    def answer(self, question: str, answer: str) -> None:
        given = {x.question: x.answer for x in self.feedback.answers} | {question: answer}
        self.feedback.answers = [
            validated(GivenAnswer, {"question": x.text, "answer": given[x.text]})
            for x in self.guest.parcel.questions
            if given.get(x.text, "").strip()
        ]
        self.touch()

    def sign(self, sender: str) -> None:
        self.guest.keep(_SENDER, sender[:100])
        self.touch()

    def touch(self) -> None:
        """Keep the game, once the page has been told what else has changed."""
        self.feedback.changed = time.time()
        if self._saving is None:
            self._saving = self.session.background(lambda task: task.post(self.save))

    def save(self) -> None:
        self._saving, self.feedback.sender = None, self.sender
        if self.begun or self.feedback.answers:
            self.guest.keep(GAME + self.feedback.id, self.text())
            self.guest.keep(_PRESENT, self.feedback.id)
            self.guest.keep(_BEGUN, "yes" * self.begun)

    def text(self) -> str:
        feedback = self.feedback.model_dump(mode="json", exclude_defaults=True)
        return match_json(self.session.match, {**SAVED_GAME.header, "feedback": feedback})

    def _blank(self, people: list[int]) -> Feedback:
        return Feedback(id=uuid.uuid4().hex, date=datetime.date.today(), people=people)

    def _sit_down(self, match: Match) -> None:
        session, people = self.session, self.feedback.people
        self.begun, self.choosing, self._clock = True, False, None
        session.people = {seat - 1 for seat in people}
        session.open(match)
        session.earlier.clear()
        session.show_hands(len(people) > 1 and not self.feedback.hidden)
        session.changed("place")
        self.let_bots_reply()

    def _resume(self) -> None:
        if text := self.guest.kept.get(GAME + self.guest.kept.get(_PRESENT, "")):
            check_format(data := json.loads(text), SAVED_GAME)
            game, record = game_of(data, self.session.game), validated(Recording, data)
            assert record.feedback
            match, self.feedback = SavedMatch(game, record), record.feedback
            if self.guest.kept.get(_BEGUN):
                self._sit_down(match)

    def _count_time(self) -> None:
        now, since = time.time(), self._clock
        self._clock = now if self.begun and not self.session.match.over else None
        if since is not None:
            self.feedback.seconds += round(min(max(0, now - since), LONGEST_PAUSE), 2)
        if self.begun:
            self.touch()
