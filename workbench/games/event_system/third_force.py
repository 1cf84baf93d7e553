"""How a vessel of the Third Force acts: it picks the nearest unit, closes in and attacks."""

from collections.abc import Iterator

from workbench.kit import ALLOWED, NONE, Pile, Refusal, Step, refuse, say, scratch_pile, who

from . import turn
from .combat import attack, attack_refusal
from .hexes import DISTANCE, FARTHEST, MAX_HEXES, hex_name
from .parameters import PLAYERS, Rules
from .state import SIDES, THIRD_FORCE, Rule, State, Unit


def next_vessel(state: State) -> int:
    """The hex of the oldest vessel that has yet to act this turn, or NONE."""
    for vessel in state.force(THIRD_FORCE):
        if not vessel.acted:
            return vessel.hex
    return NONE


class ActivateVessel(Step):
    """The Third Force acts first. Activate its next vessel."""

    def options(self, state: State, rules: Rules) -> Iterator[int]:
        for side in range(SIDES):
            if side in (state.active, THIRD_FORCE):
                for unit in state.force(side):
                    yield unit.hex

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice != next_vessel(state):
            return refuse(
                Rule.ACTIVITY,
                "Vessels act before anything else, oldest first. "
                f"The next is the {state.unit_on(next_vessel(state)).name(rules)}.",
            )
        return ALLOWED

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        say(Rule.ACTIVITY, f"{state.unit_on(choice).title(rules)} acts.")
        activate(state, rules, state.unit_on(choice))

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return choice

    def label(self, state: State, rules: Rules, choice: int) -> str:
        unit = state.unit_on(choice)
        return f"{'Activate' if unit.side == THIRD_FORCE else 'Order'} {unit.name(rules)}"


def chooser(state: State, rules: Rules, vessel: Unit) -> int:
    """Who settles this vessel's ties."""
    return vessel.drawer if rules.tf_chooser == "drawer" else state.active


def activate(state: State, rules: Rules, vessel: Unit) -> None:
    state.mover, state.target = state.contents[vessel.hex], NONE
    vessel.acted = True
    vessel.came_from = vessel.fired_at = NONE
    targets = scratch_pile(MAX_HEXES)
    find_targets(state, rules, vessel.hex, targets)
    if len(targets) == 0:
        say(Rule.BLIND, f"{vessel.title(rules)} sees nobody, and holds still.")
        turn.carry_on(state, rules)
    elif len(targets) == 1:
        pursue(state, rules, targets[0])
    else:
        decider = chooser(state, rules, vessel)
        say(Rule.TIES, f"{len(targets)} units are equally near, so {who(decider)} chooses.")
        state.ask(decider, ChooseTarget)


def find_targets(state: State, rules: Rules, origin: int, targets: Pile) -> None:
    """List the hexes of the nearest units in sight, of either fleet. Vessels spare each other."""
    _find_nearest(state, origin, targets, True)
    if len(targets) == 0 and rules.tf_blind == "hunt":
        _find_nearest(state, origin, targets, False)


def _find_nearest(state: State, origin: int, targets: Pile, needs_sight: bool) -> None:
    nearest = FARTHEST
    targets.clear()
    for player in range(PLAYERS):
        for unit in state.force(player):
            distance = DISTANCE[origin][unit.hex]
            if distance > nearest or (needs_sight and not state.sees(origin, unit.hex)):
                continue
            if distance < nearest:
                nearest = distance
                targets.clear()
            targets.add(unit.hex)


class ChooseTarget(Step):
    def options(self, state: State, rules: Rules) -> Iterator[int]:
        for unit in state.enemies_of(THIRD_FORCE):
            yield unit.hex

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        origin, targets = state.acting.hex, scratch_pile(MAX_HEXES)
        find_targets(state, rules, origin, targets)
        if choice in targets:
            return ALLOWED
        if not state.sees(origin, choice):
            return refuse(Rule.SIGHT, "The vessel cannot see that unit.")
        return refuse(
            Rule.TARGET,
            f"That unit is {DISTANCE[origin][choice]} hexes from the vessel, "
            f"and the nearest are {DISTANCE[origin][targets[0]]} from it.",
        )

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        pursue(state, rules, choice)

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return choice

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return f"Send it at {state.unit_on(choice).name(rules)}"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        unit = state.unit_on(choice)
        return f"{who(unit.side)}'s, with {unit.hull(rules)} hull"

    def prompt(self, state: State, rules: Rules) -> str:
        return f"Choose which of the nearest units the {state.acting.name(rules)} goes for."


def pursue(state: State, rules: Rules, target: int) -> None:
    vessel = state.acting
    state.target = target
    say(
        Rule.TARGET,
        f"{vessel.title(rules)} goes for {state.unit_on(target).title(rules)}, "
        f"at a distance of {DISTANCE[vessel.hex][target]}.",
    )
    state.plot_course(rules)
    nearest, routes, end = closest_approach(state), 0, vessel.hex
    for hex in state.reach:
        if DISTANCE[hex][target] == nearest:
            routes, end = routes + 1, hex
    if routes == 1:
        close_in(state, rules, end)
        return
    decider = chooser(state, rules, vessel)
    say(Rule.TIES, f"{routes} hexes bring it equally near, so {who(decider)} chooses.")
    if state.step is ChooseTarget:
        state.then(ChooseRoute)
    else:
        state.ask(decider, ChooseRoute)


def closest_approach(state: State) -> int:
    return int(min(DISTANCE[hex][state.target] for hex in state.reach))


class ChooseRoute(Step):
    def options(self, state: State, rules: Rules) -> tuple[int, ...]:
        return rules.hexes

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        move = state.acting.values(rules).move
        if DISTANCE[state.acting.hex][choice] > move or choice not in state.reach:
            return refuse(
                Rule.PURSUIT,
                f"The vessel cannot get there. It moves up to {move}, through empty hexes, "
                "and stops once it is beside its target.",
            )
        if DISTANCE[choice][state.target] > closest_approach(state):
            return refuse(
                Rule.PURSUIT,
                f"The vessel must get as near to {hex_name(state.target)} as it can: "
                f"to a distance of {closest_approach(state)}.",
            )
        return ALLOWED

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        close_in(state, rules, choice)

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return choice

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return f"Steer it to {hex_name(choice)}"

    def prompt(self, state: State, rules: Rules) -> str:
        vessel, quarry = state.acting.name(rules), state.unit_on(state.target).title(rules)
        return f"The {vessel} is after {quarry}. Choose where its move ends."


def close_in(state: State, rules: Rules, hex: int) -> None:
    vessel = state.acting
    state.reach.clear()
    if hex != vessel.hex:
        say(Rule.PURSUIT, f"{vessel.title(rules)} moves to {hex_name(hex)}.")
        state.move_unit(vessel, hex)
    if attack_refusal(state, rules, vessel, hex, state.target):
        say(
            Rule.PURSUIT,
            f"It has no shot. {attack_refusal(state, rules, vessel, hex, state.target).text}",
        )
    else:
        attack(state, rules, vessel, state.unit_on(state.target))
    turn.carry_on(state, rules)
