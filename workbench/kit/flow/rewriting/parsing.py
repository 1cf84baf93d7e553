"""Python's parser, made safe to call while another thread may call it too."""

import ast
import gc
import threading
from typing import Any

_parsing = threading.RLock()


def syntax_tree(source: str | bytes, mode: str = "exec") -> Any:
    """Python 3.11 raises SystemError if a finaliser lets a second parse begin within the first."""
    with _parsing:
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return ast.parse(source, mode=mode)
        finally:
            if was_collecting:
                gc.enable()
