"""The part of a position that is not on the board: hands, scores, whose turn it is."""

import re
from collections.abc import Callable
from typing import Any

from workbench.files.position_editor import Editor, FormField, card_names, parts_of
from workbench.ui.core.session import Session
from workbench.ui.widgets.parts import LiveHtml, field, on_change, on_click, select, sign, text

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
        heads = "".join(
            f"<td>{sign(self.session.game, seat)} {text(match.names[seat])}</td>" for seat in seats
        )
        each: list[str] = []
        hands: list[str] = []
        rest: list[str] = []
        for place, part in enumerate(self.parts):
            found = values[part]
            if part.each_player and part.kind != "cards":
                cells = (f"<td>{self._input(place, seat, found[seat])}</td>" for seat in seats)
                each.append(self._row(part, "", "".join(cells)))
                continue
            for seat, value in enumerate(found):
                cell = f'<td colspan="{len(seats)}">{self._input(place, seat, value)}</td>'
                row = self._row(part, f" {sign(self.session.game, seat)}" * part.each_player, cell)
                (hands if part.each_player else rest).append(row)
        rows = [f"<tr><td></td>{heads}</tr>"] * bool(each) + each + hands + rest
        self.html = (
            f'<table class="wb-form">{"".join(rows)}</table><details><summary>The whole position '
            'as text</summary><textarea class="wb-code" rows="12" aria-label="Position as text" '
            f'spellcheck="false" {on_change("type")}>{text(editor.text)}</textarea></details>'
        )

    def _type(self, typed: str) -> None:
        self._editor().retype(typed)
        self.session.changed("match")

    def _cards(self, place: int, player: int) -> list[str]:
        part = self.parts[place]
        return list(self._editor().values([part])[part][player] or ())

    def _row(self, part: FormField, mark: str, cells: str) -> str:
        return f'<tr><td title="{text(part.help)}">{text(part.title)}{mark}</td>{cells}</tr>'

    def _input(self, place: int, player: int, value: Any) -> str:
        part = self.parts[place]
        title = text(part.title + f" of player {player + 1}" * part.each_player)
        attributes = f'aria-label="{title}" {on_change("set", place, player)}'
        if part.kind == "cards":
            return self._pile(place, player, value or [], title)
        if part.kind == "choice":
            return select(((str(option), option) for option in part.options), value, attributes)
        if part.kind == "switch":
            return f'<input type="checkbox" {attributes}{" checked" * bool(value)}>'
        shown = ", ".join(map(str, value)) if isinstance(value, list) else value
        return field("" if shown is None else shown, attributes)

    def _pile(self, place: int, player: int, cards: list[str], title: str) -> str:
        chips = "".join(
            f'<button class="wb-card" title="Take it back" {on_click("take", place, player, n)}>'
            f"{text(card)} ×</button>"
            for n, card in enumerate(cards[:_CARDS_SHOWN])
        )
        if (more := len(cards) - _CARDS_SHOWN) > 0:
            chips += f'<span class="wb-soft">and {more} more</span>'
        if len(cards) > 1:
            chips += (
                f'<button class="wb-link" {on_click("take", place, player, None)}>Clear</button>'
            )
        names = [(name, name) for name in sorted(card_names(self.session.match.rules))]
        attributes = f'aria-label="Add to {title}" {on_change("add", place, player)}'
        return (
            f'<div class="wb-cards">{select([("Add…", ""), *names], "", attributes)}{chips}</div>'
        )
