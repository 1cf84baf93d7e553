"""Every number and switch. Their values are in data/sector-control/defaults.toml."""

import functools
from collections.abc import Iterator
from typing import Annotated, Literal

from workbench.kit import *

from .names import LETTERS, Attribute, Tile

MAX_PLAYERS = 4
DECK = 1, 1000
MAX_MAP_SIZE = 8
TILES_PER_HAZARD = 4
"""With more Hazards than one tile in four, hardly any deal leaves the map in one piece."""
TYPES = {
    "R": ["Research"], "C": ["Culture", "Cultural"], "X": ["Exploration", "Explore", "Explorer"],
    "E": ["Economics", "Economy"], "M": ["Military"], "S": ["Espionage", "Spy", "Spying"],
}  # fmt: skip
"""As sheets name them, in the one order in which all fifteen dual cards read as printed."""
NEEDS = {"control": "Control of the sector", "occupy": "A colony in the sector"}


class Asset(Row):
    # fmt: off
    name: str = param("Name", length=(1, 120), aliases=("card", "card name", "title", "card title"))
    type: Annotated[str, several_of(TYPES)] = param(
        "Type", length=(1, 120), names={letter: words[0] for letter, words in TYPES.items()},
        help="The attributes that the card counts in, by letter: X Exploration, E Economics, "
        "C Culture, M Military, S Espionage, R Research. A card of type EM counts in either.",
        aliases=("types", "card type", "attribute", "attributes", "attr", "suit", "suits", "kind",
                 "category"))
    value: int = param(
        "Value", 0, 99, help="What the card adds to a meld.",
        aliases=("val", "card value", "strength", "points", "pts", "power", "level", "rank"))
    count: int = param(
        "Copies", 0, DECK[1], default=1, new_game=True, help="0 leaves the card out of the deck.",
        aliases=("qty", "quantity", "copy", "num cards", "num", "number of cards",
                 "number of copies", "amount", "card count"))
    # fmt: on

    @property
    def detail(self) -> str:
        return f"{self.value} in {listed(self.attributes, 'or')}"

    @functools.cached_property
    def attributes(self) -> tuple[Attribute, ...]:
        """Those that its type names."""
        return tuple(attribute for attribute in Attribute if LETTERS[attribute] in self.type)


def tile_count(tile: Tile) -> int:
    about = "Copies in one set of tiles. A map that needs more is dealt from several sets."
    return param(f"{tile} tiles", 0, MAX_MAP_SIZE**2, section="Set-up", new_game=True, help=about)


class Tiles(for_each(Tile, int, tile_count)):  # type: ignore[misc]
    def misfits(self) -> Iterator[str]:
        total = sum(self.model_dump().values())
        if total == 0:
            yield "the map needs at least one tile"
        if self.hazard * TILES_PER_HAZARD > total:
            yield (
                f"at most one tile in {TILES_PER_HAZARD} may be a Hazard, or they split the map, "
                f"and this is {self.hazard} of {total}"
            )


class Rules(Parameters):
    with section("Players and victory"):
        players: int = param("Players", 2, MAX_PLAYERS, new_game=True)
        """Each starts in a corner of the map."""
        vp_goal: int = param("VP to win", 1, 5000, help="The first player to reach this wins.")
        finish: Literal["immediate", "round"] = param(
            "When the goal wins",
            origin=RULING,
            names={"immediate": "At once", "round": "After the round"},
        )
        """The goal wins at once, or the round is played out and the player with the most VP
        wins."""
        wipeout: Literal["stay", "eliminated"] = param(
            "Losing every colony",
            origin=RULING,
            names={"stay": "Stay in the game", "eliminated": "Out of the game"},
        )
        """A player with no colony either stays in or is out. If players can be out, the last
        survivor wins."""

    with section("Melds"):
        meld_threshold: int = param("Meld threshold", 1, 60)
        """The total of cards and bonus that a meld needs. Each full threshold of bonus alone gives
        an automatic meld."""
        meld_cards: int = param("Fewest cards in a meld", 1, 6)
        """A meld needs this many cards, however large the bonus is."""
        bonus_use: Literal["every", "once"] = param(
            "A bonus helps", origin=RULING, names={"every": "Every meld", "once": "One meld a turn"}
        )
        """A bonus that is too small for an automatic meld adds to every meld, or to one meld a
        turn."""
        auto_cap: Literal["none", "1"] = param(
            "Cap on automatic melds", origin=RULING, names={"none": "No cap", "1": "One a turn"}
        )
        """Automatic melds are either unlimited, or limited to one a turn in each attribute."""
        surplus: Literal["one", "every"] = param(
            "A leftover bonus helps",
            origin=RULING,
            names={"one": "One meld a turn", "every": "Every meld"},
        )
        """The part of a bonus that automatic melds do not use adds to one card meld a turn, or to
        every card meld."""
        meld_limit: int = param("Most card melds in a turn", 1, 200, origin=RULING)
        """Stops a turn that lucky Secret Agendas would prolong without end."""

    cards: tuple[Asset, ...] = param("Cards", length=DECK, copies=DECK, section="Cards")
    """The deck that all players share."""

    with section("Control Phase"):
        vp_per_colony: int = param("VP per colony", 0, 20)
        """For each of your colonies, wherever it is."""
        vp_per_occupied_sector: int = param("VP per occupied sector", 0, 20)
        """For each sector where you have a colony."""
        vp_per_controlled_sector: int = param("VP per controlled sector", 0, 20)
        """Extra VP for each sector where you have more colonies than any rival."""
        vp_per_strategic_colony: int = param("VP per Strategic colony", 0, 20)
        """Extra VP for each colony in a Strategic sector that you control."""

    with section("Drawing and trading"):
        cards_drawn: int = param("Cards drawn", 0, 12, help="Each turn, in your Logistics Phase.")
        hand_limit: int = param(
            "Hand limit", 0, 30, help="You discard down to this in your End Phase."
        )
        trading: bool = param("Trading", origin=RULING, help="Whether each turn has a Trade Phase.")
        offers: int = param("Trade offers per player", 1, 3, origin=RULING)
        """The most offers that a player makes in a Trade Phase. This replaces the original's
        two-minute clock."""

    with section("What melds do"):
        explore_colonies: int = param("Colonies from Exploration", 1, 5)
        """Placed in one new sector."""
        build_colonies: int = param("Colonies from Economics", 1, 5)
        """Added to one occupied sector."""
        culture_vp: int = param("VP from Culture", 0, 100)
        """For a Culture meld that takes no colony."""
        research_rolls: int = param(
            "Rolls from Research", 1, 6, help="Each roll raises one attribute."
        )
        advance_levels: int = param("Levels per advance", 1, 5)
        """The levels that each roll on the Advance Table gives."""
        agenda_cards: int = param("Cards from Secret Agenda", 0, 12)
        """Drawn for a 6 on the Espionage Table."""
        sabotage: Literal["target", "anyone"] = param(
            "Sabotage hits",
            origin=RULING,
            names={"target": "The rival spied on", "anyone": "Any rival"},
        )
        """Sabotage hits a colony of the rival who was spied on, or a colony of any rival."""
        hazard_transport: bool = param("Transport into Hazards", origin=RULING)
        """Whether a Military meld may move a colony into a Hazard."""

    with section("Defence"):
        military_defence: int = param("Military defence", 1, 60)
        """The total that stops an attack. Only cards count."""
        culture_defence: int = param("Culture defence", 1, 60)
        """The total that stops a takeover. Only cards count."""
        espionage_defence: int = param("Espionage defence", 1, 60)
        """The total that stops an Espionage roll. The defender's whole bonus counts."""
        defence_cards: int = param("Fewest cards in a defence", 1, 6, origin=RULING)
        """We read a defence as a meld, so by default it takes two cards."""
        spy_defence: Literal["after", "before"] = param(
            "Defend against Espionage",
            origin=RULING,
            names={"after": "After the roll", "before": "Before the roll"},
        )
        """The defender decides after seeing the roll, or before it."""

    with section("Sectors"):
        bonus_per_colony: int = param("Sector bonus per colony", 0, 10)
        """Added to the attribute that the sector is named for."""
        logistics_draw: int = param("Cards per Logistics sector", 0, 5)
        """Extra cards drawn each turn."""
        logistics_hand: int = param("Hand limit per Logistics colony", 0, 5)
        """Extra cards kept each turn."""
        sector_bonus: Literal["control", "occupy"] = param(
            "Sector bonuses need", origin=RULING, names=NEEDS
        )
        """A sector's bonus needs control of the sector, or only a colony in it. This covers
        Strategic sectors too."""
        logistics: Literal["occupy", "control"] = param(
            "Logistics needs", origin=RULING, names=NEEDS
        )
        """A Logistics sector's benefits need only a colony in the sector, or control of it."""
        count_colonies: Literal["own", "all"] = param(
            "Sector bonuses count",
            origin=RULING,
            names={"own": "Your own colonies", "all": "Everyone's colonies"},
        )
        """A bonus counts your own colonies in the sector, or your rivals' colonies too."""

    with section("Set-up", new_game=True):
        start_colonies: int = param("Starting colonies", 1, 20, help="In each player's corner.")
        start_advances: int = param("Starting advances", 0, 60)
        """Each player's rolls on the Advance Table."""
        start_cards: int = param("Starting hand", 0, 12, origin=RULING)
        """The cards that each player is dealt at the start. The original text deals none."""
        map_size: int = param("Map size", 3, MAX_MAP_SIZE, help="Sectors along each side.")
        tiles: Tiles = param("Tiles", help="What the map is dealt from.")

    @functools.cached_property
    def mean_card_value(self) -> float:
        return sum(x.value * x.count for x in self.cards) / sum(x.count for x in self.cards)

    @functools.cached_property
    def tile_pile(self) -> tuple[Tile, ...]:
        """As many whole sets of tiles as it takes to fill the map."""
        counts = self.tiles.model_dump()
        one_set = tuple(tile for tile in Tile for _ in range(counts[tile.name.lower()]))
        return one_set * -(-(self.map_size**2) // len(one_set))
