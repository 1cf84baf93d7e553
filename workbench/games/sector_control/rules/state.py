"""What is on the table."""

from workbench.kit import *

from .names import Attribute, Phase, Rule, Tile
from .parameters import MAX_MAP_SIZE


class Sector(Square):
    tile: Tile
    colonies: Pieces

    @property
    def controller(self) -> "Civilization | None":
        """Whoever has more colonies here than any rival."""
        return self.colonies.leader

    @property
    def detail(self) -> str:
        return str(self.tile)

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

    def draw(self, count: int) -> None:
        """If the deck and the discards both run out, the player draws what there is."""
        self.state.deck.deal(self.hand, count, rule=Rule.DRAW)

    def discard_hand(self) -> None:
        self.hand.sort()
        self.hand.move_all_to(self.state.discards)

    def gain_vp(self, vp: int) -> None:
        self.vp += vp
        if self.vp >= self.rules.vp_goal and self.rules.finish == "immediate":
            say(Rule.VICTORY, f"{self} has {self.vp} VP, and wins.")
            self.state.win(self)


class ActionsSoFar(Record):
    opening_bonuses: list[int] = array(len(Attribute))
    automatic_made: list[int] = array(len(Attribute))
    bonus_spent: list[bool] = array(len(Attribute))
    card_melds: int


class State(Tabletop):
    seats: Seats[Civilization]
    board: Grid[Sector] = square_grid("map_size", "map_size", most=MAX_MAP_SIZE**2)
    deck: Deck = zone(refill="discards", rule=Rule.RESHUFFLE)
    discards: FaceUp
    phase: Phase
    offers_passed: int  # The chances to make an offer that have gone by in this Trade Phase.
    so_far: ActionsSoFar  # In this Action Phase.
