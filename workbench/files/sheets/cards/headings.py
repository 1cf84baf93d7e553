"""Which of a table's columns a heading names, or hints at."""

import collections
import difflib
import functools
import re

from ..books.cells import loose, words
from ..reader.parts import NAME
from ..reader.subject import Sure
from .schema import COUNT, Schema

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
_BESIDE = {
    "old", "previous", "prev", "original", "was", "total", "sum", "average", "avg", "mean",
    "change", "diff", "note", "notes", "comment", "comments", "art", "artist", "icon", "image",
    "file", "id", "index", "page", "year", "version", "status", "flavor", "flavour", "word",
}  # fmt: skip
"""Words of headings that are about a card, or worked out from it, and are no value of it."""
_NO_COPIES = {
    "cost", "price", "value", "points", "pts", "vp", "score", "level", "tier", "rank", "rating",
    "attack", "atk", "defence", "defense", "def", "health", "hp", "power", "strength", "damage",
    "range", "speed", "mana", "gold", "coins", "age", "era", "round", "player", "players",
    "set",
}  # fmt: skip
_ORDINAL = re.compile(r"^(first|second|third|primary|secondary|main|1st|2nd|3rd) | [1-6ab]$")
_REVISED = re.compile(r"^(new|proposed|revised|updated) ")
_QUALIFIER = re.compile(r" (in|per|for|of|to) .*")
_NEAR = 0.82


class Headings:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self.plain = functools.lru_cache(10_000)(self._look_up)
        spelt: list[tuple[str, str, Sure]] = []
        noun = words(schema.key.rpartition(".")[2]).removesuffix("s")
        for name in schema.columns:
            usual = [*_USUAL.get(name, "").split(", "), f"{noun} {name}", f"card {name}"]
            spelt += [(x, name, Sure.ALIAS) for x in [*usual, noun * (name == NAME)] if x]
        for name, setting in schema.columns.items():
            spelt += [(alias, name, Sure.ALIAS) for alias in setting.about.aliases]
        for name, setting in schema.columns.items():
            spelt += [(own, name, Sure.EXACT) for own in (name, setting.title)]
        self._exactly = {loose(text): (name, sure) for text, name, sure in spelt}
        self.spellings = {words(text): (name, sure) for text, name, sure in spelt if words(text)}
        # Titles that differ only by a sign, as "Cost ♥" and "Cost ♦" do, need their signs.
        shared = collections.Counter(words(setting.title) for setting in schema.columns.values())
        self._squeezed = {
            word.replace(" ", ""): found
            for word, found in self.spellings.items()
            if shared[word] < 2
        }

    def meaning(self, heading: str) -> tuple[str, Sure] | None:
        """The column that a heading names."""
        if self.counts_or_numbers(heading):
            return None
        plain = words(heading)
        if (found := self.plain(heading)) or set(plain.split()) & _BESIDE:
            return found
        if found := self.plain(_REVISED.sub("", plain)):
            return found[0], Sure.EXACT  # Beside a plain "Value", nobody can say which is meant.
        if (found := self.plain(_ORDINAL.sub("", plain))) and found[0] != NAME:
            return (found[0], Sure.PART) if self._schema.columns[found[0]].kind == "text" else None
        if COUNT in self._schema.columns and _QUALIFIER.sub("", plain) in _COUNT_WORDS:
            return COUNT, Sure.ALIAS
        return None

    def counts_or_numbers(self, heading: str) -> bool:
        """A heading such as "#" is over the copies in one sheet, and an index in another."""
        own = self.plain(heading)
        return words(heading) in _COUNT_OR_INDEX and not (own and own[1] == Sure.EXACT)

    def is_near(self, heading: str, column: str) -> bool:
        """ "Meld value" is a value, and so is "Vaule". "Attack range" is a range."""
        plain = words(heading)
        last = _QUALIFIER.sub("", _ORDINAL.sub("", plain)).rpartition(" ")[2]
        if last in (_COUNT_WORDS if column == COUNT else {column}):
            return True
        own = [x for x, (name, _) in self.spellings.items() if name == column and len(x) > 4]
        near = difflib.get_close_matches(plain, own, 1, _NEAR) or [
            word for word in own if sorted(word) == sorted(plain)
        ]
        return bool(near) and plain[0] == near[0][0]

    def hints_at(self, heading: str, column: str) -> bool:
        """Both "Attack range" and "ATK" hint at an attack."""
        plain = words(heading)
        shortened = re.match(".*".join(plain.replace(" ", "")[:8]), column)
        return column in plain.split() or (len(plain) > 1 and bool(shortened))

    def rules_out(self, heading: str, column: str) -> bool:
        """Whether a heading plainly speaks of something other than this column."""
        tokens = set(words(heading).split())
        if self.counts_or_numbers(heading):
            return False
        if self.meaning(heading) or tokens & _BESIDE - set(words(column).split()):
            return True
        return column == COUNT and bool(tokens & _NO_COPIES) and not tokens & _COUNT_WORDS

    def _look_up(self, heading: str) -> tuple[str, Sure] | None:
        if len(heading) > 120:
            return None
        if (found := self._exactly.get(loose(heading))) or heading[:1].isdigit():
            return found
        plain = words(heading).replace(" ", "")
        if found := self._squeezed.get(plain) or self._squeezed.get(plain.removesuffix("s")):
            return found
        # "Value (1-10)" is the value, though less surely than a plain "Value" beside it.
        bare = words(re.sub(r"[(\[].*|^#", "", heading)).replace(" ", "")
        found = self._squeezed.get(bare)
        return (
            (found[0], Sure.ALIAS) if found and not _BESIDE & set(words(heading).split()) else None
        )
