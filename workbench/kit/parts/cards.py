"""One physical card, whose face is a row of the sheet."""

from typing import TYPE_CHECKING, Any

from workbench.errors import suggestion

from ..lists import NONE
from ..narration import only_talk, used_by, veiled
from . import moving, telling
from .handles import Handle, rules_of
from .knowledge import knowers, knows

if TYPE_CHECKING:
    from .players import Player
    from .zones import Zone


class PlayingCard(Handle):
    """Each column of `rules.cards` is an attribute: `card.name`, `card.value`.

    Two copies are two cards. In a text of `say`, a card is named only to those who have seen it.
    """

    __slots__ = ()

    def __getattr__(self, column: str) -> Any:
        row = self.sheet_row
        _check_column(row, column)
        return getattr(row, column)

    @property
    def sheet_row(self) -> Any:
        """The card's row of `rules.cards`."""
        state = self._state
        return rules_of(state).cards[state._faces[self._index]]

    @property
    def _face(self) -> int:
        face: int = self._state._faces[self._index]
        return face

    @property
    def zone(self) -> "Zone":
        zone: Zone = self._state._zone(self._state._places[self._index])
        return zone

    @property
    def holder(self) -> Any:
        """The player in whose zone it lies, or None."""
        return self.zone.owner

    def is_known_to(self, player: "Player") -> bool:
        return knows(self._state, player._index, self._index)

    def move_to(
        self,
        zone: "Zone",
        *,
        openly: bool = False,
        bottom: bool = False,
        quietly: bool = False,
        rule: str | None = None,
    ) -> None:
        """Put it on top of a zone. With `openly`, everyone sees it on the way."""
        source, hidden = self.zone, self._state._secret
        told = self._move_chosen(zone, openly, bottom) and hidden
        telling.moved([self], source, zone, rule, quietly, told)

    def play(self, zone: "Zone", *, quietly: bool = False, rule: str | None = None) -> None:
        """Move it for all to see, and count it as used for the balance report."""
        source = self.zone
        used_by(self._face, zone._site.owner if source._site.owner == NONE else source._site.owner)
        told = self._move_chosen(zone, True, False) and source.owner is not None
        if rule is not None and not quietly:
            telling.played_under(rule, self, source, zone)
        elif not (told or quietly):
            telling.played(self, source, zone)

    def _move_chosen(self, zone: "Zone", openly: bool, bottom: bool) -> bool:
        """Move it. If the last choice named it and all now know it, that is no longer hidden."""
        state = self._state
        moving.move(state, self._index, zone._index, openly, bottom)
        if self._index != state._chosen or not self._is_public:
            return False
        state._chosen, state._secret = NONE, False
        return True

    def show_to(self, player: "Player") -> None:
        moving.show(self._state, player._index, self._index)
        telling.shown([self], self.zone, player)

    def reveal(self) -> None:
        """Show it to everyone, and leave it where it is."""
        for seat in range(self._state.players):
            moving.show(self._state, seat, self._index)
        telling.shown([self], self.zone, None)

    @property
    def _is_public(self) -> bool:
        return bool(knowers(self._state, self._index) == (1 << self._state.players) - 1)

    def __lt__(self, other: "PlayingCard") -> bool:
        """In the order of the sheet."""
        return bool(self._state._faces[self._index] < other._state._faces[other._index])

    def __str__(self) -> str:
        return veiled(self.name, "a card", knowers(self._state, self._index), self._state.players)

    def __repr__(self) -> str:
        return f"<{self.name}>"


@only_talk
def _check_column(row: Any, column: str) -> None:
    if column.startswith("__"):
        raise AttributeError(column)
    if not hasattr(row, column):
        known = [*type(row).model_fields, *(x for x in dir(PlayingCard) if x[0] != "_")]
        raise AttributeError(f'A card has no "{column}". {suggestion(column, known)}')
