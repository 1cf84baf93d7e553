"""The seven basic actions: when each may begin, the decision that completes it, and its effect.

An action begins in `turn.ChooseAction`, on the square that `state.picked` then remembers.
"""

from collections.abc import Iterable

from workbench.kit import ALLOWED, Refusal, Step, refuse, say, who

from .grid import FACING_NAMES, FACINGS, name_of
from .parameters import Rules
from .state import Rule, State
from .words import corner_name, coverage, target_name


def unless_empty(state: State, square: int, rule: Rule) -> Refusal:
    if state.has_target(square):
        return refuse(rule, f"A Target lies on {name_of(square)}.")
    if state.has_corner(square):
        return refuse(rule, f"A Corner of {who(state.owner_of[square])} is on {name_of(square)}.")
    return ALLOWED


def unless_corner(state: State, square: int, rule: Rule) -> Refusal:
    if not state.has_corner(square):
        return refuse(rule, f"No Corner stands on {name_of(square)}.")
    return ALLOWED


def unless_own(state: State, square: int, rule: Rule) -> Refusal:
    if state.has_corner(square) and state.owner_of[square] != state.player:
        return refuse(rule, f"That Corner belongs to {who(state.owner_of[square])}, not to you.")
    return unless_corner(state, square, rule)


class ChooseSquare(Step):
    """The base of the steps whose choice is a square. Any square may be tried."""

    def options(self, state: State, rules: Rules) -> Iterable[int]:
        return rules.grid.squares

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return choice


class ChooseFacing(Step):
    """The base of the steps whose choice is a facing, made by clicking the square ahead."""

    def options(self, state: State, rules: Rules) -> Iterable[int]:
        return range(FACINGS)

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return rules.grid.ahead[state.picked][choice]

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return f"Face {FACING_NAMES[choice]}"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        return coverage(state, rules, state.picked, choice)

    def prompt(self, state: State, rules: Rules) -> str:
        return f"Which way will the Corner on {name_of(state.picked)} face? Click an arrow."


# Place a Corner


def supply_refusal(state: State) -> Refusal:
    if state.basic_left[state.player] == 0:
        return refuse(Rule.PLACE, "Your supply has no basic Corner. Upgrade or remove one first.")
    return ALLOWED


def place_refusal(state: State, square: int) -> Refusal:
    return supply_refusal(state) or unless_empty(state, square, Rule.PLACE)


class PlaceCorner(ChooseFacing):
    def apply(self, state: State, rules: Rules, choice: int) -> None:
        state.put(rules, state.picked, state.player, choice, upgraded=False)
        say(Rule.PLACE, report(state, rules, state.picked, "faces " + FACING_NAMES[choice]))
        turn.finish_action(state, rules)


# Rotate a Corner


class RotateCorner(ChooseFacing):
    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice == state.facing[state.picked]:
            return refuse(Rule.ROTATE, "It faces that way already.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        rotate(state, rules, choice, Rule.ROTATE)


def rotate(state: State, rules: Rules, facing: int, rule: Rule) -> None:
    relocate(state, rules, state.picked, facing)
    say(rule, report(state, rules, state.picked, "turns " + FACING_NAMES[facing]))
    turn.finish_action(state, rules)


def relocate(state: State, rules: Rules, square: int, facing: int) -> None:
    """Give the picked Corner a new square or a new facing."""
    player, upgraded = state.owner_of[state.picked], state.upgraded[state.picked]
    state.lift(rules, state.picked)
    state.put(rules, square, player, facing, upgraded)


# Move a Corner


def move_refusal(state: State, rules: Rules, square: int) -> Refusal:
    if not any(state.is_empty(beside) for beside in rules.grid.neighbours[square]):
        return refuse(Rule.MOVE, "No square beside it is empty.")
    return unless_own(state, square, Rule.MOVE)


class MoveCorner(ChooseSquare):
    """Move the Corner to an empty square beside it."""

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice not in rules.grid.neighbours[state.picked]:
            return refuse(Rule.MOVE, "It moves one square along a row or column, never diagonally.")
        return unless_empty(state, choice, Rule.MOVE)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        move(state, rules, choice, Rule.MOVE)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return f"To {name_of(choice)}"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        return coverage(state, rules, choice, state.facing[state.picked])


def move(state: State, rules: Rules, square: int, rule: Rule) -> None:
    relocate(state, rules, square, state.facing[state.picked])
    say(rule, report(state, rules, square, "arrives from " + name_of(state.picked)))
    turn.finish_action(state, rules)


# Remove a Corner


def remove(state: State, rules: Rules, square: int) -> None:
    say(Rule.REMOVE, f"{corner_name(state, rules, square)} returns to the supply.")
    state.lift(rules, square)
    turn.finish_action(state, rules)


# Upgrade a Corner


def upgrade_refusal(state: State, square: int) -> Refusal:
    if state.upgraded[square]:
        return refuse(Rule.UPGRADE, "That Corner is upgraded already.")
    if state.upgraded_left[state.player] == 0:
        return refuse(Rule.UPGRADE, "Your supply has no upgraded Corner.")
    return unless_own(state, square, Rule.UPGRADE)


def upgrade(state: State, rules: Rules, square: int) -> None:
    facing = state.facing[square]
    state.lift(rules, square)
    state.put(rules, square, state.player, facing, upgraded=True)
    say(Rule.UPGRADE, report(state, rules, square, "replaces a basic one"))
    turn.finish_action(state, rules)


# Swap Corners


def swap_corners_refusal(state: State, square: int) -> Refusal:
    if len(state.corners[state.player]) < 2:
        return refuse(Rule.SWAP_CORNERS, "You need two Corners on the board.")
    return unless_own(state, square, Rule.SWAP_CORNERS)


class SwapCorners(ChooseSquare):
    """Swap it with which of your other Corners?"""

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice == state.picked:
            return refuse(Rule.SWAP_CORNERS, "Choose a second Corner.")
        return unless_own(state, choice, Rule.SWAP_CORNERS)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        swap_corners(state, rules, state.picked, choice, Rule.SWAP_CORNERS)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return f"With {name_of(choice)}"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        return f"{state.ip(rules, choice)} IP"


def swap_corners(state: State, rules: Rules, one: int, other: int, rule: Rule) -> None:
    """Owner and strength travel with each Corner. The facing stays with the square."""
    say(
        rule,
        f"{corner_name(state, rules, one)} changes places with {corner_name(state, rules, other)}.",
    )
    one_owner, one_upgraded = state.owner_of[one], state.upgraded[one]
    other_owner, other_upgraded = state.owner_of[other], state.upgraded[other]
    state.lift(rules, one)
    state.lift(rules, other)
    state.put(rules, one, other_owner, state.facing[one], other_upgraded)
    state.put(rules, other, one_owner, state.facing[other], one_upgraded)
    turn.finish_action(state, rules)


# Swap Targets


def swap_targets_refusal(state: State, rules: Rules) -> Refusal:
    if not rules.target_swaps:
        return refuse(Rule.SWAP_TARGETS, "In this variant, Targets stay where they are.")
    if len(state.targets) < 2:
        return refuse(Rule.SWAP_TARGETS, "There is no other Target to swap it with.")
    return ALLOWED


class SwapTargets(ChooseSquare):
    """Swap it with which other Target?"""

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if not state.has_target(choice):
            return refuse(Rule.SWAP_TARGETS, f"No Target lies on {name_of(choice)}.")
        if choice == state.picked:
            return refuse(Rule.SWAP_TARGETS, "Choose a second Target.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        one, other = state.picked, choice
        say(
            Rule.SWAP_TARGETS,
            f"The {target_name(state, rules, one)} on {name_of(one)} changes places with "
            f"the {target_name(state, rules, other)} on {name_of(other)}.",
        )
        state.target[one], state.target[other] = state.target[other], state.target[one]
        turn.finish_action(state, rules)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return f"With {name_of(choice)}"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        return target_name(state, rules, choice)


def report(state: State, rules: Rules, square: int, deed: str) -> str:
    covers = coverage(state, rules, square, state.facing[square])
    return f"{corner_name(state, rules, square)} {deed}, and {covers}."


# A turn leads to an action and an action to the next turn, so each module needs the other.
from . import turn  # noqa: E402
