"""The real games of one variant, added to, imported and reviewed."""

import collections
import contextlib
import hashlib
import os
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import filelock

from workbench.balance import GAMES
from workbench.documents import document
from workbench.documents.display import Displayed
from workbench.engine.bots.seats import Bots
from workbench.engine.rulesets.ruleset import RuleSet, checked_rules
from workbench.errors import WorkbenchError
from workbench.files.atomic import FilePath, as_path, write_atomic
from workbench.files.formats import reading
from workbench.files.sheets.reader.reading import Answers, SheetSource, split_tab
from workbench.folders import cache_folder
from workbench.kit import plural

from ..pace import Pace
from .identity import differences, variant_code, variant_label
from .logs.sheets import PlayLog, write_results
from .record_file import PlaytestRecord, read_record, write_record
from .result import Result, checked
from .returned import ReturnedGame, read_returned
from .returns import Returns

if TYPE_CHECKING:
    from workbench.balance.run.progress import Progress

    from ..forecast import Forecast
    from .review import Review

FOLDER = "playtests"
_PATIENCE = 10
"""Seconds to wait while another workbench writes."""


def playtests(rules: RuleSet, folder: FilePath = FOLDER) -> "Playtests":
    """The results of real games under these rules: to add to, to import, and to review."""
    return Playtests(rules, folder)


def against_bots_words(games: Sequence[Result]) -> str:
    won = sum(not set(game.winners or ()) <= set(game.bots) for game in games)
    minutes = sum(game.minutes or 0 for game in games) / len(games)
    return (
        f"Kept apart: {plural(len(games), 'game')} with bots at the table. People won {won}, and "
        f"a game took {minutes:.1f} minutes on average."
    )


def _facts(result: Result) -> Result:
    return result.model_copy(update={"sheet": "", "returned": ""})


class Playtests(Displayed):
    """The results of real games under these rules, at any player count, saved as they change.

    They are kept in `folder`, in one file a variant, and found again by the variant's values.
    """

    def __init__(self, rules: RuleSet, folder: FilePath = FOLDER) -> None:
        checked_rules(rules)
        self.rules, self.folder = rules, as_path(folder).absolute()
        self.reload()

    def reload(self) -> None:
        """Read the folder again, for what another workbench has added."""
        code, game = variant_code(self.rules), self.rules.game
        self._file = self.folder / f"{document.slug(game.name)}-{code}.toml"
        self.notices: list[str] = []
        self.others: dict[Path, PlaytestRecord] = {}
        """The records of the game's other variants."""
        own: dict[Path, PlaytestRecord] = {}
        for path in sorted(self.folder.glob("*.toml")):
            try:
                record = read_record(path, game)
            except WorkbenchError as error:
                if path == self._file:
                    raise
                if path.stem.rpartition("-")[0] == document.slug(game.name):
                    self.notices.append(str(error))
            else:
                (own if variant_code(record.rules) == code else self.others)[path] = record
        if own:
            self._file = self._file if self._file in own else next(iter(own))
        while self._file in self.others:
            self._file = self._file.with_stem(self._file.stem + "b")
        self._stored = own.pop(self._file, PlaytestRecord(self.rules, ()))
        self.notices += [f"{self._file.name}: {notice}" for notice in self._stored.notices]
        self.notices += [f"{x.name} is of this variant too, and is not counted." for x in own]

    @property
    def file(self) -> Path:
        return self._file

    @property
    def results(self) -> tuple[Result, ...]:
        return self._stored.results

    @property
    def against_bots(self) -> tuple[Result, ...]:
        """Games from a shared page in which bots had seats. No review or pace counts them."""
        return self._stored.against_bots

    def add(
        self,
        *,
        players: int | None = None,
        winner: int | str | Sequence[int] | None = None,
        scores: Sequence[int] | None = None,
        turns: int | None = None,
        minutes: float | None = None,
        date: str = "",
        notes: str = "",
    ) -> None:
        """Record a game. `winner` is a seat from 1, several for a shared win, or [] for a draw.

        It may also be "team 2", "win" for the table, or "loss" if everyone lost.
        """
        if players is None:
            players = len(scores) if isinstance(scores, list | tuple) else self.rules.players
        worded = isinstance(winner, str) and not winner.strip().isdigit()
        as_given = worded or winner is None or isinstance(winner, list | tuple)
        winners = winner if as_given else [winner]
        fields = {"players": players, "winners": winners, "scores": scores, "turns": turns}
        self.keep(checked(self.rules, fields | {"minutes": minutes, "date": date, "notes": notes}))

    def keep(self, result: Result, number: int | None = None) -> None:
        """Add a game, to be listed under this number from 1, or else last."""
        with self._changing() as results:
            results.insert(len(results) if number is None else number - 1, result)

    def remove(self, number: int) -> None:
        """Remove the game that is listed under this number, from 1."""
        if not (isinstance(number, int) and 1 <= number <= len(self.results)):
            raise WorkbenchError(f"There is no game {number!r} among {len(self.results)}.")
        listed = self.results[number - 1]
        with self._changing() as results, contextlib.suppress(ValueError):
            # Another workbench may have moved it, and an equal game may be listed before it.
            moved = results[number - 1 : number] != [listed]
            del results[results.index(listed) if moved else number - 1]

    def import_sheet(self, path: FilePath, answers: Answers | None = None) -> str:
        """Add a sheet's games, and say how it was read. A grown sheet adds only its new games.

        A sheet that could be read in two ways is refused with a question, which `answers` settles.
        """
        read = SheetSource(PlayLog(self.rules), *split_tab(path)).read(answers)
        return " ".join([self.take(read.taken(), read.source.path), *read.findings.remarks])

    @property
    def returns(self) -> Returns:
        return Returns(self.rules, self.folder)

    def import_feedback(self, path: FilePath) -> str:
        """Take in a player's file from a shared page, and say what became of it.

        Of a folder it takes every such file that it can, and then raises if any was refused.
        """
        said, refused = [], False
        inside: Sequence[FilePath] = sorted(as_path(path).glob("*.json"))
        for file in inside or [path]:
            try:
                with reading(file):
                    game = read_returned(file, self.rules.game)
                    said.append(f"{file}: {self.take_returned(game)}")
            except WorkbenchError as error:
                said, refused = [*said, str(error)], True
        if refused:
            raise WorkbenchError("\n".join(said))
        return "\n".join(said)

    def take_returned(self, game: ReturnedGame) -> str:
        """Keep its file. Its result goes, once, to the variant that it was played by."""
        self.returns.check_belongs(game)
        earlier, (result, why) = self.returns.earlier(game), game.result()
        if earlier and earlier.feedback.changed > game.feedback.changed:
            return "A later file of this game has already come, and that one is kept."
        again = earlier is not None and earlier.feedback == game.feedback
        counted = (result or not again) and self._count_once(game, result)
        write_atomic(self.returns.file_of(game), game.text.encode())
        if again and (counted or not game.finished):
            return "It had been added before."
        if result is None:
            return f"Its comments and answers are kept, but it has no result. {why}"
        said = "It replaces this game's earlier result" if counted else "It joins the results"
        if changes := differences(self.rules, game.rules):
            said += f", under the values that its reader chose ({changes})"
        return f"{said}." + " As bots played too, it is listed apart." * bool(result.bots)

    def discard_returned(self, game: ReturnedGame) -> None:
        """Remove its file and its result. `take_returned` brings both back."""
        self._count_once(game, None)
        self.returns.file_of(game).unlink(missing_ok=True)

    def _count_once(self, game: ReturnedGame, result: Result | None) -> bool:
        """Make this the game's result, or leave it none. True if it had one."""
        played = game.rules if differences(self.rules, game.rules) else self.rules
        own, code = Playtests(played, self.folder), game.feedback.id
        counted = any(x.returned == code for x in own.results + own.against_bots)
        if result or counted:
            with own._changing() as results:
                place = next((n for n, x in enumerate(results) if x.returned == code), len(results))
                results[place : place + 1] = [result] if result else []
            self.reload()
        return counted

    def take(self, found: Sequence[Result], path: FilePath) -> str:
        """Add those of a sheet's games that are new, and say how many."""
        with self._changing() as results:
            new, remarks = self.new_among(found, path)
            results += new
        return " ".join([f"Added {plural(len(new), 'game')}.", *remarks])

    def new_among(self, found: Sequence[Result], path: FilePath) -> tuple[list[Result], list[str]]:
        """The games that the record lacks, and remarks on the others."""
        sheet, new, remarks = as_path(path).name, [], []
        # Games that were typed in may be in the sheet too, if it began as an export.
        known = collections.Counter(_facts(x) for x in self.results if x.sheet in ("", sheet))
        for game in found:
            known[game] -= 1
            new += [game.model_copy(update={"sheet": sheet})] if known[game] < 0 else []
        if again := len(found) - len(new):
            remarks.append(f"{plural(again, 'game')} had been recorded before.")
        earlier = collections.Counter(_facts(x) for x in self.results if x.sheet == sheet)
        if gone := (earlier - collections.Counter(found)).total():
            remarks.append(
                f"The record keeps {plural(gone, 'game')} from an earlier {sheet} that this one "
                "lacks. Remove any that you have corrected."
            )
        return new, remarks

    def export_sheet(self, path: FilePath) -> None:
        """Write the games as .csv or .xlsx. With none, it is a sheet to fill in."""
        write_results(path, self.results, self.rules)

    def pace(self, forecast: "Forecast") -> Pace:
        """From this variant's timed games, or else those of the game's other variants."""
        timed = [game for game in self.results if game.minutes]
        counted = [(game.turns, game.minutes or 0.0) for game in timed if game.turns]
        if counted:
            return Pace.timed(counted, "this variant")
        length = forecast.simulation.mean_turns
        alike = [game for game in timed if game.players == forecast.rules.players]
        if alike and length:
            source = "this variant, whose turns were not counted and are taken as simulated"
            return Pace.timed([(length, game.minutes or 0.0) for game in alike], source)
        elsewhere = [game for record in self.others.values() for game in record.results]
        if counted := [(x.turns, x.minutes) for x in elsewhere if x.turns and x.minutes]:
            return Pace.timed(counted, "other variants")
        return Pace.assumed(forecast.moves_per_turn)

    def review(
        self,
        games: int = GAMES,
        bots: Bots = "heuristic",
        seed: int = 0,
        *,
        jobs: int | None = None,
        scheduler: Any = None,
        progress: "Progress" = True,
        cancel: threading.Event | None = None,
    ) -> "Review":
        """The real games against simulated ones, at each player count that was played."""
        from ..forecast import forecast
        from .review import Review

        counts = sorted({game.players for game in self.results}) or [self.rules.players]
        seated = (self.rules.tweak({"players": count}) for count in counts)
        forecasts = [
            forecast(rules, games, bots, seed, jobs, scheduler, progress, cancel)
            for rules in seated
        ]
        return Review.of(self.results, [(each, self.pace(each)) for each in forecasts])

    def blocks(self) -> list[document.Block]:
        count = f"{variant_label(self._stored.rules)}: {plural(len(self.results), 'real game')}."
        found = [document.paragraph(count), *self._listed(self.results)]
        if apart := self.against_bots:
            found += [document.paragraph(against_bots_words(apart)), *self._listed(apart)]
        return [*found, *self.returns.blocks(), *map(document.paragraph, self.notices)]

    def _listed(self, results: Sequence[Result]) -> list[document.Block]:
        rows = [
            [
                str(number), game.date, str(game.players), game.outcome_under(self.rules),
                ", ".join(map(str, game.scores or ())), str(game.turns or ""),
                f"{game.minutes:g}" if game.minutes else "", game.notes,
            ]
            for number, game in enumerate(results, 1)
        ]  # fmt: skip
        head = ["Game", "Date", "Players", "Winner", "Scores", "Turns", "Minutes", "Notes"]
        return document.table(head, rows) if rows else []

    @contextlib.contextmanager
    def _changing(self) -> Iterator[list[Result]]:
        """Read, change and write under a lock, so that two workbenches lose nothing."""
        name = hashlib.sha256(os.fsencode(self.folder.resolve())).hexdigest()[:16]
        try:
            (locks := cache_folder() / "locks").mkdir(parents=True, exist_ok=True)
            with filelock.FileLock(locks / name, timeout=_PATIENCE):
                self.reload()
                yield (results := [*self.results, *self.against_bots])
                stored = self._stored.rules
                rules = self.rules.named(self.rules.name or stored.name, stored.notes)
                write_record(self._file, rules, results)
                self._stored = PlaytestRecord.of(rules, results)
        except OSError as error:
            raise WorkbenchError(f"Cannot save in {self.folder}: {error}") from None
