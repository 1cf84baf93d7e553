"""Turns LLVM's text on standard input into machine code on standard output.

It runs as a script in a process of its own: `optimiser.py quick|optimised FILE`. It also keeps the
code in the cache under that name, so the work is not lost if whoever asked for it has ended.
"""

import contextlib
import sys
from pathlib import Path
from typing import Any

from workbench import cache

QUICK, OPTIMISED = "quick", "optimised"
"""Quick code is made in a tenth of the time, and runs at a third of the speed."""
UNOPTIMISED = "; unoptimised\n"
"""A text that begins so only ever gets quick code."""
VECTORISED = "\n; vectorised"
"""A text that ends so does arithmetic on long rows of numbers."""
_INLINE_THRESHOLD = 250
"""Rules are many small functions. Beyond this, compiling takes longer and play is no faster."""


def this_machine(level: int = 2) -> tuple[Any, tuple[str, str, str]]:
    """LLVM's target, and the system, processor and features that it stands for."""
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    features = ""
    with contextlib.suppress(RuntimeError):
        features = llvm.get_host_cpu_features().flatten()
    host = llvm.get_process_triple(), llvm.get_host_cpu_name(), features
    target = llvm.Target.from_triple(host[0])
    return target.create_target_machine(*host[1:], opt=level, jit=True), host


def machine_code(text: str, tier: str) -> bytes:
    import llvmlite.binding as llvm

    machine, _ = this_machine(0 if tier == QUICK else 2)
    module = llvm.parse_assembly(text, context=llvm.create_context())
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    # The loops of a board game are short, so vector code only adds set-up.
    tuning.loop_vectorization = tuning.slp_vectorization = text.endswith(VECTORISED)
    tuning.inlining_threshold = _INLINE_THRESHOLD
    builder = llvm.create_pass_builder(machine, tuning)
    if tier == QUICK:
        passes = llvm.create_new_module_pass_manager()
        passes.add_always_inliner_pass()
    else:
        passes = builder.getModulePassManager()
    passes.run(module, builder)
    return bytes(machine.emit_object(module))


def _kept(text: str, tier: str, path: Path) -> bytes:
    with contextlib.ExitStack() as stack:
        if tier == OPTIMISED:
            import filelock

            # Other processes wait for the first one's result. With no cache, each compiles.
            with contextlib.suppress(OSError, NotImplementedError):
                stack.enter_context(filelock.FileLock(path.with_suffix(".lock"), timeout=300))
        if (code := cache.recall(path)) is None:
            cache.keep(path, code := machine_code(text, tier))
    return code


if __name__ == "__main__":
    try:
        given = sys.stdin.buffer.read().decode()
        sys.stdout.buffer.write(_kept(given, sys.argv[1], Path(sys.argv[2])))
    except RuntimeError as error:
        sys.exit(" ".join(str(error).split())[:200])
