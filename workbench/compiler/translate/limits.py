"""What keeps compiled code from crashing or hanging the process, and what it says when it fails.

Every call has a context of its own: the words below, then the tally of `builtin/counting.py`.
"""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING

from ..values.kinds import CannotCompileError
from ..values.shapes import Holding

if TYPE_CHECKING:
    from .emitter import Emitter
    from .frame import Frame

COUNTING, DEPTH, BLAME, STOP, HEAP_TOP, HEAP_END, STACK_FLOOR, RULES, SPELLINGS = range(9)
REAL, FOLLOWED, MOVER, LENT, WAY_OUT, FIRST_COUNT = range(SPELLINGS + 1, SPELLINGS + 7)

HEAP_BYTES = 64 * 2**20
"""The arena grows from its start, and the large records of the calls under way from its end."""
FULL = f"lists and records take over {HEAP_BYTES >> 20} MB"
STACK_BYTES = 128 * 2**10
"""Recursion may take this much of the thread's stack, and so may one chain of other calls."""
MOST_DEPTH = 200
"""Python's own limit on recursion lies beyond this."""
MOST_PASSES = 10_000_000
"""A longer loop fails, and plain Python then decides whether it ever ends."""
TOO_LONG = "a loop has more than ten million passes"
STOPPED = "it was stopped"
_LARGEST_ON_STACK, _MOST_ON_STACK = 2 * 2**10, 8 * 2**10
LOOP = 1000
"""A loop's `work`, where a call's is 1."""


@dataclasses.dataclass
class Footprint:
    """What one function takes. `deepest` is the most stack that any function below it takes."""

    stack: int = 0
    heap: int = 0
    deepest: int = 0
    work: int = 0
    largest: tuple[int, str] = (0, "")
    """The size and the line of what takes the most heap."""
    uses_arena: bool = False
    """Whether it leaves anything in the arena when it returns."""
    takes_memory: bool = False
    """Whether it has anything there to give back."""
    records_in_arena: bool = False
    extended: set[Holding] = dataclasses.field(default_factory=set)
    """The lists that it lengthens or puts pointers in, which may then lead to its own memory."""
    keeps_records: bool = False
    """Whether it puts a record, an array or a pile in a list."""


@dataclasses.dataclass
class Sites:
    """The lines and causes that a failure can be blamed on. Each is half of a word."""

    lines: dict[str, int] = dataclasses.field(default_factory=lambda: {"": 0})
    causes: dict[str, int] = dataclasses.field(default_factory=lambda: {"": 0})

    def line(self, line: str) -> int:
        return self.lines.setdefault(line, len(self.lines))

    def cause(self, cause: str) -> int:
        return self.causes.setdefault(cause, len(self.causes))

    def read(self, number: int) -> tuple[str, str]:
        return list(self.lines)[number >> 32], list(self.causes)[number & 0xFFFFFFFF]


def reserve(frame: Frame, words: int) -> str:
    """A pointer to memory of the function's own: on the stack if it is small."""
    used, size = frame.footprint, 8 * words
    if size > HEAP_BYTES:
        raise CannotCompileError(
            f"a list or a record is larger than {HEAP_BYTES >> 20} MB. Make it smaller"
        )
    if frame.inference.lasting:
        used.records_in_arena = True
        return take(frame, str(words))
    if size <= _LARGEST_ON_STACK and used.stack + size <= _MOST_ON_STACK:
        used.stack += size
        return frame.emit.allocate(f"[{words} x i64]")
    used.heap, used.largest = used.heap + size, max(used.largest, (size, frame.where))
    return frame.emit.value(f"getelementptr inbounds i8, ptr %heap, i64 {used.heap - size}")


def take(frame: Frame, words: str) -> str:
    """A pointer to memory in the arena. It lasts until a function returns with none in reach."""
    frame.footprint.uses_arena = True
    if not words.isdigit():
        frame.emit.require(frame.emit.value(f"icmp ult i64 {words}, {HEAP_BYTES}"), FULL)
    return from_arena(frame.emit, words)


def from_arena(emit: Emitter, words: str) -> str:
    start = emit.value(f"load ptr, ptr {emit.offset('%context', HEAP_TOP)}")
    last = emit.value(f"load ptr, ptr {emit.offset('%context', HEAP_END)}")
    end = emit.value(f"getelementptr i64, ptr {start}, i64 {words}")
    emit.require(emit.value(f"icmp ule ptr {end}, {last}"), FULL)
    emit.do(f"store ptr {end}, ptr {emit.offset('%context', HEAP_TOP)}")
    return start


def grow(frame: Frame, header: str, words: str) -> None:
    """Move the items of a list to where they have at least so much room."""
    emit, frame.footprint.uses_arena = frame.emit, True
    operands = f"ptr %context, ptr {header}, i64 {words}, {emit.blame(FULL)}"
    emit.do(f"call preserve_mostcc void @grow({operands})")


def memory_taken(frame: Frame) -> list[str]:
    """The lines with which a function begins."""
    if not (frame.footprint.takes_memory or frame.footprint.heap):
        return []
    lines = [
        f"%heap.top = getelementptr i64, ptr %context, i64 {HEAP_TOP}",
        "%arena = load ptr, ptr %heap.top",
    ]
    if not (size := frame.footprint.heap):
        return lines
    sites, line = frame.program.sites, frame.footprint.largest[1]
    blamed = f"i32 {sites.line(line) or '%line'}, i32 {sites.cause(FULL)}"
    return [
        *lines,
        f"%heap.end = getelementptr i64, ptr %context, i64 {HEAP_END}",
        "%heap.last = load ptr, ptr %heap.end",
        f"%heap = getelementptr i8, ptr %heap.last, i64 {-size}",
        "%heap.fits = icmp ule ptr %arena, %heap",
        f"br i1 %heap.fits, label %roomy, label %{frame.emit.failure(blamed)}",
        "roomy:",
        "store ptr %heap, ptr %heap.end",
    ]


def give_memory_back(frame: Frame, arena_too: bool) -> None:
    emit, used = frame.emit, frame.footprint
    if used.heap:
        emit.do("store ptr %heap.last, ptr %heap.end")
    if used.uses_arena and arena_too:
        used.takes_memory = True
        emit.do("store ptr %arena, ptr %heap.top")
        if used.records_in_arena:
            # LLVM takes the fields of two classes never to overlap, and now they may.
            emit.do('fence syncscope("singlethread") seq_cst')
        used.uses_arena = used.records_in_arena = False
        used.extended = set()


def rules_pointer(frame: Frame) -> str:
    """The values in force, which an entry point has put in the context."""
    word = frame.emit.offset("%context", RULES)
    return frame.emit.value(f"load ptr, ptr {word}, {frame.program.region(['rules'])}")


def mark_stack(frame: Frame) -> None:
    """At an entry point: how far down recursion may go."""
    emit = frame.emit
    floor = emit.value(f"getelementptr i8, ptr {_stack_top(frame)}, i64 {-STACK_BYTES}")
    emit.do(f"store ptr {floor}, ptr {emit.offset('%context', STACK_FLOOR)}")


def go_deeper(frame: Frame) -> str:
    """Before a call that may be recursive. Returns the instruction that follows the call."""
    emit, cause = frame.emit, "recursion goes too deep"
    counter = emit.offset("%context", DEPTH)
    depth = emit.value(f"load i64, ptr {counter}")
    floor = emit.value(f"load ptr, ptr {emit.offset('%context', STACK_FLOOR)}")
    emit.require(emit.value(f"icmp slt i64 {depth}, {MOST_DEPTH}"), cause)
    emit.require(emit.value(f"icmp ugt ptr {_stack_top(frame)}, {floor}"), cause)
    emit.do(f"store i64 {emit.value(f'add i64 {depth}, 1')}, ptr {counter}")
    poll(frame)
    return f"store i64 {depth}, ptr {counter}"


def note_call(frame: Frame, called: Footprint) -> None:
    """Calls can multiply without any loop, so one that makes very many is polled too."""
    used = frame.footprint
    used.work += 1 + called.work
    used.deepest = max(used.deepest, called.stack + called.deepest)
    if used.deepest > STACK_BYTES:
        raise CannotCompileError(
            "too many functions with lists of their own call one another. Use `[0] * n` for some"
        )
    used.uses_arena |= called.uses_arena
    used.records_in_arena |= called.records_in_arena
    used.keeps_records |= called.keeps_records
    used.extended |= called.extended
    if called.work > LOOP * LOOP:
        poll(frame)


def poll(frame: Frame) -> None:
    """Fail if another thread has asked for a stop."""
    emit = frame.emit
    asked = emit.value(f"load volatile i64, ptr {emit.offset('%context', STOP)}")
    emit.require(emit.value(f"icmp eq i64 {asked}, 0"), STOPPED)


def _stack_top(frame: Frame) -> str:
    return frame.emit.value("call ptr @llvm.frameaddress.p0(i32 0)")
