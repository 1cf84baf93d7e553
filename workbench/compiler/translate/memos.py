"""Remembers the results of functions that only work something out, such as a player's income.

Each field that such a function reads has a counter, which every write to that field raises. A
result is kept with its arguments and the sum of those counters, and is good while the sum is the
same. So a rule may count the board as often as it likes, and no total is ever stale.

The counters and the results lie in the context, after the tally.
"""

from __future__ import annotations

import contextlib
import re
from typing import TYPE_CHECKING

from ..values.kinds import Kind, Ref, leaves
from ..values.operands import slot_types
from ..values.shapes import Growing, Struct
from . import effects, functions, limits
from .builtin import counting
from .effects import ANYWHERE, Effects
from .emitter import Emitter, Label, Unreachable
from .functions import Function
from .objects import lists

if TYPE_CHECKING:
    from .program import Program

_MOST_KEYS, _MOST_RESULTS = 10, 8
_LIST_WORDS, _SLACK = 8192, 8
"""The room for the items of one function's lists, and what `@copy_roughly` needs beyond them."""
_PATIENCE = 4096
"""Once its misses outweigh its hits by so many, a function is simply run."""
_CREDIT_A_LOOP, _MOST_CREDIT = 2, 4
_COST_OF_A_HIT = 0.5
_SCATTERING = [
    int(2**63 * (prime**0.5 % 1)) * 2 + 1 for prime in (5, 2, 3, 7, 11, 13, 17, 19, 23, 29)
]
"""Multiples of unrelated irrational numbers spread small keys evenly over a table."""
_CHANGE = re.compile(rf"^{effects.CHANGED}(.*)\n", re.MULTILINE)
_MARK = "\n; remembers "
_CREDIT, _LAST_SUM, _TOP, _FIRST_ENTRY = range(4)


class Memos:
    """Lays out what a finished program remembers."""

    def __init__(self, program: Program) -> None:
        self.end = counting.context_words(program)
        self._full = f"i32 %line, i32 {program.sites.cause(limits.FULL)}"
        self._counters: dict[str, int] = {}
        self._totals: dict[Function, Effects] = {}

    def marked(self, made: Function) -> str:
        """Its text, which differs from any other function's that is remembered differently."""
        return made.text + (_MARK + str(sorted(self._total(made).reads))) * self._pays(made)

    def completed(self, texts: list[str], by_name: dict[str, Function]) -> str:
        """The definitions, with those that remember wrapped and each write counted."""
        whole = []
        for text in texts:
            if _MARK in text:
                made = by_name[text[text.index("@") : text.index("(", text.index("@"))]]
                text = text.replace(f"{made.name}(", f"{made.name}.anew(", 1)
                text += self._memo(made)
            whole.append(text)
        return _CHANGE.sub(self._counted, "\n".join(whole))

    def _counted(self, change: re.Match[str]) -> str:
        place = self._counters.get(change[1])
        return f"call void @count_change(ptr %context, i64 {place})\n" if place else ""

    def _total(self, made: Function) -> Effects:
        """With those of all that it calls. Recursion is taken for a change."""
        if made not in self._totals:
            self._totals[made] = Effects(changes=True)
            own = made.effects
            total = Effects(set(own.reads), own.changes, own.tallies, own.cost)
            for called in (x for x in made.trail if isinstance(x, Function)):
                inner = self._total(called)
                total.reads |= inner.reads
                total.changes |= inner.changes
                total.tallies |= inner.tallies
                total.cost += _COST_OF_A_HIT if self._pays(called) else inner.cost
            self._totals[made] = total
        return self._totals[made]

    def _pays(self, made: Function) -> bool:
        total, result = self._total(made), made.result.kind
        if total.changes or total.cost < 1 or ANYWHERE in total.reads or result is None:
            return False
        item = _item_of(result)
        return (
            all(map(_is_flat, (*made.kinds, item or result)))
            and sum(len(value.slots) for value in made.arguments) <= _MOST_KEYS
            and 0 < len(slot_types(item or result)) <= _MOST_RESULTS
        )

    def _taken(self, words: int) -> int:
        self.end += words
        return self.end - words

    def _memo(self, made: Function) -> str:
        total = self._total(made)
        fields = sorted({ANYWHERE, *total.reads, *(x.partition(".")[0] for x in total.reads)})
        for field in fields:
            if field not in self._counters:
                self._counters[field] = self._taken(1)
        memo = _Memo(made, total, [self._counters[x] for x in fields], self.end, self._full)
        self._taken(memo.words)
        return memo.text()


def _item_of(result: Kind) -> Kind | None:
    is_list = isinstance(result, Ref) and isinstance(result.shape, Growing)
    return result.shape.holding.kind if is_list else None  # type: ignore[union-attr]


def _is_flat(kind: Kind) -> bool:
    """Whether its words say all about it that the counters do not."""
    pointers = (x.shape for x in leaves(kind) if isinstance(x, Ref))
    return all(
        x.frozen or (isinstance(x, Struct) and not getattr(x.cls, "_is_scratch", False))
        for x in pointers
    )


class _Memo:
    """One function's table. An entry is the counters' sum, the arguments, and then the result.

    For a list, that is its length and where its items lie. Each caller gets a copy of its own.
    """

    def __init__(
        self, made: Function, total: Effects, counters: list[int], start: int, full: str
    ) -> None:
        self.made, self.total, self.counters, self.start = made, total, counters, start
        self.keys = [pair for x in made.arguments for pair in zip(slot_types(x.kind), x.slots)]
        item = _item_of(made.result.kind)
        self.item_words = len(slot_types(item)) if item else 0
        self.bits = min(11, 1 + 7 * sum(ir != "ptr" for ir, _ in self.keys))
        self.stride = 1 + len(self.keys) + (2 if item else len(made.result_types))
        self.items = _FIRST_ENTRY + (self.stride << self.bits)
        self.words = self.items + (_LIST_WORDS + _SLACK) * bool(item)
        self.full = full

    def text(self) -> str:
        made, parts = self.made, []
        for name, write in (("", self._look_up), (".missed", self._work_out)):
            self.emit = Emitter(lambda cause: self.full)
            with contextlib.suppress(Unreachable):
                write()
            manner = "noinline" if name else "inlinehint"
            lines = "\n".join(self.emit.body([]))
            parts.append(f"\n{made.head(made.name + name)} {manner} nounwind {{\n{lines}\n}}")
        return "".join(parts)

    def _own(self, word: int) -> str:
        return self.emit.offset("%context", self.start + word)

    def _load(self, pointer: str, at: int = 0, ir: str = "i64") -> str:
        return self.emit.value(f"load {ir}, ptr {self.emit.offset(pointer, at)}")

    def _store(self, operand: str, pointer: str, at: int = 0, ir: str = "i64") -> None:
        self.emit.do(f"store {ir} {operand}, ptr {self.emit.offset(pointer, at)}")

    def _call(self, name: str) -> list[str]:
        made = self.made
        operands = ", ".join(["ptr %context", "i32 %line", *map(" ".join, self.keys)])
        call = f"call fastcc {made.returns} {made.name}{name}({operands})"
        return functions.results_of(self.emit, made, call)

    def _is_in_use(self, credit: str) -> str:
        emit = self.emit
        in_use = emit.value(f"icmp sgt i64 {credit}, {-_PATIENCE}")
        for flag in (limits.REAL, limits.COUNTING) * self.total.tallies:
            is_off = emit.value(f"icmp eq i64 {self._load('%context', flag)}, 0")
            in_use = emit.value(f"and i1 {in_use}, {is_off}")
        return in_use

    def _entry(self) -> tuple[str, list[str]]:
        """Where the arguments' entry lies, and the words with which it begins if it is good."""
        emit, changes, mixed, words = self.emit, "0", "0", []
        for counter in self.counters:
            changes = emit.value(f"add i64 {changes}, {self._load('%context', counter)}")
        factors = iter(_SCATTERING)
        for ir, slot in self.keys:
            how = {"i1": "zext", "double": "bitcast", "ptr": "ptrtoint"}.get(ir)
            words.append(emit.value(f"{how} {ir} {slot} to i64") if how else slot)
            factor = _SCATTERING[-1] if ir == "ptr" else next(factors)
            mixed = emit.value(f"add i64 {mixed}, {emit.value(f'mul i64 {words[-1]}, {factor}')}")
        place = emit.value(
            f"mul i64 {emit.value(f'lshr i64 {mixed}, {64 - self.bits}')}, {self.stride}"
        )
        return emit.offset(self._own(_FIRST_ENTRY), place), [changes, *words]

    def _look_up(self) -> None:
        emit, made = self.emit, self.made
        missed, unused, credit = emit.label(), emit.label(), self._load(self._own(_CREDIT))
        with emit.until():
            emit.go_on_if(self._is_in_use(credit), unused)
            entry, words = self._entry()
            differs = "0"
            for at, word in enumerate(words):
                bits = emit.value(f"xor i64 {word}, {self._load(entry, at)}")
                differs = emit.value(f"or i64 {differs}, {bits}")
            emit.go_on_if(emit.value(f"icmp eq i64 {differs}, 0"), missed)
            self._credit(min(_MOST_CREDIT, int(_CREDIT_A_LOOP * self.total.cost)))
            kept = emit.offset(entry, len(words))
            if self.item_words:
                functions.give(emit, made, [self._copy_of_list(kept)])
            typed = enumerate(made.result_types)
            functions.give(emit, made, [self._load(kept, at, ir) for at, ir in typed])
        for label, name in ((missed, ".missed"), (unused, ".anew")):
            with emit.until():
                emit.reach(label)
                functions.give(emit, made, self._call(name))

    def _credit(self, amount: int) -> None:
        word = self._own(_CREDIT)
        self._store(self.emit.value(f"add i64 {self._load(word)}, {amount}"), word)

    def _work_out(self) -> None:
        emit, made = self.emit, self.made
        results, done = self._call(".anew"), emit.label()
        self._credit(-1)
        with emit.until(done):
            entry, words = self._entry()
            kept = list(zip(made.result_types, results))
            if self.item_words:
                kept = self._kept_list(results[0], words[0], done)
            for at, (ir, operand) in enumerate([*(("i64", word) for word in words), *kept]):
                self._store(operand, entry, at, ir)
        emit.reach(done)
        functions.give(emit, made, results)

    def _kept_list(self, header: str, changes: str, no_room: Label) -> list[tuple[str, str]]:
        """Once a counter has risen, no earlier entry is good, so their items are written over."""
        emit, length = self.emit, self._load(header, lists.LENGTH)
        words = emit.value(f"mul i64 {length}, {self.item_words}")
        same = emit.value(f"icmp eq i64 {changes}, {self._load(self._own(_LAST_SUM))}")
        first = emit.value(f"select i1 {same}, i64 {self._load(self._own(_TOP))}, i64 0")
        top = emit.value(f"add i64 {first}, {words}")
        emit.go_on_if(emit.value(f"icmp ule i64 {top}, {_LIST_WORDS}"), no_room)
        self._store(changes, self._own(_LAST_SUM))
        self._store(top, self._own(_TOP))
        target, items = (
            emit.offset(self._own(self.items), first),
            self._load(header, lists.ITEMS, "ptr"),
        )
        emit.do(f"call void @copy_roughly(ptr {target}, ptr {items}, i64 {words})")
        return [("i64", length), ("i64", first)]

    def _copy_of_list(self, kept: str) -> str:
        emit, length = self.emit, self._load(kept)
        words = emit.value(f"mul i64 {length}, {self.item_words}")
        room = emit.value(f"call i64 @llvm.smax.i64(i64 {words}, i64 {_SLACK})")
        header = limits.from_arena(emit, emit.value(f"add i64 {room}, {lists.HEADER}"))
        items, source = emit.offset(header, lists.HEADER), self._own(self.items)
        self._store(length, header, lists.LENGTH)
        self._store(room, header, lists.ROOM)
        self._store(items, header, lists.ITEMS, "ptr")
        source = emit.offset(source, self._load(kept, 1))
        emit.do(f"call void @copy_roughly(ptr {items}, ptr {source}, i64 {words})")
        return header
