"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012), for any game.

Each simulation starts from a new guess at what the seat cannot see, so one tree serves all deals.
"""

import math
from typing import Any

from workbench.kit import NONE, Game, Record, copy_into, legal_choices, play, redeal, scratch
from workbench.kit.state import MAX_PLAYERS

from .outcomes import score_of
from .table import Table

ROOT = NONE
WIN = 1_000_000
"""The reward for a win, as fields hold whole numbers."""
EXPLORATION = 0.7


class Node(Record):
    """A choice that follows its parent's. The tree is a hash table of these."""

    visits: int
    """0 marks a free place."""
    parent: int
    player: int
    choice: int
    offered: int
    """How often the choice was legal when its parent was visited."""
    reward: int


def tree_size(simulations: int) -> int:
    """A power of two that leaves at least half of the table free."""
    return 1 << (2 * simulations).bit_length()


def place_of(tree: list[Node], parent: int, player: int, choice: int) -> int:
    """Where a node is, or the free place where it would go."""
    last = len(tree) - 1
    place = (parent * 7919 + player * 613 + (choice & 0xFFFFFFFF) * 40503) & last
    while tree[place].visits > 0:
        node = tree[place]
        if node.parent == parent and node.choice == choice and node.player == player:
            break
        place = (place + 1) & last
    return place


def search(game: Game, table: Table, rules: Any, tree: list[Node]) -> int:
    """The most visited of `table.choices`."""
    me, guess = table.state.player, table.guess
    dice = table.minds[me].dice
    for node in tree:
        node.visits = 0
    for _ in range(table.seats[me].simulations):
        copy_into(guess, table.state)
        redeal(guess, rules, me, dice)
        leaf = descend(table, rules, tree)
        roll_out(game, table, rules)
        back_up(game, table, rules, tree, leaf)
        table.simulations += 1
    best, most = table.choices[0], 0
    for choice in table.choices:
        node = tree[place_of(tree, ROOT, me, choice)]
        if node.visits > most:
            best, most = choice, node.visits
    return best


def ratings(table: Table, tree: list[Node]) -> dict[int, tuple[float, int]]:
    """After a search: each choice that it tried, with its share of a win and its visits."""
    nodes = {c: tree[place_of(tree, ROOT, table.state.player, c)] for c in table.choices}
    return {c: (n.reward / WIN / n.visits, n.visits) for c, n in nodes.items() if n.visits}


def descend(table: Table, rules: Any, tree: list[Node]) -> int:
    """Play down the tree until it gains a node, and return the last node."""
    guess, choices = table.guess, table.imagined_choices
    dice = table.minds[table.state.player].dice
    parent = ROOT
    while not guess.over:
        if parent == ROOT:
            copy_into(choices, table.choices)
        else:
            legal_choices(guess, rules, choices)
        best, best_bound = choices[0], -1.0
        for choice in choices:
            node = tree[place_of(tree, parent, guess.player, choice)]
            if node.visits == 0:
                bound = 1000.0 + dice.below(1000)
            else:
                node.offered += 1
                doubt = EXPLORATION * math.sqrt(math.log(node.offered) / node.visits)
                bound = node.reward / WIN / node.visits + doubt
            if bound > best_bound:
                best, best_bound = choice, bound
        place = place_of(tree, parent, guess.player, best)
        node = tree[place]
        if node.visits == 0:
            node.parent, node.player, node.choice = parent, guess.player, best
            node.offered, node.reward = 1, 0
        node.visits += 1
        play(guess, rules, best)
        parent = place
        if node.visits == 1:
            break
    return parent


def roll_out(game: Game, table: Table, rules: Any) -> None:
    guess, choices = table.guess, table.imagined_choices
    dice = table.minds[table.state.player].dice
    if game.search.guided:
        for player in range(guess.players):
            copy_into(table.imagined_minds[player], table.styles[table.state.player])
            table.imagined_minds[player].dice.start(dice.seed, player)
    last_turn = guess.turns + game.search.horizon
    for _ in range(game.decision_cap):
        if guess.over or (game.search.horizon > 0 and guess.turns > last_turn):
            return
        legal_choices(guess, rules, choices)
        if game.search.guided and len(choices) > 1:
            play(guess, rules, table.imagined_minds[guess.player].choose(guess, rules, choices))
        else:
            play(guess, rules, choices[dice.below(len(choices))])


def back_up(game: Game, table: Table, rules: Any, tree: list[Node], place: int) -> None:
    shares = scratch(MAX_PLAYERS)
    judge(game, table.guess, rules, shares)
    while place != ROOT:
        tree[place].reward += shares[tree[place].player]
        place = tree[place].parent


def judge(game: Game, state: Any, rules: Any, shares: list[int]) -> None:
    """Share out one win: among the winners, or by each player's prospects."""
    if state.over:
        winners = sum(state.winners)
        for player in range(state.players):
            shares[player] = (
                WIN * state.winners[player] // winners if winners else WIN // state.players
            )
        return
    for player in range(state.players):
        if game.search.prospects is None:
            shares[player] = score_of(game, state, rules, player)
        else:
            shares[player] = game.search.prospects(state, rules, player)
    best = max(shares[player] for player in range(state.players))
    for player in range(state.players):
        shares[player] = int(WIN * 3.0 ** ((shares[player] - best) / game.search.decisive_lead))
    total = sum(shares)
    for player in range(state.players):
        shares[player] = WIN * shares[player] // total
