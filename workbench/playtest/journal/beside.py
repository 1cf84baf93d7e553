"""What is listed among the comparisons: saved variants, and real games by the day of play."""

import contextlib
import dataclasses
import datetime
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import changes_hint, rules_title
from workbench.errors import WorkbenchError
from workbench.files.kinds import variants_in
from workbench.kit import Game, plural

from ..results import records
from ..results.record_file import PlaytestRecord, read_record
from ..results.result import Result


@dataclasses.dataclass(frozen=True)
class Occasion:
    """A variant that was saved, or the real games that were played under one on one day."""

    kind: Literal["variant", "playtest"]
    date: datetime.datetime
    file: Path
    rules: RuleSet
    results: tuple[Result, ...] = ()

    @property
    def title(self) -> str:
        if self.kind == "variant":
            return f"Saved the variant “{self.rules.name}”"
        named = f" of “{self.rules.name}”" * bool(self.rules.name)
        return f"Played {plural(len(self.results), 'real game')}{named}"

    @property
    def lines(self) -> list[str]:
        notes = [game.notes for game in self.results] or [self.rules.notes]
        return list(dict.fromkeys(filter(None, [changes_hint(self.rules, 4), *notes])))

    def to_dict(self) -> dict[str, Any]:
        games = {"games": len(self.results)} if self.results else {}
        date = self.date.isoformat(timespec="seconds")
        return {"date": date, "name": rules_title(self.rules), "file": str(self.file), **games}


def occasions(game: Game, folder: Path) -> list[Occasion]:
    """Those in a project's folder. Files and Playtest say why any other file does not open."""
    found = []
    for path, rules in variants_in(folder, game).items():
        with contextlib.suppress(OSError):
            found.append(Occasion("variant", _saved(path), path, rules))
    for path in sorted(folder.glob(f"{records.FOLDER}/*.toml")):
        with contextlib.suppress(WorkbenchError, OSError):
            found += _playtests(path, read_record(path, game))
    return sorted(found, key=lambda it: it.date, reverse=True)


def _saved(path: Path) -> datetime.datetime:
    return datetime.datetime.fromtimestamp(path.stat().st_mtime).astimezone()


def _playtests(path: Path, record: PlaytestRecord) -> Iterator[Occasion]:
    saved = _saved(path)

    def played(game: Result) -> datetime.datetime:
        """A date such as "last Friday" or "1/2/27" is not guessed at: the file's own serves."""
        with contextlib.suppress(ValueError, OverflowError, OSError):
            if (day := datetime.date.fromisoformat(game.date.strip()[:10])) != saved.date():
                return datetime.datetime.combine(day, datetime.time(23, 59)).astimezone()
        return saved

    for date, games in itertools.groupby(sorted(record.results, key=played), played):
        yield Occasion("playtest", date, path, record.rules, tuple(games))


def day_of(date: datetime.datetime) -> str:
    local = date.astimezone()
    return f"{local.day} {local:%B %Y}"
