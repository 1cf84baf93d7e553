"""A plotly figure as a part of its own, so that it is sent only when it changes."""

from collections.abc import Callable
from typing import Any

from workbench.draw.figure import PlotlyDict
from workbench.screen.components import chart
from workbench.screen.live_html import LiveHtml


class Plot(LiveHtml):
    """It is as wide as its place. Text takes the theme's colour unless the figure gives one."""

    def __init__(self) -> None:
        super().__init__()
        self.figure: PlotlyDict = {}

    def show(self, figure: PlotlyDict | None, label: str = "Chart") -> None:
        """`label` says what it shows, to those who cannot see it."""
        self.figure = figure or {}
        self.html = figure and chart(figure, label, *["click"] * bool(self.handlers))

    def on_click(self, callback: Callable[[dict[str, Any]], None]) -> None:
        """It gets `customdata`, `x`, `y`, `curveNumber` and `pointNumber`."""
        self.handlers["click"] = callback

    def click(self, point: dict[str, Any]) -> None:
        self.handlers["click"](point)
