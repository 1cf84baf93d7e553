"""Rules that hold only a table of cards, with the columns that a test asks for."""

from typing import Literal

import pydantic

import workbench as wb
from workbench.kit import Game, GameState, Parameters, Row, param


def rules_with(name, **columns):
    """A column is a type, or a tuple of options. Each has a default, and there is one card."""
    declared = {}
    for column, kind in columns.items():
        if isinstance(kind, tuple):
            declared[column] = Literal[kind], param(column.title(), default=kind[0])
        else:
            limits = () if kind in (str, bool) else (-99, 999)
            declared[column] = kind, param(column.title(), *limits, default=kind())
    declared["count"] = int, param("Copies", 0, 99, default=1)
    card = pydantic.create_model("Card", __base__=Row, **declared)
    cards = tuple[card, ...], param("Cards", default=(card(name="Blank"),), length=(1, 1000))
    values = pydantic.create_model("Rules", __base__=Parameters, cards=cards)
    return wb.rules(Game(name, values, GameState, print, cards="cards"))


VILLAGE = rules_with("village", cost=int, points=int)
SUITS = rules_with("suits", suit=("♠", "♥", "♦", "♣"), value=int)
REALMS = rules_with("realms", kind=("warrior", "spellbook", "landmark"), cost=int)
TOWN = rules_with("town", makes=str, needs=str, wood=int, stone=int)
EVENTS = rules_with("events", text=str)
DUEL = rules_with("duel", type=str, attack=int, defense=int, text=str)
ODDS = rules_with("odds", chance=float, bonus=str)
