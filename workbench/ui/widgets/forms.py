"""What the teaching panels share."""

from collections.abc import Callable, Iterable
from typing import Any

from workbench.ui.core.session import Session

from .base import STATIC
from .parts import LiveHtml, on_change, on_click, select, text


class Page(LiveHtml):
    """HTML that brings the styles for prose and forms."""

    _css = (STATIC / "forms.css").read_text(encoding="utf-8")


class Form(Page):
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

    def line(self, name: str, label: str, example: str = "", grow: int = 1) -> str:
        value = f'value="{text(self.entries[name])}" placeholder="{text(example)}"'
        return _labelled(label, f"<input {value} {on_change('enter', name)}>", grow)

    def lines(self, name: str, label: str, rows: int = 2) -> str:
        attributes = f'rows="{rows}" aria-label="{text(label)}" {on_change("enter", name)}'
        return _labelled(label, f"<textarea {attributes}>{text(self.entries[name])}</textarea>")

    def choice(self, name: str, label: str, options: Iterable[str]) -> str:
        attributes = f'aria-label="{text(label)}" {on_change("enter", name)}'
        return _labelled(label, select(((x, x) for x in options), self.entries[name], attributes))

    def tick(self, name: str, label: str) -> str:
        ticked = " checked" * bool(self.entries.get(name))
        box = f'<input type="checkbox"{ticked} {on_change("enter", name)}>'
        return f'<label class="wb-tick">{box} {text(label)}</label>'


def _labelled(label: str, control: str, grow: int = 1) -> str:
    caption = f'<span class="wb-soft">{text(label)}</span>'
    return f'<label style="flex:{grow} 1 0">{caption}{control}</label>'


def action(label: str, *call: object, main: bool = False) -> str:
    return f'<button class="{"wb-go" * main}" {on_click(*call)}>{text(label)}</button>'


def fields(*parts: str) -> str:
    return f'<div class="wb-fields">{"".join(parts)}</div>'
