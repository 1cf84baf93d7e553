"""Clicks and typing, sent to a panel as the page sends them."""

import html
import itertools
import json
import re

_drags = itertools.count(1)


def _words(markup):
    running = re.sub(r"</?(b|i|mark|em|strong)( [^>]*)?>", "", markup)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", running)).split())


def buttons(panel):
    """Each enabled button that a panel shows, menus included: its part, its words and its call."""
    for part, markup in panel.shown():
        for attributes, inside in re.findall(r"<button([^>]*)>(.*?)</button>", markup, re.DOTALL):
            call = re.search(r'data-click="([^"]*)"', attributes)
            if call and not re.search(r" disabled( |$)", attributes):
                yield part, _words(inside), html.unescape(call[1])


def press(panel, label):
    """Click the button with this label, or else the first whose words hold it."""
    found = sorted((x for x in buttons(panel) if label in x[1]), key=lambda x: x[1] != label)
    assert found, f"No button says {label}: {plain(panel)}"
    found[0][0].receive({"click": found[0][2]})


def click(part, *call):
    part.receive({"click": json.dumps(call)})


def enter(part, *call, value):
    part.receive({"change": json.dumps(call), "value": value})


def drag(part, *call, through):
    mark = next(_drags)
    for value in through:
        part.receive({"change": json.dumps(call), "value": str(value), "drag": mark})


def set_value(bench, key, typed, place=None):
    """Type into a parameter's box, or into one of its row of boxes."""
    enter(bench.places.tweak.rules, "set", f"{key}.{place}" if place else key, value=str(typed))


def plain(panel):
    """What a panel says, without its tags."""
    markups = {part.number: markup for part, markup in panel.shown()}

    def whole(number):
        return re.sub(r'<div data-part="(\d+)">', lambda x: whole(int(x[1])), markups[number])

    return _words(whole(panel.number))


def all_text(*panels):
    """Everything that the page is sent of these panels, attributes and closed menus included."""
    return html.unescape("\n".join(markup for x in panels for _, markup in x.shown()))


def hide_hands(bench, hidden=True):
    enter(bench.header.deal, "hands", value=not hidden)


def turn_to(bench, title, tab=""):
    """Turn to a place or a sheet, or to one of its tabs, and return the panel."""
    click(bench.header, "tab", title)
    return bench.places.panel(title).select(tab) if tab else bench.places.panel(title)


def editor(bench):
    return turn_to(bench, "Play").tabs.select("Set up a position")


def enabled(panel, label):
    return any(words == label for _, words, _ in buttons(panel))
