"""A program that can be called, and one call of it."""

import ctypes
import hashlib
import time
import zlib
from typing import Any

import numpy as np

from ..translate import limits
from ..values.memory import Words
from .builds import Build
from .optimiser import UNOPTIMISED

_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)
_builds: dict[str, Build] = {}


class Code:
    """It pickles, and each process compiles it, or finds it in the cache, on first use.

    Code that is `hurried` starts as quick code, and is optimised once enough of it is played.
    """

    def __init__(
        self,
        text: str,
        context_words: int,
        sites: limits.Sites | None = None,
        hurried: bool = False,
    ) -> None:
        self.digest = hashlib.sha256(encoded := text.encode()).hexdigest()
        self.context_words, self.sites = context_words, sites or limits.Sites()
        self._hurried = hurried
        self._source = zlib.compress(encoded, 1), len(text), not text.startswith(UNOPTIMISED)

    @property
    def build(self) -> Build:
        return _builds.get(self.digest) or _builds.setdefault(
            self.digest, Build(self.digest, *self._source)
        )

    @property
    def fault(self) -> str:
        return self.build.fault

    def prepare(self, fully: bool = False) -> Any:
        """LLVM's engine with the machine code in it."""
        return self.build.best(wait=fully or not self._hurried)

    def call(self, name: str, *arguments: Words | int) -> int | None:
        return Call(self).run(name, *arguments)

    def explain(self, blame: int) -> str:
        """A failure's line in the game, if it is known, and its cause."""
        line, cause = self.sites.read(blame)
        return f"{line or 'In the kit'}: {cause or 'compiled code failed one of its checks'}"


class Call:
    """One run of an entry point, without the GIL. Another thread may `stop` it."""

    def __init__(
        self,
        code: Code,
        spellings: Words | None = None,
        lent: Words | None = None,
        engine: Any = None,
    ) -> None:
        """`spellings` is what `spelt` makes of the words in the arguments."""
        self._code, self._engine = code, engine or code.prepare()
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
        began = time.thread_time()
        succeeded = entry(self._context.ctypes.data, passed.ctypes.data)
        if not (build := self._code.build).is_optimised(self._engine):
            build.note_play(time.thread_time() - began)
        return int(passed[0]) if succeeded else None

    def stop(self) -> None:
        self._context[limits.STOP] = 1

    @property
    def blame(self) -> int:
        """After a failure: what `Code.explain` takes."""
        return int(self._context[limits.BLAME])

    @property
    def line(self) -> str:
        return self._code.sites.read(self.blame)[0]
