"""Colab builds only the models that the displayed widget refers to, directly or through others."""

import json
import re

import ipywidgets as w
import pytest

import workbench as wb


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
def test_all_that_the_script_looks_up_is_reachable(make):
    displayed = make("pig")
    models, state = reachable(displayed), displayed.get_state()
    looked_up = {name: models[state[name]] for name in re.findall(r'"(\w+_id)"', displayed._esm)}
    assert looked_up["wire_id"].value["parts"]
    assert "function mount(" in looked_up["screen_id"].value["script"]
    assert "plotly.js" in looked_up["library_id"].value[:200]
    displayed.close()


def test_closing_one_workbench_leaves_the_library_for_the_others(shown):
    kept = shown("pig")
    shown("pig").close()
    assert {kept.library_id, kept.screen_id} <= reachable(kept).keys()
    assert shown("pig").library_id == kept.library_id
