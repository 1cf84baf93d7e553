"""Seating learnt bots: each is trained when it is first wanted, and then kept on disk.

Any `Job` or `Match` that seats one may so have to wait. Training runs on this machine, even in a
run on a cluster, as each of its thousands of steps needs the last.
"""

import contextlib
import dataclasses
import functools
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from workbench import cache
from workbench.compiler import CannotCompileError, Program, lend
from workbench.errors import WorkbenchError
from workbench.folders import cache_folder
from workbench.gamecode.guard import guarded
from workbench.kit import Game

from ..bots.compiled import engine_for
from ..bots.learnt.minds import with_learning
from ..bots.learnt.net import Net, marker
from ..bots.recipes import Recipe, recipes_in
from ..bots.table import Table
from ..rulesets.baselines import reordered
from ..rulesets.ruleset import RuleSet
from .companies import companies, table_for, too_slow
from .school import school
from .training import taught

WORK = 1_300_000_000
"""An effort of 1, as `training` counts it."""
_MOST_KEPT, _KEPT = 400, 300


def game_for(game: Game, bots: Sequence[str]) -> Game:
    """The game whose table and compiled code these bots play with."""
    return with_learning(game) if recipes_in(game, bots) else game


def teach_table(rules: RuleSet, table: Table, bots: Mapping[int, str]) -> None:
    """Give each learnt bot among these seats what it has learnt."""
    if recipes := recipes_in(rules.game, bots.values()):
        lend(table, _joined(tuple(net_for(rules, recipe) for recipe in recipes)))
        for seat, name in bots.items():
            for recipe in recipes_in(rules.game, [name]):
                table.styles[seat]._net = marker(recipes.index(recipe))


def knows_the_game(rules: RuleSet) -> bool:
    """Whether `learnt` has been trained for this code and so many players."""
    if not any(shelf().glob(f"{_digest(rules.game.name.encode())}-*")):
        return False
    try:
        return _path(*_what_is_learnt(rules, Recipe(adapt=0))).exists()
    except WorkbenchError:
        return False


def net_for(rules: RuleSet, recipe: Recipe) -> Net:
    rules, recipe = _what_is_learnt(rules, recipe)
    path = _path(rules, recipe)
    with _alone(path):
        if (stored := cache.recall(path) or _unkept.get(path)) is None:
            cache.keep(path, stored := _trained(rules, recipe).to_bytes())
            cache.prune(path.parent, _MOST_KEPT, _KEPT)
            _unkept.update({} if path.exists() else {path: stored})
    return _read(stored)


def shelf() -> Path:
    return cache_folder() / "bots"


_unkept: dict[Path, bytes] = {}
"""Where the cache cannot be written, a bot lasts as long as the process."""
_read = functools.lru_cache(8)(Net.from_bytes)
_joined = functools.lru_cache(8)(Net.joined)


def _untweaked(rules: RuleSet) -> RuleSet:
    """The defaults for as many players, unless the defaults cannot seat them."""
    with contextlib.suppress(WorkbenchError):
        return RuleSet.default(rules.game).tweak({"players": rules.players})
    return rules


def _what_is_learnt(rules: RuleSet, recipe: Recipe) -> tuple[RuleSet, Recipe]:
    origin = _untweaked(rules)
    changes = rules.changes(origin)
    only_names = all(x.is_rename for x in changes) and not reordered(rules, origin)
    if recipe.adapt and not only_names:
        return rules, recipe
    return origin, dataclasses.replace(recipe, adapt=0)


def _trained(rules: RuleSet, recipe: Recipe) -> Net:
    """A tweak always goes on from the defaults' bot, so what was tried before changes nothing."""
    import loky

    start, work = Net.blank(), WORK * recipe.effort
    if recipe.adapt:
        start, work = net_for(_untweaked(rules), recipe), work * recipe.adapt
    others = [net_for(rules, other) for other in recipes_in(rules.game, [recipe.against])]
    watch, cores = school.get()
    try:
        return taught(
            start, others, list(companies(rules, recipe)), recipe.seed, max(1, int(work)),
            cores or loky.cpu_count(), watch or (lambda done, total: None),
        )  # fmt: skip
    except CannotCompileError as error:
        raise too_slow(rules, error) from None


def _path(rules: RuleSet, recipe: Recipe) -> Path:
    program = engine_for(with_learning(rules.game)).program
    key = _digest(f"{_lessons(rules, recipe, program)} {recipe} {WORK}".encode() + _method())
    return shelf() / f"{_digest(rules.game.name.encode())}-{key}"


@functools.lru_cache(64)
def _lessons(rules: RuleSet, recipe: Recipe, program: Program) -> str:
    """A digest of the code, the values and the rival. An edit brings another `program`."""
    native = table_for(rules, recipe, 1)
    return native.code.digest + _digest(native.rules.tobytes() + native.table.tobytes())


@functools.cache
def _method() -> bytes:
    return b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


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
                    pass  # It raises once the run is cancelled.
                with contextlib.suppress(filelock.Timeout):
                    stack.enter_context(lock)
        yield
