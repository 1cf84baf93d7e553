"""The seven effects of Action Cards. Playing a card is an action, and then it is discarded."""

from collections.abc import Iterable

from workbench.kit import ALLOWED, Refusal, Step, listening, plural, refuse, say, used, who

from . import turn
from .actions import (
    ChooseSquare,
    MoveCorner,
    RotateCorner,
    SwapCorners,
    move,
    rotate,
    swap_corners,
    unless_corner,
    unless_empty,
    unless_own,
)
from .grid import name_of
from .parameters import COLORS, Effect, Rules, Scoring
from .scoring import pay_everyone, score_set, score_sets, set_name, sets_name
from .state import Rule, State

BY_COLOR, BY_REGION = range(2)
"""The two ways in which a card can score, as `rules.card_scorings` lists them."""


def card_key(rules: Rules, card: int) -> str:
    return f"card:{rules.card_counts[card].name}"


def card_refusal(state: State, rules: Rules, card: int) -> Refusal:
    """A card needs something to act on."""
    effect = rules.card_counts[card].effect
    own = len(state.corners[state.player])
    rivals = sum(len(corners) for corners in state.corners) - own
    if effect in (Effect.ROTATE_RIVAL, Effect.MOVE_RIVAL) and rivals == 0:
        return refuse(Rule.USE_CARD, "No rival has a Corner on the board.")
    if effect == Effect.MOVE_OWN and own == 0:
        return refuse(Rule.USE_CARD, "You have no Corner on the board.")
    if effect == Effect.SWAP_ANY and own + rivals < 2:
        return refuse(Rule.USE_CARD, "There must be two Corners on the board.")
    return ALLOWED


def use_card(state: State, rules: Rules, card: int) -> None:
    state.hands[state.player].remove(card)
    state.playing = card
    used(card)
    say(Rule.USE_CARD, f"{who(state.player)} plays {rules.card_counts[card].name}.")
    match rules.card_counts[card].effect:
        case Effect.ROTATE_RIVAL:
            state.then(PickRivalToRotate)
        case Effect.MORE_ACTIONS:
            more_actions(state, rules)
        case Effect.MOVE_OWN:
            state.then(PickOwnToMove)
        case Effect.MOVE_RIVAL:
            state.then(PickRivalToMove)
        case Effect.SWAP_ANY:
            state.then(PickAnyToSwap)
        case Effect.PRIVATE_SCORE:
            state.then(PrivateScore)
        case Effect.GENERAL_SCORE:
            state.then(GeneralScore)


class PickCorner(ChooseSquare):
    """The base of the steps that choose the Corner for a card to act on."""

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return f"Corner {name_of(choice)}"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        return f"{who(state.owner_of[choice])}, {state.ip(rules, choice)} IP"


def unless_rival(state: State, square: int, rule: Rule) -> Refusal:
    if state.owner_of[square] == state.player:
        return refuse(rule, "That Corner is yours, and this card acts on a rival's.")
    return unless_corner(state, square, rule)


# Rotate Another Player's Corner


class PickRivalToRotate(PickCorner):
    """Rotate which rival Corner?"""

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        return unless_rival(state, choice, Rule.ROTATE_RIVAL)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        state.picked = choice
        state.then(RotateRival)


class RotateRival(RotateCorner):
    def apply(self, state: State, rules: Rules, choice: int) -> None:
        rotate(state, rules, choice, Rule.ROTATE_RIVAL)


# Two More Actions


def more_actions(state: State, rules: Rules) -> None:
    state.actions_left += rules.extra_actions
    say(
        Rule.MORE_ACTIONS, f"{who(state.player)} gets {plural(rules.extra_actions, 'more action')}."
    )
    turn.finish_action(state, rules)


# Move One of Your Corners, and Move One of Another Player's Corners


class PickOwnToMove(PickCorner):
    """Move which of your Corners?"""

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        return unless_own(state, choice, Rule.MOVE_OWN)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        state.picked = choice
        state.then(MoveAnywhere)


class PickRivalToMove(PickOwnToMove):
    """Move which rival Corner?"""

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        return unless_rival(state, choice, Rule.MOVE_RIVAL)


class MoveAnywhere(MoveCorner):
    """Move the Corner to any empty square."""

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        return unless_empty(state, choice, self.rule(state))

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        move(state, rules, choice, self.rule(state))

    def rule(self, state: State) -> Rule:
        return Rule.MOVE_OWN if state.owner_of[state.picked] == state.player else Rule.MOVE_RIVAL


# Swap Any Two Corners


class PickAnyToSwap(PickCorner):
    """Choose the first of the two Corners."""

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        return unless_corner(state, choice, Rule.SWAP_ANY)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        state.picked = choice
        state.then(SwapAnyCorners)


class SwapAnyCorners(SwapCorners):
    """Swap it with which other Corner?"""

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice == state.picked:
            return refuse(Rule.SWAP_ANY, "Choose a second Corner.")
        return unless_corner(state, choice, Rule.SWAP_ANY)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        swap_corners(state, rules, state.picked, choice, Rule.SWAP_ANY)


# Private Score and General Score. Neither is a Scoring Round, so neither flips the Targets.


def card_scoring(state: State, rules: Rules, way: int) -> Scoring:
    return rules.card_scorings[state.scoring_round][way]


def any_set(state: State, rules: Rules, choice: int) -> tuple[Scoring, int]:
    """A Private Score's choice counts through the colours and then the regions."""
    if choice < len(COLORS):
        return card_scoring(state, rules, BY_COLOR), choice
    return card_scoring(state, rules, BY_REGION), choice - len(COLORS)


class ChooseScoring(Step):
    """The base of the steps that choose what a card scores. The view lays them out as cards."""

    def card(self, state: State, rules: Rules, choice: int) -> str:
        return f"score:{choice}"


class PrivateScore(ChooseScoring):
    """Score which colour or region for yourself?"""

    def options(self, state: State, rules: Rules) -> Iterable[int]:
        return range(len(COLORS) + len(rules.grid.region_names))

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        scoring, which = any_set(state, rules, choice)
        say(
            Rule.PRIVATE_SCORE,
            f"{who(state.player)} alone scores {set_name(rules, scoring, which)}.",
        )
        state.vp[state.player] += score_set(state, rules, scoring, which, state.player)
        turn.finish_action(state, rules)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return f"Score {set_name(rules, *any_set(state, rules, choice))}"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        with listening():
            return f"{score_set(state, rules, *any_set(state, rules, choice), state.player)} VP"


class GeneralScore(ChooseScoring):
    """Score the colours or the regions, for everyone?"""

    def options(self, state: State, rules: Rules) -> Iterable[int]:
        return BY_COLOR, BY_REGION

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        scoring = card_scoring(state, rules, choice)
        say(Rule.GENERAL_SCORE, f"Everyone scores the {sets_name(scoring)}.")
        pay_everyone(state, rules, scoring)
        turn.finish_action(state, rules)

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return f"Score {sets_name(card_scoring(state, rules, choice))}"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        scoring = card_scoring(state, rules, choice)
        with listening():
            paid = [score_sets(state, rules, scoring, player) for player in range(state.players)]
        return f"{' · '.join(map(str, paid))} VP"
