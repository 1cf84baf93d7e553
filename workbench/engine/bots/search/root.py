"""Comparing the choices open now, by sequential halving (Karnin, Koren and Somekh, 2013).

The heuristic's choice is the favourite until another clearly beats it. Every candidate plays the
same deals, so that luck cancels out of their differences.
"""

import math
from typing import Any

from workbench.errors import RuleError
from workbench.kit import Game, copy_into

from ..advice import advice, take_best
from ..table import Table
from .simulation import deal_again, simulate
from .tree import ROOT, WIN, Node, place_of

BREADTH = 0.6
"""The most candidates, over the square root of the simulations."""
HEAD_START = 2.0
"""The favourite's, in deviations of one deal. A handful of lucky deals cannot make it up."""
EARLY_ERRORS, LAST_ERRORS = 2.5, 0.75
"""The standard errors by which a candidate must also lead: among many, and in the last round."""


def search(game: Game, table: Table, rules: Any, tree: list[Node]) -> int:
    """The best of `table.choices`, after exactly the seat's number of simulations."""
    me, candidates = table.state.player, table.candidates
    left = table.seats[me].simulations
    for node in tree:
        node.visits = 0
    trusted = len(game.search.trusts) > 0 and table.state.asked in game.search.trusts
    nominate(table, rules, 1 if trusted else max(2, int(BREADTH * math.sqrt(left))))
    table.compared, table.has_par = 0, False
    # The last simulation is kept for the winner, which so has the most tries.
    while len(candidates) > 1 and left > len(candidates):
        rounds = (len(candidates) - 1).bit_length()
        for _ in range(max(1, (left - 1) // (rounds * len(candidates)))):
            compare(game, table, rules, tree)
            left -= len(candidates)
        halve(table, tree)
    for _ in range(left):
        deal_again(table, rules)
        simulate(game, table, rules, tree, candidates[0])
    if candidates[0] == table.advised:
        # The heuristic's plan goes on to the next decision, but not its dice, which have moved on.
        table.planner.dice.seed = table.minds[me].dice.seed
        copy_into(table.minds[me], table.planner)
    return candidates[0]


def ratings(table: Table, tree: list[Node]) -> dict[int, tuple[float, int]]:
    """After a search: each choice that it tried, with its share of a win and its tries."""
    nodes = {choice: node_of(table, tree, choice) for choice in table.choices}
    return {c: (n.reward / WIN / n.visits, n.visits) for c, n in nodes.items() if n.visits}


def node_of(table: Table, tree: list[Node], choice: int) -> Node:
    return tree[place_of(tree, ROOT, table.state.player, choice)]


def nominate(table: Table, rules: Any, most: int) -> None:
    """The candidates: the heuristic's choice, and then those that it likes next best."""
    mind, others = table.minds[table.state.player], table.imagined_choices
    copy_into(table.planner, mind)
    table.advised = advice(table, table.planner, table.state, rules, table.choices)
    if table.advised not in table.choices:
        raise RuleError(f"The heuristic chose {table.advised}, which is not a legal choice.")
    copy_into(others, table.choices)
    others.remove(table.advised)
    table.candidates.clear()
    table.candidates.add(table.advised)
    if len(others) < most:
        others.move_all_to(table.candidates)
        return
    while len(table.candidates) < most:
        table.candidates.add(take_best(table, mind, table.state, rules, others))


def compare(game: Game, table: Table, rules: Any, tree: list[Node]) -> None:
    """Play every candidate in one new deal."""
    deal_again(table, rules)
    par = simulate(game, table, rules, tree, table.candidates[0])
    for place in range(1, len(table.candidates)):
        choice = table.candidates[place]
        difference = simulate(game, table, rules, tree, choice) - par
        node_of(table, tree, choice).spread += difference * difference
    table.compared += 1


def lead(table: Table, tree: list[Node], choice: int, errors: float) -> float:
    """A candidate's total reward beyond the favourite's, less an allowance for luck."""
    node, favourite = node_of(table, tree, choice), node_of(table, tree, table.candidates[0])
    deviation = math.sqrt(node.spread / table.compared)
    doubt = deviation * (errors * math.sqrt(node.visits) + HEAD_START)
    return node.reward - favourite.reward - doubt


def halve(table: Table, tree: list[Node]) -> None:
    """Keep the better half of the candidates, with the favourite first."""
    candidates = table.candidates
    kept = (len(candidates) + 1) // 2
    for place in range(1, kept):
        best, best_lead = place, lead(table, tree, candidates[place], 0.0)
        for other in range(place + 1, len(candidates)):
            ahead = lead(table, tree, candidates[other], 0.0)
            if ahead > best_lead:
                best, best_lead = other, ahead
        candidates[place], candidates[best] = candidates[best], candidates[place]
    if lead(table, tree, candidates[1], LAST_ERRORS if kept == 1 else EARLY_ERRORS) > 0:
        candidates[0], candidates[1] = candidates[1], candidates[0]
        table.compared = 0
        for choice in candidates:
            node_of(table, tree, choice).spread = 0
    while len(candidates) > kept:
        candidates.draw()
