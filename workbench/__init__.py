"""A workbench for game designers. The names in `__all__` are public; see docs/python.md."""

import importlib
from typing import TYPE_CHECKING, Any

from .errors import WorkbenchError

if TYPE_CHECKING:
    from .api import rules
    from .balance.comparison import compare
    from .balance.simulation import simulate
    from .engine.match import Match

__all__ = ["Match", "WorkbenchError", "compare", "rules", "simulate"]

# Loaded on first use, so that a command or a worker imports only what it needs.
_HOMES = {
    "Match": "engine.match",
    "compare": "balance.comparison",
    "learn": "ui.teach",
    "pettingzoo_env": "engine.zoo",
    "playtests": "teach.playtests",
    "print_kit": "teach.printing.kit",
    "rules": "api",
    "show": "ui.shell",
    "simulate": "balance.simulation",
    "sweep": "balance.sweeps",
    "tune": "balance.tuning",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'workbench' has no attribute '{name}'")
    return getattr(importlib.import_module(f"workbench.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
