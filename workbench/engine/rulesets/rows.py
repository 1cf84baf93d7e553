"""Adds, renames and removes rows, in one way for Python, `--set` and a variant file."""

import contextlib
import itertools
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from workbench.errors import WorkbenchError

from . import tweaks
from .keys import Path, join_key, split_key
from .renames import renamed, spellings
from .settings import Setting, controls

NAME, REMOVED = "name", "removed"
Edits = Iterable[tuple[Path, Any]]
Renames = dict[Path, dict[str, str]]
"""For the table at each path, the new name of each row that has one."""
_MOST_PROBLEMS = 20


def tables_in(root: Setting) -> dict[Path, Setting]:
    return {split_key(key): setting for key, setting in controls(root) if setting.kind == "table"}


def rows_at(values: Any, table: Path) -> Any:
    """None if there is nothing there, as in the values of another game."""
    for name in table:
        values = values.get(name) if isinstance(values, Mapping) else None
    return values


def edit(root: Setting, values: dict[str, Any], edits: Edits) -> None:
    """Write edits into nested values, or refuse with all of their problems.

    Rows take their new names last and all at once. Until then a name means the row that had it at
    the start or, if there was none or it is removed, the row that is to get it.
    """
    tables, problems = tables_in(root), list[str]()

    @contextlib.contextmanager
    def noting() -> Iterator[None]:
        try:
            yield
        except WorkbenchError as error:
            problems.append(str(error))
        if len(problems) > _MOST_PROBLEMS:
            more = f"There are more problems after these {_MOST_PROBLEMS}."
            raise WorkbenchError("\n".join([*problems[:-1], more]))

    steps: list[tuple[Path, Any]] = []
    for path, value in edits:
        with noting():
            steps += _steps(tables, path, value)
    changing = {path: _TableEdit(path, tables[path], values, steps) for path in tables}
    if references := _references(root, tables, values):
        _follow(references, {path: table.renames() for path, table in changing.items()})
    for path, value in steps:
        with noting():
            table = next((changing[x] for x in tables if path[: len(x)] == x != path), None)
            tweaks.assign(root, values, *(table.step(path, value) if table else (path, value)))
    refused = bool(problems)  # A whole row that was refused has left no cells to judge it by.
    for table in changing.values():
        for name in (name for name, whole in table.added.items() if not (whole and refused)):
            with noting():
                table.check_added(name)
    if problems:
        raise WorkbenchError("\n".join(dict.fromkeys(problems)))
    for table in changing.values():
        table.rename()


def renames_since(root: Setting, old: dict[str, Any], new: dict[str, Any]) -> Renames:
    """The renames in each table. Values of `old` that name a renamed row take its new name."""
    tables = [path for path in tables_in(root) if _is_table(rows_at(old, path))]
    references, renames = _references(root, tables, old), {}
    for path in sorted(tables, key=lambda path: any(path == x.holder for x in references)):
        if names := renamed(rows_at(old, path), rows_at(new, path)):
            renames[path] = names
            _follow(references, {path: names})
    return renames


def align(root: Setting, old: dict[str, Any], new: dict[str, Any]) -> Renames:
    """File each renamed row under its old name in both, with a cell for the name that it has."""
    renames = renames_since(root, old, new)
    for path, names in renames.items():
        before, after = rows_at(old, path), rows_at(new, path)
        after |= {was: {NAME: now, **after.pop(now)} for was, now in names.items()}
        before |= {was: {NAME: was, **before[was]} for was in names}
    return renames


def _is_table(value: Any) -> bool:
    return isinstance(value, Mapping) and all(isinstance(x, Mapping) for x in value.values())


class _Reference(NamedTuple):
    """A text, a list of texts or another table's column, all of whose words name rows."""

    holder: Path
    target: Path
    places: list[tuple[Any, Any]]


def _references(root: Setting, tables: Collection[Path], values: Any) -> list[_Reference]:
    found = []
    for key, setting in controls(root) if tables else ():
        value = rows_at(values, path := split_key(key))
        groups: list[list[tuple[Any, Any]]] = []
        if path in tables:
            columns = (name for name, part in setting.parts.items() if part.kind == "text")
            groups = [[(row, x) for row in value.values() if x in row] for x in columns]
        elif setting.kind == "text" and isinstance(value, str):
            groups = [[(rows_at(values, path[:-1]), path[-1])]]
        elif setting.item and setting.item.kind == "text" and isinstance(value, list):
            groups = [[(value, place) for place in range(len(value))]]
        for places, target in itertools.product(groups, tables):
            words = {str(holder[at]) for holder, at in places} - {""}
            if target != path and words and words <= rows_at(values, target).keys():
                found.append(_Reference(path, target, places))
    return found


def _follow(references: list[_Reference], renames: Renames) -> None:
    for _, target, places in references:
        for holder, at in places:
            holder[at] = renames.get(target, {}).get(holder[at], holder[at])


def _steps(tables: Mapping[Path, Setting], path: Path, value: Any) -> list[tuple[Path, Any]]:
    """An edit in its plainest form: a row is a mapping or None, and its name is set apart."""
    if path[:-2] in tables and path[-1] == NAME and not (isinstance(value, str) and value):
        needed = "cannot be empty" if value == "" else "must be a text in quotes"
        raise WorkbenchError(f"{join_key(path)} {needed}.")
    if path[:-1] not in tables:
        return [(path, value)]
    if isinstance(value, str) and value.lstrip().startswith(("{", '"')):
        try:
            (value,) = tomllib.loads(f"row = {value}").values()
        except (ValueError, RecursionError):
            column = next(iter(tables[path[:-1]].parts), "value")
            raise WorkbenchError(
                f"Cannot read the row {join_key(path)}. Write it as in {{ {column} = …, … }}, "
                "with each text in quotes."
            ) from None
    if isinstance(value, Mapping) and NAME in value:
        cells = {column: cell for column, cell in value.items() if column != NAME}
        return [(path, cells)] * bool(cells) + _steps(tables, (*path, NAME), value[NAME])
    return [(path, None if isinstance(value, str) and value == REMOVED else value)]


class _TableEdit:
    """What one tweak does to one table."""

    def __init__(self, path: Path, setting: Setting, values: dict[str, Any], steps: Edits) -> None:
        self.path, self.setting, self._values = path, setting, values
        own = [(key[len(path) :], value) for key, value in steps if key[: len(path)] == path]
        given = [(key[0], value) for key, value in own if key[1:] == (NAME,)]
        self._staying = set(self.rows) - {key[0] for key, x in own if len(key) == 1 and x is None}
        self._formerly = {now: was for was, now in given}
        self.names = {self._row(was): now for was, now in given}
        self.added: dict[str, bool] = {}
        """Each new row, and whether it was given as a whole."""
        self._replacements = [value for key, value in own if not key and _is_table(value)]

    def renames(self) -> dict[str, str]:
        """Those that are stated, and those that show in a whole new table, such as a sheet."""
        shown = [(renamed(self.rows, rows), rows) for rows in self._replacements]
        return self.names | {a: x[a] for x, rows in shown for a in x if a not in rows}

    @property
    def rows(self) -> Any:
        return rows_at(self._values, self.path)

    def _row(self, name: str) -> str:
        seen = set()
        while name not in self._staying and name in self._formerly and name not in seen:
            seen.add(name)
            name = self._formerly[name]
        return name

    def step(self, path: Path, value: Any) -> tuple[Path, Any]:
        """A step within this table, as `assign` takes it. A row that it lacks is begun."""
        name, *within = path[len(self.path) :]
        if within or value is not None or name not in self.rows:
            name = self._row(name)
        if name not in self.rows and (within or isinstance(value, Mapping)):
            self.rows[name], self.added[name] = {}, False
        if name in self.added and not within:
            self.added[name] = True
        return (
            ((*self.path, name), {}) if within == [NAME] else ((*self.path, name, *within), value)
        )

    def check_added(self, name: str) -> None:
        """Refuse a new row that is more likely a misspelt name."""
        columns, cells = self.setting.parts, self.rows.get(name)
        if cells is None:
            return
        needed = [column for column, part in columns.items() if part.required]
        known = [other for other in self.rows if other not in self.added]
        if cells.keys() >= {*needed}:
            # Where one cell makes a row, only the name tells a slip from an addition.
            if self.added[name] or len(cells) == len(columns) or len(cells) >= len(needed) > 1:
                return
            if cells and not any(spellings(name) & spellings(other) for other in known):
                return
            needed = list(columns)
        missing = next(join_key((*self.path, name, x)) for x in needed if x not in cells)
        raise WorkbenchError(
            f"{tweaks.no_row(self.setting, name, known)} A new one needs: {', '.join(needed)}. "
            f"So {missing} needs a value."
        )

    def rename(self) -> None:
        rows = self.rows
        for name, row in [(self.names.get(name, name), rows.pop(name)) for name in list(rows)]:
            if rows.setdefault(name, row) is not row:
                raise WorkbenchError(f'{join_key(self.path)} would have two rows named "{name}".')
