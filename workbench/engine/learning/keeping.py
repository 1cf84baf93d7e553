"""Seating learnt bots: each is trained when it is first wanted, and then kept on disk.

`net_for(rules, recipe)` trains one unless it is kept, and so does any `Job` or `Match` that seats
it. Inside `with schooled(watch, cores):`, training tells `watch` how far it has got, and
`guard.cancelled_by` stops it. It always runs on this machine, as each step needs the last.
"""

import contextlib
import contextvars
import dataclasses
import functools
import hashlib
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from workbench import cache
from workbench.compiler import CannotCompileError, lend
from workbench.errors import WorkbenchError
from workbench.folders import cache_folder
from workbench.gamecode.guard import cancelled_by, guarded
from workbench.kit import Game

from ..bots.compiled import Native, engine_for
from ..bots.learnt.minds import with_learning
from ..bots.learnt.net import Net, marker
from ..bots.recipes import LEARNT, Recipe, recipe_in, recipes_in
from ..bots.search import tree_size
from ..bots.table import Table, laid_table
from ..checks import second_opinion
from ..rulesets.registry import is_shipped
from ..rulesets.ruleset import RuleSet
from . import descent, training
from .training import Company

WORK = 1_500_000_000
"""An effort of 1, in the units that `training` counts."""
_MOST_KEPT, _KEPT = 400, 300
Watch = Callable[[int, int], None]
_school = contextvars.ContextVar[tuple[Watch | None, int]]("school", default=(None, 0))
STATS = __import__("collections").Counter()


@contextlib.contextmanager
def schooled(
    watch: Watch | None, cores: int = 0, cancel: threading.Event | None = None
) -> Iterator[None]:
    """What is not given stays as it was. At first that is no watcher, and every core."""
    token = _school.set((watch or _school.get()[0], cores or _school.get()[1]))
    try:
        with cancelled_by(cancel):
            yield
    finally:
        _school.reset(token)


def game_for(game: Game, bots: Sequence[str]) -> Game:
    """The game whose table and compiled code these bots play with."""
    return with_learning(game) if recipes_in(bots) else game


def teach_table(rules: RuleSet, table: Table, bots: dict[int, str]) -> None:
    """Give each learnt bot among these seats what it has learnt."""
    if recipes := recipes_in(bots.values()):
        lend(table, _joined(tuple(net_for(rules, recipe) for recipe in recipes)))
        _mark(table, bots, recipes)


def is_kept(rules: RuleSet, recipe: Recipe) -> bool:
    return _path(*_what_is_learnt(rules, recipe)).exists()


def net_for(rules: RuleSet, recipe: Recipe) -> Net:
    rules, recipe = _what_is_learnt(rules, recipe)
    path = _path(rules, recipe)
    with _alone(path):
        if (stored := cache.recall(path)) is None:
            cache.keep(path, stored := _trained(rules, recipe).to_bytes())
            cache.prune(path.parent, _MOST_KEPT, _KEPT)
    return _read(stored)


_read = functools.lru_cache(8)(Net.from_bytes)
_joined = functools.lru_cache(8)(Net.joined)


def _untweaked(rules: RuleSet) -> RuleSet:
    """The defaults, for as many players if they allow it."""
    defaults = RuleSet.default(rules.game)
    with contextlib.suppress(WorkbenchError):
        return defaults.tweak({"players": rules.players})
    return rules


def _what_is_learnt(rules: RuleSet, recipe: Recipe) -> tuple[RuleSet, Recipe]:
    origin = _untweaked(rules)
    if recipe.adapt and origin.values != rules.values:
        return rules, recipe
    return origin, dataclasses.replace(recipe, adapt=0)


def _trained(rules: RuleSet, recipe: Recipe) -> Net:
    """A tweak always goes on from the defaults' bot, so what was tried before changes nothing."""
    start, work = Net.blank(), WORK * recipe.effort
    if recipe.adapt:
        start, work = net_for(_untweaked(rules), recipe), work * recipe.adapt
    others = [net_for(rules, other) for other in recipes_in([recipe.against])]
    watch, cores = _school.get()
    companies = list(_companies(rules, recipe))
    return training.taught(
        start, others, companies, recipe.seed, int(work), cores or os.cpu_count() or 1,
        watch or (lambda done, total: None), STATS,
    )  # fmt: skip


def _companies(rules: RuleSet, recipe: Recipe) -> Iterator[Company]:
    """Self-play alone breeds habits that work only against itself, so half is against chance."""
    sides = rules.sides
    for seats in sides.members:
        pupils, everyone = sum(1 << seat for seat in seats), (1 << rules.players) - 1
        if not recipe.against or sides.together:
            yield Company(_table(rules, recipe, everyone), everyone, 0)
        if not sides.together and (recipe.against or training.O.get("mix", 1)):
            yield Company(_table(rules, recipe, pupils), pupils, 1)


def _table(rules: RuleSet, recipe: Recipe, pupils: int) -> Native:
    game, rival = with_learning(rules.game), recipe.against or "random"
    bots = [LEARNT if pupils >> seat & 1 else rival for seat in range(rules.players)]
    table = laid_table(game, bots, _TRAINING_DEALS ^ recipe.seed)
    table.most_tried = int(training.O.get("tried", 40))
    table.deep = bool(training.O.get("deep", 0))
    for seat in range(rules.players):
        if pupils >> seat & 1 or recipe_in(rival):
            table.styles[seat]._net = marker(1 - (pupils >> seat & 1))
    if not is_shipped(rules.game):
        second_opinion.give(plain := engine_for(rules.game), rules, ["heuristic"] * rules.players)
        if plain.code is None:
            raise _too_slow(game, plain.obstacle)
    try:
        size = tree_size(max(seat.simulations for seat in table.seats))
        return engine_for(game).load(table, rules.values, size)
    except CannotCompileError as error:
        raise _too_slow(game, str(error)) from None


_TRAINING_DEALS = 0x5EED_0F_5C4001


def _too_slow(game: Game, obstacle: str) -> WorkbenchError:
    return WorkbenchError(
        f"A bot cannot learn {game.name}, because that takes many thousands of games and these "
        f"rules run as plain Python. {obstacle}."
    )


def _mark(table: Table, bots: dict[int, str], recipes: list[Recipe]) -> None:
    for seat, name in bots.items():
        if recipe := recipe_in(name):
            table.styles[seat]._net = marker(recipes.index(recipe))


def shelf() -> Path:
    return cache_folder() / "bots"


def _path(rules: RuleSet, recipe: Recipe) -> Path:
    native = _table(rules, recipe, 1)
    method = b"".join(Path(x).read_bytes() for x in (__file__, training.__file__, descent.__file__))
    key = f"{native.code.digest} {recipe}".encode() + native.rules.tobytes() + method
    return shelf() / hashlib.sha256(key).hexdigest()[:32]


@contextlib.contextmanager
def _alone(path: Path) -> Iterator[None]:
    """Whoever wants the same bot waits for the first one's, and can be cancelled meanwhile."""
    import filelock

    lock = filelock.FileLock(path.with_suffix(".lock"), timeout=0.2)
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError, NotImplementedError):
            path.parent.mkdir(parents=True, exist_ok=True)
            while not lock.is_locked:
                with guarded():
                    pass
                with contextlib.suppress(filelock.Timeout):
                    stack.enter_context(lock)
        yield
