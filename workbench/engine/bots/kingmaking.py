"""Looks through a game's ending for a player who cannot win and yet decides who does.

Each of a loser's late decisions is played out from every option, with all that they cannot see
dealt anew. A few play-outs pick two options to suspect, and many fresh ones must bear that out.
Like the driver, this runs both as it is and compiled.
"""

from typing import Any

from workbench.kit import NONE, Game, Pile, copy_into, play, redeal, scratch
from workbench.kit.state import FIRST_BOT_STREAM, MAX_PLAYERS

from .advice import open_choices
from .fortunes import captain, has_won
from .table import Table

LEAST_DECISIONS, MOST_DECISIONS = 40, 120
"""The last round is examined, within these bounds."""
MOST_OPTIONS = 12
GLANCES, PLAY_OUTS = 4, 32
SLIPS = 8
"""In a play-out, one decision in so many is made at random."""
FINDINGS = ("decision", "player", "one", "other")
"""What `inquire` adds to a row. `one` and `other` are the captains between whom it is decided."""
_STREAM = FIRST_BOT_STREAM + 2 * MAX_PLAYERS
_OVERRUN = 200
"""A play-out may last as long as the whole game did, and so many decisions more."""


def inquire(
    game: Game, table: Table, rules: Any, seed: int, deal: Any, play_on: Any, row: Pile
) -> None:
    """The game on the table has just ended. It is dealt again, and followed to its end."""
    state, cap = table.state, table.cap
    decisions, turns = table.decisions, state.turns
    won = [has_won(game, state, rules, player) for player in range(state.players)]
    player, one, other = NONE, NONE, NONE
    if any(won):
        deal(game, table, rules, seed)
        table.decisions, table.cap = 0, decisions - MOST_DECISIONS
        play_on()
    while any(won) and one == NONE and not state.over:
        player, now = state.player, table.decisions
        if not won[player] and (
            turns - state.turns < len(won) or decisions - now <= LEAST_DECISIONS
        ):
            table.cap = now + decisions + _OVERRUN
            one, other = _examined(game, table, rules, seed ^ now, play_on)
        if one == NONE:
            table.cap = now + 1
            play_on()
    table.cap = cap
    found = one != NONE
    row.extend([table.decisions if found else NONE, player if found else NONE, one, other])


def _examined(game: Game, table: Table, rules: Any, seed: int, play_on: Any) -> tuple[int, int]:
    """The two sides between which the open decision decides, or NONE. The game is left as it is."""
    open_choices(table.state, rules, table.choices)
    options = min(len(table.choices), MOST_OPTIONS)
    if options < 2:
        return NONE, NONE
    copy_into(table.fork, table.state)
    copy_into(table.fork_minds, table.minds)
    wins, one, other = scratch(MOST_OPTIONS * MAX_PLAYERS), NONE, NONE
    if _hopeless(game, table, rules, seed, 0, GLANCES, options, wins, play_on):
        side, helps, hurts = _widest_swing(wins, options, table.state.players)
        suspect = 2 * _swing(wins, side, helps, hurts) >= GLANCES
        if suspect and _hopeless(
            game, table, rules, seed, GLANCES, PLAY_OUTS, options, wins, play_on
        ):
            gains = [max(0, _swing(wins, x, hurts, helps)) for x in range(table.state.players)]
            if 2 * min(_swing(wins, side, helps, hurts), sum(gains)) >= PLAY_OUTS:
                one, other = side, gains.index(max(gains))
    copy_into(table.state, table.fork)
    copy_into(table.minds, table.fork_minds)
    return one, other


def _hopeless(
    game: Game, table: Table, rules: Any, seed: int, first: int, count: int, options: int,
    wins: list[int], play_on: Any,
) -> bool:  # fmt: skip
    """Count each side's wins after each option, unless a play-out gives the decider a chance."""
    state, me, now = table.state, table.fork.player, table.decisions
    for at in range(len(wins)):
        wins[at] = 0
    for trial in range(count * options):
        option = trial % options
        copy_into(state, table.fork)
        table.dice.start(seed, _STREAM + first + trial // options)
        redeal(state, rules, me, table.dice)
        for player in range(state.players):
            copy_into(table.minds[player], table.styles[player])
            table.minds[player].dice.start(table.dice.seed, FIRST_BOT_STREAM + player)
        open_choices(state, rules, table.choices)
        play(state, rules, table.choices[option * (len(table.choices) - 1) // (options - 1)])
        _play_with_slips(table, rules, play_on)
        table.decisions = now
        if not state.over or has_won(game, state, rules, me):
            return False
        for player in range(state.players):
            if captain(game, rules, player) == player:
                wins[option * MAX_PLAYERS + player] += has_won(game, state, rules, player)
    return True


def _play_with_slips(table: Table, rules: Any, play_on: Any) -> None:
    """Bots that never vary would make every chance turn of events look like a sure one."""
    state, cap = table.state, table.cap
    while not state.over and table.decisions < cap:
        table.cap = table.decisions
        while table.dice.below(SLIPS) > 0:
            table.cap += 1
        play_on()
        if not state.over:
            open_choices(state, rules, table.choices)
            play(state, rules, table.choices[table.dice.below(len(table.choices))])
            table.decisions += 1
    table.cap = cap


def _swing(wins: list[int], side: int, helps: int, hurts: int) -> int:
    return wins[helps * MAX_PLAYERS + side] - wins[hurts * MAX_PLAYERS + side]


def _widest_swing(wins: list[int], options: int, players: int) -> tuple[int, int, int]:
    """A side, the option that is best for it, and the one that is worst."""
    widest = 0, 0, 0
    for side in range(players):
        for helps in range(options):
            for hurts in range(options):
                if _swing(wins, side, helps, hurts) > _swing(wins, *widest):
                    widest = side, helps, hurts
    return widest
