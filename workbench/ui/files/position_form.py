"""The part of a position that is not on the board: hands, scores, whose turn it is."""

import re
from collections.abc import Callable
from typing import Any

import htpy as h

from workbench.documents.html import on_change
from workbench.files.position_editor import Editor, card_names, parts_of
from workbench.kit.parameters import readable
from workbench.screen.components import (
    action,
    checkbox,
    field,
    fold,
    labelled,
    link,
    select,
    sign,
    soft,
    spaced,
)
from workbench.screen.live_html import LiveHtml

from ..core.session import Session

_CARDS_SHOWN = 14


class PositionForm(LiveHtml):
    def __init__(self, session: Session, editor: Callable[[], Editor]) -> None:
        self.session, self._editor = session, editor
        self.parts = parts_of(session.rules.baseline())
        safely = session.safely
        super().__init__(
            set=safely(self.set),
            add=safely(self.add),
            take=safely(self.take),
            type=safely(self._type),
        )

    def set(self, place: int, player: int, value: Any) -> None:
        part = self.parts[place]
        if part.kind == "numbers":
            value = re.findall(r"[^\s,;]+", value)
        elif part.kind == "choice":
            value = next(option for option in part.options if str(option) == value)
        elif value == "":
            value = 0 if part.each_player else None
        self._editor().set(part, player, value)
        self.session.changed("match")

    def add(self, place: int, player: int, card: str) -> None:
        if card:
            self.set(place, player, [*self._cards(place, player), card])

    def take(self, place: int, player: int, card: int | None) -> None:
        """Take one card back, or all of them."""
        cards = enumerate(self._cards(place, player))
        self.set(place, player, [name for n, name in cards if card not in (None, n)])

    def paint(self) -> None:
        editor, match = self._editor(), self.session.match
        values, seats = editor.values(self.parts), range(match.rules.players)
        signs = [sign(self.session.game, seat) for seat in seats]
        each, hands, piles, rest, technical = (list[h.Node]() for _ in range(5))
        for place, part in enumerate(self.parts):
            inputs = [self._input(place, seat, value) for seat, value in enumerate(values[part])]
            title = h.span(title=part.help or None)[part.title]
            if part.kind == "cards" and part.each_player:
                owned = zip(signs, match.names, inputs)
                hands += [h.h4[title], [_titled(spaced(s, name), x) for s, name, x in owned]]
            elif part.kind == "cards":
                piles += [h.h4[title], part.help and h.small(".wb-soft")[part.help], inputs]
            elif part.each_player:
                each.append(h.tr[h.td[title], [h.td[x] for x in inputs[: len(seats)]]])
            else:
                coded = part.name == "decision"  # It is a name from the rules' code.
                (technical if coded else rest).append(
                    h.div(title=part.help or None)[labelled(part.title, inputs)]
                )
        heads = h.tr[h.td, [h.th[spaced(*pair)] for pair in zip(signs, match.names)]]
        typed = h.textarea(
            ".wb-code",
            on_change("type"),
            rows=12,
            aria_label="Position as text",
            spellcheck="false",
        )
        self.html = [
            each and h.section(".wb-part")[h.h4["The players"], h.table(".wb-form")[heads, each]],
            [h.section(".wb-part")[cards] for cards in (hands, piles) if cards],
            rest and h.section(".wb-part")[h.h4["Where play stands"], h.div(".wb-grid")[rest]],
            fold("The whole position as text", typed[editor.text], technical),
        ]

    def _type(self, typed: str) -> None:
        self._editor().retype(typed)
        self.session.changed("match")

    def _cards(self, place: int, player: int) -> list[str]:
        part = self.parts[place]
        return list(self._editor().values([part])[part][player] or ())

    def _input(self, place: int, player: int, value: Any) -> h.Node:
        part, call = self.parts[place], ("set", place, player)
        title = part.title + f" of player {player + 1}" * part.each_player
        if part.kind == "cards":
            return self._pile(place, player, value or [], title)
        if part.kind == "choice":
            return select(
                ((readable(str(x)), x) for x in part.options), value, *call, aria_label=title
            )
        if part.kind == "switch":
            return checkbox(value, *call, aria_label=title)
        shown = ", ".join(map(str, value)) if isinstance(value, list) else value
        return field("" if shown is None else shown, *call, aria_label=title)

    def _pile(self, place: int, player: int, cards: list[str], title: str) -> h.Node:
        names = [
            ("Add a card…", ""),
            *((x, x) for x in sorted(card_names(self.session.match.rules))),
        ]
        chips = [
            action(f"{card} ×", "take", place, player, n, aria_label=f"Take back {card}")
            for n, card in enumerate(cards[:_CARDS_SHOWN])
        ]
        return h.div(".wb-chips.wb-listed")[
            chips,
            len(cards) > _CARDS_SHOWN and soft(f"and {len(cards) - _CARDS_SHOWN} more"),
            select(names, "", "add", place, player, aria_label=f"Add to {title}"),
            len(cards) > 1 and link("Clear", "take", place, player, None),
        ]


def _titled(title: h.Node, contents: h.Node) -> h.Node:
    return h.div(".wb-titled")[h.span[title], contents]
