"""One program's machine code in this process: quick code at once, and optimised code if it pays.

The cache's key is the program's whole text, so an edited rule can never be served stale.
"""

import contextlib
import contextvars
import ctypes
import functools
import hashlib
import os
import subprocess
import sys
import threading
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from workbench import cache
from workbench.folders import cache_folder

from ..values.kinds import CannotCompileError
from . import optimiser
from .optimiser import OPTIMISED, QUICK

_KEPT_FILES = 1000
"""A program takes up to four: its two codes, a lock and its second opinion."""
_LONGEST_COMPILE = 240
_WORTH_A_BYTE = 1e-6
"""The seconds of quick play after which a byte of text is optimised, which takes thrice that."""
_ahead = contextvars.ContextVar("ahead", default=0.0)
_optimising: set["Build"] = set()


class Build:
    """Code is never unloaded, as a thread may be running it."""

    def __init__(self, digest: str, packed: bytes, size: int, may_optimise: bool) -> None:
        self._digest, self._packed, self._worth = digest, packed, size * _WORTH_A_BYTE
        self._may_optimise, self._played = may_optimise, 0.0
        self._engines: dict[str, Any] = {}
        self._locks = {QUICK: threading.Lock(), OPTIMISED: threading.Lock()}
        self.fault = ""
        """Why LLVM gave no machine code at all, once it has been asked for any."""
        self.is_vouched_for = False
        """Whether the optimised code has been seen to play as the quick code does."""

    def best(self, wait: bool = False) -> Any:
        """LLVM's engine with the fastest code there is, or with `wait`, that there can be."""
        if self._may_optimise and (
            wait or OPTIMISED in self._engines or self._path(OPTIMISED).exists()
        ):
            with contextlib.suppress(CannotCompileError):
                return self.engine(OPTIMISED)
        return self.engine(QUICK)

    def engine(self, tier: str) -> Any:
        with self._locks[tier]:
            if tier not in self._engines and not self.fault:
                try:
                    self._engines[tier] = _loaded(self._code(tier))
                except Exception as error:
                    self.keep_to_quick_code()
                    self.fault = f"LLVM could not make machine code ({error})" * (tier == QUICK)
        if tier not in self._engines:
            raise CannotCompileError(self.fault)
        return self._engines[tier]

    @property
    def is_loaded(self) -> bool:
        return bool(self._engines)

    def is_optimised(self, engine: Any) -> bool:
        return engine is self._engines.get(OPTIMISED)

    def keep_to_quick_code(self) -> None:
        self._may_optimise = False

    def note_play(self, seconds: float) -> None:
        """Quick code has run for so long."""
        self._played += seconds
        if self._played + seconds * _ahead.get() > self._worth:
            self.optimise_behind()

    def optimise_behind(self) -> None:
        def work() -> None:
            try:
                with contextlib.suppress(CannotCompileError):
                    self.engine(OPTIMISED)
            finally:
                _optimising.discard(self)

        if self._may_optimise and self not in _optimising and OPTIMISED not in self._engines:
            _optimising.add(self)
            threading.Thread(target=work, name="workbench-optimiser", daemon=True).start()

    def _path(self, tier: str) -> Path:
        key = hashlib.sha256(f"{self._digest} {tier}".encode() + _toolchain())
        return cache_folder() / "code" / key.hexdigest()[:32]

    def _code(self, tier: str) -> bytes:
        if (code := cache.recall(path := self._path(tier))) is None:
            code = _compiled(zlib.decompress(self._packed), tier, path)
            cache.prune(path.parent, _KEPT_FILES, _KEPT_FILES)
        return code


def cores_taken() -> int:
    """By the optimiser, behind games that are being played."""
    return len(_optimising)


@contextlib.contextmanager
def foreseeing(times: float) -> Iterator[None]:
    """So many times as much play will follow what is played in the block."""
    token = _ahead.set(times)
    try:
        yield
    finally:
        _ahead.reset(token)


@functools.cache
def _toolchain() -> bytes:
    import llvmlite.binding as llvm

    host = optimiser.this_machine()[1]
    return f"{host} {llvm.llvm_version_info}".encode() + Path(optimiser.__file__).read_bytes()


def _compiled(text: bytes, tier: str, path: Path) -> bytes:
    """In a process of its own, as a fault in LLVM ends the process that it happens in."""
    done = subprocess.run(
        [sys.executable, "-P", optimiser.__file__, tier, path],
        input=text,
        capture_output=True,
        timeout=_LONGEST_COMPILE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        # Ctrl-C and a kernel's interrupt reach a whole group of processes.
        start_new_session=True,
    )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()
        raise RuntimeError(said[-1] if said else f"it ended with code {done.returncode}")
    return done.stdout


def _loaded(code: bytes) -> Any:
    import llvmlite.binding as llvm

    library = ctypes.CDLL("msvcrt" if sys.platform == "win32" else None)
    jump = library.longjmp if sys.platform == "win32" else library._longjmp
    for name, function in (("set_jump", library._setjmp), ("jump", jump)):
        llvm.add_symbol(f"workbench_{name}", ctypes.cast(function, ctypes.c_void_p).value)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), optimiser.this_machine()[0])
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine
