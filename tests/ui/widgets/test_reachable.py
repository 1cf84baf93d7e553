"""Colab builds only the models that the displayed widget refers to, directly or through others."""

import json
import re

import ipywidgets as w
import pytest

import workbench as wb
from workbench.ui.widgets.base import WiredWidget
from workbench.ui.widgets.plot import Plot


def reachable(displayed):
    found, waiting = {}, [displayed]
    while waiting:
        widget = waiting.pop()
        found[widget.model_id] = widget
        for name in set(re.findall(r'"(IPY_MODEL_\w+)"', json.dumps(widget.get_state()))):
            if name.removeprefix("IPY_MODEL_") not in found:
                waiting.append(w.widget_serialization["from_json"](name, None))
    return found


@pytest.mark.parametrize("make", [wb.show, wb.learn])
def test_all_that_the_scripts_look_up_is_reachable(make):
    displayed = make("pig")
    models = reachable(displayed)
    wired = [widget for widget in models.values() if isinstance(widget, WiredWidget)]
    plots = [widget for widget in wired if isinstance(widget, Plot)]
    assert plots
    assert all(widget.wire_id in models for widget in wired)
    (library,) = {plot.library_id for plot in plots}
    assert "plotly.js" in models[library].value[:200]
    displayed.close()


def test_closing_one_workbench_leaves_the_library_for_the_others():
    kept = Plot()
    wb.show("pig").close()
    assert kept.library_id in reachable(kept)
    assert Plot().library_id == kept.library_id
