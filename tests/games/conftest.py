import pytest

import workbench as wb
from workbench.engine.batch.job import Job


@pytest.fixture(autouse=True, scope="module")
def bots_are_measured_on_optimised_code(request):
    """Their games are played in one call, which would stay on quick code to its end."""
    if request.path.name == "test_bots.py":
        Job(wb.rules(request.path.parent.name.replace("_", "-"))).prepare(fully=True)
