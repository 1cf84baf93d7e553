"""Turns the plain Python of a game's rules into machine code, through LLVM.

`Program` walks the functions that an entry point reaches, infers a kind for every value, and writes
LLVM's text form. `Code` optimises, caches and calls that. docs/architecture.md says why and how.
"""

from .kinds import CannotCompileError
from .machine import Call, Code
from .program import Program

__all__ = ["Call", "CannotCompileError", "Code", "Program"]
