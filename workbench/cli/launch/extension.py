"""The JupyterLab extension that opens on the workbench, and can bring back one that has stopped."""

import hashlib
import json
import shutil
from pathlib import Path

from workbench.screen import assets

from .server import write_files

_NAME = "rules-workbench"
_STATIC = Path(__file__).parents[2] / "ui" / "widgets" / "static"


def write_extension(config: Path, start: str) -> None:
    """Into the server's own folder of settings. `start` is the name of the live start notebook."""
    sheet, *scripts = (
        (_STATIC / name).read_text(encoding="utf-8")
        for name in ("window.css", "fill.js", "stopped.js", "lab.js")
    )
    values = json.dumps([_NAME, start, assets.styles() + sheet])
    script = "\n".join(["(() => {", f"const [NAME, START, STYLES] = {values};", *scripts, "})();"])
    # A browser keeps an extension's script for good, so its name follows its text.
    load = f"static/{hashlib.sha256(script.encode()).hexdigest()[:16]}.js"
    build = {"load": load, "extension": "./extension"}
    package = {"name": _NAME, "version": "1.0.0", "jupyterlab": {"_build": build}}
    shutil.rmtree(folder := config / "labextensions" / _NAME, ignore_errors=True)
    write_files(folder, {load: script, "package.json": json.dumps(package)})
