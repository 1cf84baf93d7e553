"""The one Jupyter widget: it shows a tree of `LiveHtml` parts, and carries their messages."""

import functools
import threading
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anywidget
import htpy as h
import ipywidgets as w
import traitlets

from workbench.screen import assets
from workbench.screen.live_html import Feed, LiveHtml, Message

from ..core.tasks import kernel_loop

_STATIC = Path(__file__).parent / "static"
RESIZE = h.button(".wb-resize")[
    h.span(".wb-in-window", title="Show JupyterLab, with your notebooks and files")["Notebooks"],
    h.span(".wb-in-cell")["Fill the window"],
]
"""Fills the browser's window, and leaves it again. The page does both, even with a busy kernel."""


class Wire(w.Widget):
    """A value for the page, with no view."""

    value = traitlets.Any().tag(sync=True)
    ticket = traitlets.Unicode().tag(sync=True)


def _static(*names: str) -> str:
    return "\n".join((_STATIC / name).read_text(encoding="utf-8") for name in names)


@functools.cache
def _shared() -> tuple[Wire, Wire]:
    """The screen's script and styles, and plotly.js. Each is sent once for all windows."""
    import plotly.offline

    script = assets.script() + _static("keys.js", "fill.js", "stopped.js", "window.js")
    screen = Wire(value={"script": script, "styles": assets.styles() + _static("window.css")})
    return screen, Wire(value=plotly.offline.get_plotlyjs())


def wire_of(window_id: str) -> str:
    """The id of that window's wire, if the window is open in this kernel."""
    found = w.widget_serialization["from_json"](f"IPY_MODEL_{window_id}", None)
    return found.wire_id if isinstance(found, Window) else ""


class Window(anywidget.AnyWidget):
    """Messages travel through a plain widget, the wire.

    anywidget drops every later message to a widget whose script took over two seconds to load,
    which on a busy machine would freeze it for good. Colab builds only the models that a displayed
    widget refers to, so `needs` refers to those that the script looks up.
    """

    _esm = _static("loader.js")
    window_id = traitlets.Unicode().tag(sync=True)
    wire_id = traitlets.Unicode().tag(sync=True)
    screen_id = traitlets.Unicode().tag(sync=True)
    library_id = traitlets.Unicode().tag(sync=True)
    needs = traitlets.List(traitlets.Unicode()).tag(sync=True)
    full_window = traitlets.Bool().tag(sync=True)

    def __init__(self, root: LiveHtml, window_id: str = "", **traits: Any) -> None:
        """With the `window_id` of a window whose kernel has ended, it shows in that one's cell."""
        if any(wire.comm is None for wire in _shared()):  # As after `Widget.close_all()`.
            _shared.cache_clear()
        self.root, self._feed, self._loop = root, Feed(root, self._wake), kernel_loop()
        self._sending = threading.RLock()
        self._watched = self._due = False
        self._answering: int | None = None
        # A busy kernel cannot greet a page, so the first view waits for it on the wire.
        self.wire = Wire(value=(self._feed.news() or [None])[0])
        self.wire.on_msg(lambda _, message, buffers: self.receive(message, buffers))
        wires = dict(zip(("wire_id", "screen_id", "library_id"), (self.wire, *_shared())))
        traits |= {name: wire.model_id for name, wire in wires.items()}
        traits |= dict.fromkeys(("window_id", "model_id"), window_id or uuid.uuid4().hex)
        super().__init__(needs=w.widget_serialization["to_json"]([*wires.values()], self), **traits)

    def receive(self, message: Message, buffers: Sequence[bytes] = ()) -> None:
        """What a click changes is sent when all is painted, unless a part asks to go ahead."""
        if "hello" in message:
            with self._sending:
                self._watched, self.wire.value = True, None
                self._feed.receive(message)
                self._flush()
            return
        self._answering = threading.get_ident()
        try:
            self._feed.receive(message, buffers)
        finally:
            self._answering = None
            self._flush()

    def ticket(self) -> str:
        """What a later kernel needs to bring this window back, if it can be."""
        return ""

    def close(self) -> None:
        self._watched = False
        self.wire.close()
        self.layout.close()
        super().close()

    def _wake(self, at_once: bool = False) -> None:
        if self._answering == threading.get_ident():
            if at_once:
                self._flush()
        elif self._watched and not self._due:
            self._due = True
            self._loop.call_soon_threadsafe(self._flush) if self._loop else self._flush()

    def _flush(self) -> None:
        with self._sending:
            self._due = False
            if self._watched and (news := self._feed.news()):
                self.wire.send(*news)
                self.wire.ticket = self.ticket()
