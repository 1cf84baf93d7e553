"""Setting up, and a turn: the player chooses an action by clicking a square or a card."""

from collections.abc import Iterator
from enum import IntEnum

from workbench.kit import NONE, Pile, Refusal, Step, plural, say, scratch_pile

from . import actions, cards
from .grid import SQUARES, name_of
from .parameters import MAX_TARGETS, Rules
from .state import Rule, State
from .track import end_turn
from .words import card_text, target_name


def set_up(state: State, rules: Rules) -> None:
    lay_targets(state, rules)
    for player in range(state.players):
        state.basic_left[player] = rules.supply.basic
        state.upgraded_left[player] = rules.supply.upgraded
    for row, card in enumerate(rules.card_counts):
        for _ in range(card.count):
            state.deck.add(row)
    state.deck.shuffle(state.card_dice)
    state.refresh(rules)
    say(Rule.SET_UP, f"The board gets {plural(len(state.targets), 'Target')}, shuffled, fronts up.")
    begin_turn(state, rules, 0)


def lay_targets(state: State, rules: Rules) -> None:
    targets, marks, others = scratch_pile(MAX_TARGETS), scratch_pile(SQUARES), scratch_pile(SQUARES)
    for row, target in enumerate(rules.targets):
        for _ in range(target.count):
            targets.add(row)
    for square in rules.grid.squares:
        if rules.target_squares == "marked" and square in rules.grid.marked:
            marks.add(square)
        else:
            others.add(square)
    for row in targets:
        free = marks if len(marks) > 0 else others
        square = free.take(state.setup_dice.below(len(free)))
        state.target[square] = row
        state.targets.add(square)
    state.targets.sort()


def begin_turn(state: State, rules: Rules, player: int) -> None:
    state.begin_turn(player)
    state.actions_left = rules.actions_per_turn
    state.ask(player, ChooseAction)


def finish_action(state: State, rules: Rules) -> None:
    if state.playing != NONE:
        state.discards.add(state.playing)
    state.picked = state.playing = NONE
    state.actions_left -= 1
    if state.actions_left > 0:
        state.ask(state.active, ChooseAction)
        return
    following = end_turn(state, rules)
    if not state.over:
        begin_turn(state, rules, following)


class Action(IntEnum):
    PLACE = 0
    ROTATE = 1
    MOVE = 2
    REMOVE = 3
    UPGRADE = 4
    SWAP_CORNERS = 5
    SWAP_TARGETS = 6
    USE_CARD = 7


ACTIONS = tuple(Rule[action.name].value for action in Action)
VERBS = ("Place on", "Rotate", "Move", "Remove", "Upgrade", "Swap Corner", "Swap Target")


def opening(action: Action, subject: int) -> int:
    """One number for an action and its subject, which is a square or a card."""
    return action * SQUARES + subject


def parts(choice: int) -> tuple[int, int]:
    """The action and the subject of an `opening`."""
    return choice // SQUARES, choice % SQUARES


def card_and_corner_openings(state: State, owners: range) -> Iterator[int]:
    """What the player might try with their cards and Corners, and with those of `owners`."""
    hand = state.hands[state.player]
    for place, card in enumerate(hand):
        if hand.index(card) == place:
            yield opening(Action.USE_CARD, card)
    for player in owners:
        for square in state.corners[player]:
            yield opening(Action.ROTATE, square)
    for square in state.corners[state.player]:
        yield opening(Action.MOVE, square)
        yield opening(Action.UPGRADE, square)
        yield opening(Action.SWAP_CORNERS, square)
        yield opening(Action.REMOVE, square)


class ChooseAction(Step):
    def options(self, state: State, rules: Rules) -> Iterator[int]:
        for choice in card_and_corner_openings(state, range(state.players)):  # noqa: UP028
            yield choice
        for square in rules.grid.squares:
            yield opening(Action.PLACE, square)
        for square in state.targets:
            yield opening(Action.SWAP_TARGETS, square)

    def list_legal(self, state: State, rules: Rules, choices: Pile) -> None:
        """The options with no refusal. What refuses a whole action is asked only once."""
        for choice in card_and_corner_openings(state, range(state.player, state.player + 1)):
            if not self.refusal(state, rules, choice):
                choices.add(choice)
        if not actions.supply_refusal(state):
            for square in rules.grid.squares:
                refusal = actions.place_refusal(state, square)
                choices.add_if(opening(Action.PLACE, square), not refusal)
        if not actions.swap_targets_refusal(state, rules):
            for square in state.targets:
                choices.add(opening(Action.SWAP_TARGETS, square))

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        action, subject = parts(choice)
        match action:
            case Action.PLACE:
                return actions.place_refusal(state, subject)
            case Action.ROTATE:
                return actions.unless_own(state, subject, Rule.ROTATE)
            case Action.MOVE:
                return actions.move_refusal(state, rules, subject)
            case Action.REMOVE:
                return actions.unless_own(state, subject, Rule.REMOVE)
            case Action.UPGRADE:
                return actions.upgrade_refusal(state, subject)
            case Action.SWAP_CORNERS:
                return actions.swap_corners_refusal(state, subject)
            case Action.SWAP_TARGETS:
                return actions.swap_targets_refusal(state, rules)
            case _:
                return cards.card_refusal(state, rules, subject)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        action, subject = parts(choice)
        state.picked = self.square(state, rules, choice)
        match action:
            case Action.PLACE:
                state.then(actions.PlaceCorner)
            case Action.ROTATE:
                state.then(actions.RotateCorner)
            case Action.MOVE:
                state.then(actions.MoveCorner)
            case Action.REMOVE:
                actions.remove(state, rules, subject)
            case Action.UPGRADE:
                actions.upgrade(state, rules, subject)
            case Action.SWAP_CORNERS:
                state.then(actions.SwapCorners)
            case Action.SWAP_TARGETS:
                state.then(actions.SwapTargets)
            case _:
                cards.use_card(state, rules, subject)

    def square(self, state: State, rules: Rules, choice: int) -> int:
        action, subject = parts(choice)
        return NONE if action == Action.USE_CARD else subject

    def action(self, state: State, rules: Rules, choice: int) -> str:
        return ACTIONS[parts(choice)[0]]

    def card(self, state: State, rules: Rules, choice: int) -> str:
        action, subject = parts(choice)
        return cards.card_key(rules, subject) if action == Action.USE_CARD else ""

    def label(self, state: State, rules: Rules, choice: int) -> str:
        action, subject = parts(choice)
        if action == Action.USE_CARD:
            return f"Play {rules.card_counts[subject].name}"
        return f"{VERBS[action]} {name_of(subject)}"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        action, subject = parts(choice)
        if action == Action.USE_CARD:
            return card_text(rules, rules.card_counts[subject].effect)
        return target_name(state, rules, subject) if action == Action.SWAP_TARGETS else ""

    def prompt(self, state: State, rules: Rules) -> str:
        left = f"{state.actions_left} actions left. " if state.actions_left > 1 else ""
        things = {
            "an empty square": state.basic_left[state.player],
            "a Corner of yours": len(state.corners[state.player]),
            "a Target": not actions.swap_targets_refusal(state, rules),
            "a card": len(state.hands[state.player]),
        }
        *others, last = (thing for thing, there in things.items() if there)
        return f"{left}Choose {', '.join(others)}{' or ' if others else ''}{last}."
