"""Which bot sits in each seat."""

import enum
import functools
import re
from collections.abc import Mapping, Sequence
from typing import Any, get_args

from workbench.errors import WorkbenchError, suggestion
from workbench.kit import (
    NONE,
    Bot,
    Dice,
    Game,
    Record,
    Tabletop,
    copy_into,
    legal_choices,
    play,
    plural,
    scratch_pile,
)
from workbench.kit.bots import MAX_CHOICES, STYLE_WORDS
from workbench.kit.parameters import about, readable
from workbench.kit.state import MAX_PLAYERS

from .fortunes import all_lost, captain, count_sides, has_won, score_of, side_mean
from .recipes import LEARNT, recipe_in
from .weights import reweighted, weights_in, weights_in_words

Bots = str | Sequence[str]
MOST_SIMULATIONS = 1_000_000
GUIDED_SIMULATIONS = 100
"""Of "search:learnt", whose rollouts cost many times the heuristic's."""
_WIN = 10**9
_LONGEST_MOVE = 50


class Method(enum.IntEnum):
    RANDOM = 0
    STYLE = 1
    SEARCH = 2


class Seat(Record):
    method: Method
    simulations: int
    forbidden: int = NONE
    """The place in the game's `actions` of one that this seat avoids whenever it can."""


@functools.cache
def styles(game: Game) -> Mapping[str, Bot]:
    """The game's own bots. Without any, `heuristic` looks one move ahead."""
    if game.bots:
        if len({type(bot) for bot in game.bots.values()}) > 1:
            raise WorkbenchError(f"The bots of {game.name} must all be of one class.")
        return {"heuristic": next(iter(game.bots.values())), **game.bots}

    class Greedy(Bot):
        def rate(self, state: Any, rules: Any, choice: int) -> float:
            trial, me = game.state(), state.player
            copy_into(trial, state)
            play(trial, rules, choice)
            if isinstance(state, Tabletop):
                _finish_move(trial, rules, state.moves, self.dice)
            if trial.over and (any(trial.winners) or all_lost(game, trial, rules)):
                return _WIN if has_won(game, trial, rules, me) else -_WIN
            lead = 0.0
            if game.score is not None:
                mine = captain(game, rules, me)
                for player in range(trial.players):
                    if captain(game, rules, player) == player:
                        weight = count_sides(game, rules) if player == mine else -1
                        lead += weight * side_mean(score_of, game, trial, rules, player)
            return lead

    return {"heuristic": Greedy()}


def _finish_move(trial: Any, rules: Any, move: int, dice: Dice) -> None:
    """At random, as a choice often scores only once its move is whole."""
    choices = scratch_pile(MAX_CHOICES)
    for _ in range(_LONGEST_MOVE):
        choices.clear()
        if not trial.over and trial.moves == move:
            legal_choices(trial, rules, choices)
        if not choices:
            return
        play(trial, rules, choices[dice.below(len(choices))])


def most_players(game: Game) -> int:
    players = game.rules.model_fields["players"]
    listed = [count for count in get_args(players.annotation) if isinstance(count, int)]
    return min(MAX_PLAYERS, int(max(listed, default=about(players).high or MAX_PLAYERS)))


def bot_names(game: Game) -> list[str]:
    return list(dict.fromkeys(["random", *styles(game), "search", LEARNT]))


def bot_title(game: Game, name: str) -> str:
    """What the screen calls a bot, as in "Standard bot"."""
    if name in styles(game):
        plain = "Standard" if name == "heuristic" else readable(name).removesuffix(" bot")
        return _own_words(game, name)[0] or f"{plain} bot"
    if (method := name.partition(":")[0]) in styles(game):
        return f"{bot_title(game, method)} ({weights_in_words(name)})"
    if method == "search":
        tries, guide = _search_parts(name)
        parts = [f"{tries} tries"] * bool(tries) + ["guided by the learnt bot"] * bool(guide)
        return f"Thinking bot ({', '.join(parts)})" if parts else "Thinking bot"
    if recipe := recipe_in(name):
        parts = [f"trained against the {bot_title(game, recipe.against)}"] if recipe.against else []
        parts += ["of the original rules"] * (not recipe.adapt)
        parts += [f"effort {recipe.effort:g}"] * (recipe.effort != 1 and not recipe.against)
        parts += [f"seed {recipe.seed}"] * bool(recipe.seed)
        return f"Learnt bot ({', '.join(parts)})" if parts else "Learnt bot"
    return f"{readable(name)} bot"


def bot_about(game: Game, name: str) -> str:
    """One sentence on how a bot plays."""
    if own := _own_words(game, name)[1]:
        return own
    if name == "heuristic" and not game.bots:
        return "Tries each choice, and takes the one that looks best straight afterwards."
    if name == "heuristic":
        return "Plays quickly and sensibly, by rules of thumb."
    if name in game.bots or name.partition(":")[0] in styles(game):
        return "Plays by this game's rules of thumb, with priorities of its own."
    if name.partition(":")[0] == "search":
        return "Plays each choice out many times before it decides, so it is the slowest."
    if name.partition(":")[0] == LEARNT:
        return "Teaches itself the rules in force, which takes about a minute the first time."
    return "Picks any legal choice at random." if name == "random" else ""


def _own_words(game: Game, name: str) -> tuple[str, str]:
    return STYLE_WORDS.get(game.bots[name], ("", "")) if name in game.bots else ("", "")


def _search_parts(name: str) -> tuple[str | None, str]:
    """The budget, if it names one, and the guide: "search:50:learnt"."""
    own, guide, _ = name.partition(f":{LEARNT}") if recipe_in(name) else (name, "", "")
    return own.partition(":")[2] if ":" in own else None, guide


def seat_for(game: Game, name: str) -> tuple[Seat, Bot]:
    """How a named bot decides, and the style that it starts from."""
    known = styles(game)
    if name in known:
        return Seat(method=Method.STYLE), known[name]
    if (style := name.partition(":")[0]) in known:
        return Seat(method=Method.STYLE), reweighted(known[style], weights_in(game, name))
    if name == "random":
        return Seat(method=Method.RANDOM), known["heuristic"]
    if recipe := recipe_in(name):
        if recipe.against:
            seat_for(game, recipe.against)
        if name.startswith(LEARNT):
            return Seat(method=Method.STYLE), known["heuristic"]
    if name == "search" or name.startswith("search:"):
        budget, guide = _search_parts(name)
        if budget is None:
            budget = str(GUIDED_SIMULATIONS if guide else game.search.simulations)
        if not (re.fullmatch("[0-9]{1,7}", budget) and 1 <= int(budget) <= MOST_SIMULATIONS):
            raise WorkbenchError(
                f'"{name}" needs 1 to {MOST_SIMULATIONS:,} simulations, as in "search:500".'
            )
        return Seat(method=Method.SEARCH, simulations=int(budget)), known["heuristic"]
    raise WorkbenchError(f'No bot is named "{name}". {suggestion(name, bot_names(game))}')


def lineup(game: Game, bots: Bots, sides: Sequence[int]) -> tuple[str, ...]:
    """A checked name for each seat, from one for all, for each side or for each seat.

    `sides` has each seat's side, from 0.
    """
    if not isinstance(bots, Sequence):
        raise WorkbenchError(f'Bots are given by name, as in "heuristic,random", not as {bots!r}.')
    names = [str(name).strip() for name in (bots.split(",") if isinstance(bots, str) else bots)]
    for name in names:
        seat_for(game, name)
    players, count = len(sides), len(set(sides))
    if len(names) == players:
        return tuple(names)
    if len(names) not in (1, count):
        teams = " one for each team," * (1 < count < players)
        raise WorkbenchError(
            f"{len(names)} bots were named for {plural(players, 'player')}. "
            f"Name one,{teams} or one for each seat."
        )
    return tuple(names[side % len(names)] for side in sides)
