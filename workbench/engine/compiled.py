"""The driver and a game's rules compiled together, and the memory that they run in."""

import dataclasses
import threading

from workbench.kit import Game, GameState, Parameters

from . import driver
from .compiler import CannotCompileError, Code, Program, memory
from .compiler.kinds import INT, VECTOR_HEADER, Known, Ref, Struct, Vector, words
from .compiler.memory import Words
from .compiler.shapes import struct_of
from .guard import guarded
from .search import Node
from .table import Table, table_class

_MOST_GAMES_A_CALL = 1_000_000


@dataclasses.dataclass(frozen=True)
class Native:
    """Compiled code with a laid table and the rules' values. It pickles without the game."""

    code: Code
    table: Words
    rules: Words
    tree_size: int

    def play_games(self, width: int, first: int, count: int) -> tuple[Words, Words]:
        """A row for each game up to the first that fails, and the table as it was left."""
        count = min(count, _MOST_GAMES_A_CALL)
        table, rows = self.table.copy(), memory.empty_vector(INT, width * count)
        self.code.call("play_games", table, self.rules, self._tree(), rows, first, count)
        whole_rows = rows[0] // width
        return rows[VECTOR_HEADER:][: whole_rows * width].reshape(whole_rows, width), table

    def decide(self, table: Table) -> tuple[int, list[Node]] | None:
        """A search's choice and its tree. The bot's dice and choices are copied back to `table`."""
        laid, tree = self.table.copy(), self._tree()
        choice = self.code.call("decide", laid, self.rules, tree)
        if choice is None:
            return None
        shape, player = struct_of(type(table)), table.state.player
        mind = struct_of(type(table.minds[player]))
        at = shape.fields["minds"][0] + player * mind.words
        memory.read_into(table.minds[player], mind, laid[at:])
        table.choices.clear()
        for legal in memory.items(laid[shape.fields["choices"][0] :]):
            table.choices.add(legal)
        return choice, _StoredTree(tree)

    def difference(self, game: Game, width: int, number: int, state: GameState) -> str:
        """Where the state after a compiled game differs from this one. Empty if nowhere."""
        rows, table = self.play_games(width, number, 1)
        if len(rows) == 0:
            return "the compiled game failed a check, such as a negative index or an overflow"
        at, shape = struct_of(table_class(game)).fields["state"]
        found = memory.differences(shape, memory.pack(shape, state), table[at:], "state")
        return next(found, "")

    def _tree(self) -> Words:
        return memory.empty_vector(struct_of(Node), self.tree_size, self.tree_size)


class _StoredTree(list[Node]):
    """Reads a node from compiled memory only when it is asked for."""

    def __init__(self, stored: Words) -> None:
        self._stored = stored

    def __len__(self) -> int:
        return int(self._stored[0])

    def __getitem__(self, place: int) -> Node:  # type: ignore[override]
        node, shape = Node(), struct_of(Node)
        memory.read_into(node, shape, self._stored[VECTOR_HEADER + place * words(shape) :])
        return node


@dataclasses.dataclass(frozen=True)
class Engine:
    """A game's `code`, or else a `note` of why it runs as plain Python."""

    program: Program
    code: Code | None
    note: str = ""

    def load(self, table: Table, rules: Parameters, tree_size: int) -> Native | None:
        if self.code is None:
            return None
        with guarded():
            laid, values = (memory.pack(struct_of(type(x)), x) for x in (table, rules))
        return Native(self.code, laid, values, tree_size)


_engines: dict[Game, Engine] = {}
_translating = threading.Lock()


def engine_for(game: Game) -> Engine:
    """The game translated, anew if any function or constant that it uses has been redefined."""
    with _translating:
        if game not in _engines or not _engines[game].program.lookups.unchanged():
            _engines[game] = _translate(game)
        return _engines[game]


def _translate(game: Game) -> Engine:
    program = Program(tuple(game.named_rules or ()))
    with guarded(seconds=300):
        try:
            table: Struct = struct_of(table_class(game))
            shared = (
                Known(game),
                Ref(table),
                Ref(struct_of(game.rules)),
                Ref(Vector(struct_of(Node))),
            )
            program.entry(driver.play_games, [*shared, Ref(Vector(INT)), INT, INT])
            program.entry(driver.decide, shared)
        except CannotCompileError as error:
            where = f"{error.where}: " if error.where else ""
            note = f"{game.name} runs as plain Python, which is much slower. {where}{error}."
            return Engine(program, None, note)
    return Engine(program, Code(program.text(), program.context_words))
