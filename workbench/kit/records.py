"""State records: annotated classes of fixed size, which step as objects and compile as memory."""

from __future__ import annotations

import dataclasses
import enum
import functools
import inspect
import linecache
import traceback
import typing
from collections.abc import Callable
from typing import Any, ClassVar, Literal, NoReturn, TypeVar

from .lists import Fixed, Pile, whole

T = TypeVar("T")
Visible = Callable[[Any, int, int], bool]


def per_class(function: T) -> T:
    """`functools.cache` for a function of a class, which mypy takes to be unhashable."""
    return typing.cast(T, functools.cache(typing.cast(Any, function)))


def define(source: str, filename: str, names: dict[str, Any]) -> None:
    """Run source that was written out for a record class, where the compiler can read it back."""
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    exec(compile(source, filename, "exec"), names)


@dataclasses.dataclass(frozen=True)
class Secrecy:
    """Who sees a field, and what the unseen parts could be."""

    unless: Visible | None
    pool: str
    among: range | None
    declared_at: str


@dataclasses.dataclass(frozen=True)
class Declaration:
    """What an annotation cannot say about a field."""

    lengths: tuple[int, ...] = ()
    capacity: int = 0
    fill: Any = None
    secrecy: Secrecy | None = None
    fills: tuple[Any, ...] = ()
    """In place of `fill`, a value for each item of one list, again and again. None is a blank."""


def array(*lengths: int, fill: Any = None) -> Any:
    """Declare a list of fixed length: `board: list[list[int]] = array(6, 7, fill=NONE)`."""
    return Declaration(lengths, fill=fill)


def pile(capacity: int) -> Any:
    """Declare a pile: `deck: Pile = pile(52)`."""
    return Declaration(capacity=capacity)


def piles(length: int, capacity: int) -> Any:
    """Declare a list of piles: `hands: list[Pile] = piles(4, 52)`."""
    return Declaration((length,), capacity)


def hidden(
    field: Any = 0, unless: Visible | None = None, pool: str = "", among: range | None = None
) -> Any:
    """Hide a field of the state from the players: `deck: Pile = hidden(pile(52))`.

    `unless(state, viewer, index)` reveals it, or one item of a list, to a viewer; `owner` is the
    usual one. A bot imagines what it cannot see by reshuffling it among the fields of one `pool`.
    Piles share the pool "cards" by default, and a number that is NONE stays so. A number in no
    pool is imagined as any value `among` a range, or as its starting value.
    """
    declared = field if isinstance(field, Declaration) else Declaration(fill=field)
    pool = pool or ("cards" if declared.capacity else "")
    caller = traceback.extract_stack(limit=2)[0]
    secrecy = Secrecy(unless, pool, among, f"{caller.filename}, line {caller.lineno}")
    return dataclasses.replace(declared, secrecy=secrecy)


def owner(state: Any, viewer: int, index: int) -> bool:
    """For `hidden(..., unless=owner)`: each player sees their own item of a list."""
    return viewer == index


@dataclasses.dataclass(frozen=True)
class Field:
    """One field of a record: `item` is its type inside any lists."""

    item: Any
    declared: Declaration

    @functools.cached_property
    def check(self) -> Callable[[Any], Any]:
        return _not_assignable if self.declared.lengths else _checker(self.item)

    @functools.cached_property
    def _first(self) -> Any:
        """What a number or a word starts as. None for a record or a pile, which is made anew."""
        if self.item is Pile or _is(self.item, Record):
            return None
        fill = self.declared.fill
        return _blank(self.item) if fill is None else _checker(self.item)(fill)

    def new(self, depth: int = 0) -> Any:
        lengths, fills = self.declared.lengths, self.declared.fills
        if fills and depth == 0:
            once = [_blank(self.item) if x is None else _checker(self.item)(x) for x in fills]
            return Fixed(once * (lengths[0] // len(fills)), _checker(self.item))
        if depth < len(lengths):
            check = _not_assignable if depth + 1 < len(lengths) else _checker(self.item)
            if check is not _not_assignable:
                return Fixed([self.new(depth + 1)] * lengths[depth], check)
            return Fixed([self.new(depth + 1) for _ in range(lengths[depth])], check)
        if self._first is not None:
            return self._first
        return Pile(self.declared.capacity) if self.item is Pile else self.item()


class Record:
    """Subclass this and annotate the fields.

    A field is an int, a bool, an enum, a Literal of words, another record, a Pile, or an `array`
    of those. Methods and properties are welcome.
    """

    def __init__(self, **values: Any) -> None:
        firsts, others = _starts(type(self))
        parts = self.__dict__
        parts.update(firsts)
        for name, field in others:
            parts[name] = field.new()
        for name, value in values.items():
            setattr(self, name, value)

    if not typing.TYPE_CHECKING:

        def __setattr__(self, name, value):
            field = fields(type(self)).get(name)
            if field is not None:
                # `+=` on a pile puts the same pile back.
                if not (isinstance(value, Pile) and value is self.__dict__.get(name)):
                    self.__dict__[name] = field.check(value)
            elif hasattr(inspect.getattr_static(type(self), name, None), "__set__"):
                object.__setattr__(self, name, value)
            else:
                raise AttributeError(f"{type(self).__name__} declares no field named {name}.")

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({values})"


_CHANGING = (Fixed, Record)
_new_list, _fill_list = list.__new__, list[Any].extend


@per_class
def fields(record: type) -> dict[str, Field]:
    """The fields of a record class, in order."""
    found = {}
    for name, hint in typing.get_type_hints(record).items():
        if typing.get_origin(hint) is ClassVar:
            continue
        default = getattr(record, name, None)
        declared = default if isinstance(default, Declaration) else Declaration(fill=default)
        depth = 0
        while typing.get_origin(hint) is list:
            hint, depth = typing.get_args(hint)[0], depth + 1
        where = f"{record.__name__}.{name}"
        if depth != len(declared.lengths):
            raise TypeError(f"{where} needs a length for each list, as in `= array(8)`.")
        if (hint is Pile) != bool(declared.capacity):
            raise TypeError(f"{where}: a Pile, and only a Pile, is declared with `= pile(52)`.")
        if not (is_storable(hint) or (hint is float and getattr(record, "_has_fractions", False))):
            raise TypeError(
                f"{where} is {inspect.formatannotation(hint)}. A field is an int, a bool, an enum, "
                "a Literal of words, a Record, a Pile, or a list of those. Only a bot's is a float."
            )
        found[name] = Field(hint, declared)
    return found


@per_class
def _starts(record: type) -> tuple[dict[str, Any], list[tuple[str, Field]]]:
    """What each field starts as, in order, and the fields that each record needs made anew."""
    found = fields(record)
    firsts = {name: None if x.declared.lengths else x._first for name, x in found.items()}
    return firsts, [(name, found[name]) for name, first in firsts.items() if first is None]


def is_storable(hint: Any) -> bool:
    return hint in (int, bool, Pile) or _is(hint, (Record, enum.Enum)) or is_word(hint)


def is_word(hint: Any) -> bool:
    """Whether values of this type are names, which compiled code can store and compare."""
    return hint is str or typing.get_origin(hint) in (Literal, type) or _is(hint, enum.StrEnum)


def _is(hint: Any, base: type | tuple[type, ...]) -> bool:
    return isinstance(hint, type) and issubclass(hint, base)


def _blank(item: Any) -> Any:
    if _is(item, enum.Enum):
        return next(iter(item))
    if typing.get_origin(item) is Literal:
        return typing.get_args(item)[0]
    return typing.get_args(item)[0] if typing.get_origin(item) is type else item()


def _checker(item: Any) -> Callable[[Any], Any]:
    if item is int:
        return whole
    if item is Pile or _is(item, Record):
        return _not_assignable
    if item in (bool, float) or _is(item, enum.Enum):
        return typing.cast(Callable[[Any], Any], item)
    return functools.partial(_word, item)


def _word(hint: Any, value: Any) -> Any:
    origin, allowed = typing.get_origin(hint), typing.get_args(hint)
    if origin is type:
        fits = _is(value, allowed[0])
    else:
        fits = value in allowed if origin is Literal else isinstance(value, str)
    if not fits:
        raise TypeError(f"{value!r} does not fit a field of type {hint}.")
    return value


def _not_assignable(value: Any) -> NoReturn:
    raise TypeError("A record or a list cannot be assigned with =. Use copy_into(target, source).")


def clone(value: T) -> T:
    """An independent copy of a record or a list. For the engine: rules use `copy_into`."""
    if isinstance(value, Fixed):
        items: Any = _new_list(cls := type(value))
        items._check = check = value._check
        _fill_list(items, map(clone, value) if check is _not_assignable else value)
        if cls is not Fixed and isinstance(value, Pile):
            items.capacity = value.capacity
        return items  # type: ignore[no-any-return]
    if not isinstance(value, Record):
        return value
    made = object.__new__(type(value))
    parts = made.__dict__
    parts.update(value.__dict__)
    for name, part in value.__dict__.items():
        if type(part) is not int and isinstance(part, _CHANGING):
            parts[name] = clone(part)
    return made


def snapshot(record: T, earlier: T) -> T:
    """A `clone` that shares with an earlier one whatever is unchanged. Neither may ever change."""
    made, old = object.__new__(type(record)), vars(earlier)
    parts = vars(made)
    parts.update(vars(record))
    for name, part in parts.items():
        if isinstance(part, Record):
            parts[name] = snapshot(part, old[name])
        elif isinstance(part, Fixed):
            parts[name] = _shared_with(part, old[name])
    return made


def _shared_with(items: Fixed, earlier: Fixed) -> Fixed:
    if items == earlier:
        return earlier
    if items._check is not _not_assignable or isinstance(items[0], Record):
        return clone(items)
    return Fixed(map(_shared_with, items, earlier), _not_assignable)


def copy_into(target: T, source: T) -> None:
    """Make one record, list or pile equal to another of the same kind."""
    if type(target) is not type(source):
        raise TypeError(f"Cannot copy a {type(source).__name__} into a {type(target).__name__}.")
    if isinstance(target, Record):
        for name, part in vars(source).items():
            if isinstance(part, _CHANGING):
                copy_into(target.__dict__[name], part)
            else:
                target.__dict__[name] = part
        return
    if not (isinstance(target, Fixed) and isinstance(source, Fixed)):
        raise TypeError("copy_into is for records, lists and piles. Assign a number with =.")
    if len(source) > target.capacity if isinstance(target, Pile) else len(source) != len(target):
        raise TypeError("copy_into needs a target of the same size as its source.")
    if target._check is _not_assignable:
        for inner, part in zip(target, source):
            copy_into(inner, part)
    else:
        list.__setitem__(target, slice(None), source)


def fill(items: list[T], value: T) -> None:
    """Set every item of a list to one value."""
    for place in range(len(items)):
        items[place] = value
