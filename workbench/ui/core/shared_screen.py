"""With hands hidden, whose secrets the screen may show."""

from collections.abc import Collection

from workbench.engine.play.history import Moment


class SharedScreen:
    """A person alone among bots always has it. People who share it take it for one moment."""

    def __init__(self) -> None:
        self._taken_at: Moment | None = None
        self._shared = False
        """It outlasts a change of seats, since anyone may be looking when one person is left."""

    def viewers(self, now: Moment, people: Collection[int]) -> list[int]:
        seated = _seated(now, people)
        if len(seated) > 1 or self._shared:
            return [x for x in seated if x == now.state.player and now is self._taken_at]
        return seated

    def next_holder(self, now: Moment, people: Collection[int]) -> int | None:
        """The person who is asked to take the screen, if any."""
        seated = _seated(now, people)
        if self.viewers(now, people) or now.state.over:
            return None
        return next((x for x in seated if len(seated) == 1 or x == now.state.player), None)

    def take(self, now: Moment, people: Collection[int]) -> None:
        self._taken_at, self._shared = now, len(_seated(now, people)) > 1

    def decided(self, before: Moment, now: Moment) -> None:
        """The holder made a decision, and keeps the screen if the next is theirs too."""
        if self._taken_at is before and now.state.player == before.state.player:
            self._taken_at = now

    def follow(self, now: Moment, people: Collection[int]) -> None:
        """Take in a change. Coming back to the holder's moment does not give the screen back."""
        self._shared = self._shared or len(_seated(now, people)) > 1
        if now is not self._taken_at:
            self._taken_at = None


def _seated(now: Moment, people: Collection[int]) -> list[int]:
    return sorted(seat for seat in people if seat < now.rules.players)
