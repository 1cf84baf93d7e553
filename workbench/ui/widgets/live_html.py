"""HTML that answers clicks and typing."""

import json
from collections.abc import Callable
from typing import Any

import htpy as h

from workbench.documents.html import render

from .base import STATIC, WiredWidget


class LiveHtml(WiredWidget):
    """Set `html` to htpy elements. A plain string is shown as text.

    An element with `on_click("name", 1)` calls `handlers["name"](1)`, and an input with
    `on_change("name", 1)` calls `handlers["name"](1, value)`. MathJax leaves it alone.
    """

    _esm = (STATIC / "markup.js").read_text(encoding="utf-8")
    _css = (STATIC / "workbench.css").read_text(encoding="utf-8")

    def __init__(self, html: h.Node = None, **handlers: Callable[..., object]) -> None:
        super().__init__()
        self.html, self.handlers = html, handlers
        self.drag: object = None
        """While a handler has a slider's value: a mark that all values of one drag share."""
        self.on_msg(lambda _, message, buffers: self._receive(message))

    @property
    def html(self) -> str:
        return str(self.wire.value)

    @html.setter
    def html(self, html: h.Node) -> None:
        self.wire.value = render(html)

    def reveal(self, selector: str) -> None:
        """Scroll to the first element that a CSS selector finds."""
        self.send({"reveal": selector})

    def _receive(self, message: dict[str, Any]) -> None:
        name, *arguments = json.loads(message.get("click") or message["change"])
        if "change" not in message:
            self.handlers[name](*arguments)
            return
        self.drag = message.get("drag")
        try:
            self.handlers[name](*arguments, message["value"])
        finally:
            self.drag = None
        self.send({"redraw": True})  # An input whose value was refused shows the old one again.
