"""The pieces of HTML that the panels share. A `call` is a handler's name and its arguments."""

from collections.abc import Iterable

import htpy as h

from workbench.documents.html import on_change, on_click
from workbench.draw.palette import PLAYER_SIGNS, css
from workbench.kit import Game

Options = Iterable[tuple[str, object]]
"""Labels, each with its value."""


def action(label: h.Node, *call: object, main: bool = False, **attributes: h.Attribute) -> h.Node:
    return h.button({"class": main and "wb-main"}, on_click(*call), **attributes)[label]


def link(label: h.Node, *call: object, **attributes: h.Attribute) -> h.Node:
    return h.button(".wb-link", on_click(*call), **attributes)[label]


def select(options: Options, chosen: object, *call: object, **attributes: h.Attribute) -> h.Node:
    items = [h.option(value=str(value), selected=value == chosen)[x] for x, value in options]
    return h.select(on_change(*call), **attributes)[items]


def picker(
    label: str, options: Options, chosen: object, *call: object, width: str = "auto"
) -> h.Node:
    """A drop-down list that stands within a sentence."""
    return select(options, chosen, *call, style=f"width:{width}", aria_label=label)


def field(value: object, *call: object, **attributes: h.Attribute) -> h.Node:
    """A box that sends what was typed, for the kernel to take or refuse."""
    box = {"type": "text", "spellcheck": "false", "value": str(value)}
    return h.input(box, on_change(*call), **attributes)


def checkbox(checked: object, *call: object, **attributes: h.Attribute) -> h.Node:
    return h.input(on_change(*call), type="checkbox", checked=bool(checked), **attributes)


def spaced(*nodes: h.Node, gap: str = " ") -> h.Node:
    """Those that are not empty, with a gap between them."""
    return [[gap * bool(place), node] for place, node in enumerate(filter(None, nodes))]


def soft(words: str) -> h.Node:
    return words and h.span(".wb-soft")[words]


def remarks(*lines: str) -> h.Node:
    return [h.p(".wb-soft")[line] for line in lines if line]


def bullets(lines: Iterable[object]) -> h.Node:
    items = [h.li[str(line)] for line in lines if line]
    return items and h.ul[items]


def tab_bar(titles: Iterable[str], chosen: str) -> h.Node:
    """Tabs that call the handler `tab` with their title."""
    tabs = [action(x, "tab", x, role="tab", aria_selected=str(x == chosen).lower()) for x in titles]
    return h.div(".wb-tabs", role="tablist")[tabs]


def rule_link(rule: str) -> h.Node:
    """A link that calls the handler `rule` with the rule's title."""
    return rule and link(rule, "rule", rule)


def sign(game: Game, player: int | None) -> h.Node:
    """A player's shape in their colour. `player` counts from 0."""
    if player is None:
        return None
    return h.span(style=f"color:{game.player_colors[player]}")[PLAYER_SIGNS[player]]


def before_after(was: object, now: object) -> h.Node:
    return str(now) if was == now else [f"{was} → ", h.b(".wb-changed")[str(now)]]


def legend(entries: Iterable[tuple[str, str]]) -> h.Node:
    keys = (h.span[h.i(".wb-swatch", style=f"background:{css(color)}"), x] for color, x in entries)
    return h.div(".wb-legend.wb-soft")[spaced(*keys)]
