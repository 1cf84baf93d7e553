"""The style sheet and the script of every page."""

import base64
from pathlib import Path

STATIC = Path(__file__).parent / "static"
_FIRST = ("tokens", "components")
"""The other style sheets build on these."""


def styles() -> str:
    font = base64.b64encode((STATIC / "inter.woff2").read_bytes()).decode()
    sheets = sorted(STATIC.glob("css/*.css"), key=lambda x: ((*_FIRST, x.stem).index(x.stem), x))
    return _joined(sheets).replace("../inter.woff2", f"data:font/woff2;base64,{font}")


def script() -> str:
    """One module's source, which defines `mount`. Its files share one scope."""
    return _joined(sorted(STATIC.glob("js/*.js")))


def _joined(files: list[Path]) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files)
