"""Random programs mean the same compiled as they do in Python."""

import collections

import pytest

from tests.compiler.differential.compare import CASES, faults
from workbench.compiler import Program


@pytest.mark.parametrize("seed", range(1, 5))
@pytest.mark.slow
def test_each_program_means_the_same_or_is_refused_with_a_line(seed):
    counts = collections.Counter()
    assert list(faults(seed, counts)) == []
    assert counts["compiled"] > CASES // 6
    assert counts["answered"] > counts["compiled"]


@pytest.mark.slow
def test_a_faulty_compiler_is_found_out(monkeypatch):
    text = Program.text
    monkeypatch.setattr(Program, "text", lambda self: text(self).replace("i64 31)", "i64 32)"))
    assert any("Python gives" in fault for fault in faults(1, collections.Counter()))
