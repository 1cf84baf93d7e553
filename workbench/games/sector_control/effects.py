"""What Exploration, Economics, Military, Culture and Research melds do."""

from collections.abc import Iterator

from workbench.kit import ALLOWED, NONE, Refusal, Step, award, refuse, say, who

from . import melds
from .attributes import ATTRIBUTES, NAMES, Tile
from .defence import Defend
from .names import ATTACK, PRESTIGE, TAKEOVER, TRANSPORT, Rule, colonies, place
from .parameters import MAX_PLAYERS, MAX_SQUARES, Rules
from .squares import SquareStep, take_colony, takeover_refusal
from .state import State
from .victory import check_wipeout, gain_vp

TRANSPORT_FROM = MAX_SQUARES
"""A Military choice is the square attacked, or `TRANSPORT_FROM + square`."""
TAKE_VP = -1
"""Any other Culture choice is `square * MAX_PLAYERS + rival`."""


# Exploration


def explore_refusal(state: State, square: int) -> Refusal:
    sector = state.sectors[square]
    if sector.tile == Tile.HAZARD:
        return refuse(Rule.EXPLORE, "Nobody may build in a Hazard.")
    if sector.occupied_by(state.active):
        return refuse(Rule.EXPLORE, "You occupy it already. An Economics meld adds colonies there.")
    if not state.borders(square, state.active):
        return refuse(Rule.EXPLORE, "It shares no side with a sector that you occupy.")
    return ALLOWED


def can_explore(state: State, rules: Rules) -> bool:
    return any(not explore_refusal(state, square) for square in range(rules.squares))


class Explore(SquareStep):
    """Choose a new sector next to one of yours."""

    def refusal(self, state: State, rules: Rules, square: int) -> Refusal:
        return explore_refusal(state, square)

    def apply(self, state: State, rules: Rules, square: int) -> None:
        state.add_colonies(rules, square, state.active, rules.explore_colonies)
        say(
            Rule.EXPLORE,
            f"{who(state.active)} founds {colonies(rules.explore_colonies)} in the "
            f"{NAMES[state.sectors[square].tile]} sector at {place(rules, square)}.",
        )
        melds.finish_meld(state)

    def label(self, state: State, rules: Rules, square: int) -> str:
        return f"Explore {place(rules, square)}"


# Economics


def build_refusal(state: State, square: int) -> Refusal:
    if state.sectors[square].tile == Tile.HAZARD:
        return refuse(Rule.BUILD, "Nobody may build in a Hazard.")
    if not state.sectors[square].occupied_by(state.active):
        return refuse(Rule.BUILD, "You have no colony there. A first one takes Exploration.")
    return ALLOWED


def can_build(state: State, rules: Rules) -> bool:
    return any(not build_refusal(state, square) for square in range(rules.squares))


class Build(SquareStep):
    """Choose a sector of yours to build in."""

    def refusal(self, state: State, rules: Rules, square: int) -> Refusal:
        return build_refusal(state, square)

    def apply(self, state: State, rules: Rules, square: int) -> None:
        state.add_colonies(rules, square, state.active, rules.build_colonies)
        say(
            Rule.BUILD,
            f"{who(state.active)} builds at {place(rules, square)}, and has "
            f"{colonies(state.sectors[square].colonies[state.active])} there.",
        )
        melds.finish_meld(state)

    def label(self, state: State, rules: Rules, square: int) -> str:
        return f"Build at {place(rules, square)}"


# Military


def attack_refusal(state: State, square: int) -> Refusal:
    sector = state.sectors[square]
    if sector.rival_colonies(state.active) == 0:
        return refuse(Rule.ATTACK, "No rival has a colony there.")
    if not (sector.occupied_by(state.active) or state.borders(square, state.active)):
        return refuse(Rule.ATTACK, "You occupy neither that sector nor one next to it.")
    return ALLOWED


def may_enter(state: State, rules: Rules, square: int) -> bool:
    """Ruling: Hazards are walls, though the text only bans building in them."""
    return rules.hazard_transport or state.sectors[square].tile != Tile.HAZARD


def departure_refusal(state: State, rules: Rules, square: int) -> Refusal:
    if not state.sectors[square].occupied_by(state.active):
        return refuse(Rule.TRANSPORT, "You have no colony there to transport.")
    if not any(may_enter(state, rules, beside) for beside in rules.neighbours[square]):
        return refuse(Rule.TRANSPORT, "Hazards surround that sector.")
    return ALLOWED


def can_use_military(state: State, rules: Rules) -> bool:
    own = state.squares_of(state.active)
    return any(not departure_refusal(state, rules, square) for square in own) or any(
        not attack_refusal(state, square) for square in range(rules.squares)
    )


class UseMilitary(Step):
    """Choose a sector to attack, or one of yours to transport a colony from."""

    def options(self, state: State, rules: Rules) -> Iterator[int]:
        yield from range(rules.squares)
        for square in state.squares_of(state.active):
            yield TRANSPORT_FROM + square

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice < TRANSPORT_FROM:
            return attack_refusal(state, choice)
        return departure_refusal(state, rules, choice - TRANSPORT_FROM)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        state.square = self.square(state, rules, choice)
        if choice < TRANSPORT_FROM:
            attack_rival_after(state, state.active)
        else:
            state.then(Transport)

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return choice % TRANSPORT_FROM

    def action(self, state: State, rules: Rules, choice: int) -> str:
        return ATTACK if choice < TRANSPORT_FROM else TRANSPORT

    def label(self, state: State, rules: Rules, choice: int) -> str:
        verb = "Attack" if choice < TRANSPORT_FROM else "Transport from"
        return f"{verb} {place(rules, self.square(state, rules, choice))}"


def attack_rival_after(state: State, player: int) -> None:
    """Ruling: each rival in the sector defends their own colonies, clockwise."""
    rival = state.after(player)
    while rival != state.active and not state.sectors[state.square].occupied_by(rival):
        rival = state.after(rival)
    if rival == state.active:
        melds.finish_meld(state)
    else:
        state.target = rival
        state.ask(rival, DefendSector)


class DefendSector(Defend):
    def resolve(self, state: State, rules: Rules, stopped: bool) -> None:
        if not stopped:
            lost = state.sectors[state.square].colonies[state.target]
            state.add_colonies(rules, state.square, state.target, -lost)
            say(
                Rule.ATTACK,
                f"{who(state.target)} loses {colonies(lost)} at {place(rules, state.square)}.",
            )
            check_wipeout(state, rules, state.target)
        attack_rival_after(state, state.target)

    def threat(self, state: State, rules: Rules) -> str:
        at_stake = colonies(state.sectors[state.square].colonies[state.target])
        return f"{who(state.active)} attacks your {at_stake} at {place(rules, state.square)}."


class Transport(SquareStep):
    """Choose the sector that the colony moves to."""

    def refusal(self, state: State, rules: Rules, square: int) -> Refusal:
        if square not in rules.neighbours[state.square]:
            return refuse(Rule.TRANSPORT, f"It shares no side with {place(rules, state.square)}.")
        if not may_enter(state, rules, square):
            return refuse(Rule.TRANSPORT, "A colony cannot enter a Hazard.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, square: int) -> None:
        state.add_colonies(rules, state.square, state.active, -1)
        state.add_colonies(rules, square, state.active, 1)
        say(
            Rule.TRANSPORT,
            f"{who(state.active)} moves a colony from {place(rules, state.square)} "
            f"to {place(rules, square)}.",
        )
        melds.finish_meld(state)

    def label(self, state: State, rules: Rules, square: int) -> str:
        return f"Transport to {place(rules, square)}"


# Culture


class UseCulture(Step):
    """Take over a rival's colony in a sector that you occupy, or take VP."""

    def options(self, state: State, rules: Rules) -> Iterator[int]:
        yield TAKE_VP
        for square in range(rules.squares):
            sector = state.sectors[square]
            if sector.rival_colonies(state.active) == 0:
                yield square * MAX_PLAYERS + state.active  # So that a click there is explained.
                continue
            for rival in range(state.players):
                if rival != state.active and sector.occupied_by(rival):
                    yield square * MAX_PLAYERS + rival

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice == TAKE_VP:
            return ALLOWED
        square, rival = divmod(choice, MAX_PLAYERS)
        return takeover_refusal(state, Rule.TAKEOVER, square, rival)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        if choice == TAKE_VP:
            gain_vp(state, rules, award(Rule.PRESTIGE, rules.culture_vp, "for a Culture meld"))
            melds.finish_meld(state)
        else:
            state.square, state.target = divmod(choice, MAX_PLAYERS)
            state.ask(state.target, DefendColony)

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return NONE if choice == TAKE_VP else choice // MAX_PLAYERS

    def action(self, state: State, rules: Rules, choice: int) -> str:
        return PRESTIGE if choice == TAKE_VP else TAKEOVER

    def label(self, state: State, rules: Rules, choice: int) -> str:
        if choice == TAKE_VP:
            return "Take the VP"
        square, rival = divmod(choice, MAX_PLAYERS)
        whose = "" if rival == state.active else f" from {who(rival)}"
        return f"Take a colony at {place(rules, square)}{whose}"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        return f"+{rules.culture_vp}" if choice == TAKE_VP else ""


class DefendColony(Defend):
    def resolve(self, state: State, rules: Rules, stopped: bool) -> None:
        if not stopped:
            take_colony(state, rules, Rule.TAKEOVER, state.square)
        melds.finish_meld(state)

    def threat(self, state: State, rules: Rules) -> str:
        return f"{who(state.active)} would take a colony of yours at {place(rules, state.square)}."


# Research


def research(state: State, rules: Rules) -> None:
    levels = state.civilizations[state.active].levels
    for _ in range(rules.research_rolls):
        attribute = state.dice.below(ATTRIBUTES)
        levels[attribute] += rules.advance_levels
        say(
            Rule.RESEARCH,
            f"{who(state.active)} rolls {attribute + 1}: {NAMES[attribute]} rises to "
            f"level {levels[attribute]}.",
        )
    melds.finish_meld(state)
