"""Dealing the map, the corners, the first advances and the deck."""

from workbench.kit import say, scratch, scratch_pile, who

from .attributes import ATTRIBUTES, NAMES, Tile
from .cards import draw_cards
from .names import Rule, colonies, place
from .parameters import MAX_SQUARES, Rules
from .state import State
from .turn import begin_turn

CORNERS = 4
MAX_TILES = len(Tile) * MAX_SQUARES


def set_up(state: State, rules: Rules) -> None:
    deal_map(state, rules)
    deal_corners(state, rules)
    for card in rules.deck:
        state.deck.add(card)
    state.deck.shuffle(state.card_dice)
    for player in range(state.players):
        found_civilization(state, rules, player)
    begin_turn(state, rules, 0)


def deal_map(state: State, rules: Rules) -> None:
    """Ruling: a map with a Hazard in a corner, or cut in two by Hazards, is dealt again."""
    tiles = scratch_pile(MAX_TILES)
    for tile in rules.tile_pile:
        tiles.add(tile)
    while True:
        tiles.shuffle(state.setup_dice)
        for square in range(rules.squares):
            state.sectors[square].tile = Tile(tiles[square])
        clear = all(state.sectors[corner].tile != Tile.HAZARD for corner in rules.corners)
        if clear and in_one_piece(state, rules):
            return


def in_one_piece(state: State, rules: Rules) -> bool:
    """Whether every sector but the Hazards can be reached from the first corner."""
    reached, frontier = scratch(MAX_SQUARES), scratch_pile(MAX_SQUARES)
    reached[0] = 1
    frontier.add(0)
    while len(frontier) > 0:
        for beside in rules.neighbours[frontier.draw()]:
            if not reached[beside] and state.sectors[beside].tile != Tile.HAZARD:
                reached[beside] = 1
                frontier.add(beside)
    return all(
        reached[square] == 1 or state.sectors[square].tile == Tile.HAZARD
        for square in range(rules.squares)
    )


def deal_corners(state: State, rules: Rules) -> None:
    """Ruling: players sit clockwise, opposite each other if they are two, and anyone may start."""
    first_corner = state.setup_dice.below(CORNERS)
    starter = state.setup_dice.below(state.players)
    gap = CORNERS // state.players
    for player in range(state.players):
        seat = (starter + player) % state.players
        state.civilizations[player].home = rules.corners[(first_corner + seat * gap) % CORNERS]


def found_civilization(state: State, rules: Rules, player: int) -> None:
    civilization = state.civilizations[player]
    state.add_colonies(rules, civilization.home, player, rules.start_colonies)
    for _ in range(rules.start_advances):
        civilization.levels[state.setup_dice.below(ATTRIBUTES)] += rules.advance_levels
    say(
        Rule.SETUP,
        f"{who(player)} starts with {colonies(rules.start_colonies)} at "
        f"{place(rules, civilization.home)}"
        f"{''.join(f', {name} {n}' for name, n in zip(NAMES, civilization.levels) if n)}.",
    )
    if rules.start_cards > 0:
        draw_cards(state, rules, player, rules.start_cards)


def home_tile(state: State, rules: Rules, player: int) -> int:
    return state.sectors[state.civilizations[player].home].tile
