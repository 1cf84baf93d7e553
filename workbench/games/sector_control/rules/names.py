"""The game's own words: its attributes, its tiles, and the titles of its rules and moves."""

from workbench.kit import *


class Attribute(Titled):
    """In the order of the Advance Table, so a roll of 1 raises Exploration."""

    EXPLORATION, ECONOMICS, CULTURE, MILITARY, ESPIONAGE, RESEARCH = range(6)


class Tile(Titled):
    """Each of the first six boosts the attribute with the same number."""

    EXPLORATION, ECONOMICS, CULTURE, MILITARY, ESPIONAGE, RESEARCH = range(6)
    LOGISTICS, STRATEGIC, HAZARD = range(6, 9)


class Result(Titled):
    """The Espionage Table, by die roll."""

    INFILTRATION, COMPROMISE, NEUTRALIZE, INSURRECTION, SABOTAGE, SECRET_AGENDA = range(1, 7)


class Phase(Titled):
    TRADE, ACTION, END = range(3)


class Rule(RuleNames):
    SETUP = "Set-up"
    DRAW = "Drawing cards"
    RESHUFFLE = "Reshuffling"
    LOGISTICS = "Logistics sectors"
    TRADE = "Trading"
    OFFER = "Offers"
    REFUSAL = "Refusing a trade"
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


LETTERS = "XECMSRLTH"
"""Of the tiles, and so of the attributes."""
MELDS = tuple(f"{attribute} meld" for attribute in Attribute)
OFFER, DEFEND, ATTACK, TRANSPORT = "Offer a trade", "Defend", "Attack", "Transport"
TAKEOVER, PRESTIGE, SPY, SEARCH = "Takeover", "Culture for VP", "Spy", "Search the deck"
ACTIONS = (*MELDS, ATTACK, TRANSPORT, TAKEOVER, PRESTIGE, SPY, SEARCH, DEFEND, OFFER)


def colonies(count: int) -> str:
    return plural(count, "colony", "colonies")
