"""The pieces of HTML that every page shares. A `call` is a handler's name and its arguments.

static/css/components.css styles them, from the tokens in static/css/tokens.css.
"""

import functools
import json
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, Literal

import htpy as h

from workbench.documents.html import on_change, on_click
from workbench.draw import PLAYER_SHAPES, outline
from workbench.draw.palette import CLEAR, css
from workbench.kit import Game

Options = Iterable[tuple[str, object]]
"""Labels, each with its value."""
Tone = Literal["plain", "news", "good", "bad", "task"]


def action(label: h.Node, *call: object, main: bool = False, **attributes: h.Attribute) -> h.Node:
    """A button. `main` marks the one that the designer most likely wants."""
    return h.button({"class": main and "wb-main"}, on_click(*call), **attributes)[label]


def link(label: h.Node, *call: object, **attributes: h.Attribute) -> h.Node:
    return h.button(".wb-link", on_click(*call), **attributes)[label]


def rule_link(rule: str) -> h.Node:
    """A link that calls the handler `rule` with the rule's title."""
    return rule and link(rule, "rule", rule)


def chip(label: h.Node, chosen: bool, *call: object, **attributes: h.Attribute) -> h.Node:
    """One of a few alternatives that stand side by side."""
    return h.button(".wb-chip", on_click(*call), aria_pressed=_said(chosen), **attributes)[label]


def tab_bar(titles: Iterable[str], chosen: str, label: str = "Sections") -> h.Node:
    """Tabs that call the handler `tab` with their title."""
    tabs = [action(x, "tab", x, role="tab", aria_selected=_said(x == chosen)) for x in titles]
    return h.div(".wb-tabs", role="tablist", aria_label=label, data_arrows=True)[tabs]


def menu(
    label: h.Node, *contents: h.Node, kind: str = "", opened: tuple[object, ...] = (), **more: Any
) -> h.Node:
    """A button that opens a panel of `entry`s, or of anything else. `opened` is a call."""
    calls = on_click(*opened) if opened else {}
    opener = h.button(calls, class_=["wb-opens", kind], aria_haspopup="true", **more)[label]
    return h.span(".wb-menu")[opener, h.div(popover="auto", data_arrows=True)[contents]]


def entry(label: h.Node, *call: object, chosen: bool = False, about: h.Node = None) -> h.Node:
    """A line of a menu, which closes it."""
    line = h.button(".wb-entry", on_click(*call), aria_current=chosen and "true")
    return line[label, about and h.small[about]]


def fold(title: h.Node, *contents: h.Node, key: str = "") -> h.Node:
    """What only some will want, such as an expert's settings."""
    return h.details(data_key=key or None)[h.summary[title], contents]


def select(options: Options, chosen: object, *call: object, **attributes: h.Attribute) -> h.Node:
    items = [h.option(value=str(value), selected=value == chosen)[x] for x, value in options]
    return h.select(on_change(*call), **attributes)[items]


def picker(label: str, options: Options, chosen: object, *call: object) -> h.Node:
    """A drop-down list that stands within a sentence."""
    return select(options, chosen, *call, class_="wb-inline", aria_label=label)


def field(value: object, *call: object, **attributes: h.Attribute) -> h.Node:
    """A box that sends what was typed, for the kernel to take or refuse."""
    box = {"type": "text", "spellcheck": "false", "autocomplete": "off", "value": str(value)}
    return h.input(box, on_change(*call), **attributes)


def search_box(label: str, value: str, *call: object) -> h.Node:
    """It sends each letter as it is typed."""
    box = {"type": "search", "spellcheck": "false", "autocomplete": "off", "data-live": "yes"}
    return h.input(box, on_change(*call), value=value, aria_label=label, placeholder=f"{label}…")


def checkbox(checked: object, *call: object, **attributes: h.Attribute) -> h.Node:
    return h.input(on_change(*call), type="checkbox", checked=bool(checked), **attributes)


def slider(
    label: str, value: float, span: tuple[float, float, float], *call: object, **more: h.Attribute
) -> h.Node:
    """`span` is the lowest value, the highest and the step."""
    numbers = dict(zip(("min", "max", "step", "value"), map(str, (*span, value))))
    return h.input(numbers, on_change(*call), type="range", aria_label=label, **more)


def labelled(label: str, control: h.Node, grow: int = 1) -> h.Node:
    return h.label(".wb-labelled", style=f"flex:{grow} 1 {grow * 70}px")[h.span[label], control]


def box(*contents: h.Node, kind: str = "", label: str = "") -> h.Node:
    """A sheet on the page's ground. With `kind="wb-fill"` it takes the room left, and scrolls."""
    return h.section(class_=["wb-box", kind], aria_label=label or None)[contents]


def line(*contents: h.Node) -> h.Node:
    """Things side by side, which wrap. After `GAP`, they stand at the right."""
    return h.div(".wb-line")[contents]


GAP = h.span(".wb-gap")


def callout(title: h.Node, *contents: h.Node, tone: Tone = "plain", **more: h.Attribute) -> h.Node:
    return h.div(class_=["wb-callout", f"wb-{tone}"], **more)[title and h.b[title], contents]


def tag(words: str, tip: str = "") -> h.Node:
    return words and h.span(".wb-tag", title=tip or None)[words]


def bar(share: float, color: str = "var(--wb-accent)") -> h.Node:
    filled = f"width:{min(1.0, max(0.0, share)):.1%};background:{color}"
    return h.div(".wb-bar")[h.i(style=filled)]


def chart(figure: Mapping[str, Any], label: str, *call: object) -> h.Node:
    """A plotly figure, as wide as its place. A click adds the point to the `call`."""
    height = figure["layout"].get("height")
    return h.div(
        ".wb-chart", role="img", aria_label=label, style=height and f"height:{height}px",
        data_figure=compact(figure), data_point=json.dumps(call) if call else None,
    )  # fmt: skip


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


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


def before_after(was: object, now: object) -> h.Node:
    return str(now) if was == now else [f"{was} → ", h.b(".wb-changed")[str(now)]]


def sign(game: Game, player: int | None) -> h.Node:
    """A player's shape in their colour, to stand beside their name. `player` counts from 0."""
    return None if player is None else shape(player, game.player_colors[player])


@functools.cache
def shape(seat: int, color: str) -> h.Node:
    size = 86 if PLAYER_SHAPES[seat] in ("square", "hexagon", "octagon") else 100
    corners = ",".join(
        f"{x:.0f}% {y:.0f}%" for x, y in outline(PLAYER_SHAPES[seat], (50, 50), size)
    )
    return h.i(".wb-sign", style=f"background:{color};clip-path:polygon({corners})")


def legend(entries: Iterable[tuple[str, str]]) -> h.Node:
    """An entry with no colour is a caption. A leading sign, as ★ is, stands for the swatch."""

    def key(color: str, said: str) -> h.Node:
        if color != CLEAR and said[1:2] == " " and unicodedata.category(said[0]) == "So":
            return h.span[
                h.span(style=f"color:{css(color)}", aria_hidden="true")[said[0]], said[1:]
            ]
        return h.span[color != CLEAR and h.i(style=f"background:{css(color)}"), said]

    return h.div(".wb-legend")[spaced(*(key(*entry) for entry in entries))]


def _said(state: bool) -> str:
    return str(state).lower()
