"""HTML that answers clicks and typing, and the feed that keeps a page in step with it."""

import itertools
import json
import re
import weakref
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import htpy as h

from workbench.documents.html import render

Message = dict[str, Any]
_numbers = itertools.count(1)
_parts: "weakref.WeakValueDictionary[int, LiveHtml]" = weakref.WeakValueDictionary()


class LiveHtml:
    """A part of a page. Set `html` to htpy elements, texts and other parts.

    An element with `on_click("name", 1)` calls `handlers["name"](1)`, and an input with
    `on_change("name", 1)` calls `handlers["name"](1, value)`. Only a part that has changed is sent.
    """

    def __init__(self, html: h.Node = None, **handlers: Callable[..., object]) -> None:
        self.number = next(_numbers)
        _parts[self.number] = self
        self.wake: Callable[..., object] = bool
        """Tells the page's feed that there is something to send. With True, it is sent at once."""
        self.classes, self.hidden = "", False
        self.orders: list[tuple[Message, Sequence[bytes]]] = []
        self.drag: object = None
        """While a handler has a slider's value: a mark that all values of one drag share."""
        self.html, self.handlers = html, handlers

    def __html__(self) -> str:
        return str(h.div(data_part=self.number))

    @property
    def html(self) -> str:
        return self._drawn[0]

    @html.setter
    def html(self, html: h.Node) -> None:
        text = render(html)
        inside = [_parts[int(x)] for x in re.findall(r'<div data-part="(\d+)">', text)]
        self._drawn = text, inside
        self.wake()

    def shown(self) -> Iterator[tuple["LiveHtml", str]]:
        """This part and all that it holds, each with its markup."""
        text, inside = ("", []) if self.hidden else self._drawn
        yield self, text
        for part in inside:
            yield from part.shown()

    def reveal(self, selector: str) -> None:
        """Scroll to the first element that a CSS selector finds."""
        self.send({"reveal": selector})

    def focus(self, selector: str) -> None:
        self.send({"focus": selector})

    def send(self, order: Message, buffers: Sequence[bytes] = ()) -> None:
        """The page obeys once it shows this part."""
        self.orders.append((order, buffers))
        self.wake()

    def receive(self, message: Message, buffers: Sequence[bytes] = ()) -> None:
        name, *arguments = json.loads(message.get("click") or message["change"])
        self.drag = message.get("drag")
        try:
            self.handlers[name](*arguments, *[message["value"]] if "value" in message else [])
        finally:
            self.drag = None


class Feed:
    """What a page must be told to show `root`. `wake` is called whenever there may be news."""

    def __init__(self, root: LiveHtml, wake: Callable[..., object]) -> None:
        self.root, self._wake = root, wake
        self._sent: dict[int, tuple[LiveHtml, list[str]]] = {}
        self._answered: set[int] = set()
        self.typing = False
        """Whether a text is half typed on the page."""

    def receive(self, message: Message, buffers: Sequence[bytes] = ()) -> None:
        """A click that comes after its part has gone does nothing."""
        if "hello" in message:
            self._sent, self.typing = {}, False
        elif "typing" in message:
            self.typing = bool(message["typing"])
        elif sent := self._sent.get(message["part"]):
            sent[0].receive(message, buffers)
            if "change" in message:  # An input whose value was refused shows the old one again.
                self._answered.add(message["part"])

    def news(self) -> tuple[Message, list[bytes]] | None:
        before, shown = self._sent, {}
        answered, self._answered = self._answered, set()
        parts, orders, buffers = {}, [], list[bytes]()
        for part, text in self.root.shown():
            part.wake, drawn = self._wake, ["wb-hidden" if part.hidden else part.classes, text]
            shown[part.number] = part, drawn
            if part.number in answered or before.get(part.number) != (part, drawn):
                parts[part.number] = drawn
            while part.orders:
                order, data = part.orders.pop(0)
                orders.append({**order, "part": part.number, "buffer": len(buffers)})
                buffers += data
        self._sent = shown  # Only now, as a click may arrive meanwhile on another thread.
        if not (parts or orders or answered):
            return None
        gone = list(before.keys() - shown.keys())
        return {"root": self.root.number, "parts": parts, "gone": gone, "orders": orders}, buffers
