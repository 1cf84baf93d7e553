"""An entry comes back as it was kept, or not at all."""

import os

from workbench import cache


def test_a_damaged_or_missing_entry_is_not_served(tmp_path):
    path = tmp_path / "new" / "entry"
    assert cache.recall(path) is None
    cache.keep(path, b"twelve games")
    assert cache.recall(path) == b"twelve games"
    path.write_bytes(path.read_bytes()[:-1])
    assert cache.recall(path) is None


def test_an_entry_is_served_where_nothing_can_be_written(tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError

    cache.keep(tmp_path / "entry", b"twelve games")
    monkeypatch.setattr(os, "utime", refuse)
    assert cache.recall(tmp_path / "entry") == b"twelve games"
