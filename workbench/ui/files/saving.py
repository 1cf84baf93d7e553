"""A row for each kind of file, to save it by its path or to download it."""

import dataclasses
import functools
import re
from collections.abc import Callable
from pathlib import Path

import ipywidgets as w

from workbench.files.atomic import as_path
from workbench.files.editing import Editor
from workbench.files.positions import save_position
from workbench.files.saved import save_match
from workbench.files.sheets import tables, write_cards
from workbench.files.variants import save_variant

from ..session import Session
from ..widgets import Markup, on_change, on_click, text
from .transfer import Transfer

VARIANT, GAME, POSITION = "Variant", "Game", "Position"


@dataclasses.dataclass(frozen=True)
class _Kind:
    ending: str
    write: Callable[[Path], None]
    also: str = ""
    """Another ending that it can be downloaded with."""


class Saving(w.VBox):
    """`only` keeps to one kind. `saved` is called after a file has been written."""

    def __init__(
        self, session: Session, only: str = "", saved: Callable[[], object] = bool
    ) -> None:
        self.session, self._only, self._saved = session, only, saved
        self._paths: dict[str, str] = {}
        self._written: dict[Path, tuple[str, int]] = {}
        safely = session.safely
        self.transfer = Transfer(session)
        self.rows = Markup(
            path=safely(self.choose_path), save=safely(self.save), get=safely(self.download)
        )
        super().__init__([self.rows, self.transfer])
        session.watch(self.paint, "rules")

    def choose_path(self, kind: str, path: str) -> None:
        self._paths[kind] = path
        self.paint()

    def save(self, kind: str, replace: bool = False) -> None:
        """A file is replaced unasked only if this row wrote it, and nobody has changed it since."""
        path = as_path(self._path(kind).strip().strip('"')).absolute()
        path = path if path.suffix else path.with_name(path.name + self._suffix(kind))
        if not replace and path.is_file() and self._written.get(path) != _mark(kind, path):
            again = functools.partial(self.save, kind, replace=True)
            self.session.tell(f"{path} already exists.", offer=("Replace it", again))
            return
        self._kinds()[kind].write(path)
        self._written[path] = _mark(kind, path)
        self._saved()
        self.session.tell(f"Saved {path}.")

    def download(self, kind: str, suffix: str) -> None:
        self.transfer.download(Path(self._path(kind)).stem + suffix, self._kinds()[kind].write)

    def paint(self) -> None:
        rows = []
        for title, kind in self._kinds().items():
            downloads = "".join(
                f'<button aria-label="Download {text(title)} as {suffix[1:].upper()}" '
                f"{on_click('get', title, suffix)}>Download {suffix[1:].upper()}</button> "
                for suffix in filter(None, [self._suffix(title), kind.also])
            )
            rows.append(
                f"<tr><td>{text(title)}</td>"
                f'<td><input aria-label="Path for {text(title)}" value="{text(self._path(title))}" '
                f"{on_change('path', title)}></td>"
                f'<td><button aria-label="Save {text(title)}" {on_click("save", title)}>Save'
                f"</button> {downloads}</td></tr>"
            )
        self.rows.html = f'<table class="wb-saving">{"".join(rows)}</table>'

    def _path(self, kind: str) -> str:
        name = re.sub(r"\W+", "-", self.session.rules.name[:40].lower()).strip("-")
        stem = "-".join(filter(None, [self.session.game.name, name]))
        return self._paths.get(kind) or stem + self._kinds()[kind].ending

    def _suffix(self, kind: str) -> str:
        return "." + self._kinds()[kind].ending.rpartition(".")[2]

    def _kinds(self) -> dict[str, _Kind]:
        rules, match = self.session.rules, self.session.match
        kinds = {VARIANT: _Kind(".toml", functools.partial(save_variant, rules))}
        for key, table in tables(rules).items():
            write = functools.partial(write_cards, rules, table=key)
            kinds[table.title] = _Kind(f"-{key}.xlsx", write, ".csv")
        kinds[GAME] = _Kind("-game.json", functools.partial(save_match, match))
        if rules.game.position:
            kinds[POSITION] = _Kind(
                "-position.toml", lambda to: save_position(match.rules, Editor(match).position, to)
            )
        return {title: kind for title, kind in kinds.items() if self._only in ("", title)}


def _mark(kind: str, path: Path) -> tuple[str, int]:
    return kind, path.stat().st_mtime_ns
