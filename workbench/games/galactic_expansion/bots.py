"""One honest bot, whose weights make its styles. It rates each choice in foreign bases."""

from workbench.kit import NONE, Bot, Pile

from . import aftermath, aiming, alliances, deals, showdown, turn
from .cards import is_compromise
from .choices import DONE, EVERYONE, NO, NOTHING, YES
from .expansion import needs_long_range
from .judging import (
    CARD,
    TOKEN,
    VICTORY,
    base_worth,
    best_attack,
    chance_against,
    chance_of_lead,
    cheapest_token,
    deal_prize,
    expected_best,
    moon_worth,
    offence_chance,
    prize,
    steps_after,
    token_worth,
    typical_attack,
)
from .names import Alien, Side
from .parameters import Rules
from .places import CONE, each, is_moon
from .powers import attack_total, claims, lowest_wins, uses
from .state import State

PERCENT = 0.01
NEVER, ALWAYS = -100.0, 100.0

ANOTHER_FLIP = 0.57
"""What a challenge against an unknown colour is worth."""
SECOND_CHALLENGE = 0.8
SAFE_SUCCESS = 0.076
"""What an unopposed landing gains by making sure of a second challenge."""
ENVY = 4.7
"""Scales what a rival's gain costs, which grows as they near victory."""
SPITE = 0.15
"""The share of a defender's loss that counts as a gain, when they are a step from winning."""
ATTACK_POINT = 0.016
"""What each point on a card is worth while it stays in the hand."""
RANGE_COST = 0.12
"""The cost of being tied to a high card against a defender."""
SWAY = 0.63
"""How far one ally moves an even challenge, times four."""
HOSPITALITY = 0.58
"""How much of the risk of defeat an invitation is thought to remove."""
REWARD = 1.3
"""How many rewards an ally of the defence reckons on."""
EARLY_REWARD = 12.0
"""The same while expanding. It is far higher, as defending is then a race's only income."""
ALLY_RISK = 2.1
"""How many tokens an ally of the defence reckons to stake."""
LIFT = 0.16
"""The dearest token that is sent once one has gone."""
TRUST = 0.17
"""The chance that a compromise meets another."""
CONSOLATION = 0.031
USUAL_STAKE = 1.8
"""With more than this at stake, lucre is spent more freely."""
FAIR_DEAL = 0.15
"""An offer worth less is countered."""
BARE_OFFER = 0.41
"""The chance that an offer of nothing is accepted."""

# In points of attack on a card in hand.
SAVED_LUCRE = 16.0
EARNED_LUCRE = 4.0
IDLE_LUCRE = 0.25
FIRST_SPARE_TOKEN = 5.0


class Strategist(Bot):
    """Every weight is a percentage of the heuristic's."""

    honest = True

    thrift: int = 100
    """How dearly it holds lucre."""
    patience: int = 100
    """How dearly it holds high cards."""
    daring: int = 100
    """How freely it sends tokens."""
    jealousy: int = 100
    """How much it minds what others gain."""
    trust: int = 100
    """How much it hopes for a deal."""
    wanderlust: int = 100
    """How much it wants to land abroad as an ally."""

    def choose(self, state: State, rules: Rules, choices: Pile) -> int:
        match state.step:
            case alliances.Buy:
                return self.buy(state, rules, choices)
            case alliances.Invite:
                return self.invite(state, rules)
            case alliances.Answer:
                return self.answer(state, rules, choices)
            case showdown.PlayCard:
                return self.play_card(state, rules, choices)
        return super().choose(state, rules, choices)

    def rate(self, state: State, rules: Rules, choice: int) -> float:
        me, race = state.player, state.races[state.player]
        match state.step:
            case aiming.Launch | alliances.Commit | deals.Move | deals.Forfeit:
                if choice == DONE:
                    return -LIFT if self.wants_to_send(state, rules) else ALWAYS
                return -token_worth(state, rules, me, choice, race.tokens[choice])
            case aftermath.Return | aftermath.Reinforce:
                if choice == DONE:
                    return NEVER
                return token_worth(state, rules, me, choice, race.tokens[choice] + 1)
            case turn.Regroup:
                return self.rate_regrouping(state, rules, choice)
            case aiming.Aim:
                return ANOTHER_FLIP if choice == DONE else self.rate_target(state, rules, choice)
            case aiming.PickRival:
                rival = state.races[choice]
                return -rival.tokens[state.target] - rival.lucre * rules.lucre_adds
            case aiming.SetAside:
                return -rules.attacks[choice]
            case showdown.Trade:
                theirs = expected_best(state, rules, len(state.hands[state.opponent(me)]))
                return float((choice == YES) == (theirs > best_attack(state, rules, me)))
            case aftermath.KeepCard:
                good = rules.attacks[race.face_up] >= typical_attack(state, rules)
                return float((choice == YES) == good)
            case deals.Request | deals.Grant | deals.Respond:
                return self.rate_bargaining(state, rules, choice)
        # Rewards are best taken as tokens, and a second challenge is always welcome.
        return float(choice)

    def envy(self, state: State, rules: Rules, other: int, place: int, as_winner: bool) -> float:
        """What it costs this bot if another player lands on a place."""
        steps = steps_after(state, rules, other, place, as_winner)
        if steps == 0:
            return VICTORY
        gain = prize(state, rules, other, place, as_winner)
        return gain * min(1.0, ENVY * PERCENT * self.jealousy / ((steps + 1) * state.players))

    def spite(self, state: State, rules: Rules, defender: int, place: int) -> float:
        """What it is worth to this bot if a defender loses a place."""
        if not state.races[defender].has_base(place):
            return 0.0
        loss = base_worth(state, rules, defender, place) * SPITE * PERCENT * self.jealousy
        return loss / max(1, steps_after(state, rules, defender, NONE, False))

    def rate_regrouping(self, state: State, rules: Rules, choice: int) -> float:
        """Look at every moon, and buy tokens only when there are few to send."""
        race = state.races[state.player]
        if choice == DONE:
            if race.warp == 0:
                return NEVER
            spare = sum(race.tokens[place] - 1 for place in each(race.bases)) + len(race.cone)
            price = turn.token_cost(state, rules) * self.lucre_worth(state, rules)
            return NEVER if FIRST_SPARE_TOKEN / (1 + spare) > price else VICTORY
        if turn.is_face_down_moon(state, choice):
            return ALWAYS
        if choice == CONE:
            return TOKEN
        return token_worth(state, rules, state.player, choice, race.tokens[choice] + 1)

    def lucre_worth(self, state: State, rules: Rules) -> float:
        if not rules.lucre_adds:
            return IDLE_LUCRE * PERCENT * self.thrift
        if uses(state, rules, state.player, Alien.ANTI_MATTER):
            return -1.0
        worth = EARNED_LUCRE if state.races[state.player].established else SAVED_LUCRE
        return worth * PERCENT * self.thrift

    def buy(self, state: State, rules: Rules, choices: Pile) -> int:
        """Buy while one more card is likely to raise the best attack by more than it costs."""
        best, count = float(best_attack(state, rules, state.player)), 0
        price = rules.card_price * self.lucre_worth(state, rules)
        price *= USUAL_STAKE / max(USUAL_STAKE, self.stake(state, rules))
        while count + 1 in choices and rules.gain_from_draw[int(best)] > price:
            best += rules.gain_from_draw[int(best)]
            count += 1
        return count

    def rate_target(self, state: State, rules: Rules, place: int) -> float:
        me, defender = state.player, aiming.defender_at(state, place)
        far = needs_long_range(state, place)
        moon = moon_worth(state, rules, place) if is_moon(place) else 0.0
        if defender == NONE:
            again = SAFE_SUCCESS * (state.challenges_this_turn < rules.challenges_per_turn)
            card = ATTACK_POINT * rules.range_card * PERCENT * self.patience * far
            return prize(state, rules, me, place, False) + moon + again - card
        mine, theirs = state.races[me], state.races[defender]
        lead = best_attack(state, rules, me) - typical_attack(state, rules) + rules.cone_limit / 2
        lead += (mine.lucre - theirs.lucre) * rules.lucre_adds - theirs.tokens[place]
        worth = prize(state, rules, me, place, True) + moon
        worth += self.spite(state, rules, defender, place)
        worth -= RANGE_COST * PERCENT * self.patience * far
        return chance_of_lead(state, rules, lead) * (worth + TOKEN) - TOKEN

    def wants_to_send(self, state: State, rules: Rules) -> bool:
        """Whether another token should follow those sent. An ally needs only one to land."""
        me, race = state.player, state.races[state.player]
        if state.step == deals.Move:
            return False
        if state.defender == NONE:
            wanted = 1 if is_moon(state.target) else 2
        elif me == state.active or steps_after(state, rules, state.active, state.target, True) == 0:
            wanted = state.room
        else:
            wanted = 1 if race.side == Side.OFFENCE else state.room
        return len(race.cone) < wanted * PERCENT * self.daring

    def invite(self, state: State, rules: Rules) -> int:
        """The defence welcomes all. The offence weighs help against the base that it gives away."""
        me = state.player
        if me == state.defender:
            return EVERYONE
        chance = offence_chance(state, rules)
        help_worth = self.stake(state, rules) * HOSPITALITY * (1 - chance)
        first, all_welcome = DONE, True
        for guest in range(state.players):
            if not alliances.can_be_invited(state, guest):
                continue
            if help_worth > self.envy(state, rules, guest, state.target, False):
                first = guest if first == DONE else first
            else:
                all_welcome = False
        return EVERYONE if all_welcome else first

    def answer(self, state: State, rules: Rules, choices: Pile) -> int:
        me, chance = state.player, offence_chance(state, rules)
        sway = SWAY * chance * (1 - chance)
        for_defence = (
            self.envy(state, rules, state.active, state.target, True)
            - self.envy(state, rules, state.defender, NONE, True)
            - self.spite(state, rules, state.defender, state.target)
        )
        risk = TOKEN / (PERCENT * self.daring)
        best, best_worth = Side.NEITHER, cheapest_token(state, rules, me)
        if Side.OFFENCE in choices:
            gain = prize(state, rules, me, state.target, False)
            if gain < VICTORY:
                gain = gain * PERCENT * self.wanderlust
            worth = (chance + sway) * (gain + risk) - risk - sway * for_defence * (gain < VICTORY)
            if worth > best_worth:
                best, best_worth = Side.OFFENCE, worth
        if Side.DEFENCE in choices:
            rewards = REWARD if state.races[me].established else EARLY_REWARD
            rewards *= TOKEN if state.races[me].warp > 0 else CARD
            worth = (1 - chance + sway) * rewards - (chance - sway) * ALLY_RISK * risk
            if worth + sway * for_defence > best_worth:
                best = Side.DEFENCE
        return best

    def stake(self, state: State, rules: Rules) -> float:
        """The difference between winning and losing, to the deciding main player."""
        me, target = state.player, state.target
        worth = TOKEN * state.tokens_at_stake(me)
        if me == state.active:
            worth += prize(state, rules, me, target, True)
            worth += SECOND_CHALLENGE * (state.challenges_this_turn < rules.challenges_per_turn)
            worth += self.spite(state, rules, state.defender, target)
            return worth + self.envy(state, rules, state.defender, NONE, True)
        if state.races[me].has_base(target):
            worth += base_worth(state, rules, me, target)
        worth += prize(state, rules, me, NONE, True)
        return worth + self.envy(state, rules, state.active, target, True)

    def play_card(self, state: State, rules: Rules, choices: Pile) -> int:
        me, stake = state.player, self.stake(state, rules)
        opponent = state.opponent(me)
        floor = attack_total(state, rules, opponent, 0)
        step = attack_total(state, rules, opponent, 1) - floor
        spends = not (uses(state, rules, me, Alien.CLONE) or lowest_wins(state, rules))
        saving = ATTACK_POINT * PERCENT * self.patience * spends
        best, best_worth = choices[0], NEVER
        for card in choices:
            value = rules.attacks[card]
            if is_compromise(rules, card):
                worth = self.rate_compromise(state, rules, stake)
            else:
                worth = stake * chance_against(state, rules, value, floor, step) - saving * value
            if worth > best_worth:
                best, best_worth = card, worth
        return best

    def rate_compromise(self, state: State, rules: Rules, stake: float) -> float:
        """Against losing, as `stake` is."""
        me = state.player
        met = 0.0 if state.long_range else min(1.0, TRUST * PERCENT * self.trust)
        # A deal spares what a defeat would cost, but brings its own prize and not the victor's.
        won = prize(state, rules, me, state.target if me == state.active else NONE, True)
        deal = stake - won + deal_prize(state, rules, me)
        if uses(state, rules, me, Alien.PACIFIST):
            return met * deal + (1 - met) * stake
        return met * deal + (1 - met) * CONSOLATION * claims(state, rules, me)

    def rate_bargaining(self, state: State, rules: Rules, choice: int) -> float:
        me, other = state.player, state.opponent(state.player)
        wins, no_deal = rules.deal_is_win, -TOKEN * rules.deal_penalty
        place = NONE if choice == NOTHING else choice
        if choice == DONE:
            return no_deal
        if state.step == deals.Request:
            return prize(state, rules, me, place, wins)
        gain = prize(state, rules, me, state.races[me].granted, wins)
        if state.step == deals.Respond:
            if choice != YES:
                return no_deal if choice == NO else FAIR_DEAL
            place = state.races[other].granted
        worth = gain if gain == VICTORY else gain - self.envy(state, rules, other, place, wins)
        if state.step == deals.Respond:
            return worth
        # An offer is accepted more surely the nearer it is to the best that could be granted.
        best = deal_prize(state, rules, other)
        share = prize(state, rules, other, place, wins) / best if best > 0 else 1.0
        return no_deal + (BARE_OFFER + (1 - BARE_OFFER) * share) * (worth - no_deal)


STYLES = {
    "heuristic": Strategist(),
    "warlord": Strategist(thrift=15, patience=30, daring=200, jealousy=250, trust=0),
    "diplomat": Strategist(jealousy=40, trust=300),
    "homesteader": Strategist(thrift=300, daring=50, wanderlust=15),
}
