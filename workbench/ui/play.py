"""Playing in a session: a person's choices, the bots' moves, undo and hints."""

import time
import weakref
from collections.abc import Callable, Sequence
from typing import Literal

from workbench.engine import choices
from workbench.engine.choices import Choice
from workbench.engine.compiled import engine_for
from workbench.engine.history import Moment
from workbench.engine.seats import MOST_SIMULATIONS
from workbench.errors import IllegalChoiceError
from workbench.kit import NONE

from .session import Session
from .tasks import Task

Unit = Literal["move", "turn", "round"]
_REPLY_SECONDS, _AUTOPLAY_SECONDS, _REPAINT_SECONDS = 0.15, 0.35, 0.3
_HINT_EFFORT = 15
"""A hint searches this many times as long as the bot, so that it rates more of the choices."""


class Play:
    """The board, choices and timeline panels act through one of these.

    A lesson can subclass it and override `choose`, which every click and key ends in.
    """

    def __init__(self, session: Session) -> None:
        self.session = session
        self.autoplaying = False
        self._bots: Task | None = None
        self._steps: list[Unit] = []
        """The step being played, then those asked for meanwhile."""
        self._narrowed: tuple[Moment, list[Choice]] | None = None
        self._hint: tuple[Moment, dict[int, tuple[float, int]]] | None = None
        self._stops: weakref.WeakSet[Moment] = weakref.WeakSet()
        """Where the user acted, and so where undo and redo stop."""
        session.watch(self.stop, "game")

    @property
    def busy(self) -> bool:
        return self._bots is not None

    @property
    def sees_choices(self) -> bool:
        session = self.session
        return session.look.shows(session.match.player - 1) and not (
            session.overlay or self._bot_is_deciding
        )

    @property
    def _bot_is_deciding(self) -> bool:
        return self.busy and self.session.match.player - 1 not in self.session.people

    @property
    def awaits_handover(self) -> bool:
        """Whether the person who decides has yet to take a shared screen."""
        session, player = self.session, self.session.match.player - 1
        return player in session.people and not session.look.shows(player)

    def hand_over(self) -> None:
        self.session.at_screen = self.session.match.player - 1
        self.session.changed("match")

    @property
    def offered(self) -> list[Choice]:
        """The legal choices, or those on the square or card just clicked if it had several."""
        if self.is_narrowed and self._narrowed:
            return self._narrowed[1]
        return self.session.match.choices if self.sees_choices else []

    @property
    def is_narrowed(self) -> bool:
        return self._narrowed is not None and self._narrowed[0] is self.session.match.now

    @property
    def ratings(self) -> dict[int, tuple[float, int]]:
        """After `hint`: by each choice's value, its rating from 0 to 1 and its tries."""
        return self._hint[1] if self._hint and self._hint[0] is self.session.match.now else {}

    def choose(self, name: str) -> None:
        """Make a person's decision. The bots then play on to the next one."""
        match, before = self.session.match, self.session.match.now
        self._check_may_choose()
        self.stop()
        match.play(name)
        self._stops.add(before)
        self.let_bots_reply()
        self.session.changed("match")

    def point(self, square: int = NONE, card: str = "") -> None:
        """A click on the board or on a card."""
        match = self.session.match
        self._check_may_choose()
        there = choices.pointed_at(match.now.options, square, card)
        if not there:
            what = "That card" if card else match.named(self.session.scene.board[square].name)
            raise IllegalChoiceError(f"{what} is not a choice now. {match.prompt}")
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
            raise IllegalChoiceError("Play is paused while you edit the position.")
        if not self.sees_choices:
            advice = ' They begin with "Show my hand".' * self.awaits_handover
            raise IllegalChoiceError(f"It is {match.names[match.player - 1]}'s decision.{advice}")

    def widen(self) -> None:
        self._narrowed = None
        self.session.changed("match")

    @property
    def bots_are_due(self) -> bool:
        """Whether a person is waiting for a bot's decision."""
        match, people = self.session.match, self.session.people
        seated = people & set(range(match.rules.players))
        return bool(seated) and not match.over and match.player - 1 not in people

    def let_bots_reply(self) -> None:
        people = self.session.people
        if self.bots_are_due:
            self._run(lambda now: now.state.player in people, _REPLY_SECONDS)

    def step(self, unit: Unit) -> None:
        """Let the bots, those of people's seats too, play to the end of a move, turn or round."""
        if self._steps:
            self._steps.append(unit)
        else:
            self._play_steps([unit])

    def _play_steps(self, units: list[Unit]) -> None:
        start = self.session.match.now
        count = f"{units[0]}s"
        self._stops.add(start)
        self._run(lambda now: getattr(now.state, count) != getattr(start.state, count), 0, units)

    def autoplay(self) -> None:
        self._stops.add(self.session.match.now)
        self._run(lambda now: False, _AUTOPLAY_SECONDS)
        self.autoplaying = True
        self.session.changed("match")

    def finish(self) -> None:
        self._stops.add(self.session.match.now)
        self._run(lambda now: False, 0)

    def stop(self, force: bool = False) -> None:
        """`force` also breaks into a rule that never returns, and so must not wait for the lock."""
        task, self._bots, self._steps, self.autoplaying = self._bots, None, [], False
        if task:
            task.cancel(force)

    def undo(self) -> None:
        """Back to where the user last acted, or else by one move."""
        self.stop()
        *past, now = self.session.match.now.past()
        self._stops.add(now)
        acted = any(moment in self._stops for moment in past)
        earlier = [
            x
            for x, after in zip(past, [*past[1:], now])
            if not after.decision or (x in self._stops if acted else x.ends_move)
        ]
        if earlier:
            self._stops.add(earlier[-1])
            self.session.go_to(earlier[-1])

    def redo(self) -> None:
        self.stop()
        now = self.session.match.now
        ahead = now.line()[len(now.past()) :]
        acted = any(moment in self._stops for moment in ahead)
        marked = [
            x for x in ahead if not x.decision or (x in self._stops if acted else x.ends_move)
        ]
        if later := marked or ahead:
            self.session.go_to(later[0])

    def go_to(self, moment: Moment) -> None:
        self.stop()
        self._stops.clear()
        self.session.go_to(moment)

    def hint(self) -> None:
        """Have the search bot rate the choices open now."""
        session, match = self.session, self.session.match
        moment = match.now
        self._check_may_choose()

        def work(task: Task) -> None:
            effort = _HINT_EFFORT if engine_for(session.game).code else 1
            budget = min(MOST_SIMULATIONS, effort * session.game.search.simulations)
            thought = match.think(f"search:{budget}", moment)

            def paint() -> None:
                self._hint = moment, thought.ratings
                session.tell("" if thought.ratings else "There is only one legal choice.")
                session.changed("match")

            task.post(paint)

        session.tell("The search bot is thinking…")
        session.background(work)

    def hide_hint(self) -> None:
        self._hint = None
        self.session.changed("match")

    def _run(
        self, arrived: Callable[[Moment], bool], pause: float, steps: Sequence[Unit] = ()
    ) -> None:
        session, match = self.session, self.session.match
        match.check_not_over()
        self.stop()
        self._steps = list(steps)

        def repaint() -> None:
            session.changed("match")

        def work(task: Task) -> None:
            painted = time.monotonic()
            try:
                while not task.cancelled.wait(pause * match.now.ends_move) and not match.over:
                    thought = match.think(moment=(moment := match.now))
                    with session.tasks.lock:
                        if task.cancelled.is_set() or match.now is not moment:
                            continue
                        match.play_bot(thought)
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
            self._bots, self._steps, self.autoplaying = None, [], False
            if waiting and not match.over:
                self._play_steps(waiting)
            repaint()

        self._bots = session.background(work)


def _copies(there: list[Choice]) -> bool:
    """Whether these are copies of one card, which `options` numbered to tell them apart."""
    return all(choice.startswith(f"{there[0]} (") for choice in there[1:])
