"""The Rulebook tab: the rules as they stand in this variant."""

import htpy as h

from workbench.documents.highlights import KEY
from workbench.documents.html import as_html, prose
from workbench.screen.components import action, link, remarks
from workbench.screen.live_html import LiveHtml
from workbench.teach.rulebook.book import Rulebook, rulebook

from ..core.session import Session
from ..core.tasks import Task


class RulebookPanel(LiveHtml):
    """The rule that a log line or a refusal links to is set apart at the top."""

    def __init__(self, session: Session) -> None:
        self.session, self._shown = session, True
        self.book: Rulebook | None = None
        self._writing: Task | None = None
        super().__init__(remarks("Writing the rulebook…"))
        self.handlers = {"rule": session.safely(session.show_rule)}
        session.watch(self.rewrite, "rules")
        session.watch(self.turn_to_rule, "rule")

    def on_show(self) -> None:
        self._shown = True
        self.rewrite()

    def on_hide(self) -> None:
        self._shown = False

    def rewrite(self) -> None:
        if not self._shown:
            return
        rules, baseline = self.session.rules, self.session.baseline
        if self._writing:
            self._writing.cancel()
        self._writing = self.session.work_out(lambda _: rulebook(rules, baseline), self._written)

    def turn_to_rule(self) -> None:
        self._show(self.book)
        self.reveal(".wb-callout")

    def _written(self, book: Rulebook | None) -> None:
        if book is None:
            self.html = remarks("The rulebook cannot be written under these values.")
        self._show(book)

    def _show(self, book: Rulebook | None) -> None:
        self.book = book
        if book is None:
            return
        chapters = [
            link(block.text, "rule", block.anchor)
            for block in book.blocks
            if block.kind == "heading" and block.level == 2 and block.anchor
        ]
        whole = [*[KEY] * (book.rules != self.session.baseline), *book.blocks]
        contents = h.nav(".wb-contents")[chapters]
        self.html = h.div[self._wanted(book)], contents, prose(as_html(whole))

    def _wanted(self, book: Rulebook) -> h.Node:
        if not (rule := self.session.wanted_rule):
            return None
        section = book.section(rule)
        body = prose(as_html(section)) if section else h.p[f"No section is about “{rule}”."]
        return h.div(".wb-callout", role="note")[body, h.p[action("Close", "rule", "")]]
