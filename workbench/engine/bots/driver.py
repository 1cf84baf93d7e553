"""Bots playing whole games. Like the rules, this code runs both as it is and compiled."""

import contextlib
from collections.abc import Iterator
from typing import Any

from workbench.errors import RuleError
from workbench.gamecode import guard
from workbench.kit import NONE, Game, Pile, copy_into, play, redeal
from workbench.kit.dice import scramble
from workbench.kit.flow.playing import decide_at_once, decision_name
from workbench.kit.flow.visits import Trail
from workbench.kit.narration import Counted, Tally, current_tally
from workbench.kit.rule_counts import count_rules, follow, narrate, note_mover
from workbench.kit.secrets import ANY_PLAYER
from workbench.kit.state import FIRST_BOT_STREAM, MAX_PLAYERS
from workbench.kit.steps import action_of, square_of

from ..gifts.giving import hand_over
from ..gifts.schedule import plan_gifts, write_gifts
from .advice import advice, open_choices
from .kingmaking import inquire
from .referee import Referee
from .rows import begin_record, write_row
from .search import Node, search
from .seats import Method
from .table import LONGEST_RUN, Table

_POSITION_STREAM = FIRST_BOT_STREAM + MAX_PLAYERS


def game_seed(seed: int, number: int) -> int:
    """The seed of one game of a run, which does not depend on who plays the others."""
    return scramble(scramble(seed) ^ number)


@contextlib.contextmanager
def plainly(
    table: Table, narrates: bool, patience: float = 0, counted: Counted | None = None
) -> Iterator[None]:
    """For running this module as plain Python. `narrates` has real moves run as when stepped."""
    token = current_tally.set(Tally(narrates=narrates, counted=counted))
    try:
        with guard.playing(lambda: table.simulations, lambda: table.decisions, patience):
            yield
    finally:
        current_tally.reset(token)


def play_games(
    game: Game, table: Table, rules: Any, tree: list[Node], rows: Pile, first: int, count: int
) -> None:
    """Play `count` games, and add a row of numbers for each."""
    for number in range(first, first + count):
        begin_record(table)
        seed = game_seed(table.seed, number // table.gifts.replays)
        deal(game, table, rules, seed)
        plan_gifts(table.gifts, rules.players, seed, number)
        play_out(game, table, rules, tree)
        write_row(game, table, rules, rows)
        write_gifts(table.gifts, rows)
        if table.inquiring:
            inquire(
                game, table, rules, seed, deal, lambda: play_out(game, table, rules, tree), rows
            )


def deal(game: Game, table: Table, rules: Any, seed: int) -> None:
    state = table.state
    copy_into(state, table.start)
    follow(state)
    if table.from_position:
        table.dice.start(seed, _POSITION_STREAM)
        redeal(state, rules, ANY_PLAYER, table.dice)
    else:
        note_mover(NONE)
        count_rules(table.traced)
        narrate(True)
        set_up(game, state, rules, seed)
        narrate(False)
        count_rules(False)
    for player in range(state.players):
        copy_into(table.minds[player], table.styles[player])
        table.minds[player].dice.start(seed, FIRST_BOT_STREAM + player)


def set_up(game: Game, state: Any, rules: Any, seed: int) -> None:
    state.players = rules.players
    state.seed_chance(seed)
    game.setup(state, rules)


def play_out(game: Game, table: Table, rules: Any, tree: list[Node]) -> None:
    state, referee = table.state, Referee(game, table)
    while not state.over and table.decisions < table.cap:
        if table.gifts.owed:
            hand_over(game, table.gifts, state, rules)
        referee.begin()
        table.run = LONGEST_RUN * table.runs_on
        if not played_at_once(game, table):
            choice, cell, action = decide(game, table, rules, tree), NONE, ""
            if table.detailed:
                cell, action = square_of(state, rules, choice), action_of(state, rules, choice)
            referee.note(choice, cell, action)
            play(state, rules, choice)
        referee.end(rules)


def foresee(
    game: Game, table: Table, rules: Any, tree: list[Node], choices: Pile, minds: list[Any]
) -> None:
    """Play on from the table's state. Note each choice, and the bot as that choice left it."""
    while not table.state.over and len(choices) < len(minds):
        player, table.cap = table.state.player, table.decisions + 1
        play_out(game, table, rules, tree)
        copy_into(minds[len(choices)], table.minds[player])
        choices.add(table.choice)


def played_at_once(game: Game, table: Table) -> bool:
    """What `decide` and `play` do, in one visit to rules in order, if the seat needs no more."""
    referee, trail = Referee(game, table), Trail()
    if referee.answers_at_once():
        decide_at_once(table.state, table.choices, referee, trail)
    if trail.resuming and trail.advised:
        raise RuleError(_not_allowed(table.state, trail.advice))
    return not trail.resuming


def _not_allowed(state: Any, choice: int) -> str:
    return f"A bot chose {choice}, which {decision_name(state)} does not allow."


def decide(game: Game, table: Table, rules: Any, tree: list[Node]) -> int:
    """The choice of the bot whose decision it is."""
    state, choices = table.state, table.choices
    seat, mind = table.seats[state.player], table.minds[state.player]
    open_choices(state, rules, choices)
    if seat.forbidden != NONE:
        drop_action(game, table, rules, seat.forbidden)
    if len(choices) == 1:
        return choices[0]
    if seat.method == Method.RANDOM:
        return choices[int(mind.dice.below(len(choices)))]
    if seat.method == Method.SEARCH:
        return search(game, table, rules, tree)
    choice = advice(table, mind, state, rules, choices)
    if choice not in choices and seat.forbidden != NONE:
        return choices[0]
    if choice not in choices:
        raise RuleError(_not_allowed(state, choice))
    return choice


def drop_action(game: Game, table: Table, rules: Any, action: int) -> None:
    if len(game.actions) == 0:
        return
    kept = table.imagined_choices
    kept.clear()
    for choice in table.choices:
        if action_of(table.state, rules, choice) != game.actions[action]:
            kept.add(choice)
    if len(kept) > 0:
        copy_into(table.choices, kept)
