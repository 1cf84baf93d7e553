"""A program as machine code for this computer: optimised once, then kept on disk.

The cache's key is the program's whole text, so an edited rule can never be served stale.
"""

import contextlib
import ctypes
import functools
import hashlib
import os
import threading
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from workbench.engine.folders import cache_folder

from .memory import Words

_KEPT_FILES = 200
_INLINE_THRESHOLD = 700
"""Rules are many small functions. Beyond this, compiling takes longer and play is no faster."""
_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)
_loading = threading.Lock()
_loaded: dict[str, Any] = {}
"""Code is never unloaded, as another thread may be running it."""


class Code:
    """It pickles, and each process compiles it, or finds it in the cache, on first use."""

    def __init__(self, text: str, context_words: int) -> None:
        self._digest = hashlib.sha256(text.encode()).hexdigest()
        self._text = zlib.compress(text.encode(), 1)
        self._context_words = context_words

    @property
    def digest(self) -> str:
        return self._digest

    def prepare(self) -> None:
        if self._digest not in _loaded:
            with _loading:
                if self._digest not in _loaded:
                    _loaded[self._digest] = functools.cache(functools.partial(_entry, self._load()))

    def call(self, name: str, *arguments: Words | int) -> int | None:
        """Run an entry point without the GIL. None if a check failed."""
        self.prepare()
        context = np.zeros(self._context_words, np.int64)
        words = [x if isinstance(x, int) else x.ctypes.data for x in arguments]
        passed = np.array([*words, 0], np.int64)
        with _loading:
            entry = _loaded[self._digest](name)
        return int(passed[0]) if entry(context.ctypes.data, passed.ctypes.data) else None

    def _load(self) -> Any:
        import llvmlite.binding as llvm

        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        host = llvm.get_process_triple(), llvm.get_host_cpu_name(), _features(llvm)
        machine = llvm.Target.from_triple(host[0]).create_target_machine(*host[1:], opt=2, jit=True)
        key = (
            f"{self._digest} {host} {llvm.llvm_version_info}".encode() + Path(__file__).read_bytes()
        )
        path = cache_folder() / "code" / hashlib.sha256(key).hexdigest()[:32]
        with _only_one_compiles(path):
            if (code := _read(path)) is None:
                code = _optimised(llvm, zlib.decompress(self._text).decode(), machine)
                _write(path, code)
        engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        return engine


def _entry(engine: Any, name: str) -> Any:
    return _ENTRY(engine.get_function_address(name))


def _features(llvm: Any) -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:
        return ""


def _optimised(llvm: Any, text: str, machine: Any) -> bytes:
    module = llvm.parse_assembly(text, context=llvm.create_context())
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    # The loops of a board game are short, so vector code only adds set-up.
    tuning.loop_vectorization = tuning.slp_vectorization = False
    tuning.inlining_threshold = _INLINE_THRESHOLD
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))


def _only_one_compiles(path: Path) -> contextlib.ExitStack:
    """Other processes wait for the first one's result. Without a writable cache, each compiles."""
    import filelock

    stack = contextlib.ExitStack()
    with contextlib.suppress(OSError, NotImplementedError):
        path.parent.mkdir(parents=True, exist_ok=True)
        stack.enter_context(filelock.FileLock(path.with_suffix(".lock"), timeout=300))
    return stack


def _read(path: Path) -> bytes | None:
    try:
        stored = path.read_bytes()
        os.utime(path)
    except OSError:
        return None
    checksum, code = stored[:32], stored[32:]
    return code if hashlib.sha256(code).digest() == checksum else None


def _write(path: Path, code: bytes) -> None:
    with contextlib.suppress(OSError):
        path.write_bytes(hashlib.sha256(code).digest() + code)
        newest_first = sorted(path.parent.iterdir(), key=lambda file: -file.stat().st_mtime)
        for old in newest_first[_KEPT_FILES:]:
            old.unlink()
