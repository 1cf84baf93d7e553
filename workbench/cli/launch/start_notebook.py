"""The start notebook, and the name under which it may be saved."""

import hashlib
import json
from pathlib import Path
from typing import Any

from workbench.folders import shipped_folder

SHIPPED_START = shipped_folder("notebooks") / "start.ipynb"
_EARLIER = ("e9a8c3ca60b8f338",)
"""The digests of the start notebooks of earlier releases."""


def start_name(folder: Path) -> str:
    """Running rewrites the file, so a start notebook that the user has edited is left alone."""
    names = ["start.ipynb", *(f"start-{number}.ipynb" for number in range(2, 1000))]
    return next(name for name in names if _replaceable(folder / name))


def _digest(path: Path) -> str:
    cells: list[Any] = json.loads(path.read_bytes())["cells"]
    sources = "\0".join(filter(None, ("".join(cell["source"]) for cell in cells)))
    return hashlib.sha256(sources.encode(errors="replace")).hexdigest()[:16]


def _replaceable(path: Path) -> bool:
    if not path.exists():
        return True
    try:
        return _digest(path) in (_digest(SHIPPED_START), *_EARLIER)
    except (OSError, ValueError, LookupError, TypeError):
        return False
