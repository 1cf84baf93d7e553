"""Keeps each open workbench's work in a file of its own, and finds what dead ones left behind.

A workbench holds a lock beside its file. The system lets go of it when the kernel ends, however it
ends, so a file whose lock is free has no owner.
"""

import contextlib
import dataclasses
import datetime
import json
import re
import secrets
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import filelock
import pydantic

from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.folders import state_folder
from workbench.kit import Game, plural

from . import recording
from .formats import Format, check_format, game_of, read_document, reading, write_text
from .saved_games import SAVED_GAME, match_from_dict
from .text import MEGABYTE
from .validation import validated

AUTOSAVE = Format("autosave", syntax="json", limit=64 * MEGABYTE)
TRIED, BASELINE = "tried", "baseline"
"""The roles of a workbench's rule sets. Those being tried may be waiting for a new game."""
KEPT = 30
"""How many left-behind autosaves are kept, besides those of the last `KEPT_DAYS`."""
KEPT_DAYS = 30

_LONGEST_HEADING = 64 * 1024
_OWN_NAME = re.compile(r"\d{8}-\d{6}-[0-9a-f]{8}")


@dataclasses.dataclass(frozen=True)
class Work:
    """All that a workbench would lose: its games, the present one first, and rule sets by role."""

    matches: Sequence[Match]
    rules: Mapping[str, RuleSet] = dataclasses.field(default_factory=dict)
    people: Sequence[int] = ()
    """The seats, from 1, that people played."""
    differences: Sequence[str] = ()
    """In recovered work, where today's rules differ."""
    kept: Sequence[RuleSet] = ()
    """Variants that were put aside."""
    open_hands: bool = True


class _Stored(pydantic.BaseModel):
    people: list[recording.Player]
    rules: dict[str, recording.Values]
    matches: list[dict[str, Any]] = pydantic.Field(min_length=1)
    kept: list[recording.Values] = []
    open_hands: bool = True


class Autosave:
    """One workbench's file. `text` is quick, and `write` may then run in another thread."""

    def __init__(self) -> None:
        self.path = _folder() / f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}.json"
        self._lock = _lock_for(self.path)
        self._writing = threading.Lock()

    def save(self, work: Work) -> None:
        self.write(self.text(work))

    def text(self, work: Work) -> str:
        """Only moments that are new since the last call are looked at."""
        match = work.matches[0]
        tried = work.rules.get(TRIED, match.rules)
        tweaked = len(tried.changes())
        summary = [f"{plural(match.rules.players, 'player')}, turn {match.turns}"]
        summary += [plural(tweaked, "tweak")] if tweaked else []
        summary += [f'"{tried.name[:60]}"'] if tried.name else []
        heading = {**AUTOSAVE.header, "game": match.rules.game.name, "summary": ", ".join(summary)}
        rules = {role: recording.Values.of(each).model_dump() for role, each in work.rules.items()}
        kept = [recording.Values.of(each).model_dump() for each in work.kept]
        matches = ",".join(recording.match_json(each, SAVED_GAME.header) for each in work.matches)
        # The heading has the first line to itself, so that offers need not read whole files.
        seats = {"people": list(work.people), "open_hands": work.open_hands}
        body = json.dumps({**seats, "rules": rules, "kept": kept})[1:-1]
        return f'{json.dumps(heading)[:-1]},\n{body},\n"matches":[{matches}]}}\n'

    def write(self, text: str) -> None:
        with self._writing:
            try:
                if not self._lock.is_locked:
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                    self._lock.acquire(timeout=2)
            except OSError as error:
                raise WorkbenchError(f"Cannot autosave in {self.path.parent}: {error}.") from None
            write_text(self.path, AUTOSAVE, text)

    def close(self) -> None:
        """Let go of the file, which the next workbench then offers."""
        with self._writing:
            self._lock.release(force=True)


@dataclasses.dataclass(frozen=True)
class Leftover:
    """What a workbench that is no longer open left behind."""

    path: Path
    game: str
    saved: datetime.datetime
    summary: str
    problem: str = ""
    """Why it cannot be read, if not even its heading can."""

    def open(self, game: Game | None = None) -> Work:
        """The file stays until `discard`, so that a second crash loses nothing."""
        with reading(self.path):
            data = read_document(self.path, AUTOSAVE)
            found = game_of(data, game)
            stored = validated(_Stored, data)
            for each in stored.matches:
                check_format(each, SAVED_GAME)
            matches = [match_from_dict(each, found) for each in stored.matches]
            rules, differences = {}, list(matches[0].differences)
            for role, values in stored.rules.items():
                rules[role], notices = values.restored(found)
                differences += notices
            kept = [values.restored(found) for values in stored.kept]
        differences += [notice for _, notices in kept for notice in notices]
        return Work(
            matches, rules, stored.people, list(dict.fromkeys(differences)),
            [variant for variant, _ in kept], stored.open_hands,
        )  # fmt: skip

    def discard(self) -> None:
        drafts = self.path.parent.glob(f".{self.path.name}.*.tmp")
        for file in (self.path, Path(_lock_for(self.path).lock_file), *drafts):
            with contextlib.suppress(OSError):
                file.unlink()


def offers(game: str = "") -> list[Leftover]:
    """What was left behind, of one game or of all, newest first. Clears out the long forgotten.

    A damaged file is offered too, with its `problem` and no game.
    """
    found = sorted(_left_behind(), key=lambda offer: offer.saved, reverse=True)
    long_ago = datetime.datetime.now() - datetime.timedelta(days=KEPT_DAYS)
    forgotten = [offer for offer in found[KEPT:] if offer.saved < long_ago]
    for offer in forgotten:
        offer.discard()
    return [offer for offer in found if offer not in forgotten and game in ("", offer.game)]


def _left_behind() -> Iterator[Leftover]:
    for path in _folder().glob("*.json"):
        try:
            with _lock_for(path).acquire(blocking=False):
                offer = _offer(path)
        except OSError:
            continue  # In use, or just discarded.
        if not offer.problem or _OWN_NAME.fullmatch(path.stem):
            yield offer


def _offer(path: Path) -> Leftover:
    saved = datetime.datetime.fromtimestamp(path.stat().st_mtime)
    try:
        heading = _heading(path)
        return Leftover(path, str(heading["game"]), saved, str(heading["summary"]))
    except (OSError, WorkbenchError) as error:
        return Leftover(path, "", saved, "", str(error))
    except (LookupError, RecursionError):
        return Leftover(path, "", saved, "", "Its heading is missing.")


def _heading(path: Path) -> Any:
    """From the first line or, if an editor has laid the file out anew, from all of it."""
    with path.open("rb") as file, contextlib.suppress(ValueError):
        heading = json.loads(file.readline(_LONGEST_HEADING).rstrip(b",\r\n") + b"}")
        if "game" in heading and "summary" in heading:
            return heading
    return read_document(path, AUTOSAVE)


def _folder() -> Path:
    return state_folder() / "autosave"


def _lock_for(path: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(path.with_suffix(".lock"), thread_local=False)
