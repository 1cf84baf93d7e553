"""All the memory in which bots play, as one record."""

import functools
import operator
from collections.abc import Sequence
from typing import Any

from workbench.errors import WorkbenchError
from workbench.gamecode.guard import guarded
from workbench.kit import Dice, Game, Pile, Record, array, copy_into, pile
from workbench.kit.bots import MAX_CHOICES
from workbench.kit.state import MAX_PLAYERS

from ..gifts.giving import gifts_class
from .learnt.minds import table_members
from .seats import Seat, most_players, seat_for, styles

MAX_CELLS = 4096
MAX_ROUNDS = 4096
LONGEST_RUN = 64
"""Decisions. Only a pause gives back the memory of the lists that the rules under way have made."""


class Table(Record):
    """`table_class` adds the fields whose types are the game's own."""

    _is_scratch = True

    seed: int
    cap: int
    """The most decisions in a game."""
    from_position: bool
    traced: bool
    """Whether each game's course is noted, and the rules and cards that applied in it."""
    detailed: bool
    """It implies `traced`."""
    seats: list[Seat] = array(MAX_PLAYERS)
    dice: Dice
    decisions: int
    simulations: int
    runs_on: bool
    """Whether rules in order may go from one decision to the next without a pause."""
    run: int
    """The decisions that may yet follow in this way, before the rules do pause."""
    choice: int
    """The last that was played."""
    rounds: int
    """As the open decision was posed."""
    choices: Pile = pile(MAX_CHOICES)
    imagined_choices: Pile = pile(MAX_CHOICES)
    leaders: Pile = pile(MAX_ROUNDS)
    """The captain of the side that led as each round ended, or NONE."""
    activity: Pile = pile(MAX_CELLS)
    """How many choices fell on each cell."""
    actions: Pile = pile(MAX_CELLS)
    """How often each player took each action."""
    on_board: Pile = pile(MAX_CELLS)
    """Whether each cell index is in use."""
    rule_rows: int
    card_rows: int
    own_counts: int
    course: int
    """A digest of the choices so far, and of who made them."""

    candidates: Pile = pile(MAX_CHOICES)
    """The choices that a search is still comparing, with its favourite first."""
    advised: int
    """The heuristic's choice."""
    compared: int
    """The deals since the favourite last changed."""
    imagined_dice: Dice
    imagined_decisions: int
    imagined_turns: int
    """As the open decision of a rollout was posed."""
    has_par: bool
    par: int
    """The prospects that a table without rivals is judged against, throughout one search."""

    gifts: Any
    inquiring: bool
    """Whether each game is searched for a kingmaker."""
    fork: Any
    fork_minds: Any
    """The game and its bots, while that search plays out its options."""

    start: Any
    """A blank state, or the position that every game starts from."""
    state: Any
    guess: Any
    """What a bot that is not honest gets to see."""
    deal: Any
    """A search's guess at the state, from which every candidate is played."""
    future: Any
    """Where a simulation is played."""
    styles: Any
    """Each seat's bot as a game begins."""
    minds: Any
    """Each seat's bot now."""
    imagined_minds: Any
    planner: Any
    """The searching seat's bot as it would be after choosing `advised`."""
    adviser: Any
    """A copy of a bot, to ask without changing what the bot remembers."""


@functools.cache
def table_class(game: Game) -> type[Table]:
    bot: Any = type(styles(game)["heuristic"])
    states = dict.fromkeys(("start", "state", "guess", "deal", "future", "fork"), game.state)
    copies = dict.fromkeys(("planner", "adviser"), bot)
    bots = dict.fromkeys(("styles", "minds", "imagined_minds", "fork_minds"), list[bot])
    more, members = table_members(game)
    members |= dict.fromkeys(bots, array(most_players(game)))
    members["__annotations__"] = states | copies | bots | more | {"gifts": gifts_class(game)}
    return type("GameTable", (Table,), members)


def laid_table(game: Game, bots: Sequence[str], seed: int) -> Table:
    with guarded():
        table = table_class(game)(seed=seed, cap=game.decision_cap)
        for player, name in enumerate(bots):
            seat_bot(game, table, player, name)
    return table


def seat_bot(game: Game, table: Table, player: int, name: str) -> None:
    seat, style = seat_for(game, name)
    copy_into(table.seats[player], seat)
    copy_into(table.styles[player], style)


def checked_seed(seed: Any) -> int:
    try:
        number = operator.index(seed)
    except TypeError:
        raise WorkbenchError(f"A seed is a whole number, not {seed!r}.") from None
    if not -(2**63) <= number < 2**63:
        raise WorkbenchError(f"The seed {number} is too large: it must fit in 63 bits.")
    return int(number)
