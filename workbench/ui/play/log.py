"""The moves so far, newest first, with each event under its rule."""

from workbench.engine.play import history
from workbench.engine.play.history import Move
from workbench.ui.widgets.parts import LiveHtml, on_click, rule_link, sign, text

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
        entries = "".join(map(self._entry, numbers[: self._length]))
        if len(numbers) > self._length:
            entries += f'<button class="wb-link" {on_click("more")}>Earlier moves</button>'
        self.html = f'<div class="wb-log">{entries}</div>'

    def _entry(self, number: int) -> str:
        move, named, viewers = (
            self._moves[number],
            self.session.match.named,
            self.session.look.viewers,
        )
        mark = "" if move.player is None else f"{sign(self.session.game, move.player)} "
        events = "".join(
            f'<div class="wb-event">{text(named(line))} {rule_link(rule)}</div>'
            for rule, line in move.lines(viewers)
        )
        notes = "".join(f"<p><i>{text(x.note)}</i></p>" for x in move.moments if x.note)
        quiet = move.player is not None and move.moments[-1].ends_move and not (events or notes)
        return (
            f'<div class="wb-move{" wb-quiet" * quiet}">'
            f'<button class="wb-title" title="Go to move {number}" '
            f"{on_click('jump', number)}>{mark}{text(named(move.title(viewers)))}</button>"
            f"{events}{notes}</div>"
        )

    def _jump(self, number: int) -> None:
        self.play.go_to(self._moves[number].moments[-1])

    def _more(self) -> None:
        self._length *= 3
        self.paint()
