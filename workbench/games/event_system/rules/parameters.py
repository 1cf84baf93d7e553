"""Every number and switch of the game. The values are in data/event-system/defaults.toml."""

import functools
import math
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from workbench.kit import *

PLAYERS = 2
ROWS, LONG_ROW, SHORT_ROW = 11, 13, 12
LONGEST_RANGE = 3
MAX_DICE = 12

stand_in = functools.partial(param, origin=STAND_IN)


class UnitType(Row):
    hull: int = stand_in("Hull", 1, 30, help="The hits that destroy it.")
    move: int = stand_in("Move", 0, 8, aliases=("speed",), help="The most hexes that it moves.")
    dice_1: int = stand_in("Close dice", 0, MAX_DICE, help="Rolled against a neighbour.")
    dice_2: int = stand_in("Dice at 2", 0, MAX_DICE, help="Against an enemy 2 hexes away, if any.")
    dice_3: int = stand_in("Dice at 3", 0, MAX_DICE, help="Against an enemy 3 hexes away, if any.")
    vp: int = stand_in("VP", 0, 30, help="What its loss pays the opponent.")


class Ship(Row):
    player: int = stand_in("Player", 1, PLAYERS, help="Whose fleet it is in.")
    unit: str = stand_in("Unit", help="A name from the table of units.")
    row: int = stand_in("Row", 1, ROWS, help="The row that it starts in.")
    hex: int = stand_in("Hex", 1, LONG_ROW, help="Its place in that row.")


class EventCard(Row):
    kind: Literal["neutral", "meteors", "black-hole", "vessel"] = stand_in(
        "Kind", new_game=True, aliases=("type", "category", "effect")
    )
    """Meteors and black holes are the natural events. A vessel is of the Third Force."""
    count: int = stand_in("Copies", 0, 250, default=1, new_game=True)
    """How many are in the pile."""
    dice: int = stand_in("Dice", 0, MAX_DICE, default=0)
    """For meteors: the dice that are rolled against each unit."""
    radius: int = stand_in("Radius", 0, 5, default=0)
    """For meteors: how far they reach. 0 is the hex alone, and 1 adds its neighbours."""
    unit: str = stand_in("Unit", default="", new_game=True)
    """For a vessel: the unit whose values it has."""
    stars: int = stand_in("Stars", 0, 20, default=0, help="What destroying a vessel earns.")


class Odds(NamedTuple):
    """What a roll of some dice does to a unit with some hull left."""

    damage: float  # The hull that it removes on average.
    kill: float


class Rules(Parameters):
    players: int = param("Players", 2, 2, default=2, new_game=True, section="Stand-in battle")
    """The battle is always between two fleets."""

    with section("Events"):
        events: bool = param("Events", new_game=True)
        """If this is off, the fleet battle is played alone, with no event cards and no Third
        Force."""
        event_deck: tuple[EventCard, ...] = param(
            "Event deck", length=(1, 1000), copies=(0, 1000), origin=STAND_IN
        )
        """The variant names three categories of card, but its own cards were not found."""
        row_die: int = param("Sides of the row die", 1, 20)
        """A roll above 11 cancels the event."""
        hex_die: int = param("Sides of the hex die", 1, 20)
        """A roll past the row's end, or on a dotted hex, cancels the event."""
        map: Literal["full", "11x12"] = param(
            "Map", origin=RULING, new_game=True, names={"full": "Full map", "11x12": "11 by 12 map"}
        )
        """The full map has 138 hexes, with the 13th of each odd row dotted. The 11 by 12 map has
        132, with the listed ones dotted."""
        dotted_hexes: tuple[str, ...] = stand_in(
            "Dotted hexes of the 11 by 12 map",
            length=(0, ROWS * SHORT_ROW),
            new_game=True,
            places="Hex {}",
        )
        """They are free of events. The full map ignores this list."""

    with section("Third Force", origin=RULING):
        tf_acts: Literal["every-turn", "drawer"] = param(
            "When a vessel acts",
            names={"every-turn": "In every turn", "drawer": "In its drawer's turns"},
        )
        """A vessel acts in both players' turns, or only in the turns of whoever drew its card."""
        tf_chooser: Literal["drawer", "active"] = param(
            "Who settles a vessel's ties",
            names={"drawer": "Whoever drew it", "active": "Whoever's turn it is"},
        )
        """This player chooses among targets or hexes that are equally near."""
        tf_blind: Literal["hold", "hunt"] = param(
            "A vessel that sees nobody",
            names={"hold": "Stays put", "hunt": "Hunts the nearest unit"},
        )
        """It stays where it is, or makes for the nearest unit all the same."""
        tf_returns: bool = param("Destroyed vessels return")
        """If this is on, a destroyed vessel's card is discarded and can be drawn again. If not, it
        leaves the game."""

    with section("Stand-in battle", origin=STAND_IN):
        vp_goal: int = param(
            "VP to win", 1, 100, help="A player who reaches this wins at once, in anyone's turn."
        )
        turn_limit: int = param("Turn limit", 1, 500)
        """Both players' turns count towards the limit. When it is reached, the player with more VP
        wins."""
        orders: int = param("Orders a turn", 1, 12, help="Each order moves one unit.")
        combat_die: int = param("Sides of a combat die", 2, 20, help="Meteors use it too.")
        hit_on: int = param("Lowest roll that hits", 1, 20, help="A hit costs 1 hull.")
        strike_back: bool = param("Striking back")
        """A unit or vessel that survives a close attack rolls its close dice in return."""
        starting_stars: int = param("Stars at the start", 0, 20, new_game=True)
        """For each player."""
        star_dice: int = param("Extra dice for a star", 1, 6)
        """One star may be spent on each ordered attack."""
        units: tuple[UnitType, ...] = param("Units", length=(1, 250))
        """The values of both fleets' units, and of the Third Force's vessels."""
        fleets: tuple[Ship, ...] = param("Fleets", length=(PLAYERS, 60), new_game=True)
        """One row for each unit that starts on the map. The two fleets may differ."""

    def has_hex(self, row: int, place: int) -> bool:
        length = LONG_ROW if self.map == "full" and row % 2 == 1 else SHORT_ROW
        return 1 <= row <= ROWS and 1 <= place <= length

    @functools.cached_property
    def dotted(self) -> tuple[tuple[int, int], ...]:
        """The row and place of each hex that is free of events."""
        if self.map == "full":
            return tuple((row, LONG_ROW) for row in range(1, ROWS + 1, 2))
        return tuple(read_numbers(name) for name in self.dotted_hexes)

    def type_named(self, name: str, what: str = "unit") -> int:
        """A place in `units`. Letter case and stray spaces are forgiven."""
        return named({unit.name: place for place, unit in enumerate(self.units)}, name, what)

    @functools.cached_property
    def types(self) -> tuple[tuple[str, int], ...]:
        """`type_named` of each name in the fleets and on the cards, for compiled code to read."""
        vessels = [card for card in self.event_deck if card.kind == "vessel"]
        rows: list[Ship | EventCard] = [*self.fleets, *vessels]
        return tuple((x.unit, self.type_named(x.unit, f'unit for "{x.name}"')) for x in rows)

    def type_of(self, unit: str) -> int:
        return next(type for name, type in self.types if name == unit)

    def unit_named(self, name: str) -> UnitType:
        return self.units[self.type_of(name)]

    def is_hit(self, roll: int) -> bool:
        return roll >= self.hit_on

    @property
    def hit_chance(self) -> float:
        return sum(self.is_hit(roll) for roll in range(1, self.combat_die + 1)) / self.combat_die

    @functools.cached_property
    def odds(self) -> tuple[tuple[Odds, ...], ...]:
        """By the number of dice, then by the target's hull. It has room for edits that add dice."""
        hulls = range(max(unit.hull for unit in self.units) + 1)
        rolled, hit = range(2 * MAX_DICE + 1), self.hit_chance
        return tuple(tuple(_odds(dice, hull, hit) for hull in hulls) for dice in rolled)

    def misfits(self) -> Iterator[str]:
        if self.hit_on > self.combat_die:
            yield f"hit_on is {self.hit_on}, but combat_die has {self.combat_die} sides"
        taken: dict[str, str] = {}
        for ship in self.fleets:
            start = spelled(ship.row, ship.hex)
            if not self.has_hex(ship.row, ship.hex):
                yield f'in fleets, "{ship.name}" starts on {start}, off this map'
            if taken.setdefault(start, ship.name) != ship.name:
                yield f'in fleets, "{taken[start]}" and "{ship.name}" share {start}'
        if len({ship.player for ship in self.fleets}) < PLAYERS:
            yield "in fleets, each player needs at least one unit"
        self.types  # noqa: B018  It refuses a name that is no unit's.
        for name in self.dotted_hexes:
            row, place = read_numbers(name)
            if not (1 <= row <= ROWS and 1 <= place <= SHORT_ROW):
                yield f"in dotted_hexes, {name} is not on the 11x12 map"


def spelled(row: int, place: int) -> str:
    return f"{row:02}-{place:02}"


def read_numbers(name: str) -> tuple[int, int]:
    """The row and place in a name such as "07-09"."""
    found = re.fullmatch(r"\s*([0-9]{1,2})\s*-\s*([0-9]{1,2})\s*", name)
    if not found:
        raise ValueError(f'"{name}" is no hex: write its row and its place, as in 07-09')
    return int(found[1]), int(found[2])


def _odds(dice: int, hull: int, hit: float) -> Odds:
    chances = [math.comb(dice, n) * hit**n * (1 - hit) ** (dice - n) for n in range(dice + 1)]
    damage = sum(chance * min(hits, hull) for hits, chance in enumerate(chances))
    return Odds(damage, float(sum(chances[hull:])))
