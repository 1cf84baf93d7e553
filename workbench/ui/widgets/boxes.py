"""Shorthand for the boxes, buttons and inputs of ipywidgets."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as w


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
