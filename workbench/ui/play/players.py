"""Who sits where, how each stands, and the cards on the table."""

from collections.abc import Sequence

import htpy as h

from workbench.documents.html import on_click
from workbench.draw import Card, Tray
from workbench.draw.palette import CLEAR, GREY, css
from workbench.engine.bots.seats import bot_names
from workbench.errors import WorkbenchError

from ..widgets.elements import field, select, sign, soft, spaced
from ..widgets.live_html import LiveHtml
from .controller import Play

PERSON = "person"
_LONGEST_NAME, _ROOMY_SEATS = 60, 4


class PlayersPanel(LiveHtml):
    """With `seating` off, names and seats are shown but cannot be changed."""

    def __init__(self, play: Play, seating: bool = True) -> None:
        self.play, self.session, self.seating = play, play.session, seating
        super().__init__(name=self.session.safely(self.rename), seat=self.session.safely(self.seat))
        self.session.watch(self.paint, "match")

    def rename(self, player: int, name: str) -> None:
        if not 0 < len(name.strip()) <= _LONGEST_NAME:
            raise WorkbenchError(f"A name has 1 to {_LONGEST_NAME} letters.")
        self.session.match.names[player] = name.strip()
        self.session.changed("match")

    def seat(self, player: int, who: str) -> None:
        if who == PERSON:
            self.session.people.add(player)
        else:
            self.session.people.discard(player)
            self.session.match.bots[player] = who
        self.session.changed("match")

    def paint(self) -> None:
        match = self.session.match
        seats = range(match.rules.players)
        rows: list[tuple[str, str, Sequence[h.Node]]]
        rows = [("", "", [sign(self.session.game, player) for player in seats])]
        if self.seating:
            rows.append(("Name", "", [self._name(player) for player in seats]))
            rows.append(("Played by", "", [self._seat(player) for player in seats]))
        else:
            rows.append(("", "", match.names))
        if (sides := match.rules.sides).kind == "team":
            teams = [str(side + 1) for side in sides.of_seat]
            rows.append(("Team", "Its members win or lose together.", teams))
        elif sides.together and len(seats) > 1:
            rows.append(("Team", "The table wins or loses as one.", ["all" for _ in seats]))
        for fact in self.session.scene.facts:
            values = [match.named(str(value)) for value in fact.values]
            rows.append((fact.title, fact.help, values))
        deciding = None if match.over else match.player - 1
        lines = [
            h.tr[
                h.td(".wb-soft", title=f"{title}. {tip}")[title],
                [h.td(class_={"wb-deciding": n == deciding})[x] for n, x in enumerate(cells)],
            ]
            for title, tip, cells in rows
        ]
        self.html = h.table(class_=["wb-players", {"wb-crowded": len(seats) > _ROOMY_SEATS}])[lines]

    def _name(self, player: int) -> h.Node:
        name = self.session.match.names[player]
        return field(name, "name", player, aria_label=f"Name of player {player + 1}", title=name)

    def _seat(self, player: int) -> h.Node:
        bot, label = self.session.match.bots[player], f"Seat of player {player + 1}"
        names = dict.fromkeys([PERSON, *bot_names(self.session.game), bot])
        chosen = PERSON if player in self.session.people else bot
        return select(zip(names, names), chosen, "seat", player, aria_label=label)


class CardsPanel(LiveHtml):
    """Hands and other trays. Those with a card to choose come first."""

    def __init__(self, play: Play) -> None:
        self.play, self.session = play, play.session
        super().__init__(card=self.session.safely(lambda key: play.point(card=key)))
        self.session.watch(self.paint, "match")

    def paint(self) -> None:
        legal = {key for choice in self.play.offered for key in choice.card_keys}
        deciding = self.session.match.player - 1
        trays = [tray for tray in self.session.scene.trays if tray.cards or tray.face_down]
        trays.sort(
            key=lambda tray: (legal.isdisjoint(x.key for x in tray.cards), tray.player != deciding)
        )
        self.html = [self._tray(tray, legal) for tray in trays]

    def _tray(self, tray: Tray, legal: set[str]) -> h.Node:
        hidden = soft(f"{tray.face_down} face down" * bool(tray.face_down))
        title = sign(self.session.game, tray.player), self.session.match.named(tray.title), hidden
        cards = [self._card(card, card.key in legal) for card in tray.cards]
        return h.h4[spaced(*title)], h.div(".wb-cards")[cards]

    def _card(self, card: Card, legal: bool) -> h.Node:
        named = self.session.match.named
        tag, click = (h.button, on_click("card", card.key)) if card.key else (h.span, {})
        edge = f"border-left-color:{css(GREY if card.color == CLEAR else card.color)}"
        face = spaced(card.corner and h.b[named(card.corner)], named(card.title))
        kinds = ["wb-card", legal and "wb-legal"]
        return tag(click, class_=kinds, style=edge, title=named(card.help))[face]
