"""What sectors give to those who hold them. Each count is for the whole map, or for one sector."""

from collections.abc import Iterable, Iterator

from workbench.kit import *

from .names import Attribute, Rule, Tile, colonies
from .state import Civilization, Sector


def yielding(me: Civilization, sectors: Iterable[Sector], tile: int) -> Iterator[int]:
    """For each sector of a kind whose gift a player gets, the colonies that it counts."""
    needs = me.rules.logistics if tile == Tile.LOGISTICS else me.rules.sector_bonus
    for sector in sectors:
        held = sector.tile == tile and sector.colonies[me]
        if held and (needs == "occupy" or sector.controller == me):
            yield sector.colonies.total if me.rules.count_colonies == "all" else sector.colonies[me]


def sector_bonus(me: Civilization, sectors: Iterable[Sector], attribute: int) -> int:
    return sum(yielding(me, sectors, attribute)) * me.rules.bonus_per_colony


def bonus(me: Civilization, attribute: Attribute) -> int:
    return me.levels[attribute] + sector_bonus(me, me.state.board, attribute)


def extra_draw(me: Civilization, sectors: Iterable[Sector]) -> int:
    return sum(me.rules.logistics_draw for _ in yielding(me, sectors, Tile.LOGISTICS))


def extra_hand(me: Civilization, sectors: Iterable[Sector]) -> int:
    return sum(yielding(me, sectors, Tile.LOGISTICS)) * me.rules.logistics_hand


def income(me: Civilization, sectors: Iterable[Sector]) -> int:
    """The VP that the Control Phase pays."""
    rules, held = me.rules, [sector for sector in sectors if sector.colonies[me]]
    if not held:
        say(Rule.COLONY, f"{me} has no colony, and so scores no VP.")
    count, each = sum(sector.colonies[me] for sector in held), rules.vp_per_colony
    vp = award(Rule.COLONY, count * each, f"for {colonies(count)} × {each}")
    count, each = len(held), rules.vp_per_occupied_sector
    vp += award(Rule.OCCUPY, count * each, f"for {plural(count, 'sector')} occupied × {each}")
    count, each = sum(sector.controller == me for sector in held), rules.vp_per_controlled_sector
    vp += award(Rule.CONTROL, count * each, f"for {plural(count, 'sector')} controlled × {each}")
    count, each = sum(yielding(me, held, Tile.STRATEGIC)), rules.vp_per_strategic_colony
    why = f"for {colonies(count)} in Strategic sectors × {each}"
    return vp + award(Rule.STRATEGIC, count * each, why)
