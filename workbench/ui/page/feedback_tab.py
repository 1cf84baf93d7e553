"""A shared page's Feedback tab: the designer's questions, the comments, and the file to send."""

from collections.abc import Callable

import htpy as h

from workbench.documents import document
from workbench.documents.html import on_change
from workbench.engine.play.history import Moment, Move
from workbench.files.recording import LONGEST_REMARK
from workbench.kit import plural
from workbench.playtest.sharing.parcel import Query
from workbench.screen.components import (
    action,
    box,
    callout,
    chip,
    field,
    labelled,
    line,
    link,
    remarks,
)
from workbench.screen.live_html import LiveHtml

from ..widgets.banner import Banner
from ..widgets.forms import repainting
from .comments import move_of, move_words
from .shelf import KeptGame
from .sitting import Sitting

_UNSAVED = "Each game has a file of its own, and {} not saved yet. See below."


class FeedbackTab(LiveHtml):
    """`edit` opens a move's comment on the table."""

    def __init__(self, sitting: Sitting, edit: Callable[[Move], object]) -> None:
        self.sitting, self.session = sitting, sitting.session
        self._commented: list[Moment] = []
        self._saved, self._shown = "", False
        self._banner = Banner(self.session)
        handlers: dict[str, Callable[..., object]] = {
            "sign": sitting.sign, "answer": self._answer, "save": self.save,
            "remove": sitting.shelf.remove,
            "edit": lambda place: edit(move_of(self._commented[place])),
        }  # fmt: skip
        super().__init__(**repainting(self.session, self.paint, handlers))
        self.classes = "wb-leaf"
        self.session.watch(lambda: self.paint() if self._shown else None, "match")

    def on_show(self) -> None:
        self._saved, self._shown = "", True
        self.paint()

    def on_hide(self) -> None:
        self._shown = False

    def save(self, earlier: str = "") -> None:
        """Hand the browser the present game's file, or that of the earlier one with this id."""
        sitting, id = self.sitting, earlier or self.sitting.feedback.id
        sitting.save()
        text = sitting.shelf.text(earlier) if earlier else sitting.text()
        sitting.shelf.note_saved(id)
        words = (self.session.game.name, "feedback", sitting.sender[:30], id[:6])
        self._saved = "-".join(filter(None, map(document.slug, words))) + ".json"
        self.send({"download": self._saved}, [text.encode()])

    def paint(self) -> None:
        sitting = self.sitting
        sender = field(sitting.sender, "sign", maxlength=100, data_live="yes")
        saved = self._saved and callout(
            "Saved among your downloads",
            h.p["Send ", h.b[self._saved], " to whoever sent you this page."],
            tone="good", role="status",
        )  # fmt: skip
        earlier = [x for x in sitting.shelf.games() if x.id != sitting.feedback.id]
        unsaved = sum(not sitting.shelf.is_saved(game) for game in earlier)
        count = plural(unsaved, "earlier game is", "earlier games are")
        self.html = [
            box(
                h.h2["Tell the designer"],
                h.p[self._state(), " Nothing leaves this device until you send the file."],
                labelled("Your name, if you like", sender),
                [self._question(*pair) for pair in enumerate(sitting.guest.parcel.questions)],
                self._comments(),
                h.div(".wb-saving")[line(action("Save the file to send", "save", main=True))],
                saved,
                bool(unsaved) and callout("", _UNSAVED.format(count), tone="news"),
            ),
            bool(earlier)
            and box(h.h3["Earlier games"], h.div(".wb-rows")[map(self._row, earlier)]),
            self._banner,
        ]

    def _state(self) -> str:
        match, holds = self.session.match, "The file holds your answers"
        if not self.sitting.begun:
            return f"You have not played yet. {holds}."
        if match.over:
            return f"{holds}, your comments and this whole game."
        return f"{holds}, your comments and this game so far."

    def _answer(self, place: int, answer: str) -> None:
        self._saved = ""
        self.sitting.answer(self.sitting.guest.parcel.questions[place].text, answer)

    def _question(self, place: int, asked: Query) -> h.Node:
        answers = self.sitting.feedback.answers
        given = next((x.answer for x in answers if x.question == asked.text), "")
        chips = [chip(x, x == given, "answer", place, x * (x != given)) for x in asked.options]
        typed = h.textarea(
            on_change("answer", place), rows=3, maxlength=LONGEST_REMARK, data_live="yes",
            aria_label=asked.text,
        )  # fmt: skip
        chosen = h.div(".wb-chips", role="group", aria_label=asked.text)[chips]
        return h.div(".wb-asking")[h.h4[asked.text], chosen if chips else typed[given]]

    def _comments(self) -> h.Node:
        match = self.session.match
        self._commented, played = [x for x in match.root.tree() if x.note], set(match.now.past())
        rows = [
            h.div(".wb-item")[
                h.div[
                    h.small[move_words(self.session, move_of(x)), " (undone)" * (x not in played)],
                    h.span(".wb-typed")[x.note],
                ],
                action("Edit", "edit", place),
            ]
            for place, x in enumerate(self._commented)
        ]
        advice = remarks("To comment on a move, press Comment under Play, or the move in the log.")
        return h.h3["Your comments"], h.div(".wb-rows")[rows] if rows else advice

    def _row(self, game: KeptGame) -> h.Node:
        saved = self.sitting.shelf.is_saved(game)
        return h.div(".wb-item", data_key=game.id)[
            h.div[h.b[game.title], h.small[game.about, " · saved" * saved]],
            saved and link("Remove", "remove", game.id),
            action("Save its file", "save", game.id, main=not saved),
        ]
