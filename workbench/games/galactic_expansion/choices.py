"""What the steps share: the choices that are no place, and the shape of a click on a base."""

from collections.abc import Iterator

from workbench.kit import NONE, Pile, Refusal, Step, refuse, who

from .parameters import Rules
from .places import PLACES, each, named
from .state import State

DONE, NOTHING, EVERYONE = range(100, 103)
NO, YES = range(2)


class PlaceStep(Step):
    """A decision among the planets and moons, with `DONE` for declining or stopping."""

    def likely(self, state: State, rules: Rules) -> int:
        """A set that holds every legal place, so that bots need not try the whole galaxy."""
        return state.races[state.player].bases

    def others(self, state: State, rules: Rules) -> Iterator[int]:
        """The options that are no planet or moon."""
        yield DONE

    def options(self, state: State, rules: Rules) -> list[int]:
        return [*each(rules.galaxy), *self.others(state, rules)]

    def list_legal(self, state: State, rules: Rules, choices: Pile) -> None:
        for place in each(self.likely(state, rules)):
            if not self.refusal(state, rules, place):
                choices.add(place)
        for choice in self.others(state, rules):
            if not self.refusal(state, rules, choice):
                choices.add(choice)

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return choice if choice < PLACES else NONE


class CardStep(Step):
    """A secret decision among the cards in the player's hand."""

    secret = True

    def options(self, state: State, rules: Rules) -> Iterator[int]:
        hand = state.hands[state.player]
        for at, card in enumerate(hand):
            if hand.index(card) == at:
                yield card

    def card(self, state: State, rules: Rules, card: int) -> str:
        return card_key(rules, state.player, card)


def card_key(rules: Rules, player: int, card: int) -> str:
    """Ties a card in a hand's tray to the choice that plays it."""
    return f"{player + 1}:{rules.cards[card].name}"


def no_base(rule: str, player: int, place: int) -> Refusal:
    return refuse(rule, f"{who(player)} has no base on {named(place)}.")
