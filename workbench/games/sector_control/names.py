"""The titles of the rules and of the kinds of move, and the wording that the rules share."""

from collections.abc import Iterable

from workbench.kit import RuleNames, plural

from .attributes import NAMES
from .parameters import Rules


class Rule(RuleNames):
    SETUP = "Set-up"
    DRAW = "Drawing cards"
    RESHUFFLE = "Reshuffling"
    LOGISTICS = "Logistics sectors"
    TRADE = "Trading"
    MELD = "Melds"
    AUTOMATIC = "Automatic melds"
    EXPLORE = "Exploring"
    BUILD = "Building"
    ATTACK = "Attacking"
    TRANSPORT = "Transport"
    TAKEOVER = "Takeover"
    PRESTIGE = "Culture for VP"
    RESEARCH = "Research"
    SPY = "Spying"
    INFILTRATION = "Infiltration"
    COMPROMISE = "Compromise"
    NEUTRALIZE = "Neutralize"
    INSURRECTION = "Insurrection"
    SABOTAGE = "Sabotage"
    AGENDA = "Secret Agenda"
    SEARCH = "Searching the deck"
    DEFENCE = "Defending"
    WIPEOUT = "Losing every colony"
    COLONY = "VP for colonies"
    OCCUPY = "VP for occupying"
    CONTROL = "VP for control"
    STRATEGIC = "Strategic sectors"
    HAND_LIMIT = "Hand limit"
    VICTORY = "Winning"


MELD_ACTIONS = tuple(f"{name} meld" for name in NAMES[:6])
OFFER, DEFEND, ATTACK, TRANSPORT = "Offer a trade", "Defend", "Attack", "Transport"
TAKEOVER, PRESTIGE, SPY, SEARCH = "Takeover", "Culture for VP", "Spy", "Search the deck"
ACTIONS = (*MELD_ACTIONS, ATTACK, TRANSPORT, TAKEOVER, PRESTIGE, SPY, SEARCH, DEFEND, OFFER)


def place(rules: Rules, square: int) -> str:
    row, column = divmod(square, rules.map_size)
    return f"({row + 1}, {column + 1})"


def colonies(count: int) -> str:
    return plural(count, "colony", "colonies")


def listed(rules: Rules, cards: Iterable[int]) -> str:
    """The cards by name, as a sentence lists them."""
    *others, last = [rules.cards[card].name for card in cards] or ["nothing"]
    return f"{', '.join(others)} and {last}" if others else last


def face(rules: Rules, card: int) -> str:
    """What is printed in a card's corner, such as "M 10"."""
    return f"{rules.cards[card].type} {rules.cards[card].value}"


def card_key(rules: Rules, card: int, player: int) -> str:
    """Ties a card in a player's hand to the choices that a click on it makes."""
    return f"{player + 1}:{rules.cards[card].name}"
