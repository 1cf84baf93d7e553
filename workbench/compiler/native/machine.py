"""A program as machine code for this computer: optimised once, then kept on disk.

The cache's key is the program's whole text, so an edited rule can never be served stale.
"""

import contextlib
import ctypes
import hashlib
import os
import subprocess
import sys
import threading
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from workbench import cache
from workbench.folders import cache_folder

from ..translate import limits
from ..values.kinds import CannotCompileError
from ..values.memory import Words
from . import optimiser

_KEPT_FILES = 1000
"""A program takes up to three: its code, its lock and its second opinion."""
_LONGEST_COMPILE = 240
_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)
_loading: dict[str, threading.Lock] = {}
_loaded: dict[str, Any] = {}
"""An engine, or why there is none. Code is never unloaded, as a thread may be running it."""


class Code:
    """It pickles, and each process compiles it, or finds it in the cache, on first use."""

    def __init__(self, text: str, context_words: int, sites: limits.Sites | None = None) -> None:
        self.digest = hashlib.sha256(text.encode()).hexdigest()
        self.context_words, self.sites = context_words, sites or limits.Sites()
        self._text = zlib.compress(text.encode(), 1)

    @property
    def fault(self) -> str:
        """Why LLVM gave no machine code, once it has been asked for any."""
        return fault if isinstance(fault := _loaded.get(self.digest), str) else ""

    def prepare(self) -> Any:
        """LLVM's engine with the machine code in it."""
        with _loading.setdefault(self.digest, threading.Lock()):
            if self.digest not in _loaded:
                try:
                    _loaded[self.digest] = self._load()
                except Exception as error:
                    _loaded[self.digest] = f"LLVM could not make machine code ({error})"
        if self.fault:
            raise CannotCompileError(self.fault)
        return _loaded[self.digest]

    def call(self, name: str, *arguments: Words | int) -> int | None:
        return Call(self).run(name, *arguments)

    def explain(self, blame: int) -> str:
        """A failure's line in the game, if it is known, and its cause."""
        line, cause = self.sites.read(blame)
        return f"{line or 'In the kit'}: {cause or 'compiled code failed one of its checks'}"

    def _load(self) -> Any:
        import llvmlite.binding as llvm

        machine, host = optimiser.this_machine()
        script = Path(optimiser.__file__)
        key = f"{self.digest} {host} {llvm.llvm_version_info}".encode() + script.read_bytes()
        path = cache_folder() / "code" / hashlib.sha256(key).hexdigest()[:32]
        with _only_one_compiles(path):
            if (code := cache.recall(path)) is None:
                code = _optimised(script, zlib.decompress(self._text))
                cache.keep(path, code)
                cache.prune(path.parent, _KEPT_FILES, _KEPT_FILES)
        library = ctypes.CDLL("msvcrt" if sys.platform == "win32" else None)
        jump = library.longjmp if sys.platform == "win32" else library._longjmp
        for name, function in (("set_jump", library._setjmp), ("jump", jump)):
            llvm.add_symbol(f"workbench_{name}", ctypes.cast(function, ctypes.c_void_p).value)
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        return engine


class Call:
    """One run of an entry point, without the GIL. Another thread may `stop` it."""

    def __init__(
        self, code: Code, spellings: Words | None = None, lent: Words | None = None
    ) -> None:
        """`spellings` is what `spelt` makes of the words in the arguments."""
        self._code, self._engine = code, code.prepare()
        self._spellings = np.zeros(1, np.int64) if spellings is None else spellings
        self._context = np.zeros(code.context_words, np.int64)
        self._context[limits.SPELLINGS] = self._spellings.ctypes.data
        self._lent, self._context[limits.LENT] = lent, 0 if lent is None else lent.ctypes.data

    def run(self, name: str, *arguments: Words | int) -> int | None:
        """The result, or None if a check failed."""
        # The system hands out the pages of the heap only as they are touched.
        heap = np.empty(limits.HEAP_BYTES, np.uint8)
        self._context[limits.HEAP_TOP] = heap.ctypes.data
        self._context[limits.HEAP_END] = heap.ctypes.data + limits.HEAP_BYTES
        words = [x if isinstance(x, int) else x.ctypes.data for x in arguments]
        passed = np.array([*words, 0], np.int64)
        entry = _ENTRY(self._engine.get_function_address(name))
        return int(passed[0]) if entry(self._context.ctypes.data, passed.ctypes.data) else None

    def stop(self) -> None:
        self._context[limits.STOP] = 1

    @property
    def blame(self) -> int:
        """After a failure: what `Code.explain` takes."""
        return int(self._context[limits.BLAME])

    @property
    def line(self) -> str:
        return self._code.sites.read(self.blame)[0]


def _optimised(script: Path, text: bytes) -> bytes:
    """In a process of its own, as a fault in LLVM ends the process that it happens in."""
    done = subprocess.run(
        [sys.executable, "-P", script],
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


def _only_one_compiles(path: Path) -> contextlib.ExitStack:
    """Other processes wait for the first one's result. Without a writable cache, each compiles."""
    import filelock

    stack = contextlib.ExitStack()
    with contextlib.suppress(OSError, NotImplementedError):
        path.parent.mkdir(parents=True, exist_ok=True)
        stack.enter_context(filelock.FileLock(path.with_suffix(".lock"), timeout=300))
    return stack
