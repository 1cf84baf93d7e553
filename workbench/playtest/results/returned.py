"""A game that comes back from a shared page: a saved game, with its player's feedback.

Anyone may have written it. It names no code to run, and its result counts only if the rules,
playing its moves again, come to the same.
"""

import contextlib
import dataclasses
import functools
import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.atomic import FilePath, as_path
from workbench.files.formats import check_format, game_of, parse, reading
from workbench.files.recording import Feedback, Recording
from workbench.files.saved_games import SAVED_GAME, SavedMatch, check_links
from workbench.files.text import read_bytes, read_text
from workbench.files.validation import validated
from workbench.kit import Game, listed, plural
from workbench.kit.narration import with_names

from .identity import differences
from .result import Result, checked

PAGE_MARK = "Rules Workbench shared page"
"""Near the top of a page, which may be sent back by mistake."""
_MARK = re.compile(rb'"feedback"\s*:\s*\{|' + PAGE_MARK.encode())
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_NOT_ONE = "This is no player's file. Players save one on the shared page, under Feedback."
_OTHER_GAME = (
    "Today's rules play its moves differently, so the code or the file has been edited since."
)
_SHORTEST = 0.1
"""Minutes. A result's are above 0."""


class Comment(NamedTuple):
    moment: int
    """Its place in the file."""
    move: str
    text: str


@dataclasses.dataclass(frozen=True, eq=False)
class ReturnedGame:
    text: str
    record: Recording
    feedback: Feedback
    rules: RuleSet
    """Those that it was played by."""
    sent: RuleSet
    """Those of the page, before its reader changed any."""

    @property
    def sender(self) -> str:
        return " ".join(_printable(self.feedback.sender).split()) or "Someone"

    @property
    def bots(self) -> tuple[int, ...]:
        return tuple(x for x in range(1, self.rules.players + 1) if x not in self.feedback.people)

    @property
    def minutes(self) -> float:
        return max(_SHORTEST, round(self.feedback.seconds / 60, 1))

    @property
    def finished(self) -> bool:
        last = self.record.moments[self.record.now].then
        return last.to_decide is None and not last.unfinished

    @property
    def summary(self) -> str:
        """As in "1 person and 2 bots · won by Ada in 40 turns · 12.5 min · 1 undo"."""
        last, feedback = self.record.moments[self.record.now].then, self.feedback
        gentle = "gentle " * (set(self.bots) == set(feedback.gentle))
        company = plural(len(feedback.people), "person", "people")
        company += f" and {plural(len(self.bots), f'{gentle}bot')}" * bool(self.bots)
        course = "not finished" if self.record.now else "not played"
        if self.finished:
            sides = self.rules.sides.of_seat
            won = [
                x for x, side in enumerate(sides) if side in {sides[y - 1] for y in last.winners}
            ]
            course = f"won by {listed(map(self._name, won))}" if won else "won by nobody"
            course += f" in {plural(last.turn, 'turn')}" * bool(last.turn)
        facts = [
            company, course, self.record.now and f"{self.minutes:g} min",
            feedback.undos and plural(feedback.undos, "undo"),
        ]  # fmt: skip
        return " · ".join(str(x) for x in facts if x)

    @property
    def remarks(self) -> list[str]:
        """The summary, what its reader changed, and where the game's code failed."""
        changes = differences(self.sent, self.rules)
        faults = (f"The code failed: {_printable(x[:500])}" for x in self.feedback.faults)
        return [self.summary, *[f"Played with other values ({changes})."] * bool(changes), *faults]

    @property
    def answers(self) -> dict[str, str]:
        return {_printable(x.question): _printable(x.answer) for x in self.feedback.answers}

    @property
    def comments(self) -> list[Comment]:
        moments, played = self.record.moments, set(self._line(self.record.now))
        return [
            Comment(n, self._move(n) + " (undone)" * (n not in played), _printable(entry.note))
            for n, entry in enumerate(moments)
            if entry.note
        ]

    def opened(self) -> SavedMatch:
        return SavedMatch(self.rules.game, self.record)

    def result(self) -> tuple[Result | None, str]:
        """Its result, or else why it has none."""
        match = self.opened()
        if not self.finished:
            return None, "The game is not finished."
        if not match.plays_the_same:
            where = _printable(" ".join(match.differences[:2])[:400])
            return None, f"{_OTHER_GAME} {where}"
        fields = {
            "players": self.rules.players, "winners": match.winners, "lost": match.lost,
            "scores": match.scores if self.rules.game.score else None, "turns": match.turns or None,
            "minutes": self.minutes, "date": self.feedback.date, "bots": self.bots,
            "notes": f"Sent back by {self.sender}" if self.feedback.sender.strip() else "Sent back",
            "returned": self.feedback.id,
        }  # fmt: skip
        return checked(self.rules, fields), ""

    def _name(self, seat: int) -> str:
        return _printable(self.record.names[seat])

    def _line(self, place: int | None) -> Iterator[int]:
        """From this moment back to the start."""
        while place is not None:
            yield place
            place = self.record.moments[place].parent

    def _move(self, place: int) -> str:
        """The choices that make up a move, as far as this moment."""
        moments = self.record.moments
        if not (player := moments[place].player):
            return "Set-up"
        before, choices = moments[moments[place].parent or 0].then, list[str]()
        for here, earlier in itertools.pairwise(moments[x] for x in self._line(place)):
            if earlier.then.move != before.move:
                break
            choices[:0] = [here.choice] * (here.player == player)
        said = with_names(" → ".join(choices), self.record.names)
        turn = f"Turn {before.turn}, " * bool(before.turn)
        return _printable(f"{turn}{self._name(player - 1)}: {said}")


def is_returned(path: FilePath) -> bool:
    """By its beginning, or by its name, so that a damaged one, or the page, is told apart."""
    if re.search(r"(?i)feedback.*\.json$", as_path(path).name):
        return True
    with contextlib.suppress(WorkbenchError):
        return bool(_MARK.search(read_bytes(path, SAVED_GAME.limit)[:500]))
    return False


def read_returned(path: FilePath, game: Game | None) -> ReturnedGame:
    """Without a `game`, it may be of any that is shipped or has been loaded."""
    with reading(path):
        text = read_text(path, SAVED_GAME.limit)
        if text.strip() and not text.lstrip().startswith("{"):
            raise WorkbenchError(_NOT_ONE)
        check_format(data := parse(text), SAVED_GAME)
        if not data.get("feedback"):
            raise WorkbenchError(_NOT_ONE)
        game = game_of(data, game)
        record = validated(Recording, data)
        assert record.feedback
        rules = record.rules[0].restored(game)[0]
        _check_plain_play(record, rules.players)
        check_links(record, [rules])
        sent = rules
        with contextlib.suppress(WorkbenchError):  # The game may since have lost a key.
            sent = rules.tweak(record.feedback.sent)
        # The name is the sent variant's, and must not come to stand for other values.
        played = rules if rules == sent else rules.named("")
        return ReturnedGame(text, record, record.feedback, played, sent)


def stored(path: Path, game: Game) -> ReturnedGame:
    """`read_returned`, for a file that is listed again and again."""
    return _read_once(path, game, path.stat().st_mtime_ns if path.exists() else 0)


@functools.lru_cache(128)
def _read_once(path: Path, game: Game, _changed: int) -> ReturnedGame:
    return read_returned(path, game)


def _check_plain_play(record: Recording, players: int) -> None:
    """A page deals as the rules do, and lets nobody edit the table or tweak in mid-game."""
    assert record.feedback
    edited = any(x.kind in ("tweak", "edit") or x.placed is not None for x in record.moments)
    misfit = len(record.names) != players or max(record.feedback.people) > players
    if edited or misfit or record.gift or len(record.rules) > 1:
        raise WorkbenchError("The file has been changed since the page saved it.")


def _printable(text: str) -> str:
    """A terminal would obey control characters."""
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))
