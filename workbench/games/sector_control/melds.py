"""The Action Phase: building a meld. effects.py and espionage.py hold what the melds do."""

from collections.abc import Iterator

from workbench.kit import ALLOWED, NONE, Pile, Refusal, Step, fill, plural, refuse, say, used, who

from . import effects, espionage, turn
from .attributes import ATTRIBUTES, NAMES, Attribute
from .cards import DONE, CardStep, counts_in, distinct, move_from_hand, strength, sum_of, wrong_type
from .names import MELD_ACTIONS, Rule, card_key, face, listed
from .parameters import MAX_CARDS, Rules
from .state import Phase, State

END_ACTIONS = -1
AUTOMATIC = MAX_CARDS
"""Stands where the first card would, in a meld that needs none."""


def open_action_phase(state: State, rules: Rules) -> None:
    state.phase = Phase.ACTION
    for attribute in range(ATTRIBUTES):
        state.opening_bonuses[attribute] = state.bonus(state.active, attribute)
    fill(state.automatic_made, 0)
    fill(state.bonus_spent, False)
    state.card_melds = 0
    state.ask(state.active, BeginMeld)


def automatic_melds(rules: Rules, bonus: int) -> int:
    """Ruling: one a turn for each full threshold, counted as the Action Phase opens."""
    if bonus < rules.meld_threshold:
        return 0
    return 1 if rules.auto_cap == "1" else bonus // rules.meld_threshold


def automatic_left(state: State, rules: Rules, attribute: int) -> int:
    granted = automatic_melds(rules, state.opening_bonuses[attribute])
    return granted - state.automatic_made[attribute]


def meld_bonus(state: State, rules: Rules, attribute: int) -> int:
    """What the active player's bonus adds to a card meld, once automatic melds have their share."""
    granted = automatic_melds(rules, state.opening_bonuses[attribute])
    helps_once = rules.surplus == "one" if granted > 0 else rules.bonus_use == "once"
    if helps_once and state.bonus_spent[attribute]:
        return 0
    return max(0, state.bonus(state.active, attribute) - granted * rules.meld_threshold)


def shortfall(rules: Rules, attribute: int, total: int, cards: int, tense: str) -> Refusal:
    """Why this many cards with this total, bonus included, make no meld."""
    if total < rules.meld_threshold:
        return refuse(
            Rule.MELD,
            f"{NAMES[attribute]} {tense} {total}, and a meld needs {rules.meld_threshold}.",
        )
    if cards < rules.meld_cards:
        return refuse(
            Rule.MELD,
            f"A meld needs at least {plural(rules.meld_cards, 'card')}, whatever the bonus. "
            f"You have {cards} in {NAMES[attribute]}.",
        )
    return ALLOWED


def card_meld_refusal(state: State, rules: Rules, attribute: int) -> Refusal:
    """Why the active player cannot begin a meld of this attribute with any of their cards."""
    total, cards = state.hand_strength(state.active, attribute)
    total += meld_bonus(state, rules, attribute)
    if short := shortfall(rules, attribute, total, cards, "would reach only"):
        return short
    if state.card_melds >= rules.meld_limit:
        return refuse(Rule.MELD, f"A turn stops at {plural(rules.meld_limit, 'card meld')}.")
    return nothing_to_do(state, rules, attribute)


class BeginMeld(Step):
    """Action Phase: choose the first card of a meld, or end the phase."""

    # A choice is `card * ATTRIBUTES + attribute`, as a dual card can begin either kind of meld.

    def options(self, state: State, rules: Rules) -> Iterator[int]:
        for attribute in range(ATTRIBUTES):
            if automatic_left(state, rules, attribute) > 0:
                yield AUTOMATIC * ATTRIBUTES + attribute
        for card in distinct(state.hands[state.active]):
            for attribute in rules.card_attributes[card]:
                yield card * ATTRIBUTES + attribute
        yield END_ACTIONS

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        if choice == END_ACTIONS:
            return ALLOWED
        card, attribute = divmod(choice, ATTRIBUTES)
        if card == AUTOMATIC:
            return nothing_to_do(state, rules, attribute)
        return card_meld_refusal(state, rules, attribute)

    def list_legal(self, state: State, rules: Rules, choices: Pile) -> None:
        """For speed: `refusal` is the same for all cards of an attribute, so ask once for each."""
        possible = 0  # A bit for each attribute.
        for attribute in range(ATTRIBUTES):
            if automatic_left(state, rules, attribute) > 0:
                automatic = AUTOMATIC * ATTRIBUTES + attribute
                choices.add_if(automatic, not self.refusal(state, rules, automatic))
            possible |= (not card_meld_refusal(state, rules, attribute)) << attribute
        if possible:
            for card in distinct(state.hands[state.active]):
                for attribute in rules.card_attributes[card]:
                    choices.add_if(card * ATTRIBUTES + attribute, possible >> attribute & 1 == 1)
        choices.add(END_ACTIONS)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        if choice == END_ACTIONS:
            turn.control_phase(state, rules)
            return
        card, state.attribute = divmod(choice, ATTRIBUTES)
        if card == AUTOMATIC:
            state.automatic_made[state.attribute] += 1
            say(
                Rule.AUTOMATIC,
                f"A bonus of {state.opening_bonuses[state.attribute]} in "
                f"{NAMES[state.attribute]} makes a meld without cards.",
            )
            use_meld(state, rules)
        else:
            move_from_hand(state, rules, state.active, card, state.meld)
            state.then(AddToMeld)

    def action(self, state: State, rules: Rules, choice: int) -> str:
        return "" if choice == END_ACTIONS else MELD_ACTIONS[choice % ATTRIBUTES]

    def card(self, state: State, rules: Rules, choice: int) -> str:
        card = choice // ATTRIBUTES
        return card_key(rules, card, state.active) if 0 <= card < AUTOMATIC else ""

    def label(self, state: State, rules: Rules, choice: int) -> str:
        if choice == END_ACTIONS:
            return "End the Action Phase"
        card, attribute = divmod(choice, ATTRIBUTES)
        if card == AUTOMATIC:
            return f"Automatic {MELD_ACTIONS[attribute]}"
        return f"{MELD_ACTIONS[attribute]} with {rules.cards[card].name}"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        if choice == END_ACTIONS:
            return f"score {turn.control_income(state, rules, state.active)} VP"
        card, attribute = divmod(choice, ATTRIBUTES)
        if card == AUTOMATIC:
            return f"{automatic_left(state, rules, attribute)} left"
        return face(rules, card)


def meld_strength(state: State, rules: Rules) -> tuple[int, int]:
    """The total of the meld under way, bonus included, and how many of its cards count."""
    total, cards = strength(rules, state.meld, state.attribute)
    return total + meld_bonus(state, rules, state.attribute), cards


def adding_refusal(state: State, rules: Rules, card: int, total: int, cards: int) -> Refusal:
    """Why a meld with this total and this many cards cannot take a card, or be `DONE`."""
    attribute = state.attribute
    if card == DONE:
        return shortfall(rules, attribute, total, cards, "stands at")
    if not counts_in(rules, card, attribute):
        return refuse(Rule.MELD, wrong_type(rules, card, attribute))
    # Only a tweak can put a meld that has been begun out of reach.
    in_hand, more = state.hand_strength(state.active, attribute)
    return shortfall(rules, attribute, total + in_hand, cards + more, "would reach only")


class AddToMeld(CardStep):
    def options(self, state: State, rules: Rules) -> Iterator[int]:
        yield DONE
        yield from distinct(state.hands[state.active])

    def refusal(self, state: State, rules: Rules, card: int) -> Refusal:
        total, cards = meld_strength(state, rules)
        return adding_refusal(state, rules, card, total, cards)

    def list_legal(self, state: State, rules: Rules, choices: Pile) -> None:
        """For speed: the meld is added up once for all options."""
        total, cards = meld_strength(state, rules)
        for card in self.options(state, rules):
            choices.add_if(card, not adding_refusal(state, rules, card, total, cards))

    def apply(self, state: State, rules: Rules, card: int) -> None:
        if card != DONE:
            move_from_hand(state, rules, state.active, card, state.meld)
            state.then(AddToMeld)
            return
        say(
            Rule.MELD,
            f"{who(state.active)} melds {listed(rules, state.meld)}: "
            f"{NAMES[state.attribute]} {meld_sum(state, rules)}.",
        )
        for melded in state.meld:
            used(melded)
        # Where a bonus helps only once, a meld that the cards make alone does not use it up.
        if strength(rules, state.meld, state.attribute)[0] < rules.meld_threshold:
            state.bonus_spent[state.attribute] = True
        state.card_melds += 1
        use_meld(state, rules)

    def label(self, state: State, rules: Rules, card: int) -> str:
        return "Make the meld" if card == DONE else f"Add {rules.cards[card].name}"

    def prompt(self, state: State, rules: Rules) -> str:
        advice = "Add a card." if self.refusal(state, rules, DONE) else "That is enough."
        if len(state.meld) < rules.meld_cards:
            advice = f"Add a card: a meld needs at least {rules.meld_cards}."
        return (
            f"{MELD_ACTIONS[state.attribute]}: {meld_sum(state, rules)} "
            f"of {rules.meld_threshold}. {advice}"
        )


def meld_sum(state: State, rules: Rules) -> str:
    return sum_of(rules, state.meld, state.attribute, meld_bonus(state, rules, state.attribute))


def nothing_to_do(state: State, rules: Rules, attribute: int) -> Refusal:
    """Why a meld of this attribute could have no effect."""
    match attribute:
        case Attribute.EXPLORATION if not effects.can_explore(state, rules):
            return refuse(Rule.EXPLORE, "No sector that you could explore lies next to yours.")
        case Attribute.ECONOMICS if not effects.can_build(state, rules):
            return refuse(Rule.BUILD, "You occupy no sector to build in.")
        case Attribute.MILITARY if not effects.can_use_military(state, rules):
            return refuse(Rule.ATTACK, "You have nothing to attack, and no colony to transport.")
        case Attribute.ESPIONAGE if not espionage.can_use_espionage(state, rules):
            return refuse(
                Rule.SPY, "You share no sector with a rival, and no card is left to find."
            )
    return ALLOWED


def use_meld(state: State, rules: Rules) -> None:
    match state.attribute:
        case Attribute.EXPLORATION:
            state.then(effects.Explore)
        case Attribute.ECONOMICS:
            state.then(effects.Build)
        case Attribute.CULTURE:
            state.then(effects.UseCulture)
        case Attribute.MILITARY:
            state.then(effects.UseMilitary)
        case Attribute.ESPIONAGE:
            state.then(espionage.UseEspionage)
        case Attribute.RESEARCH:
            effects.research(state, rules)


def finish_meld(state: State) -> None:
    """Ruling: the cards are discarded after the effect, so a search cannot find them."""
    state.meld.move_all_to(state.discards)
    state.square = state.target = state.spy_result = NONE
    if not state.over:
        state.ask(state.active, BeginMeld)
