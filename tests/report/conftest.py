from pathlib import Path

import pytest

import workbench as wb

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def duel():
    return wb.rules(HERE / "duel.py")


@pytest.fixture(scope="session")
def bare():
    return wb.rules(HERE / "bare.py")


@pytest.fixture(scope="session")
def plain(tmp_path_factory):
    """The bare game, made to run as plain Python."""
    copy = tmp_path_factory.mktemp("plain") / "plain.py"
    first = "    state.begin_turn(0)"
    copy.write_text((HERE / "bare.py").read_text().replace(first, f"    import os\n{first}"))
    return wb.rules(copy)


@pytest.fixture(scope="session")
def even(duel):
    """The report of the defaults, in which everyone takes a gem and shares the win."""
    return wb.report(duel, 600, progress=False)
