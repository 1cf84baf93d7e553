"""The driver and a game's rules compiled together, and the memory that they run in."""

import dataclasses
import functools
import operator
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from workbench.compiler import Call, CannotCompileError, Code, Program, lent
from workbench.compiler.native.optimiser import QUICK, VECTORISED
from workbench.compiler.translate.builtin import pauses
from workbench.compiler.values import memory, paused
from workbench.compiler.values.inference import struct_of
from workbench.compiler.values.kinds import SCRATCH, Ref
from workbench.compiler.values.memory import Words
from workbench.compiler.values.scalars import INT
from workbench.compiler.values.shapes import VECTOR_HEADER, Known, Parts, Vector, words
from workbench.compiler.values.spelling import spelt
from workbench.errors import CancelledError, WorkbenchError
from workbench.gamecode import guard
from workbench.gamecode.guard import guarded
from workbench.kit import Bot, Game, Parameters, Record
from workbench.kit.narration import Counted

from . import driver, practice
from .learnt.minds import learns
from .learnt.net import LAID
from .own_counts import names_of, own_counts
from .reading import rule_titles
from .referee import Referee
from .search import Node
from .search.simulation import Rollout
from .seats import styles
from .table import Table, table_class

R = TypeVar("R", bound=Record)
_MOST_GAMES_A_CALL = 1_000_000
_WITNESSES = 3


@dataclasses.dataclass(frozen=True)
class Played:
    """A row for each game up to the first that failed, and the table as it was left."""

    rows: Words
    table: Words
    blame: int | None
    """What `Code.explain` turns into the failure's line and cause. None if no game failed."""


@dataclasses.dataclass(frozen=True)
class Native:
    """Compiled code with a laid table and the rules' values. It pickles without the game."""

    code: Code
    table: Words
    rules: Words
    spellings: Words
    tree_size: int
    progress: tuple[int, int]
    """Where the table counts its decisions and its simulations."""
    net: Words | None
    """The weights of the learnt bots at the table."""

    def vouch_for_optimiser(self, width: int) -> None:
        """The second opinion may have met only quick code, so the two codes play a few games."""
        build = self.code.build
        if not build.is_vouched_for and build.is_optimised(best := self.code.prepare()):
            rows = (
                self.play_games(width, 0, _WITNESSES, engine=engine).rows.tolist()
                for engine in (best, build.engine(QUICK))
            )
            if operator.ne(*rows):
                build.keep_to_quick_code()
            build.is_vouched_for = True

    def play_games(
        self, width: int, first: int, count: int, patience: float = 0, engine: Any = None
    ) -> Played:
        count = min(count, _MOST_GAMES_A_CALL)
        table, rows = self.table.copy(), memory.empty_vector(INT, width * count)
        call = Call(self.code, self.spellings, self.net, engine)
        decisions, simulations = self.progress
        with guard.playing(
            lambda: (rows[0], table[simulations]), lambda: table[decisions], patience, call
        ):
            done = call.run("play_games", table, self.rules, self.tree(), rows, first, count)
        whole = rows[VECTOR_HEADER:][: rows[0] // width * width].reshape(-1, width)
        return Played(whole, table, call.blame if done is None else None)

    def decide(self, table: Table) -> tuple[int, list[Node]] | None:
        """A search's choice and its tree. The bot and its choices are copied back to `table`."""
        laid, tree = self.table.copy(), self.tree()
        call = Call(self.code, self.spellings, self.net)
        with guarded(progress=lambda: laid[self.progress[1]], machine=call):
            choice = call.run("decide", laid, self.rules, tree)
        if choice is None:
            return None
        for name in ("minds", "choices"):
            read_field(table, name, laid)
        return choice, _StoredTree(tree)

    def foresee(self, bot: type[Bot], most: int) -> list[tuple[int, Callable[[], Bot]]]:
        """The next choices, up to any failure, each with a way to have the bot that made it."""
        laid, shape = self.table.copy(), struct_of(bot)
        choices, minds = memory.empty_vector(INT, most), memory.empty_vector(shape, most, most)
        call = Call(self.code, self.spellings, self.net)
        with guarded(progress=lambda: choices[0], machine=call):
            call.run("foresee", laid, self.rules, self.tree(), choices, minds)
        return [
            (choice, functools.partial(_item_of, bot, minds, place))
            for place, choice in enumerate(memory.items(choices))
        ]

    def tree(self) -> Words:
        return memory.empty_vector(struct_of(Node), self.tree_size, self.tree_size)


def read_field(table: Table, name: str, laid: Words) -> Any:
    """Make a record or a list of the table what compiled code has left there, and return it."""
    at, shape = struct_of(type(table)).fields[name]
    memory.read_into(getattr(table, name), shape, laid[at:])
    return getattr(table, name)


class _StoredTree(list[Node]):
    """Reads a node from compiled memory only when it is asked for."""

    def __init__(self, stored: Words) -> None:
        self._stored = stored

    def __len__(self) -> int:
        return int(self._stored[0])

    def __getitem__(self, place: int) -> Node:  # type: ignore[override]
        return _item_of(Node, self._stored, place)


def _item_of(cls: type[R], vector: Words, place: int) -> R:
    record, shape = cls(), struct_of(cls)
    memory.read_into(record, shape, vector[VECTOR_HEADER + place * words(shape) :])
    return record


@dataclasses.dataclass(eq=False)
class Engine:
    """One version of a game's code: its machine `code`, or else the `obstacle` to having any."""

    program: Program
    code: Code | None
    obstacle: str = ""
    runs_on: bool = False
    """As `Table.runs_on`."""
    warnings: list[str] | None = None
    """What the second opinion found wrong with the rules. None until it has been given."""
    lock: threading.Lock = dataclasses.field(default_factory=threading.Lock)
    _last_values: tuple[Parameters, Words, list[Any]] | None = None
    """Values never change, and a match brings the same ones to each of its searches."""

    def load(self, table: Table, rules: Parameters, tree_size: int) -> Native:
        """Raises `CannotCompileError` if these rules have to run as plain Python."""
        if (code := self.code) is None or code.fault:
            raise CannotCompileError(code.fault if code else self.obstacle)
        shape, (laid, found) = struct_of(type(table)), _packed(table)
        if (last := self._last_values) is None or last[0] is not rules:
            last = self._last_values = rules, *_packed(rules)
        values, found = last[1], found + last[2]
        for name in ("start", "state"):
            paused.put_frames(getattr(table, name), laid[shape.fields[name][0] :], values)
        laid[shape.fields["runs_on"][0]] = self.runs_on
        progress = shape.fields["decisions"][0], shape.fields["simulations"][0]
        spellings = spelt(x for x in found if self.program.spells and isinstance(x, str))
        net = None if lent(table) is None else lent(table).laid()
        return Native(code, laid, values, spellings, tree_size, progress, net)


def _packed(whole: Table | Parameters) -> tuple[Words, list[Any]]:
    """With the words and steps that are in it."""
    found = list[Any]()
    return _or_refused(lambda: memory.pack(struct_of(type(whole)), whole, found.append)), found


_engines: dict[Game, Engine] = {}
_translating: dict[Game, threading.Lock] = {}


def engine_for(game: Game, counted: Counted | None = None) -> Engine:
    """The game translated, anew if any function or constant that it uses has been redefined.

    Whoever reads what is `counted` names it, as a line that never runs may have been edited too.
    """
    with _translating.setdefault(game, threading.Lock()):
        last = _engines[game].program if game in _engines else None
        other_counts = last and counted and counted != (last.counted, last.own)
        if last is None or other_counts or not last.lookups.unchanged():
            rules, own = counted or (rule_titles(game), names_of(own_counts(game)))
            bot, members = type(styles(game)["heuristic"]), (Known(game), _table_kind(game))
            stewards = Parts(members, Referee), Parts(members, Rollout)
            program = Program(rules, game, bot, own, Ref(LAID), stewards)
            try:
                code = _or_refused(lambda: _translated(game, program))
                _engines[game] = Engine(program, code, runs_on=pauses.can_be_skipped(program))
            except CannotCompileError as error:
                _engines[game] = Engine(program, None, str(error))
            program.tidy_up()
        return _engines[game]


def engine_at_hand(game: Game) -> Engine | None:
    """One that can play without any wait, and whose code is still the game's."""
    engine = _engines.get(game)
    is_ready = engine and engine.code and engine.code.build.is_loaded
    return engine if engine and is_ready and engine.program.lookups.unchanged() else None


def _table_kind(game: Game) -> Ref:
    return Ref(struct_of(table_class(game)))


def _translated(game: Game, program: Program) -> Code:
    tree, pile = Ref(Vector(struct_of(Node)), field=SCRATCH), Ref(Vector(INT), field=SCRATCH)
    shared = Known(game), _table_kind(game), Ref(struct_of(game.rules)), tree
    program.entry(driver.play_games, [*shared, pile, INT, INT])
    program.entry(driver.decide, shared)
    minds = Ref(Vector(struct_of(program.bot)), field=SCRATCH)
    program.entry(driver.foresee, [*shared, pile, minds])
    if learns(game):
        program.entry(practice.practise, [*shared, *[pile] * 4, INT, INT, INT])
    text = program.text() + VECTORISED * learns(game)
    return Code(text, program.context_words, program.sites, hurried=not learns(game))


def _or_refused(work: Callable[[], Any]) -> Any:
    """Whatever goes wrong on the way to machine code, plain Python may still play the game."""
    try:
        with guarded(seconds=120):
            try:
                return work()
            except CannotCompileError as error:
                raise WorkbenchError(error.listing()) from None
    except CancelledError:
        raise
    except WorkbenchError as error:
        raise CannotCompileError(str(error).removesuffix(".")) from error
