"""What an imagined future is worth to each player: their side's share of one win."""

import math
from typing import Any

from workbench.kit import Game

from ..fortunes import all_lost, captain, count_sides, has_won, prospects_of, side_mean
from ..table import Table
from .tree import WIN

DECISIVE_ODDS = math.log(3)


def judge(game: Game, table: Table, rules: Any, shares: list[int]) -> None:
    """Every member of a side gets all that the side does, so that none competes with another."""
    state = table.future
    if state.over:
        by_result(game, state, rules, shares)
    elif count_sides(game, rules) == 1:
        shares[0] = against_par(game, table, rules)
    else:
        against_rivals(game, state, rules, shares)
    for player in range(state.players):
        shares[player] = shares[captain(game, rules, player)]


def by_result(game: Game, state: Any, rules: Any, shares: list[int]) -> None:
    """Rivals split a draw. A loss for all is worth nothing, as is all but a win to a table."""
    sides = count_sides(game, rules)
    if all_lost(game, state, rules):
        return
    for player in range(state.players):
        if captain(game, rules, player) == player:
            won = has_won(game, state, rules, player)
            shares[player] = WIN * int(won or (sides > 1 and not any(state.winners)))
    share_out(state, shares)


def against_rivals(game: Game, state: Any, rules: Any, shares: list[int]) -> None:
    prospects = [side_mean(prospects_of, game, state, rules, x) for x in range(state.players)]
    best = max(prospects)
    for player in range(state.players):
        if captain(game, rules, player) == player:
            lag = (prospects[player] - best) / game.search.decisive_lead
            shares[player] = int(WIN * math.exp(DECISIVE_ODDS * lag))
    share_out(state, shares)


def against_par(game: Game, table: Table, rules: Any) -> int:
    """A table has no rival to lead, so it is set against the first future that the search cut off.

    That one counts as half a win, and a decisive lead over it as three quarters. The curve has
    long tails, so that it still tells futures apart when scores dwarf `decisive_lead`.
    """
    prospects = side_mean(prospects_of, game, table.future, rules, 0)
    if not table.has_par:
        table.has_par, table.par = True, int(prospects)
    lead = (prospects - table.par) / game.search.decisive_lead
    return int(WIN * (1 + lead / (1 + abs(lead))) / 2)


def share_out(state: Any, shares: list[int]) -> None:
    total = max(1, sum(shares))
    for player in range(state.players):
        shares[player] = WIN * shares[player] // total
