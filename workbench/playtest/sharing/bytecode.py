"""Runs in the browser's Python, under Node: compiles every module that a page starts with."""

import importlib
import importlib.util
import io
import marshal
import sys
import zipfile
from inspect import ismodule
from typing import Any

_UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
"""The head of a compiled file that is never compared with its source (PEP 552)."""


def main(entry: str) -> bytes:
    """A ZIP of the bytecode, by each source's path. The standard library's are within its own."""
    importlib.import_module(entry).warm_up()
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for path, module in sorted(_loaded().items()):
            source = module.__loader__.get_data(path)
            # The workbench shows some of its docstrings to players, and keeps its assertions.
            plain = 0 if module.__name__.startswith("workbench") else 2
            code = compile(source, path, "exec", dont_inherit=True, optimize=plain)
            name = zipfile.ZipInfo(path.rpartition(".zip/")[2])
            archive.writestr(name, _UNCHECKED + marshal.dumps(code))
    return stream.getvalue()


def _loaded() -> dict[str, Any]:
    read = [x for x in list(sys.modules.values()) if ismodule(x) and "__file__" in vars(x)]
    read = [x for x in read if hasattr(x.__loader__, "get_data")]  # A frozen one is built in.
    return {str(x.__file__): x for x in read if str(x.__file__).endswith(".py")}
