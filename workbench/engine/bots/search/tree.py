"""The tree of the decisions that a search has tried, and which branch it tries next.

A node stands for a run of decisions, whatever was dealt or rolled on the way, so that one tree
serves all deals.
"""

import math

from workbench.kit import NONE, Dice, Pile, Record

ROOT = NONE
WIN = 1_000_000
"""The reward for a win, as fields hold whole numbers."""
EXPLORATION = 0.7
RANK_ODDS = 16
"""How many times more often a guided node tries one rank than the next, while they do as well."""
UNTRIED = 1000
"""Above the bound of any branch that has been tried."""


class Node(Record):
    """A branch from its parent. The tree is a hash table of these."""

    visits: int
    """0 marks a free place."""
    parent: int
    player: int
    branch: int
    """A choice or, below the root of a guided search, the heuristic's ranking of one, from 0."""
    offered: int
    """How often the branch was open when its parent was visited."""
    reward: int
    spread: int
    """At the root: the squares of its differences from the favourite, summed over deals."""


def tree_size(simulations: int) -> int:
    """A power of two that leaves at least half of the table free. A simulation adds one node."""
    return 1 << (2 * simulations).bit_length()


def place_of(tree: list[Node], parent: int, player: int, branch: int) -> int:
    """Where a node is, or the free place where it would go."""
    last = len(tree) - 1
    place = (parent * 7919 + player * 613 + (branch & 0xFFFFFFFF) * 40503) & last
    while tree[place].visits > 0:
        node = tree[place]
        if node.parent == parent and node.branch == branch and node.player == player:
            break
        place = (place + 1) & last
    return place


def visit(tree: list[Node], parent: int, player: int, branch: int) -> int:
    """Count a visit to a node, which may be new, and return its place."""
    place = place_of(tree, parent, player, branch)
    node = tree[place]
    if node.visits == 0:
        node.parent, node.player, node.branch = parent, player, branch
        node.offered, node.reward, node.spread = 1, 0, 0
    node.visits += 1
    return place


def choice_to_try(tree: list[Node], parent: int, player: int, choices: Pile, dice: Dice) -> int:
    """Each choice once, and then the one with the highest upper confidence bound."""
    best, best_bound = choices[0], -1.0
    for choice in choices:
        node = tree[place_of(tree, parent, player, choice)]
        if node.visits == 0:
            bound = float(UNTRIED + dice.below(UNTRIED))
        else:
            node.offered += 1
            doubt = EXPLORATION * math.sqrt(math.log(node.offered) / node.visits)
            bound = node.reward / WIN / node.visits + doubt
        if bound > best_bound:
            best, best_bound = choice, bound
    return best


def rank_to_try(tree: list[Node], parent: int, player: int, ranks: int) -> int:
    """Mostly the heuristic's first choice. Lower ones open one by one as the visits grow."""
    first = tree[place_of(tree, parent, player, 0)]
    if first.visits == 0:
        return 0
    urge = math.sqrt(first.visits)
    best, best_bound = 0, -1.0
    for rank in range(ranks):
        node = tree[place_of(tree, parent, player, rank)]
        like = node if node.visits > 0 else first
        bound = like.reward / WIN / like.visits + urge / (1 + node.visits)
        if bound > best_bound:
            best, best_bound = rank, bound
        if node.visits == 0:
            break
        urge /= RANK_ODDS
    return best


def back_up(tree: list[Node], place: int, shares: list[int]) -> None:
    """Reward each node on the way to a leaf with the share of the player who chose it."""
    while place != ROOT:
        tree[place].reward += shares[tree[place].player]
        place = tree[place].parent
