"""A game written in a notebook's cells, in a real kernel."""

import nbclient
import nbformat
import pytest

from tests.gamecode.test_own_modules import RACE

MEAN_TURNS = """
result = wb.simulate(wb.rules(GAME), 4, jobs=2, progress=False)
print(result.mean_turns, result.note)
"""
STUCK = """
import asyncio
STRIDE = 0
bench = wb.show(GAME).bench
bench.play.step("move")
await asyncio.sleep(1)
bench.table.steps.stop()
await asyncio.wait_for(bench.session.tasks.settled(), 10)
STRIDE = 1
bench.play.step("move")
await bench.session.tasks.settled()
print(bench.session.match.turns)
"""


def printed(*cells):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbclient.NotebookClient(notebook, kernel_name="python3", timeout=120).execute()
    return [out.text.strip() for cell in notebook.cells for out in cell.outputs if "text" in out]


@pytest.mark.slow
def test_a_cell_is_compiled_anew_when_edited_and_runs_in_workers_when_it_cannot_be():
    first, edited, plain, turns = printed(
        "import workbench as wb", RACE, MEAN_TURNS,
        "def stride(state):\n    return 3", MEAN_TURNS,
        "def stride(state):\n    return len(hex(STRIDE)) - 1", MEAN_TURNS,
        "def stride(state):\n    while not STRIDE:\n        pass\n    return 1", STUCK,
    )  # fmt: skip
    assert (first, edited) == ("12.0", "4.0")
    assert plain.startswith("6.0 race runs as plain Python")
    assert "line 2, in stride" in plain
    assert turns == "2"
