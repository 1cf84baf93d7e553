"""One honest bot, whose weights make its styles. It rates each choice in foreign bases."""

from workbench.kit import Bot, PlayingCard, best_of, styled

from ..rules.aiming import defenders_at
from ..rules.alliances import EVERYONE, uninvited
from ..rules.deals import ACCEPT, BREAK_OFF, COUNTER
from ..rules.expansion import needs_long_range
from ..rules.names import Alien
from ..rules.powers import claims, lowest_wins, uses
from ..rules.regrouping import token_cost
from ..rules.state import Place, Race
from ..rules.turn import has_challenge_left
from . import judging
from .judging import CARD, TOKEN, VICTORY, base_worth, best_attack, prize, steps_after, token_worth

PERCENT = 0.01
NEVER, ALWAYS = -100.0, 100.0

SECOND_CHALLENGE = 0.8
FOLLOW_UP = 0.6  # How much of the next challenge's worth counts for the success that earns it.
ENVY = 4.7  # Scales what a rival's gain costs, which grows as they near victory.
SPITE = 0.15  # The share of a defender's loss that is a gain, when they are a step from winning.
ATTACK_POINT = 0.016  # What each point on a card is worth while it stays in the hand.
CARD_SAVED = 0.3  # How much of the best card's worth an unopposed landing saves.
SWAY = 0.63  # How far one ally moves an even challenge, times four.
HOSPITALITY = 0.58  # How much of the risk of defeat an invitation is thought to remove.
REWARD = 1.3  # How many rewards an ally of the defence reckons on.
EARLY_REWARD = 12.0  # The same while expanding, when defending is a race's only income.
ALLY_RISK = 2.1  # How many tokens an ally of the defence reckons to stake.
LIFT = 0.16  # The dearest token that is sent once one has gone.
LAST_STAND = 0.4  # The same, where the game is lost unless the defence holds.
TRUST = 0.17  # The chance that a compromise meets another.
CONSOLATION = 0.031
USUAL_STAKE = 1.8  # With more than this at stake, lucre is spent more freely.
FAIR_DEAL = 0.15  # An offer worth less is countered.
BARE_OFFER = 0.41  # The chance that an offer of nothing is accepted.
# In points of attack on a card in hand.
SAVED_LUCRE, EARNED_LUCRE, IDLE_LUCRE, FIRST_SPARE_TOKEN = 16.0, 4.0, 0.25, 5.0
STALE_HAND = 7.0  # The cost of playing no card, and so coming no nearer to a new hand.


class Strategist(Bot):
    """Every weight is a percentage of the heuristic's."""

    honest = True

    thrift: int = 100  # How dearly it holds lucre.
    patience: int = 100  # How dearly it holds high cards.
    daring: int = 100  # How freely it sends tokens.
    jealousy: int = 100  # How much it minds what others gain.
    trust: int = 100  # How much it hopes for a deal.
    wanderlust: int = 100  # How much it wants to land abroad as an ally.

    def envy(self, other: Race, place: Place | None, as_winner: bool) -> float:
        """What it costs this bot if another player lands on a place."""
        if (steps := steps_after(other, place, as_winner)) == 0:
            return VICTORY
        share = ENVY * PERCENT * self.jealousy / ((steps + 1) * other.state.players)
        return prize(other, place, as_winner) * min(1.0, share)

    def spite(self, defender: Race, place: Place) -> float:
        """What it is worth to this bot if a defender loses a place."""
        if not defender.has_base(place):
            return 0.0
        loss = base_worth(defender, place) * SPITE * PERCENT * self.jealousy
        return loss / max(1, steps_after(defender, None, False))

    def lucre_worth(self, me: Race) -> float:
        if not me.rules.lucre_adds:
            return IDLE_LUCRE * PERCENT * self.thrift
        if uses(me, Alien.ANTI_MATTER):
            return -1.0
        return (EARNED_LUCRE if me.established else SAVED_LUCRE) * PERCENT * self.thrift

    def stake(self, me: Race) -> float:
        """The difference between winning and losing, to a main player."""
        target, worth = me.state.target, TOKEN * me.tokens_at_stake
        if me.side == "offence":
            worth += prize(me, target, True)
            worth += SECOND_CHALLENGE * has_challenge_left(me)
            return worth + self.spite(me.opponent, target) + self.envy(me.opponent, None, True)
        if me.has_base(target):
            worth += base_worth(me, target)
        return worth + prize(me, None, True) + self.envy(me.opponent, target, True)

    def rate_regroup(self, me: Race, choice: Place | str | None) -> float:
        """Look at every moon, and buy tokens only when there are few to send."""
        if isinstance(choice, Place):
            return ALWAYS if choice.is_face_down else self.rate_reinforce(me, choice)
        if choice is not None:
            return TOKEN
        spare, price = judging.spare_tokens(me), token_cost(me) * self.lucre_worth(me)
        return NEVER if me.warp == 0 or FIRST_SPARE_TOKEN / (1 + spare) > price else VICTORY

    def choose_aim(self, me: Race, places: list[Place | None]) -> Place | None:
        """A challenge is weighed by the hand and tokens for it, and a poor one loses to a moon."""
        again = FOLLOW_UP * max(0.0, judging.unknown_challenge(me, 0.0)) * has_challenge_left(me)
        return best_of(self.dice, places, lambda place: self.aim_worth(me, place, again))

    def aim_worth(self, me: Race, place: Place | None, again: float) -> float:
        """`again` is the worth of the challenge that a success would earn."""
        if place is None:
            return judging.unknown_challenge(me, again)
        rules, worth = me.rules, judging.moon_worth(me, place) + again
        if not (defenders := defenders_at(me, place)):
            # No card is played, except the high one that long range spends.
            points = CARD_SAVED * best_attack(me) - STALE_HAND
            points -= rules.range_card * needs_long_range(me, place)
            return worth + prize(me, place, False) + ATTACK_POINT * PERCENT * self.patience * points
        rival = defenders[0]
        worth += prize(me, place, True) + self.spite(rival, place)
        defence = place.tokens[rival] + (rival.lucre - me.lucre) * rules.lucre_adds
        return judging.attack_worth(me, worth, defence, not place.is_moon)

    def rate_pick_rival(self, me: Race, rival: Race) -> float:
        return -me.state.target.tokens[rival] - rival.lucre * me.rules.lucre_adds

    def rate_set_aside(self, me: Race, card: PlayingCard) -> float:
        return -card.value

    def rate_send(self, me: Race, base: Place | None) -> float:
        """An ally of the offence needs only one token to land."""
        if base:
            return self.rate_move(me, base)
        state, wanted = me.state, me.state.room
        if state.defender is None:
            wanted = 1 if state.target.is_moon else 2
        elif me.side == "defence" and judging.ends_game(state):
            return -LAST_STAND
        elif me != state.current and me.side == "offence":
            wanted = 1 if steps_after(state.current, state.target, True) else wanted
        return -LIFT if len(me.cone) < wanted * PERCENT * self.daring else ALWAYS

    def choose_buy(self, me: Race, counts: list[int]) -> int:
        """Buy while one more card is likely to raise the best attack by more than it costs."""
        best, count = float(best_attack(me)), 0
        price = me.rules.card_price * self.lucre_worth(me)
        price *= USUAL_STAKE / max(USUAL_STAKE, self.stake(me))
        while count + 1 in counts and me.rules.gain_from_draw[int(best)] > price:
            best += me.rules.gain_from_draw[int(best)]
            count += 1
        return count

    def choose_invite(self, me: Race, choices: list[Race | str | None]) -> Race | str | None:
        """The defence welcomes all. The offence weighs help against the base that it gives away."""
        if me.side == "defence":
            return EVERYONE
        help_worth = self.stake(me) * HOSPITALITY * (1 - judging.offence_chance(me))
        guests = uninvited(me)
        welcome = [x for x in guests if help_worth > self.envy(x, me.state.target, False)]
        return EVERYONE if welcome == guests else welcome[0] if welcome else None

    def choose_answer(self, me: Race, hosts: list[Race | None]) -> Race | None:
        offence, defender, target = me.state.current, me.state.current.opponent, me.state.target
        if judging.ends_game(me.state):
            # No token is worth keeping for a game that is over: share the win, or else stop it.
            shares = offence in hosts and steps_after(me, target, False) == 0
            return offence if shares else defender if defender in hosts else None
        chance, risk = judging.offence_chance(me), TOKEN / (PERCENT * self.daring)
        sway = SWAY * chance * (1 - chance)
        for_defence = self.envy(offence, target, True) - self.envy(defender, None, True)
        for_defence -= self.spite(defender, target)
        costs = [token_worth(me, base, base.tokens[me]) for base in me.bases]
        best, best_worth = None, min([VICTORY, *costs])
        if offence in hosts:
            gain = prize(me, target, False)
            gain = gain * PERCENT * self.wanderlust if gain < VICTORY else gain
            worth = (chance + sway) * (gain + risk) - risk - sway * for_defence * (gain < VICTORY)
            if worth > best_worth:
                best, best_worth = offence, worth
        rewards = (REWARD if me.established else EARLY_REWARD) * (TOKEN if me.warp > 0 else CARD)
        worth = (1 - chance + sway) * rewards - (chance - sway) * ALLY_RISK * risk
        return defender if defender in hosts and worth + sway * for_defence > best_worth else best

    def rate_swap_hands(self, me: Race, swap: str | None) -> float:
        theirs = judging.expected_best(me.rules, len(me.opponent.hand))
        return (swap is not None) == (theirs > best_attack(me))

    def choose_play_card(self, me: Race, cards: list[PlayingCard]) -> PlayingCard:
        stake = self.stake(me)
        return max(cards, key=lambda card: self.worth_of_playing(me, card, stake))

    def worth_of_playing(self, me: Race, card: PlayingCard, stake: float) -> float:
        """Against losing, as `stake` is."""
        if card.is_attack:
            spends = not (uses(me, Alien.CLONE) or lowest_wins(me.state))
            saving = ATTACK_POINT * PERCENT * self.patience * spends
            return stake * judging.chance_with(me, card.value) - saving * card.value
        met = 0.0 if me.state.long_range else min(1.0, TRUST * PERCENT * self.trust)
        # A deal spares what a defeat would cost, but brings its own prize and not the victor's.
        won = prize(me, me.state.target if me.side == "offence" else None, True)
        deal = stake - won + judging.deal_prize(me)
        if uses(me, Alien.PACIFIST):
            return met * deal + (1 - met) * stake
        return met * deal + (1 - met) * CONSOLATION * claims(me)

    def rate_reward(self, me: Race, tokens: int) -> float:
        return tokens

    def rate_request(self, me: Race, choice: Place | str) -> float:
        place = choice if isinstance(choice, Place) else None
        return no_deal(me) if choice == BREAK_OFF else prize(me, place, me.rules.deal_is_win)

    def rate_grant(self, me: Race, choice: Place | str) -> float:
        """An offer is accepted more surely the nearer it is to the best that could be granted."""
        if choice == BREAK_OFF:
            return no_deal(me)
        place, best = choice if isinstance(choice, Place) else None, judging.deal_prize(me.opponent)
        share = prize(me.opponent, place, me.rules.deal_is_win) / best if best > 0 else 1.0
        accepted = BARE_OFFER + (1 - BARE_OFFER) * share
        return no_deal(me) + accepted * (self.deal_worth(me, place) - no_deal(me))

    def rate_respond(self, me: Race, reply: str) -> float:
        if reply == ACCEPT:
            return self.deal_worth(me, me.opponent.granted)
        return FAIR_DEAL if reply == COUNTER else no_deal(me)

    def deal_worth(self, me: Race, given: Place | None) -> float:
        wins = me.rules.deal_is_win
        gain = prize(me, me.granted, wins)
        return gain if gain == VICTORY else gain - self.envy(me.opponent, given, wins)

    def rate_move(self, me: Race, base: Place | None) -> float:
        return -token_worth(me, base, base.tokens[me]) if base else ALWAYS

    def rate_reinforce(self, me: Race, base: Place | None) -> float:
        return token_worth(me, base, base.tokens[me] + 1) if base else NEVER

    rate_forfeit, rate_return = rate_move, rate_reinforce

    def rate_keep_card(self, me: Race, keep: str | None) -> float:
        good = judging.strength(me.face_up.top) >= judging.typical_attack(me.rules)
        return (keep is not None) == good

    def rate_challenge_again(self, me: Race, again: str | None) -> float:
        return again is not None


def no_deal(me: Race) -> float:
    return -TOKEN * me.rules.deal_penalty


STYLES = {
    "heuristic": Strategist(),
    "warlord": styled(
        Strategist(thrift=15, patience=30, daring=200, jealousy=250, trust=0),
        "Spends lucre, high cards and tokens freely, and never hopes for a deal.",
    ),
    "diplomat": styled(
        Strategist(jealousy=40, trust=300), "Hopes for deals, and hardly minds what others gain."
    ),
    "homesteader": styled(
        Strategist(thrift=300, daring=50, wanderlust=15),
        "Saves its lucre, sends few tokens, and seldom goes abroad as an ally.",
    ),
}
