"""Reading and setting names. A variable that nested functions share is the one item of a list."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING

from workbench.compiler.values.kinds import CannotCompileError, Kind
from workbench.compiler.values.operands import UNKNOWN, Value, known
from workbench.compiler.values.shapes import OneOf

from .. import conversions
from ..objects import lists, unions

if TYPE_CHECKING:
    from ..frame import Frame


class SharedVariable:
    """The class of such a list. It is empty until the variable has a value."""


def read(frame: Frame, name: str) -> Value:
    scope = frame.scope.home_of(name)
    if name in scope.boxed:
        box = frame.load((scope.key, name))
        frame.emit.require(conversions.truth(frame, lists.length(frame, box)))
        return lists.item(frame, box, "0")
    if name in scope.names:
        return frame.load((scope.key, name))
    value = frame.program.lookups.outer_name(scope.source.function, name)
    if value is UNKNOWN:
        raise CannotCompileError(f"the name {name} is not defined. Define it, or import it")
    return known(value)


def if_set(
    frame: Frame, name: str, work: Callable[[Value], object], otherwise: Callable[[], object]
) -> None:
    scope = frame.scope.home_of(name)
    if name in scope.boxed:
        present = conversions.truth(frame, lists.length(frame, frame.load((scope.key, name))))
    else:
        present = frame.is_set((scope.key, name))
    unions.choose(
        frame,
        present,
        lambda: (work(read(frame, name)), known(None))[1],
        lambda: (otherwise(), known(None))[1],
    )


def kind_of(frame: Frame, name: str) -> Kind:
    scope = frame.scope.home_of(name)
    if name not in scope.boxed:
        return frame.kind_of((scope.key, name))
    return lists.item_kind(frame, frame.load((scope.key, name))) or frame.emit.fail()


def write(frame: Frame, name: str, value: Value) -> None:
    scope = frame.scope.home_of(name)
    if name in scope.boxed:
        box = frame.load((scope.key, name))
        lists.set_length(frame, box, "0")
        lists.append(frame, box, value)
    elif name not in scope.names:
        raise CannotCompileError(f"{name} outlasts the game, and is set. Keep it in the state")
    # What is only thrown away may be of any kind.
    elif name != "_" or scope.source.reads_underscore:
        frame.store((scope.key, name), value)


def receive(frame: Frame, arguments: dict[str, Value]) -> None:
    """Begin a function with its arguments, and with the variables that it has taken."""
    scope = frame.scope
    share(frame, scope.source.shared)
    for name, value in arguments.items():
        if name in scope.source.captured and conversions.class_of(value) is SharedVariable:
            frame.store((scope.key, name), value)
            scope.boxed.add(name)
        elif name in scope.source.never_set_anew and name not in scope.boxed:
            frame.store((scope.key, name), value, steady=True)
        else:
            write(frame, name, value)


def share(frame: Frame, names: Collection[str]) -> None:
    scope = frame.scope
    for name in sorted(names):
        frame.store((scope.key, name), lists.new(frame, site=name, cls=SharedVariable))
        scope.boxed.add(name)


def in_sight(frame: Frame) -> frozenset[str]:
    scope, names = frame.scope, set(frame.scope.names)
    while scope.outer:
        names |= (scope := scope.outer).names
    return frozenset(names)


def as_taken(frame: Frame, name: str) -> Value:
    """A variable as a nested function holds it: its list, or its value if that is there to stay."""
    cause = "a function takes a variable that has no value yet"
    return frame.load((frame.scope.home_of(name).key, name), cause)


def each_kind(frame: Frame, node: ast.expr, work: Callable[[], object]) -> None:
    """Do `work` for each kind that a variable may hold. The code that it leads to knows which."""
    name = node.id if isinstance(node, ast.Name) else ""
    key = frame.scope.home_of(name).key, name
    if not isinstance(frame.inference.kinds.get(key), OneOf):
        work()
        return

    def narrowed(member: Value) -> None:
        frame.narrow(key, member.kind)
        work()

    unions.each_member(frame, frame.load(key), narrowed)
