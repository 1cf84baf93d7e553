"""The Rulebook sheet: the rules as they stand in this variant, with contents and a search."""

import dataclasses
import itertools
from collections.abc import Sequence

import htpy as h

from workbench.documents import document
from workbench.documents.document import Block
from workbench.documents.html import as_html, diagram, prose
from workbench.engine.rulesets.wording import pair_titles
from workbench.kit import plural
from workbench.screen.components import (
    GAP,
    action,
    bullets,
    callout,
    entry,
    line,
    link,
    menu,
    remarks,
    search_box,
)
from workbench.screen.live_html import LiveHtml
from workbench.teach.rulebook.book import Rulebook, rulebook
from workbench.teach.rulebook.search import found_in

from ..core.session import Session
from ..core.tasks import Task
from ..widgets.boxes import show_if


class RulebookPanel(LiveHtml):
    """The rule that a log line or a refusal links to is set apart at the top."""

    def __init__(self, session: Session, for_designer: bool = True) -> None:
        self.session, self._for_designer, self._shown = session, for_designer, True
        self.book: Rulebook | None = None
        self._writing: Task | None = None
        self._sought = ""
        safely = session.safely
        self.text = LiveHtml(remarks("Writing the rulebook…"), rule=safely(session.show_rule))
        super().__init__(
            rule=safely(session.show_rule), seek=safely(self._seek), turn=safely(self._turn)
        )
        self.classes = "wb-rulebook"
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
        self._seek("")
        self.reveal(".wb-wanted")

    def paint(self) -> None:
        book, sought = self.book, self._sought.strip()
        show_if(self.text, not (book and sought))
        if book is None:
            self.html = self.text
            return
        chapters = [
            entry(h.span(class_=x.level > 2 and "wb-inset")[x.text], "turn", number)
            for number, x in enumerate(book.blocks)
            if x.kind == "heading" and x.level < 4
        ]
        tools = line(
            search_box("Find a rule or a card", self._sought, "seek"), menu("Contents", chapters)
        )
        above = self._found(book, sought) if sought else [self._wanted(book), self._remarks(book)]
        self.html = h.div(".wb-book-tools")[tools], h.div(".wb-book-top")[above], self.text

    def _written(self, book: Rulebook | None) -> None:
        self.book = book
        if book is None:
            self.text.html = remarks("The rulebook cannot be written under these values.")
        else:
            self.text.html = book_text(book.blocks)
        self.paint()

    def _seek(self, words: str) -> None:
        self._sought = words
        self.paint()
        self.reveal(".wb-book-top > :first-child")

    def _turn(self, number: int) -> None:
        """Coming from the end leaves the heading at the top."""
        self._seek("")
        self.reveal(".wb-book-end")
        self.reveal(f'[data-at="{int(number)}"] > :first-child')

    def _found(self, book: Rulebook, sought: str) -> h.Node:
        found = found_in(book, sought)
        count = plural(len(found), "place") if found else "No rule or card"
        said = f"{count} {'mention' if len(found) > 1 else 'mentions'} “{sought}”."
        return h.p(".wb-soft", role="status")[said], [
            h.div(".wb-found")[
                h.h4[x.title if x.at is None else link(x.title, "turn", x.at)],
                prose(_drawn(x.blocks)),
            ]
            for x in found
        ]

    def _wanted(self, book: Rulebook) -> h.Node:
        if not (rule := self.session.wanted_rule):
            return None
        section = book.section(rule)
        body = prose(_drawn(section)) if section else h.p[f"No section is about “{rule}”."]
        head = h.div(".wb-wanted")[
            line(
                h.small(".wb-soft")["The rule that you asked for"], GAP, action("Done", "rule", "")
            )
        ]
        return callout("", head, body, tone="task", role="note")

    def _remarks(self, book: Rulebook) -> h.Node:
        baseline, problems = self.session.baseline, book.problems if self._for_designer else ()
        was, now = pair_titles(baseline, book.rules) if self._for_designer else ("Usual", "Here")
        faults = callout("Players will not see all of it", bullets(problems), tone="news")
        return bool(problems) and faults, book.rules != baseline and book_key(was, now)


def book_key(was: str, now: str) -> h.Node:
    return h.p(".wb-soft")["Changes are marked: ", h.del_[was], " ", h.mark[now]]


def book_text(blocks: Sequence[Block]) -> h.Node:
    starts = sorted({0, *(n for n, x in enumerate(blocks) if x.kind == "heading")})
    sections = [
        h.section(data_at=str(start))[_drawn(blocks[start:end])]
        for start, end in itertools.pairwise([*starts, len(blocks)])
    ]
    return prose(sections, h.div(".wb-book-end"))


def _drawn(blocks: Sequence[Block]) -> h.Node:
    """static/js/teach.js keeps a diagram's texts legible."""

    def figure(block: Block) -> Block:
        assert block.scene
        caption = dataclasses.replace(block, kind="paragraph", scene=None)
        picture = h.div(".wb-diagram", role="img", aria_label=f"Diagram. {block.text}".strip())
        drawing = picture[h.div(aria_hidden="true")[diagram(block.scene)]]
        return document.on_screen(h.figure[drawing, block.text and as_html([caption])])

    return as_html(figure(x) if x.scene else x for x in blocks)
