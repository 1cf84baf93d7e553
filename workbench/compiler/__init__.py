"""Turns the plain Python of a game's rules into machine code, through LLVM.

`Program` walks the functions that an entry point reaches, infers a kind for every value, and writes
LLVM's text form. `Code` optimises, caches and calls that. docs/architecture.md says why and how.
"""

import importlib
from typing import TYPE_CHECKING, Any

from .values.kinds import CannotCompileError
from .values.provided import fractions, lend, lent

if TYPE_CHECKING:
    from .native.machine import Call, Code
    from .translate.program import Program

__all__ = ["Call", "CannotCompileError", "Code", "Program", "fractions", "lend", "lent"]
# Stepping needs none of these, and a shared page has no NumPy to load them with.
_HOMES = {"Call": "native.machine", "Code": "native.machine", "Program": "translate.program"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
