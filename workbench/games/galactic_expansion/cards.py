"""Drawing from the challenge deck."""

from workbench.kit import plural, say, whisper, who

from .names import Rule
from .parameters import Rules
from .state import State


def is_compromise(rules: Rules, card: int) -> bool:
    return rules.attacks[card] < 0


def cards_left(state: State) -> int:
    return len(state.deck) + len(state.discards)


def draw(state: State, rules: Rules, player: int, count: int, rule: Rule) -> None:
    """Draw as many of `count` cards as there are, reshuffling the discards as needed."""
    count = min(count, cards_left(state))
    for _ in range(count):
        if len(state.deck) == 0:
            state.discards.move_all_to(state.deck)
            state.deck.shuffle(state.card_dice)
        state.hands[player].add(state.deck.draw())
    if count > 0:
        whisper(
            rule,
            f"{who(player)} draws {newest(state, rules, player, count)}.",
            f"{who(player)} draws {plural(count, 'card')}.",
            player,
        )


def refill_hand(state: State, rules: Rules, player: int) -> None:
    if len(state.hands[player]) == 0:
        say(Rule.NEW_HAND, f"{who(player)} is out of cards.")
        draw(state, rules, player, rules.hand_size, Rule.NEW_HAND)


def newest(state: State, rules: Rules, player: int, count: int) -> str:
    """The names of the cards last added to a hand."""
    return ", ".join(rules.cards[card].name for card in list(state.hands[player])[-count:])
