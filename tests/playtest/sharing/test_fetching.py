import hashlib
import io
import subprocess
import tarfile

import pytest

from workbench.errors import WorkbenchError
from workbench.playtest.sharing import fetching, programs
from workbench.playtest.sharing.pins import NPM, Pin

with tarfile.open(fileobj=(_stream := io.BytesIO()), mode="w:gz") as _archive:
    (_entry := tarfile.TarInfo("package/a.js")).size = 2
    _archive.addfile(_entry, io.BytesIO(b"1;"))
ARCHIVE = _stream.getvalue()
PIN = Pin("tiny", "1.2.3", hashlib.sha256(ARCHIVE).hexdigest(), NPM)


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_HOME", str(tmp_path))


@pytest.fixture
def npm(monkeypatch):
    """Stands in for npm, which sends this archive or, given None, has no network."""

    def serving(archive):
        def run(program, *arguments, folder):
            asked.append(arguments[-1])
            (folder / "tiny.tgz").write_bytes(archive or b"")
            return subprocess.CompletedProcess([], archive is None, "", "npm error ENOTFOUND")

        monkeypatch.setattr(programs, "run", run)
        return (asked := [])

    return serving


def test_a_package_is_fetched_once_by_its_name_and_version(npm):
    asked = npm(ARCHIVE)
    assert [fetching.fetched([PIN], print) for _ in range(2)] == [{PIN: {"a.js": b"1;"}}] * 2
    assert asked == ["tiny@1.2.3"]


def test_a_damaged_copy_in_the_cache_is_fetched_again(npm, tmp_path):
    asked = npm(ARCHIVE)
    fetching.fetched([PIN], print)
    (kept := next(tmp_path.rglob(PIN.sha256))).write_bytes(kept.read_bytes()[:-1])
    assert (fetching.fetched([PIN], print)[PIN], len(asked)) == ({"a.js": b"1;"}, 2)


def test_a_package_with_another_hash_is_neither_used_nor_kept(npm, tmp_path):
    npm(ARCHIVE + b"\0")
    with pytest.raises(WorkbenchError, match=r"tiny 1.2.3 .* its hash differs"):
        fetching.fetched([PIN], print)
    assert not list(tmp_path.iterdir())


def test_without_a_network_it_says_what_it_needs(npm):
    npm(None)
    with pytest.raises(WorkbenchError, match=r"(?s)needs a network.*tiny@1.2.3.*ENOTFOUND"):
        fetching.fetched([PIN], print)


def test_so_does_pip(monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(WorkbenchError, match=r"(?s)needs a network.*pip could not fetch tiny==1"):
        fetching.fetched([Pin("tiny", "1", "0" * 64)], print)


def test_without_npm_it_names_the_extra_and_the_extra_brings_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert programs.run("npm", "--version", folder=tmp_path).stdout[0].isdigit()
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(WorkbenchError, match=r'needs npm.*pip install "\.\[share\]"'):
        fetching.fetched([PIN], print)
