"""A seat at the table, with what is its own and the ways in which it is asked."""

import operator
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, NoReturn, Self, TypeVar, overload

from ..narration import who
from .cards import PlayingCard
from .handles import Handle, Holder, handle

if TYPE_CHECKING:
    from ..flow.forms import Sealed

T = TypeVar("T")
P = TypeVar("P", bound="Player")
Unless = Callable[[Any, Any], object]
"""`unless(me, option)` returns `refuse(rule, why)`, or `ALLOWED`."""
Words = str | Callable[[Any], str]


class Player(Holder):
    """Subclass this with a field for all that each player has: `hand: Hand`, `coins: int = 3`."""

    __slots__ = ()
    out: bool
    """A player who is out takes no turns, and is nobody's rival."""
    team: int

    @property
    def seat(self) -> int:
        """From 0, in turn order."""
        return self._index

    @property
    def all_cards(self) -> list[PlayingCard]:
        """Those in all of the player's own zones."""
        state, own = self._state, self._state._seat_zones
        first = state._zone_starts[0] + self._index * own
        return [card for number in range(first, first + own) for card in state._zone(number)]

    def __index__(self) -> int:
        return self._index

    def __lt__(self, other: Self) -> bool:
        return self._index < other._index

    def _further(self, seats: int) -> Self:
        return handle(type(self), self._state, (self._index + seats) % self._state.players)

    @property
    def others(self) -> list[Self]:
        """Everyone else who is still in, clockwise."""
        around = (self._further(seats) for seats in range(1, self._state.players))
        return [other for other in around if not other.out]

    @property
    def rivals(self) -> list[Self]:
        """The `others` who are not in this player's team."""
        return [other for other in self.others if other.team != self.team]

    @property
    def partners(self) -> list[Self]:
        return [other for other in self.others if other.team == self.team]

    @property
    def left(self) -> Self:
        """The next player clockwise who is still in."""
        return self._next(1)

    @property
    def right(self) -> Self:
        return self._next(-1)

    def _next(self, step: int) -> Self:
        for seats in range(1, self._state.players):
            if not self._further(seats * step).out:
                return self._further(seats * step)
        return self

    def __str__(self) -> str:
        return who(self._index)

    def __repr__(self) -> str:
        return f"<Player {self._index + 1}>"

    # An `await` of any method below becomes a call of its namesake in flow/forms.py.

    def choose(
        self,
        options: Iterable[T],
        prompt: str = "Choose.",
        *,
        unless: Unless | None = None,
        name: str = "",
        same_move: bool = False,
        label: Words = "",
        detail: Words = "",
        click: Callable[[T], Any] | None = None,
        action: Words = "",
        about: Any = (),
        secret: bool = False,
    ) -> Awaitable[T]:
        """One of the options: cards, players, squares, zones, rows, words, numbers or tuples."""
        not_awaited("choose")

    def may_choose(
        self,
        options: Iterable[T],
        prompt: str = "Choose.",
        *,
        decline: str = "Pass",
        must: object = None,
        decline_click: Any = None,
        decline_action: str | None = None,
        **more: Any,
    ) -> Awaitable[T | None]:
        """`choose`, or pass, which gives None. While `must` is a refusal, it refuses the pass."""
        not_awaited("may_choose")

    def choose_if_able(
        self, options: Iterable[T], prompt: str = "Choose.", **more: Any
    ) -> Awaitable[T | None]:
        """`choose`, unless no option is legal. Then nobody is asked, and it gives None."""
        not_awaited("choose_if_able")

    def agrees(self, prompt: str, **more: Any) -> Awaitable[bool]:
        """Yes or no."""
        not_awaited("agrees")

    def choose_some(
        self,
        options: Iterable[T],
        prompt: str = "Choose.",
        *,
        least: int = 0,
        most: int = 4096,
        combined: Unless | None = None,
        decline: str = "Done",
        **more: Any,
    ) -> Awaitable[list[T]]:
        """Several options, one by one, as one move. `combined(me, chosen)` may refuse the set."""
        not_awaited("choose_some")

    def choose_sealed(
        self, options: Iterable[T], prompt: str = "Choose.", **more: Any
    ) -> "Awaitable[Sealed[T]]":
        """A choice that no rule, bot or other player can read until its `open()`."""
        not_awaited("choose_sealed")


def not_awaited(form: str) -> NoReturn:
    raise TypeError(
        f"Write `await` before `{form}`, and `async def` for the function that it is in."
    )


class Seats(Handle, Generic[P]):
    """The players in turn order, as a list. Those who are out are in it too."""

    __slots__ = ()

    def __len__(self) -> int:
        return int(self._state.players)

    def __iter__(self) -> Iterator[P]:
        for seat in range(self._state.players):
            yield self._state._seat(seat)

    @overload
    def __getitem__(self, seat: int) -> P: ...
    @overload
    def __getitem__(self, seat: slice) -> list[P]: ...
    def __getitem__(self, seat: int | slice) -> P | Sequence[P]:
        if isinstance(seat, slice):
            return list(self)[seat]
        place = operator.index(seat)
        if not -len(self) <= place < len(self):
            raise IndexError(f"There is no seat {place}: they run from 0 to {len(self) - 1}.")
        player: P = self._state._seat(place % len(self))
        return player

    @property
    def still_in(self) -> list[P]:
        return [player for player in self if not player.out]

    def starting_with(self, first: P) -> list[P]:
        """Those who are still in, clockwise from this player."""
        return first.others if first.out else [first, *first.others]

    def __repr__(self) -> str:
        return repr(list(self))
