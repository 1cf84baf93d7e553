"""Drawing cards, and adding them up."""

from collections.abc import Iterator

from workbench.kit import (
    NONE,
    Pile,
    Step,
    copy_into,
    plural,
    say,
    scratch,
    scratch_pile,
    whisper,
    who,
)

from .attributes import NAMES
from .names import Rule, card_key, face, listed
from .parameters import MAX_CARDS, Rules
from .state import State

DONE = -1
"""The choice that ends a step in which every other choice is a card."""


class CardStep(Step):
    """A step whose choices from 0 up are cards in the player's own hand."""

    def card(self, state: State, rules: Rules, choice: int) -> str:
        return card_key(rules, choice, state.player) if choice >= 0 else ""

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        return face(rules, choice) if choice >= 0 else ""


def counts_in(rules: Rules, card: int, attribute: int) -> bool:
    return rules.card_types[card] >> attribute & 1 == 1


def strength(rules: Rules, cards: Pile, attribute: int) -> tuple[int, int]:
    """The total value of those cards that count in an attribute, and how many they are."""
    total = count = 0
    for card in cards:
        counts = rules.card_types[card] >> attribute & 1
        total += counts * rules.card_values[card]
        count += counts
    return total, count


def distinct(cards: Pile) -> Iterator[int]:
    """Each card of a sorted pile, once however many copies there are."""
    previous = NONE
    for card in cards:
        if card != previous:
            yield card
        previous = card


def move_from_hand(state: State, rules: Rules, player: int, card: int, target: Pile) -> None:
    state.remove_from_hand(rules, player, card)
    target.add(card)


def take_into_hand(state: State, rules: Rules, player: int, cards: Pile) -> None:
    for card in cards:
        state.add_to_hand(rules, player, card)
    cards.clear()


def sort_deck(state: State, rules: Rules) -> None:
    """A counting sort, as `Pile.sort` is slow for so many cards."""
    places = scratch(MAX_CARDS + 1)
    unsorted = scratch_pile(MAX_CARDS)
    copy_into(unsorted, state.deck)
    for card in unsorted:
        places[card + 1] += 1
    for card in range(len(rules.cards)):
        places[card + 1] += places[card]
    for card in unsorted:
        state.deck[places[card]] = card
        places[card] += 1


def refill_deck(state: State) -> None:
    if len(state.deck) == 0 and len(state.discards) > 0:
        say(Rule.RESHUFFLE, f"{plural(len(state.discards), 'discard')} become the new deck.")
        state.discards.move_all_to(state.deck)
        state.deck.shuffle(state.card_dice)


def draw_cards(state: State, rules: Rules, player: int, count: int) -> None:
    """If the deck and the discards both run out, the player draws what there is."""
    drawn = scratch_pile(MAX_CARDS)
    for _ in range(min(count, len(state.deck) + len(state.discards))):
        refill_deck(state)
        drawn.add(state.deck.draw())
    whisper(
        Rule.DRAW,
        f"{who(player)} draws {listed(rules, drawn)}.",
        f"{who(player)} draws {plural(len(drawn), 'card')}.",
        to=player,
    )
    take_into_hand(state, rules, player, drawn)


def wrong_type(rules: Rules, card: int, attribute: int) -> str:
    types = " or ".join(NAMES[each] for each in rules.card_attributes[card])
    return f"{rules.cards[card].name} counts in {types}, and not in {NAMES[attribute]}."


def sum_of(rules: Rules, cards: Pile, attribute: int, bonus: int) -> str:
    """A running total, such as "5 bonus + 10 + 8 = 23"."""
    terms = [f"{bonus} bonus"] if bonus else []
    terms += [str(rules.card_values[card]) for card in cards if counts_in(rules, card, attribute)]
    total = bonus + strength(rules, cards, attribute)[0]
    return f"{' + '.join(terms)} = {total}" if len(terms) > 1 else "".join(terms) or "0"
