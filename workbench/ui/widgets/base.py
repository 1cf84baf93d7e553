"""The base of our own widgets."""

from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
import traitlets

STATIC = Path(__file__).parent / "static"


class Wire(w.Widget):
    """A value for the page, with no view."""

    value = traitlets.Any().tag(sync=True)


class WiredWidget(anywidget.AnyWidget):
    """What the kernel tells the page travels through a plain widget, the wire.

    anywidget drops every later message to a widget whose script took over two seconds to load,
    which on a busy machine would freeze it for good. A script gets the wire with
    `await model.widget_manager.get_model(model.get("wire_id"))`, and still sends through `model`.

    Colab builds only the models that a displayed widget refers to, so `needs` refers to the wire
    and to any `shared` widget that the script looks up.
    """

    wire_id = traitlets.Unicode().tag(sync=True)
    needs = traitlets.List(traitlets.Unicode()).tag(sync=True)

    def __init__(self, *shared: Wire, **traits: Any) -> None:
        self.wire = Wire()
        needs = w.widget_serialization["to_json"]([self.wire, *shared], self)
        super().__init__(wire_id=self.wire.model_id, needs=needs, **traits)

    def send(self, content: Any, buffers: Any = None) -> None:
        self.wire.send(content, buffers)

    def close(self) -> None:
        self.wire.close()
        super().close()
