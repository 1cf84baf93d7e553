"""What Exploration, Economics, Military, Culture and Research melds do."""

from workbench.kit import *

from .names import ATTACK, PRESTIGE, TAKEOVER, TRANSPORT, Attribute, Rule, Tile, colonies
from .parameters import Rules
from .state import Civilization, Sector
from .sums import defends


def in_brief(rules: Rules, attribute: Attribute) -> str:
    """What a meld does, in words few enough for a card."""
    return {
        Attribute.EXPLORATION: f"found {colonies(rules.explore_colonies)}",
        Attribute.ECONOMICS: f"add {colonies(rules.build_colonies)}",
        Attribute.CULTURE: f"take a colony or {rules.culture_vp} VP",
        Attribute.MILITARY: "attack or move",
        Attribute.ESPIONAGE: "spy or search",
        Attribute.RESEARCH: f"gain {plural(rules.research_rolls * rules.advance_levels, 'level')}",
    }[attribute]


async def explore(me: Civilization) -> None:
    sector = await me.choose(
        me.state.board, "Choose a new sector next to one of yours.",
        unless=cannot_explore, label="Explore {}", same_move=True,
    )  # fmt: skip
    sector.colonies[me] += me.rules.explore_colonies
    say(Rule.EXPLORE, f"{me} founds {colonies(sector.colonies[me])} at {sector}.")


def cannot_explore(me: Civilization, sector: Sector) -> Refusal:
    if sector.tile == Tile.HAZARD:
        return refuse(Rule.EXPLORE, "Nobody may build in a Hazard.")
    if sector.colonies[me]:
        return refuse(Rule.EXPLORE, "You occupy it already. An Economics meld adds colonies there.")
    if not sector.borders(me):
        return refuse(Rule.EXPLORE, "It shares no side with a sector that you occupy.")
    return ALLOWED


async def build(me: Civilization) -> None:
    sector = await me.choose(
        me.state.board, "Choose a sector of yours to build in.",
        unless=cannot_build, label="Build at {}", same_move=True,
    )  # fmt: skip
    sector.colonies[me] += me.rules.build_colonies
    say(Rule.BUILD, f"{me} builds at {sector}, and has {colonies(sector.colonies[me])} there.")


def cannot_build(me: Civilization, sector: Sector) -> Refusal:
    if sector.tile == Tile.HAZARD:
        return refuse(Rule.BUILD, "Nobody may build in a Hazard.")
    if not sector.colonies[me]:
        return refuse(Rule.BUILD, "You have no colony there. A first one takes Exploration.")
    return ALLOWED


async def use_military(me: Civilization) -> None:
    verb, sector = await me.choose(
        orders(me), "Choose a sector to attack, or one of yours to transport a colony from.",
        unless=cannot_order, name="military", same_move=True,
        action=lambda order: ATTACK if order[0] == ATTACK else TRANSPORT,
    )  # fmt: skip
    if verb == ATTACK:
        # Ruling: each rival in the sector defends their own colonies, clockwise.
        for rival in me.rivals:
            if sector.colonies[rival] and not await defends(rival, Attribute.MILITARY, sector):
                lose_colonies(Rule.ATTACK, rival, sector, sector.colonies[rival], f"{me}'s attack")
    else:
        target = await me.choose(
            me.state.board, "Choose the sector that the colony moves to.",
            unless=lambda me, target: cannot_enter(sector, target), about=sector,
            name="transport", label="Transport to {}", same_move=True,
        )  # fmt: skip
        sector.colonies.move(me, target.colonies)
        say(Rule.TRANSPORT, f"{me} moves a colony from {sector} to {target}.")


def orders(me: Civilization) -> list[tuple[str, Sector]]:
    return [(ATTACK, x) for x in me.state.board] + [("Transport from", x) for x in me.sectors]


def cannot_order(me: Civilization, order: tuple[str, Sector]) -> Refusal:
    verb, sector = order
    if verb == ATTACK and sector.rival_colonies(me) == 0:
        return refuse(Rule.ATTACK, "No rival has a colony there.")
    if verb == ATTACK and not (sector.colonies[me] or sector.borders(me)):
        return refuse(Rule.ATTACK, "You occupy neither that sector nor one next to it.")
    if verb != ATTACK and all(cannot_enter(sector, beside) for beside in sector.neighbours):
        return refuse(Rule.TRANSPORT, "Hazards surround that sector.")
    return ALLOWED


def cannot_enter(origin: Sector, target: Sector) -> Refusal:
    """Ruling: Hazards are walls, though the text only bans building in them."""
    if origin.distance_to(target) != 1:
        return refuse(Rule.TRANSPORT, f"It shares no side with {origin}.")
    if target.tile == Tile.HAZARD and not target.rules.hazard_transport:
        return refuse(Rule.TRANSPORT, "A colony cannot enter a Hazard.")
    return ALLOWED


async def use_culture(me: Civilization) -> None:
    choice = await me.may_choose(
        [None, *((sector, rival) for sector in me.state.board for rival in sorted(me.others))],
        f"Take over a rival's colony in a sector of yours, or take {me.rules.culture_vp} VP.",
        unless=lambda me, x: cannot_take(Rule.TAKEOVER, me, x[0], x[1]),
        name="culture", label="Take a colony at {0} from {1}", action=TAKEOVER, same_move=True,
        decline="Take the VP", decline_action=PRESTIGE,
    )  # fmt: skip
    if choice is None:
        me.gain_vp(award(Rule.PRESTIGE, me.rules.culture_vp, "for a Culture meld"))
    elif not await defends(choice[1], Attribute.CULTURE, choice[0]):
        take_colony(Rule.TAKEOVER, me, choice[0], choice[1])


def cannot_take(rule: Rule, me: Civilization, sector: Sector, rival: Civilization) -> Refusal:
    if not sector.colonies[me]:
        return refuse(rule, "You can take a colony only in a sector that you occupy.")
    return ALLOWED if sector.colonies[rival] else refuse(rule, f"{rival} has no colony there.")


def take_colony(rule: Rule, me: Civilization, sector: Sector, rival: Civilization) -> None:
    sector.colonies[me] += 1
    lose_colonies(rule, rival, sector, 1, f"{me}")


def lose_colonies(rule: Rule, me: Civilization, sector: Sector, count: int, to: str) -> None:
    sector.colonies[me] -= count
    say(rule, f"{me} loses {colonies(count)} at {sector} to {to}.")
    measure("colonies_lost", count, me)
    if not me.sectors and me.rules.wipeout == "stay":
        say(Rule.WIPEOUT, f"{me} has no colony left, and plays on with cards alone.")
    elif not me.sectors:
        say(Rule.WIPEOUT, f"{me} has no colony left, and is out.")
        me.out = True
        me.discard_hand()
        if len(me.state.seats.still_in) == 1:
            say(Rule.VICTORY, f"{me.state.current} is the last survivor, and wins.")
            me.state.win(me.state.current)


async def research(me: Civilization) -> None:
    for _ in range(me.rules.research_rolls):
        each = Attribute(me.state.dice.below(len(Attribute)))
        me.levels[each] += me.rules.advance_levels
        say(Rule.RESEARCH, f"{me} rolls {each + 1}: {each} rises to level {me.levels[each]}.")
