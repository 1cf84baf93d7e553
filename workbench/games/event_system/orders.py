"""A player's orders: pick a unit, move it, attack with it, and perhaps spend a star."""

from collections.abc import Iterator

from workbench.kit import ALLOWED, NONE, Refusal, Step, plural, refuse, say, who

from . import turn
from .combat import attack, attack_refusal
from .hexes import DISTANCE, hex_name
from .parameters import Rules
from .state import BLACK_HOLE, SIDES, Rule, State

END_TURN = HOLD_FIRE = NONE
KEEP, SPEND = 0, 1
SPEND_KEY, KEEP_KEY = "spend-star", "keep-stars"
"""The keys of the cards that a person clicks when asked about a star."""
ACTIONS = ("Move", "Close combat", "Ranged fire", "Spend a star", "End the turn early")


def orders_left(state: State, rules: Rules) -> int:
    ready = sum(1 for unit in state.force(state.active) if not unit.acted)
    return max(0, min(ready, rules.orders - state.orders_given))


class OrderUnit(Step):
    def options(self, state: State, rules: Rules) -> Iterator[int]:
        for side in range(SIDES):
            for unit in state.force(side):
                yield unit.hex
        yield END_TURN

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice == END_TURN:
            return ALLOWED
        if state.unit_on(choice).side != state.active:
            return refuse(Rule.ORDERS, "That is an enemy. First pick a unit of your own.")
        if state.unit_on(choice).acted:
            return refuse(Rule.ORDERS, "That unit has had its order this turn.")
        if state.orders_given >= rules.orders:
            return refuse(Rule.ORDERS, f"A turn has only {plural(rules.orders, 'order')}.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        if choice == END_TURN:
            say(Rule.ORDERS, f"{who(state.active)} gives no more orders.")
            turn.end_turn(state, rules)
            return
        state.mover = state.contents[choice]
        state.acting.acted = True
        state.orders_given += 1
        state.plot_course(rules)
        state.then(MoveUnit)

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return choice

    def action(self, state: State, rules: Rules, choice: int) -> str:
        return "End the turn early" if choice == END_TURN else ""

    def label(self, state: State, rules: Rules, choice: int) -> str:
        if choice == END_TURN:
            return "End the turn"
        return f"Order {state.unit_on(choice).name(rules)}"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        return "" if choice == END_TURN else f"{state.unit_on(choice).hull(rules)} hull"

    def prompt(self, state: State, rules: Rules) -> str:
        return f"Pick a unit, or end the turn: {plural(orders_left(state, rules), 'order')} left."


class MoveUnit(Step):
    def options(self, state: State, rules: Rules) -> tuple[int, ...]:
        return rules.hexes

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        unit = state.acting
        distance, values = DISTANCE[unit.hex][choice], unit.values(rules)
        if distance <= values.move and choice in state.reach:
            return ALLOWED
        if state.contents[choice] == BLACK_HOLE:
            return refuse(Rule.BLACK_HOLE, "Nothing can enter a black hole.")
        if state.has_unit(choice):
            return refuse(
                Rule.MOVEMENT,
                f"That hex is occupied. To attack from here, stay on {hex_name(unit.hex)}.",
            )
        if distance > values.move:
            return refuse(
                Rule.MOVEMENT,
                f"It is {distance} hexes away, and a {values.name} moves {values.move}.",
            )
        return refuse(
            Rule.MOVEMENT, f"No path of {values.move} leads there through empty hexes alone."
        )

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        unit = state.acting
        state.reach.clear()
        if choice != unit.hex:
            say(Rule.MOVEMENT, f"{unit.title(rules)} moves to {hex_name(choice)}.")
            state.move_unit(unit, choice)
        # Ask even if the only enemy in range is hidden, so that a click on it gets the reason.
        values = unit.values(rules)
        if any(values.dice_at(DISTANCE[choice][e.hex]) > 0 for e in state.enemies_of(unit.side)):
            state.then(Attack)
        else:
            turn.carry_on(state, rules)

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return choice

    def action(self, state: State, rules: Rules, choice: int) -> str:
        return "" if choice == state.acting.hex else "Move"

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return f"{'Stay on' if choice == state.acting.hex else 'Move to'} {hex_name(choice)}"

    def prompt(self, state: State, rules: Rules) -> str:
        return f"Move the {state.acting.name(rules)}, or pick its own hex to stay."


class Attack(Step):
    def options(self, state: State, rules: Rules) -> Iterator[int]:
        for enemy in state.enemies_of(state.active):
            yield enemy.hex
        yield HOLD_FIRE

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice == HOLD_FIRE:
            return ALLOWED
        return attack_refusal(state, rules, state.acting, state.acting.hex, choice)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        state.target = choice
        if choice == HOLD_FIRE:
            turn.carry_on(state, rules)
        elif state.stars[state.active] > 0:
            state.then(SpendStar)
        else:
            open_fire(state, rules, 0)

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return state.acting.hex if choice == HOLD_FIRE else choice

    def action(self, state: State, rules: Rules, choice: int) -> str:
        if choice == HOLD_FIRE:
            return ""
        return "Close combat" if DISTANCE[state.acting.hex][choice] == 1 else "Ranged fire"

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return "Hold fire" if choice == HOLD_FIRE else f"Attack {state.unit_on(choice).name(rules)}"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        return "" if choice == HOLD_FIRE else forecast(state, rules, choice, 0)

    def prompt(self, state: State, rules: Rules) -> str:
        return f"Pick a target for the {state.acting.name(rules)}, or hold fire."


class SpendStar(Step):
    def options(self, state: State, rules: Rules) -> tuple[int, ...]:
        return SPEND, KEEP

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        # A tweak may have taken the shot away since the target was picked.
        return attack_refusal(state, rules, state.acting, state.acting.hex, state.target)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        if choice == KEEP:
            open_fire(state, rules, 0)
            return
        state.stars[state.active] -= 1
        say(Rule.SPEND_STAR, f"{who(state.active)} spends a star on {extra_dice(rules)}.")
        open_fire(state, rules, rules.star_dice)

    def action(self, state: State, rules: Rules, choice: int) -> str:
        return "Spend a star" if choice == SPEND else ""

    def card(self, state: State, rules: Rules, choice: int) -> str:
        return SPEND_KEY if choice == SPEND else KEEP_KEY

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return "Spend a star" if choice == SPEND else "Keep the stars"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        return forecast(state, rules, state.target, rules.star_dice if choice == SPEND else 0)

    def prompt(self, state: State, rules: Rules) -> str:
        return f"Spend a star on {extra_dice(rules)}? You have {state.stars[state.active]}."


def open_fire(state: State, rules: Rules, extra: int) -> None:
    attack(state, rules, state.acting, state.unit_on(state.target), extra)
    turn.carry_on(state, rules)


def extra_dice(rules: Rules) -> str:
    return plural(rules.star_dice, "extra die", "extra dice")


def forecast(state: State, rules: Rules, target: int, extra: int) -> str:
    """The odds of the acting unit's attack, in words."""
    enemy, distance = state.unit_on(target), DISTANCE[state.acting.hex][target]
    dice = state.acting.values(rules).dice_at(distance) + extra
    kill = rules.odds[dice][enemy.hull(rules)].kill
    words = f"{plural(dice, 'die', 'dice')} against {enemy.hull(rules)} hull"
    if kill:
        words += f", {kill:.0%} to destroy it"
    if distance == 1 and rules.strike_back and enemy.values(rules).dice_1:
        words += f"; a survivor strikes back with {enemy.values(rules).dice_1}"
    return words
