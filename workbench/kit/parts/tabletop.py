"""The state of a game whose rules are written in order."""

import operator
from collections.abc import Awaitable, Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, SupportsIndex, TypeVar

from workbench.errors import suggestion

from ..dice import Dice
from ..lists import NONE, Pile
from ..narration import lines_so_far, only_talk
from ..records import array, fields, pile, piles
from ..state import MAX_PLAYERS, GameState
from . import knowledge, moving, telling
from .cards import PlayingCard
from .fields.declared import Declared, Where, declared_by
from .fields.layout import Floor
from .grids import Grid, Outline, cells_in_use, sized
from .handles import handle, put_in_force, rules_of
from .knowledge import MOST_CARDS
from .players import Seats, Unless, not_awaited
from .sites import Markets, Site
from .turns import Turns
from .zones import Zone

T = TypeVar("T")
FRAME_WORDS = 4096


class Tabletop(GameState):
    """Subclass this with the shared zones and counts, `seats: Seats[MyPlayer]`, and any `board`."""

    __slots__ = ("_handles",)  # Outside the fields, so that no copy shares them.

    asked: str
    """The name of the open decision."""
    _frames: Pile = pile(FRAME_WORDS)
    """The paused rules, in compiled code. Python keeps them as objects, beside the fields."""
    _secret: bool
    """Whether the others' log hides the last choice."""
    _chosen: int = NONE
    """The card that it named, until that moves."""
    _sealed: list[int] = array(MAX_PLAYERS)
    _seals: list[int] = array(MAX_PLAYERS)
    _seals_made: list[int] = array(MAX_PLAYERS)
    _faces: Pile = pile(MOST_CARDS)
    """Each card's row of the sheet."""
    _places: Pile = pile(MOST_CARDS)
    """Each card's zone."""
    _groups: list[Pile] = piles(MAX_PLAYERS, MOST_CARDS)
    _groups_made: int
    _cards_set_up: int
    _own_rounds: bool
    """Whether `begin_round` counts the rounds."""

    _rows: ClassVar[int]
    _columns: ClassVar[int]
    _exits: ClassVar[Any]
    """As `Outline.exits`. These three are fields where the rules decide them."""
    _in_use: ClassVar[Pile]
    """The cells of a board that is cut to a shape. Only there is it a field."""
    _fields: ClassVar[tuple[Declared, ...]]
    _sites: ClassVar[tuple[Site, ...]]
    _reshuffle_rules: ClassVar[tuple[str, ...]]  # Apart from the sites, which every move reads.
    _markets: ClassVar[Markets | None]
    _outline: ClassVar[Outline]
    _player_class: ClassVar[Any]
    _square_class: ClassVar[Any]
    _figure_class: ClassVar[Any]
    _most_figures: ClassVar[int]
    _declared: ClassVar[list[Declared]] = []

    def __init_subclass__(cls) -> None:
        if "refresh" in vars(cls):
            raise TypeError(
                f"{cls.__name__} needs no `refresh`. Work a total out in a function or a property."
            )
        Floor(cls, declared_by(cls, Where.TABLE, Tabletop)).apply()
        fields(cls)

    if TYPE_CHECKING:
        seats: Any
        board: Any
    else:

        @property
        def seats(self):
            return handle(Seats, self, 0)

        @property
        def board(self):
            return handle(Grid, self, 0)

        @only_talk
        def __setattr__(self, name, value):
            if isinstance(getattr(type(self), name, None), property):
                object.__setattr__(self, name, value)
            elif name in fields(type(self)):
                super().__setattr__(name, value)
            else:
                known = [x.name for x in self._fields if x.where == Where.TABLE]
                raise AttributeError(
                    f"{type(self).__name__} has no field {name}. {suggestion(name, known)}".strip()
                )

    @property
    def current(self) -> Any:
        """The player whose turn it is."""
        return self._seat(max(0, self.active))

    @property
    def all_cards(self) -> list[PlayingCard]:
        """Zone by zone."""
        return [card for number in range(len(self._sites)) for card in self._zone(number)]

    def each_turn(self, first: SupportsIndex = 0, rounds: int = NONE) -> Iterable[Any]:
        """`for me in state.each_turn():` begins each turn, clockwise, of those who are still in.

        It goes on for so many `rounds`, or else until the game is over or the loop is left.
        """
        return Turns(self, operator.index(first), rounds)

    def begin_turn(self, player: SupportsIndex) -> None:
        rounds = self.rounds
        super().begin_turn(operator.index(player))
        if self._own_rounds:
            self.rounds = rounds

    def begin_round(self) -> None:
        """Count a round, in a game whose order changes. From then on, no turn begins one."""
        self._own_rounds = True
        self.rounds += 1
        telling.round_begun(self)

    def win(self, player: SupportsIndex) -> None:
        """End the game with a win for this player's team. Call it again to share the win."""
        for other in self.seats:
            if other.team == self.seats[player].team:
                super().win(other.seat)

    def highest_wins(self, key: Callable[[Any], Any]) -> None:
        """End the game. Of those who are still in, all with the highest `key(player)` win."""
        players, keys = self.seats.still_in, []
        for player in players:
            start = lines_so_far()
            keys.append(key(player))
            telling.scored(player, start)
        for player, own in zip(players, keys):
            if not any(own < other for other in keys):
                self.win(player)
        self.over = True

    def pass_round(self, zone_of: Callable[[Any], Zone], left: bool = True) -> None:
        """Everyone who is still in passes a zone on: `state.pass_round(lambda me: me.hand)`."""
        passed = [zone_of(player) for player in self.seats.still_in]
        if not left:
            passed.reverse()
        moving.rotate(self, [zone._index for zone in passed])
        telling.passed(passed, left)

    def everyone_chooses(
        self,
        options: Callable[[Any], Iterable[T]],
        prompt: str = "Choose.",
        *,
        among: Iterable[Any] | None = None,
        unless: Unless | None = None,
        **more: Any,
    ) -> Awaitable[dict[Any, T]]:
        """All choose at once and in secret from `options(me)`, as one move. It gives each pick."""
        not_awaited("everyone_chooses")

    def refresh(self, rules: Any) -> None:
        put_in_force(self, rules)
        self._find_exits(rules)

    def _set_table(self, rules: Any, team: Callable[[Any, int], int] | None) -> None:
        put_in_force(self, rules)
        if isinstance(self._outline.rows, str):
            self._rows = sized(self._outline.rows, rules)  # type: ignore[misc]
        if isinstance(self._outline.columns, str):
            self._columns = sized(self._outline.columns, rules)  # type: ignore[misc]
        if self._rows * self._columns > self._outline.most:
            raise ValueError(f"The board was declared with `most={self._outline.most}` cells.")
        self._find_exits(rules)
        for player in self.seats:
            player.team = player.seat if team is None else team(rules, player.seat)

    def _find_exits(self, rules: Any) -> None:
        if isinstance(self._exits, Pile):
            self._exits.clear()
            self._exits.extend(self._outline.exits(rules, self._rows, self._columns))
        if self._outline.keep is not None:
            self._in_use.clear()
            self._in_use.extend(cells_in_use(self._exits))

    def _guess_cards(self, rules: Any, viewer: int, dice: Dice) -> None:
        put_in_force(self, rules)
        knowledge.guess_faces(self, viewer, dice)
        knowledge.guess_seals(self, viewer, dice)

    def _seat(self, seat: int) -> Any:
        return handle(self._player_class, self, seat)

    def _zone(self, number: int) -> Zone:
        return handle(Zone, self, number)

    def _size_of(self, zone: int) -> int:
        return _size_among(self._markets, zone, rules_of(self))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)

    def __repr__(self) -> str:
        aside = ("_rules", "_play", "_made_in")
        shown = {x: part for x, part in vars(self).items() if x not in aside}
        return f"{type(self).__name__}({', '.join(f'{x}={part!r}' for x, part in shown.items())})"


def _size_among(markets: Markets | None, zone: int, rules: Any) -> int:
    if markets is None:
        return 0
    if zone in markets.zones:
        return sized(markets.size, rules)
    return _size_among(markets.others, zone, rules)
