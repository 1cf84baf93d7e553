"""The designer's own comparisons, which write the journal. Those that tools run for themselves
use `balance.comparison`, which keeps nothing."""

import threading
import warnings
from typing import Any

from workbench.balance import GAMES, comparison
from workbench.balance.run.progress import Progress
from workbench.engine.bots.seats import Bots
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.atomic import FilePath, as_path
from workbench.files.formats import FileWarning

from .entries import JournalEntry, checked_reason
from .store import FOLDER, EntryStore


def compare(
    baseline: RuleSet,
    variant: RuleSet,
    games: int = GAMES,
    bots: Bots = "heuristic",
    seed: int = 0,
    *,
    jobs: int | None = None,
    scheduler: Any = None,
    details: bool = False,
    progress: Progress = True,
    cancel: threading.Event | None = None,
    reason: str = "",
    journal: FilePath | bool = True,
) -> comparison.Comparison:
    """Play so many games under each set of rules, from the same deals, and judge what changed.

    The arguments are those of `simulate`. `details` also maps where the players' presence moved.
    The result goes in the journal, with the `reason` for trying it. `journal` may be False, or
    another folder than "journal".
    """
    reason = checked_reason(reason)
    folder = as_path(FOLDER if isinstance(journal, bool) else journal)
    result = comparison.compare(
        baseline, variant, games, bots, seed,
        jobs=jobs, scheduler=scheduler, details=details, progress=progress, cancel=cancel,
    )  # fmt: skip
    if journal:
        try:
            keep(result, reason, folder)
        except WorkbenchError as error:
            warnings.warn(str(error), FileWarning, stacklevel=2)
    return result


def keep(
    result: comparison.Comparison, reason: str = "", folder: FilePath = FOLDER
) -> tuple[EntryStore, JournalEntry]:
    """The entry of a finished comparison, and where it now is."""
    try:
        store = EntryStore(result.variant.rules.game.name, folder)
        return store, store.add(JournalEntry.of(result, reason))
    except (WorkbenchError, OSError, ValueError) as error:
        raise WorkbenchError(f"The journal could not keep this comparison. {error}") from None
