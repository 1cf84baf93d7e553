"""A rule module and the designer's files that it imports, as they were at one moment.

Each such edition is imported under a name of its own, from the texts that it keeps. So an edit to
any of the files is loaded anew, and an older edition goes on working, in other processes too.
"""

import ast
import contextlib
import dataclasses
import functools
import hashlib
import importlib
import importlib.abc
import importlib.util
import linecache
import os
import sys
import threading
import time
from collections.abc import Iterator
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from workbench.errors import WorkbenchError
from workbench.kit.flow.rewriting.definitions import KEPT_SOURCE
from workbench.kit.flow.rewriting.parsing import syntax_tree

from .guard import guarded, is_game_code

_PREFIX, _DIGITS = "workbench_game_", 16
_STARTED = time.time()
_importing = threading.RLock()


@dataclasses.dataclass(frozen=True)
class File:
    path: Path
    text: bytes

    @property
    def is_package(self) -> bool:
        return self.path.name == "__init__.py"


@dataclasses.dataclass(frozen=True, eq=False)
class Edition:
    """`files` are by module name. The rule module is "", and the parts of its package ".part"."""

    path: Path
    files: dict[str, File]

    @classmethod
    def read(cls, path: Path) -> "Edition":
        path = path.parent if path.name == "__init__.py" else path
        entry = path / "__init__.py" if path.is_dir() else path
        if not entry.is_file() or entry.suffix != ".py":
            raise WorkbenchError(f"There is no rule module at {path}.")
        return cls.around(path, _file(entry))

    @classmethod
    def around(cls, path: Path, module: File) -> "Edition":
        """A rule module's text, which need not be on disk, with the files that it imports."""
        files = {"": module}
        for part in sorted(path.rglob("*.py")):
            names = part.relative_to(path).with_suffix("").parts
            # Editors keep their locks and checkpoints under hidden names.
            if not any(name.startswith(".") for name in names):
                files["".join(f".{x}" for x in names).removesuffix(".__init__")] = _file(part)
        importlib.invalidate_caches()
        waiting = list(files.items())
        while waiting:
            for name in _imported_by(*waiting.pop()):
                if name not in files and (found := _own_file(name, path.parent, files)):
                    files[name] = found
                    waiting.append((name, found))
        return cls(path, files)

    @functools.cached_property
    def name(self) -> str:
        digest = hashlib.sha256()
        for _, file in sorted(self.files.items()):
            digest.update(hashlib.sha256(os.fsencode(file.path) + b"\0" + file.text).digest())
        return _PREFIX + digest.hexdigest()[:_DIGITS]

    def load(self) -> ModuleType:
        with _importing:
            if self.name not in sys.modules:
                self._forget_older_imports()
                sys.meta_path.insert(0, importer := _Importer(self))
                try:
                    with guarded(seconds=60):
                        importlib.import_module(self.name)
                except BaseException:
                    for name in [name for name in sys.modules if name.startswith(self.name)]:
                        del sys.modules[name]
                    raise
                finally:
                    sys.meta_path.remove(importer)
            return sys.modules[self.name]

    def _forget_older_imports(self) -> None:
        """What the designer has imported themselves is shared with them, until a file is edited."""
        beside = {name: file for name, file in self.files.items() if not is_part(name)}
        if not all(_is_current(name, file) for name, file in beside.items()):
            tops = {name.partition(".")[0] for name in beside}
            for name in [name for name in sys.modules if name.partition(".")[0] in tops]:
                del sys.modules[name]
        for file in self.files.values():
            linecache.cache.pop(str(file.path), None)


class _Importer(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def __init__(self, edition: Edition) -> None:
        self._prefix = edition.name
        self._files = {
            edition.name * is_part(name) + name: file for name, file in edition.files.items()
        }

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if (file := self._files.get(name)) is None:
            return None
        folders = [str(file.path.parent)] if file.is_package else None
        return importlib.util.spec_from_file_location(
            name, file.path, loader=self, submodule_search_locations=folders
        )

    def exec_module(self, module: ModuleType) -> None:
        file = self._files[module.__name__]
        if not (file.is_package or module.__name__.startswith(self._prefix)):
            # Its classes are pickled by this name, which no later edition takes over.
            module.__name__ = f"{self._prefix}_{module.__name__.replace('.', '_')}"
            sys.modules[module.__name__] = module
        code = compile(file.text, str(file.path), "exec", dont_inherit=True)
        vars(module)[KEPT_SOURCE] = importlib.util.decode_source(file.text)
        exec(code, vars(module))


def in_any_edition(name: str) -> str:
    """A module's name, or a dotted name in it, less the part that a move or an edit changes."""
    return name[len(_PREFIX) + _DIGITS :] if name.startswith(_PREFIX) else name


def is_part(name: str) -> bool:
    """Whether it is the rule module or lies in its package, and not beside it."""
    return not name or name.startswith(".")


def _file(path: Path) -> File:
    try:
        return File(path, path.read_bytes())
    except OSError as error:
        raise WorkbenchError(f"Cannot read {path}: {error.strerror}.") from None


def _is_current(name: str, file: File) -> bool:
    module = sys.modules.get(name)
    with contextlib.suppress(OSError):
        return module is None or (
            KEPT_SOURCE not in vars(module)
            and file.path.samefile(module.__file__ or "")
            and file.path.stat().st_mtime < _STARTED
        )
    return False


def _imported_by(name: str, file: File) -> Iterator[str]:
    """Each name that may be a module, after the packages that it lies in."""
    package = name if file.is_package else name.rpartition(".")[0]
    with contextlib.suppress(SyntaxError, ValueError, ImportError):
        for node in ast.walk(syntax_tree(file.text)):
            wanted = []
            if isinstance(node, ast.Import):
                wanted = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and not (node.level and is_part(name)):
                base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                wanted = [f"{base}.{alias.name}" for alias in node.names]
            for parts in (dotted.split(".") for dotted in wanted):
                yield from (".".join(parts[:end]) for end in range(1, len(parts) + 1))


def _own_file(name: str, folder: Path, files: dict[str, File]) -> File | None:
    """A library comes first, then a file beside the rule module, then one on Python's path."""
    package, _, last = name.rpartition(".")
    if package:
        inside = package in files and files[package].is_package
        found = [PathFinder.find_spec(last, [str(files[package].path.parent)])] if inside else []
    elif name in sys.stdlib_module_names or name == "workbench":
        return None
    else:
        found = [PathFinder.find_spec(name, [str(folder)]), PathFinder.find_spec(name)]
    specs = [spec for spec in found if spec]
    paths = [
        spec.origin or f"{next(iter(spec.submodule_search_locations or ()))}" for spec in specs
    ]
    if not paths or not all(map(is_game_code, paths)):
        return None
    if origins := [spec.origin for spec in specs if spec.origin]:
        return _file(Path(origins[0]).resolve()) if origins[0].endswith(".py") else None
    return File(Path(paths[0], "__init__.py").resolve(), b"")
