"""What is on the table, and the titles of the rules."""

from collections.abc import Iterator

from workbench.kit import (
    NONE,
    GameState,
    Pile,
    Record,
    RuleNames,
    array,
    hidden,
    pile,
    piles,
    scratch,
    who,
)

from .hexes import DISTANCE, MAX_HEXES, NEIGHBOURS, SPAN, hex_name, sight_line
from .parameters import MAX_CARDS, PLAYERS, Rules, UnitType

THIRD_FORCE = PLAYERS
"""The side after the two players'."""
SIDES = PLAYERS + 1
EMPTY, OFF_MAP, BLACK_HOLE = NONE, -2, -3
"""What a hex holds when it holds no unit."""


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


class Unit(Record):
    """A unit of a fleet, or a vessel of the Third Force."""

    hex: int = NONE
    side: int
    type: int
    """A place in the table of units."""
    damage: int
    acted: bool
    card: int = NONE
    """A vessel's card."""
    drawer: int = NONE
    came_from: int = NONE
    fired_at: int = NONE
    """With `came_from`, what it last did, for the board to show."""

    def values(self, rules: Rules) -> UnitType:
        return rules.units[self.type]

    def hull(self, rules: Rules) -> int:
        """What is left of it."""
        return rules.units[self.type].hull - self.damage

    def name(self, rules: Rules) -> str:
        """Such as "Cruiser on 02-04"."""
        row = rules.event_deck[self.card] if self.side == THIRD_FORCE else self.values(rules)
        return f"{row.name} on {hex_name(self.hex)}"

    def title(self, rules: Rules) -> str:
        """Its name with its owner's."""
        owner = "" if self.side == THIRD_FORCE else f"{who(self.side)}'s "
        return owner + self.name(rules)


class State(GameState):
    units: list[Unit] = array(MAX_HEXES)
    forces: list[Pile] = piles(SIDES, MAX_HEXES)
    """Each side's places in `units`, oldest first."""
    contents: list[int] = array(SPAN, fill=OFF_MAP)
    """By hex: a place in `units`, or EMPTY, OFF_MAP or BLACK_HOLE."""
    vp: list[int] = array(PLAYERS)
    stars: list[int] = array(PLAYERS)

    event_pile: Pile = hidden(pile(MAX_CARDS))
    discards: Pile = pile(MAX_CARDS)
    in_play: Pile = pile(MAX_CARDS)
    """The cards of the vessels and black holes on the map."""
    removed: Pile = pile(MAX_CARDS)
    must_draw: bool
    event: int = NONE
    """The card drawn last."""
    event_hex: int = NONE

    orders_given: int
    mover: int = NONE
    """The unit or vessel that is acting, as a place in `units`."""
    target: int = NONE
    """The hex that it is attacking or pursuing."""
    reach: Pile = pile(MAX_HEXES)
    """Where it can end its move, until it has moved."""

    @property
    def acting(self) -> Unit:
        return self.units[self.mover]

    def unit_on(self, hex: int) -> Unit:
        return self.units[self.contents[hex]]

    def has_unit(self, hex: int) -> bool:
        return self.contents[hex] >= 0

    def force(self, side: int) -> Iterator[Unit]:
        for number in self.forces[side]:
            yield self.units[number]

    def enemies_of(self, side: int) -> Iterator[Unit]:
        """Each side is at war with both of the others."""
        for other in range(SIDES):
            if other != side:
                for number in self.forces[other]:
                    yield self.units[number]

    def add_unit(self, side: int, type: int, hex: int) -> Unit:
        number = 0
        while self.units[number].hex != NONE:
            number += 1
        unit = self.units[number]
        unit.hex, unit.side, unit.type, unit.damage, unit.acted = hex, side, type, 0, False
        unit.card = unit.drawer = unit.came_from = unit.fired_at = NONE
        self.forces[side].add(number)
        self.contents[hex] = number
        return unit

    def remove_unit(self, unit: Unit) -> None:
        self.forces[unit.side].remove(self.contents[unit.hex])
        self.contents[unit.hex] = EMPTY
        unit.hex = NONE

    def move_unit(self, unit: Unit, hex: int) -> None:
        number = self.contents[unit.hex]
        self.contents[unit.hex] = EMPTY
        self.contents[hex] = number
        unit.came_from, unit.hex = unit.hex, hex

    def sees(self, start: int, end: int, vacated: int = NONE) -> bool:
        """Whether the line between two centres is clear, once a unit has left `vacated`."""
        line = sight_line(start, end)
        if self._blocked(start, line.through, vacated):
            return False
        return not (
            self._blocked(start, line.one_side, vacated)
            and self._blocked(start, line.other_side, vacated)
        )

    def _blocked(self, start: int, differences: tuple[int, ...], vacated: int) -> bool:
        for difference in differences:
            hex = start + difference
            if hex != vacated and (self.has_unit(hex) or self.contents[hex] == BLACK_HOLE):
                return True
        return False

    def find_reach(self, start: int, move: int, reach: Pile, quarry: int = NONE) -> None:
        """List the hexes within a move through empty hexes, beginning with `start` itself.

        A vessel in pursuit goes no further once it is beside its `quarry`.
        """
        found = scratch(SPAN)
        reach.clear()
        reach.add(start)
        explored = 0
        for _ in range(move):
            for place in range(explored, len(reach)):
                explored, hex = place + 1, reach[place]
                if quarry != NONE and DISTANCE[hex][quarry] == 1:
                    continue
                for step in NEIGHBOURS[hex]:
                    if self.contents[step] == EMPTY and not found[step]:
                        found[step] = 1
                        reach.add(step)

    def plot_course(self, rules: Rules) -> None:
        """Work out where the acting unit can go."""
        unit = self.acting
        quarry = self.target if unit.side == THIRD_FORCE else NONE
        self.find_reach(unit.hex, unit.values(rules).move, self.reach, quarry)

    def refresh(self, rules: Rules) -> None:
        # A tweak that thins a hull leaves a damaged unit its last point.
        for side in range(SIDES):
            for unit in self.force(side):
                unit.damage = min(unit.damage, unit.values(rules).hull - 1)
        if self.reach:
            self.plot_course(rules)


def opponent(player: int) -> int:
    return 1 - player
