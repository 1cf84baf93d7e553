"""Games in which a pupil tries choices, written down as a tape. This code is always compiled.

For each decision the tape has a `Heading`, the table's inputs, and the inputs of each choice.
"""

import enum
from typing import Any

from workbench.kit import Game, Pile, play
from workbench.kit.state import MAX_PLAYERS

from . import driver
from .advice import open_choices
from .fortunes import captain, count_sides, has_won, side_mean
from .learnt.choosing import drawn, likings_of, settle_on
from .learnt.impressions import MOST_NOTES
from .learnt.looking import points_of
from .learnt.network import into_odds
from .search import Node

ONE = 2**24
"""A fraction is written as so many parts."""
LONGEST = 4000
"""A game is cut off after so many decisions, and judged by its scores."""
MOST_WEIGHED = 16
"""On a board, a pupil picks among a sample of so many choices, since it tries each one out."""


class Heading(enum.IntEnum):
    CHOICES = 0
    CHOSEN = 1
    ODDS = 2
    """With which it was chosen."""
    WORDS = 3


def practise(
    game: Game, table: Any, rules: Any, tree: list[Node], tape: Pile, marks: Pile, results: Pile,
    strangers: Pile, pupils: int, first: int, enough: int,
) -> int:  # fmt: skip
    """Play until the tape has `enough` words. `pupils` has a bit for each seat that learns.

    `marks` gets each decision's place on the tape and its seat's place in `results`, and `results`
    each seat's share of the win and its lead. Returns the decisions made and the choices tried.
    """
    state, decisions, number = table.state, 0, first
    while len(tape) + decisions < enough and len(results) + 2 * MAX_PLAYERS <= results.capacity:
        driver.deal(game, table, rules, driver.game_seed(table.seed, number))
        table.decisions, table.tries, number = 0, 0, number + 1
        while not state.over and table.decisions < min(table.cap, LONGEST):
            if pupils >> state.player & 1:
                if not _try_one(table, rules, tape, marks, len(results) // 2, strangers):
                    break
            elif not driver.played_at_once(game, table):
                play(state, rules, driver.decide(game, table, rules, tree))
            table.decisions += 1
        decisions += table.decisions + table.tries + 1
        table.simulations += 1
        _write_results(game, state, rules, results)
    return decisions


def _try_one(table: Any, rules: Any, tape: Pile, marks: Pile, first: int, strangers: Pile) -> bool:
    """False if there is no room to write it down."""
    state, choices = table.state, table.choices
    open_choices(state, rules, choices)
    mind, start = table.minds[state.player], len(tape)
    while table.game.board is not None and len(choices) > MOST_WEIGHED:
        choices.take(mind.dice.below(len(choices)))
    choice = choices[0]
    if len(choices) > 1:
        room = (len(choices) + 2) * (2 * MOST_NOTES + 1)
        if start + room > tape.capacity or len(marks) == marks.capacity:
            return False
        for _ in range(Heading.WORDS):
            tape.add(len(choices))
        odds = likings_of(table, mind, state, rules, choices, tape, strangers, True)
        into_odds(odds, 1.0)
        tape[start + Heading.CHOSEN] = chosen = drawn(mind.dice, odds)
        tape[start + Heading.ODDS] = int(odds[chosen] * ONE) + 1
        marks.add(start)
        marks.add(first + state.player)
        choice = settle_on(mind, state, choices[chosen])
    play(state, rules, choice)
    return True


def _write_results(game: Game, state: Any, rules: Any, results: Pile) -> None:
    """A draw among rivals is shared, but a game that was cut off or lost by all gives nothing."""
    ended, sides = state.over and not state.unfinished, count_sides(game, rules)
    winners = sum(
        has_won(game, state, rules, seat) and captain(game, rules, seat) == seat
        for seat in range(state.players)
    )
    for seat in range(state.players):
        share = has_won(game, state, rules, seat) * ONE // max(1, winners)
        if ended and winners == 0 and sides > 1 and not state._lost:
            share = ONE // sides
        results.add(share)
        results.add(_lead(game, state, rules, seat))


def _lead(game: Game, state: Any, rules: Any, seat: int) -> int:
    """Over the best of the rival sides. A table without rivals has its own score."""
    rivals = [
        side_mean(points_of, game, state, rules, other)
        for other in range(state.players)
        if captain(game, rules, other) != captain(game, rules, seat)
    ]
    return round(side_mean(points_of, game, state, rules, seat) - max(rivals, default=0.0))
