"""Which classes and constants behave as the compiler takes them to.

The compiler knows what Python's own operators do. It calls those that a record, a named tuple or a
frozen dataclass defines for itself, and refuses those of an enum.
"""

import collections
import dataclasses
import enum
import inspect
import sys
import types
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from workbench.kit import Pile, Record, Refusal
from workbench.kit.lists import Fixed
from workbench.kit.parts.handles import Handle
from workbench.kit.records import per_class

from .kinds import CannotCompileError


class View(tuple[Any, ...]):
    """The keys, values or items of a constant dict, which can be gone through but not indexed."""


SEQUENCES = (tuple, list, range, frozenset, set)
MAPPINGS = (dict, collections.OrderedDict, collections.Counter, types.MappingProxyType)
_HARMLESS = {
    "__init__", "__new__", "__new_member__", "__post_init__", "__init_subclass__",
    "__class_getitem__", "__annotate__", "__annotate_func__", "__str__", "__repr__", "__format__",
    "__reduce__", "__reduce_ex__", "__getnewargs__", "__getstate__", "__setstate__", "__copy__",
    "__deepcopy__", "__replace__", "__dir__",
}  # fmt: skip
"""They have no say in what is done with a value once it exists, outside texts."""
_ATOMS = (bool, int, float, str, range, slice, types.NoneType, types.FunctionType, types.UnionType)


@per_class
def is_modelled(cls: type) -> bool:
    """Whether the compiler knows what the special methods of a class do, without reading them."""
    package = cls.__module__.partition(".")[0]
    known = package in sys.stdlib_module_names or package == "pydantic"
    return known or cls in (Record, Fixed, Pile, Refusal)


def own_methods(cls: type) -> Iterator[tuple[str, Any]]:
    """The special methods that were written for a class, its bases or its metaclass."""
    for base in (*cls.__mro__, *inspect.getmro(type(cls))):
        for name, member in () if is_modelled(base) else vars(base).items():
            special = name == "_missing_" or (name.startswith("__") and name.endswith("__"))
            method = callable(member) or isinstance(member, classmethod)
            if special and method and not is_generated(member):
                yield name, member


def owner_of(cls: type, name: str) -> type | None:
    """The class from which another has an attribute."""
    for base in cls.__mro__:
        if name in base.__dict__:
            return base
    return None


def is_generated(member: Any) -> bool:
    """Enums, named tuples and dataclasses put their standard methods into the class itself.

    So does pydantic.
    """
    code = getattr(inspect.unwrap(member), "__code__", None)
    by_pydantic = (getattr(member, "__module__", None) or "").startswith("pydantic.")
    return code is not None and (by_pydantic or code.co_filename in ("<string>", enum.__file__))


def require_inherited(cls: type, *names: str) -> None:
    owners = (*cls.__mro__, *inspect.getmro(type(cls)))
    if all(is_modelled(base) for base in owners for name in names if name in vars(base)):
        return
    for name, member in own_methods(cls):
        if name in names:
            code = getattr(inspect.unwrap(member), "__code__", None)
            where = f" ({code.co_filename}, line {code.co_firstlineno})" if code else ""
            raise CannotCompileError(
                f"{cls.__name__} has its own `{name}`{where}, which is not compiled. "
                "Put that code in a function or a named method"
            )


@per_class
def _operators_of(cls: type) -> tuple[str, ...]:
    return tuple(name for name, _ in own_methods(cls) if name not in _HARMLESS)


def require_ordinary(cls: type) -> None:
    """For a class whose values take part in arithmetic, comparison, truth tests and loops."""
    if names := _operators_of(cls):
        require_inherited(cls, *names)


def is_plain(value: Any, deep: bool = True) -> bool:
    """Whether Python's operators and built-ins can be applied to a constant as code compiles."""
    cls = type(value)
    if cls in _ATOMS:
        return True
    if _operators_of(value if isinstance(value, enum.EnumType) else cls):
        return False
    if cls in MAPPINGS:
        inside: Collection[Any] = value.items()
    elif isinstance(value, SEQUENCES):
        inside = value
    elif isinstance(value, enum.Enum | type) or field_names(cls):
        inside = [getattr(value, name) for name in field_names(cls)]
    else:
        return False
    return not deep or all(map(is_plain, inside))


@per_class
def field_names(cls: Any) -> Sequence[str]:
    """The members of a named tuple, a frozen dataclass or a handle. Empty for any other class."""
    if issubclass(cls, Handle):
        return "_state", "_index"
    if getattr(getattr(cls, "__dataclass_params__", None), "frozen", False):
        return [field.name for field in dataclasses.fields(cls)]
    return getattr(cls, "_fields", ()) if issubclass(cls, tuple) else ()


def has_items(cls: type) -> bool:
    """Whether it is one of Python's own containers, with the parts that the compiler sees."""
    return issubclass(cls, SEQUENCES) or cls in (Sequence, Collection)


def container_of(constant: Any) -> Any:
    """The class that a shape notes for a constant with items."""
    if type(constant) in SEQUENCES:
        return type(constant)
    indexed = isinstance(constant, Sequence) and not isinstance(constant, View)
    return Sequence if indexed else Collection
