"""One imagined future: a choice, the tree below it, a rollout, and a verdict."""

import dataclasses
from typing import Any

from workbench.kit import Dice, Game, copy_into, play, redeal, scratch
from workbench.kit.flow.playing import decide_at_once
from workbench.kit.flow.sketches import is_learnt
from workbench.kit.flow.visits import Trail
from workbench.kit.state import FIRST_BOT_STREAM, MAX_PLAYERS

from ..advice import advice, can_answer_at_once, open_choices, take_best
from ..table import LONGEST_RUN, Table
from .tree import ROOT, Node, back_up, choice_to_try, rank_to_try, visit
from .verdict import judge

RIPE = 100
"""The visits after which a guided node branches. Before that, the heuristic knows better."""


def is_guided(game: Game, table: Table) -> bool:
    """A seat that searches with a learnt bot has that bot in the heuristic's place throughout."""
    if hasattr(table.planner, "_net"):
        return game.search.guided or is_learnt(table.styles[table.state.player])
    return game.search.guided


def deal_again(table: Table, rules: Any) -> None:
    """Guess anew at all that the searching seat cannot see."""
    me = table.state.player
    copy_into(table.deal, table.state)
    redeal(table.deal, rules, me, table.minds[me].dice)


def simulate(game: Game, table: Table, rules: Any, tree: list[Node], choice: int) -> int:
    """Play a choice in the present deal, and return the share of the win for the seat's side."""
    me, future = table.state.player, table.future
    copy_into(future, table.deal)
    if is_guided(game, table):
        # The other seats' real bots, and what those remember, are not this seat's to know.
        for player in range(future.players):
            copy_into(table.imagined_minds[player], table.styles[me])
        # A plan for the rest of the move holds only for the choice that it was made for.
        mind = table.planner if choice == table.advised else table.minds[me]
        copy_into(table.imagined_minds[me], mind)
    restart_chance(game, table)
    leaf = visit(tree, ROOT, me, choice)
    advance(game, table, rules, choice)
    leaf = descend(game, table, rules, tree, leaf)
    roll_out(game, table, rules)
    shares = scratch(MAX_PLAYERS)
    judge(game, table, rules, shares)
    back_up(tree, leaf, shares)
    table.simulations += 1
    return int(shares[me])


def restart_chance(game: Game, table: Table) -> None:
    """Seed chance from the deal and the turn, so that one more roll shifts no later turn's luck."""
    future = table.future
    seed = table.deal.dice.seed ^ future.turns
    table.imagined_dice.start(seed, FIRST_BOT_STREAM + MAX_PLAYERS)
    if is_guided(game, table):
        future.seed_chance(seed)
        for player in range(future.players):
            table.imagined_minds[player].dice.start(seed, FIRST_BOT_STREAM + player)


def advance(game: Game, table: Table, rules: Any, choice: int) -> None:
    turns = table.future.turns
    play(table.future, rules, choice)
    keep_in_step(game, table, turns)


def keep_in_step(game: Game, table: Table, turns: int) -> None:
    """Random rollouts part ways at once, so only guided ones are worth it."""
    if is_guided(game, table) and table.future.turns != turns:
        restart_chance(game, table)


def goes_on(game: Game, table: Table) -> bool:
    """Every simulation stops at the same turn, however deep the tree is."""
    horizon = game.search.horizon
    return not table.future.over and (
        horizon == 0 or table.future.turns <= table.state.turns + horizon
    )


def descend(game: Game, table: Table, rules: Any, tree: list[Node], place: int) -> int:
    """Play down the tree until it gains a node or is too young to follow. Returns the last node."""
    future, choices = table.future, table.imagined_choices
    ripe = RIPE if is_guided(game, table) else 1
    while tree[place].visits > ripe and goes_on(game, table):
        player = future.player
        open_choices(future, rules, choices)
        if not is_guided(game, table):
            branch = choice = choice_to_try(tree, place, player, choices, table.imagined_dice)
        else:
            branch = rank_to_try(tree, place, player, len(choices))
            choice = ranked_choice(table, rules, branch)
        place = visit(tree, place, player, branch)
        advance(game, table, rules, choice)
    return place


def ranked_choice(table: Table, rules: Any, rank: int) -> int:
    """The imagined player's first choice, for rank 0, or their second, and so on."""
    future, choices = table.future, table.imagined_choices
    mind = table.imagined_minds[future.player]
    if rank == 0:
        return advice(table, mind, future, rules, choices) if len(choices) > 1 else choices[0]
    for _ in range(rank):
        take_best(table, mind, future, rules, choices)
    return take_best(table, mind, future, rules, choices)


def roll_out(game: Game, table: Table, rules: Any) -> None:
    future, choices, guided = table.future, table.imagined_choices, is_guided(game, table)
    table.imagined_decisions = 0
    while table.imagined_decisions < game.decision_cap and goes_on(game, table):
        table.imagined_decisions += 1
        table.imagined_turns, trail = future.turns, Trail()
        if not guided or can_answer_at_once(table.imagined_minds[future.player]):
            decide_at_once(future, choices, Rollout(game, table), trail)
        if not trail.resuming:
            keep_in_step(game, table, table.imagined_turns)
            continue
        open_choices(future, rules, choices)
        if guided:
            advance(game, table, rules, ranked_choice(table, rules, 0))
        else:
            advance(game, table, rules, choices[table.imagined_dice.below(len(choices))])


@dataclasses.dataclass(frozen=True)
class Rollout:
    """The `Steward` of an imagined future. Every seat in it has the same sort of bot."""

    game: Game
    table: Table

    def mind(self) -> Any:
        table = self.table
        return table.imagined_minds[table.future.player] if is_guided(self.game, table) else None

    def dice(self) -> Dice:
        return self.table.imagined_dice

    def wants_details(self) -> bool:
        return False

    def note(self, choice: int, square: int, action: str) -> None:
        pass

    def goes_on(self, has_method: bool) -> bool:
        game, table, made = self.game, self.table, self.table.imagined_decisions
        if not table.runs_on or made % LONGEST_RUN == 0 or made >= game.decision_cap:
            return False
        if not (goes_on(game, table) and (has_method or self.mind() is None)):
            return False
        keep_in_step(game, table, table.imagined_turns)
        table.imagined_decisions, table.imagined_turns = made + 1, table.future.turns
        return True
