"""Where the workbench keeps what is not the user's own. `WORKBENCH_HOME` overrides the system's."""

import os
from pathlib import Path

import platformdirs

_APP = "rules-workbench"


def cache_folder() -> Path:
    """For what can be made again."""
    home = os.environ.get("WORKBENCH_HOME")
    return Path(home, "cache") if home else platformdirs.user_cache_path(_APP, appauthor=False)


def state_folder() -> Path:
    """For autosaves."""
    home = os.environ.get("WORKBENCH_HOME")
    return Path(home, "state") if home else platformdirs.user_state_path(_APP, appauthor=False)
