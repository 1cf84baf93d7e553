"""The reader's game, with its clock and its answers. It is kept as the file that they send."""

import dataclasses
import datetime
import json
import time
import uuid
from collections.abc import Sequence

from workbench.engine.play.history import Moment, Thought, told
from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import RuleError, WorkbenchError
from workbench.files.formats import check_format, game_of
from workbench.files.recording import LONGEST_REMARK, Feedback, GivenAnswer, Recording, match_json
from workbench.files.saved_games import SAVED_GAME, SavedMatch
from workbench.files.validation import validated
from workbench.gamecode.guard import EngineError
from workbench.kit import plural
from workbench.playtest.sharing.parcel import CODE
from workbench.teach.lessons.course import Finale
from workbench.teach.lessons.finale import slipping

from ..core.session import Session
from ..play.controller import Play
from .guest import Guest
from .shelf import GameShelf, KeptGame

PERSON, GENTLE = "person", "(gentle)"
"""A game may have a bot of its own that is named gentle."""
LONGEST_PAUSE = 300
"""Seconds. Whoever takes longer over one decision has left the table."""
_SENDER = "sender"
_FAULT = (
    "The game's rules have failed here, through no fault of yours. Please save the file under "
    "Feedback and send it, since it shows the designer what happened. Undo may let you go on."
)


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
        self.shelf, self._present = GameShelf(guest), f"present {guest.parcel.digest}"
        self._told_alone = ""
        self._clock: float | None = None
        self._saving = False
        self.session.set_baseline(guest.baseline)
        self.session.tasks.report = self._report
        self.session.tasks.run(self._resume)
        self._watching = False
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

    def choose(self, name: str) -> None:
        """One who must now pass the device on first reads what their move has shown them alone."""
        match, seat = self.session.match, self.session.match.player - 1
        made = len(match.now.past())
        super().choose(name)
        if not (self.session.look.shows(seat) or match.over):
            secrets = (x for x in match.now.past()[made].events if seat in x.insiders)
            self._told_alone = match.named(" ".join(told(x, [seat]) for x in secrets))
            self.session.changed("match")

    @property
    def pause(self) -> str:
        return self._told_alone and f"For your eyes only: {self._told_alone}"

    @property
    def pause_buttons(self) -> list[tuple[str, str, bool]]:
        return [("Hide this", "hand_over", True)]

    def hand_over(self) -> None:
        if self._told_alone:
            self._told_alone = ""
            self.session.changed("match")
        else:
            super().hand_over()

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
            self._told_alone = ""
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
        if not self._saving:
            self._saving = True
            self.session.background(lambda task: task.post(self.save))

    def save(self) -> None:
        self._saving, self.feedback.sender = False, self.sender
        if self.begun or self.feedback.answers or self.feedback.faults:
            self.shelf.put(self._label(), self.text())
            self.guest.keep(self._present, json.dumps([self.feedback.id, self.begun]))

    def text(self) -> str:
        feedback = self.feedback.model_dump(mode="json", exclude_defaults=True)
        return match_json(self.session.match, {**SAVED_GAME.header, "feedback": feedback})

    def _label(self) -> KeptGame:
        match, feedback = self.session.match, self.feedback
        comments = sum(bool(moment.note) for moment in match.root.tree())
        facts = [str(feedback.date), plural(round(feedback.seconds / 60), "minute")]
        facts += [plural(comments, "comment"), plural(len(feedback.answers), "answer")]
        title = match.prompt if match.over else "Not finished."
        return KeptGame(feedback.id, feedback.changed, title, " · ".join(facts))

    def _report(self, error: Exception) -> None:
        """A fault in the code means nothing to a reader, and so goes into their file."""
        if isinstance(error, RuleError | EngineError) or not isinstance(error, WorkbenchError):
            fault = str(error).replace(f"{CODE}/", "")[:LONGEST_REMARK] or repr(error)
            if fault not in self.feedback.faults:
                self.feedback.faults = [*self.feedback.faults, fault][-10:]
                self.touch()
            error = WorkbenchError(f"{_FAULT}\n({fault})")
        self.session.report(error)

    def _blank(self, people: list[int]) -> Feedback:
        return Feedback(id=uuid.uuid4().hex, date=datetime.date.today(), people=people)

    def _sit_down(self, match: Match) -> None:
        session, people = self.session, self.feedback.people
        self.begun, self.choosing, self._clock, self._told_alone = True, False, None, ""
        session.people = {seat - 1 for seat in people}
        session.open(match)
        session.earlier.clear()
        session.show_hands(len(people) > 1 and not self.feedback.hidden)
        session.changed("place")
        self.let_bots_reply()

    def _resume(self) -> None:
        id, begun = json.loads(self.guest.kept.get(self._present, '["", false]'))
        if text := self.shelf.text(id):
            check_format(data := json.loads(text), SAVED_GAME)
            game, record = game_of(data, self.session.game), validated(Recording, data)
            assert record.feedback
            match, self.feedback = SavedMatch(game, record), record.feedback
            if begun:
                self._sit_down(match)

    def _count_time(self) -> None:
        now, since = time.time(), self._clock
        self._clock = now if self.begun and not self.session.match.over else None
        if since is not None:
            self.feedback.seconds += round(min(max(0, now - since), LONGEST_PAUSE), 2)
        if self.begun and self._watching:  # Coming back to a game does not change it.
            self.touch()
        self._watching = True
