"""The page's Python, run here under Node before anyone is sent it."""

import dataclasses
import json
import tempfile
from pathlib import Path

from workbench.errors import WorkbenchError

from . import programs
from .fetching import Files

_HERE = Path(__file__).parent


def site_script() -> str:
    """JavaScript that defines `laySite`, for the page's worker and for a trial alike."""
    return (_HERE / "site.js").read_text(encoding="utf-8")


def packed(files: Files) -> bytes:
    """As `laySite` reads them: a line with each path and size, and then all of the contents."""
    index = json.dumps({path: len(data) for path, data in files.items()})
    return b"".join([index.encode(), b"\n", *files.values()])


@dataclasses.dataclass(frozen=True)
class PageTrial:
    engine: Files
    site: Files

    def run(self, module: str, argument: str) -> bytes:
        """What `main(argument)` of that module returns there."""
        script = site_script() + (_HERE / "trial.js").read_text(encoding="utf-8")
        files = self.engine | {"site": packed(self.site), "trial.mjs": script.encode()}
        with tempfile.TemporaryDirectory() as name:
            for path, data in files.items():
                Path(name, path).write_bytes(data)
            done = programs.run("node", "trial.mjs", module, argument, folder=Path(name))
            if done.returncode:
                said = "\n".join(line[:200] for line in done.stderr.strip().splitlines()[-4:])
                raise WorkbenchError(
                    f"The browser's Python failed under Node:\n{said}\n"
                    f"If Node is older than version 20, get a newer one. {programs.EXTRA}"
                )
            return Path(name, "result").read_bytes()
