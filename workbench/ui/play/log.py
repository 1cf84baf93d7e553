"""The moves so far, newest first, with each event under its rule."""

import htpy as h

from workbench.engine.play import history
from workbench.engine.play.history import Move

from ..widgets.elements import action, link, rule_link, sign, spaced
from ..widgets.live_html import LiveHtml
from .controller import Play

_PAGE = 40


class LogPanel(LiveHtml):
    def __init__(self, play: Play) -> None:
        self.play, self.session = play, play.session
        self._moves: list[Move] = []
        self._length = _PAGE
        safely = self.session.safely
        super().__init__(
            rule=safely(self.session.show_rule), jump=safely(self._jump), more=safely(self._more)
        )
        self.session.watch(self.paint, "match")

    def paint(self) -> None:
        self._moves = history.moves(self.session.match.now.past())
        numbers = range(len(self._moves))[::-1]
        more = len(numbers) > self._length and link("Earlier moves", "more")
        self.html = h.div(".wb-log")[map(self._entry, numbers[: self._length]), more]

    def _entry(self, number: int) -> h.Node:
        move, session = self._moves[number], self.session
        named, viewers = session.match.named, session.look.viewers
        events = [
            h.div(".wb-event")[named(line), " ", rule_link(rule)]
            for rule, line in move.lines(viewers)
        ]
        notes = [h.p[h.i[moment.note]] for moment in move.moments if moment.note]
        quiet = move.player is not None and move.moments[-1].ends_move and not (events or notes)
        title = spaced(sign(session.game, move.player), named(move.title(viewers)))
        jump = action(title, "jump", number, class_="wb-title", title=f"Go to move {number}")
        return h.div(class_=["wb-move", quiet and "wb-quiet"])[jump, events, notes]

    def _jump(self, number: int) -> None:
        self.play.go_to(self._moves[number].moments[-1])

    def _more(self) -> None:
        self._length *= 3
        self.paint()
