"""What an Espionage meld does: a roll on the Espionage Table, or a search of the deck."""

from collections.abc import Iterator
from enum import IntEnum

from workbench.kit import ALLOWED, NONE, Refusal, Step, refuse, say, whisper, who

from . import melds
from .cards import distinct, draw_cards, refill_deck, sort_deck
from .defence import Defend
from .names import SEARCH, SPY, Rule, card_key, face, listed, place
from .parameters import MAX_SQUARES, Rules
from .squares import SquareStep, take_colony, takeover_refusal
from .state import State
from .victory import check_wipeout

SEARCH_DECK = -1
"""Any other Espionage choice is the rival spied on."""
DECK = NONE
"""Stands for a player in the key of a card that lies in the deck."""


class Result(IntEnum):
    """The Espionage Table, by die roll."""

    INFILTRATION = 1
    COMPROMISE = 2
    NEUTRALIZE = 3
    INSURRECTION = 4
    SABOTAGE = 5
    SECRET_AGENDA = 6


def result_name(roll: int) -> str:
    return Result(roll).name.replace("_", " ").title()


def espionage_refusal(state: State, rules: Rules, choice: int) -> Refusal:
    if choice == SEARCH_DECK:
        if len(state.deck) + len(state.discards) == 0:
            return refuse(Rule.SEARCH, "The deck and the discards are both empty.")
        return ALLOWED
    if any(state.sectors[square].occupied_by(choice) for square in state.squares_of(state.active)):
        return ALLOWED
    return refuse(Rule.SPY, f"You share no sector with {who(choice)}.")


def espionage_options(state: State) -> Iterator[int]:
    yield SEARCH_DECK
    for rival in range(state.players):
        if rival != state.active:
            yield rival


def can_use_espionage(state: State, rules: Rules) -> bool:
    return any(not espionage_refusal(state, rules, choice) for choice in espionage_options(state))


class UseEspionage(Step):
    """Search the deck for a card, or spy on a rival who shares a sector with you."""

    def options(self, state: State, rules: Rules) -> Iterator[int]:
        yield from espionage_options(state)

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        return espionage_refusal(state, rules, choice)

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        if choice == SEARCH_DECK:
            refill_deck(state)
            sort_deck(state, rules)
            state.searching = True
            state.then(SearchDeck)
            return
        state.target = choice
        if rules.spy_defence == "after":
            roll_on_table(state)
        state.ask(state.target, DefendSecrets)

    def action(self, state: State, rules: Rules, choice: int) -> str:
        return SEARCH if choice == SEARCH_DECK else SPY

    def label(self, state: State, rules: Rules, choice: int) -> str:
        return SEARCH if choice == SEARCH_DECK else f"Spy on {who(choice)}"


class SearchDeck(Step):
    """Take any card from the deck."""

    secret = True

    def options(self, state: State, rules: Rules) -> Iterator[int]:
        yield from distinct(state.deck)

    def apply(self, state: State, rules: Rules, card: int) -> None:
        state.deck.remove(card)
        state.add_to_hand(rules, state.active, card)
        state.searching = False
        state.deck.shuffle(state.card_dice)
        whisper(
            Rule.SEARCH,
            f"{who(state.active)} takes {rules.cards[card].name} and shuffles the deck.",
            f"{who(state.active)} takes a card and shuffles the deck.",
            to=state.active,
        )
        melds.finish_meld(state)

    def card(self, state: State, rules: Rules, card: int) -> str:
        return card_key(rules, card, DECK)

    def label(self, state: State, rules: Rules, card: int) -> str:
        return f"Take {rules.cards[card].name}"

    def detail(self, state: State, rules: Rules, card: int) -> str:
        return face(rules, card)


def roll_on_table(state: State) -> None:
    state.spy_result = state.dice.roll(len(Result))
    say(Rule.SPY, f"{who(state.active)} rolls {state.spy_result}: {result_name(state.spy_result)}.")


class DefendSecrets(Defend):
    def resolve(self, state: State, rules: Rules, stopped: bool) -> None:
        if stopped:
            melds.finish_meld(state)
            return
        if state.spy_result == NONE:
            roll_on_table(state)
        carry_out(state, rules)

    def threat(self, state: State, rules: Rules) -> str:
        rolled = "" if state.spy_result == NONE else f": {result_name(state.spy_result)}"
        return f"{who(state.active)} spies on you{rolled}."


def carry_out(state: State, rules: Rules) -> None:
    hand = state.hands[state.target]
    match state.spy_result:
        case Result.INFILTRATION if len(hand) > 0:
            state.infiltrated = state.target
            state.ask(state.active, Infiltrate)
        case Result.INFILTRATION:
            say(Rule.INFILTRATION, f"{who(state.target)} has no card to steal.")
            melds.finish_meld(state)
        case Result.COMPROMISE:
            say(Rule.COMPROMISE, f"{who(state.target)} discards {listed(rules, hand)}.")
            state.discard_hand(rules, state.target)
            melds.finish_meld(state)
        case Result.NEUTRALIZE:
            say(Rule.NEUTRALIZE, f"{who(state.target)} will skip their next Action Phase.")
            state.civilizations[state.target].neutralized = True
            melds.finish_meld(state)
        case Result.INSURRECTION:
            state.ask(state.active, Insurrection)
        case Result.SABOTAGE:
            state.ask(state.active, Sabotage)
        case Result.SECRET_AGENDA:
            say(Rule.AGENDA, f"{who(state.active)} pursues a Secret Agenda.")
            draw_cards(state, rules, state.active, rules.agenda_cards)
            melds.finish_meld(state)


class Infiltrate(Step):
    """Infiltration: steal a card from their hand."""

    secret = True

    def options(self, state: State, rules: Rules) -> Iterator[int]:
        yield from distinct(state.hands[state.target])

    def apply(self, state: State, rules: Rules, card: int) -> None:
        state.remove_from_hand(rules, state.target, card)
        state.add_to_hand(rules, state.active, card)
        state.infiltrated = NONE
        whisper(
            Rule.INFILTRATION,
            f"{who(state.active)} steals {rules.cards[card].name} from {who(state.target)}.",
            f"{who(state.active)} steals a card from {who(state.target)}.",
            to=state.active,
            and_to=state.target,
        )
        melds.finish_meld(state)

    def card(self, state: State, rules: Rules, card: int) -> str:
        return card_key(rules, card, state.target)

    def label(self, state: State, rules: Rules, card: int) -> str:
        return f"Steal {rules.cards[card].name}"

    def detail(self, state: State, rules: Rules, card: int) -> str:
        return face(rules, card)


class Insurrection(SquareStep):
    """Insurrection: take one of their colonies in a sector that you share."""

    def refusal(self, state: State, rules: Rules, square: int) -> Refusal:
        return takeover_refusal(state, Rule.INSURRECTION, square, state.target)

    def apply(self, state: State, rules: Rules, square: int) -> None:
        take_colony(state, rules, Rule.INSURRECTION, square)
        melds.finish_meld(state)

    def label(self, state: State, rules: Rules, square: int) -> str:
        return f"Insurrection at {place(rules, square)}"


class Sabotage(SquareStep):
    # A choice is `square + MAX_SQUARES * seats`: the victim sits so many seats after the target.

    def options(self, state: State, rules: Rules) -> Iterator[int]:
        yield from range(rules.squares)
        if rules.sabotage == "anyone":
            for choice in range(MAX_SQUARES, MAX_SQUARES * state.players):
                square, rival = sabotaged(state, choice)
                if rival != state.active and state.sectors[square].occupied_by(rival):
                    yield choice

    def refusal(self, state: State, rules: Rules, choice: int) -> Refusal:
        square, rival = sabotaged(state, choice)
        if not state.sectors[square].occupied_by(rival):
            return refuse(Rule.SABOTAGE, f"{who(rival)} has no colony there.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        square, rival = sabotaged(state, choice)
        state.add_colonies(rules, square, rival, -1)
        say(Rule.SABOTAGE, f"{who(rival)} loses a colony at {place(rules, square)}.")
        check_wipeout(state, rules, rival)
        melds.finish_meld(state)

    def square(self, state: State, rules: Rules, choice: int) -> int:
        return choice % MAX_SQUARES

    def label(self, state: State, rules: Rules, choice: int) -> str:
        square, rival = sabotaged(state, choice)
        whose = "" if rival == state.target else f"{who(rival)} at "
        return f"Sabotage {whose}{place(rules, square)}"

    def detail(self, state: State, rules: Rules, choice: int) -> str:
        square, rival = sabotaged(state, choice)
        return f"{who(rival)}, {super().detail(state, rules, square)}"

    def prompt(self, state: State, rules: Rules) -> str:
        whose = "one of their colonies" if rules.sabotage == "target" else "any rival's colony"
        return f"Sabotage: destroy {whose}, anywhere."


def sabotaged(state: State, choice: int) -> tuple[int, int]:
    """The square, and the rival who loses a colony there."""
    seats, square = divmod(choice, MAX_SQUARES)
    return square, (state.target + seats) % state.players
