"""What is recorded of each simulated game: written as a row of numbers, read back as arrays."""

import dataclasses
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.gamecode.rule_counts import take_card_count, take_rule_count
from workbench.kit import NONE, Game, Pile, fill
from workbench.kit.steps import action_of, square_of

from .table import MAX_ROUNDS, Table

Numbers = NDArray[np.int64]
Shapes = dict[str, tuple[int, ...]]


@dataclasses.dataclass(frozen=True)
class Batch:
    """Consecutive games. Every array has one entry a game, and players count from 0.

    The arrays from `lead_changes` on are empty unless the job was `detailed`.
    """

    first: int
    seconds: float
    """Spent playing."""

    over: Numbers
    """0 for a game that was stopped unfinished."""
    turns: Numbers
    rounds: Numbers
    moves: Numbers
    decisions: Numbers
    simulations: Numbers
    winners: Numbers
    """By player: 1 for each who won or shared the win."""
    scores: Numbers
    starts: Numbers
    """By player: a place in the names of the game's `start`."""
    replayed: Numbers
    """Why the game was played again in Python, for `Job.notes` to explain. Otherwise NONE."""

    lead_changes: Numbers
    """The lead is the highest score, looked at as each round ends and as the game does."""
    halfway_leader: Numbers
    """NONE if the lead was shared."""
    settled: Numbers
    """The round from whose end on a winner always led."""
    presence: Numbers
    """By player and cell."""
    activity: Numbers
    """By cell."""
    actions: Numbers
    """By player and by the game's `actions`."""
    rules: Numbers
    """By the game's `named_rules`."""
    cards: Numbers
    """By row of the game's `cards`."""

    def __len__(self) -> int:
        return len(self.over)

    @classmethod
    def from_rows(
        cls, first: int, seconds: float, rows: Numbers, shapes: Shapes, replayed: Numbers
    ) -> "Batch":
        arrays = dict.fromkeys(_ARRAYS, np.zeros((len(rows), 0), np.int64)) | {"replayed": replayed}
        at = 0
        for name, shape in shapes.items():
            width = int(np.prod(shape))
            arrays[name] = rows[:, at : at + width].reshape(len(rows), *shape)
            at += width
        return cls(first, seconds, **arrays)

    @classmethod
    def joined(cls, batches: Sequence["Batch"]) -> "Batch":
        arrays = {name: np.concatenate([getattr(b, name) for b in batches]) for name in _ARRAYS}
        return cls(batches[0].first, sum(batch.seconds for batch in batches), **arrays)


_ARRAYS = [field.name for field in dataclasses.fields(Batch)][2:]
_FOR_THE_GAME = ("over", "turns", "rounds", "moves", "decisions", "simulations")
_FOR_EACH_PLAYER = ("winners", "scores", "starts")


def row_names(players: int) -> list[str]:
    """Each number of a row without details."""
    return [*_FOR_THE_GAME, *(f"{name}[{x}]" for name in _FOR_EACH_PLAYER for x in range(players))]


def row_shapes(game: Game, table: Table, players: int) -> Shapes:
    """The parts of a row, in the order in which `write_row` adds them."""
    shapes: Shapes = dict.fromkeys(_FOR_THE_GAME, ())
    shapes |= dict.fromkeys(_FOR_EACH_PLAYER, (players,))
    if table.detailed:
        cells = len(table.activity)
        shapes |= dict.fromkeys(("lead_changes", "halfway_leader", "settled"), ())
        shapes |= {
            "presence": (players, cells if game.presence else 0),
            "activity": (cells,),
            "actions": (players, len(game.actions)),
            "rules": (len(game.named_rules or ()),),
            "cards": (table.card_rows,),
        }
    return shapes


def begin_record(table: Table) -> None:
    table.decisions = table.simulations = 0
    table.leaders.clear()
    fill(table.activity, 0)
    fill(table.actions, 0)


def note_choice(game: Game, table: Table, rules: Any, choice: int) -> None:
    state = table.state
    cell = square_of(state, rules, choice)
    if 0 <= cell < len(table.activity):
        table.activity[cell] += 1
    if len(game.actions) > 0 and (action := action_of(state, rules, choice)):
        table.actions[state.player * len(game.actions) + game.actions.index(action)] += 1


def score_of(game: Game, state: Any, rules: Any, player: int) -> int:
    """A player's score. In a game without scores, a winner has 1."""
    if game.score is None:
        return int(state.winners[player])
    return int(game.score(state, rules, player))


def note_leader(game: Game, table: Table, rules: Any) -> None:
    leader, best = 0, score_of(game, table.state, rules, 0)
    for player in range(1, table.state.players):
        score = score_of(game, table.state, rules, player)
        if score >= best:
            leader, best = player if score > best else NONE, score
    if len(table.leaders) < MAX_ROUNDS:
        table.leaders.add(leader)


def write_row(game: Game, table: Table, rules: Any, row: Pile) -> None:
    state = table.state
    row.add(state.over and not state.unfinished)
    row.add(state.turns)
    row.add(state.rounds)
    row.add(state.moves)
    row.add(table.decisions)
    row.add(table.simulations)
    for player in range(state.players):
        row.add(state.winners[player])
    for player in range(state.players):
        row.add(score_of(game, state, rules, player))
    for player in range(state.players):
        row.add(0 if game.start is None else game.start.kind(state, rules, player))
    if table.detailed:
        note_leader(game, table, rules)
        write_lead(table, row)
        write_counts(game, table, rules, row)


def write_lead(table: Table, row: Pile) -> None:
    changes, latest, settled = 0, NONE, 1
    for ended, leader in enumerate(table.leaders, 1):
        if leader == NONE or not table.state.winners[leader]:
            settled = min(ended + 1, len(table.leaders))
        if leader != NONE:
            changes += latest != NONE and leader != latest
            latest = leader
    row.add(changes)
    row.add(table.leaders[(len(table.leaders) - 1) // 2])
    row.add(settled)


def write_counts(game: Game, table: Table, rules: Any, row: Pile) -> None:
    if game.presence is not None:
        for player in range(table.state.players):
            for cell in range(len(table.activity)):
                on_board = table.on_board[cell]
                row.add(game.presence.value(table.state, rules, player, cell) if on_board else 0)
    for count in table.activity:
        row.add(count)
    for count in table.actions:
        row.add(count)
    if game.named_rules is not None:
        for rule in game.named_rules:
            row.add(take_rule_count(rule))
    for card in range(table.card_rows):
        row.add(take_card_count(card))
