"""Card faces, and trays of them: spread out, or folded into a pile that opens."""

import dataclasses
import functools
from collections.abc import Collection, Sequence

import htpy as h
from markupsafe import Markup

from workbench.documents.html import on_click, render
from workbench.draw import Card, Tray
from workbench.draw.palette import CLEAR, channels
from workbench.kit import plural
from workbench.kit.narration import with_names

from ..components import menu, spaced

_LONGEST_MARK = 3
_BRIGHTEST_BAND = 0.16
"""White letters on this luminance have a contrast of 5 to 1."""


def with_players(tray: Tray, names: Sequence[str]) -> Tray:
    """The tray, with the players' own names in all that it says."""

    def named(card: Card) -> Card:
        texts = (with_names(x, names) for x in (card.title, card.corner, card.help, card.kind))
        title, corner, help, kind = texts
        return dataclasses.replace(card, title=title, corner=corner, help=help, kind=kind)

    cards = [named(card) for card in tray.cards]
    return dataclasses.replace(tray, title=with_names(tray.title, names), cards=cards)


@functools.lru_cache(1024)
def face(card: Card, legal: bool = False, still: bool = False) -> Markup:
    """Unless it is `still`, a click calls the handler `card` with its key."""
    band = h.span(".wb-band", style=card.color != CLEAR and f"background:{_band(card.color)}")[
        card.corner and h.b[_corner(card.corner)], " ", card.kind and h.small[card.kind]
    ]
    copies = card.copies > 1 and h.small(".wb-copies")[f"×{card.copies}"]
    parts = spaced(band, h.b(".wb-title")[card.title], h.small(".wb-text")[card.help], copies)
    unseen = card.title == "?" and not card.corner
    if unseen:
        parts = spaced(h.b["?"], h.small["face down"])
    kinds = ["wb-card", legal and "wb-legal", unseen and "wb-back"]
    if still or not card.key:
        return Markup(render(h.div(class_=kinds)[parts]))
    shown = h.button(on_click("card", card.key), class_=kinds, data_first=legal)
    return Markup(render(shown[parts]))


def spread(tray: Tray, legal: Collection[str] = ()) -> h.Node:
    count = tray.face_down
    backs = count and h.div(".wb-card.wb-back")[h.b[str(count)], " ", h.small["face down"]]
    cards = [face(card, card.key in legal) for card in tray.cards]
    width = len(cards) + bool(count)
    aside = (tray.player is not None or not tray.cards) and not any(
        x.key in legal for x in tray.cards
    )
    kinds = {"wb-tray": True, "wb-aside": aside, "wb-short": width < 5, "wb-long": width > 10}
    return h.div(class_=kinds, role="group", aria_label=tray.title, style=f"--wb-cards:{width}")[
        h.small[tray.title], h.div(".wb-cards")[cards, backs or None]
    ]


def zones(trays: Sequence[Tray], legal: Collection[str] = ()) -> h.Node:
    """The trays that take a board's place. static/js/cards.js makes cards little if it must."""
    shown = (spread(tray, legal) for tray in trays)
    return h.div(
        ".wb-spread.wb-roomy.wb-fill", data_arrows=True, data_once=True, data_fits="zones"
    )[shown]


def piles(trays: Sequence[Tray], label: str = "") -> h.Node:
    """One button for all these trays. By default it gives the first one's title and size."""
    label = label or f"{trays[0].title} ({size(trays[0])})"
    if not any(tray.cards for tray in trays):
        return h.span(".wb-pile")[label]
    shown = h.div(".wb-spread.wb-roomy", data_once=True)[map(spread, trays)]
    return menu(h.span[label], shown, kind="wb-quiet wb-pile")


def size(tray: Tray) -> int:
    return tray.face_down + sum(card.copies for card in tray.cards)


def counted(tray: Tray) -> str:
    return plural(size(tray), "card")


def _corner(text: str) -> h.Node:
    """Only a number or a short mark is large, as the 5 of "Cost 5" is."""
    words = text.split(" ")
    return spaced(*(h.small[x] if len(x) > _LONGEST_MARK or x.islower() else x for x in words))


def _band(color: str) -> str:
    """The card's colour, darkened until white letters read well on it."""
    levels = [(level / 255) ** 2.2 for level in channels(color)[:3]]
    luminance = sum(share * x for share, x in zip((0.2126, 0.7152, 0.0722), levels))
    scale = min(1.0, _BRIGHTEST_BAND / max(luminance, 1e-6))
    return "#" + "".join(f"{round(255 * (x * scale) ** (1 / 2.2)):02x}" for x in levels)
