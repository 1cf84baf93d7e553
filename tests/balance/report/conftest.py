import pytest

import workbench as wb
from tests.folders import SMALL_GAMES


@pytest.fixture(scope="session")
def duel():
    return wb.rules(SMALL_GAMES / "duel.py")


@pytest.fixture(scope="session")
def bare():
    return wb.rules(SMALL_GAMES / "bare.py")


@pytest.fixture(scope="session")
def plain(tmp_path_factory):
    """The bare game, made to run as plain Python."""
    copy = tmp_path_factory.mktemp("plain") / "plain.py"
    first = "    state.begin_turn(0)"
    copy.write_text((SMALL_GAMES / "bare.py").read_text().replace(first, f"    import os\n{first}"))
    return wb.rules(copy)


@pytest.fixture(scope="session")
def even(duel):
    """The report of the defaults, in which everyone takes a gem and shares the win."""
    return wb.report(duel, 600, progress=False)
