"""Writes down each simulated game as a row of numbers, which `batch.outcomes` reads."""

from typing import Any

from workbench.kit import NONE, Game, Pile, fill
from workbench.kit.dice import scramble
from workbench.kit.rule_counts import (
    COUNT_WORDS,
    COUNTED_ROUNDS,
    FIRST_ROUND,
    FIRST_SEAT,
    IN_ALL,
    take_card_count,
    take_own,
    take_rule_count,
)

from ..gifts.schedule import most_a_game
from .fortunes import all_lost, captain, has_won, score_of, side_mean
from .kingmaking import FINDINGS
from .table import MAX_ROUNDS, Table

Shapes = dict[str, tuple[int, ...]]


_FOR_THE_GAME = ("over", "lost", "turns", "rounds", "moves", "decisions", "simulations")
_FOR_EACH_PLAYER = ("winners", "scores", "starts")


def row_names(players: int) -> list[str]:
    """Each number of a row without own counts, traces or details."""
    return [*_FOR_THE_GAME, *(f"{name}[{x}]" for name in _FOR_EACH_PLAYER for x in range(players))]


def row_shapes(game: Game, table: Table, players: int) -> Shapes:
    """The parts of a row, in the order in which the driver adds them."""
    shapes: Shapes = dict.fromkeys(_FOR_THE_GAME, ())
    shapes |= dict.fromkeys(_FOR_EACH_PLAYER, (players,))
    shapes |= {"counts": (table.own_counts,), "seat_counts": (players, table.own_counts)}
    if table.traced:
        shapes |= {
            "course": (),
            "rules": (table.rule_rows,),
            "cards": (table.card_rows,),
        }
    if table.detailed:
        cells = len(table.activity)
        shapes["seat_cards"] = players, table.card_rows
        shapes |= dict.fromkeys(("lead_changes", "halfway_leader", "settled"), ())
        shapes |= {
            "presence": (players, cells if game.presence else 0),
            "activity": (cells,),
            "actions": (players, len(game.actions)),
            "round_counts": (table.own_counts, COUNTED_ROUNDS),
        }
    shapes["gifts"] = most_a_game(table.gifts), 2
    shapes["kingmaker"] = (len(FINDINGS) * table.inquiring,)
    return shapes


def begin_record(table: Table) -> None:
    table.decisions = table.simulations = table.course = 0
    table.leaders.clear()
    fill(table.activity, 0)
    fill(table.actions, 0)


def note_choice(game: Game, table: Table, player: int, cell: int, action: str) -> None:
    if 0 <= cell < len(table.activity):
        table.activity[cell] += 1
    if len(game.actions) > 0 and action:
        table.actions[player * len(game.actions) + game.actions.index(action)] += 1


def note_course(table: Table, player: int, choice: int) -> None:
    table.course = scramble(table.course ^ choice) ^ player


def note_leader(game: Game, table: Table, rules: Any) -> None:
    leader, best = 0, side_mean(score_of, game, table.state, rules, 0)
    for player in range(1, table.state.players):
        score = side_mean(score_of, game, table.state, rules, player)
        if score >= best and captain(game, rules, player) == player:
            leader, best = player if score > best else NONE, score
    if len(table.leaders) < MAX_ROUNDS:
        table.leaders.add(leader)


def write_row(game: Game, table: Table, rules: Any, row: Pile) -> None:
    state = table.state
    row.add(state.over and not state.unfinished)
    row.add(all_lost(game, state, rules))
    row.add(state.turns)
    row.add(state.rounds)
    row.add(state.moves)
    row.add(table.decisions)
    row.add(table.simulations)
    for player in range(state.players):
        row.add(has_won(game, state, rules, player))
    for player in range(state.players):
        row.add(score_of(game, state, rules, player))
    for player in range(state.players):
        row.add(0 if game.start is None else game.start.kind(state, rules, player))
    for count in range(table.own_counts):
        row.add(take_own(count * COUNT_WORDS + IN_ALL))
    for player in range(state.players):
        for count in range(table.own_counts):
            row.add(take_own(count * COUNT_WORDS + FIRST_SEAT + player))
    if table.traced:
        write_uses(table, row)
    if table.detailed:
        note_leader(game, table, rules)
        write_lead(game, table, rules, row)
        write_counts(game, table, rules, row)


def write_uses(table: Table, row: Pile) -> None:
    row.add(table.course)
    for rule in range(table.rule_rows):
        row.add(take_rule_count(rule))
    first = len(row)
    for card in range(table.card_rows):
        row.add(take_card_count(card, NONE))
    for player in range(table.state.players):
        for card in range(table.card_rows):
            uses = take_card_count(card, player)
            row[first + card] += uses
            if table.detailed:
                row.add(uses)


def write_lead(game: Game, table: Table, rules: Any, row: Pile) -> None:
    changes, latest, settled = 0, NONE, 1
    for ended, leader in enumerate(table.leaders, 1):
        if leader == NONE or not has_won(game, table.state, rules, leader):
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
    for count in range(table.own_counts):
        for place in range(COUNTED_ROUNDS):
            row.add(take_own(count * COUNT_WORDS + FIRST_ROUND + place))
