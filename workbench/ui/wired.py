"""The base of our own widgets."""

from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
import traitlets

STATIC = Path(__file__).parent / "static"


class _Wire(w.Widget):
    value = traitlets.Any().tag(sync=True)


class Wired(anywidget.AnyWidget):
    """What the kernel tells the page travels through a plain widget, the wire.

    anywidget drops every later message to a widget whose script took over two seconds to load,
    which on a busy machine would freeze it for good. A script gets the wire with
    `await model.widget_manager.get_model(model.get("wire_id"))`, and still sends through `model`.
    """

    wire_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        self.wire = _Wire()
        super().__init__(wire_id=self.wire.model_id, **traits)

    def send(self, content: Any, buffers: Any = None) -> None:
        self.wire.send(content, buffers)

    def close(self) -> None:
        self.wire.close()
        super().close()
