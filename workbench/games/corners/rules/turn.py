"""The game from set-up to the end: a turn, its actions, and the Turn Track between turns."""

from workbench.kit import *

from . import actions
from .cards import cannot_use, use_card
from .parameters import SCORING_ROUNDS, Rules
from .scoring import gains, pay, round_sets
from .state import Contender, Rule, Space, State
from .words import card_text, corner_name, payout, report, target_name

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
ROUND_NAMES = ("First Scoring Round", "Second Scoring Round", "Third Scoring Round")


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
            say(Rule.PLACE, report(square, f"is placed facing {facing}"))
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
        f"a square for a new Corner ({me.supply(upgraded=False)} left)": me.supply(upgraded=False),
        "a Corner of yours": me.corners,
        "a Target to swap": me.rules.target_swaps and len(state.targets) > 1,
        "a card": me.hand,
    }
    return f"{left}Choose {listed([thing for thing in things if things[thing]], 'or')}."


def detail(choice: Opening) -> str:
    if isinstance(choice, PlayingCard):
        return card_text(choice.holder.rules, choice.effect).splitlines()[0]
    return target_name(choice[1]) if choice[0] == Rule.SWAP_TARGETS else ""


def starter(state: State, rules: Rules) -> Contender:
    """Who opens this lap of the track. Seats are numbered from the player who starts the game."""
    return state.seats[state.scoring_round % state.players if rules.rotate_start else 0]


def end_turn(state: State, rules: Rules, me: Contender) -> Contender:
    """Do all that happens between two turns, and return who is next."""
    following = me.left
    if rules.tick == "round" and following != starter(state, rules):
        return following
    state.counter += 1
    if state.counter >= rules.track_length:
        hold_scoring_round(state, rules)
        if rules.rotate_start:
            following = starter(state, rules)
    if is_deal(rules, state.scoring_round, state.counter) and not state.over:
        deal_cards(state, rules)
    return following


def is_deal(rules: Rules, scoring_round: int, counter: int) -> bool:
    """Whether cards are dealt as the Turn Counter reaches a space, in the lap to this round."""
    steps = (scoring_round - 1) * rules.track_length + counter
    return scoring_round > 0 and steps % rules.card_interval == 0


def hold_scoring_round(state: State, rules: Rules) -> None:
    sets, name = round_sets(state, rules, state.scoring_round), ROUND_NAMES[state.scoring_round]
    vps = gains(sets, list(state.seats))
    say(Rule.TRACK, f"{name}: the {sets[0].kind} pay {payout(vps, list(state.seats))}.")
    pay(sets, list(state.seats))
    if state.scoring_round == SCORING_ROUNDS - 1:
        measure("cards_left_in_hand", sum(len(me.hand) for me in state.seats))
        for winner in leaders(state.seats, lambda me: me.vp):
            say(Rule.WINNING, f"{winner} wins with {winner.vp} VP.")
            state.win(winner)
        return
    state.scoring_round += 1
    state.counter = 0
    if state.scoring_round == rules.flip_after:
        say(Rule.FLIP, "Every Target turns over, and counts as its back colour from now on.")


def deal_cards(state: State, rules: Rules) -> None:
    for _ in range(rules.cards_per_deal):
        for me in state.seats:
            card = state.deck.draw(me.hand, quietly=True)
            say(Rule.DEAL, f"{me} draws {card}." if card else f"No card is left for {me}.")


def turns_to_scoring(state: State, rules: Rules, scoring_round: int) -> int:
    """How many turns, of anyone's, follow this one before a Scoring Round."""
    laps = scoring_round - state.scoring_round
    steps = max(1, rules.track_length - state.counter) + laps * rules.track_length
    if rules.tick == "turn":
        return steps - 1
    taken_this_round = (state.current.seat - starter(state, rules).seat) % state.players + 1
    return steps * state.players - taken_this_round
