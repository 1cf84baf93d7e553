"""Which classes and constants behave as the compiler takes them to.

The compiler knows what Python's own operators do. A class that defines one for itself is refused,
as is any constant that is not plain data.
"""

import collections
import dataclasses
import enum
import inspect
import sys
import types
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from workbench.kit.records import per_class

from .kinds import CannotCompileError, Known, title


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


def _is_trusted(cls: type) -> bool:
    package = cls.__module__.partition(".")[0]
    known = package in sys.stdlib_module_names or package == "pydantic"
    return known or cls.__module__.startswith("workbench.kit.")


def own_methods(cls: type) -> Iterator[tuple[str, Any]]:
    """The special methods that a designer wrote for a class, its bases or its metaclass."""
    for base in (*cls.__mro__, *inspect.getmro(type(cls))):
        for name, member in () if _is_trusted(base) else vars(base).items():
            special = name == "_missing_" or (name.startswith("__") and name.endswith("__"))
            method = callable(member) or isinstance(member, classmethod)
            if special and method and not _is_generated(member):
                yield name, member


def _is_generated(member: Any) -> bool:
    """Enums, named tuples and dataclasses put their standard methods into the class itself."""
    code = getattr(inspect.unwrap(member), "__code__", None)
    return code is not None and code.co_filename in ("<string>", enum.__file__)


def require_inherited(cls: type, *names: str) -> None:
    for name, member in own_methods(cls):
        if name in names:
            code = getattr(inspect.unwrap(member), "__code__", None)
            where = f" ({code.co_filename}, line {code.co_firstlineno})" if code else ""
            raise CannotCompileError(
                f"{cls.__name__} has its own `{name}`{where}, which is not compiled"
            )


@per_class
def require_ordinary(cls: type) -> None:
    """For a class whose values take part in arithmetic, comparison, truth tests and loops."""
    require_inherited(cls, *(name for name, _ in own_methods(cls) if name not in _HARMLESS))


def require_plain(value: Any, deep: bool = True) -> None:
    """For a constant that Python's operators and built-ins are applied to as the code compiles."""
    cls = type(value)
    if value is None or cls in (bool, int, float, str, range):
        return
    if isinstance(value, enum.EnumType):
        require_ordinary(value)
        return
    require_ordinary(cls)
    if cls in MAPPINGS:
        inside: Collection[Any] = value.items()
    elif isinstance(value, SEQUENCES):
        inside = value
    elif not isinstance(value, enum.Enum | type | types.FunctionType) and not field_names(cls):
        raise CannotCompileError(f"this use of {title(Known(value))} is not compiled")
    else:
        inside = [getattr(value, name) for name in field_names(cls)]
    for item in inside if deep else ():
        require_plain(item)


def field_names(cls: Any) -> Sequence[str]:
    """The members of a named tuple or a frozen dataclass. Empty for any other class."""
    if getattr(vars(cls).get("__dataclass_params__"), "frozen", False):
        return [field.name for field in dataclasses.fields(cls)]
    return getattr(cls, "_fields", ()) if issubclass(cls, tuple) else ()


def container_of(constant: Any) -> Any:
    """The class that a shape notes for a constant with items."""
    if type(constant) in (tuple, list, range):
        return type(constant)
    indexed = isinstance(constant, Sequence) and not isinstance(constant, View)
    return Sequence if indexed else Collection


def shared_container(one: Any, other: Any) -> Any:
    if one is other:
        return one
    return Sequence if issubclass(one, Sequence) and issubclass(other, Sequence) else Collection
