import os

import pytest

import workbench as wb
from tests.balance.truth import SOURCE


@pytest.fixture(scope="session")
def highroll():
    return wb.rules(SOURCE)


@pytest.fixture
def edited(tmp_path):
    """Loads a copy of the test game with one piece of its code replaced."""

    def load(old="", new=""):
        text = SOURCE.read_text()
        assert old in text
        (tmp_path / "copy.py").write_text(text.replace(old, new, 1))
        return wb.rules(tmp_path / "copy.py")

    return load


@pytest.fixture
def uncompiled(edited):
    """Loads the test game as plain Python, with these lines run at each set-up in a worker."""

    def load(*lines):
        first = "    for _ in range(rules.burnt):"
        body = ["import os, pathlib", f"if os.getpid() != {os.getpid()}:"]
        body += [f"    {line}" for line in lines or ["pass"]]
        return edited(first, "".join(f"    {line}\n" for line in body) + first)

    return load
