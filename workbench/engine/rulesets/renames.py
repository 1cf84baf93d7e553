"""Which rows of two tables are one row under two names.

A sheet, a saved game and a worker hold only values, so a rename is never recorded. It is read off
the two tables, and only where the evidence is plain.
"""

import collections
import functools
import json
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any

Rows = Mapping[str, Mapping[str, Any]]
_Pair = tuple[str, str]


def renamed(old: Rows, new: Rows) -> dict[str, str]:
    """The new name of each old row that has one.

    >>> renamed({"Ace": {"vp": 1}, "Two": {"vp": 2}}, {"One": {"vp": 1}, "Two": {"vp": 2}})
    {'Ace': 'One'}
    """
    if old == new or list(old) == list(new):
        return {}
    pairs = _Pairing(old, new).pairs()
    names = {was: pairs[was] for was in old if pairs.get(was, was) != was}
    taken = set(names.values())
    for was in list(names):
        # Keys call a renamed row by its old name, so that name cannot also be an added row's.
        while was in names and was in new and was not in taken:
            taken.remove(was := names.pop(was))
    return names


def successors(old: Rows, new: Rows) -> dict[str, str]:
    """What each old row that is still there is called now, in the old order."""
    names = renamed(old, new)
    kept = new.keys() - names.values()
    return {was: names.get(was, was) for was in old if was in names or was in kept}


def spellings(name: str) -> set[str]:
    """Two names share one if they differ only in case and spacing, or by one slip in a word."""
    words = name.casefold().split()
    whole, found = "".join(words), set()
    for place, word in enumerate(words):
        start = sum(map(len, words[:place]))
        for letters in re.finditer(r"[^\W\d_]{4,}", word):
            places = range(start + letters.start(), start + letters.end())
            found |= {whole[:at] + whole[at + 1 :] for at in places}
    return {whole, *found}


class _Pairing:
    """Pairs the surest rows first. Those that are left lie in the gaps between them."""

    def __init__(self, old: Rows, new: Rows) -> None:
        self.old, self.new = old, new
        self.common = [name for name in old if name in new]
        self.found = {name: name for name in self.common if old[name] == new[name]}

    def pairs(self) -> dict[str, str]:
        old, new, found = self.old, self.new, self.found
        if len(found) < len(self.common) and list(old.values()) == list(new.values()):
            return dict(zip(old, new))  # Nothing but names has moved.
        self._in_place(self._is_same)
        gone, come = self._left()
        found |= {name: name for name in {*gone} & {*come}}
        self._in_place(self._is_same)
        respelt = self._alone_in(lambda name, row: spellings(name))
        found |= respelt
        found |= self._alone_in(lambda name, row: [json.dumps(row, sort_keys=True, default=str)])
        self._in_place(self._is_same)
        shorter, longer = sorted([len(old), len(new)])
        if 2 * len(found) < longer - 1 and 2 * len(self.common) < shorter:
            return respelt  # It is another deck, in which any likeness is chance.
        self._in_place(self._is_alike)
        return found

    def _left(self) -> tuple[list[str], list[str]]:
        taken = set(self.found.values())
        return [x for x in self.old if x not in self.found], [x for x in self.new if x not in taken]

    def _in_place(self, fits: Callable[[str, str], bool]) -> None:
        """Pair the rows of a gap in their order, if at least half of them fit."""
        back = {now: was for was, now in self.found.items()}
        gaps = _gaps(self.new, back)
        for ends, gone in _gaps(self.old, {was: was for was in self.found}).items():
            come = gaps.get(ends, [])
            spare = len(gone) - len(come)
            lines = (
                [x for x in zip(gone[max(0, by) :], come[max(0, -by) :]) if fits(*x)]
                for by in sorted({0, spare // 2, spare})
            )
            best = max(lines, key=lambda line: (len(line), -sum(map(self._cost, line))))
            if 2 * len(best) >= min(len(gone), len(come)):
                self.found |= best

    def _alone_in(self, marks: Callable[[str, Any], Iterable[Hashable]]) -> dict[str, str]:
        """The rows, wherever they lie, that share a mark with each other and with no third."""
        gone, come = self._left()
        holders = collections.defaultdict[Hashable, tuple[list[str], list[str]]](lambda: ([], []))
        for side, (names, rows) in enumerate([(gone, self.old), (come, self.new)]):
            for name in names if gone and come else ():
                for mark in marks(name, rows[name]):
                    holders[mark][side].append(name)
        # Two of each are enough to show that a mark is shared.
        pairs = {(a, b) for olds, news in holders.values() for a in olds[:2] for b in news[:2]}
        olds, news = (collections.Counter(pair[side] for pair in pairs) for side in (0, 1))
        return {a: b for a, b in pairs if olds[a] == news[b] == 1 and not self._is_appended(a, b)}

    def _is_appended(self, was: str, now: str) -> bool:
        """Removing one row and adding another leaves the new one last, and the rest in order."""
        return now in self._ends[1] and was not in self._ends[0]

    @functools.cached_property
    def _ends(self) -> list[set[str]]:
        """Each table's rows below the last common one. None count if the table was sorted."""
        if not self.common or self.common != [name for name in self.new if name in self.old]:
            return [set(), set()]
        sides = list(self.old), list(self.new)
        return [set(names[names.index(self.common[-1]) + 1 :]) for names in sides]

    def _differing(self, was: str, now: str) -> list[str]:
        row = self.old[was]
        return [column for column, cell in self.new[now].items() if row.get(column) != cell]

    def _cost(self, pair: _Pair) -> int:
        return len(self._differing(*pair)) + (pair[0] != pair[1])

    def _is_same(self, was: str, now: str) -> bool:
        """A name that both tables have passes to another row only if it fits that one better."""
        if was == now:
            return True
        rivals = [len(self._differing(x, x)) for x in (was, now) if x in self.old and x in self.new]
        differing = len(self._differing(was, now))
        return not differing or (differing < min(rivals, default=0) and self._is_alike(was, now))

    def _is_alike(self, was: str, now: str) -> bool:
        """One cell differs, or no more than are the same and rare. Copies tell little of a card."""
        differing = self._differing(was, now)
        if len(differing) <= 1:
            return True
        same = {x: cell for x, cell in self.old[was].items() if x not in (*differing, "count")}
        rare = max(1, len(self.old) // 3)
        telling = sum(self._holders[x, repr(cell)] <= rare for x, cell in same.items())
        return telling >= len({*differing} - {"count"})

    @functools.cached_property
    def _holders(self) -> collections.Counter[tuple[str, str]]:
        cells = (cell for row in self.old.values() for cell in row.items())
        return collections.Counter((column, repr(cell)) for column, cell in cells)


def _gaps(names: Iterable[str], paired: Mapping[str, str]) -> dict[_Pair, list[str]]:
    """Each run of rows without a pair, by the old names of the rows above and below it."""

    def runs() -> Iterator[tuple[_Pair, list[str]]]:
        above, run = "", list[str]()
        for name in names:
            if name in paired:
                yield (above, paired[name]), run
                above, run = paired[name], []
            else:
                run.append(name)
        yield (above, ""), run

    return {ends: run for ends, run in runs() if run}
