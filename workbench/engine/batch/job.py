"""A run of bot games, which any process can play any part of with the same result."""

import contextlib
import functools
import hashlib
import math
import pickle
import time
from collections import Counter
from collections.abc import Mapping
from typing import Any

import cloudpickle
import numpy as np

from workbench.compiler import CannotCompileError
from workbench.errors import WorkbenchError, suggestion
from workbench.gamecode.guard import guarded
from workbench.kit import NONE, GameState, Pile, copy_into
from workbench.kit.narration import Counted
from workbench.kit.records import clone

from ..bots import driver
from ..bots.compiled import Native, engine_for, read_field
from ..bots.own_counts import names_of, own_counts
from ..bots.reading import rule_titles
from ..bots.rows import row_shapes
from ..bots.search import Node, tree_size
from ..bots.seats import Bots, lineup
from ..bots.table import MAX_CELLS, Table, checked_seed, laid_table, table_class
from ..checks import second_opinion, soundness
from ..gifts.giving import Gifts
from ..learning.keeping import game_for, teach_table
from ..rulesets.registry import is_shipped
from ..rulesets.ruleset import RuleSet
from .notes import Notes
from .outcomes import Batch, Numbers

_NO_MACHINE_CODE = -2
"""In `Batch.replayed`, from a worker on which LLVM failed."""


class Job:
    """Game `number` of a job is the game that `Match(rules, seed, bots, number=number)` plays.

    `forbid` is a player, from 0, and an action that they avoid. `start` is a state to play on
    from, with all that no player sees dealt anew each game. `plain` skips compiling.
    `traced` and `detailed` fill more of each `Batch`.
    `gifts` replays each deal with cards given, and `inquiring` looks for kingmakers.
    A job pickles. Making one translates the rules, and the first `prepare` or `play` on a machine
    turns them into machine code, which takes a moment. Neither that nor compiled play holds
    the GIL.
    The first job of a version of the designer's own code waits for that, and for a second opinion.
    """

    def __init__(
        self,
        rules: RuleSet,
        bots: Bots = "heuristic",
        seed: int = 0,
        *,
        detailed: bool = False,
        traced: bool = False,
        forbid: tuple[int, str] | None = None,
        start: GameState | None = None,
        plain: bool = False,
        gifts: Gifts | None = None,
        inquiring: bool = False,
    ) -> None:
        self.bots = lineup(rules.game, bots, rules.sides.of_seat)
        game = game_for(rules.game, self.bots)
        self.seed = checked_seed(seed)
        table = laid_table(game, self.bots, self.seed)
        teach_table(rules, table, dict(enumerate(self.bots)))
        self.own = own_counts(game)
        counted = Counted(rule_titles(game), names_of(self.own))
        table.rule_rows, table.own_counts = map(len, counted)
        table.traced = traced or detailed
        self._counted = Counted(tuple(map(str, counted.rules)), counted.own)
        table.card_rows = len(rules[game.cards]) if game.cards and table.traced else 0
        if detailed:
            with guarded():
                _ask_for_details(rules, table)
        if forbid:
            player, action = forbid
            if action not in game.actions:
                hint = suggestion(action, game.actions)
                raise WorkbenchError(f'{game.name} has no action "{action}". {hint}')
            table.seats[player].forbidden = game.actions.index(action)
        if gifts is not None:
            copy_into(table.gifts, gifts)
        table.inquiring = inquiring
        if start is not None:
            table.from_position = True
            copy_into(table.start, start)

        self._setting = rules, table
        self._shapes = row_shapes(game, table, rules.players)
        self._width = sum(math.prod(shape) for shape in self._shapes.values())
        self._tree_size = tree_size(max(seat.simulations for seat in table.seats))
        self._name, self._obstacle, self._warnings = game.name, "", list[str]()
        self._native: Native | None = None
        self._is_doubted = game is rules.game and not is_shipped(game)
        if not plain:
            engine = examined = engine_for(game, counted)
            if not is_shipped(rules.game):
                if game is rules.game:
                    second_opinion.give(engine, rules, self.bots)
                else:  # It was given before the bot learnt, on the game without learners.
                    examined = engine_for(rules.game)
            self._warnings = examined.warnings or []
            try:
                self._native = engine.load(table, rules.values, self._tree_size)
            except CannotCompileError as error:
                self._obstacle = str(error)

    @property
    def compiled(self) -> bool:
        return self._native is not None and not self._native.code.fault

    @property
    def obstacle(self) -> str:
        """Why the rules run as plain Python, with the line and the cause. Empty if they compile."""
        if cause := self._native.code.fault if self._native else self._obstacle:
            return f"{self._name} runs as plain Python, which is much slower. {cause}."
        return ""

    @property
    def note(self) -> str:
        return str(self.notes({}, 0))

    def notes(self, replayed: Mapping[int, int], games: int) -> Notes:
        """For so many games, with how often each value of `Batch.replayed` came up in them."""
        warning = f"{self._name} may give wrong figures. {' '.join(self._warnings)}"
        remarks = tuple(filter(None, [warning * bool(self._warnings), self.obstacle]))
        causes = Counter[str]()
        for blame, count in replayed.items():
            if blame == _NO_MACHINE_CODE and self.compiled:
                causes["LLVM could not make machine code on a worker"] += count
            elif self._native and self.compiled:
                causes[self._native.code.explain(blame)] += count
        return Notes(remarks, games, causes)

    @property
    def fingerprint(self) -> str:
        """The same for two jobs only if they play the same games. Empty if not compiled."""
        if (native := self._native) is None:
            return ""
        parts = (x.tobytes() for x in (native.table, native.rules, native.net) if x is not None)
        return hashlib.sha256(native.code.digest.encode() + b"".join(parts)).hexdigest()

    def prepare(self, fully: bool = False) -> None:
        """Get machine code ready in this process. With `fully`, wait until it is optimised."""
        with contextlib.suppress(CannotCompileError):
            if self._native:
                self._native.code.prepare(fully)
                if self._is_doubted:
                    self._native.vouch_for_optimiser(self._width)

    def optimise_behind(self) -> None:
        """For whoever has time on their hands."""
        if self._native and self.compiled:
            self._native.code.build.optimise_behind()

    def play(self, first: int, count: int) -> Batch:
        """Play games `first` to `first + count - 1`. Threads may share a job."""
        self.prepare()
        began, parts, done = time.perf_counter(), [np.zeros((0, self._width), np.int64)], 0
        replayed = np.full(count, NONE, np.int64)
        while done < count:
            blame: int | None = _NO_MACHINE_CODE if self._native else NONE
            if self._native and self.compiled:
                played = self._native.play_games(self._width, first + done, count - done)
                parts.append(played.rows)
                done, blame = done + len(played.rows), played.blame
            if blame is not None:
                # Python raises the real error, or else gets past what stopped the compiled game.
                parts.append(self._play_plainly(first + done))
                replayed[done] = blame
                done += 1
        seconds = time.perf_counter() - began
        return Batch.from_rows(first, seconds, np.concatenate(parts), self._shapes, replayed)

    def difference(self, number: int, state: GameState, decisions: int) -> str:
        """How a compiled game differs, after so many decisions, from this state. Empty if not.

        Raises `CannotCompileError` if compiled code leaves this game to Python.
        """
        rules, laid = self._setting
        table = clone(laid)
        table.cap = decisions
        engine = engine_for(game_for(rules.game, self.bots))
        native = engine.load(table, rules.values, self._tree_size)
        played = native.play_games(self._width, number, 1)
        if played.blame is not None:
            raise CannotCompileError(native.code.explain(played.blame))
        found = soundness.differences(state, read_field(table, "state", played.table), "state")
        return next((f"{name} is {one} against {other}" for name, one, other in found), "")

    def _play_plainly(self, number: int) -> Numbers:
        rules, laid = self._setting
        table, row = clone(laid), Pile(self._width)
        tree = [Node() for _ in range(self._tree_size)]
        # In rules that compile, narration is known to change nothing.
        with driver.plainly(table, bool(self._obstacle), counted=self._counted):
            driver.play_games(rules.game, table, rules.values, tree, row, number, 1)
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
        table = object.__new__(table_class(game_for(rules.game, self.bots)))
        vars(table).update(parts)
        return rules, table

    def __getstate__(self) -> dict[str, Any]:
        state = {**vars(self), "_pickled": self._pickled}
        state.pop("_setting", None)
        if self._native and not self.compiled:
            state.update(_native=None, _obstacle=self._native.code.fault)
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
