"""Playing in a session: a person's choices, the bots' moves, undo and hints."""

import functools
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from workbench.engine.bots.seats import MOST_SIMULATIONS
from workbench.engine.play import choices
from workbench.engine.play.choices import Choice
from workbench.engine.play.history import Moment, Thought
from workbench.engine.play.match import Match
from workbench.errors import IllegalChoiceError
from workbench.kit import NONE

from ..core.session import Session
from ..core.tasks import Task
from .passing import StandingPass

Unit = Literal["move", "turn", "round"]
_REPLY_SECONDS, _AUTOPLAY_SECONDS, _REPAINT_SECONDS = 0.15, 0.35, 0.3
_HINT_EFFORT = 15
"""A hint searches this many times as long as the bot, so that it rates more of the choices."""
_THINKING = "Looking ahead for a hint…"


class Play:
    """The board, choices and timeline panels act through one of these.

    A lesson can subclass it and override `choose`, which every click and key ends in.
    """

    def __init__(self, session: Session, undo_leaves_game: bool = False) -> None:
        self.session = session
        self._bots: Task | None = None
        self._steps: list[Unit] = []
        """The step being played, then those asked for meanwhile."""
        self._narrowed: tuple[Moment, list[Choice]] | None = None
        self._hint: tuple[Moment, dict[int, tuple[float, int]]] | None = None
        self._hinting: tuple[Moment, Task] | None = None
        self._passing: StandingPass | None = None
        session.watch(self.stop, "game")
        session.watch(self._drop_late_hint, "match")
        if not undo_leaves_game:
            session.watch(session.actions.forget, "game")

    @property
    def busy(self) -> bool:
        return self._bots is not None

    @property
    def seated(self) -> list[int]:
        """The seats, from 0, that people have in this game."""
        return sorted(x for x in self.session.people if x < self.session.match.rules.players)

    @property
    def viewer(self) -> int | None:
        """The seat whose cards lie nearest: a lone person's, or else that of whoever decides."""
        seat = self.seated[0] if len(self.seated) == 1 else self.session.match.player - 1
        return seat if self.session.look.shows(seat) else None

    @property
    def pause(self) -> str:
        """What to say in place of the question, while a lesson takes no choice."""
        return ""

    @property
    def pause_buttons(self) -> list[tuple[str, str, bool]]:
        """As `Asked.buttons`."""
        return []

    @property
    def result(self) -> str:
        """How the game has ended, as its players would be told."""
        match = self.session.match
        won = [match.winners] == [[seat + 1] for seat in self.seated]
        return "You win!" if won and not match.unfinished else match.prompt

    @property
    def sees_choices(self) -> bool:
        session = self.session
        return session.look.shows(session.match.player - 1) and not (
            session.overlay or self._bot_is_deciding
        )

    @property
    def _bot_is_deciding(self) -> bool:
        return self.busy and not self._awaits_person(self.session.match.now)

    def _awaits_person(self, now: Moment) -> bool:
        return now.state.player in self.session.people and not self.passes(now)

    def passes(self, now: Moment) -> Choice | None:
        """The choice that the person has asked to have made for them."""
        passing = self._passing
        return passing.choice if passing and passing.answers(now) else None

    @property
    def standing_pass(self) -> StandingPass | None:
        """What `pass_until_turn` would do. People who share a screen each answer for themselves."""
        alone = self.seated == [self.session.match.player - 1] and self.sees_choices
        return StandingPass.on_offer(self.session.match.now) if alone else None

    def pass_until_turn(self) -> None:
        if passing := self.standing_pass:
            self._passing = passing
            self.choose(passing.choice)

    @property
    def next_holder(self) -> int | None:
        """The person, from 0, who has yet to take a shared screen."""
        session = self.session
        if session.look.viewers is None:
            return None
        return session.screen.next_holder(session.match.now, session.people)

    def hand_over(self) -> None:
        session = self.session
        if self.next_holder is not None:
            session.screen.take(session.match.now, session.people)
        session.changed("match")

    @property
    def offered(self) -> list[Choice]:
        """The legal choices, or those on the square or card just clicked if it had several."""
        if self.is_narrowed and self._narrowed:
            return self._narrowed[1]
        return self.session.match.choices if self.sees_choices else []

    @property
    def is_narrowed(self) -> bool:
        here = self._narrowed is not None and self._narrowed[0] is self.session.match.now
        return here and self.sees_choices

    @property
    def ratings(self) -> dict[int, tuple[float, int]]:
        """After `hint`: by each choice's value, its rating from 0 to 1 and its tries."""
        return self._hint[1] if self._hint and self._hint[0] is self.session.match.now else {}

    def choose(self, name: str) -> None:
        """Make a person's decision. The bots then play on to the next one."""
        match, before = self.session.match, self.session.match.now
        self._check_may_choose()
        self.stop()
        with self.session.actions.one():
            match.play(name)
            self.session.screen.decided(before, match.now)
            self.let_bots_reply()
        self.session.changed("match")

    def point(self, square: int = NONE, card: str = "") -> None:
        """A click on the board or on a card."""
        match = self.session.match
        self._check_may_choose()
        there = choices.pointed_at(match.now.options, square, card)
        if not there:
            what = "That card" if card else match.named(self.session.scene.board[square].name)
            raise IllegalChoiceError(f"{what} is not a choice now.")
        choices.allowed(there[0], match.names)
        if len(there) == 1 or _copies(there):
            self.choose(there[0])
        else:
            self._narrowed = match.now, there
            self.session.changed("match")

    def _check_may_choose(self) -> None:
        match = self.session.match
        match.check_not_over()
        if self.session.overlay:
            raise IllegalChoiceError("Play is paused while you set up the position.")
        if not self.sees_choices:
            advice = ' They begin with "Show my hand".' * (self.next_holder is not None)
            raise IllegalChoiceError(f"It is {match.names[match.player - 1]}'s decision.{advice}")

    @property
    def can_cancel(self) -> bool:
        return self.is_narrowed or self._move_start() is not self.session.match.now

    def cancel_move(self) -> None:
        """Take back a click that left several choices, or else all of a half-made move."""
        match, narrowed = self.session.match, self.is_narrowed
        before, self._narrowed = match.now, None
        if not narrowed and self.sees_choices:
            rules = match.rules
            match.take_back(self._move_start())
            match.tweak(rules)  # A tweak that was made meanwhile stays.
            self.session.screen.decided(before, match.now)
        self.session.changed("match")

    def _move_start(self) -> Moment:
        """It goes back over the present player's own decisions, but not over a roll or a draw."""
        start = moment = now = self.session.match.now
        while moment.parent and not moment.chance:
            mine = moment.decision and moment.decision.player == now.state.player
            if moment.kind != "tweak" and (moment.ends_move or not mine):
                break
            start, moment = moment.parent if mine else start, moment.parent
        return start

    def play_again(self, seed: int | None = None) -> None:
        self.session.new_game(seed)
        self.let_bots_reply()

    @property
    def bots_are_due(self) -> bool:
        """Whether a person is waiting for a bot's decision."""
        match = self.session.match
        return bool(self.seated) and not match.over and not self._awaits_person(match.now)

    def let_bots_reply(self) -> None:
        if self.bots_are_due:
            self._run(self._awaits_person, _REPLY_SECONDS)

    def step(self, unit: Unit) -> None:
        """Let the bots, those of people's seats too, play to the end of a move, turn or round."""
        if self._steps:
            self._steps.append(unit)
        else:
            self._play_steps([unit])

    def _play_steps(self, units: list[Unit]) -> None:
        start = self.session.match.now
        count = f"{units[0]}s"
        self._run(lambda now: getattr(now.state, count) != getattr(start.state, count), 0, units)

    def autoplay(self) -> None:
        self._run(lambda now: False, _AUTOPLAY_SECONDS)
        self.session.changed("match")

    def finish(self) -> None:
        self._run(lambda now: False, 0, hurries=type(self).think is Play.think)

    def stop(self, force: bool = False) -> None:
        """`force` also ends a hint and a rule that never returns, so must not wait for the lock."""
        task, self._bots, self._steps = self._bots, None, []
        if task:
            task.cancel(force)
        if force:
            self.cancel_hint()

    def undo(self) -> None:
        self.stop()
        self._passing = None
        self.session.undo()

    def redo(self) -> None:
        self.stop()
        self.session.redo()

    def go_to(self, moment: Moment) -> None:
        self.stop()
        self._passing = None
        self.session.go_to(moment)

    def hint(self) -> None:
        """Have the search bot rate the choices open now. Only one search runs at a time."""
        session, match = self.session, self.session.match
        moment = match.now
        self._check_may_choose()

        def work(task: Task) -> None:
            from workbench.engine.bots.compiled import engine_for

            effort = _HINT_EFFORT if engine_for(session.game).code else 1
            budget = min(MOST_SIMULATIONS, effort * session.game.search.simulations)
            if not task.cancelled.is_set():
                ratings = match.think(f"search:{budget}", moment).ratings
                task.post(lambda: paint(ratings))

        def paint(ratings: dict[int, tuple[float, int]]) -> None:
            self._hint, self._hinting = (moment, ratings), None
            session.tell("" if ratings else "There is only one legal choice.")
            session.changed("match")

        if not (self._hinting and self._hinting[0] is moment and self._hinting[1].running):
            self.cancel_hint()
            self._hinting = moment, session.background(work)
        session.tell(_THINKING, offer=("Cancel", self.cancel_hint))

    def cancel_hint(self) -> None:
        hinting, self._hinting = self._hinting, None
        if hinting:
            hinting[1].cancel(force=True)

    def _drop_late_hint(self) -> None:
        if self._hinting and self._hinting[0] is not self.session.match.now:
            self.cancel_hint()
            if self.session.notice and self.session.notice.text == _THINKING:
                self.session.tell("")

    def hide_hint(self) -> None:
        self._hint = None
        self.session.changed("match")

    def think(self, match: Match, moment: Moment) -> Thought:
        return match.think(moment=moment)

    def _run(
        self,
        arrived: Callable[[Moment], bool],
        pause: float,
        steps: Sequence[Unit] = (),
        hurries: bool = False,
    ) -> None:
        session, match = self.session, self.session.match
        match.check_not_over()
        self.stop()
        self._steps = list(steps)

        def repaint() -> None:
            session.changed("match")

        def play(thought: Thought) -> None:
            passed = self.passes(match.now)
            match.play(passed) if passed else match.play_bot(thought)

        def work(task: Task) -> Iterator[float]:
            painted = time.monotonic()
            foreseen: Iterator[Callable[[], None]] = iter(())
            try:
                while True:
                    yield pause * match.now.ends_move
                    if match.over:
                        break
                    moment, play_one = match.now, next(foreseen, None)
                    if play_one is None and hurries and not self._passing:
                        # The machine code may have come since the last decision.
                        play_one = next(foreseen := match.hurried(), None)
                    play_one = play_one or functools.partial(play, self.think(match, moment))
                    with session.tasks.lock:
                        if task.cancelled.is_set() or match.now is not moment:
                            continue
                        play_one()
                    if arrived(match.now):
                        break
                    due = pause or time.monotonic() - painted > _REPAINT_SECONDS
                    if match.now.ends_move and due:
                        painted = time.monotonic()
                        task.post(repaint, replace=True)
            finally:
                task.post(ended, replace=True)

        def ended() -> None:
            waiting = self._steps[1:]
            self._bots, self._steps = None, []
            if waiting and not match.over:
                self._play_steps(waiting)
            repaint()

        with session.actions.one(goes_on=True):
            self._bots = session.background(work)


def _copies(there: list[Choice]) -> bool:
    """Whether these are copies of one card, which `options` numbered to tell them apart."""
    return all(choice.startswith(f"{there[0]} (") for choice in there[1:])
