"""What is on the table, and the titles of the rules."""

from workbench.kit import *

from .parameters import LONG_ROW, ROWS, UnitType


class Rule(RuleNames):
    DRAW = "Drawing an event"
    RESHUFFLE = "Reshuffling"
    NEUTRAL = "Neutral events"
    LOCATION = "Locating an event"
    CANCELLED = "Cancelled events"
    DOTTED = "Dotted hexes"
    METEORS = "Meteors"
    BLACK_HOLE = "Black holes"
    ARRIVAL = "A vessel arrives"
    DISPLACED = "Displaced arrivals"
    ACTIVITY = "When vessels act"
    TARGET = "A vessel's target"
    PURSUIT = "A vessel's move"
    TIES = "Settling ties"
    BLIND = "Nobody in sight"
    ORDERS = "Orders"
    MOVEMENT = "Moving"
    SIGHT = "Line of sight"
    CLOSE = "Close combat"
    RANGED = "Ranged fire"
    HITS = "Hits"
    STRIKE_BACK = "Striking back"
    SPEND_STAR = "Spending a star"
    KILL = "VP for a kill"
    KILL_BY_VESSEL = "VP for a Third Force kill"
    KILL_BY_NATURE = "VP for a natural loss"
    BOUNTY = "Stars for a vessel"
    VICTORY = "Winning"
    TURN_LIMIT = "The turn limit"


class Commander(Player):
    vp: int
    stars: int

    @property
    def opponent(self) -> "Commander":
        return self.left

    @property
    def fleet(self) -> list["Unit"]:
        return [unit for unit in self.state.units if unit.owner == self]


class Hex(Square):
    black_hole: bool

    @property
    def is_empty(self) -> bool:
        return self.figure is None and not self.black_hole

    @property
    def is_dotted(self) -> bool:
        return (self.row, self.column) in self.rules.dotted


class Unit(Figure):
    """A unit of a fleet or, without an owner, a vessel of the Third Force."""

    owner: Commander | None
    type: int  # A place in the table of units.
    damage: int
    acted: bool
    card: PlayingCard | None  # Of a vessel.
    drawer: Commander | None  # Who drew that card.
    came_from: Hex | None  # Its last move and attack, for the board to show.
    fired_at: Hex | None

    @property
    def hex(self) -> Hex:
        return self.square

    @property
    def values(self) -> UnitType:
        return self.rules.units[self.type]

    @property
    def hull(self) -> int:
        """What is left of it. A tweak that thins a hull leaves a damaged unit its last point."""
        return max(1, self.values.hull - self.damage)

    @property
    def enemies(self) -> list["Unit"]:
        """Each fleet and the Third Force is at war with both of the others."""
        return [other for other in self.state.units if other.owner != self.owner]

    @property
    def title(self) -> str:
        return f"{self.owner}'s {self}" if self.owner else str(self)

    def __str__(self) -> str:
        return f"{self.card.name if self.card else self.values.name} on {self.hex}"


class State(Tabletop):
    seats: Seats[Commander]
    board: Grid[Hex] = hex_grid(ROWS, LONG_ROW, keep=lambda rules, row, x: rules.has_hex(row, x))
    units: Figures[Unit] = figures(most=800)

    event_pile: Deck = zone(refill="discards", rule=Rule.RESHUFFLE)
    drawn: FaceUp  # The card that is being carried out.
    in_play: FaceUp  # The cards of the vessels and black holes on the map.
    discards: FaceUp
    removed: FaceUp

    must_draw: bool
    last_event: str
    event_hex: Hex | None
    orders_given: int

    @property
    def vessels(self) -> list[Unit]:
        """Oldest first."""
        return [unit for unit in self.units if unit.owner is None]
