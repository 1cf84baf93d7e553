"""The seats: how each player stands, and who plays them."""

import dataclasses
import functools
from collections.abc import Sequence

import htpy as h
from markupsafe import Markup

from workbench.documents.html import render
from workbench.engine.bots.seats import bot_about, bot_names, bot_title
from workbench.errors import WorkbenchError
from workbench.kit import Game
from workbench.screen.components import entry, field, labelled
from workbench.screen.live_html import LiveHtml
from workbench.screen.table.seats import Seated, seats

from .controller import Play
from .seating import Trays, players

PERSON = "person"
_LONGEST_NAME = 60


def checked_name(name: str, player: int, names: Sequence[str]) -> str:
    if not 0 < len(name := name.strip()) <= _LONGEST_NAME:
        raise WorkbenchError(f"A name has 1 to {_LONGEST_NAME} letters.")
    if any(x.casefold() == name.casefold() for n, x in enumerate(names) if n != player):
        raise WorkbenchError(f"Another player is already called {name}.")
    return name


class PlayersPanel(LiveHtml):
    """With `seating` off, names and seats are shown but cannot be changed."""

    def __init__(self, play: Play, seating: bool = True) -> None:
        self.play, self.session, self.seating = play, play.session, seating
        safely = self.session.safely
        super().__init__(
            name=safely(self.rename),
            seat=safely(self.seat),
            card=safely(lambda key: play.point(card=key)),
        )
        self.classes = "wb-column wb-fill wb-seats"
        self.session.watch(self.paint, "match")

    def rename(self, player: int, name: str) -> None:
        names = self.session.match.names
        names[player] = checked_name(name, player, names)
        self.session.changed("match")

    def seat(self, player: int, who: str) -> None:
        if who == PERSON:
            self.session.people.add(player)
        else:
            self.session.people.discard(player)
            self.session.match.bots[player] = who
        self.session.changed("match")

    def paint(self) -> None:
        session, match, table = self.session, self.session.match, players(self.session)
        facts = [
            dataclasses.replace(
                fact,
                title=match.named(fact.title),
                values=[match.named(x) if isinstance(x, str) else x for x in fact.values],
            )
            for fact in session.scene.facts
        ]
        scored = (x for x in facts if session.game.score and x.title == session.game.score_title)
        score, trays = next(scored, None), Trays.of(self.play).at_seats
        places = [
            Seated(
                who, self._role(who.seat), self._status(who.seat),
                not match.over and match.player - 1 == who.seat, score, session.scene.goal,
                [x for x in facts if x is not score], [x for x in trays if x.player == who.seat],
                self.seating and self._seating(who.seat),
            )
            for who in table
        ]  # fmt: skip
        self.html = seats(places)

    def _role(self, player: int) -> str:
        session = self.session
        if player in session.people:
            return "You" if self.play.seated == [player] and not session.home else "Person"
        return bot_title(session.game, session.match.bots[player]) if self.seating else "Bot"

    def _status(self, player: int) -> str:
        match, sides = self.session.match, self.session.match.rules.sides
        if match.over and player + 1 in match.winners:
            return "Winner"
        if sides.together and match.rules.players > 1:
            return "Together"
        return f"Team {sides.of_seat[player] + 1}" if sides.kind == "team" else ""

    def _seating(self, player: int) -> h.Node:
        match, person = self.session.match, player in self.session.people
        name = field(match.names[player], "name", player, aria_label=f"Name of player {player + 1}")
        sitters = _sitters(self.session.game, player, match.bots[player], person)
        return labelled("Name", name), h.h4["Played by"], sitters


@functools.lru_cache(64)
def _sitters(game: Game, player: int, bot: str, person: bool) -> Markup:
    chosen = PERSON if person else bot
    bots = [
        entry(bot_title(game, x), "seat", player, x, chosen=x == chosen, about=bot_about(game, x))
        for x in dict.fromkeys([*bot_names(game), bot])
    ]
    return Markup(render([entry("A person", "seat", player, PERSON, chosen=person), bots]))
