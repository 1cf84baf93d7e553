"""A field with a value for each member of an enum, or each word of a Literal."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from workbench.errors import suggestion

from ..handles import Handle


class Keyed(Handle):
    """It reads as a dict in which every key is always there. Each field has its own subclass."""

    __slots__ = ()
    _name: ClassVar[str]
    _keys: ClassVar[tuple[Any, ...]]
    _blank: ClassVar[Any]
    _read: ClassVar[Callable[[Any, int], Any]]
    _write: ClassVar[Callable[[Any, int, Any], None]]

    def _slot(self, key: Any) -> int:
        if key not in self._keys:
            raise LookupError(
                f"{self._name} has no key {key!r}. {suggestion(str(key), map(str, self._keys))}"
            )
        return self._index * len(self._keys) + self._keys.index(key)

    def __getitem__(self, key: Any) -> Any:
        return type(self)._read(self._state, self._slot(key))

    def __setitem__(self, key: Any, value: Any) -> None:
        type(self)._write(self._state, self._slot(key), value)

    def __delitem__(self, key: Any) -> None:
        raise TypeError(f"Every key of {self._name} is always there. Set it to {self._blank!r}.")

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[Any]:
        yield from self._keys

    def __contains__(self, key: Any) -> bool:
        if self._blank is None:
            # It would be true of an empty place, which is not what anyone means by it.
            raise TypeError(
                f"Every key of {self._name} is always there, so `in` tells nothing. "
                f"Write `{self._name}[key] is not None`."
            )
        return key in self._keys

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self._keys else default

    def keys(self) -> tuple[Any, ...]:
        return self._keys

    def values(self) -> list[Any]:
        return [self[key] for key in self._keys]

    def items(self) -> list[tuple[Any, Any]]:
        return [(key, self[key]) for key in self._keys]

    def copy(self) -> dict[Any, Any]:
        return {key: self[key] for key in self._keys}

    def update(self, values: Any) -> None:
        for key in values:
            self[key] = values[key]

    def clear(self) -> None:
        """Every value becomes 0, None, an empty list or the first of its kind."""
        for key in self._keys:
            self[key] = self._blank

    def _become(self, values: Any) -> None:
        self.update(values)
        given = list(values)
        for key in self._keys:
            if key not in given:
                self[key] = self._blank

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Keyed):
            return self.copy() == other.copy()
        return self.copy() == other

    def __repr__(self) -> str:
        return repr(self.copy())
