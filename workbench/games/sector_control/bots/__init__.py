"""The heuristic bot and its styles. It weighs each choice in VP by the end of the game."""

from workbench.kit import NONE, Bot, Pile, copy_into

from .. import effects, espionage, melds, trade, turn
from ..attributes import ATTRIBUTES, Attribute
from ..cards import DONE, strength
from ..defence import NO_DEFENCE, defence_bonus, defence_needed
from ..parameters import Rules
from ..state import Phase, State
from . import targets, trading
from .hand import Hand, next_card
from .outlook import Outlook, Tastes, adding_worth, look_out, taking_worth

MELD_ORDER = (
    Attribute.RESEARCH,  # First, as a new level may make another meld cheaper.
    Attribute.EXPLORATION,
    Attribute.ECONOMICS,
    Attribute.CULTURE,
    Attribute.MILITARY,
    Attribute.ESPIONAGE,  # Last, so that a search knows what the hand still lacks.
)


class Governor(Bot):
    honest = True

    tastes: Tastes
    outlook: Outlook
    looked_out: int = NONE
    """The turns that it had finished when it made its outlook."""
    offer: trading.Offer
    content_with: int = NONE
    """The size of a hand in which it has found nothing to offer since then."""

    def choose(self, state: State, rules: Rules, choices: Pile) -> int:
        finished = state.rounds + (state.active > state.player)
        if finished != self.looked_out:
            self.looked_out, self.content_with = finished, NONE
            look_out(self.outlook, self.tastes, state, rules, state.player)
        choice = self.prefer(state, rules, choices)
        # The balance report forbids one kind of move at a time, and that may be the one preferred.
        return choice if choice in choices else choices[0]

    def prefer(self, state: State, rules: Rules, choices: Pile) -> int:
        if state.phase == Phase.TRADE:
            return self.trade(state, rules)
        if state.player != state.active:
            return self.defend(state, rules)
        match state.step:
            case melds.BeginMeld:
                return begin_meld(state, rules, choices)
            case melds.AddToMeld:
                return add_to_meld(state, rules, state.attribute)
            case turn.Discard | espionage.SearchDeck | espionage.Infiltrate:
                hand = Hand()
                hand.read(self.outlook, self.tastes, state, rules)
                if state.phase == Phase.END:
                    return hand.least_missed(rules, choices)
                return hand.most_useful(rules, choices)
        return super().choose(state, rules, choices)

    def rate(self, state: State, rules: Rules, choice: int) -> float:
        outlook, tastes = self.outlook, self.tastes
        match state.step:
            case effects.Explore:
                count = rules.explore_colonies
                return targets.settling_worth(outlook, tastes, state, rules, choice, count)
            case effects.Build:
                count = rules.build_colonies
                return targets.settling_worth(outlook, tastes, state, rules, choice, count)
            case effects.Transport:
                return targets.settling_worth(outlook, tastes, state, rules, choice, 1)
            case effects.UseMilitary:
                return targets.military_worth(outlook, tastes, state, rules, choice)
            case effects.UseCulture:
                return targets.culture_worth(outlook, tastes, state, rules, choice)
            case espionage.UseEspionage:
                return targets.espionage_worth(outlook, tastes, state, rules, choice)
            case espionage.Insurrection:
                sector = state.sectors[choice]
                return taking_worth(outlook, tastes, rules, sector, state.active, state.target)
            case espionage.Sabotage:
                square, rival = espionage.sabotaged(state, choice)
                return adding_worth(outlook, tastes, rules, state.sectors[square], rival, -1)
        return 0.0

    def trade(self, state: State, rules: Rules) -> int:
        match state.step:
            case trade.ChoosePartner:
                return self.choose_partner(state, rules)
            case trade.MakeOffer:
                if self.offer.move != state.moves:
                    self.offer.plan(self.outlook, self.tastes, state, rules, state.partner)
                return self.offer.next_choice(state)
            case trade.AnswerOffer:
                return trading.answer_offer(self.outlook, self.tastes, state, rules)
        return trading.close_trade(self.outlook, self.tastes, state, rules)

    def choose_partner(self, state: State, rules: Rules) -> int:
        cards = len(state.hands[state.trader])
        if state.trader != state.active and cards == self.content_with:
            return trade.NO_OFFER
        partner = trading.likely_partner(state, self.dice)
        if partner == NONE or len(state.hands[partner]) == 0:
            return trade.NO_OFFER
        self.offer.plan(self.outlook, self.tastes, state, rules, partner)
        if self.offer.card == NONE:
            self.content_with = cards
            return trade.NO_OFFER
        return partner

    def defend(self, state: State, rules: Rules) -> int:
        begun = len(state.defence) > 0
        if not (begun or targets.worth_defending(self.outlook, self.tastes, state, rules)):
            return NO_DEFENCE
        total, cards = strength(rules, state.defence, state.attribute)
        points = defence_needed(rules, state.attribute) - defence_bonus(state) - total
        if points <= 0 and cards >= rules.defence_cards:
            return DONE
        hand = state.hands[state.target]
        return next_card(rules, hand, state.attribute, points, rules.defence_cards - cards)


def begin_meld(state: State, rules: Rules, choices: Pile) -> int:
    possible = 0
    for choice in choices:
        if choice != melds.END_ACTIONS:
            possible |= 1 << choice % ATTRIBUTES
    for attribute in MELD_ORDER:
        if not possible >> attribute & 1:
            continue
        if attribute == Attribute.MILITARY and not targets.military_has_a_use(state, rules):
            continue
        if melds.automatic_left(state, rules, attribute) > 0:
            return melds.AUTOMATIC * ATTRIBUTES + attribute
        return add_to_meld(state, rules, attribute) * ATTRIBUTES + attribute
    return melds.END_ACTIONS


def add_to_meld(state: State, rules: Rules, attribute: int) -> int:
    total, cards = strength(rules, state.meld, attribute)
    points = rules.meld_threshold - melds.meld_bonus(state, rules, attribute) - total
    if points <= 0 and cards >= rules.meld_cards:
        return DONE
    return next_card(rules, state.hands[state.active], attribute, points, rules.meld_cards - cards)


def style(**weights: int) -> Governor:
    bot = Governor()
    copy_into(bot.tastes, Tastes(**weights))
    return bot


STYLES = {
    "heuristic": style(),
    "expand": style(exploration=200, military=90, levels=20, spite=20, boldness=-50, reach=80),
    "research": style(research=300, levels=600, logistics=200, spite=50, march=0),
    "attack": style(military=130, culture=150, espionage=100, spite=1000, boldness=150, march=80),
}
