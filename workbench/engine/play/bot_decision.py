"""One bot's decision at one moment of a match, made exactly as in a simulated game."""

import contextlib
import functools
import threading
from typing import Any

from workbench.compiler import CannotCompileError
from workbench.errors import RuleError
from workbench.gamecode.guard import guarded
from workbench.kit import Game, copy_into
from workbench.kit.flow.playing import decision_name
from workbench.kit.records import clone
from workbench.kit.state import FIRST_BOT_STREAM

from ..bots import driver, search
from ..bots.learnt.minds import with_learning
from ..bots.recipes import recipes_in
from ..bots.seats import Method
from ..bots.table import Table, seat_bot, table_class
from ..checks import soundness
from .history import Moment, Thought


@functools.lru_cache(32)
def _table(game: Game, thread: int) -> Table:
    """Making a table costs more than most decisions do, so each thread keeps its own."""
    with guarded():
        return table_class(game)()


def own_table(game: Game) -> Table:
    return _table(game, threading.get_ident())


def think(moment: Moment, bot: str, seed: int) -> Thought:
    """Changes nothing, so it may run in another thread. Only `search` and `learnt` ever wait.

    Only they need the compiler and NumPy, which a shared page lacks.
    """
    rules, player = moment.rules.values, moment.state.player
    learnt = recipes_in(moment.rules.game, [bot])
    game = with_learning(moment.rules.game) if learnt else moment.rules.game
    table = own_table(game)
    seat_bot(game, table, player, bot)
    if learnt:
        from ..learning.keeping import teach_table

        teach_table(moment.rules, table, {player: bot})
    copy_into(table.state, moment.state)
    seat, mind = table.seats[player], recalled_mind(table, moment, player, bot, seed)
    searching, size = seat.method == Method.SEARCH, search.tree_size(seat.simulations)
    answer = None
    if searching:
        from ..bots.compiled import engine_for

        with contextlib.suppress(CannotCompileError):
            answer = engine_for(game).load(table, rules, size).decide(table)
    if answer:
        value, tree = answer
    else:
        tree = [search.Node() for _ in range(size)]
        with guarded(progress=lambda: table.simulations):
            value = driver.decide(game, table, rules, tree)
    if not any(option.value == value and not option.refusal for option in moment.options):
        with guarded():
            raise RuleError(
                soundness.bypassed_refusal(moment.rules, moment.state)
                or f"The options of {decision_name(moment.state)} are others each time."
            )
    ratings, kept = search.ratings(table, tree) if searching else {}, clone(mind)
    return Thought(bot, int(value), functools.partial(clone, kept), ratings)


def recalled_mind(table: Table, moment: Moment, player: int, bot: str, seed: int) -> Any:
    """Give a seated bot what it remembers at a moment. Another bot leaves it only the dice."""
    mind = table.minds[player]
    copy_into(mind, table.styles[player])
    mind.dice.start(seed, FIRST_BOT_STREAM + player)
    if before := moment.minds.get(player):
        copy_into(*((mind, before.mind) if before.bot == bot else (mind.dice, before.mind.dice)))
    return mind
