"""Which of a table's columns a heading names, and how surely."""

import difflib
import enum
import functools
import itertools
import re

from .books.cells import SheetLine, words
from .schema import COUNT, NAME, Schema

MAX_COLUMNS = 200
"""Filled columns after these are not looked at."""

_USUAL = {
    NAME: "card, card name, title, label, cardname, nom, nombre, nome, naam, titel, karte, carte",
    COUNT: (
        "qty, quantity, copies, copy, amount, how many, number of cards, number of copies, "
        "no of cards, no of copies, num cards, num copies, n cards, number cards, number copies, "
        "card count, in deck, number in deck, frequency, freq, cnt, quant, anzahl, menge, "
        "quantite, exemplaires, cantidad, copias, quantita, quantidade, aantal"
    ),
    "type": "typ, tipo, soort",
    "value": "wert, valeur, valor, valore, waarde",
}
_COUNT_OR_INDEX = {"number", "num", "no", "nr", "n", "x", "nb"}
_COUNT_WORDS = {"copies", "qty", "quantity"}
_DERIVED = {
    "old", "previous", "prev", "original", "was", "total", "sum", "average", "avg", "mean",
    "change", "diff", "note", "notes", "comment", "comments", "art", "icon", "image", "file",
}  # fmt: skip
_ORDINAL = re.compile(r"^(first|second|third|primary|secondary|main|1st|2nd|3rd) | [1-6ab]$")
_REVISED = re.compile(r"^(new|proposed|revised|updated) ")
_NEAR = 0.82


class Sure(enum.IntEnum):
    """When two headings name one column, the surer wins."""

    COUNT_OR_INDEX = 1
    """Such as "#": copies, unless it numbers the rows."""
    NEAR = 2
    PART = 3
    """Such as "Type 2", for a text that is spread over several cells."""
    ALIAS = 4
    EXACT = 5


class Headings:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._listed = functools.lru_cache(10_000)(self._look_up)
        self.spellings: dict[str, tuple[str, Sure]] = {}
        noun = words(schema.key.rpartition(".")[2]).removesuffix("s")
        for name, setting in schema.columns.items():
            aliases = [*_USUAL.get(name, "").split(", "), *setting.about.aliases]
            aliases += [f"{noun} {name}", f"card {name}", *([noun] if name == NAME else [])]
            self.spellings |= {words(alias): (name, Sure.ALIAS) for alias in aliases if alias}
        for name, setting in schema.columns.items():
            self.spellings |= {words(own): (name, Sure.EXACT) for own in (setting.title, name)}
        self._squeezed = {word.replace(" ", ""): found for word, found in self.spellings.items()}

    def head(self, line: SheetLine) -> bool:
        """Whether a line is a row of headings."""
        return len(self.columns_in(line)) >= 2 and not any(
            cell.text in self._schema.rows for cell in line.cells.values()
        )

    def columns_in(self, line: SheetLine) -> set[str]:
        """The columns that a line plainly names."""
        cells = itertools.islice(line.cells.values(), MAX_COLUMNS)
        return {found[0] for cell in cells if (found := self._listed(cell.text))}

    def meaning(self, heading: str) -> tuple[str, Sure] | None:
        plain, columns = words(heading), self._schema.columns
        if COUNT in columns and plain in _COUNT_OR_INDEX and plain not in columns:
            return COUNT, Sure.COUNT_OR_INDEX
        if found := self._listed(heading):
            return found
        tokens = set(plain.split())
        if tokens & _DERIVED:
            return None
        if found := self._listed(_REVISED.sub("", plain)):
            return found[0], Sure.EXACT  # Beside a plain "Value", nobody can say which is meant.
        if found := self._listed(_ORDINAL.sub("", plain)):
            return found[0], Sure.PART if columns[found[0]].kind == "text" else Sure.NEAR
        if COUNT in columns and tokens & _COUNT_WORDS:
            return COUNT, Sure.NEAR
        # "Word count" is no count of copies, but "Meld value" is a value.
        if len(named := tokens & set(columns) - {COUNT}) == 1:
            return named.pop(), Sure.NEAR
        own = [word for word, (_, sure) in self.spellings.items() if len(word) > 4]
        near = difflib.get_close_matches(plain, own, 1, _NEAR) or [
            word for word in own if sorted(word) == sorted(plain)
        ]
        return (self.spellings[near[0]][0], Sure.NEAR) if near and plain[0] == near[0][0] else None

    def _look_up(self, heading: str) -> tuple[str, Sure] | None:
        if len(heading) > 120 or heading[:1].isdigit():
            return None
        plain = words(heading).replace(" ", "")
        if found := self._squeezed.get(plain) or self._squeezed.get(plain.removesuffix("s")):
            return found
        # "Value (1-10)" is the value, though less surely than a plain "Value" beside it.
        bare = words(re.sub(r"[(\[].*|^#", "", heading)).replace(" ", "")
        found = self._squeezed.get(bare)
        return (
            (found[0], Sure.ALIAS) if found and not _DERIVED & set(words(heading).split()) else None
        )
