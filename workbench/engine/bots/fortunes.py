"""How a game stands for a player's side. Like the driver, this runs both as it is and compiled."""

from typing import Any

from workbench.kit import Game


def captain(game: Game, rules: Any, player: int) -> int:
    """The first seat of a player's side, which stands for it."""
    if game.team is not None:
        for seat in range(player):
            if game.team(rules, seat) == game.team(rules, player):
                return seat
    return player


def count_sides(game: Game, rules: Any) -> int:
    return sum(captain(game, rules, seat) == seat for seat in range(rules.players))


def has_won(game: Game, state: Any, rules: Any, player: int) -> bool:
    """A team has won if any of its members has. A loss for all undoes every win."""
    if state._lost:
        return False
    if game.team is None:
        return bool(state.winners[player])
    return any(
        state.winners[seat] and game.team(rules, seat) == game.team(rules, player)
        for seat in range(state.players)
    )


def all_lost(game: Game, state: Any, rules: Any) -> bool:
    """Without a rival there is no draw: a table that has not won at the end has lost."""
    if not state.over or state.unfinished:
        return False
    return bool(state._lost) or (count_sides(game, rules) == 1 and not any(state.winners))


def score_of(game: Game, state: Any, rules: Any, player: int) -> int:
    """A player's score. In a game without scores, a winner has 1."""
    if game.score is None:
        return int(has_won(game, state, rules, player))
    return int(game.score(state, rules, player))


def prospects_of(game: Game, state: Any, rules: Any, player: int) -> int:
    if game.search.prospects is None:
        return score_of(game, state, rules, player)
    return game.search.prospects(state, rules, player)


def side_mean(value: Any, game: Game, state: Any, rules: Any, player: int) -> float:
    """`score_of` or `prospects_of` for a player's side.

    It is the members' mean, which is right whether they each show the team's figure or their own.
    """
    if game.team is None:
        own: int = value(game, state, rules, player)
        return own
    total, members = 0, 0
    for seat in range(state.players):
        if game.team(rules, seat) == game.team(rules, player):
            total += value(game, state, rules, seat)
            members += 1
    return total / members
