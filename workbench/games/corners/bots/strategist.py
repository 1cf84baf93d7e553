"""Bots that try each action with every promising way to complete it, and take the best gain."""

import math
from collections.abc import Callable
from typing import Any

from workbench.kit import NONE, Bot, Compass, Dice, PlayingCard, Record, best_of, styled

from ..rules.actions import cannot_face, cannot_move_to, one_move_from
from ..rules.cards import cannot_act_on, payouts
from ..rules.parameters import SCORING_ROUNDS, Effect
from ..rules.scoring import influence, is_flipped
from ..rules.state import FACINGS, Contender, Rule, Space
from ..rules.turn import Opening, turns_to_scoring
from .outlook import WHOLE, Outlook, likely_score, open_contests

PERCENT, BOUNDLESS = 100, 10**12
Gain = Callable[[Outlook, Any], int]
Targets = list[Space]


class Plan(Record):
    """The best move so far: a place among the choices, and the cell, facing or set to follow."""

    gain: int = -BOUNDLESS
    choice: int
    completion: int = NONE
    trying: int
    equals: int
    dice: Dice
    richest: int
    poorest: int
    """The most and the least that one more IP on a single Target would gain."""

    def offer(self, gain: int, completion: int = NONE) -> None:
        """Equal moves are equally likely."""
        if gain >= self.gain:
            self.equals = self.equals + 1 if gain == self.gain else 1
            if self.equals == 1 or self.dice.below(self.equals) == 0:
                self.gain, self.choice, self.completion = gain, self.trying, completion

    def hope(self, ip: int, old: Targets, new: Targets) -> int:
        """About the most that a shift of the bot's own IP could gain, by its count of Targets."""
        gained, lost = sum(x not in old for x in new), sum(x not in new for x in old)
        return ip * (gained * self.richest - lost * self.poorest)

    def shift(self, outlook: Outlook, ip: int, old: Targets, new: Targets, then: int) -> None:
        if self.hope(ip, old, new) >= self.gain:
            self.offer(outlook.shifting(outlook.me, ip, old, new), then)

    def try_corner(self, outlook: Outlook, action: Rule, corner: Space) -> None:
        me, ip, old = outlook.me, corner.ip, corner.covered
        if action == Rule.ROTATE:
            for facing in [x for x in FACINGS if not cannot_face(corner, x)]:
                self.shift(outlook, ip, old, corner.targets_in(facing), facing)
        elif action == Rule.MOVE:
            for to in [x for x in one_move_from(corner) if not cannot_move_to(corner, x, action)]:
                self.shift(outlook, ip, old, to.targets_in(corner.facing), to.cell)
        elif action == Rule.UPGRADE:
            self.offer(outlook.shifting(me, me.rules.strength.upgraded - ip, [], old))
        elif action == Rule.SWAP_CORNERS and corner.upgraded:
            # Each pair is tried from its upgraded Corner. Any other swap changes nothing.
            for other in [x for x in me.corners if not x.upgraded]:
                self.shift(outlook, ip - other.ip, old, other.covered, other.cell)
        elif action == Rule.REMOVE and not corner.upgraded and not me.supply(upgraded=False):
            # To place it again takes a second action. The bot's own cones stand in for free ones.
            for new in [other.covered for other in me.corners]:
                if self.hope(ip, old, new) // 2 >= self.gain:
                    self.offer(outlook.aiming(corner, new) // 2)

    def try_card_on(self, outlook: Outlook, effect: Effect, corner: Space) -> int:
        """Returns the best gain so far. What becomes of the Corner is settled afterwards."""
        if effect == "rotate-rival":
            for facing in [x for x in FACINGS if not cannot_face(corner, x)]:
                self.offer(outlook.facing(corner, facing), corner.cell)
        elif effect == "move-own":
            old = corner.covered
            for to in corner.state.board:
                new = to.targets_in(corner.facing)
                if len(new) >= len(old) and not cannot_move_to(corner, to, Rule.MOVE_OWN):
                    self.shift(outlook, corner.ip, old, new, corner.cell)
        elif effect == "move-rival":
            # There is nearly always a square from which it would cover nothing.
            self.offer(outlook.aiming(corner, []), corner.cell)
        elif effect == "swap-any" and corner.owner != outlook.me:
            # Trading with a Corner of the bot's own is nearly always the best swap.
            for own in outlook.me.corners:
                self.offer(outlook.pairing(corner, own), corner.cell)
        return self.gain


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

    # The move that it has begun, the cell that it picked, and how it means to go on.
    move: int = NONE
    picked: int
    completion: int

    def survey(self, me: Contender) -> Outlook:
        """Value the board. The rivalry is aimed more at those who are likely to end ahead."""
        state, rules = me.state, me.rules
        contests = open_contests(state, rules)
        likely = [likely_score(player, contests) for player in state.seats]
        top = max(likely[rival.seat] for rival in me.rivals)
        unit = WHOLE * max(1, max(rules.vp_tables.third)) * (SCORING_ROUNDS - state.scoring_round)
        threats = [math.exp(min(0, x - top) / unit * self.envy / PERCENT) for x in likely]
        threats[me.seat] = 0.0
        stakes = [-int(WHOLE * self.rivalry / PERCENT * each / sum(threats)) for each in threats]
        stakes[me.seat] = WHOLE
        weights, homes = [], [0] * len(rules.map)
        for number, (each, _, _) in enumerate(contests):
            weight = PERCENT if each.scoring_round == state.scoring_round else self.foresight
            if not is_flipped(rules, each.scoring_round):
                weight = weight * self.before_flip // PERCENT
            weights.append(weight * WHOLE // PERCENT)
            for target in each.targets:
                homes[target.cell] |= 1 << number
        influences = [influence(player) for player in state.seats]
        outlook = Outlook(me, stakes, contests, weights, influences, homes, [], [])
        for number, contest in enumerate(contests):
            outlook.gains.append([])
            outlook.worths.append(outlook.worth(number, contest.of.ip))
        return outlook

    def new_plan(self, outlook: Outlook) -> Plan:
        plan, me = Plan(), outlook.me
        plan.dice.start(self.dice.below(2**30), 0)
        for number in range(me.state.scoring_round, SCORING_ROUNDS):
            contests = [n for n, x in enumerate(outlook.contests) if x.of.scoring_round == number]
            gains = [outlook.adding(contest, me, 1) for contest in contests]
            plan.richest += max(0, max(gains))
            plan.poorest += min(gains)
        if turns_to_scoring(me.state, me.rules, me.state.scoring_round) == 0:
            # Two IP may win a set where one wins nothing.
            plan.richest, plan.poorest = BOUNDLESS, 0
        return plan

    def choose_action(self, me: Contender, openings: list[Opening]) -> Opening:
        outlook, targets, ip = self.survey(me), me.state.targets, me.rules.strength.basic
        plan, rough = self.new_plan(outlook), outlook.rough_swaps(targets)
        turns = turns_to_scoring(me.state, me.rules, me.state.scoring_round)
        last_word = turns < me.state.players
        trust = PERCENT if last_word else self.swap_trust
        for place, opening in enumerate(openings):
            plan.trying = place
            match opening:
                case PlayingCard() as card:
                    self.try_card(plan, outlook, card.effect, turns // me.state.players)
                case (Rule.PLACE, square):
                    for way in FACINGS:
                        plan.shift(outlook, ip, [], square.targets_in(way), way)
                case (Rule.SWAP_TARGETS, one) if turns == 0:
                    # One IP can now decide a set, so a rough value would mislead.
                    for other in targets[targets.index(one) + 1 :]:
                        plan.offer(outlook.pairing(one, other), other.cell)
                case (Rule.SWAP_TARGETS, one):
                    here = targets.index(one)
                    later = rough[here][here + 1 :]
                    if later and max(later) * trust // PERCENT >= plan.gain:
                        other = targets[here + 1 + later.index(max(later))]
                        plan.offer(outlook.pairing(one, other) * trust // PERCENT, other.cell)
                case (action, corner) if action != Rule.REMOVE or not last_word:
                    plan.try_corner(outlook, action, corner)
        chosen = openings[plan.choice]
        self.move, self.completion = me.state.moves, plan.completion
        self.picked = chosen[1].cell if isinstance(chosen, tuple) else NONE
        return chosen

    def try_card(self, plan: Plan, outlook: Outlook, effect: Effect, turns_left: int) -> None:
        """Cards are kept for the last turns before a scoring, when they are hardest to answer."""
        me, tables = outlook.me, outlook.me.rules.vp_tables
        pressed = turns_left < len(me.hand)
        if effect in ("private-score", "general-score"):
            last_chance = pressed and me.state.scoring_round == SCORING_ROUNDS - 1
            top_prize = max(max(tables.card_colors), max(tables.card_regions))
            if_kept = 0 if last_chance else WHOLE * top_prize * self.patience // PERCENT
            for place, (sets, players) in enumerate(payouts(me, effect).values()):
                plan.offer(outlook.paying(sets, players) - if_kept, place)
        elif effect == "more-actions" and turns_left == 0:
            plan.offer(BOUNDLESS)
        elif pressed:
            for corner in [x for x in me.state.corners if not cannot_act_on(me, x, effect)]:
                plan.try_card_on(outlook, effect, corner)

    def go_on(self, me: Contender, picked: int, options: Any, numbers: Any, gain: Gain) -> Any:
        """As it planned, or else by the best `gain`. `numbers` are the options as completions."""
        if (me.state.moves, picked) == (self.move, self.picked) and self.completion in numbers:
            return options[numbers.index(self.completion)]
        outlook = self.survey(me)
        return best_of(self.new_plan(outlook).dice, options, lambda option: gain(outlook, option))

    def choose_facing(self, me: Contender, ways: list[Compass], square: Space) -> Compass:
        return self.go_on(me, square.cell, ways, ways, lambda outlook, x: outlook.facing(square, x))

    def choose_square(self, me: Contender, squares: list[Space], one: Space) -> Space:
        cells = [square.cell for square in squares]
        return self.go_on(me, one.cell, squares, cells, lambda outlook, x: outlook.pairing(one, x))

    def choose_corner(self, me: Contender, corners: list[Space], effect: Effect) -> Space:
        def gain(outlook: Outlook, corner: Space) -> int:
            return self.new_plan(outlook).try_card_on(outlook, effect, corner)

        return self.go_on(me, NONE, corners, [corner.cell for corner in corners], gain)

    def choose_scoring(self, me: Contender, names: list[str], effect: Effect) -> str:
        paid = payouts(me, effect)
        places = [list(paid).index(name) for name in names]
        return self.go_on(me, NONE, names, places, lambda outlook, x: outlook.paying(*paid[x]))


STYLES = {
    "heuristic": Strategist(),
    "score-now": styled(
        Strategist(foresight=0, patience=0),
        "Plays only for the next Scoring Round.",
        "Short-sighted bot",
    ),
    "plan-for-flip": styled(
        Strategist(foresight=100, before_flip=20),
        "Builds for the colours that show after the flip.",
        "Far-sighted bot",
    ),
    "disrupt": styled(
        Strategist(rivalry=400, envy=300, swap_trust=100),
        "Would rather take VP from the leader than gain its own.",
        "Spoiler bot",
    ),
}
