"""What a variant calls the cards, and other rows, that a rulebook or a lesson names."""

import contextlib
import functools
import re
from collections.abc import Iterator, Mapping
from typing import Self

from workbench.engine.rulesets.keys import Path, join_key, split_key
from workbench.engine.rulesets.registry import title_of
from workbench.engine.rulesets.rows import NAME, renames_since, rows_at, tables_in
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.settings import describe
from workbench.errors import WorkbenchError

_OPENING = re.compile(r"""(^|[.!?:|#]|^\s*[-*>])[\s*_"“(]*$""")
_WHOLE_LABEL = re.compile(r"[.:]?(\*\*|\s*\||[ \t]*\n)")
_ARTICLE = re.compile(r"\b([Aa])n?(\s+\**)$")


class Renamed(str):
    """A text with today's names in it. It `was` another, which may have meant no row after all."""

    was: str

    def __new__(cls, now: str, was: str) -> Self:
        made = super().__new__(cls, now)
        made.was = was
        return made


class Glossary:
    """`tables` has, for each table, the present name of each row by the name in the texts."""

    def __init__(self, tables: Mapping[Path, Mapping[str, str]], title: str = "") -> None:
        self.tables, self._title = tables, title
        self.present = {now for names in self.tables.values() for now in names.values()}
        self._new = {was: now for x in self.tables.values() for was, now in x.items() if was != now}

    def __bool__(self) -> bool:
        return bool(self._new)

    def name(self, text: str, any_case: bool = False) -> str:
        """A text that is all one name."""
        was = self._known(text) if any_case else text
        return Renamed(self._new[was], text) if was in self._new else text

    def key(self, key: str) -> str:
        path = split_key(key)
        for table, names in self.tables.items():
            if path[: (depth := len(table))] == table and path[depth:] and path[depth] in names:
                return join_key((*table, names[path[depth]], *path[depth + 1 :]))
        return key

    def pieces(self, text: str, prose: str = "", choice: bool = False) -> Iterator[str]:
        """A text in pieces, of which each old name is one, `Renamed`.

        `prose` is the whole of the Markdown that it is part of, if it is read by people. A
        `choice` may be typed in any case, and a new name in it may be its verb and an old name.
        """
        at, names = 0, self._written if choice else self._names
        for found in (
            _pattern(names, self._title, bool(prose), choice).finditer(text) if self else ()
        ):
            was = self._known(found["name"] or "")
            if was not in self._new or (prose and _is_plain_word(found, prose)):
                continue
            before, now = text[at : found.start()], self._new[was]
            if prose:
                before = _ARTICLE.sub(rf"\1{'n' * (now[0].lower() in 'aeio')}\2", before)
            yield before
            yield Renamed(_plural(now) if found["plural"] else now, found[0])
            at = found.end()
        yield text[at:]

    def _known(self, text: str) -> str:
        """The name that a text spells, across a line break or in another case."""
        spaced = " ".join(text.split())
        return self._spelt.get(spaced) or self._spelt.get(spaced.casefold(), "")

    @functools.cached_property
    def _names(self) -> tuple[str, ...]:
        """Names that stay are looked for too, so that none is taken for a shorter one inside it."""
        return tuple(sorted({*self.present, *self._new}, key=lambda name: (-len(name), name)))

    @functools.cached_property
    def _written(self) -> tuple[str, ...]:
        only_new = {*self._new.values()} - {*self._new}
        return tuple(name for name in self._names if name not in only_new)

    @functools.cached_property
    def _spelt(self) -> dict[str, str]:
        exact = {" ".join(name.split()): name for name in self._names}
        return {spelt.casefold(): name for spelt, name in exact.items()} | exact


def glossary_of(rules: RuleSet, called: Mapping[str, str] | None = None) -> Glossary:
    """For texts that use the game's own names, or those `called` for some rows, by their keys."""
    with contextlib.suppress(WorkbenchError):  # The defaults may be gone, or be faulty by now.
        if tables_in(describe(rules.game.rules)):
            return _between(RuleSet.default(rules.game), rules, tuple((called or {}).items()))
    return Glossary({})


def names_given(rules: RuleSet) -> dict[str, str]:
    """A variant's own names for rows, as a lesson that is made under it states them."""
    return {x.key.removesuffix(f".{NAME}"): x.new for x in rules.changes() if x.is_rename}


@functools.lru_cache(maxsize=16)
def _between(defaults: RuleSet, rules: RuleSet, called: tuple[tuple[str, str], ...]) -> Glossary:
    root, values, tables = describe(rules.game.rules), rules.to_dict(), {}
    renames = renames_since(root, defaults.to_dict(), values)
    for path in tables_in(root):
        own = {name: split_key(key)[-1] for key, name in called if split_key(key)[:-1] == path}
        table = {name: name for name in rows_at(values, path)} | renames.get(path, {})
        tables[path] = table | {x: table[was] for x, was in own.items() if was in table}
    return Glossary(tables, title_of(rules.game))


@functools.lru_cache(maxsize=16)
def _pattern(names: tuple[str, ...], title: str, prose: bool, any_case: bool) -> re.Pattern[str]:
    """Finds the names, and steps over a link's target and the game's title."""
    # In a sentence, a "7" or an "A" is seldom the card of that name.
    wanted = [x for x in names if re.search(r"[^\W\d].|.[^\W\d]" if prose else r"\S", x)]
    spelt = "|".join(r"\s+".join(map(re.escape, name.split())) for name in wanted) or "(?!)"
    kept = [r"\]\([^)\s]*\)", *[re.escape(title) + r"\b"] * (title not in names)] * prose
    name = rf"(?<!\w)(?P<name>{spelt})(?P<plural>s|(?<=[sxzh])es)?(?!\w)"
    return re.compile("|".join([*kept, name]), re.I * any_case)


def _is_plain_word(found: re.Match[str], prose: str) -> bool:
    """Whether it may owe its capital to its place, and the text also has it without one."""
    word, text = found["name"], found.string
    if " " in word or not word.istitle() or not _OPENING.search(text[: found.start()][-40:]):
        return False
    if not found["plural"] and _WHOLE_LABEL.match(text, found.end()):
        return False
    return bool(re.search(rf"(?<![\w.'\"]){re.escape(word.lower())}s?\b", prose))


def _plural(name: str) -> str:
    if name.endswith("s") or not name[-1].isalpha():
        return name
    if re.search("[^aeiou]y$", name):
        return f"{name[:-1]}ies"
    return name + ("es" if name.endswith(("x", "z", "ch", "sh")) else "s")
