"""Bots that weigh every legal move by how it changes the likely VP of each player."""

import math

from workbench.kit import NONE, Bot, Pile, scratch

from . import actions, appraisal, cards, planning
from .outlook import WHOLE, Outlook
from .parameters import MAX_PLAYERS, SCORING_ROUNDS, Effect, Rules
from .planning import PERCENT, Plan
from .state import State
from .swap_guide import SwapGuide
from .track import turns_to_scoring
from .turn import Action, ChooseAction, parts

SEEDS = 2**30
AT_ONCE = 10**12
"""The rating of a card that is to be played before anything else."""


class Strategist(Bot):
    """All weights are percentages."""

    honest = True

    foresight: int = 40
    """The weight of the Scoring Rounds after the next one."""
    before_flip: int = 100
    """The weight of the Scoring Rounds that come before the flip."""
    rivalry: int = 100
    """What it is worth to take a VP from the rivals, against gaining one."""
    envy: int = 100
    """How sharply that is aimed at the rival who is likely to end ahead."""
    swap_trust: int = 70
    """The weight of a swap of Targets that the rivals have time to undo."""
    patience: int = 25
    """The share of a top prize that a scoring card is expected to pay if it is kept."""

    # The move that it has begun, the square that it picked, and how it means to go on.
    move: int = NONE
    picked: int
    completion: int

    def choose(self, state: State, rules: Rules, choices: Pile) -> int:
        as_planned = state.moves == self.move and state.picked == self.picked
        if as_planned and state.step != ChooseAction and self.completion in choices:
            return self.completion
        outlook, plan = Outlook(), Plan()
        plan.dice.start(self.dice.below(SEEDS), 0)
        self.weigh(outlook, state, rules)
        if state.step == ChooseAction:
            self.plan_action(plan, outlook, state, rules, choices)
        else:
            for choice in choices:
                plan.trying = choice
                try_completion(plan, outlook, state, rules, choice)
        if plan.choice == NONE:
            return choices[self.dice.below(len(choices))]
        if state.step == ChooseAction:
            action, subject = parts(plan.choice)
            self.move, self.completion = state.moves, plan.completion
            self.picked = NONE if action == Action.USE_CARD else subject
        return plan.choice

    def weigh(self, outlook: Outlook, state: State, rules: Rules) -> None:
        """Survey the board, and value it by this style's priorities."""
        outlook.survey(state, rules)
        self.size_up_rivals(outlook, state, rules)
        for place in range(outlook.count):
            contest = outlook.contests[place]
            weight = PERCENT if contest.scoring_round == state.scoring_round else self.foresight
            if not rules.scorings[contest.scoring_round].flipped:
                weight = weight * self.before_flip // PERCENT
            outlook.appraise(place, weight * WHOLE // PERCENT)
        outlook.set_hopes(state, rules)

    def size_up_rivals(self, outlook: Outlook, state: State, rules: Rules) -> None:
        """Share out the rivalry, with more for those who are likely to end ahead."""
        me = outlook.me
        unit = WHOLE * max(1, max(rules.vp_tables.third)) * (SCORING_ROUNDS - state.scoring_round)
        likely = scratch(MAX_PLAYERS)
        outlook.forecast(state, rules, likely)
        top = max(likely[player] for player in range(state.players) if player != me)
        threats = [0.0] * MAX_PLAYERS
        for player in range(state.players):
            if player != me:
                threats[player] = math.exp((likely[player] - top) / unit * self.envy / PERCENT)
        for player in range(state.players):
            outlook.stakes[player] = -int(
                WHOLE * self.rivalry / PERCENT * threats[player] / sum(threats)
            )
        outlook.stakes[me] = WHOLE

    def plan_action(
        self, plan: Plan, outlook: Outlook, state: State, rules: Rules, choices: Pile
    ) -> None:
        turns = turns_to_scoring(state, rules)
        last_word = turns < state.players
        guide = SwapGuide()
        if turns > 0:
            guide.draw_up(outlook, state, rules)
        trust = PERCENT if last_word else self.swap_trust
        for choice in choices:
            action, subject = parts(choice)
            if action == Action.PLACE and outlook.best_hope(state, rules, subject) < plan.gain:
                continue
            plan.trying = choice
            match action:
                case Action.PLACE:
                    planning.try_placing(plan, outlook, state, rules, subject)
                case Action.ROTATE:
                    planning.try_rotating(plan, outlook, state, rules, subject)
                case Action.MOVE:
                    planning.try_moving(plan, outlook, state, rules, subject)
                case Action.REMOVE:
                    if not (last_word or state.upgraded[subject] or state.basic_left[outlook.me]):
                        planning.try_removing(plan, outlook, state, rules, subject)
                case Action.UPGRADE:
                    plan.offer(appraisal.upgrading(outlook, state, rules, subject))
                case Action.SWAP_CORNERS:
                    planning.try_swapping(plan, outlook, state, rules, subject)
                case Action.SWAP_TARGETS if turns == 0:
                    # One IP can now decide a set, so a rough value would mislead.
                    planning.try_every_partner(plan, outlook, state, rules, subject)
                case Action.SWAP_TARGETS:
                    planning.try_likely_partner(plan, outlook, guide, state, rules, subject, trust)
                case Action.USE_CARD:
                    self.try_card(plan, outlook, state, rules, rules.card_counts[subject].effect)

    def try_card(
        self, plan: Plan, outlook: Outlook, state: State, rules: Rules, effect: Effect
    ) -> None:
        """Cards are kept for the last turns before a scoring, when they are hardest to answer."""
        turns_left = turns_to_scoring(state, rules) // state.players
        pressed = turns_left < len(state.hands[outlook.me])
        if effect == Effect.MORE_ACTIONS:
            if turns_left == 0:
                plan.offer(AT_ONCE)
        elif effect in (Effect.PRIVATE_SCORE, Effect.GENERAL_SCORE):
            last_chance = pressed and state.scoring_round == SCORING_ROUNDS - 1
            top_prize = max(max(rules.vp_tables.card_colors), max(rules.vp_tables.card_regions))
            if_kept = 0 if last_chance else WHOLE * top_prize * self.patience // PERCENT
            planning.try_scoring(plan, outlook, state, rules, effect, if_kept)
        elif pressed:
            for player in range(state.players):
                if (player == outlook.me) == (effect == Effect.MOVE_OWN):
                    for corner in state.corners[player]:
                        planning.try_card_on(plan, outlook, state, rules, effect, corner)


def try_completion(plan: Plan, outlook: Outlook, state: State, rules: Rules, choice: int) -> None:
    """Offer a choice that goes on with an action under way."""
    picked = state.picked
    match state.step:
        case actions.PlaceCorner:
            plan.offer(appraisal.placing(outlook, state, rules, picked, choice))
        case actions.RotateCorner | cards.RotateRival:
            plan.offer(appraisal.rotating(outlook, state, rules, picked, choice))
        case actions.MoveCorner | cards.MoveAnywhere:
            plan.offer(appraisal.moving(outlook, state, rules, picked, choice))
        case actions.SwapCorners | cards.SwapAnyCorners:
            plan.offer(appraisal.swapping(outlook, state, rules, picked, choice))
        case actions.SwapTargets:
            plan.offer(appraisal.swapping_targets(outlook, state, rules, picked, choice))
        case cards.PrivateScore:
            plan.offer(list(appraisal.scoring_privately(outlook, state, rules))[choice])
        case cards.GeneralScore:
            plan.offer(appraisal.scoring_generally(outlook, state, rules, choice))
        case _:
            effect = rules.card_counts[state.playing].effect
            planning.try_card_on(plan, outlook, state, rules, effect, choice)


STYLES = {
    "heuristic": Strategist(),
    "score-now": Strategist(foresight=0, patience=0),
    "plan-for-flip": Strategist(foresight=100, before_flip=20),
    "disrupt": Strategist(rivalry=400, envy=300, swap_trust=100),
}
