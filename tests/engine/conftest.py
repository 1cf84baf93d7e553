import pytest

from tests.engine.race import RACE


@pytest.fixture
def module(tmp_path):
    """Writes the race with pairs of an old and a new text, and returns its path."""

    def write(*edits):
        text = RACE
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "race.py").write_text(text)
        return tmp_path / "race.py"

    return write
