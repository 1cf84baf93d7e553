"""Bots that weigh every legal move by how it changes the likely VP of each player."""

import math

from workbench.kit import Bot, Pile

from . import actions, appraisal, cards
from .appraisal import NEVER, NO_TARGETS, SwapGuide
from .outlook import PERCENT, VP, Outlook
from .parameters import COLORS, SCORING_ROUNDS, Effect, Rules
from .state import State
from .track import turns_to_scoring
from .turn import Action, ChooseAction, parts

AT_ONCE = 10**12
"""The rating of a card that is to be played before anything else."""


class Strategist(Bot):
    """All weights are percentages."""

    honest = True

    foresight: int = 100
    """The weight of the Scoring Rounds after the next one."""
    before_flip: int = 100
    """The weight of the Scoring Rounds that come before the flip."""
    rivalry: int = 100
    """What it is worth to take a VP from the rivals, against gaining one."""
    envy: int = 100
    """How much of that falls on whoever is likely to win."""
    swap_trust: int = 70
    """The weight of a swap of Targets that the rivals have time to undo."""
    patience: int = 50
    """The share of a top prize that a scoring card is expected to pay if it is kept."""

    def choose(self, state: State, rules: Rules, choices: Pile) -> int:
        outlook = Outlook()
        self.weigh(outlook, state, rules)
        guide = SwapGuide()
        opening = state.step == ChooseAction
        if opening and not is_last_word(state, rules):
            guide.draw_up(outlook, state, rules)
        best, most, tied = choices[0], NEVER, 0
        for choice in choices:
            if opening:
                gain = self.rate_action(outlook, guide, state, rules, choice, most)
            else:
                gain = rate_completion(outlook, state, rules, choice)
            if gain > most:
                best, most, tied = choice, gain, 1
            elif gain == most:
                tied += 1
                if self.dice.below(tied) == 0:
                    best = choice
        return best

    def weigh(self, outlook: Outlook, state: State, rules: Rules) -> None:
        """Survey the board, and value it by this style's priorities."""
        outlook.survey(state, rules)
        self.size_up_rivals(outlook, state, rules)
        for place in range(outlook.count):
            contest = outlook.contests[place]
            weight = PERCENT if contest.scoring_round == state.scoring_round else self.foresight
            if not rules.scorings[contest.scoring_round].flipped:
                weight = weight * self.before_flip // PERCENT
            contest.weight = weight
            contest.worth = outlook.worth(rules, contest, contest.ip)

    def size_up_rivals(self, outlook: Outlook, state: State, rules: Rules) -> None:
        """Share out the rivalry, with more for those who are likely to end ahead."""
        me = outlook.me
        unit = VP * max(1, max(rules.vp_tables.third)) * (SCORING_ROUNDS - state.scoring_round)
        likely = [outlook.prospects(state, rules, player) for player in range(state.players)]
        top = max(likely[player] for player in range(state.players) if player != me)
        threats = [math.exp(min(0, vp - top) / unit * self.envy / PERCENT) for vp in likely]
        threats[me] = 0.0
        for player in range(state.players):
            outlook.stakes[player] = -int(self.rivalry * threats[player] / sum(threats))
        outlook.stakes[me] = PERCENT

    def rate_action(
        self, outlook: Outlook, guide: SwapGuide, state: State, rules: Rules, choice: int, bar: int
    ) -> int:
        """The gain of an action, at its best completion. `bar` is the best gain found so far."""
        action, subject = parts(choice)
        match action:
            case Action.PLACE:
                return appraisal.best_placing(outlook, state, rules, subject)
            case Action.ROTATE:
                return appraisal.best_rotating(outlook, state, rules, subject)
            case Action.MOVE:
                beside = rules.grid.neighbours[subject]
                return appraisal.best_moving(outlook, state, rules, subject, beside)
            case Action.REMOVE:
                return rate_removal(outlook, state, rules, subject)
            case Action.UPGRADE:
                return appraisal.upgrading(outlook, state, rules, subject)
            case Action.SWAP_CORNERS:
                return appraisal.best_swapping(outlook, state, rules, subject, outlook.me)
            case Action.SWAP_TARGETS:
                return self.rate_target(outlook, guide, state, rules, subject, bar)
            case _:
                return self.rate_card(outlook, state, rules, subject)

    def rate_target(
        self, outlook: Outlook, guide: SwapGuide, state: State, rules: Rules, square: int, bar: int
    ) -> int:
        if is_last_word(state, rules):
            # Close to a scoring, one IP can decide a set, and a rough value would mislead.
            best = NEVER
            for other in state.targets:
                if other > square:
                    best = max(
                        best, appraisal.swapping_targets(outlook, state, rules, square, other)
                    )
            return best
        partner, rough = guide.partner(state, rules, square)
        if rough * self.swap_trust // PERCENT < bar:
            return NEVER
        gain = appraisal.swapping_targets(outlook, state, rules, square, partner)
        return gain * self.swap_trust // PERCENT

    def rate_card(self, outlook: Outlook, state: State, rules: Rules, card: int) -> int:
        """Cards are kept for the last turns before a scoring, when they are hardest to answer."""
        effect = rules.card_counts[card].effect
        turns_left = turns_to_scoring(state, rules) // state.players
        pressed = turns_left < len(state.hands[outlook.me])
        if effect == Effect.MORE_ACTIONS:
            return AT_ONCE if turns_left == 0 else NEVER
        if effect in (Effect.PRIVATE_SCORE, Effect.GENERAL_SCORE):
            last_chance = pressed and state.scoring_round == SCORING_ROUNDS - 1
            top_prize = max(max(rules.vp_tables.card_colors), max(rules.vp_tables.card_regions))
            if_kept = 0 if last_chance else top_prize * self.patience * VP // PERCENT
            return best_scoring(outlook, state, rules, effect) - if_kept
        if not pressed:
            return NEVER
        best = NEVER
        for player in range(state.players):
            if effect == Effect.SWAP_ANY or (effect == Effect.MOVE_OWN) == (player == outlook.me):
                for corner in state.corners[player]:
                    best = max(best, rate_corner(outlook, state, rules, effect, corner))
        return best


def is_last_word(state: State, rules: Rules) -> bool:
    """Whether this is the player's last turn before a Scoring Round."""
    return turns_to_scoring(state, rules) < state.players


def rate_removal(outlook: Outlook, state: State, rules: Rules, corner: int) -> int:
    """With an empty supply, a Corner is removed to be placed again, which takes two actions."""
    gain = appraisal.aiming(outlook, state, rules, corner, NO_TARGETS)
    me = outlook.me
    if state.basic_left[me] > 0 or state.upgraded[corner] or is_last_word(state, rules):
        return gain
    # A cone like one that the player has already stands in for the best free square.
    again = max(
        appraisal.aiming(outlook, state, rules, corner, appraisal.cone(state, other))
        for other in state.corners[me]
    )
    return max(gain, again // 2)


def best_scoring(outlook: Outlook, state: State, rules: Rules, effect: Effect) -> int:
    if effect == Effect.GENERAL_SCORE:
        ways = cards.BY_COLOR, cards.BY_REGION
        return max(appraisal.scoring_generally(outlook, state, rules, way) for way in ways)
    sets = range(len(COLORS) + len(rules.grid.region_names))
    return max(appraisal.scoring_privately(outlook, state, rules, which) for which in sets)


def rate_corner(outlook: Outlook, state: State, rules: Rules, effect: Effect, corner: int) -> int:
    """The gain of using a card on this Corner."""
    match effect:
        case Effect.ROTATE_RIVAL:
            return appraisal.best_rotating(outlook, state, rules, corner)
        case Effect.MOVE_OWN:
            return appraisal.best_moving(outlook, state, rules, corner, rules.grid.squares)
        case Effect.MOVE_RIVAL:
            # There is nearly always a square from which it would cover nothing.
            return appraisal.aiming(outlook, state, rules, corner, NO_TARGETS)
        case _:
            # Trading with one of the bot's own Corners, which is nearly always the best swap.
            return appraisal.best_swapping(outlook, state, rules, corner, outlook.me)


def rate_completion(outlook: Outlook, state: State, rules: Rules, choice: int) -> int:
    """The gain of a choice that goes on with an action under way."""
    match state.step:
        case actions.PlaceCorner:
            return appraisal.placing(outlook, state, rules, state.picked, choice)
        case actions.RotateCorner | cards.RotateRival:
            return appraisal.rotating(outlook, state, rules, state.picked, choice)
        case actions.MoveCorner | cards.MoveAnywhere:
            return appraisal.moving(outlook, state, rules, state.picked, choice)
        case actions.SwapCorners | cards.SwapAnyCorners:
            return appraisal.swapping(outlook, state, rules, state.picked, choice)
        case actions.SwapTargets:
            return appraisal.swapping_targets(outlook, state, rules, state.picked, choice)
        case cards.PrivateScore:
            return appraisal.scoring_privately(outlook, state, rules, choice)
        case cards.GeneralScore:
            return appraisal.scoring_generally(outlook, state, rules, choice)
        case _:
            effect = rules.card_counts[state.playing].effect
            return rate_corner(outlook, state, rules, effect, choice)


STYLES = {
    "heuristic": Strategist(),
    "score-now": Strategist(foresight=1, patience=0),
    "plan-for-flip": Strategist(before_flip=1),
    "disrupt": Strategist(rivalry=400, envy=300, swap_trust=100),
}
