import dataclasses

import pytest

import workbench as wb
from workbench.engine.rulesets.registry import load_game


@pytest.fixture
def pig_with(tmp_path):
    """Pig's rules with other texts in its data folder, and other fields in its Game."""

    def make(files=(), **fields):
        (folder := tmp_path / "data").mkdir(exist_ok=True)
        for name, text in dict(files).items():
            (folder / name).write_text(text, encoding="utf-8")
        return wb.rules(dataclasses.replace(load_game("pig"), data=str(folder), **fields))

    return make
