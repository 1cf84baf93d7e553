"""Clicks and typing, sent to a panel as the page sends them."""

import html
import json
import re


def press(markup, label):
    """Click the first button of a Markup whose text holds a label."""
    for call, inside in re.findall(r'data-click="([^"]*)"[^>]*>(.*?)</button>', markup.html):
        if label in html.unescape(inside):
            return markup._receive({"click": html.unescape(call)})
    raise AssertionError(f"No button says {label}: {markup.html}")


def enter(markup, *call, value):
    markup._receive({"change": json.dumps(call), "value": value})
