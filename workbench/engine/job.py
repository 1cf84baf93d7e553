"""A run of bot games, which any process can play any part of with the same result."""

import functools
import hashlib
import math
import pickle
import time
from typing import Any

import cloudpickle
import numpy as np

from workbench.errors import WorkbenchError, suggestion
from workbench.kit import GameState, Pile, copy_into
from workbench.kit.narration import Tally, current_tally
from workbench.kit.records import clone

from . import driver
from .compiled import engine_for
from .guard import guarded
from .outcomes import Batch, Numbers, row_shapes
from .rules import RuleSet
from .search import Node, tree_size
from .seats import Bots, lineup
from .table import MAX_CELLS, Table, checked_seed, seat_bot, table_class


class Job:
    """Game `number` of a job is the game that `Match(rules, seed, bots, number=number)` plays.

    `forbid` is a player, from 0, and an action that they avoid. `start` is a state to play on
    from, with all that no player sees dealt anew each game. `plain` skips compiling.
    A job pickles. Making one translates the rules, and the first `prepare` or `play` on a machine
    turns them into machine code, which takes seconds. Neither that nor compiled play holds the GIL.
    """

    def __init__(
        self,
        rules: RuleSet,
        bots: Bots = "heuristic",
        seed: int = 0,
        *,
        detailed: bool = False,
        forbid: tuple[int, str] | None = None,
        start: GameState | None = None,
        plain: bool = False,
    ) -> None:
        game = rules.game
        self.bots = lineup(game, bots, rules.players)
        self.seed = checked_seed(seed)
        with guarded():
            table = table_class(game)(seed=self.seed, cap=game.decision_cap)
            for player, name in enumerate(self.bots):
                seat_bot(game, table, player, name)
            if detailed:
                _ask_for_details(rules, table)
        if forbid:
            player, action = forbid
            if action not in game.actions:
                hint = suggestion(action, game.actions)
                raise WorkbenchError(f'{game.name} has no action "{action}". {hint}')
            table.seats[player].forbidden = game.actions.index(action)
        if start is not None:
            table.from_position = True
            copy_into(table.start, start)

        self._setting = rules, table
        self._shapes = row_shapes(game, table, rules.players)
        self._width = sum(math.prod(shape) for shape in self._shapes.values())
        self._tree_size = tree_size(max(seat.simulations for seat in table.seats))
        engine = None if plain else engine_for(game)
        self.note = engine.note if engine else ""
        """Why the rules run as plain Python, with the line and the cause. Empty if they compile."""
        self._native = engine.load(table, rules.values, self._tree_size) if engine else None

    @property
    def compiled(self) -> bool:
        return self._native is not None

    @property
    def fingerprint(self) -> str:
        """The same for two jobs only if they play the same games. Empty if not compiled."""
        if (native := self._native) is None:
            return ""
        parts = native.code.digest.encode(), native.table.tobytes(), native.rules.tobytes()
        return hashlib.sha256(b"".join(parts)).hexdigest()

    def prepare(self) -> None:
        """Get the machine code ready in this process."""
        if self._native:
            self._native.code.prepare()

    def play(self, first: int, count: int) -> Batch:
        """Play games `first` to `first + count - 1`. Threads may share a job."""
        self.prepare()
        began, parts, done = time.perf_counter(), [np.zeros((0, self._width), np.int64)], 0
        while done < count:
            if self._native:
                rows, _ = self._native.play_games(self._width, first + done, count - done)
                parts.append(rows)
                done += len(rows)
            if done < count:
                # Compiled code only knows that it stopped. Python gives the cause, or gets past it.
                parts.append(self._play_plainly(first + done))
                done += 1
        return Batch.from_rows(
            first, time.perf_counter() - began, np.concatenate(parts), self._shapes
        )

    def difference(self, number: int, state: GameState, decisions: int) -> str:
        """How a compiled game differs, after so many decisions, from this state. Empty if not."""
        rules, laid = self._setting
        table = clone(laid)
        table.cap = decisions
        native = engine_for(rules.game).load(table, rules.values, self._tree_size)
        assert native is not None
        return native.difference(rules.game, self._width, number, state)

    def _play_plainly(self, number: int) -> Numbers:
        rules, laid = self._setting
        table, row = clone(laid), Pile(self._width)
        tree = [Node() for _ in range(self._tree_size)]
        token = current_tally.set(Tally())
        try:
            with guarded(progress=lambda: (table.decisions, table.simulations)):
                driver.play_games(rules.game, table, rules.values, tree, row, number, 1)
        finally:
            current_tally.reset(token)
        return np.array([list(row)], np.int64)

    # A worker that only runs machine code never loads the game's module.

    @functools.cached_property
    def _pickled(self) -> bytes:
        rules, table = self._setting
        parts = dict(vars(table))
        return bytes(cloudpickle.dumps((rules, parts)))

    @functools.cached_property
    def _setting(self) -> tuple[RuleSet, Table]:
        rules, parts = pickle.loads(self._pickled)
        table = object.__new__(table_class(rules.game))
        vars(table).update(parts)
        return rules, table

    def __getstate__(self) -> dict[str, Any]:
        state = {**vars(self), "_pickled": self._pickled}
        state.pop("_setting", None)
        return state


def _ask_for_details(rules: RuleSet, table: Table) -> None:
    game = rules.game
    table.detailed = True
    if game.board:
        board = game.board(rules.values)
        for cell in range(min(board.span, MAX_CELLS)):
            table.activity.add(0)
            table.on_board.add(cell in board.cells)
    for _ in range(rules.players * len(game.actions)):
        table.actions.add(0)
    table.card_rows = len(rules[game.cards]) if game.cards else 0
