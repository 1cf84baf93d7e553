"""The command, or else the Python call, that plays a comparison again."""

import contextlib
import shlex
from typing import Any

from workbench.engine.rulesets.registry import edition_of, is_shipped
from workbench.engine.rulesets.rows import REMOVED
from workbench.engine.rulesets.ruleset import RuleSet, shown
from workbench.errors import WorkbenchError
from workbench.files import toml
from workbench.gamecode.editions import Edition
from workbench.kit import Game

from .simulation import Simulation


def command(baseline: Simulation, variant: Simulation) -> str:
    bots = variant.bots
    if len(set(bots)) == 1:
        bots = bots[:1]
    elif bots != baseline.bots:
        bots = tuple(bots[seats[0]] for seats in variant.layout.sides.members)
    run = {"games": variant.games, "bots": ",".join(bots), "seed": variant.seed}
    details = variant.layout.details
    if words := _arguments(baseline.rules, variant.rules):
        words += [str(word) for flag, value in run.items() for word in (f"--{flag}", value)]
        return shlex.join(["workbench", "compare", *words, *["--details"] * details])
    sides = [_python(baseline.rules) or "baseline", _python(variant.rules) or "variant"]
    named = [f"{name}={value!r}" for name, value in run.items()]
    return f"wb.compare({', '.join([*sides, *named, *['details=True'] * details])})"


def _source(game: Game) -> str:
    """Empty if no name or path leads to this very code, as when its file was edited since."""
    if is_shipped(game):
        return game.name
    with contextlib.suppress(WorkbenchError, OSError):
        if (edition := edition_of(game)) and Edition.read(edition.path).files == edition.files:
            return str(edition.path)
    return ""


def _gives(rules: RuleSet, changes: dict[str, Any]) -> bool:
    with contextlib.suppress(WorkbenchError):
        return RuleSet.default(rules.game).tweak(changes) == rules
    return False


def _changes(rules: RuleSet) -> dict[str, Any]:
    return {change.key: change.new for change in rules.changes(RuleSet.default(rules.game))}


def _typed(value: Any) -> str:
    if isinstance(value, dict):
        return toml.inline(value)
    return REMOVED if value is None else shown(value)


def _arguments(old: RuleSet, new: RuleSet) -> list[str]:
    """Empty if flags cannot say it: they give no order of rows, and only the variant's values."""
    sets = {key: _typed(value).strip() for key, value in _changes(new).items()}
    game, original = _source(new.game), _source(old.game)
    if not (game and original and _gives(new, sets) and _gives(old, {"players": new.players})):
        return []
    words = [game, *["--baseline", original] * (old.game is not new.game)]
    words += ["--players", sets.pop("players")] if "players" in sets else []
    return words + [word for key, value in sets.items() for word in ("--set", f"{key}={value}")]


def _python(rules: RuleSet) -> str:
    if not (source := _source(rules.game)):
        return ""
    if not _gives(rules, changes := _changes(rules)):
        changes = rules.to_dict()  # No single key holds the order of a table's rows.
    return f"wb.rules({source!r})" + f".tweak({changes!r})" * bool(changes)
