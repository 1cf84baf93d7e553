"""The Rulebook tab: the rules as they stand in this variant."""

from workbench.documents.html import as_html, as_page, framed
from workbench.teach.rulebook.book import Rulebook, rulebook
from workbench.ui.core.session import Session
from workbench.ui.core.tasks import Task
from workbench.ui.widgets.forms import Page, action
from workbench.ui.widgets.parts import on_click, text


class RulebookPanel(Page):
    """The rule that a log line or a refusal links to is set apart at the top."""

    def __init__(self, session: Session) -> None:
        self.session, self._shown = session, True
        self.book: Rulebook | None = None
        self._writing: Task | None = None
        super().__init__('<p class="wb-soft">Writing the rulebook…</p>')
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

        def work(task: Task) -> None:
            book = None
            try:
                book = rulebook(rules, baseline)
            finally:
                task.post(lambda: self._written(book))

        if self._writing:
            self._writing.cancel()
        self._writing = self.session.background(work)

    def turn_to_rule(self) -> None:
        self._show(self.book)
        self.reveal(".wb-callout")

    def _written(self, book: Rulebook | None) -> None:
        if book is None:
            self.html = '<p class="wb-soft">The rulebook cannot be written under these values.</p>'
        self._show(book)

    def _show(self, book: Rulebook | None) -> None:
        self.book = book
        if book is None:
            return
        chapters = "".join(
            f'<button class="wb-link" {on_click("rule", block.anchor)}>{text(block.text)}</button>'
            for block in book.blocks
            if block.kind == "heading" and block.level == 2 and block.anchor
        )
        key = "<p><mark>This variant's</mark> words replace <del>the baseline's.</del></p>"
        whole = key * (book.rules != self.session.baseline) + as_html(book.blocks)
        contents = f'<nav class="wb-contents">{chapters}</nav>'
        self.html = f"<div>{self._wanted(book)}</div>{contents}{framed(whole)}"

    def _wanted(self, book: Rulebook) -> str:
        if not (rule := self.session.wanted_rule):
            return ""
        section = book.section(rule)
        body = as_page(section) if section else f"<p>No section is about “{text(rule)}”.</p>"
        return (
            f'<div class="wb-callout" role="note">{body}<p>{action("Close", "rule", "")}</p></div>'
        )
