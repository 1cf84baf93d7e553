"""A workbench for game designers. The names here are public; see docs/python.md."""

import importlib
from typing import TYPE_CHECKING, Any

from .errors import WorkbenchError

if TYPE_CHECKING:
    from .api import rules as rules
    from .balance.exploit.search import exploit as exploit
    from .balance.game_rows import per_game as per_game
    from .balance.levers.search import levers as levers
    from .balance.report import report as report
    from .balance.simulation import simulate as simulate
    from .balance.training import train as train
    from .balance.tune.sweeps import sweep as sweep
    from .balance.tune.tuning import tune as tune
    from .balance.worth.measuring import worth as worth
    from .engine.play.match import Match as Match
    from .engine.play.pettingzoo_env import pettingzoo_env as pettingzoo_env
    from .files.positions import load_position as load_position
    from .files.positions import save_position as save_position
    from .files.saved_games import load_match as load_match
    from .files.saved_games import save_match as save_match
    from .files.sheets import read_cards as read_cards
    from .files.sheets import write_cards as write_cards
    from .files.variants import load_variant as load_variant
    from .files.variants import save_variant as save_variant
    from .playtest.journal.book import journal as journal
    from .playtest.journal.keeping import compare as compare
    from .playtest.printing.kit import print_kit as print_kit
    from .playtest.results.records import playtests as playtests
    from .ui.sharing.sharing import share as share
    from .ui.shell import show as show
    from .ui.teach.learning import learn as learn

# Loaded on first use, so that a command or a worker imports only what it needs.
_HOMES = {
    "Match": "engine.play.match",
    "compare": "playtest.journal.keeping",
    "journal": "playtest.journal.book",
    "exploit": "balance.exploit.search",
    "learn": "ui.teach.learning",
    "levers": "balance.levers.search",
    "load_match": "files.saved_games",
    "load_position": "files.positions",
    "load_variant": "files.variants",
    "per_game": "balance.game_rows",
    "pettingzoo_env": "engine.play.pettingzoo_env",
    "playtests": "playtest.results.records",
    "print_kit": "playtest.printing.kit",
    "read_cards": "files.sheets",
    "report": "balance.report",
    "rules": "api",
    "save_match": "files.saved_games",
    "save_position": "files.positions",
    "save_variant": "files.variants",
    "share": "ui.sharing.sharing",
    "show": "ui.shell",
    "simulate": "balance.simulation",
    "sweep": "balance.tune.sweeps",
    "train": "balance.training",
    "tune": "balance.tune.tuning",
    "worth": "balance.worth.measuring",
    "write_cards": "files.sheets",
}
# PettingZoo is an extra, which `import *` must not need.
__all__ = ["WorkbenchError"]
__all__ += [name for name in _HOMES if name != "pettingzoo_env"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'workbench' has no attribute '{name}'")
    return getattr(importlib.import_module(f"workbench.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return ["WorkbenchError", *_HOMES]
