"""Dealing the map, the corners, the first advances and the deck."""

from workbench.kit import *

from .gains import draw
from .names import Attribute, Rule, Tile, colonies
from .parameters import Rules
from .state import Sector, State


def set_up(state: State, rules: Rules) -> None:
    board, last, dice = state.board, rules.map_size, state.setup_dice
    corners = [board[1, 1], board[1, last], board[last, last], board[last, 1]]
    deal_map(state, rules, corners)
    state.deck.fill()
    state.deck.shuffle()
    # Ruling: players sit clockwise, opposite each other if they are two, and anyone may start.
    first_corner, starter = dice.below(4), dice.below(rules.players)
    for me in state.seats:
        place = (starter + me.seat) % rules.players * (4 // rules.players)
        me.home = home = corners[(first_corner + place) % 4]
        home.colonies[me] = rules.start_colonies
        for _ in range(rules.start_advances):
            me.levels[dice.below(len(Attribute))] += rules.advance_levels
        levels = "".join(f", {each} {me.levels[each]}" for each in Attribute if me.levels[each])
        say(Rule.SETUP, f"{me} starts with {colonies(rules.start_colonies)} at {home}{levels}.")
        if rules.start_cards > 0:
            draw(me, rules.start_cards)


def deal_map(state: State, rules: Rules, corners: list[Sector]) -> None:
    """Ruling: a map with a Hazard in a corner, or cut in two by Hazards, is dealt again."""
    tiles = list(rules.tile_pile)
    while True:
        state.setup_dice.shuffle(tiles)
        for sector, tile in zip(state.board, tiles):
            sector.tile = tile
        areas = state.board.areas(lambda sector: sector.tile != Tile.HAZARD)
        if len(areas) == 1 and all(corner in areas[0] for corner in corners):
            return
