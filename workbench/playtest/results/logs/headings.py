"""What the columns of a play log hold. A field of one player of several is such as "score 2"."""

import difflib
import functools
import re
from collections.abc import Sequence

from workbench.engine.rulesets.registry import title_of
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.files.sheets.books.cells import SheetCell, loose, words
from workbench.files.sheets.reader.parts import NAME, SheetPart, mostly
from workbench.files.sheets.reader.subject import Candidates, Sure, amount

from . import spellings
from .spellings import SEAT

OWN_SCORE = "own score"
FIELDS = {
    "date": "Date", "players": "Players", "winners": "Winner", "scores": "Scores",
    "turns": "Turns", "minutes": "Minutes", "hours": "Hours", "seconds": "Seconds",
    "notes": "Notes", "title": "Title of the game",
    "number": "Number of the game", "first": "Who began", "incomplete": "Unfinished",
    OWN_SCORE: "Score of the player in the heading", NAME: "Player", "seat": "Player's seat",
    "place": "Player's place",
}  # fmt: skip
OF_A_PLAYER = NAME, "score", "seat", "win", "place"
_SPELLINGS = {
    "players": "players, player count, number of players, no of players, num players, n players, "
    "number players, seats, player names, names",
    "winners": "winner, winners, winner s, winner s seat, winners seat, winner seat, won by, "
    "winning seat, seat of winner, winning player, winner name, victor, who won, win, won",
    "scores": "scores, score, final scores, final score, points, pts, vp",
    "turns": "turns, turn count, total turns, number of turns, no of turns, num turns, "
    "number turns, length turns, length in turns",
    "minutes": "minutes, mins, min, duration, play time, playtime, playing time, time, time min, "
    "time mins, time minutes, duration min, duration mins, duration minutes, length minutes, "
    "length min, length mins",
    "hours": "hours, hrs, time h, time hours, duration h, duration hours, length hours",
    "seconds": "seconds, secs, time s, time sec, time seconds, duration s, duration seconds",
    "date": "date, day, played, played on, when, play date, date played",
    "notes": "notes, note, comments, comment, remarks",
    "title": "game name, game title, board game, boardgame, game played, game",
    "number": "game number, game no, game id, play, play id, play number, match, match id, "
    "session, session id, test, test number, id, number, no",
    "first": "first player, 1st player, start player, starting player, started, went first, "
    "who started, starter, who went first",
    "incomplete": "incomplete, unfinished, abandoned",
    NAME: "player, name, player name",
    "seat": "seat, turn order, startposition, start position, starting position, player order",
    "place": "place, rank, placement, finish",
}
HEADINGS = {text: name for name, texts in _SPELLINGS.items() for text in texts.split(", ")}
_KINDS = {
    **{x: "score" for x in HEADINGS if HEADINGS[x] == "scores"}, "total": "score",
    **{x: HEADINGS[x] for x in HEADINGS if HEADINGS[x] in ("seat", "place")},
    "name": NAME, "username": NAME, "win": "win", "won": "win", "winner": "win", "": NAME,
}  # fmt: skip
_NUMBERED = re.compile(rf"{SEAT}(\d\d?)(?: s\b)? ?(.*)|(\D*?) ?(?:of )?{SEAT}?(\d\d?)")
_ORDINALS = {
    f"{word} player": seat
    for seat, both in enumerate(("1st first", "2nd second", "3rd third", "4th fourth"), 1)
    for word in both.split()
} | {f"{seat}th player": seat for seat in range(5, 9)}
_SOMEONES_SCORE = re.compile(r"(.+?)(?:['’]s)?[\s_]+(?:score|points|pts|vp)|score[\s:_]+(.+)", re.I)
_NOBODY = {
    "winning", "winner", "losing", "loser", "high", "highest", "low", "lowest", "top", "best",
    "total", "final", "average", "avg", "mean", "max", "min", "target", "victory", "fun",
}  # fmt: skip
_NO_WINNER = {
    "rating", "fun", "round", "rounds", "version", "number", "game", "table", "group", "host",
    "teacher", "owner", "loser", "last", "second", "third", "2nd", "3rd",
}  # fmt: skip
_RESULT = {"result", "outcome", "win or loss", "w l"}
_NUMBER = re.compile(r"(game|play|match|session|test|playtest|no|g)? ?\d+\w?")


@functools.lru_cache(10_000)
def named(heading: str) -> str:
    plain = words(heading)
    if plain in HEADINGS or plain in _ORDINALS:
        return HEADINGS.get(plain) or f"{NAME} {_ORDINALS[plain]}"
    if found := _NUMBERED.fullmatch(plain):
        seat, what = (found[1], found[2]) if found[1] else (found[4], found[3])
        if what in _KINDS and (what or found[1]) and int(seat):
            return f"{_KINDS[what]} {int(seat)}"
    return OWN_SCORE if whose_score(heading) != heading else ""


def whose_score(heading: str) -> str:
    """ "Ann" of "Ann's score", or else the heading."""
    found = _SOMEONES_SCORE.fullmatch(heading[:120])
    name = found and (found[1] or found[2])
    return name if name and not set(words(name).split()) & _NOBODY else heading


def seats_in(fields: Sequence[str]) -> list[int]:
    """The numbers of the players that these fields are of."""
    return sorted({int(x.split()[1]) for x in fields if x[-1:].isdigit()})


def is_this_game(rules: RuleSet, title: str) -> bool:
    return words(title) in (words(rules.game.name), words(title_of(rules.game)))


def _is_a_time(cell: SheetCell) -> bool:
    return amount(cell) is None and cell.text[0].isdigit()


def _numbers_a_game(cell: SheetCell) -> bool:
    return amount(cell) is not None or bool(_NUMBER.fullmatch(words(cell.text.lstrip("#"))))


class LogColumns:
    """The headings of one part, which are read beside each other and with their columns."""

    def __init__(self, rules: RuleSet, part: SheetPart) -> None:
        self.rules, self.part = rules, part
        self.plain = {place: named(part.heading(place)) for place in part.filled}
        self._number_repeats()
        self.named = list(self.plain.values())
        self.wide = len(seats_in(self.named)) > 1 or self.named.count(OWN_SCORE) > 1
        """Whether each player has columns of their own."""
        self.long = not self.wide and (NAME in self.named or "seat" in self.named)
        """Whether each may have a row of their own."""

    def _number_repeats(self) -> None:
        """ "Name, Score, Name, Score" are those of the first player and of the second."""
        plain = {place: words(self.part.heading(place)) for place in self.plain}
        for heading in set(plain.values()) - {""}:
            kind = _KINDS.get(heading, NAME * (heading == "player"))
            if kind and len(places := [x for x in plain if plain[x] == heading]) > 1:
                self.plain |= {place: f"{kind} {seat}" for seat, place in enumerate(places, 1)}

    def headed(self, place: int) -> tuple[str, Sure] | None:
        part, field = self.part, self.plain[place]
        plain, cells = words(part.heading(place)), part.cells(place)
        if plain in _RESULT:
            sided = self.rules.sides.kind != "seat"
            return ("winners", Sure.ALIAS) if sided or self.long else None
        if plain in ("total", "total score", "total points") and self.long:
            return "scores", Sure.EXACT
        if plain == "length" and {"turns", "seat 1", "win 1"} & set(self.named):
            return "minutes", Sure.ALIAS
        if plain in ("length", "game length") and mostly(map(_is_a_time, cells)):
            return "minutes", Sure.ALIAS
        if field == "first" and f"{NAME} 2" in self.named and f"{NAME} 1" not in self.named:
            return f"{NAME} 1", Sure.EXACT
        if field.startswith(f"{NAME} ") and mostly(amount(x) is not None for x in cells):
            return field.replace(NAME, "score"), Sure.ALIAS
        if field in (NAME, "title", "") and any(is_this_game(self.rules, x.text) for x in cells):
            return "title", Sure.EXACT
        if field == "title" and mostly(map(_numbers_a_game, cells)):
            field = "number"
        if not self._counts(field, plain, place, cells):
            return None
        if field in ("number", OWN_SCORE):
            return field, Sure.PART
        usual = words(FIELDS.get(field, "")) in (plain, plain + "s") or field[-1].isdigit()
        return field, Sure.EXACT if usual and "username" not in plain else Sure.ALIAS

    def _counts(self, field: str, plain: str, place: int, cells: list[SheetCell]) -> bool:
        """Whether a heading means here what it usually does."""
        if field == "number":
            repeats = len({cell.text for cell in cells}) < len(self.part.sample)
            return repeats and not self.wide and (self.long or "scores" in self.named)
        if field == "notes":
            return place == next(x for x in self.plain if self.plain[x] == "notes")
        if field in (NAME, "seat", "place"):
            return self.long
        if field == OWN_SCORE:
            return self.named.count(OWN_SCORE) > 1 and not self.long and "scores" not in self.named
        return bool(field) and not (plain == "time" and any(map(spellings.is_clock, cells)))

    def candidates(self, field: str, free: Sequence[int]) -> Candidates:
        part = self.part
        if field == OWN_SCORE:
            return self._own_scores(free)
        found = [x for x in free if part.cells(x) and self._hints_at(field, x)]
        return Candidates(found)

    def _hints_at(self, field: str, place: int) -> bool:
        part, plain = self.part, words(self.part.heading(place))
        if field == "minutes" and plain in ("time", "length", "game length", "game time"):
            return True
        if field == "turns" and plain == "length":
            return True
        if plain == "position":
            return self.long and field in ("seat", "place")
        if field == "first" and not self.plain[place]:
            return self._holds_names(place)
        if self.plain[place] or field not in ("players", "winners", "scores", "turns", "minutes"):
            return False
        if field == "winners" and not any(x.startswith(("win", "place")) for x in part.places):
            if self._holds_names(place):
                return True
            figures = [amount(cell) for cell in part.cells(place)]
            seats = all(x in range(1, self.rules.player_range[-1] + 1) for x in figures)
            if seats and not (set(plain.split()) & _NO_WINNER or self._near(plain)):
                return not (self.wide or self.long)
        return self._near(plain) == field

    @staticmethod
    def _near(plain: str) -> str:
        """The field whose heading this may be, misspelt."""
        return next((HEADINGS[x] for x in difflib.get_close_matches(plain, HEADINGS, 1, 0.8)), "")

    def _holds_names(self, place: int) -> bool:
        """Whether a column holds only players' names, under a heading that may mean any."""
        part = self.part
        places = [at for x, each in part.places.items() if x.startswith(f"{NAME} ") for at in each]
        names = {loose(cell.text) for at in places for cell in part.cells(at)}
        names |= {loose(whose_score(part.heading(at))) for at in part.places.get(OWN_SCORE, ())}
        said, plain = [loose(x.text) for x in part.cells(place)], words(part.heading(place))
        return set(said) <= names and not set(plain.split()) & _NO_WINNER

    def _own_scores(self, free: Sequence[int]) -> Candidates:
        """A column may be headed by no more than a player's name. A winner's name shows that."""
        part = self.part
        if self.long or any(field.startswith("score") for field in part.places):
            return Candidates()
        counted = [
            place
            for place in free
            if part.heading(place) and not self.plain[place]
            and not self._near(words(part.heading(place)))
            and mostly(amount(cell) is not None for cell in part.cells(place))
        ]  # fmt: skip
        said = {
            word for line in part.sample for word in words(part.cell(line, "winners").text).split()
        }
        if won := [x for x in counted if set(words(part.heading(x)).split()) <= said]:
            return Candidates(won, True)
        if OWN_SCORE in part.inferred or ("winners" not in part.places and len(counted) > 1):
            return Candidates([] if self.wide else counted)
        return Candidates()
