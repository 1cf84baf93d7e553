"""Who sits where, how each stands, and the cards on the table."""

from workbench.draw import Card, Tray
from workbench.draw.palette import CLEAR, GREY, css
from workbench.engine.bots.seats import bot_names
from workbench.errors import WorkbenchError
from workbench.ui.widgets.parts import LiveHtml, on_change, on_click, select, sign, text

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
        rows = [("", "", [sign(self.session.game, player) for player in seats])]
        if self.seating:
            rows.append(("Name", "", [self._name(player) for player in seats]))
            rows.append(("Played by", "", [self._seat(player) for player in seats]))
        else:
            rows.append(("", "", [text(name) for name in match.names]))
        for fact in self.session.scene.facts:
            values = [text(match.named(str(value))) for value in fact.values]
            rows.append((fact.title, fact.help, values))
        deciding = None if match.over else match.player - 1
        lines = (
            f'<tr><td class="wb-soft" title="{text(title)}. {text(tip)}">{text(title)}</td>'
            + "".join(
                f'<td class="{"wb-deciding" * (player == deciding)}">{cell}</td>'
                for player, cell in enumerate(cells)
            )
            + "</tr>"
            for title, tip, cells in rows
        )
        crowded = " wb-crowded" * (len(seats) > _ROOMY_SEATS)
        self.html = f'<table class="wb-players{crowded}">{"".join(lines)}</table>'

    def _name(self, player: int) -> str:
        name, label = text(self.session.match.names[player]), f"Name of player {player + 1}"
        change = on_change("name", player)
        return f'<input aria-label="{label}" title="{name}" value="{name}" {change}>'

    def _seat(self, player: int) -> str:
        bot = self.session.match.bots[player]
        names = dict.fromkeys([PERSON, *bot_names(self.session.game), bot])
        chosen = PERSON if player in self.session.people else bot
        attributes = f'aria-label="Seat of player {player + 1}" {on_change("seat", player)}'
        return select(zip(names, names), chosen, attributes)


class CardsPanel(LiveHtml):
    """Hands and other trays. Those with a card to choose come first."""

    def __init__(self, play: Play) -> None:
        self.play, self.session = play, play.session
        super().__init__(card=self.session.safely(lambda key: play.point(card=key)))
        self.session.watch(self.paint, "match")

    def paint(self) -> None:
        legal = {choice.card for choice in self.play.offered} - {""}
        deciding = self.session.match.player - 1
        trays = [tray for tray in self.session.scene.trays if tray.cards or tray.face_down]
        trays.sort(
            key=lambda tray: (legal.isdisjoint(x.key for x in tray.cards), tray.player != deciding)
        )
        self.html = "".join(self._tray(tray, legal) for tray in trays)

    def _tray(self, tray: Tray, legal: set[str]) -> str:
        mark = "" if tray.player is None else f"{sign(self.session.game, tray.player)} "
        cards = "".join(self._card(card, card.key in legal) for card in tray.cards)
        hidden = f' <span class="wb-soft">{tray.face_down} face down</span>' * bool(tray.face_down)
        title = text(self.session.match.named(tray.title))
        return f'<h4>{mark}{title}{hidden}</h4><div class="wb-cards">{cards}</div>'

    def _card(self, card: Card, legal: bool) -> str:
        named = self.session.match.named
        tag, click = ("button", on_click("card", card.key)) if card.key else ("span", "")
        color = css(GREY if card.color == CLEAR else card.color)
        corner = f"<b>{text(named(card.corner))}</b> " * bool(card.corner)
        return (
            f'<{tag} class="wb-card{" wb-legal" * legal}" style="border-left-color:{color}" '
            f'title="{text(named(card.help))}" {click}>{corner}{text(named(card.title))}</{tag}>'
        )
