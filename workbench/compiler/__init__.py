"""Turns the plain Python of a game's rules into machine code, through LLVM.

`Program` walks the functions that an entry point reaches, infers a kind for every value, and writes
LLVM's text form. `Code` optimises, caches and calls that. docs/architecture.md says why and how.
"""

from .native.machine import Call, Code
from .translate.program import Program
from .values.kinds import CannotCompileError
from .values.provided import fractions, lend, lent

__all__ = ["Call", "CannotCompileError", "Code", "Program", "fractions", "lend", "lent"]
