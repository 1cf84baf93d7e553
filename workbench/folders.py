"""Where the workbench finds and keeps what is not the user's own.

`WORKBENCH_HOME` overrides the system's folders.
"""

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


def shipped_folder(name: str) -> Path:
    """The `data` or `notebooks` folder, inside the wheel or at the top of a checkout."""
    package = Path(__file__).resolve().parent
    installed = package / "shipped" / name
    return installed if installed.is_dir() else package.parent / name
