"""The one Jupyter widget: it shows a tree of `LiveHtml` parts, and carries their messages."""

import functools
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
import traitlets

from workbench.screen import assets
from workbench.screen.live_html import Feed, LiveHtml, Message

from ..core.tasks import kernel_loop

_STATIC = Path(__file__).parent / "static"


class Wire(w.Widget):
    """A value for the page, with no view."""

    value = traitlets.Any().tag(sync=True)


@functools.cache
def _library() -> Wire:
    import plotly.offline

    return Wire(value=plotly.offline.get_plotlyjs())


class Window(anywidget.AnyWidget):
    """What the kernel tells the page travels through a plain widget, the wire.

    anywidget drops every later message to a widget whose script took over two seconds to load,
    which on a busy machine would freeze it for good. Colab builds only the models that a displayed
    widget refers to, so `needs` refers to those that the script looks up.
    """

    _esm = assets.script() + (_STATIC / "window.js").read_text(encoding="utf-8")
    _css = assets.styles() + (_STATIC / "window.css").read_text(encoding="utf-8")
    wire_id = traitlets.Unicode().tag(sync=True)
    library_id = traitlets.Unicode().tag(sync=True)
    needs = traitlets.List(traitlets.Unicode()).tag(sync=True)

    def __init__(self, root: LiveHtml, **traits: Any) -> None:
        if _library().comm is None:  # As after `Widget.close_all()`.
            _library.cache_clear()
        self.root, self._feed, self._loop = root, Feed(root, self._wake), kernel_loop()
        self._sending = threading.RLock()
        self._watched = self._due = False
        self._answering: int | None = None
        # A busy kernel cannot greet a page, so the first view waits for it on the wire.
        self.wire = Wire(value=(self._feed.news() or [None])[0])
        needs = w.widget_serialization["to_json"]([self.wire, _library()], self)
        ids = {"wire_id": self.wire.model_id, "library_id": _library().model_id}
        super().__init__(needs=needs, **ids, **traits)
        self.on_msg(lambda _, message, buffers: self.receive(message, buffers))

    def receive(self, message: Message, buffers: Sequence[bytes] = ()) -> None:
        """All that one click changes reaches the page in one message."""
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

    def close(self) -> None:
        self._watched = False
        self.wire.close()
        super().close()

    def _wake(self) -> None:
        if self._watched and not self._due and self._answering != threading.get_ident():
            self._due = True
            self._loop.call_soon_threadsafe(self._flush) if self._loop else self._flush()

    def _flush(self) -> None:
        with self._sending:
            self._due = False
            if self._watched and (news := self._feed.news()):
                self.wire.send(*news)
