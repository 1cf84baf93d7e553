"""Files to and from the designer's own computer, which need not be the kernel's."""

import dataclasses
import os
import re
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

import htpy as h

from workbench.errors import WorkbenchError
from workbench.files.atomic import FilePath, write_atomic
from workbench.files.saved_games import SAVED_GAME
from workbench.screen.live_html import LiveHtml, Message

from ..core.session import Session


@dataclasses.dataclass(frozen=True)
class Uploaded(os.PathLike[str]):
    """A copy on the kernel's disk, which messages call by the name that the designer knows."""

    name: str
    copy: Path

    def __fspath__(self) -> str:
        return str(self.copy)

    def __str__(self) -> str:
        return self.name


def invitation(what: str) -> h.Node:
    """A drop target's label."""
    return h.b["Drop a file here, or choose one"], h.small[what]


class Transfer(LiveHtml):
    """With a `label`, a button and a drop target whose file goes to `opened`. It also downloads.

    One that `catches` is unseen. It gets "one" file that is dropped beside every target, or each
    of "many" saved games, wherever they were dropped.
    """

    def __init__(
        self,
        session: Session,
        label: h.Node = "",
        opened: Callable[[FilePath], object] = bool,
        many: bool = False,
        catches: Literal["one", "many"] | None = None,
    ) -> None:
        target = h.div(
            ".wb-drop", data_limit=SAVED_GAME.limit, data_catches=catches, hidden=bool(catches)
        )
        chooser = h.input(type="file", hidden=True, multiple=many)
        super().__init__(target if catches else label and target[h.button[label], chooser])
        self._opened, self._arrived = opened, bytearray()
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._take = session.safely(self._receive)

    def receive(self, message: Message, buffers: Sequence[bytes] = ()) -> None:
        self._take(message, buffers)

    def download(self, name: str, write: Callable[[Path], object]) -> None:
        """Hand the browser what `write` puts in a file of this name."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, plain_name(name))
            write(path)
            self.send({"download": path.name}, [path.read_bytes()])

    def _receive(self, message: Message, buffers: Sequence[bytes]) -> None:
        if "refused" in message:
            raise WorkbenchError(message["refused"])
        del self._arrived[message["at"] :]
        self._arrived += b"".join(buffers)
        if len(self._arrived) < message["size"]:
            return
        # The copy stays until the next upload, since a preview may read it again.
        if self._folder:
            self._folder.cleanup()
        self._folder = tempfile.TemporaryDirectory(prefix="workbench-upload-")
        copy = Path(self._folder.name, plain_name(message["name"]))
        write_atomic(copy, bytes(self._arrived))
        self._arrived.clear()
        self._opened(Uploaded(message["name"], copy))


def plain_name(name: str) -> str:
    """A file name that every system takes."""
    return re.sub(r'[\\/:*?"<>|#\x00-\x1f]', "_", name)[-60:].strip(". ") or "file"
