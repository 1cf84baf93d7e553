"""When a version of a designer's code is first simulated, a few games are played both ways.

If compiled code and Python differ anywhere, that version is only ever run as plain Python. The same
games serve for the quick checks of `soundness`. What was found is kept beside the machine code.
"""

import contextlib
import dataclasses
import hashlib
import itertools
import json
import random
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from workbench import cache
from workbench.compiler import CannotCompileError
from workbench.errors import CancelledError, RuleError, WorkbenchError
from workbench.folders import cache_folder
from workbench.gamecode import guard
from workbench.kit import GameState, Pile
from workbench.kit.flow.playing import decision_name
from workbench.kit.records import clone

from ..bots import driver
from ..bots.compiled import Engine, read_field
from ..bots.rows import row_names, write_row
from ..bots.search import Node, tree_size
from ..bots.seats import styles
from ..bots.table import Table, laid_table
from ..rulesets import registry
from ..rulesets.ruleset import RuleSet
from . import soundness
from .random_variants import random_variant

_MOST_GAMES = 40
_SECONDS, _SECONDS_A_GAME = 1.5, 0.4
"""Of the processor's time, so that a busy machine checks as much as an idle one."""
_PATIENCE = 2.0
_SIMULATIONS = 6
_CHECK_EVERY = 7


def give(engine: Engine, rules: RuleSet, bots: Sequence[str]) -> None:
    """Fill in the engine's `warnings`, and take away its `code` if that is not to be trusted."""
    with engine.lock:
        if engine.warnings is not None:
            return
        path = _path(engine, rules)
        if path and (found := cache.recall(path)):
            difference, warnings = json.loads(found)
        else:
            difference, warnings = _examined(engine, rules, bots)
            if path and not (engine.code and engine.code.fault):
                cache.keep(path, json.dumps([difference, warnings]).encode())
        if difference:
            engine.code, engine.obstacle = None, difference
        engine.warnings = warnings


def _path(engine: Engine, rules: RuleSet) -> Path | None:
    """A game from a notebook's cells has no text that would name its version."""
    if (edition := registry.edition_of(rules.game)) is None:
        return None
    checks = b"".join(Path(file).read_bytes() for file in (__file__, soundness.__file__))
    key = f"{edition.name} {engine.code.digest if engine.code else ''}".encode() + checks
    return cache_folder() / "code" / f"{hashlib.sha256(key).hexdigest()[:32]}.opinion"


def _examined(engine: Engine, rules: RuleSet, bots: Sequence[str]) -> tuple[str, list[str]]:
    # LLVM works in another process while the games are stepped.
    compiling = threading.Thread(target=_prepare, args=[engine], daemon=True)
    compiling.start()
    end, stepped = time.thread_time() + _SECONDS, []
    found = {"shadowed": soundness.shadowed(rules.game)}
    for number, (values, lineup) in enumerate(
        itertools.islice(_settings(rules, bots), _MOST_GAMES)
    ):
        if number > 2 and time.thread_time() > end:
            break
        trial = _Trial(values, lineup, number)
        for moment, turn_begins in trial.step(time.thread_time() + _SECONDS_A_GAME):
            if values is rules and (moment < _CHECK_EVERY or moment % _CHECK_EVERY == 0):
                _check(trial, turn_begins, found)
        stepped.append(trial)
    warnings = [problem for problem in found.values() if problem]
    while compiling.is_alive():
        with guard.guarded():
            compiling.join(0.05)
    return next(filter(None, (trial.difference(engine) for trial in stepped)), ""), warnings


def _prepare(engine: Engine) -> None:
    with contextlib.suppress(CannotCompileError):
        if engine.code:
            engine.code.prepare()


def _settings(rules: RuleSet, bots: Sequence[str]) -> Iterator[tuple[RuleSet, list[str]]]:
    """The run's own values and bots come first. Other values reach the code behind switches."""
    search, players, chance = f"search:{_SIMULATIONS}", rules.players, random.Random(0)
    yield rules, ["random"] * players
    yield rules, [search if bot.startswith("search") else bot for bot in bots]
    yield rules, [search, *["heuristic"] * (players - 1)]
    for number in itertools.count():
        names = ["random", *styles(rules.game)]
        values = random_variant(rules, chance) if number % 2 else rules
        yield values, [chance.choice(names) for _ in range(players)]


def _check(trial: "_Trial", turn_begins: bool, found: dict[str, str]) -> None:
    rules, state = trial.rules, trial.table.state
    checks: dict[str, Callable[[], str]] = {
        "totals": lambda: _harmful_total(rules, state),
        "refusals": lambda: soundness.bypassed_refusal(rules, state),
        "position": lambda: (
            soundness.changed_by_position(rules, state, soundness.restaged(rules, state), True)
            if turn_begins
            else ""
        ),
    }
    for name, check in checks.items():
        if not found.get(name):
            # A label or a position that raises does not touch the figures. `check` reports it.
            with _passing_over_errors(), guard.guarded(_PATIENCE):
                found[name] = check()


def _harmful_total(rules: RuleSet, state: GameState) -> str:
    problem = soundness.stale_total(rules, state)
    return problem if problem and soundness.is_read_while_stale(rules, state) else ""


@contextlib.contextmanager
def _passing_over_errors() -> Iterator[None]:
    try:
        yield
    except CancelledError:
        raise
    except (WorkbenchError, CannotCompileError):
        pass


@dataclasses.dataclass
class _Trial:
    """One game in plain Python, as far as it has got."""

    rules: RuleSet
    bots: Sequence[str]
    number: int
    table: Table = dataclasses.field(init=False)
    decisions: int = -1
    """How many `table` has been through. It is -1 until the set-up has been."""
    error: WorkbenchError | None = None
    """What the decision after those raised."""

    def step(self, until: float) -> Iterator[tuple[int, bool]]:
        """Yields the count of decisions, and whether a turn has just begun."""
        game, values = self.rules.game, self.rules.values
        table = self.table = laid_table(game, self.bots, 0)
        tree, turns = [Node() for _ in range(tree_size(_SIMULATIONS))], 0
        while self.decisions < game.decision_cap and not table.state.over:
            table.cap = self.decisions + 1
            try:
                with driver.plainly(table, narrates=True, patience=_PATIENCE):
                    if self.decisions < 0:
                        driver.deal(game, table, values, driver.game_seed(0, self.number))
                    driver.play_out(game, table, values, tree)
            except CancelledError:
                raise
            except WorkbenchError as error:
                self.error = error
                return
            self.decisions += 1
            yield self.decisions, table.state.turns != turns
            turns = table.state.turns
            if time.thread_time() > until:
                return

    def difference(self, engine: Engine) -> str:
        """Where compiled play first parts from this game. Empty if it does not."""
        if isinstance(self.error, guard.OutOfTimeError) or not self._differs(engine):
            return ""
        again = _Trial(self.rules, self.bots, self.number)
        step = "the set-up"
        for decisions, _ in again.step(float("inf")):
            if found := again._differs(engine):
                break
            step = f"decision {decisions + 1} ({decision_name(again.table.state)})"
            if decisions > self.decisions:
                found, step = "the same seed gives another game each time", "some decision"
                break
        else:
            found = again._differs(engine) or "the same seed gives another game each time"
        return (
            f"Compiled play differs from Python at {step} of a trial game (seed 0, number "
            f"{self.number}, bots {','.join(self.bots)}, {repr(self.rules)[1:-1]}): {found}"
        )

    def _differs(self, engine: Engine) -> str:
        """A compiled game that fails a check does not differ, as Python would play it again."""
        game, values = self.rules.game, self.rules.values
        table = laid_table(game, self.bots, 0)
        table.cap, names = self.decisions + bool(self.error), row_names(self.rules.players)
        with _passing_over_errors():
            native = engine.load(table, values, tree_size(_SIMULATIONS))
            played = native.play_games(len(names), self.number, 1, _PATIENCE)
            if played.blame is not None:
                return ""
            if self.error:
                return f"only Python stops, with this error: {str(self.error).removesuffix('.')}"
            sides = [
                (x, getattr(self.table, x), read_field(table, x, played.table))
                for x in ("state", "minds")
            ]
            row = Pile(len(names))
            try:
                with guard.guarded(_PATIENCE):
                    write_row(game, clone(self.table), values, row)
            except RuleError as error:
                return f"only Python stops, with this error: {str(error).removesuffix('.')}"
            sides += zip(names, row, played.rows[0].tolist())
            for name, plain, compiled in (
                x for side in sides for x in soundness.differences(side[1], side[2], side[0])
            ):
                return (
                    f"{name.replace('minds', 'bots')} is {plain} in Python and {compiled} compiled"
                )
        return ""
