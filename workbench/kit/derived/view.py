"""The table, drawn from what the state declares, as far as the viewers may see it."""

import collections
import dataclasses
import re
from collections.abc import Callable
from typing import Any

from workbench.draw import GREY, INK, PLAYER_COLORS, Card, Fact, Look, Scene, Tray, tint
from workbench.draw.palette import KIND_COLORS, PLAYER_SHAPES, ink_on

from ..flow.options import card_key
from ..narration import unveiled, who
from ..parts.cards import PlayingCard
from ..parts.fields.declared import Declared, Where, item_of, keys_of, kinds_in
from ..parts.fields.keyed import Keyed
from ..parts.fields.lineups import Lineup
from ..parts.handles import Handle, rules_of
from ..parts.pieces import Pieces
from ..parts.players import Player
from ..parts.sites import Lay
from ..parts.zones import Zone
from ..records import Record
from ..secrets import hidden_fields, sees
from .faces import face_of, worded

SPREAD = 10
"""In a larger zone, copies of a card lie in one stack."""
UNSEEN = "?"
_MOST_IN_LINE = 6
"""A keyed field of more keys is folded away."""
_COUNT_COLORS = KIND_COLORS[5:] + KIND_COLORS[:5]
"""Those that look like the first players' colours come last."""


def table_view(state: Any, rules: Any, look: Look) -> Scene:
    """Every zone, count and piece. A game's own `view` can start from this, and add its heat."""
    scene = Scene(state._outline.board(rules))
    shared = []
    for field in (x for x in state._fields if x.where != Where.FIGURE):
        if field.where == Where.SQUARE:
            _draw_on_squares(scene, state, field, look)
        elif field.is_zone:
            holders = state.seats if field.where == Where.SEAT else [state]
            scene.trays += [zone_tray(getattr(holder, field.name), look) for holder in holders]
        elif field.where == Where.TABLE:
            shared.append(_in_status(state, field, look))
        elif field.name != "team":
            scene.facts += _facts(state, field, look)
    _draw_stacks(scene, state, look)
    _draw_counts(scene, state, look)
    _draw_pawns(scene, state, look)
    _draw_figures(scene, state, look)
    scene.trays.sort(key=lambda tray: -1 if tray.player is None else tray.player)
    scene.status = " · ".join(filter(None, shared))
    return scene


def _in_status(state: Any, field: Declared, look: Look) -> str:
    """A switch is named while it is on, and what is empty is left out."""
    shown = _shown(state, state, field, look)
    if field.hint is bool and shown != UNSEEN:
        return field.title if getattr(state, field.name) else ""
    if shown == worded(None):
        return ""
    return f"{field.title}{'' if isinstance(shown, int) else ':'} {shown}"


def _facts(state: Any, field: Declared, look: Look) -> list[Fact]:
    """A keyed field has a fact for each key, and a switch that is off for everyone has none."""
    if not (keys := keys_of(field.hint)):
        shown = [_shown(state, player, field, look) for player in state.seats]
        return [] if field.hint is bool and {*shown} == {"no"} else [Fact(field.title, shown)]
    held = [(_is_seen(state, x, field, look), getattr(x, field.name)) for x in state.seats]
    others = [x for x in state._fields if x.where == Where.SEAT and x is not field]
    taken = {x.title.lower() for x in others}
    taken |= {worded(key).lower() for x in others for key in keys_of(x.hint)}
    # A key stands for itself where it can mean nothing else, as "Wood" does among goods.
    alone = item_of(field.hint) is int and taken.isdisjoint(worded(key).lower() for key in keys)
    facts = []
    for key in keys:
        word = worded(key)
        title = word[:1].upper() + word[1:] if alone else f"{field.title}: {word}"
        values = [_read(own[key], look) if seen else UNSEEN for seen, own in held]
        folded = len(keys) > _MOST_IN_LINE or not alone
        facts.append(Fact(title, values, group=field.title if folded else ""))
    return facts


def _is_seen(state: Any, holder: Any, field: Declared, look: Look) -> bool:
    if look.viewers is None or field.field not in hidden_fields(type(state)):
        return True
    index = 0 if holder is state else holder._index * _width(field.hint)
    return any(sees(state, viewer, field.field, index) for viewer in look.viewers)


def _shown(state: Any, holder: Any, field: Declared, look: Look) -> int | str:
    seen = _is_seen(state, holder, field, look)
    return _read(getattr(holder, field.name), look) if seen else UNSEEN


def _width(hint: Any) -> int:
    """How many of the stored items are one holder's."""
    return len(keys_of(hint)) * _width(item_of(hint)) if keys_of(hint) else 1


def _read(value: Any, look: Look) -> int | str:
    if isinstance(value, Keyed):
        return ", ".join(
            f"{worded(key)} ({_read(x, look)})"
            if isinstance(x, Keyed | Lineup | list | Record | Handle)
            else f"{worded(key)} {_read(x, look)}"
            for key, x in value.items()
        )
    if isinstance(value, Lineup):
        return worded(list(value) or None)
    if isinstance(value, PlayingCard):
        return str(value.name) if _is_known(value, look) else "a card"
    return value if type(value) is int else unveiled(worded(value), 0)


def _is_known(card: PlayingCard, look: Look) -> bool:
    """With all hands open, a deck still shows only what someone has seen."""
    if look.viewers is None and card.zone._site.lay != Lay.DECK:
        return True
    seats, watchers = card._state.seats, card.zone._site.watchers
    if look.viewers is not None and not look.viewers:  # Nobody holds the screen.
        return all(watchers >> x.seat & 1 and card.is_known_to(x) for x in seats)
    return any(look.shows(x.seat) and card.is_known_to(x) for x in seats)


def zone_tray(
    zone: Zone,
    look: Look,
    title: str = "",
    face: Callable[[PlayingCard], Card] | None = None,
    order: Callable[[PlayingCard], Any] | None = None,
) -> Tray:
    """The cards of a zone that the viewers know, ready to click. `face` draws one your own way."""
    site, known = zone._site, [card for card in zone if _is_known(card, look)]
    owner = zone.owner and zone.owner.seat
    title = title or (f"{who(owner)}: {site.title}" if zone.owner else site.title)

    def drawn(card: PlayingCard, copies: int = 1) -> Card:
        shown = (face or _plain_face)(card)
        name = shown.title + ("" if copies > 1 else _depth_of(card, known))
        return dataclasses.replace(
            shown, title=name, key=shown.key or card_key(card), copies=copies
        )

    if site.lay == Lay.ROW and not site.watchers and not order:
        backs = [drawn(x) if x in known else Card(UNSEEN, key=card_key(x)) for x in zone]
        return Tray(title, backs, 0, owner, _lay_of(zone))
    # The order of a hand would tell when each card came.
    if order or site.lay == Lay.HAND:
        known.sort(key=order)
    elif site.lay == Lay.DECK:
        known.reverse()
    copies = collections.Counter(card.name for card in known)
    if len(known) <= SPREAD:
        cards = [drawn(card) for card in known]
    else:
        cards = [drawn(x, copies[x.name]) for x in {card.name: card for card in known}.values()]
    return Tray(title, cards, len(zone) - len(known), owner, _lay_of(zone))


def _lay_of(zone: Zone) -> str:
    """The discards that a deck is made from lie in a stack too."""
    sites = zone._state._sites
    if any(x.lay == Lay.DECK and x.refill >= 0 and sites[x.refill] == zone._site for x in sites):
        return "deck"
    return "" if zone._site.lay == Lay.ROW else zone._site.lay.name.lower()


def _depth_of(card: PlayingCard, known: list[PlayingCard]) -> str:
    """A known card under an unknown one would otherwise seem to be the deck's next."""
    if card.zone._site.lay != Lay.DECK:
        return ""
    place = card.zone[::-1].index(card)
    if all(x in known for x in card.zone[::-1][:place]):
        return ""
    return " (bottom)" if place == len(card.zone) - 1 else f" (card {place + 1})"


def _plain_face(card: PlayingCard) -> Card:
    return face_of(card.sheet_row, rules_of(card._state).cards)


def _draw_on_squares(scene: Scene, state: Any, field: Declared, look: Look) -> None:
    kinds = kinds_in(field.hint)
    for square in state.board:
        cell, value = square.cell, getattr(square, field.name)
        if not _is_seen(state, square, field, look):
            scene.write(scene.at(cell), UNSEEN)
        elif isinstance(value, Pieces):
            _draw_pieces(scene, cell, field, value)
        elif isinstance(value, Zone):
            names = [str(x.name) if _is_known(x, look) else "a card" for x in reversed(value)]
            scene.hover[cell] += [", ".join(names)] if names else []
        elif isinstance(value, Player):
            scene.piece(scene.at(cell), value.seat)
            scene.hover[cell].append(f"{field.title}: {value}")
        elif kinds and value != "":
            scene.fills.setdefault(cell, _kind_color(kinds.index(value)))
            scene.hover[cell].append(f"{field.title}: {worded(value)}")
        elif any(value.values()) if isinstance(value, Keyed) else value:
            text = _shown(state, square, field, look)
            if field.hint not in (int, bool):
                scene.write(scene.at(cell, 0, 0.35), str(text), max(0.22, scene.legible))
            scene.hover[cell].append(f"{field.title}: {text}")
    scene.legend += [(_kind_color(n), worded(kind)) for n, kind in enumerate(kinds) if kind != ""]


def count_colors(state: Any) -> list[tuple[Declared, str]]:
    """Each number or switch of a square, with the colour of its markers."""
    fields = [x for x in state._fields if x.where == Where.SQUARE and x.hint in (int, bool)]
    return [
        (field, GREY if field.hint is bool else _COUNT_COLORS[place % len(_COUNT_COLORS)])
        for place, field in enumerate(fields)
    ]


def _draw_counts(scene: Scene, state: Any, look: Look) -> None:
    """Each number or switch of a square has its own place along the top. A switch shades it."""
    fields = count_colors(state)
    for place, (field, color) in enumerate(fields):
        is_switch = field.hint is bool
        width = min(max(0.3, 1.3 * scene.legible), 0.45, 0.9 / len(fields))
        scene.legend.append((color, field.title))
        for square in state.board:
            if (value := getattr(square, field.name)) and _is_seen(state, square, field, look):
                at = scene.at(square.cell, (place - (len(fields) - 1) / 2) * width, -0.27)
                text = field.title[:1] if is_switch else str(value)
                size = max(scene.legible, width * min(0.6, 1.2 / len(text)))
                scene.token(at, "square", color, text, 0.95 * width, text_size=size)
                if is_switch:
                    scene.fills.setdefault(square.cell, tint(color, 0.35))


def _kind_color(place: int) -> str:
    return tint(KIND_COLORS[place % len(KIND_COLORS)], 0.35)


def _draw_pieces(scene: Scene, cell: int, field: Declared, pieces: Pieces) -> None:
    owners = pieces.owners
    for place, owner in enumerate(owners):
        size = min(0.6, 0.9 / len(owners))
        at = scene.at(cell, (place - (len(owners) - 1) / 2) * size, 0.05)
        scene.piece(at, owner.seat, str(pieces[owner]), size)
        scene.hover[cell].append(f"{field.title} of {owner}: {pieces[owner]}")


def _draw_stacks(scene: Scene, state: Any, look: Look) -> None:
    """The top card of a square, by its number or its first letters, on any piece that is there."""
    fields = [field for field in state._fields if field.where == Where.SQUARE]
    for field in (x for x in fields if x.is_zone):
        for square in (x for x in state.board if getattr(x, field.name)):
            top, text = getattr(square, field.name).top, UNSEEN
            if _is_known(top, look):
                face = _plain_face(top)
                number = re.search(r"-?\d+", face.corner)
                text = number[0] if number else face.corner or face.title[:2]
            owners = [
                getattr(square, x.name)
                for x in fields
                if x.link is Player and getattr(square, x.name) and _is_seen(state, square, x, look)
            ]
            ink = ink_on(PLAYER_COLORS[owners[-1].seat]) if owners else INK
            scene.write(scene.at(square.cell), text, max(0.4, scene.legible), ink)


def _draw_figures(scene: Scene, state: Any, look: Look) -> None:
    """A figure has the colour of the first player among its fields."""
    own = [field for field in state._fields if field.where == Where.FIGURE]
    for figure in (x.figure for x in state.board if state._most_figures and x.figure):
        cell, seen = figure.square.cell, [x for x in own if _is_seen(state, figure, x, look)]
        owner = next((getattr(figure, x.name) for x in seen if x.link is Player), None)
        color = PLAYER_COLORS[owner.seat] if owner else "#555555"
        scene.token(scene.at(cell), "circle", color, str(figure)[:1])
        scene.hover[cell] += [f"{x.title}: {_shown(state, figure, x, look)}" for x in own]


def _draw_pawns(scene: Scene, state: Any, look: Look) -> None:
    """A field that holds a square is a piece that stands there."""
    for field in state._fields:
        holders = {Where.SEAT: state.seats, Where.TABLE: [state]}.get(field.where, ())
        for holder in holders if field.link is not None and hasattr(field.link, "cell") else ():
            if (square := getattr(holder, field.name)) and _is_seen(state, holder, field, look):
                seat, size = getattr(holder, "seat", None), min(0.4, 0.9 / state.players)
                if seat is None:
                    color, shape, across, size = "#555555", "triangle", 0, 0.45
                else:
                    color, shape = PLAYER_COLORS[seat], PLAYER_SHAPES[seat]
                    across = (seat - (state.players - 1) / 2) * size
                at = scene.at(square.cell, across, 0.25)
                scene.token(at, shape, color, size=0.9 * size, level=3)
                whose = "" if seat is None else f" of {holder}"
                scene.hover[square.cell].append(field.title + whose)
