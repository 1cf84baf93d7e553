"""Who is given what in each game of a run.

Each deal is played `replays` times: once with no gift, and then in rounds of `parts` games. A round
gives every card once.
"""

from workbench.kit import NONE, Pile, scratch_pile
from workbench.kit.state import MAX_PLAYERS

from .giving import GIFT_STREAM, MOST_GIFTS, MOST_ROWS, Gifts, owe

_ROUND_STREAM = GIFT_STREAM + MOST_ROWS


def plan_gifts(gifts: Gifts, players: int, seed: int, number: int) -> None:
    """For game `number` of the run, whose deal has this seed."""
    gifts.count = gifts.owed = 0
    gifts.seed, replay = seed, number % gifts.replays - 1
    if replay < 0:
        return
    if gifts.parts == len(gifts.cards):
        _plan(gifts, replay, number // gifts.replays % players)
        return
    order, seats = scratch_pile(MOST_ROWS), scratch_pile(MOST_GIFTS * MAX_PLAYERS)
    order.extend(range(len(gifts.cards)))
    gifts.dice.start(seed, _ROUND_STREAM + 2 * (replay // gifts.parts))
    order.shuffle(gifts.dice)
    seats.extend(seat for seat in range(players) for _ in range(gifts.most_each))
    gifts.dice.start(seed, _ROUND_STREAM + 2 * replay + 1)
    seats.shuffle(gifts.dice)
    for at in range(replay % gifts.parts, len(order), gifts.parts):
        _plan(gifts, order[at], seats.draw())


def _plan(gifts: Gifts, at: int, seat: int) -> None:
    spot = gifts.homes[at] + seat * gifts.stride
    owe(gifts, seat, gifts.cards[at], spot, gifts.stocks[at])


def most_a_game(gifts: Gifts) -> int:
    return -(-len(gifts.cards) // gifts.parts)


def write_gifts(gifts: Gifts, row: Pile) -> None:
    """Each planned gift's seat and card, whether or not the game lasted until it was made."""
    for number in range(most_a_game(gifts)):
        row.add(gifts.each[number].seat if number < gifts.count else NONE)
        row.add(gifts.each[number].card if number < gifts.count else NONE)
