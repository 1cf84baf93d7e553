"""The browser's Python with the workbench in it, cut down to what a page needs."""

import dataclasses
import hashlib
import io
import json
import re
import zipfile
from pathlib import Path

from workbench import cache
from workbench.folders import cache_folder

from .fetching import Files, Tell, fetched, unzipped
from .pins import NUMPY, PLOTLY, PYODIDE, PYTHON, WHEELS, Pin
from .trial import PageTrial

SITE = f"/lib/python{PYTHON}/site-packages"
STDLIB = "python_stdlib.zip"
_PACKAGE = Path(__file__).parents[2]
_ENGINE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_DESKTOP_ONLY = re.compile(
    r"balance/|cli/|shipped/|compiler/(native|translate)/|documents/pdf/|files/sheets/"
    r"|playtest/(journal|printing|results)/|ui/(analyse|files|links|playtest|sharing)/"
)
_UNUSED_IN_WHEELS = re.compile(
    r".*\.dist-info/|pydantic/(v1/|mypy)|.*linux-gnu\.so$|.*\.(pyi|c|h|a|pxd|typed)$"
    r"|numpy/(f2py|.*tests|testing|typing/mypy|random/_examples)"
)
_UNUSED_IN_PYTHON = re.compile(
    r"(_pyrepl|http|multiprocessing|sqlite3|unittest|wsgiref|xml|xmlrpc)/"
    r"|(cProfile|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|plistlib|poplib|pydoc"
    r"|profile|pstats|smtplib|socketserver|tarfile|_pydatetime|_pyio"
    r"|bdb|cmd|compileall|modulefinder|trace|wave|zipapp|urllib/request|logging/(handlers|config)"
    r"|asyncio/windows_events|concurrent/futures/process|importlib/_bootstrap(_external)?)\.py"
    r"|encodings/(cp(?!1252|437)|mac_|iso8859|koi8)"
)
_READ_AS_SOURCE = (f"{SITE}/workbench/kit/", f"{SITE}/workbench/games/")
"""Rules that pause are rewritten from their source, so it stays beside their bytecode."""
_KEPT_BUILDS = 4


@dataclasses.dataclass(frozen=True)
class Runtime:
    packages: dict[Pin, Files]
    engine: Files
    """Pyodide's own files, with its standard library."""
    site: Files
    """The libraries, by their paths in the page."""

    @property
    def plotly(self) -> bytes:
        return self.packages[PLOTLY]["plotly-cartesian.min.js"]


def runtime(entry: str, with_numpy: bool, tell: Tell) -> Runtime:
    """All that the module `entry` imports is compiled beforehand, which halves a page's start."""
    packages = fetched([PYODIDE, PLOTLY, *WHEELS, *[NUMPY] * with_numpy], tell)
    engine = {name: packages[PYODIDE][name] for name in _ENGINE}
    stdlib = _without(_UNUSED_IN_PYTHON, unzipped(packages[PYODIDE][STDLIB]))
    site = {path: data for pin in WHEELS for path, data in _installed(packages[pin]).items()}
    site |= {f"{SITE}/workbench/{path}": data for path, data in _own_sources().items()}
    trial = PageTrial(engine | {STDLIB: zipped(stdlib)}, site)
    for path, code in _bytecode(trial, entry, tell).items():
        if path.startswith(_READ_AS_SOURCE):
            folder, _, name = path.removesuffix(".py").rpartition("/")
            site[f"{folder}/__pycache__/{name}.cpython-{PYTHON.replace('.', '')}.pyc"] = code
        else:
            holder = site if path in site else stdlib
            holder[f"{path}c"] = code
            del holder[path]
    site |= _installed(packages.get(NUMPY, {}))
    return Runtime(packages, engine | {STDLIB: zipped(stdlib)}, site)


def zipped(files: Files) -> bytes:
    """Not compressed, as the page compresses it whole. Equal files give equal bytes."""
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for path, data in files.items():
            archive.writestr(zipfile.ZipInfo(path), data)
    return stream.getvalue()


def _bytecode(trial: PageTrial, entry: str, tell: Tell) -> Files:
    """Only the browser's own Python can make it, so it is kept until the workbench changes."""
    digest = hashlib.sha256(json.dumps([entry, PYODIDE]).encode())
    digest.update(trial.engine[STDLIB] + zipped(trial.site))
    path = cache_folder() / "page" / "bytecode" / digest.hexdigest()
    if (stored := cache.recall(path)) is None:
        tell("Preparing the workbench for the browser, which is needed only once…")
        cache.keep(path, stored := trial.run(f"{__package__}.bytecode", entry))
        cache.prune(path.parent, _KEPT_BUILDS, _KEPT_BUILDS)
    return unzipped(stored)


def _own_sources() -> Files:
    paths = {path.relative_to(_PACKAGE).as_posix(): path for path in _PACKAGE.rglob("*.py")}
    return {x: paths[x].read_bytes() for x in sorted(paths) if not _DESKTOP_ONLY.match(x)}


def _installed(wheel: Files) -> Files:
    return {f"{SITE}/{path}": data for path, data in _without(_UNUSED_IN_WHEELS, wheel).items()}


def _without(unused: re.Pattern[str], files: Files) -> Files:
    return {path: data for path, data in files.items() if not unused.match(path)}
