"""What a choice would do to the scores, found by playing its move to the end on a guess."""

from typing import Any

from workbench.kit import Dice, Game, copy_into, legal_choices, play
from workbench.kit.flow.options import word_code

from ..fortunes import has_won
from .impressions import named, note
from .looking import decision_key, points_of, standing_of
from .sight import kin

HIGHEST, LOWEST = word_code("highest"), word_code("lowest")
ENDINGS = 12
"""The most ways to finish a move that are tried."""
_LONGEST_MOVE = 8


def stock_of(game: Game, state: Any, rules: Any, me: int) -> list[int]:
    """The figures that are set side by side before and after a move."""
    stock = [int(state.player == me), 0]
    if state.over:
        stock[1] = 8 if has_won(game, state, rules, me) else -8
    _add_standing(points_of, game, state, rules, me, stock)
    _add_standing(standing_of, game, state, rules, me, stock)
    return stock


def _add_standing(
    value: Any, game: Game, state: Any, rules: Any, me: int, stock: list[int]
) -> None:
    """That of one's side, and its lead over the mean of the rivals."""
    own = rivals = count = 0
    for seat in range(state.players):
        if kin(game, rules, me, seat) == 2:
            rivals, count = rivals + value(game, state, rules, seat), count + 1
        else:
            own += value(game, state, rules, seat)
    stock.append(own)
    stock.append(own * count - rivals * (state.players - count))


def try_out(
    table: Any, dice: Dice, state: Any, rules: Any, choice: int, before: list[int], on_board: bool
) -> None:
    """Note how far each figure can rise and fall, over several ways to finish the move.

    Only a move `on_board` is finished, and only if another question follows. The others, such as
    melds and picking tokens one by one, cost much and teach little.
    """
    begun, ended, sequels = table.begun, table.ended, table.sequels
    copy_into(begun, state)
    play(begun, rules, choice)
    sequels.clear()
    if on_board and _goes_on(begun, state) and decision_key(begun) != decision_key(state):
        legal_choices(begun, rules, sequels)
    highest, lowest = list(before), list(before)
    for ending in range(max(1, min(ENDINGS, len(sequels)))):
        copy_into(ended, begun)
        if sequels:
            play(ended, rules, sequels.take(dice.below(len(sequels))))
            _finish_at_random(table, dice, state, rules)
        for place, figure in enumerate(stock_of(table.game, ended, rules, state.player)):
            highest[place] = max(highest[place], figure) if ending else figure
            lowest[place] = min(lowest[place], figure) if ending else figure
        table.tries += 1
    for place, figure in enumerate(before):
        note(table.noted, named(HIGHEST, place), highest[place] - figure)
        note(table.noted, named(LOWEST, place), lowest[place] - figure)


def _goes_on(later: Any, state: Any) -> bool:
    return bool(not later.over and later.moves == state.moves and later.player == state.player)


def _finish_at_random(table: Any, dice: Dice, state: Any, rules: Any) -> None:
    for _ in range(_LONGEST_MOVE):
        if _goes_on(table.ended, state):
            legal_choices(table.ended, rules, table.rest)
            play(table.ended, rules, table.rest[dice.below(len(table.rest))])
