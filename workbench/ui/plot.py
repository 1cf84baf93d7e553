"""A plotly figure as a widget. plotly.js is sent once, and clicks wait for a busy kernel."""

import functools
import json
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from workbench.draw.figure import Figure

from .wired import STATIC, Wired

_SCRIPT = (STATIC / "plot.js").read_text(encoding="utf-8")


class _Library(anywidget.AnyWidget):
    _esm = _SCRIPT
    library = traitlets.Unicode().tag(sync=True)


@functools.cache
def _send_library() -> _Library:
    import plotly.offline

    return _Library(library=plotly.offline.get_plotlyjs())


class Plot(Wired):
    """Text takes the theme's colour unless the figure gives one. With no figure it is hidden."""

    _esm = _SCRIPT

    def __init__(self, figure: Figure | None = None) -> None:
        _send_library()
        super().__init__()
        self._on_click: list[Callable[[dict[str, Any]], None]] = []
        self.on_msg(lambda _, point, buffers: self.click(point))
        self.show(figure)

    @property
    def figure_json(self) -> str:
        return str(self.wire.value)

    @property
    def figure(self) -> Figure:
        return dict(json.loads(self.figure_json))

    def show(self, figure: Figure | None) -> None:
        self.wire.value = json.dumps(figure or {}, separators=(",", ":"), allow_nan=False)

    def on_click(self, callback: Callable[[dict[str, Any]], None]) -> None:
        """It gets `customdata` and, except on a board, `x`, `y`, `curveNumber`, `pointNumber`."""
        self._on_click.append(callback)

    def click(self, point: dict[str, Any]) -> None:
        for callback in self._on_click:
            callback(point)
