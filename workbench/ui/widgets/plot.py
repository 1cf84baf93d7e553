"""A plotly figure as a widget. plotly.js is sent once, and clicks wait for a busy kernel."""

import functools
import json
from collections.abc import Callable
from typing import Any

import traitlets

from workbench.draw.figure import PlotlyDict

from .base import STATIC, Wire, WiredWidget


@functools.cache
def _library() -> Wire:
    import plotly.offline

    return Wire(value=plotly.offline.get_plotlyjs())


class Plot(WiredWidget):
    """Text takes the theme's colour unless the figure gives one. With no figure it is hidden."""

    _esm = (STATIC / "plot.js").read_text(encoding="utf-8")
    library_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, figure: PlotlyDict | None = None) -> None:
        if _library().comm is None:  # As after `Widget.close_all()`.
            _library.cache_clear()
        super().__init__(_library(), library_id=_library().model_id)
        self._on_click: list[Callable[[dict[str, Any]], None]] = []
        self.on_msg(lambda _, point, buffers: self.click(point))
        self.show(figure)

    @property
    def figure_json(self) -> str:
        return str(self.wire.value)

    @property
    def figure(self) -> PlotlyDict:
        return dict(json.loads(self.figure_json))

    def show(self, figure: PlotlyDict | None) -> None:
        self.wire.value = json.dumps(figure or {}, separators=(",", ":"), allow_nan=False)

    def on_click(self, callback: Callable[[dict[str, Any]], None]) -> None:
        """It gets `customdata` and, except on a board, `x`, `y`, `curveNumber`, `pointNumber`."""
        self._on_click.append(callback)

    def click(self, point: dict[str, Any]) -> None:
        for callback in self._on_click:
            callback(point)
