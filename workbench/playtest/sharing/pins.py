"""The packages that a page is made from, as pins.toml lists them."""

import tomllib
from pathlib import Path
from typing import NamedTuple

PYTHON = "3.14"
"""The version inside Pyodide."""
NPM, BROWSER = "npm", "pyemscripten_2026_0_wasm32"


class Pin(NamedTuple):
    name: str
    version: str
    sha256: str
    platform: str = BROWSER
    """That of a wheel, or `NPM`."""


_LISTED = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PYODIDE, PLOTLY, *WHEELS, NUMPY = (Pin(name, **pin) for name, pin in _LISTED.items())
