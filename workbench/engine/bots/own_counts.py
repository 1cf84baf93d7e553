"""The counts that a game's rules keep with `measure`, found by reading them and not by playing."""

import ast
import dataclasses
import re
from collections.abc import Iterator

from workbench.errors import RuleError, brief
from workbench.kit import NONE, Game, measure
from workbench.kit.flow.rewriting.definitions import NoSourceError

from .reading import UNKNOWN, RuleText, rule_functions

_TAKEN = re.compile(r"number|turns|rounds|moves|margin|(win|score)_\d+")
_TAKEN_BY_SEAT = "win", "score"


@dataclasses.dataclass(frozen=True)
class OwnCount:
    name: str
    by_seat: bool
    """Whether any rule counts it for a player."""


def own_counts(game: Game) -> tuple[OwnCount, ...]:
    """In the order of their names. A name that cannot be used is refused with its line."""
    places, seated = dict[str, str](), set[str]()
    for reading in rule_functions(game):
        if reading.mentions(measure):
            for name, by_seat, place in _counted_in(reading):
                places.setdefault(name, place)
                seated |= {name} if by_seat else set()
    for name, place in places.items():
        if problem := _objection(name, seated):
            raise RuleError(f"{place}: {problem}")
    return tuple(OwnCount(name, name in seated) for name in sorted(places))


def names_of(counts: tuple[OwnCount, ...]) -> tuple[str, ...]:
    return tuple(count.name for count in counts)


def _counted_in(reading: RuleText) -> Iterator[tuple[str, bool, str]]:
    try:
        calls = list(reading.calls_of(measure))
    except NoSourceError as error:
        raise RuleError(f"A count is found by reading its rule, but {error}.") from None
    for call, given in calls:
        if "name" not in given or None in (names := _words(reading, given["name"])):
            raise RuleError(
                f"{reading.place(call)}: the name of a count must be known before play, and "
                f"`{ast.unparse(given.get('name', call))}` is not. Write it in the call, as in "
                '`measure("idle_turns")`, with a line for each count.'
            )
        by_seat = "player" in given and reading.value(given["player"]) not in (NONE, None)
        yield from ((str(name), by_seat, reading.place(call)) for name in names)


def _words(reading: RuleText, node: ast.expr) -> list[str | None]:
    """Each word that an expression may give. None stands for one that only play can tell."""
    if isinstance(node, ast.IfExp):
        return _words(reading, node.body) + _words(reading, node.orelse)
    word = reading.value(node)
    if word is not UNKNOWN and not isinstance(word, str):
        raise RuleError(
            f'{reading.place(node)}: a count\'s name is a word, as in "idle_turns", not '
            f"{brief(word)}."
        )
    return [None if word is UNKNOWN else str.__str__(word)]


def _objection(name: str, seated: set[str]) -> str:
    stem, _, seat = name.rpartition("_")
    if not name.isidentifier():
        mended = re.sub(r"\W+", "_", name).strip("_")
        return (
            f"a count's name is made of letters, digits and _, and {brief(name)} is not. "
            f'Write it like "{mended if mended.isidentifier() else "idle_turns"}".'
        )
    if _TAKEN.fullmatch(name) or (name in seated and name in _TAKEN_BY_SEAT):
        return f'the workbench already counts "{name}". Choose another name, such as "my_{name}".'
    if stem in seated and seat.isdigit():
        return f'"{name}" already means the count "{stem}" of player {seat}. Choose another name.'
    return ""
