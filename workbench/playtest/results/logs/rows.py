"""Gathers a log's rows into games, whether it has a row for each game or for each player."""

from collections.abc import Iterator, Sequence

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.sheets.books.cells import SheetCell, SheetLine, loose
from workbench.files.sheets.reader.parts import NAME, SheetPart, excerpt, mostly
from workbench.files.sheets.reader.subject import Findings, amount
from workbench.kit import plural

from ..result import LOSS, WIN, Result
from . import spellings
from .games import Cells, LoggedGame, can, noted
from .headings import OF_A_PLAYER, OWN_SCORE, seats_in, whose_score

NO_RESULT = "a line with no result"
_OF_THE_GAME = ("date", "players", "winners", "turns", "minutes", "hours", "seconds", "first")
_TOO_REGULAR = 4
"""So many games that all list their players from the best down were not listed in turn order."""


class LogRows:
    def __init__(self, rules: RuleSet, part: SheetPart, findings: Findings) -> None:
        self.rules, self.part, self.findings = rules, part, findings
        self._cells = {line.number: noted(part.given(line)) for line in part.rows}
        self._groups = self._by_game()
        self._marked = self._has_marks()

    def results(self) -> Iterator[tuple[SheetLine, Result]]:
        part, findings = self.part, self.findings
        by_player = self._has_a_row_for_each_player()
        if (asked := findings.inquiry.questions.get("rows")) and asked.open:
            return
        groups = self._groups if by_player else [[line] for line in part.rows]
        games = {}
        for at, lines in enumerate(groups):
            try:
                games[at] = self._of_rows(lines) if by_player else self._of_row(lines[0])
            except WorkbenchError as error:
                findings.refuse(part, lines[0], str(error))
        unseated = {at: game for at, game in games.items() if not game.seat_players()}
        as_listed = self._are_in_turn_order([*unseated.values()])
        for at, game in games.items():
            line = groups[at][0]
            try:
                with findings.inquiry.about(part.tab.place(line.number)):
                    result = game.result(self.rules, as_listed or at not in unseated)
            except WorkbenchError as error:
                for why in str(error).splitlines():
                    findings.refuse(part, line, why)
                continue
            if result is None:
                for row in groups[at]:
                    findings.skip(part, row, NO_RESULT)
                continue
            if game.lacks_scores:
                findings.note("Kept without scores, since some are missing", part.quoted(line))
            yield line, result

    def _of_row(self, line: SheetLine) -> LoggedGame:
        part, cells = self.part, self._cells[line.number]
        needed = [at for x, places in part.places.items() if x != "notes" for at in places]
        if 0 < line.width <= max(needed, default=0) and not any(
            x.startswith(NAME) for x in part.places
        ):
            raise WorkbenchError("It has fewer cells than there are headings.")
        players: list[Cells] = [
            {x: cells[f"{x} {seat}"] for x in OF_A_PLAYER if f"{x} {seat}" in cells}
            for seat in range(1, max(seats_in([*cells]), default=0) + 1)
        ]
        if any(NAME in each for each in players):
            players = [each for each in players if NAME in each or "score" in each]
        for place in part.places.get(OWN_SCORE, ()):
            if spellings.is_noted(line[place]):
                name = SheetCell(whose_score(part.heading(place)))
                players.append({NAME: name, "score": line[place]})
        if "players" in part.places and not (players or {"players", "scores"} & set(cells)):
            raise WorkbenchError("The number of players is missing.")
        marks = any(field.startswith("win ") for field in part.places)
        return LoggedGame(cells, self._with_losses(players, marks), self.findings.inquiry)

    def _of_rows(self, lines: Sequence[SheetLine]) -> LoggedGame:
        rows, shared = [self._cells[line.number] for line in lines], dict[str, SheetCell]()
        own = {"scores": "score", "seat": "seat", "place": "place"}
        own |= {"winners": "win"} if self._marked else {}
        if all(can(spellings.mark, row["first"]) for row in rows if "first" in row):
            rows = [_seated_by_mark(row) for row in rows]
        for field in (x for x in _OF_THE_GAME if x not in own):
            given = {loose(row[field].text): row[field] for row in rows if field in row}
            if len(given) > 1:
                both = " and ".join(f'"{excerpt(cell.text)}"' for cell in [*given.values()][:2])
                raise WorkbenchError(f"The rows of this game differ in their {field}: {both}.")
            shared.update((field, cell) for cell in given.values())
        if notes := dict.fromkeys(row["notes"].text for row in rows if "notes" in row):
            shared["notes"] = SheetCell("\n".join(notes))
        players: list[Cells] = [
            {NAME: self.part.cell(line, NAME)} | {own[x]: row[x] for x in own if x in row}
            for line, row in zip(lines, rows)
        ]
        return LoggedGame(shared, self._with_losses(players, self._marked), self.findings.inquiry)

    def _with_losses(self, players: list[Cells], marks: bool) -> list[Cells]:
        """Where the table wins or loses as one, a game with no mark may have been lost."""
        if not (marks and players and self.rules.sides.together) or any(
            "win" in x for x in players
        ):
            return players
        text = "Some games mark nobody as a winner. Were those lost?"
        options = {LOSS: "They were lost", "unknown": "It was not noted"}
        lost = self.findings.inquiry.ask("no winner", text, options) == LOSS
        return [{**each, "win": SheetCell(LOSS)} for each in players] if lost else players

    def _by_game(self) -> list[list[SheetLine]]:
        """The rows of each game, if each row were a player's."""
        groups: list[list[SheetLine]] = []
        for line in self.part.rows:
            if not groups or self._begins_a_game(line, groups[-1]):
                groups.append([])
            groups[-1].append(line)
        return groups

    def _begins_a_game(self, line: SheetLine, last: Sequence[SheetLine]) -> bool:
        def text(row: SheetLine, field: str) -> str:
            return loose(self.part.cell(row, field).text)

        if any(text(line, x) not in ("", text(last[0], x)) for x in ("number", "date")):
            return True
        if "number" in self.part.places:
            return False
        repeats = any(text(line, x) == text(row, x) != "" for x in (NAME, "seat") for row in last)
        full = amount(self.part.cell(last[0], "players")) == len(last)
        return repeats or full or line.number > last[-1].number + 1

    def _has_marks(self) -> bool:
        """Whether the winner's column marks a row, and does not name a seat or a player."""
        games = [[self._cells[x.number].get("winners") for x in lines] for lines in self._groups]
        cells = [cell for game in games for cell in game if cell]
        same = all(len({x and x.text for x in game}) == 1 for game in games)
        seats = same and not self.rules.sides.together and all(x.text == "1" for x in cells)
        return "winners" in self.part.places and not seats and all(
            can(spellings.mark, cell) for cell in cells
        )  # fmt: skip

    def _has_a_row_for_each_player(self) -> bool:
        places, groups, counts = self.part.places, self._groups, self.rules.player_range
        scores = [row["scores"] for row in self._cells.values() if "scores" in row]
        singly = mostly(amount(cell) is not None for cell in scores)
        if not (NAME in places or "seat" in places or (singly and "number" in places)):
            return False
        filled = mostly(len(lines) in counts for lines in groups) and len(groups) < len(self._cells)
        told = singly or self._marked or "seat" in places or "place" in places
        filled = filled and (told or all(map(self._agree, groups)))
        bounded = {"number", "seat", "players"} & set(places) or (
            "date" in places and counts[0] > 1 and all(self._winners_in(x) < 2 for x in groups)
        )
        options = {
            "players": f"A row for each player: {plural(len(groups), 'game')}",
            "games": f"A row for each game: {plural(len(self._cells), 'game')}",
        }
        sure = bool(told and bounded) if filled else not singly or len(groups) == len(self._cells)
        likely = options if filled or not sure else dict(reversed(options.items()))
        text = "Rows" if sure else "Does the sheet have a row for each player, or for each game?"
        return self.findings.inquiry.ask("rows", text, likely, sure) == "players"

    def _agree(self, lines: Sequence[SheetLine]) -> bool:
        return all(len({self.part.cell(x, field) for x in lines}) == 1 for field in _OF_THE_GAME)

    def _winners_in(self, lines: Sequence[SheetLine]) -> int:
        cells = (self._cells[line.number].get("winners") for line in lines)
        return sum(spellings.mark(cell) == WIN for cell in cells if cell and self._marked)

    def _are_in_turn_order(self, unseated: Sequence[LoggedGame]) -> bool:
        """Whether players sat as they are listed, where no cell gives their seats."""
        named = [game for game in unseated if any(x.name for x in game.entrants)]
        if not named or self.rules.sides.together:
            return True
        text = ""
        if any(field.startswith(("seat", "first")) for field in self.part.places):
            text = f"The turn order is missing from {plural(len(named), 'game')}."
        elif len(named) >= _TOO_REGULAR and all(game.is_ranked for game in named):
            text = "Each game lists its players from the best down."
        options = {"listed": "As they are listed", "unknown": "Not known, so count no seat's wins"}
        asked = f"{text} In which order did the players sit?" if text else "Turn order"
        if listed := self.findings.inquiry.ask("seats", asked, options, not text) == "listed":
            self.findings.note("The players are taken to have sat as they are listed.")
        return listed


def _seated_by_mark(row: Cells) -> dict[str, SheetCell]:
    """The row of the player who began may be marked."""
    began = "first" in row and spellings.mark(row["first"]) == WIN
    rest = {field: cell for field, cell in row.items() if field != "first"}
    return {"seat": SheetCell("1")} | rest if began else rest
