"""The game from set-up to the end, and a turn, whose actions each begin on a square or a card."""

from workbench.kit import *

from . import actions
from .cards import cannot_use, use_card
from .parameters import Rules
from .state import Contender, Rule, Space, State
from .track import end_turn, starter
from .words import card_text, corner_name, report, target_name

Opening = tuple[Rule, Space] | PlayingCard
VERBS = {
    Rule.PLACE: "Place on",
    Rule.ROTATE: "Rotate",
    Rule.MOVE: "Move",
    Rule.REMOVE: "Remove",
    Rule.UPGRADE: "Upgrade",
    Rule.SWAP_CORNERS: "Swap Corner",
    Rule.SWAP_TARGETS: "Swap Target",
}
ACTIONS = tuple(rule.value for rule in (*VERBS, Rule.USE_CARD))


async def play_game(state: State, rules: Rules) -> None:
    set_up(state, rules)
    me = starter(state, rules)
    while not state.over:
        state.begin_turn(me)
        state.actions_left = rules.actions_per_turn
        while state.actions_left > 0:
            await take_action(state, rules, me)
            state.actions_left -= 1
        me = end_turn(state, rules, me)


def set_up(state: State, rules: Rules) -> None:
    marks = [square for square in state.board if square.marked and rules.target_squares == "marked"]
    others = [square for square in state.board if square not in marks]
    for row, target in enumerate(rules.targets):
        for _ in range(target.count):
            free = marks if marks else others
            free.pop(state.setup_dice.below(len(free))).target_row = row
    state.deck.fill()
    state.deck.shuffle()
    say(Rule.SET_UP, f"The board gets {plural(len(state.targets), 'Target')}, shuffled, fronts up.")


async def take_action(state: State, rules: Rules, me: Contender) -> None:
    choice = await me.choose(
        openings(state, me), prompt(state, me), name="action", unless=cannot_begin, detail=detail,
        label=lambda x: f"{VERBS[x[0]]} {x[1]}" if isinstance(x, tuple) else f"Play {x.name}",
        action=lambda x: x[0] if isinstance(x, tuple) else Rule.USE_CARD,
    )  # fmt: skip
    match choice:
        case (Rule.PLACE, square):
            facing = await actions.pick_facing(me, square)
            square.put_corner(me, facing, upgraded=False)
            say(Rule.PLACE, report(square, f"faces {facing}"))
        case (Rule.ROTATE, corner):
            await actions.rotate_corner(me, corner, Rule.ROTATE)
        case (Rule.MOVE, corner):
            await actions.move_corner(me, corner, Rule.MOVE)
        case (Rule.REMOVE, corner):
            say(Rule.REMOVE, f"{corner_name(corner)} returns to the supply.")
            corner.lift_corner()
        case (Rule.UPGRADE, corner):
            corner.put_corner(me, corner.facing, upgraded=True)
            say(Rule.UPGRADE, report(corner, "replaces a basic one"))
        case (Rule.SWAP_CORNERS, corner):
            await actions.swap_corners(me, corner, Rule.SWAP_CORNERS)
        case (Rule.SWAP_TARGETS, target):
            await actions.swap_targets(me, target)
        case PlayingCard() as card:
            await use_card(state, rules, me, card)


def openings(state: State, me: Contender) -> list[Opening]:
    """All that a player might try. A click on a rival's Corner is then refused with a reason."""
    others = (Rule.MOVE, Rule.UPGRADE, Rule.SWAP_CORNERS, Rule.REMOVE)
    return [
        *me.hand,
        *((Rule.ROTATE, corner) for corner in state.corners),
        *((action, corner) for corner in me.corners for action in others),
        *((Rule.PLACE, square) for square in state.board),
        *((Rule.SWAP_TARGETS, target) for target in state.targets),
    ]


def cannot_begin(me: Contender, choice: Opening) -> Refusal:
    match choice:
        case (Rule.PLACE, _) if me.supply(upgraded=False) == 0:
            why = "Your supply has no basic Corner. Upgrade or remove one first."
            return refuse(Rule.PLACE, why)
        case (Rule.PLACE, square):
            return actions.unless_empty(square, Rule.PLACE)
        case (Rule.ROTATE, corner):
            return actions.unless_own(me, corner, Rule.ROTATE)
        case (Rule.MOVE, corner) if not any(x.is_empty for x in actions.one_move_from(corner)):
            return refuse(Rule.MOVE, "No square beside it is empty.")
        case (Rule.UPGRADE, corner) if corner.upgraded:
            return refuse(Rule.UPGRADE, "That Corner is upgraded already.")
        case (Rule.UPGRADE, _) if me.supply(upgraded=True) == 0:
            return refuse(Rule.UPGRADE, "Your supply has no upgraded Corner.")
        case (Rule.SWAP_CORNERS, _) if len(me.corners) < 2:
            return refuse(Rule.SWAP_CORNERS, "You need two Corners on the board.")
        case (Rule.SWAP_TARGETS, _) if not me.rules.target_swaps:
            return refuse(Rule.SWAP_TARGETS, "In this variant, Targets stay where they are.")
        case (Rule.SWAP_TARGETS, one) if not any(x.has_target and x != one for x in me.state.board):
            return refuse(Rule.SWAP_TARGETS, "There is no other Target to swap it with.")
        case PlayingCard() as card:
            return cannot_use(me, card)
    return ALLOWED


def prompt(state: State, me: Contender) -> str:
    left = f"{state.actions_left} actions left. " if state.actions_left > 1 else ""
    things = {
        "an empty square": me.supply(upgraded=False),
        "a Corner of yours": me.corners,
        "a Target": me.rules.target_swaps and len(state.targets) > 1,
        "a card": me.hand,
    }
    return f"{left}Choose {listed([thing for thing in things if things[thing]], 'or')}."


def detail(choice: Opening) -> str:
    if isinstance(choice, PlayingCard):
        return card_text(choice.holder.rules, choice.effect)
    return target_name(choice[1]) if choice[0] == Rule.SWAP_TARGETS else ""
