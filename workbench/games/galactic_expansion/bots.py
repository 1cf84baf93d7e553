"""One honest bot, whose weights make its styles. It rates each choice in foreign bases."""

from workbench.kit import NONE, Bot, Pile

from . import aftermath, aiming, alliances, deals, showdown, turn
from .cards import is_compromise
from .choices import DONE, EVERYONE, NO, NOTHING, YES
from .expansion import needs_long_range
from .judging import (
    CARD,
    MOON,
    TOKEN,
    VICTORY,
    base_worth,
    best_attack,
    chance_against,
    chance_of_lead,
    offence_chance,
    prize,
    steps_after,
    token_worth,
    typical_attack,
)
from .names import Alien, Moon, Side
from .parameters import Rules
from .places import CONE, each, is_moon
from .powers import attack_total, claims, lowest_wins, uses
from .state import State, moon_is_seen

PERCENT = 0.01
NEVER = -100.0
ANOTHER_FLIP = 0.45
"""What a challenge against an unknown colour is worth."""


class Strategist(Bot):
    """Every weight is a percentage."""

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
    homesickness: int = 100
    """How much it wants its home planets back."""

    def choose(self, state: State, rules: Rules, choices: Pile) -> int:
        match state.step:
            case turn.Regroup:
                return self.regroup(state, rules, choices)
            case aiming.Launch | alliances.Commit:
                return self.send(state, rules, choices, self.tokens_wanted(state, rules))
            case deals.Move:
                return self.send(state, rules, choices, 1 - state.moved)
            case deals.Forfeit:
                return cheapest_token(state, rules, choices)
            case aftermath.Return | aftermath.Reinforce:
                return neediest_base(state, rules, choices)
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
        me = state.player
        match state.step:
            case aiming.Aim:
                return ANOTHER_FLIP if choice == DONE else self.rate_target(state, rules, choice)
            case aiming.PickRival:
                return -steps_after(state, rules, choice, NONE, False) - (
                    state.races[choice].tokens[state.target] + state.races[choice].lucre
                )
            case aiming.SetAside:
                return -abs(rules.attacks[choice] - rules.range_card - typical_attack(rules) // 2)
            case showdown.Trade:
                return float(choice == (YES if wants_other_hand(state, rules) else NO))
            case aftermath.KeepCard:
                good = rules.attacks[state.races[me].face_up] >= typical_attack(rules)
                return float(choice == (YES if good else NO))
            case deals.Request | deals.Grant | deals.Respond:
                return self.rate_bargaining(state, rules, choice)
        # Rewards are best taken as tokens, and a second challenge is always welcome.
        return choice

    def envy(self, state: State, rules: Rules, other: int, place: int, as_winner: bool) -> float:
        """What it costs this bot if another player lands on a place."""
        steps = steps_after(state, rules, other, place, as_winner)
        if steps == 0:
            return VICTORY
        gain = prize(state, rules, other, place, as_winner)
        return gain * PERCENT * self.jealousy * 3 / ((steps + 1) * state.players)

    def regroup(self, state: State, rules: Rules, choices: Pile) -> int:
        race = state.races[state.player]
        for choice in choices:
            if turn.is_face_down_moon(state, choice):
                return choice
        if DONE in choices:
            spare = sum(race.tokens[place] - 1 for place in each(race.bases)) + len(race.cone)
            worth = 3.0 / (1 + spare) if spare < rules.cone_limit else 0.3
            if worth <= turn.token_cost(state, rules) * self.lucre_worth(state, rules):
                return DONE
        return CONE if CONE in choices else neediest_base(state, rules, choices)

    def lucre_worth(self, state: State, rules: Rules) -> float:
        """One lucre, in points of attack on a card in hand."""
        if not rules.lucre_adds:
            return 0.25 * PERCENT * self.thrift
        if uses(state, rules, state.player, Alien.ANTI_MATTER):
            return -1.0
        return (1.5 if state.races[state.player].established else 2.5) * PERCENT * self.thrift

    def buy(self, state: State, rules: Rules, choices: Pile) -> int:
        """Buy while one more card is likely to raise the best attack by more than it costs."""
        best, count = float(max(0, best_attack(state, rules, state.player))), 0
        price = rules.card_price * self.lucre_worth(state, rules)
        while count + 1 in choices and rules.gain_from_draw[int(best)] > price:
            best += rules.gain_from_draw[int(best)]
            count += 1
        return count

    def rate_target(self, state: State, rules: Rules, place: int) -> float:
        me, defender = state.player, aiming.defender_at(state, place)
        home = PERCENT * self.homesickness if state.colour == me else 1.0
        card = CARD * rules.range_card * PERCENT * self.patience * needs_long_range(state, place)
        if defender == NONE:
            again = ANOTHER_FLIP * 0.5 * (state.challenges_this_turn < rules.challenges_per_turn)
            worth = home * prize(state, rules, me, place, False) + again - card
            return worth + (moon_worth(state, rules, place) if is_moon(place) else 0.0)
        mine, theirs = state.races[me], state.races[defender]
        lead = best_attack(state, rules, me) + rules.cone_limit / 2 - typical_attack(rules)
        lead += (mine.lucre - theirs.lucre) * rules.lucre_adds - theirs.tokens[place]
        worth = home * prize(state, rules, me, place, True) - 0.3 * card
        if theirs.has_base(place):
            harm = base_worth(state, rules, defender, place) * PERCENT * self.jealousy
            worth += harm / (1 + steps_after(state, rules, defender, NONE, False))
        return chance_of_lead(rules, lead) * (worth + TOKEN) - TOKEN

    def tokens_wanted(self, state: State, rules: Rules) -> int:
        """How many more tokens to send, if they can be spared."""
        me, race = state.player, state.races[state.player]
        if state.defender == NONE:
            wanted = 1 if is_moon(state.target) else 2
        elif me == state.active or steps_after(state, rules, state.active, state.target, True) == 0:
            wanted = state.room
        else:
            wanted = 1 if race.side == Side.OFFENCE else 2
        return max(1, wanted * self.daring // 100) - len(race.cone)

    def send(self, state: State, rules: Rules, choices: Pile, wanted: int) -> int:
        may_stop = DONE in choices
        if may_stop and wanted <= 0:
            return DONE
        place = cheapest_token(state, rules, choices)
        last = state.races[state.player].tokens[place] == 1 and not is_moon(place)
        return DONE if may_stop and last else place

    def invite(self, state: State, rules: Rules) -> int:
        """The defence welcomes all. The offence weighs help against the base that it gives away."""
        me = state.player
        if me == state.defender:
            return EVERYONE
        gain = prize(state, rules, me, state.target, True) + TOKEN * len(state.races[me].cone)
        chance = offence_chance(state, rules, me)
        help_worth = gain * 0.5 * chance * (1 - chance)
        first, all_welcome = DONE, True
        for guest in range(state.players):
            if not alliances.can_be_invited(state, guest):
                continue
            if help_worth > 0.5 * chance * self.envy(state, rules, guest, state.target, False):
                first = guest if first == DONE else first
            else:
                all_welcome = False
        return EVERYONE if all_welcome else first

    def answer(self, state: State, rules: Rules, choices: Pile) -> int:
        me, chance = state.player, offence_chance(state, rules)
        sway = 0.5 * chance * (1 - chance)
        # What this bot would rather the defence won by.
        lean = self.envy(state, rules, state.active, state.target, True) - self.envy(
            state, rules, state.defender, NONE, True
        )
        lifted = min(
            token_worth(state, rules, me, place, state.races[me].tokens[place])
            for place in each(state.races[me].bases)
        )
        risk = TOKEN / (PERCENT * self.daring)
        best, best_worth = Side.NEITHER, lifted
        if Side.OFFENCE in choices:
            gain = prize(state, rules, me, state.target, False)
            against = 0.0 if gain == VICTORY else sway * lean
            worth = (chance + sway) * gain - (1 - chance - sway) * risk - against
            if worth > best_worth:
                best, best_worth = Side.OFFENCE, worth
        if Side.DEFENCE in choices:
            rewards = 2 * (TOKEN if state.races[me].warp > 0 else CARD)
            worth = (1 - chance + sway) * rewards - (chance - sway) * 2 * risk + sway * lean
            if worth > best_worth:
                best = Side.DEFENCE
        return best

    def stake(self, state: State, rules: Rules) -> float:
        """The difference between winning and losing, to the deciding main player."""
        me, target = state.player, state.target
        worth = TOKEN * state.tokens_at_stake(me)
        if me == state.active:
            worth += prize(state, rules, me, target, True)
            worth += ANOTHER_FLIP * (state.challenges_this_turn < rules.challenges_per_turn)
            return worth + self.envy(state, rules, state.defender, NONE, True)
        if state.races[me].has_base(target):
            worth += base_worth(state, rules, me, target)
        worth += prize(state, rules, me, NONE, True)
        return worth + self.envy(state, rules, state.active, target, True)

    def play_card(self, state: State, rules: Rules, choices: Pile) -> int:
        me, stake = state.player, self.stake(state, rules)
        opponent, low = state.opponent(me), lowest_wins(state, rules)
        floor = attack_total(state, rules, opponent, 0)
        step = attack_total(state, rules, opponent, 1) - floor
        saving = CARD * PERCENT * self.patience * (not uses(state, rules, me, Alien.CLONE))
        best, best_worth = choices[0], NEVER
        for card in choices:
            value = rules.attacks[card]
            if is_compromise(rules, card):
                worth = self.rate_compromise(state, rules, stake)
            else:
                worth = stake * chance_against(state, rules, value, floor, step)
                worth -= 0.5 * saving * (0 if low else value)
            if worth > best_worth:
                best, best_worth = card, worth
        return best

    def rate_compromise(self, state: State, rules: Rules, stake: float) -> float:
        me = state.player
        met = 0.0 if state.long_range else min(1.0, rules.share_below[0] * PERCENT * self.trust)
        deal = met * (0.5 * min(stake, 2.0) + 0.8)
        if uses(state, rules, me, Alien.PACIFIST):
            return deal + (1 - met) * stake
        return deal + (1 - met) * 0.5 * CARD * claims(state, rules, me)

    def rate_bargaining(self, state: State, rules: Rules, choice: int) -> float:
        me, other = state.player, state.opponent(state.player)
        wins, no_deal = rules.deal_is_win, -TOKEN * rules.deal_penalty
        if state.step == deals.Request:
            if choice in (DONE, NOTHING):
                return no_deal if choice == DONE else 0.0
            return prize(state, rules, me, choice, wins) - 0.01 * state.races[other].tokens[choice]
        gain = prize(state, rules, me, state.races[me].granted, wins)
        if state.step == deals.Respond:
            if choice == YES:
                cost = self.envy(state, rules, other, state.races[other].granted, wins)
                return gain if gain == VICTORY else gain - cost
            return no_deal if choice == NO else max(no_deal + 0.01, 0.1)
        if choice == DONE:
            return no_deal
        # An offer is worth nothing unless it tempts the other player.
        place = NONE if choice == NOTHING else choice
        tempting = 1.0 if deals.is_new_base(state, other, place) else 0.3
        cost = 0.0 if gain == VICTORY else self.envy(state, rules, other, place, wins)
        return tempting * (gain - cost - no_deal) + no_deal


def cheapest_token(state: State, rules: Rules, choices: Pile) -> int:
    """The base that can best spare a token."""
    tokens = state.races[state.player].tokens
    best, least = choices[0], -NEVER
    for place in choices:
        if place != DONE:
            worth = token_worth(state, rules, state.player, place, tokens[place])
            if worth < least or (worth == least and place < best):
                best, least = place, worth
    return best


def neediest_base(state: State, rules: Rules, choices: Pile) -> int:
    """The place where one more token does most good."""
    tokens = state.races[state.player].tokens
    best, most = choices[0], NEVER
    for place in choices:
        if place != DONE:
            worth = token_worth(state, rules, state.player, place, tokens[place] + 1)
            if worth > most:
                best, most = place, worth
    return best


def moon_worth(state: State, rules: Rules, place: int) -> float:
    if not moon_is_seen(state, state.player, place):
        return 0.0
    match state.moons[place]:
        case Moon.ARCHIVE:
            return CARD * rules.archive_cards
        case Moon.RESCUE:
            return TOKEN * state.races[state.player].warp
        case Moon.TRAP:
            return -TOKEN - MOON
    return 0.0


def wants_other_hand(state: State, rules: Rules) -> bool:
    """Whether the opponent's hand, going by its size, is likely to hold a better attack."""
    expected = 0.0
    for _ in state.hands[state.opponent(state.player)]:
        expected += 0.6 * rules.gain_from_draw[int(expected)]
    return expected > best_attack(state, rules, state.player)


STYLES = {
    "heuristic": Strategist(),
    "warlord": Strategist(thrift=40, patience=30, daring=200, jealousy=250, trust=0),
    "diplomat": Strategist(jealousy=20, trust=300),
    "homesteader": Strategist(thrift=300, daring=50, homesickness=300),
}
