"""What the melds that aim at a square have in common."""

from collections.abc import Iterable

from workbench.kit import ALLOWED, Refusal, Step, refuse, say, who

from .attributes import NAMES
from .names import Rule, place
from .parameters import Rules
from .state import State
from .victory import check_wipeout


class SquareStep(Step):
    """A step whose choices are the squares of the map."""

    def options(self, state: State, rules: Rules) -> Iterable[int]:
        return range(rules.squares)

    def square(self, state: State, rules: Rules, square: int) -> int:
        return square

    def detail(self, state: State, rules: Rules, square: int) -> str:
        return NAMES[state.sectors[square].tile]


def takeover_refusal(state: State, rule: Rule, square: int, rival: int) -> Refusal:
    sector = state.sectors[square]
    if not sector.occupied_by(state.active):
        return refuse(rule, "You can take a colony only in a sector that you occupy.")
    if rival == state.active:
        return refuse(rule, "No rival has a colony there.")
    if not sector.occupied_by(rival):
        return refuse(rule, f"{who(rival)} has no colony there.")
    return ALLOWED


def take_colony(state: State, rules: Rules, rule: Rule, square: int) -> None:
    state.add_colonies(rules, square, state.target, -1)
    state.add_colonies(rules, square, state.active, 1)
    say(
        rule,
        f"{who(state.active)} takes a colony from {who(state.target)} at {place(rules, square)}.",
    )
    check_wipeout(state, rules, state.target)
