"""A player's comments on moves. Each is the note of one of that move's moments."""

from collections.abc import Callable

import htpy as h

from workbench.documents.html import on_change
from workbench.engine.play import history
from workbench.engine.play.history import Moment, Move
from workbench.files.recording import LONGEST_REMARK
from workbench.screen.components import GAP, action, labelled, line, select
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..play.log import LogPanel
from .sitting import Sitting

_LISTED = 40


def move_words(session: Session, move: Move) -> str:
    """As in "Turn 3, Ada: Roll". It gives no secret away."""
    match, first = session.match, move.moments[0]
    by = "" if move.player is None else match.names[move.player]
    title = match.named(move.title(session.look.viewers))
    turn = first.parent.state.turns if first.parent else 0
    where = ", ".join(filter(None, [f"Turn {turn}" * bool(turn), by]))
    return f"{where}: {title}" if where else title


def move_of(moment: Moment) -> Move:
    return history.moves(moment.past())[-1]


class CommentedLog(LogPanel):
    tip = "Comment on this move"

    def __init__(self, sitting: Sitting, comment: Callable[[Move], object]) -> None:
        self._comment = comment
        super().__init__(sitting)

    def _jump(self, number: int) -> None:
        self._comment(self._moves[min(number, len(self._moves) - 1)])


class CommentBox(LiveHtml):
    """It stays on its move while the bots play on. Each letter is kept as it is typed."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.session = sitting, sitting.session
        self.moment: Moment | None = None
        self._moves: list[Move] = []
        self._before = ""
        safely = self.session.safely
        super().__init__(
            draft=self._type, move=safely(self._turn_to), keep=safely(self.close),
            cancel=safely(self._cancel),
        )  # fmt: skip
        self.session.watch(self._put_away, "game")
        self.session.watch(self.paint, "match")

    def open(self, move: Move | None = None) -> None:
        """By default on the latest move. Words that were just typed come along."""
        moves = history.moves(self.session.match.now.past())
        move = move or moves[-1]
        self._moves = [x for x in reversed(moves[-_LISTED:]) if x.moments[0] is not move.moments[0]]
        self._moves = sorted([move, *self._moves], key=lambda x: -x.moments[0].decisions)
        carried = self.moment.note if self.moment and self.moment.note != self._before else ""
        self._write(self._before)
        self.moment = next((x for x in move.moments if x.note), move.moments[-1])
        self._before = self.moment.note
        self._write("\n".join(filter(None, [self._before, carried])))
        self.session.changed("match")
        self.focus("textarea")

    def close(self) -> None:
        self._write(self.moment.note.strip() if self.moment else "")
        self._put_away()
        self.session.changed("match")

    def paint(self) -> None:
        if self.moment is None:
            return
        moves = [(move_words(self.session, x), n) for n, x in enumerate(self._moves)]
        chosen = next(n for n, x in enumerate(self._moves) if self.moment in x.moments)
        box = h.textarea(
            on_change("draft"), rows=3, maxlength=LONGEST_REMARK, aria_label="Your comment",
            placeholder="What was fun, unclear or unfair here?", data_live="yes",
        )  # fmt: skip
        self.html = h.div(".wb-comment")[
            labelled("A comment on", select(moves, chosen, "move")),
            box[self.moment.note],
            line(GAP, action("Cancel", "cancel"), action("Save the comment", "keep", main=True)),
        ]

    def _type(self, words: str) -> None:
        self._write(words)
        self.paint()

    def _write(self, words: str) -> None:
        if self.moment and self.moment.note != words:
            self.moment.note = words[:LONGEST_REMARK]
            self.sitting.touch()

    def _cancel(self) -> None:
        self._write(self._before)
        self.close()

    def _put_away(self) -> None:
        self.moment, self.html = None, None

    def _turn_to(self, place: str) -> None:
        self.open(self._moves[int(place)])
