"""A defensive meld, which the target of an attack, a takeover or a spy may play at once."""

from collections.abc import Iterator

from workbench.kit import ALLOWED, Refusal, plural, refuse, say, used, who

from .attributes import NAMES, Attribute
from .cards import DONE, CardStep, counts_in, distinct, move_from_hand, strength, sum_of, wrong_type
from .names import DEFEND, Rule, listed
from .parameters import Rules
from .state import State

NO_DEFENCE = -2


def defence_needed(rules: Rules, attribute: int) -> int:
    if attribute == Attribute.ESPIONAGE:
        return rules.espionage_defence
    return rules.military_defence if attribute == Attribute.MILITARY else rules.culture_defence


def defence_bonus(state: State) -> int:
    """Ruling: the text limits the other two defences to cards, so a bonus helps against spies."""
    spying = state.attribute == Attribute.ESPIONAGE
    return state.bonus(state.target, Attribute.ESPIONAGE) if spying else 0


def too_weak(state: State, rules: Rules, total: int, cards: int, tense: str) -> Refusal:
    """Why this many cards with this total make no defence."""
    total += defence_bonus(state)
    needed = defence_needed(rules, state.attribute)
    if total < needed:
        return refuse(
            Rule.DEFENCE,
            f"Your {NAMES[state.attribute]} defence {tense} {total}, and it needs {needed}"
            f"{'' if state.attribute == Attribute.ESPIONAGE else ' from cards alone'}.",
        )
    if cards < rules.defence_cards:
        return refuse(
            Rule.DEFENCE, f"A defence needs at least {plural(rules.defence_cards, 'card')}."
        )
    return ALLOWED


class Defend(CardStep):
    """The target is asked even when they cannot defend, so that their hand stays secret."""

    def resolve(self, state: State, rules: Rules, stopped: bool) -> None:
        """Carry out the threat unless it was stopped, and go on with the turn."""
        raise NotImplementedError

    def threat(self, state: State, rules: Rules) -> str:
        raise NotImplementedError

    def options(self, state: State, rules: Rules) -> Iterator[int]:
        yield NO_DEFENCE if len(state.defence) == 0 else DONE
        yield from distinct(state.hands[state.target])

    def refusal(self, state: State, rules: Rules, card: int) -> Refusal:
        if card == NO_DEFENCE:
            return ALLOWED
        if card != DONE and not counts_in(rules, card, state.attribute):
            return refuse(Rule.DEFENCE, wrong_type(rules, card, state.attribute))
        total, cards = strength(rules, state.defence, state.attribute)
        if card == DONE:
            return too_weak(state, rules, total, cards, "stands at")
        in_hand, more = state.hand_strength(state.target, state.attribute)
        return too_weak(state, rules, total + in_hand, cards + more, "would reach only")

    def apply(self, state: State, rules: Rules, card: int) -> None:
        if card >= 0:
            move_from_hand(state, rules, state.target, card, state.defence)
            state.then(state.step)
            return
        if card == DONE:
            say(
                Rule.DEFENCE,
                f"{who(state.target)} stops it with {listed(rules, state.defence)}: "
                f"{defence_sum(state, rules)}.",
            )
            for played in state.defence:
                used(played)
            state.defence.move_all_to(state.discards)
        self.resolve(state, rules, card == DONE)

    def action(self, state: State, rules: Rules, card: int) -> str:
        return DEFEND if card >= 0 and len(state.defence) == 0 else ""

    def label(self, state: State, rules: Rules, card: int) -> str:
        if card >= 0:
            return f"Defend with {rules.cards[card].name}"
        return "No defence" if card == NO_DEFENCE else "Make the defence"

    def prompt(self, state: State, rules: Rules) -> str:
        return (
            f"{self.threat(state, rules)} {NAMES[state.attribute]} defence: "
            f"{defence_sum(state, rules)} of {defence_needed(rules, state.attribute)}."
        )


def defence_sum(state: State, rules: Rules) -> str:
    return sum_of(rules, state.defence, state.attribute, defence_bonus(state))
