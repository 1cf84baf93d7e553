"""Pinned packages, fetched by name through pip and npm, checked, and kept in the cache."""

import hashlib
import importlib.util
import io
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path

from workbench import cache
from workbench.errors import WorkbenchError
from workbench.folders import cache_folder

from . import programs
from .pins import NPM, PYTHON, Pin

Files = dict[str, bytes]
"""By path, with forward slashes."""
Tell = Callable[[str], object]
"""Is told of each slow step as it begins."""
_NPM = "pack --ignore-scripts --fetch-retries=1 --fetch-retry-mintimeout=500 --loglevel=error"
_PIP = "-m pip download --quiet --no-deps --only-binary=:all: --retries=1 --no-input"


def fetched(pins: Sequence[Pin], tell: Tell) -> dict[Pin, Files]:
    """The files of each package."""
    archives = {pin: data for pin in pins if (data := cache.recall(_place(pin)))}
    missing = [pin for pin in pins if pin not in archives]
    if missing:
        tell("Fetching the browser's Python, which is then kept on this computer…")
    for platform in dict.fromkeys(pin.platform for pin in missing):
        wanted = [pin for pin in missing if pin.platform == platform]
        found = {hashlib.sha256(data).hexdigest(): data for data in _download(wanted, platform)}
        for pin in wanted:
            if pin.sha256 not in found:
                raise WorkbenchError(
                    f"The copy of {pin.name} {pin.version} that arrived is not the one that this "
                    "release was made with: its hash differs. It was not used."
                )
            archives[pin] = found[pin.sha256]
            cache.keep(_place(pin), archives[pin])
    return {pin: (_untarred if pin.platform == NPM else unzipped)(archives[pin]) for pin in pins}


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {x.filename: archive.read(x) for x in archive.infolist() if not x.is_dir()}


def _untarred(data: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(data)) as archive:
        streams = ((x.name.removeprefix("package/"), archive.extractfile(x)) for x in archive)
        return {name: stream.read() for name, stream in streams if stream}


def _place(pin: Pin) -> Path:
    return cache_folder() / "page" / "packages" / pin.sha256


def _download(pins: Sequence[Pin], platform: str) -> list[bytes]:
    with tempfile.TemporaryDirectory() as name:
        if platform == NPM:
            wanted = [f"{pin.name}@{pin.version}" for pin in pins]
            done = programs.run("npm", *_NPM.split(), *wanted, folder=Path(name))
        elif importlib.util.find_spec("pip"):
            wanted = [f"{pin.name}=={pin.version}" for pin in pins]
            kind = [f"--python-version={PYTHON}", f"--platform={platform}", f"--dest={name}"]
            command = [sys.executable, *_PIP.split(), *kind, *wanted]
            done = subprocess.run(command, **programs.OUTPUT)
        else:
            raise WorkbenchError(f"Sharing needs pip, which this Python lacks. {programs.EXTRA}")
        if done.returncode:
            tool = NPM if platform == NPM else "pip"
            said = "\n".join(line[:200] for line in done.stderr.strip().splitlines()[:3])
            raise WorkbenchError(
                "The first share needs a network, to fetch about 10 MB through npm and pip. They "
                f"are then kept, so that later ones need none. {tool} could not fetch "
                f"{', '.join(wanted)}. It said:\n{said}"
            )
        return [file.read_bytes() for file in Path(name).iterdir()]
