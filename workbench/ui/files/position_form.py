"""The part of a position that is not on the board: hands, scores, whose turn it is."""

import re
from collections.abc import Callable
from typing import Any

import htpy as h

from workbench.documents.html import on_change
from workbench.files.position_editor import Editor, FormField, card_names, parts_of
from workbench.screen.components import action, checkbox, field, link, select, sign, soft, spaced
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
        each, hands, rest = list[h.Node](), list[h.Node](), list[h.Node]()
        for place, part in enumerate(self.parts):
            found = values[part]
            if part.each_player and part.kind != "cards":
                each.append(_row(part, [h.td[self._input(place, n, found[n])] for n in seats]))
                continue
            for seat, value in enumerate(found):
                cell = h.td(colspan=len(seats))[self._input(place, seat, value)]
                line = _row(part, cell, part.each_player and signs[seat])
                (hands if part.each_player else rest).append(line)
        heads = h.tr[h.td, [h.td[spaced(*pair)] for pair in zip(signs, match.names)]]
        typed = h.textarea(
            ".wb-code",
            on_change("type"),
            rows=12,
            aria_label="Position as text",
            spellcheck="false",
        )
        self.html = [
            h.table(".wb-form")[each and heads, each, hands, rest],
            h.details[h.summary["The whole position as text"], typed[editor.text]],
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
            return select(((str(x), x) for x in part.options), value, *call, aria_label=title)
        if part.kind == "switch":
            return checkbox(value, *call, aria_label=title)
        shown = ", ".join(map(str, value)) if isinstance(value, list) else value
        return field("" if shown is None else shown, *call, aria_label=title)

    def _pile(self, place: int, player: int, cards: list[str], title: str) -> h.Node:
        names = [("Add…", ""), *((x, x) for x in sorted(card_names(self.session.match.rules)))]
        chips = [
            action(f"{card} ×", "take", place, player, n, class_="wb-card", title="Take it back")
            for n, card in enumerate(cards[:_CARDS_SHOWN])
        ]
        return h.div(".wb-cards")[
            select(names, "", "add", place, player, aria_label=f"Add to {title}"),
            chips,
            len(cards) > _CARDS_SHOWN and soft(f"and {len(cards) - _CARDS_SHOWN} more"),
            len(cards) > 1 and link("Clear", "take", place, player, None),
        ]


def _row(part: FormField, cells: h.Node, mark: h.Node = None) -> h.Node:
    return h.tr[h.td(title=part.help)[spaced(part.title, mark)], cells]
