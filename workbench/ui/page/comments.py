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
    by = "" if move.player is None else f", {match.names[move.player]}"
    title = match.named(move.title(session.look.viewers))
    return f"Turn {first.parent.state.turns}{by}: {title}" if first.parent else title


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
    """It stays on its move while the bots play on."""

    def __init__(self, sitting: Sitting, changed: Callable[[], object]) -> None:
        self.session, self._changed = sitting.session, changed
        self.moment: Moment | None = None
        self._moves: list[Move] = []
        self._draft = ""
        safely = self.session.safely
        super().__init__(
            draft=self._type, move=safely(self._turn_to), keep=safely(self.keep),
            close=safely(self.close),
        )  # fmt: skip
        self.session.watch(self.close, "game")
        self.session.watch(self.paint, "match")

    def open(self, move: Move | None = None) -> None:
        """By default on the latest move. Words that are not yet saved come along."""
        moves = history.moves(self.session.match.now.past())
        move = move or moves[-1]
        self._moves = [x for x in reversed(moves[-_LISTED:]) if x.moments[0] is not move.moments[0]]
        self._moves = sorted([move, *self._moves], key=lambda x: -x.moments[0].decisions)
        unsaved = self._draft if self.moment and self._draft != self.moment.note else ""
        self.moment = next((x for x in move.moments if x.note), move.moments[-1])
        self._draft = "\n".join(filter(None, [self.moment.note, unsaved]))
        self._changed()
        self.paint()
        self.focus("textarea")

    def keep(self) -> None:
        if self.moment:
            self.moment.note = self._draft.strip()[:LONGEST_REMARK]
        self.close()
        self.session.changed("match")

    def close(self) -> None:
        self.moment, self.html = None, None
        self._changed()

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
            box[self._draft],
            line(GAP, action("Cancel", "close"), action("Save the comment", "keep", main=True)),
        ]

    def _type(self, draft: str) -> None:
        self._draft = draft
        self.paint()

    def _turn_to(self, place: str) -> None:
        self.open(self._moves[int(place)])
