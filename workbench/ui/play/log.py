"""The log by turns, and the news of the last moves."""

import dataclasses
import itertools
import re

from workbench.engine.play import history
from workbench.engine.play.history import Moment, Move, turn_of
from workbench.kit import NONE, who
from workbench.kit.narration import Event
from workbench.screen.live_html import LiveHtml
from workbench.screen.table.log import Announcement, LogLine, LogTurn, announcements, log
from workbench.screen.table.seats import Who

from .controller import Play
from .seating import players

_PAGE = 40
_MOST_NEWS = 2
When = tuple[int, int, int]
"""The round, the turn, and whose turn it is."""


class LogPanel(LiveHtml):
    tip = "Go to this move"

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
        first = max(0, len(self._moves) - self._length)
        while first and _turn(self._moves[first]) == _turn(self._moves[first - 1]) != 0:
            first -= 1
        table, gains = players(self.session), self._gains(first)
        lines = (x for n in range(first, len(self._moves)) for x in self._lines(n, table))
        made = [(_turn(x), x.player) for x in self._moves[first:] if x.moments[0].decision]
        shared = {turn for turn, by in made} - {turn for turn, by in made if by is not None}
        turns = [
            LogTurn(
                turn, round, None if seat == NONE or turn in shared else table[seat],
                gains.get(turn, ""),
                tuple(line for _, line in of_turn),
            )
            for (round, turn, seat), of_turn in itertools.groupby(lines, lambda pair: pair[0])
        ]  # fmt: skip
        self.html = log(turns[::-1], more=first > 0)

    def _lines(self, number: int, table: list[Who]) -> list[tuple[When, LogLine]]:
        """A move's last events may belong to the next turn, as that player's draw does."""
        move, match, viewers = self._moves[number], self.session.match, self.session.look.viewers
        first, lines = move.moments[0], list[tuple[When, LogLine]]()
        begun = when = turn_of(first.parent.state) if first.parent else (0, 0, NONE)
        if first.position:
            begun = turn_of(first.state)
        for event in (event for moment in move.moments for event in moment.events):
            when = begun if first.position else event.turn or when
            if text := match.named(history.told(event, viewers)):
                said = LogLine("event" if event.points is None else "points", text, event.rule)
                lines.append((when, said))
        own = [line for at, line in lines if at == begun]
        title = match.named(move.title(viewers))
        if first.position or not first.parent:
            title = "A position is set up." if first.position else "" if own else "The game begins."
        if own and (not title or (own[0].kind == "event" and _retells(own, title))):
            lines[0] = begun, dataclasses.replace(own[0], number=number, tip=self.tip)
        else:
            by = None if move.player in (None, begun[2]) else table[move.player or 0]
            own.insert(0, LogLine("move", title, who=by, number=number, tip=self.tip))
            lines.insert(0, (begun, own[0]))
        notes = [(begun, LogLine("note", x.note)) for x in move.moments if x.note]
        return [*lines[: len(own)], *notes, *lines[len(own) :]]

    def _gains(self, first: int) -> dict[int, str]:
        """By turn, what its player scored. One step that spans more turns is put to none."""
        game, gains = self.session.game, dict[int, int]()
        steps = (x for move in self._moves[first:] for x in move.moments if x.decision)
        for moment in steps if game.score else ():
            assert moment.parent
            _, turn, seat = turn_of(moment.parent.state)
            if seat != NONE and moment.state.turns <= turn + 1:
                gains[turn] = gains.get(turn, 0) + moment.scores[seat] - moment.parent.scores[seat]
        unit = f" {game.score_title}" * (game.score_title != "Score")
        return {turn: f"{gain:+}{unit}" for turn, gain in gains.items() if gain}

    def _jump(self, number: int) -> None:
        self.play.go_to(self._moves[min(number, len(self._moves) - 1)].moments[-1])

    def _more(self) -> None:
        self._length *= 3
        self.paint()


def _retells(lines: list[LogLine], title: str) -> bool:
    """Whether a move's own lines name what was chosen, so that its title would only repeat them."""
    said = " ".join(line.text for line in lines if line.kind == "event").casefold()
    # A bare number needs its word too: "row 4" does not retell "Column 4".
    chosen = re.search(r"(\(.*\)|\S+ \d+|\S*)$", title.rpartition(" → ")[2].casefold())
    return bool(chosen and re.search(rf"(?<!\w){re.escape(chosen[0])}(?!\d)", said))


def _turn(move: Move) -> int:
    return (move.moments[0].parent or move.moments[0]).state.turns


class NewsPanel(LiveHtml):
    """The end of the game, and what the game announces of the moves since the viewer's last turn.

    In a game that lists no rules to announce, it is what others' moves did to the viewer.
    """

    def __init__(self, play: Play) -> None:
        self.play, self.session = play, play.session
        super().__init__()
        self.session.watch(self.paint, "match")

    def paint(self) -> None:
        match, viewers = self.session.match, self.session.look.viewers
        events = [event for moment in self._recent() for event in self._notable(moment)]
        news = []
        for rule, run in itertools.groupby(events, lambda event: event.rule):
            if lines := [match.named(text) for x in run if (text := history.told(x, viewers))]:
                news.append(Announcement(rule, lines))
        me = match.names[self.play.seated[0]] if len(self.play.seated) == 1 else ""
        weightiest = sorted(news, key=lambda x: any(me in line for line in x.lines))[-_MOST_NEWS:]
        news = [x for x in news if any(x is kept for kept in weightiest)]
        if match.over:
            pairs = zip(match.names, match.scores) if self.session.game.score else ()
            scores = ", ".join(f"{name} {x}" for name, x in sorted(pairs, key=lambda x: -x[1]))
            lines = [f"{self.session.game.score_title}: {scores}."] * bool(scores)
            news[:-1] = [Announcement(self.play.result, lines, "good")]
        self.html = announcements(news)

    def _recent(self) -> list[Moment]:
        """Back to the viewer's last whole move, and at most a round."""
        now, recent = self.session.match.now, list[Moment]()
        for move in reversed(history.moves(now.past())):
            if _turn(move) < now.state.turns - now.rules.players or move.moments[0].position:
                break
            recent[:0] = [moment for moment in move.moments if moment.decision]
            made = {moment.decision.player for moment in move.moments if moment.decision}
            if move.moments[-1].ends_move and made & set(self.play.seated):
                break
        return recent

    def _notable(self, moment: Moment) -> list[Event]:
        if announced := self.session.game.announces:
            return [event for event in moment.events if event.rule in announced]
        me = self.play.viewer
        if me is None or not self.play.seated or (moment.decision and moment.decision.player == me):
            return []
        in_others_turns = (x for x in moment.events if x.rule and x.turn and x.turn[2] != me)
        return [x for x in in_others_turns if who(me) in history.told(x, self.session.look.viewers)]
