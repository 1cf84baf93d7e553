"""Keeps tests and notebooks out of the user's own cache and autosaves."""

import os
import shutil
import tempfile


def pytest_configure(config):
    # Workers, kernels and servers inherit the folder, so each game is compiled once.
    if not hasattr(config, "workerinput"):
        home = os.environ["WORKBENCH_HOME"] = tempfile.mkdtemp(prefix="workbench-tests-")
        config.add_cleanup(lambda: shutil.rmtree(home, ignore_errors=True))
