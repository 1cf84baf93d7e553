"""Small parts that the panels share."""

import html
import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import ipywidgets as w

from workbench.draw.palette import PLAYER_SIGNS, css
from workbench.kit import Game

from .base import STATIC, WiredWidget


class LiveHtml(WiredWidget):
    """HTML that answers. Escape all text that goes into it with `text`.

    An element with `on_click("name", 1)` calls `handlers["name"](1)`, and an input with
    `on_change("name", 1)` calls `handlers["name"](1, value)`. MathJax leaves it alone.
    """

    _esm = (STATIC / "markup.js").read_text(encoding="utf-8")
    _css = (STATIC / "workbench.css").read_text(encoding="utf-8")

    def __init__(self, html: str = "", **handlers: Callable[..., object]) -> None:
        super().__init__()
        self.html, self.handlers = html, handlers
        self.drag: object = None
        """While a handler has a slider's value: a mark that all values of one drag share."""
        self.on_msg(lambda _, message, buffers: self._receive(message))

    @property
    def html(self) -> str:
        return str(self.wire.value)

    @html.setter
    def html(self, html: str) -> None:
        self.wire.value = html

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


def text(value: object) -> str:
    return html.escape(str(value))


def on_click(*call: object) -> str:
    return f'data-click="{text(json.dumps(call))}"'


def on_change(*call: object) -> str:
    return f'data-change="{text(json.dumps(call))}"'


def select(options: Iterable[tuple[str, object]], chosen: object, attributes: str) -> str:
    """A drop-down list of labels and values."""
    items = "".join(
        f'<option value="{text(value)}"{" selected" * (value == chosen)}>{text(label)}</option>'
        for label, value in options
    )
    return f"<select {attributes}>{items}</select>"


def field(value: object, attributes: str) -> str:
    """A box that sends what was typed, for the kernel to take or refuse."""
    return f'<input type="text" spellcheck="false" value="{text(value)}" {attributes}>'


def tab_bar(titles: Iterable[str], chosen: str) -> str:
    """Tabs that call the handler `tab` with their title."""
    tabs = "".join(
        f'<button role="tab" aria-selected="{str(title == chosen).lower()}" '
        f"{on_click('tab', title)}>{text(title)}</button>"
        for title in titles
    )
    return f'<div class="wb-tabs" role="tablist">{tabs}</div>'


def rule_link(rule: str) -> str:
    """A link that calls the handler `rule` with the rule's title."""
    return f'<button class="wb-link" {on_click("rule", rule)}>{text(rule)}</button>' if rule else ""


def sign(game: Game, player: int) -> str:
    """A player's shape in their colour. `player` counts from 0."""
    return f'<span style="color:{text(game.player_colors[player])}">{PLAYER_SIGNS[player]}</span>'


def before_after(was: object, now: object) -> str:
    changed = f'{text(was)} → <b class="wb-changed">{text(now)}</b>'
    return text(now) if was == now else changed


def legend(entries: Iterable[tuple[str, str]]) -> str:
    return '<div class="wb-legend wb-soft">{}</div>'.format(
        " ".join(
            f'<span><i class="wb-swatch" style="background:{css(color)}"></i>{text(meaning)}</span>'
            for color, meaning in entries
        )
    )


def button(label: str, action: Callable[[], object], tip: str = "", **traits: Any) -> Any:
    made = w.Button(description=label, tooltip=tip or label, **traits)
    made.layout.width = "auto"
    made.on_click(lambda _: action())
    return made


def on_value(widget: Any, action: Callable[[Any], object]) -> Any:
    """Call `action` with each value that a control is given, except by `set_quietly`."""
    widget.observe(
        lambda change: getattr(widget, "_quiet", False) or action(change["new"]), "value"
    )
    return widget


def set_quietly(widget: Any, **traits: Any) -> None:
    widget._quiet = True
    try:
        with widget.hold_sync():
            for name, value in traits.items():
                if getattr(widget, name) != value:
                    setattr(widget, name, value)
    finally:
        widget._quiet = False


def row(children: Sequence[Any], *classes: str, **layout: str) -> Any:
    return styled(w.HBox(children, layout=layout), *(classes or ["wb-row"]))


def column(children: Sequence[Any], *classes: str, **layout: str) -> Any:
    return styled(w.VBox(children, layout=layout), *classes)


def styled(widget: Any, *classes: str) -> Any:
    for name in classes:
        widget.add_class(name)
    return widget


def show_if(widget: Any, shown: object) -> None:
    widget.layout.display = None if shown else "none"
