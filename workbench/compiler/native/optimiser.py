"""Turns LLVM's text on standard input into machine code on standard output.

It runs as a script in a process of its own, so it imports nothing of the workbench.
"""

import contextlib
import sys
from typing import Any

_INLINE_THRESHOLD = 250
"""Rules are many small functions. Beyond this, compiling takes longer and play is no faster."""
UNOPTIMISED = "; unoptimised\n"
"""A text that begins so is made into machine code as it stands, in a tenth of the time."""
VECTORISED = "\n; vectorised"
"""A text that ends so does arithmetic on long rows of numbers."""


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


def optimised(text: str) -> bytes:
    import llvmlite.binding as llvm

    as_it_stands = text.startswith(UNOPTIMISED)
    machine, _ = this_machine(0) if as_it_stands else this_machine()
    module = llvm.parse_assembly(text, context=llvm.create_context())
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    if as_it_stands:
        return bytes(machine.emit_object(module))
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    # The loops of a board game are short, so vector code only adds set-up.
    tuning.loop_vectorization = tuning.slp_vectorization = text.endswith(VECTORISED)
    tuning.inlining_threshold = _INLINE_THRESHOLD
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(optimised(sys.stdin.buffer.read().decode()))
    except RuntimeError as error:
        sys.exit(" ".join(str(error).split())[:200])
