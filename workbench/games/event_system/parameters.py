"""Every number and switch of the game. The values are in data/event-system/defaults.toml."""

import functools
import math
from typing import Literal, NamedTuple, Self

import pydantic

from workbench.kit import NONE, RULING, STAND_IN, Parameters, Row, param

from .hexes import FULL_ROWS, LONG_ROW, ROWS, SHORT_ROW, SPAN, hex_at, read_numbers, spelled

PLAYERS = 2
LONGEST_RANGE = 3
MAX_CARDS = 1000
MAX_SHIPS = 60
MAX_DICE = 12
MAX_STAR_DICE = 6
MAX_HULL = 30

EVENTS, THIRD_FORCE_RULINGS, BATTLE = "Events", "Third Force", "Stand-in battle"


class UnitType(Row):
    hull: int = param("Hull", 1, MAX_HULL, help="The hits that destroy it.", origin=STAND_IN)
    move: int = param("Move", 0, 8, help="Hexes a turn.", origin=STAND_IN, aliases=("speed",))
    dice_1: int = param("Close dice", 0, MAX_DICE, help="Against a neighbour.", origin=STAND_IN)
    dice_2: int = param("Dice at 2", 0, MAX_DICE, help="0 is out of range.", origin=STAND_IN)
    dice_3: int = param("Dice at 3", 0, MAX_DICE, help="0 is out of range.", origin=STAND_IN)
    vp: int = param("VP", 0, 30, help="What its loss pays the opponent.", origin=STAND_IN)

    def dice_at(self, distance: int) -> int:
        if distance == 1:
            return self.dice_1
        if distance == 2:
            return self.dice_2
        return self.dice_3 if distance == LONGEST_RANGE else 0


class Ship(Row):
    player: int = param("Player", 1, PLAYERS, help="Whose fleet it is in.", origin=STAND_IN)
    unit: str = param("Unit", help="A name from the table of units.", origin=STAND_IN)
    row: int = param("Row", 1, ROWS, help="The row that it starts in.", origin=STAND_IN)
    hex: int = param("Hex", 1, LONG_ROW, help="Its place in that row.", origin=STAND_IN)


class EventCard(Row):
    kind: Literal["neutral", "meteors", "black-hole", "vessel"] = param(
        "Kind",
        help="Meteors and black holes are the natural events. A vessel is of the Third Force.",
        origin=STAND_IN,
        new_game=True,
        aliases=("type", "category", "effect"),
    )
    count: int = param(
        "Copies", 0, 250, default=1, help="In the pile.", origin=STAND_IN, new_game=True
    )
    dice: int = param(
        "Dice", 0, MAX_DICE, default=0, help="Meteors: against each unit.", origin=STAND_IN
    )
    radius: int = param(
        "Radius", 0, 5, default=0, help="Meteors: 1 adds the hexes beside.", origin=STAND_IN
    )
    unit: str = param(
        "Unit",
        default="",
        help="A vessel: the unit whose values it has.",
        origin=STAND_IN,
        new_game=True,
    )
    stars: int = param(
        "Stars", 0, 20, default=0, help="A vessel: what its killer gains.", origin=STAND_IN
    )


class Odds(NamedTuple):
    """What a roll of some dice does to a unit with some hull left."""

    damage: float
    """The hull that it removes on average."""
    kill: float


class Rules(Parameters):
    players: int = param(
        "Players", PLAYERS, PLAYERS, default=PLAYERS, section=BATTLE, new_game=True
    )
    events: bool = param(
        "Events",
        help="Off plays the fleet battle alone: no cards, no Third Force.",
        section=EVENTS,
        new_game=True,
    )
    event_deck: tuple[EventCard, ...] = param(
        "Event deck",
        length=(1, MAX_CARDS),
        help="The variant names three categories of card, but its own cards were not found.",
        origin=STAND_IN,
        section=EVENTS,
    )
    row_die: int = param(
        "Sides of the row die", 1, 20, help="A roll above 11 cancels the event.", section=EVENTS
    )
    hex_die: int = param(
        "Sides of the hex die",
        1,
        20,
        help="A roll past the row's end, or on a dotted hex, cancels the event.",
        section=EVENTS,
    )
    map: Literal["full", "11x12"] = param(
        "Map",
        help="full: 138 hexes, with the 13th of each odd row dotted. "
        "11x12: 132 hexes, with the listed ones dotted.",
        origin=RULING,
        section=EVENTS,
        new_game=True,
    )
    dotted_hexes: tuple[str, ...] = param(
        "Dotted hexes of the 11x12 map",
        length=(0, ROWS * SHORT_ROW),
        help="They are free of events. The full map ignores this list.",
        origin=STAND_IN,
        section=EVENTS,
        new_game=True,
    )

    tf_acts: Literal["every-turn", "drawer"] = param(
        "When a vessel acts",
        help="every-turn: in both players' turns. drawer: only in the turns of whoever drew it.",
        origin=RULING,
        section=THIRD_FORCE_RULINGS,
    )
    tf_chooser: Literal["drawer", "active"] = param(
        "Who settles a vessel's ties",
        help="drawer: whoever drew its card. active: whoever's turn it is.",
        origin=RULING,
        section=THIRD_FORCE_RULINGS,
    )
    tf_blind: Literal["hold", "hunt"] = param(
        "A vessel that sees nobody",
        help="hold: it stays put. hunt: it makes for the nearest unit all the same.",
        origin=RULING,
        section=THIRD_FORCE_RULINGS,
    )
    tf_returns: bool = param(
        "Destroyed vessels return",
        help="On: the card is discarded, and can be drawn again. Off: it leaves the game.",
        origin=RULING,
        section=THIRD_FORCE_RULINGS,
    )

    vp_goal: int = param(
        "VP to win", 1, 100, help="Wins at once, in anyone's turn.", origin=STAND_IN, section=BATTLE
    )
    turn_limit: int = param(
        "Turn limit",
        1,
        500,
        help="Both players' turns count. Then the higher VP wins.",
        origin=STAND_IN,
        section=BATTLE,
    )
    orders: int = param(
        "Orders a turn", 1, 12, help="Each moves one unit.", origin=STAND_IN, section=BATTLE
    )
    combat_die: int = param(
        "Sides of a combat die", 2, 20, help="Meteors use it too.", origin=STAND_IN, section=BATTLE
    )
    hit_on: int = param(
        "Lowest roll that hits", 1, 20, help="A hit costs 1 hull.", origin=STAND_IN, section=BATTLE
    )
    strike_back: bool = param(
        "Striking back",
        help="Whatever survives a close attack rolls its close dice in return.",
        origin=STAND_IN,
        section=BATTLE,
    )
    starting_stars: int = param(
        "Stars at the start",
        0,
        20,
        help="For each player.",
        origin=STAND_IN,
        section=BATTLE,
        new_game=True,
    )
    star_dice: int = param(
        "Extra dice for a star",
        1,
        MAX_STAR_DICE,
        help="One star may be spent on each ordered attack.",
        origin=STAND_IN,
        section=BATTLE,
    )
    units: tuple[UnitType, ...] = param(
        "Units",
        length=(1, 250),
        help="The values of both fleets' units, and of the Third Force's vessels.",
        origin=STAND_IN,
        section=BATTLE,
    )
    fleets: tuple[Ship, ...] = param(
        "Fleets",
        length=(PLAYERS, MAX_SHIPS),
        help="One row for each unit that starts on the map. The two fleets may differ.",
        origin=STAND_IN,
        section=BATTLE,
        new_game=True,
    )

    def has_hex(self, row: int, place: int) -> bool:
        """Whether these printed numbers name a hex of the map."""
        return 1 <= row <= ROWS and 1 <= place <= self.row_lengths[row - 1]

    def type_named(self, name: str) -> int:
        """A place in `units`, or NONE. Letter case and stray spaces are forgiven."""
        names = [unit.name for unit in self.units]
        if name in names:
            return names.index(name)
        loose = [each.strip().casefold() for each in names]
        return loose.index(name.strip().casefold()) if name.strip().casefold() in loose else NONE

    def no_such_unit(self, name: str) -> str:
        known = ", ".join(unit.name for unit in self.units[:12])
        return f'no unit is named "{name}" (there are {known})'

    @functools.cached_property
    def row_lengths(self) -> tuple[int, ...]:
        return FULL_ROWS if self.map == "full" else (SHORT_ROW,) * ROWS

    @functools.cached_property
    def hexes(self) -> tuple[int, ...]:
        rows = enumerate(self.row_lengths, 1)
        return tuple(hex_at(row, place + 1) for row, length in rows for place in range(length))

    @functools.cached_property
    def dotted(self) -> tuple[bool, ...]:
        """By hex: whether it is free of events."""
        if self.map == "full":
            free = {hex_at(row, LONG_ROW) for row in range(1, ROWS + 1, 2)}
        else:
            free = {hex_at(*read_numbers(name)) for name in self.dotted_hexes}
        return tuple(hex in free for hex in range(SPAN))

    @functools.cached_property
    def ship_types(self) -> tuple[int, ...]:
        return tuple(self.type_named(ship.unit) for ship in self.fleets)

    @functools.cached_property
    def vessel_types(self) -> tuple[int, ...]:
        return tuple(self.type_named(card.unit) for card in self.event_deck)

    @functools.cached_property
    def hit_chance(self) -> float:
        return (self.combat_die - self.hit_on + 1) / self.combat_die

    @functools.cached_property
    def odds(self) -> tuple[tuple[Odds, ...], ...]:
        """By the number of dice, then by the target's hull."""
        hulls = range(max(unit.hull for unit in self.units) + 1)
        most = max(max(unit.dice_1, unit.dice_2, unit.dice_3) for unit in self.units)
        return tuple(
            tuple(_odds(dice, hull, self.hit_chance) for hull in hulls)
            for dice in range(most + self.star_dice + 1)
        )

    @pydantic.model_validator(mode="after")
    def _dice_can_hit(self) -> Self:
        if self.hit_on > self.combat_die:
            raise ValueError(f"hit_on is {self.hit_on}, but combat_die has {self.combat_die} sides")
        return self

    @pydantic.model_validator(mode="after")
    def _fleets_fit(self) -> Self:
        taken: dict[str, str] = {}
        for ship in self.fleets:
            start = spelled(ship.row, ship.hex)
            if self.type_named(ship.unit) == NONE:
                raise ValueError(f'in fleets, "{ship.name}": {self.no_such_unit(ship.unit)}')
            if not self.has_hex(ship.row, ship.hex):
                raise ValueError(f'in fleets, "{ship.name}" starts on {start}, off this map')
            if taken.setdefault(start, ship.name) != ship.name:
                raise ValueError(f'in fleets, "{taken[start]}" and "{ship.name}" share {start}')
        if len({ship.player for ship in self.fleets}) < PLAYERS:
            raise ValueError("in fleets, each player needs at least one unit")
        return self

    @pydantic.model_validator(mode="after")
    def _events_fit(self) -> Self:
        for card in self.event_deck:
            if card.kind == "vessel" and self.type_named(card.unit) == NONE:
                raise ValueError(f'in event_deck, "{card.name}": {self.no_such_unit(card.unit)}')
        if (cards := sum(card.count for card in self.event_deck)) > MAX_CARDS:
            raise ValueError(f"event_deck has {cards:,} cards, and holds at most {MAX_CARDS:,}")
        for name in self.dotted_hexes:
            row, place = read_numbers(name)
            if not (1 <= row <= ROWS and 1 <= place <= SHORT_ROW):
                raise ValueError(f"in dotted_hexes, {name} is not on the 11x12 map")
        return self


def _odds(dice: int, hull: int, hit: float) -> Odds:
    chances = [math.comb(dice, n) * hit**n * (1 - hit) ** (dice - n) for n in range(dice + 1)]
    damage = sum(chance * min(hits, hull) for hits, chance in enumerate(chances))
    return Odds(damage, float(sum(chances[hull:])))
