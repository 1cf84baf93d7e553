"""What is on the table."""

from workbench.kit import *

from .names import Attribute, Phase, Tile
from .parameters import MAX_MAP_SIZE


class Sector(Square):
    tile: Tile
    colonies: Pieces

    @property
    def controller(self) -> "Civilization | None":
        """Whoever has more colonies here than any rival."""
        return self.colonies.leader

    def rival_colonies(self, me: "Civilization") -> int:
        return self.colonies.total - self.colonies[me]

    def borders(self, me: "Civilization") -> bool:
        return any(beside.colonies[me] for beside in self.neighbours)


class Civilization(Player):
    hand: Hand
    laid: FaceUp  # The cards of a meld or a defence.
    offer: FaceDown
    vp: int
    levels: list[int] = array(len(Attribute))
    home: Sector | None
    neutralized: bool

    @property
    def sectors(self) -> list[Sector]:
        return [sector for sector in self.state.board if sector.colonies[self]]


class ActionsSoFar(Record):
    opening_bonuses: list[int] = array(len(Attribute))
    automatic_made: list[int] = array(len(Attribute))
    bonus_spent: list[bool] = array(len(Attribute))
    card_melds: int


class State(Tabletop):
    seats: Seats[Civilization]
    board: Grid[Sector] = square_grid("map_size", "map_size", most=MAX_MAP_SIZE**2)
    deck: Deck = zone(refill="discards")
    discards: FaceUp
    phase: Phase
    offers_passed: int  # The chances to make an offer that have gone by in this Trade Phase.
    so_far: ActionsSoFar  # In this Action Phase.
