"""Clicks and typing, sent to a panel as the page sends them."""

import html
import itertools
import json
import re
import types

from workbench.ui.widgets.cleanup import parts_of

_drags = itertools.count(1)


def press(markup, label):
    """Click the first button of a LiveHtml whose text holds a label."""
    for call, inside in re.findall(r'data-click="([^"]*)"[^>]*>(.*?)</button>', markup.html):
        if label in html.unescape(inside):
            return markup._receive({"click": html.unescape(call)})
    raise AssertionError(f"No button says {label}: {markup.html}")


def enter(markup, *call, value):
    markup._receive({"change": json.dumps(call), "value": value})


def drag(markup, *call, through):
    mark = next(_drags)
    for value in through:
        markup._receive({"change": json.dumps(call), "value": str(value), "drag": mark})


def set_value(bench, key, typed, place=None):
    """Type into a parameter's box, or into one of its row of boxes."""
    enter(bench.rules.control(key), "set", f"{key}.{place}" if place else key, value=str(typed))


def plain(markup):
    """What a LiveHtml says, without its tags."""
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup.html)).split())


def all_text(*widgets):
    """Everything that the page has been sent, whether or not it is in view."""
    states = (part.get_state() for part in parts_of(types.SimpleNamespace(all=widgets)))
    unsaid = ("_esm", "_css", "library")
    texts = (str(value) for state in states for key, value in state.items() if key not in unsaid)
    return html.unescape("\n".join(texts))
