"""A place where cards lie: a deck, a hand, a row on the table."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Any, overload

from workbench.errors import suggestion

from ..lists import NONE, Pile
from ..narration import who
from . import moving, telling
from .cards import PlayingCard
from .handles import Handle, handle, rules_of
from .knowledge import KNOWN
from .sites import Lay, Site

if TYPE_CHECKING:
    from .players import Player


class Zone(Handle):
    """It reads as a list of cards whose last is the top. A loop over it may move them."""

    __slots__ = ()

    @property
    def _cards(self) -> Pile:
        return moving.cards_in(self._state, self._index)

    @property
    def _site(self) -> Site:
        site: Site = self._state._sites[self._index]
        return site

    @property
    def _faces(self) -> list[int]:
        """The rows of its cards. One that repeats the last is left out."""
        faces, last = [], NONE
        for index in self._cards:
            if self._state._faces[index] != last:
                faces.append(last := self._state._faces[index])
        return faces

    def _card(self, index: int) -> PlayingCard:
        return handle(PlayingCard, self._state, index)

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[PlayingCard]:
        for index in list(self._cards):
            yield self._card(index)

    @overload
    def __getitem__(self, place: int) -> PlayingCard: ...
    @overload
    def __getitem__(self, place: slice) -> list[PlayingCard]: ...
    def __getitem__(self, place: int | slice) -> PlayingCard | list[PlayingCard]:
        if isinstance(place, slice):
            return list(self)[place]
        if not -len(self) <= place < len(self):
            raise IndexError(f"There is no card at place {place} of {self!r}.")
        return self._card(self._cards[place + len(self) if place < 0 else place])

    def __contains__(self, card: PlayingCard | str) -> bool:
        """Whether it holds this very card, or any card of this name."""
        if isinstance(card, str):
            return _face_named(self._state, card) in self._faces
        return card.zone == self

    def __add__(self, other: Iterable[Any]) -> list[Any]:
        return [*self, *other]

    def __radd__(self, other: Iterable[Any]) -> list[Any]:
        return [*other, *self]

    @property
    def top(self) -> PlayingCard:
        return self[-1]

    @property
    def owner(self) -> Any:
        """The player whose zone it is, or None."""
        return None if self._site.owner == NONE else self._state._seat(self._site.owner)

    def find(self, name: str) -> PlayingCard | None:
        """The topmost card of this name, or None."""
        face = _face_named(self._state, name)
        for index in reversed(self._cards):
            if self._state._faces[index] == face:
                return self._card(index)
        return None

    def count(self, name: str) -> int:
        face = _face_named(self._state, name)
        return sum(self._state._faces[index] == face for index in self._cards)

    def random_card(self) -> PlayingCard:
        """It stays where it is until it is moved."""
        return self[int(self._state.card_dice.below(len(self)))]

    def create(self, row: Any, copies: int = 1) -> None:
        """Bring new cards into the game, of one row of `rules.cards`. Everyone sees which."""
        face = _face_named(self._state, row if isinstance(row, str) else row.name)
        for _ in range(copies):
            moving.create(self._state, face, self._index)

    def fill(self, rows: Iterable[Any] | None = None) -> None:
        """`create` each row's `count` of cards. By default, for the whole sheet."""
        for row in rules_of(self._state).cards if rows is None else rows:
            self.create(row, row.count if hasattr(row, "count") else 1)

    def shuffle(self) -> None:
        self._cards.shuffle(self._state.card_dice)
        moving.rearranged(self._state, self._index)

    def sort(self, key: Callable[[PlayingCard], Any] | None = None, reverse: bool = False) -> None:
        """By default in the order of the sheet."""
        ordered = sorted(self, key=key, reverse=reverse)
        for place, card in enumerate(ordered):
            self._cards[place] = card._index
        moving.rearranged(self._state, self._index)

    def deal(
        self, to: "Zone", count: int = 1, *, quietly: bool = False, rule: str | None = None
    ) -> list[PlayingCard]:
        """Move cards from the top, reshuffling if need be, or as many as there are."""
        dealt: list[PlayingCard] = []
        while len(dealt) < count and self._has_more(quietly):
            dealt.append(self.top)
            moving.move(self._state, self._cards.top, to._index, False, False)
        telling.moved(dealt, self, to, rule, quietly, False)
        return dealt

    def draw(
        self, to: "Zone", *, quietly: bool = False, rule: str | None = None
    ) -> PlayingCard | None:
        """`deal` one card and return it, or None if there is none."""
        dealt = self.deal(to, quietly=quietly, rule=rule)
        return dealt[0] if dealt else None

    def _has_more(self, quietly: bool) -> bool:
        if len(self) == 0 and self._site.lay == Lay.DECK:
            self.reshuffle(quietly=quietly)
        return len(self) > 0

    def reshuffle(self, *, quietly: bool = False) -> None:
        """Shuffle in the cards of the zone that refills this deck. An empty deck does so itself."""
        if self._site.refill != NONE and (source := self._state._zone(self._site.refill)):
            moving.move_all(self._state, source._index, self._index)
            self.shuffle()
            if (rule := self._state._reshuffle_rules[self._index]) and not quietly:
                telling.reshuffled_under(rule, self, source)
            elif not quietly:
                telling.reshuffled(self, source)

    def gather(self, zones: Iterable["Zone"] | None = None) -> None:
        """Take back the cards of some zones, and shuffle. By default its owner's, or else all."""
        if zones is None:
            for number, site in enumerate(self._state._sites):
                if self._site.owner in (NONE, site.owner):
                    self._state._zone(number).move_all_to(self, quietly=True)
        else:
            for zone in zones:
                zone.move_all_to(self, quietly=True)
        self.shuffle()

    def refill(self) -> None:
        """Deal a market up to its size."""
        size = self._state._size_of(self._index)
        if self._site.refill == NONE or self._site.lay == Lay.DECK:
            raise TypeError(f'{self._site.name} is no market: `zone(refill="deck", size=5)`.')
        self._state._zone(self._site.refill).deal(self, size - len(self))

    def move_all_to(self, zone: "Zone", *, quietly: bool = False, rule: str | None = None) -> None:
        if zone != self:
            cards = list(self)
            moving.move_all(self._state, self._index, zone._index)
            telling.moved(cards, self, zone, rule, quietly, False)

    def swap_with(self, other: "Zone") -> None:
        if other != self:
            moving.rotate(self._state, [self._index, other._index])
            telling.swapped(self, other)

    def show_to(self, player: "Player", *, quietly: bool = False) -> None:
        """The player sees all of its cards, and remembers them."""
        for index in self._cards:
            self._state._groups[player._index][index] = KNOWN
        if not quietly:
            telling.shown(self, self, player)

    def reveal(self) -> None:
        for index in self._cards:
            for seat in range(self._state.players):
                self._state._groups[seat][index] = KNOWN
        telling.shown(self, self, None)

    @property
    def _noun(self) -> str:
        return self._site.title[:1].lower() + self._site.title[1:]

    def __str__(self) -> str:
        if self._site.square != NONE:
            return str(self._state.board[self._site.square])
        return f"{who(self._site.owner)}'s {self._noun}" if self.owner else f"the {self._noun}"

    def __repr__(self) -> str:
        return f"<{self._site.title}: {', '.join(card.name for card in self) or 'empty'}>"


def _face_named(state: Any, name: str) -> int:
    for face, row in enumerate(rules_of(state).cards):
        if row.name == name:
            return face
    raise LookupError(
        f'No card is named "{name}". {suggestion(name, (x.name for x in rules_of(state).cards))}'
    )


Deck = Annotated[Zone, Lay.DECK, "nobody"]
"""A face-down stack."""
Hand = Annotated[Zone, Lay.HAND, "owner"]
FaceUp = Annotated[Zone, Lay.ROW, "everyone"]
"""Cards that everyone sees: a discard pile, a tableau, a supply."""
FaceDown = Annotated[Zone, Lay.ROW, "nobody"]
Market = FaceUp
"""Declare it with `zone(refill="deck", size=5)`, and call its `refill`."""
