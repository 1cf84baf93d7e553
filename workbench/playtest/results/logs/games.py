"""Makes a result of the cells of one game, which may lie in a row for each player."""

import contextlib
import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.sheets.books.cells import SheetCell, loose
from workbench.files.sheets.books.numbers import number
from workbench.files.sheets.questions import Inquiry
from workbench.files.sheets.reader.parts import NAME, excerpt
from workbench.files.validation import refusal

from ..result import LOSS, WIN, Result, checked
from . import spellings
from .spellings import DRAW

Cells = Mapping[str, SheetCell]
T = TypeVar("T")
_UNITS = "hours", "seconds"


@dataclasses.dataclass
class Entrant:
    name: str = ""
    score: int | None = None
    seat: int | None = None
    ending: str = ""
    place: int | None = None


class LoggedGame:
    """`cells` are the game's own, and `players` has those of each player, as they are listed.

    A form has no `inquiry`, so what would be asked is refused.
    """

    def __init__(self, cells: Cells, players: Sequence[Cells], inquiry: Inquiry | None) -> None:
        self.cells, self.inquiry = cells, inquiry
        self._problems: list[str] = []
        self.entrants = [self._entrant(each) for each in players]
        self.count: int | None = None
        self._read_lists()

    def result(self, rules: RuleSet, in_turn_order: bool = True) -> Result | None:
        """None if it notes no result. Without the turn order, no seat can be said to have won."""
        ask, entrants = self.inquiry, self.entrants
        if rules.sides.together and len(entrants) == 1 and not entrants[0].name:
            entrants *= self.count or 1  # The table has one score.
        scores = [x.score for x in entrants]
        fields = {
            "players": self.count or len(entrants) or rules.players,
            "winners": self._winners(rules),
            "scores": None if None in scores or not scores else scores,
            "turns": self._read("turns", self.cells, lambda x: spellings.whole(x, ask)) or None,
            "minutes": self._minutes() or None,
            "date": self._read("date", self.cells, spellings.date) or "",
            "notes": self.cells["notes"].text if "notes" in self.cells else "",
        }
        if self.lacks_scores and not all(x.name for x in entrants):
            self._problems.append("Give every seat's score once, or none.")
        elif entrants and fields["players"] != len(entrants) and fields["scores"] is None:
            self._problems.append(f"It has {self.count} players, and lists {len(entrants)}.")
        if self._problems:
            raise refusal(self._problems)
        if not in_turn_order and not rules.sides.together:
            fields["winners"] = None if fields["winners"] not in ([], LOSS) else fields["winners"]
            fields["scores"] = None if rules.game.team else fields["scores"]
        if ask and all(fields[x] is None for x in ("winners", "scores", "turns", "minutes")):
            return None
        return checked(rules, fields)

    @property
    def lacks_scores(self) -> bool:
        return len({x.score is None for x in self.entrants}) > 1

    def seat_players(self) -> bool:
        """Put the players in turn order, if the log gives it."""
        entrants, seats = self.entrants, set(range(1, len(self.entrants) + 1))
        given = [x.seat for x in entrants if x.seat]
        if len(set(given)) == len(given) >= len(seats) - 1 and set(given) <= seats:
            entrants.sort(key=lambda x: x.seat or min(seats - set(given)))
            return True
        first = loose(self.cells["first"].text) if "first" in self.cells else ""
        began = [at for at, x in enumerate(entrants) if x.seat == 1 or loose(x.name) == first != ""]
        if len(began) == 1:
            entrants[:] = [*entrants[began[0] :], *entrants[: began[0]]]
        return len(began) == 1 and given in ([], [1])

    @property
    def is_ranked(self) -> bool:
        """Whether the players are listed from the best to the worst."""
        entrants = self.entrants
        ranks = [x.place or (x.score is not None and -x.score) or x.ending != WIN for x in entrants]
        return len(set(ranks)) > 1 and ranks == sorted(ranks)

    def _minutes(self) -> float:
        """A log may have a column of hours or of seconds too, or in its place."""
        ask, cells = self.inquiry, self.cells
        hours, seconds = (self._read(x, cells, lambda it: number(it, ask)) or 0 for x in _UNITS)
        minutes = self._read("minutes", cells, lambda cell: spellings.minutes(cell, ask)) or 0
        # Two columns give parts of one length, or else the same length twice.
        parts = [x for x in (60 * hours, minutes, seconds / 60) if x]
        return max(parts) if parts and min(parts) > 0.95 * max(parts) else sum(parts)

    def _entrant(self, cells: Cells) -> Entrant:
        entrant = Entrant(
            cells[NAME].text if NAME in cells else "",
            self._read("score", cells, lambda cell: spellings.whole(cell, self.inquiry)),
            self._read("seat", cells, spellings.ordinal),
            self._read("win", cells, spellings.mark) or "",
            self._read("place", cells, spellings.ordinal),
        )
        with contextlib.suppress(ValueError):
            if entrant.score is None and len(one := spellings.people(SheetCell(entrant.name))) == 1:
                entrant.name, entrant.score = one[0]
        return entrant

    def _read_lists(self) -> None:
        """One cell may list all the names, or all the scores, or both."""
        listed = self._read("players", self.cells, players_in)
        if isinstance(listed, int):
            self.count = listed
        elif listed and not any(x.name for x in self.entrants):
            self._add(listed)
        if scores := self._read("scores", self.cells, scores_in):
            if any(x.score is not None for x in self.entrants):
                self._problems.append("Give every seat's score once, or none.")
            self._add(scores)

    def _add(self, people: Sequence[tuple[str, int | None]]) -> None:
        by_name = {loose(x.name): x for x in self.entrants if x.name}
        if self.entrants and len(people) != len(self.entrants):
            self._problems.append(f"It lists {len(self.entrants)} players, and {len(people)} too.")
        self.entrants += [Entrant() for _ in people[len(self.entrants) :]]
        for entrant, (name, score) in zip(self.entrants, people):
            if name and by_name and loose(name) not in by_name:
                self._problems.append(f'"{excerpt(name)}" has a score, and is no player.')
            meant = by_name.get(loose(name), entrant)
            meant.name, meant.score = meant.name or name, meant.score if score is None else score

    def _winners(self, rules: RuleSet) -> list[int] | str | None:
        entrants, names = self.entrants, [x.name for x in self.entrants]
        endings = [x.ending or (WIN if x.place == 1 else "") for x in entrants]
        if won := [seat for seat, x in enumerate(endings, 1) if x == WIN]:
            return won
        if tied := [seat for seat, x in enumerate(endings, 1) if x == DRAW]:
            return [] if len(tied) == len(entrants) else tied
        if "winners" not in self.cells:
            return LOSS if rules.sides.together and LOSS in endings else None
        if rules.sides.together and can(spellings.mark, self.cells["winners"]):
            return WIN if spellings.mark(self.cells["winners"]) == WIN else LOSS
        if self.inquiry and not any(names) and not can(spellings.winners, self.cells["winners"]):
            name = excerpt(self.cells["winners"].text)
            text = (
                f'the winner is "{name}", and no column names the players in turn order, so the '
                "winning seat is not known."
            )
            self.inquiry.ask("winners by name", text, {"skip": "Keep such games without a winner"})
            return None
        return self._read("winners", self.cells, lambda cell: spellings.winners(cell, names))

    def _read(self, field: str, cells: Cells, read: Callable[[SheetCell], T]) -> T | None:
        if field not in cells:
            return None
        try:
            return read(cells[field])
        except ValueError as error:
            text = excerpt(cells[field].text)
            self._problems.append(f'{field.capitalize()} cannot be "{text}": {error}.')
            return None


def typed_result(rules: RuleSet, texts: Mapping[str, str]) -> Result:
    """From a form's fields, which take the same spellings as a sheet's cells."""
    cells = noted({name: SheetCell(text.strip()) for name, text in texts.items()})
    if (result := LoggedGame(cells, [], None).result(rules)) is None:
        raise WorkbenchError("A result needs a winner, scores, turns or minutes.")
    return result


def noted(cells: Cells) -> dict[str, SheetCell]:
    return {
        x: it for x, it in cells.items() if it.text and (x == "notes" or spellings.is_noted(it))
    }


def players_in(cell: SheetCell) -> int | list[tuple[str, int | None]]:
    return spellings.player_count(cell) if cell.text[0].isdigit() else spellings.people(cell)


def scores_in(cell: SheetCell) -> Sequence[tuple[str, int | None]]:
    with contextlib.suppress(ValueError):
        named = spellings.people(cell, with_scores=True)
        if all(score is not None for _, score in named):
            return named
    return [("", score) for score in spellings.scores(cell)]


def can(read: Callable[[SheetCell], Any], cell: SheetCell) -> bool:
    try:
        read(cell)
    except ValueError:
        return False
    return True
