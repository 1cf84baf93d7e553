"""A bot's search through whole moves: each action is tried with every way to complete it."""

from workbench.kit import NONE, Dice, Record

from . import appraisal
from .appraisal import NEVER, NO_TARGETS, cone
from .cards import BY_COLOR, BY_REGION
from .grid import FACINGS
from .outlook import Outlook
from .parameters import Effect, Rules
from .state import State
from .swap_guide import SwapGuide

PERCENT = 100


class Plan(Record):
    """The best move found so far. Equal moves are equally likely."""

    gain: int = NEVER
    choice: int = NONE
    completion: int = NONE
    """The choice that is to follow."""
    trying: int
    """The choice whose completions are being offered."""
    equals: int
    dice: Dice

    def offer(self, gain: int, completion: int = NONE) -> None:
        if gain < self.gain:
            return
        self.equals = self.equals + 1 if gain == self.gain else 1
        if self.equals == 1 or self.dice.below(self.equals) == 0:
            self.gain, self.choice, self.completion = gain, self.trying, completion


def try_placing(plan: Plan, outlook: Outlook, state: State, rules: Rules, square: int) -> None:
    for facing in range(FACINGS):
        covered = state.targets_covered(square, facing)
        if outlook.hope(rules.strength.basic, NO_TARGETS, covered) >= plan.gain:
            plan.offer(outlook.new_corner(rules, covered), facing)


def try_aiming(
    plan: Plan,
    outlook: Outlook,
    state: State,
    rules: Rules,
    corner: int,
    covered: int,
    completion: int,
) -> None:
    """Offer a move that makes one of the bot's own Corners cover other Targets."""
    if outlook.hope(state.ip(rules, corner), cone(state, corner), covered) >= plan.gain:
        plan.offer(appraisal.aiming(outlook, state, rules, corner, covered), completion)


def try_rotating(plan: Plan, outlook: Outlook, state: State, rules: Rules, corner: int) -> None:
    for facing in range(FACINGS):
        if facing != state.facing[corner]:
            covered = state.targets_covered(corner, facing)
            try_aiming(plan, outlook, state, rules, corner, covered, facing)


def try_moving(plan: Plan, outlook: Outlook, state: State, rules: Rules, corner: int) -> None:
    for square in rules.grid.neighbours[corner]:
        if state.is_empty(square):
            covered = state.targets_covered(square, state.facing[corner])
            try_aiming(plan, outlook, state, rules, corner, covered, square)


def try_swapping(plan: Plan, outlook: Outlook, state: State, rules: Rules, corner: int) -> None:
    """Each pair is tried from its upgraded Corner. Any other swap changes nothing."""
    stronger = rules.strength.upgraded - rules.strength.basic
    if not state.upgraded[corner]:
        return
    covered = cone(state, corner)
    for other in state.corners[outlook.me]:
        hope = outlook.hope(stronger, covered, cone(state, other))
        if hope >= plan.gain and not state.upgraded[other]:
            plan.offer(appraisal.swapping(outlook, state, rules, corner, other), other)


def try_removing(plan: Plan, outlook: Outlook, state: State, rules: Rules, corner: int) -> None:
    """A Corner is removed so as to be placed again, and the gain is shared by the two actions."""
    ip, covered = rules.strength.basic, cone(state, corner)
    for other in state.corners[outlook.me]:
        # A cone like one that the bot has already stands in for the best free square.
        if outlook.hope(ip, covered, cone(state, other)) // 2 >= plan.gain:
            plan.offer(appraisal.aiming(outlook, state, rules, corner, cone(state, other)) // 2)


def try_every_partner(
    plan: Plan, outlook: Outlook, state: State, rules: Rules, target: int
) -> None:
    for other in state.targets:
        if other > target:
            plan.offer(appraisal.swapping_targets(outlook, state, rules, target, other), other)


def try_likely_partner(
    plan: Plan,
    outlook: Outlook,
    guide: SwapGuide,
    state: State,
    rules: Rules,
    target: int,
    trust: int,
) -> None:
    """Only `trust` percent of the gain counts, as the rivals may undo the swap."""
    other, rough = guide.partner(state, target)
    if other != target and rough * trust // PERCENT >= plan.gain:
        gain = appraisal.swapping_targets(outlook, state, rules, target, other)
        plan.offer(gain * trust // PERCENT, other)


def try_card_on(
    plan: Plan, outlook: Outlook, state: State, rules: Rules, effect: Effect, corner: int
) -> None:
    """Offer the use of a card on one Corner. What becomes of it is settled afterwards."""
    match effect:
        case Effect.ROTATE_RIVAL:
            for facing in range(FACINGS):
                if facing != state.facing[corner]:
                    plan.offer(appraisal.rotating(outlook, state, rules, corner, facing), corner)
        case Effect.MOVE_OWN:
            facing, least = state.facing[corner], cone(state, corner).bit_count()
            for square in rules.grid.squares:
                covered = state.targets_covered(square, facing)
                if covered.bit_count() >= least and state.is_empty(square):
                    try_aiming(plan, outlook, state, rules, corner, covered, corner)
        case Effect.MOVE_RIVAL:
            # There is nearly always a square from which it would cover nothing.
            plan.offer(appraisal.aiming(outlook, state, rules, corner, NO_TARGETS), corner)
        case Effect.SWAP_ANY:
            # Trading with a Corner of the bot's own is nearly always the best swap.
            for own in state.corners[outlook.me]:
                if state.owner_of[corner] != outlook.me:
                    plan.offer(appraisal.swapping(outlook, state, rules, corner, own), corner)


def try_scoring(
    plan: Plan, outlook: Outlook, state: State, rules: Rules, effect: Effect, if_kept: int
) -> None:
    if effect == Effect.GENERAL_SCORE:
        for way in (BY_COLOR, BY_REGION):
            plan.offer(appraisal.scoring_generally(outlook, state, rules, way) - if_kept, way)
        return
    for which, gain in enumerate(appraisal.scoring_privately(outlook, state, rules)):
        plan.offer(gain - if_kept, which)
