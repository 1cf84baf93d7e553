"""Random programs, compiled and run as Python.

python -m tests.compiler.differential.compare FIRST_SEED MINUTES runs for that much processor time.
"""

import collections
import contextlib
import io
import itertools
import linecache
import os
import sys
import types
import warnings

from tests.compiler.differential.grammar import Writer
from workbench.compiler import Call, CannotCompileError, Code, Program
from workbench.compiler.values.scalars import INT
from workbench.errors import WorkbenchError
from workbench.gamecode.guard import guarded
from workbench.kit import listening

CASES = 60
ARGUMENTS = [(0, 0), (1, 2), (2, 1), (3, 0), (-1, 1), (0, 3), (5, -2), (2, 2)]


def loaded(name, text):
    filename = f"<{name}>"
    linecache.cache[filename] = (len(text), None, text.splitlines(keepends=True), filename)
    module = sys.modules[name] = types.ModuleType(name)
    with warnings.catch_warnings(action="ignore"):
        exec(compile(text, filename, "exec"), vars(module))
    return module


def in_python(function, a, b):
    """As when stepping, so with narration. None if it raises."""
    with (
        contextlib.suppress(WorkbenchError),
        contextlib.redirect_stdout(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
        guarded(2),
        listening(),
    ):
        return function(a, b)
    return None


def faults(seed, counts):
    """Each case whose compiled form means something else, or fails and does not say why."""
    prelude, written = Writer(seed).module(CASES)
    texts = [text for text in written if _is_python(text)]
    module = loaded(f"generated{seed}", prelude + "".join(texts))
    program, compiled = Program(), []
    for text in texts:
        function = getattr(module, text[text.index("def case") + 4 :].partition("(")[0])
        try:
            with warnings.catch_warnings(action="ignore"):
                program.entry(function, [INT, INT])
        except CannotCompileError as error:
            counts["refused"] += 1
            if not error.where or "could not follow" in str(error):
                yield f"{text}Refused without a line and a cause: {error.where}: {error}"
        else:
            compiled.append((function, text))
    code = Code(program.text(), program.context_words, program.sites)
    counts["compiled"] += len(compiled)
    for function, text in compiled:
        for a, b in ARGUMENTS:
            call, expected = Call(code), in_python(function, a, b)
            with guarded(5, machine=call):
                result = call.run(function.__name__, a, b)
            left_to_python = result is None and code.sites.read(call.blame)[1]
            counts["answered" if result is not None else "failed"] += 1
            counts["left to Python"] += bool(left_to_python) and expected is not None
            if result != expected and not left_to_python:
                yield f"{text}Seed {seed}, ({a}, {b}): Python gives {expected}, compiled {result}."
                break
    del sys.modules[module.__name__]


def _is_python(text):
    """The grammar may put `:=` where Python takes none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(text, "", "exec")
    except SyntaxError:
        return False
    return True


if __name__ == "__main__":
    first, minutes, counts = int(sys.argv[1]), float(sys.argv[2]), collections.Counter()
    for seed in itertools.count(first):
        for fault in faults(seed, counts):
            counts["faults"] += 1
            print(fault, end="\n\n", flush=True)
        if sum(os.times()[:4]) > 60 * minutes:
            break
    print(f"Seeds {first} to {seed}: {dict(counts)}")
