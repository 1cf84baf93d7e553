"""Bots finishing a stepped game in a hurry. Compiled code chooses, and Python only plays and talks.

The moments come out just as they would one by one.
"""

import contextlib
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from workbench.compiler import CannotCompileError
from workbench.compiler.headroom import collector_held_back
from workbench.kit import copy_into
from workbench.kit.flow.playing import InOrder

from ..bots.recipes import recipes_in
from ..bots.seats import Method, seat_for
from ..bots.table import seat_bot
from ..rulesets.registry import is_shipped
from .bot_decision import own_table, recalled_mind
from .history import Moment, Thought

_MOST_FORESEEN = 2000


def foreseen(moment: Moment, bots: Sequence[str], seed: int) -> Iterator[Thought]:
    """The bots' next thoughts. There are none if that would take a wait, or Python must do it."""
    game = moment.rules.game
    if moment.state.step is not InOrder or moment.owed or (engine := _trusted_engine(game)) is None:
        return
    if recipes_in(game, bots) or any(seat_for(game, x)[0].method == Method.SEARCH for x in bots):
        return
    table, found = own_table(game), []
    copy_into(table.state, moment.state)
    for player, bot in enumerate(bots):
        seat_bot(game, table, player, bot)
        recalled_mind(table, moment, player, bot, seed)
    with contextlib.suppress(CannotCompileError):
        native = engine.load(table, moment.rules.values, 1)
        found = native.foresee(type(table.minds[0]), _MOST_FORESEEN)
    with collector_held_back():
        for choice, recall in found:
            yield Thought("", choice, recall, {})


def _trusted_engine(game: Any) -> Any:
    """Stepping alone never loads the compiler. A designer's code has had its second opinion."""
    compiled = sys.modules.get("workbench.engine.bots.compiled")
    engine = getattr(compiled, "engine_at_hand", lambda game: None)(game)
    return engine if engine and (is_shipped(game) or engine.warnings == []) else None
