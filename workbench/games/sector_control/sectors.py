"""Who holds a sector, what it gives them, and what the Control Phase pays."""

from workbench.kit import NONE, Record, array, award, fill, plural

from .attributes import ATTRIBUTES, Tile
from .names import Rule, colonies
from .parameters import MAX_PLAYERS, Rules


class Sector(Record):
    tile: Tile
    colonies: list[int] = array(MAX_PLAYERS)
    total: int
    controller: int = NONE
    """Who has more colonies here than any rival."""

    def add(self, player: int, count: int) -> None:
        self.colonies[player] += count
        self.total += count
        self.controller, most = NONE, 0
        for each, held in enumerate(self.colonies):
            if held >= most:
                self.controller, most = each if held > most else NONE, held

    def occupied_by(self, player: int) -> bool:
        return self.colonies[player] > 0

    def rival_colonies(self, player: int) -> int:
        return self.total - self.colonies[player]

    @property
    def disputed(self) -> bool:
        return self.total > 0 and self.controller == NONE


def benefits(sector: Sector, rules: Rules, player: int) -> bool:
    """Whether an occupant gets what the tile gives."""
    needs = rules.logistics if sector.tile == Tile.LOGISTICS else rules.sector_bonus
    return needs == "occupy" or sector.controller == player


class Holdings(Record):
    """What some sectors add up to for one player: the whole map, or one sector for a hover text."""

    colonies: int
    occupied: int
    controlled: int
    strategic_colonies: int
    extra_draw: int
    extra_hand: int
    bonuses: list[int] = array(ATTRIBUTES)

    def count(self, sector: Sector, rules: Rules, player: int, times: int = 1) -> None:
        """Add a sector to the sums. With `times` of -1, take it out again."""
        if not sector.occupied_by(player):
            return
        self.colonies += times * sector.colonies[player]
        self.occupied += times
        if sector.controller == player:
            self.controlled += times
        if not benefits(sector, rules, player):
            return
        present = sector.total if rules.count_colonies == "all" else sector.colonies[player]
        if sector.tile == Tile.STRATEGIC:
            self.strategic_colonies += times * present
        elif sector.tile == Tile.LOGISTICS:
            self.extra_draw += times * rules.logistics_draw
            self.extra_hand += times * present * rules.logistics_hand
        elif sector.tile != Tile.HAZARD:
            self.bonuses[sector.tile] += times * present * rules.bonus_per_colony

    def clear(self) -> None:
        self.colonies = self.occupied = self.controlled = 0
        self.strategic_colonies = self.extra_draw = self.extra_hand = 0
        fill(self.bonuses, 0)


def income(held: Holdings, rules: Rules) -> int:
    """The VP that the Control Phase pays for these holdings."""
    vp = award(
        Rule.COLONY,
        held.colonies * rules.vp_per_colony,
        f"for {colonies(held.colonies)} × {rules.vp_per_colony}",
    )
    vp += award(
        Rule.OCCUPY,
        held.occupied * rules.vp_per_occupied_sector,
        f"for {plural(held.occupied, 'sector')} occupied × {rules.vp_per_occupied_sector}",
    )
    vp += award(
        Rule.CONTROL,
        held.controlled * rules.vp_per_controlled_sector,
        f"for {plural(held.controlled, 'sector')} controlled × {rules.vp_per_controlled_sector}",
    )
    vp += award(
        Rule.STRATEGIC,
        held.strategic_colonies * rules.vp_per_strategic_colony,
        f"for {colonies(held.strategic_colonies)} in Strategic sectors "
        f"× {rules.vp_per_strategic_colony}",
    )
    return vp
