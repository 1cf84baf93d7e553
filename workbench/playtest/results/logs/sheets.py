"""A sheet of results: a play log as the reader's subject, and our own export."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from workbench.engine.rulesets.registry import title_of
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import some
from workbench.files.atomic import FilePath
from workbench.files.sheets.books.cells import MAX_LINES, SheetCell, SheetLine, words
from workbench.files.sheets.books.numbers import number
from workbench.files.sheets.export import write_rows
from workbench.files.sheets.questions import Inquiry
from workbench.files.sheets.reader.lines import REMARK
from workbench.files.sheets.reader.parts import NAME, SheetPart, excerpt, first_of, mostly
from workbench.files.sheets.reader.subject import Aside, Candidates, Findings, Subject, Sure
from workbench.kit import plural

from ..doubts import doubt
from ..result import MOST_RESULTS, WIN, Result
from . import headings, spellings
from .games import can, noted, players_in, scores_in
from .headings import FIELDS, OF_A_PLAYER, OWN_SCORE, LogColumns, is_this_game
from .rows import NO_RESULT, LogRows

_READERS: dict[str, Callable[[SheetCell], Any]] = {
    "players": players_in, "winners": spellings.winners, "scores": scores_in,
    "minutes": lambda cell: spellings.minutes(cell, Inquiry()), "turns": spellings.whole,
    "score": spellings.whole, "seat": spellings.ordinal, "place": spellings.ordinal,
    "win": spellings.mark, "incomplete": spellings.mark, "hours": number, "seconds": number,
}  # fmt: skip
_BESIDE_THE_RESULT = {"date", "notes", "title", "number", "players", "first", "incomplete"}
_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|"
    "oct(ober)?|nov(ember)?|dec(ember)?"
)
_OCCASION = re.compile(rf"(({_MONTH}|\d+|night|week|day|session|sheet|players?|\d+p)\b ?)+")
"""The name of a tab that says when its games were played, and not under which rules."""
_MOST_DOUBTS = _MOST_LISTED = 8


class PlayLog(Subject[list[Result]]):
    noun = "a game"
    most_rows = MAX_LINES - 1
    open_ended = (OWN_SCORE,)
    spellings = (*headings.HEADINGS, *(f"score {seat}" for seat in range(1, 9)))

    def __init__(self, rules: RuleSet) -> None:
        self.rules, self.key = rules, f"results of {rules.game.name}"
        self._columns: dict[SheetPart, LogColumns] = {}
        self._asides: dict[SheetPart, dict[int, str]] = {}

    def fields(self, part: SheetPart) -> dict[str, str]:
        self._columns[part] = columns = LogColumns(self.rules, part)
        seats = {*headings.seats_in(columns.named), *range(1, self.rules.player_range[-1] + 1)}
        own = {f"{x} {n}": f"Player {n}'s {x}" for n in sorted(seats) for x in OF_A_PLAYER}
        return FIELDS | own

    def named(self, heading: str) -> str:
        return headings.named(heading[:200])

    def headed(self, part: SheetPart, place: int) -> tuple[str, Sure] | None:
        return self._columns[part].headed(place)

    def candidates(self, part: SheetPart, field: str, free: Sequence[int]) -> Candidates:
        return self._columns[part].candidates(field, free)

    def fits(self, field: str, cell: SheetCell) -> bool:
        read = _READERS.get("score" if field == OWN_SCORE else field.partition(" ")[0])
        return read is None or not spellings.is_noted(cell) or can(read, cell)

    def spreads(self, field: str) -> bool:
        return field in ("notes", "number", OWN_SCORE)

    def aside(self, part: SheetPart, line: SheetLine, apart: bool) -> Aside | None:
        if part not in self._asides:
            self._asides[part] = self._other_games(part)
        if what := self._asides[part].get(line.number):
            return Aside(what)
        if len(line.cells) == 1 and len(first_of(line).text.split()) > 2:
            return None if first_of(line).text[0].isdigit() else Aside(REMARK)
        has_result = part.cell(line, NAME).text or set(noted(part.given(line))) - _BESIDE_THE_RESULT
        if not has_result:
            return Aside(NO_RESULT)
        return Aside("a tally", sure=False) if _has_a_label(part, line) else None

    def _other_games(self, part: SheetPart) -> dict[int, str]:
        """The lines of other games, and of unfinished ones. A blank title is the one above it."""
        titles, title = {}, ""
        lone = [line for line in part.lines if len(line.cells) == 1]
        in_sections = any(is_this_game(self.rules, first_of(line).text) for line in lone)
        for line in part.lines:
            if in_sections and len(line.cells) == 1:
                title = excerpt(first_of(line).text, 80)
            if len(line.cells) > 1 and part.given(line).keys() - {"title"}:
                titles[line.number] = title = excerpt(part.cell(line, "title").text, 80) or title
        found = [x for x in dict.fromkeys(titles.values()) if x]
        ours = self._titles_meant(part, found) if found else []
        asides = {at: "another game" for at, x in titles.items() if x and x not in ours}
        asides |= {line.number: REMARK for line in lone if in_sections}
        for line in part.lines:
            cell = part.cell(line, "incomplete")
            if cell.text and can(spellings.mark, cell) and spellings.mark(cell) == WIN:
                asides.setdefault(line.number, "an unfinished game")
        return asides

    def _titles_meant(self, part: SheetPart, titles: list[str]) -> list[str]:
        own = title_of(self.rules.game)
        same = [x for x in titles if is_this_game(self.rules, x)]
        alike = [x for x in titles if f" {words(own)} " in f" {words(x)} " or x in same]
        sure = bool(alike) and (alike == same or len(titles) == 1)
        likely = sorted(alike, key=lambda x: x not in same) or titles
        text = f"The sheet has games of {some(likely, _MOST_LISTED)}. Which are games of {own}?"
        return part.inquiry.ask_which("game", "Game" if sure else text, likely, titles, sure)

    def belong_together(self, tabs: Sequence[Sequence[SheetPart]]) -> bool:
        return all(_OCCASION.fullmatch(words(parts[0].tab.name)) for parts in tabs)

    def gather(self, parts: Sequence[SheetPart], findings: Findings) -> list[Result]:
        found = [
            (part.tab.place(line.number), result)
            for part in parts
            for line, result in LogRows(self.rules, part, findings).results()
        ]
        if len(found) > MOST_RESULTS:
            findings.refuse_all(f"It has more than {MOST_RESULTS:,} results, which is the limit")
        if findings.problems or findings.inquiry.is_open:
            return []
        if not found:
            findings.refuse_all(
                "It holds no result. It needs a row of headings, such as Players, Winner, Score 1, "
                "Score 2, Turns and Minutes, with a row for each game or each player under it"
            )
        doubts = [f"Check {at}: {why}" for at, x in found if (why := doubt(self.rules, x))]
        if (more := len(doubts) - _MOST_DOUBTS) > 0:
            doubts[_MOST_DOUBTS:] = [f"Check {plural(more, 'more row')} too."]
        for remark in doubts:
            findings.note(remark)
        return [result for _, result in found]


def _has_a_label(part: SheetPart, line: SheetLine) -> bool:
    """Whether it begins with a word such as "Wins", where the games have a number or a date."""
    lead, cell = part.filled[0], line[part.filled[0]]
    if not (spellings.is_noted(cell) and cell.text.replace(" ", "").rstrip(":").isalpha()):
        return False
    dated = lead in (*part.unused, *part.places.get("date", ()), *part.places.get("number", ()))
    return dated and mostly(any(map(str.isdigit, x.text)) for x in part.cells(lead))


def write_results(path: FilePath, results: Sequence[Result], rules: RuleSet) -> None:
    seats = rules.player_range[-1]
    scores = [f"Score {seat + 1}" for seat in range(seats)]
    rows: list[list[Any]] = [["Date", "Players", "Winner", *scores, "Turns", "Minutes", "Notes"]]
    for game in results:
        points = [*(game.scores or ()), *[None] * seats][:seats]
        rows.append([game.date, game.players, game.outcome_under(rules), *points])
        rows[-1] += [game.turns, game.minutes, game.notes]
    write_rows(path, rows, "Results")
