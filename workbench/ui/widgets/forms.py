"""Forms with labelled fields."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import htpy as h

from workbench.documents.html import on_change
from workbench.screen.components import checkbox, labelled, select
from workbench.screen.live_html import LiveHtml

from ..core.session import Session


class Form(LiveHtml):
    """A page whose fields keep their `entries`. `paint` is called after each edit."""

    def __init__(
        self,
        session: Session,
        paint: Callable[[], object],
        entries: dict[str, Any],
        **handlers: Callable[..., object],
    ) -> None:
        def enter(name: str, value: Any) -> None:
            entries[name] = value
            paint()

        self.entries = entries
        actions = {name: session.safely(x) for name, x in {**handlers, "enter": enter}.items()}
        super().__init__("", **actions)

    def line(self, name: str, label: str, example: str = "", grow: int = 1) -> h.Node:
        box = h.input(on_change("enter", name), value=self.entries[name], placeholder=example)
        return labelled(label, box, grow)

    def lines(self, name: str, label: str, rows: int = 2, example: str = "") -> h.Node:
        box = h.textarea(
            on_change("enter", name), rows=rows, aria_label=label, placeholder=example or None
        )
        return labelled(label, box[self.entries[name]])

    def choice(self, name: str, label: str, options: Iterable[str]) -> h.Node:
        pairs = ((option, option) for option in options)
        return labelled(label, select(pairs, self.entries[name], "enter", name, aria_label=label))

    def tick(self, name: str, label: str) -> h.Node:
        return h.label(".wb-tick")[checkbox(self.entries.get(name), "enter", name), " ", label]


def repainting(
    session: Session, paint: Callable[[], object], handlers: Mapping[str, Callable[..., object]]
) -> dict[str, Callable[..., None]]:
    """The handlers, each made safe and followed by `paint`."""

    def then_paint(handler: Callable[..., object]) -> Callable[..., None]:
        return session.safely(lambda *given: (handler(*given), paint()))

    return {name: then_paint(handler) for name, handler in handlers.items()}


def fields(*parts: h.Node) -> h.Node:
    return h.div(".wb-fields")[parts]
