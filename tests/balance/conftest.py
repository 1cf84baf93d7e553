import os

import pytest


@pytest.fixture
def uncompiled(edited):
    """Loads the test game as plain Python, with these lines run at each set-up in a worker."""

    def load(*lines):
        first = "    for _ in range(rules.burnt):"
        body = ["import os, pathlib", f"if os.getpid() != {os.getpid()}:"]
        body += [f"    {line}" for line in lines or ["pass"]]
        return edited(first, "".join(f"    {line}\n" for line in body) + first)

    return load
