"""The levee's exact odds, worked out without the workbench."""

import functools


def _after(chance, need):
    """The chance after carrying, gambling and resting."""
    return chance(need - 3), sum(chance(need - face) for face in range(1, 7)) / 6, chance(need)


def _mean(chances):
    return sum(chances) / 3


@functools.cache
def table_wins(need, turns, pick=_mean):
    """Under random play, or under the best with `pick=max`."""
    if need <= 0 or turns == 0:
        return float(need <= 0)
    return pick(_after(lambda left: table_wins(left, turns - 1, pick), need))


def teams_win(goal, flood):
    """Each team's chance under random play, when they take turns and the first to the goal wins."""
    wins = [0.0, 0.0]
    for turn in range(flood):
        own, rivals = turn // 2 + 1, (turn + 1) // 2
        arrives = table_wins(goal, own) - table_wins(goal, own - 1)
        wins[turn % 2] += arrives * (1 - table_wins(goal, rivals))
    return wins
