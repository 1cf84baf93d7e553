"""The further measures that the report takes of a run, as columns beside the usual ones."""

import dataclasses
import functools
from collections.abc import Iterator

import numpy as np

from workbench.balance.stats.measures import WHOLE_WIN, Column, Layout, Measure, endings, was_won
from workbench.engine.batch.outcomes import Batch, Numbers
from workbench.engine.bots.table import MAX_CELLS
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.gamecode.guard import guarded

QUARTERS = 4
SEAT_WINS = Measure("wins", "Wins", "The share of games won, with a shared win split.", rate=True)
SHARE_OF_WINS = Measure("share", "Wins", "The share of the games that anyone won.", rate=True)
"""Draws do not move it, so that an even share is always one in the number of sides."""
FINISHED_MOVES = Measure("finished_moves", "Moves", "The mean moves of the games that finished.")


@dataclasses.dataclass(frozen=True)
class OneSeat(Layout):
    """The wins of one seat's side under a name that all share, so that rotated runs add up."""

    seat: int = 0

    @property
    def columns(self) -> tuple[Column, ...]:
        wins = Column(SEAT_WINS, lambda _, shares: shares[self.seat], scale=WHOLE_WIN)
        share = dataclasses.replace(wins, measure=SHARE_OF_WINS, cases=was_won)
        return wins, share, *endings(self.sides)


@dataclasses.dataclass(frozen=True)
class Census(Layout):
    """A detailed run with each action, rule, card and cell, named by kind and place: `rule_3`."""

    actions: int = 0
    rules: int = 0
    cards: int = 0
    cells: tuple[int, ...] = ()
    presence: bool = False

    @classmethod
    def taken_of(cls, rules: RuleSet, mapped: bool) -> "Census":
        game = rules.game
        with guarded():
            cells = game.board(rules.values).cells if game.board and mapped else {}
        return cls(
            **vars(Layout.of(rules, details=True)),
            actions=len(game.actions),
            rules=len(game.named_rules or ()),
            cards=len(rules[game.cards]) if game.cards else 0,
            cells=tuple(cell for cell in cells if cell < MAX_CELLS),
            presence=game.presence is not None,
        )

    @property
    def columns(self) -> tuple[Column, ...]:
        return _with_counts(self, super().columns)


@functools.lru_cache(maxsize=16)
def _with_counts(census: Census, usual: tuple[Column, ...]) -> tuple[Column, ...]:
    columns = [*usual, *map(_action, range(census.actions)), *map(_rule, range(census.rules))]
    columns += map(_card, range(census.cards))
    columns.append(Column(FINISHED_MOVES, lambda games, _: games.moves, lambda games: games.over))
    if census.score_title and not census.sides.together:
        columns += map(_settled_in, range(QUARTERS))
    for cell in census.cells:
        columns += _cell(cell, census.presence)
    return tuple(columns)


def _named(kind: str, place: int, rate: bool = False) -> Measure:
    return Measure(f"{kind}_{place}", "", "", rate)


def _action(place: int) -> Column:
    return Column(_named("action", place), lambda games, _: games.actions[:, :, place].sum(axis=1))


def _rule(place: int) -> Column:
    return Column(_named("rule", place, True), lambda games, _: games.rules[:, place].clip(0, 1))


def _card(place: int) -> Column:
    return Column(_named("card", place), lambda games, _: games.cards[:, place])


def _settled_in(quarter: int) -> Column:
    def value(games: Batch, _: Numbers) -> Numbers:
        reached = (QUARTERS * games.settled - 1) // np.maximum(games.rounds, 1)
        return np.where(np.minimum(reached, QUARTERS - 1) == quarter, 1, 0)

    return Column(_named("settled", quarter, True), value, was_won)


def _cell(cell: int, presence: bool) -> Iterator[Column]:
    def holders(games: Batch) -> Numbers:
        """By game and player: 1 for the one who has more on the cell than anyone else."""
        held = games.presence[:, :, cell]
        most = (held == held.max(axis=1, keepdims=True)) & (held > 0)
        return np.where(most & (most.sum(axis=1, keepdims=True) == 1), 1, 0)

    yield Column(_named("played", cell), lambda games, _: games.activity[:, cell])
    if presence:
        yield Column(
            _named("winners", cell),
            lambda games, shares: (games.presence[:, :, cell].T * shares).sum(axis=0),
            was_won,
            WHOLE_WIN,
        )
        yield Column(
            _named("holder", cell, True),
            lambda games, shares: (holders(games).T * shares).sum(axis=0),
            lambda games: holders(games).sum(axis=1),
            WHOLE_WIN,
        )
