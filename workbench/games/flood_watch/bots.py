"""A bot that goes where the water is deepest, and heeds a forecast."""

from typing import Any

from workbench.kit import Bot, PlayingCard, styled

from .rules import District, Warden, hit_by, reach


class Keeper(Bot):
    honest = True

    thrift: int = 2
    """What it thinks a tool worth keeping for."""
    walking: int = 4
    """In tenths: how much of another district's danger draws it there."""

    def rate_act(self, me: Warden, choice: Any) -> float:
        here = me.post
        assert here is not None
        match choice:
            case "Bail":
                return relief(me, here, min(me.rules.bail, here.water))
            case ("Walk to", District() as district):
                pull = max(relief(me, x, 1) / (1 + district.distance_to(x)) for x in me.state.board)
                return float(self.walking * pull / 10)
            case PlayingCard(kind="forecast"):
                return float(self.thrift)
            case PlayingCard() as tool:
                return max(self.rate_site(me, x, tool) for x in reach(here, tool)) - self.thrift
        return 0

    def rate_site(self, me: Warden, district: District, tool: PlayingCard) -> float:
        water = tool.value if tool.kind == "sandbags" else min(tool.value, district.water)
        return relief(me, district, water)

    def rate_delay(self, me: Warden, storm: PlayingCard | None) -> float:
        if storm is None:
            return 0
        return sum(relief(me, x, storm.value) for x in hit_by(me.state, storm))


def relief(me: Warden, district: District, water: int) -> float:
    """How much safer a district is with so much less water."""
    if district.drowned:
        return 0
    level, storms = district.water - district.sandbags, me.state.storms
    if storms and storms.top.is_known_to(me):
        level += storms.top.value if district in hit_by(me.state, storms.top) else -1
    return float(2.0**level - 2.0 ** (level - water))


STYLES = {
    "heuristic": Keeper(),
    "hoarder": styled(Keeper(thrift=6), "Keeps its tools for the worst floods."),
    "stay-at-home": styled(
        Keeper(walking=0), "Sees no gain in walking to another district.", "Stay-at-home bot"
    ),
}
