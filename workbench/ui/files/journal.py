"""The Journal sheet: what was tried, saved and played, newest first."""

import itertools
from collections.abc import Sequence

import htpy as h

from workbench.documents import document
from workbench.documents.html import as_html
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.files.defaults import adapted
from workbench.playtest.journal.beside import Occasion, day_of
from workbench.playtest.journal.book import Journal
from workbench.playtest.journal.code import CodeEdit, edits, kept_code
from workbench.playtest.journal.entries import MOST_NAMED, JournalEntry
from workbench.screen.components import (
    GAP,
    action,
    bullets,
    callout,
    checkbox,
    entry,
    field,
    fold,
    line,
    link,
    menu,
    remarks,
    search_box,
    soft,
)
from workbench.screen.live_html import LiveHtml

from ..core.hub import Notice
from ..core.session import Session
from ..widgets.differences import diffs
from ..widgets.transfer import Transfer

_PAGE = 30
_FORMS = {".pdf": "PDF, to print", ".html": "Web page", ".md": "Markdown", ".txt": "Plain text"}
_EMPTY = (
    "Change a value in Tweak and let the bots finish. Each comparison is then kept here, with your "
    "saved variants and real playtests."
)


class JournalPanel(LiveHtml):
    def __init__(self, session: Session) -> None:
        self.session, safely = session, session.safely
        self.journal, self.transfer = Journal(session.game), Transfer(session)
        self._shown, self._most, self._query = False, _PAGE, ""
        self._asking = ""
        """The entry whose code waits for the designer's word."""
        self._occasions: dict[str, Occasion] = {}
        super().__init__(
            back=safely(self.put_back), values=safely(lambda x: self._restore(x, False)),
            run=safely(lambda x: self._restore(x, True)), ask=safely(self._ask),
            write=safely(self._write_code), remove=safely(self.remove),
            reason=safely(lambda x, reason: self._annotate(x, reason, None)),
            tell=safely(lambda x, told: self._annotate(x, None, told)),
            use=safely(self._use), export=safely(self.export),
            find=safely(self._find), more=safely(self._show_more),
        )  # fmt: skip
        session.watch(self.refresh, "journal")

    def on_show(self) -> None:
        self._shown, self._asking = True, ""
        self.refresh()

    def on_hide(self) -> None:
        self._shown = False

    def refresh(self) -> None:
        if self._shown:
            self.journal = Journal(self.session.game)
            self.paint()

    def put_back(self, name: str) -> None:
        if self.journal.needs_its_code(name) or self._edits_to(self.journal[name]):
            self._ask(name)
        else:
            self._restore(name, False)

    def remove(self, name: str) -> None:
        gone, store = self.journal[name], self.journal.store

        def keep() -> None:
            store.add(gone)
            self.refresh()

        self.journal.remove(gone)
        self.session.tell(f"Removed “{gone.title}”.", offer=("Keep it after all", keep))
        self.paint()

    def export(self, ending: str) -> None:
        self.transfer.download(f"{self.session.game.name}-changelog{ending}", self.journal.export)

    def _restore(self, name: str, run_code: bool) -> None:
        baseline, variant, notices = self.journal.restored(name, run_code)
        if not run_code and variant.game is not self.session.game:
            variant, baseline = (_under(x, self.session.rules) for x in (variant, baseline))
            notices.append("It was made with the shipped game. Its values are put on your code.")
        if baseline.game is not variant.game and baseline.game.name != variant.game.name:
            baseline = _under(baseline, variant)
            notices.append("Its baseline was another game, and Tweak compares only their values.")
        self._asking = ""
        self._lay(self.session.of(variant.game), variant, baseline, notices)

    def _use(self, key: str) -> None:
        self._lay(self.session, self._occasions[key].rules, None, [])

    @staticmethod
    def _lay(
        session: Session, variant: RuleSet, baseline: RuleSet | None, notices: Sequence[str]
    ) -> None:
        with session.actions.one():
            own = session.rules, session.baseline
            for rules in (x for x in own if x.name and x not in (variant, baseline)):
                session.keep(rules)
            if baseline:
                session.set_baseline(baseline)
            session.tweak(variant)
        if notices:
            said = session.notice or Notice("")
            session.tell(" ".join([*notices, said.text]).strip(), offer=said.offer)
        session.show_place("Tweak")

    def _write_code(self, name: str) -> None:
        folder = self.journal.store.folders[0] / f"code-{name}"
        self.session.tell(f"Wrote {self.journal.write_code(name, folder)}.")

    def _annotate(self, name: str, reason: str | None, told: bool | None) -> None:
        self.journal.annotate(name, reason, in_changelog=told)
        self.paint()

    def _ask(self, name: str) -> None:
        self._asking = name
        self.paint()

    def _find(self, query: str) -> None:
        self._query, self._most = query, _PAGE
        self.paint()

    def _show_more(self) -> None:
        self._most += _PAGE
        self.paint()

    def paint(self) -> None:
        listed, words = self.journal.listed, self._query.casefold().split()
        found = [x for x in listed if all(word in _searched(x[0]) for word in words)]
        days = [
            h.section(".wb-part")[
                h.h3[day],
                h.div(".wb-rows.wb-journal")[
                    [
                        self._occasion(it) if isinstance(it, Occasion) else self._entry(it, edited)
                        for it, edited in group
                    ]
                ],
            ]
            for day, group in itertools.groupby(found[: self._most], lambda x: day_of(x[0].date))
        ]
        forms = [entry(title, "export", ending) for ending, title in _FORMS.items()]
        top = line(
            search_box("Find a value or a reason", self._query, "find"),
            menu("Changelog", h.h4["Download it for playtesters"], forms),
        )
        notices = self.journal.notices
        self.html = [
            bool(listed) and h.div(".wb-journal-top")[top],
            bool(notices) and callout("", bullets(notices), tone="news", role="status"),
            days or remarks("Nothing has those words." if listed else _EMPTY),
            len(found) > self._most and h.p[link("Show earlier entries", "more")],
            self.transfer,
        ]

    def _occasion(self, it: Occasion) -> h.Node:
        self._occasions[key := f"{it.file} {it.date}"] = it
        return h.div(".wb-item", data_key=key)[
            h.div[h.b[it.title], [h.small[x] for x in it.lines[:MOST_NAMED]]],
            link("Try", "use", key, aria_label=f"Try the rules of: {it.title}"),
        ]

    def _entry(self, it: JournalEntry, edited: Sequence[CodeEdit]) -> h.Node:
        title, base = it.title, it.baseline
        against = base.title + f" ({base.hint})" * bool(base.hint and not base.name)
        reason = field(
            " ".join(it.reason.split()), "reason", it.id,
            placeholder="Why did you try it?", aria_label=f"Reason for {title}",
        )  # fmt: skip
        figures = document.table(
            ["Measure", "Before", "After", "Change (interval)", "Verdict"],
            ([x.title, *x.shown] for x in it.measures.values()),
        )
        more = fold(
            f"Against {against}. {it.basis}",
            len(it.lines) > MOST_NAMED and bullets(it.lines),
            h.div(".wb-points")[as_html(figures)],
            remarks(it.verdict, *it.warnings, f"Seed {it.seed}. Entry {it.id}."),
            diffs([*it.edits, *edited]),
            line(
                h.label[checkbox(it.in_changelog, "tell", it.id), " In the changelog"],
                GAP,
                link("Remove", "remove", it.id, aria_label=f"Remove {title}"),
            ),
            key=it.id,
        )
        return h.div(data_key=it.id)[
            h.div(".wb-item")[
                h.div[h.b[title], bool(it.variant.name) and h.small[it.summary]],
                soft(f"{it.date.astimezone():%H:%M}"),
                action("Put back", "back", it.id, aria_label=f"Put back {title}"),
            ],
            [h.small(".wb-soft")[f"Since the entry before, {edit.words}. "] for edit in edited],
            h.p[" ".join(it.headline)],
            self._asking == it.id and self._question(it),
            reason,
            more,
        ]

    def _edits_to(self, it: JournalEntry) -> Sequence[CodeEdit]:
        """From today's code to that of the entry's variant, or else of its baseline."""
        today = kept_code(self.session.game)
        return edits(today, it.variant.code) or edits(today, it.baseline.code)

    def _question(self, it: JournalEntry) -> h.Node:
        return callout(
            "This entry was made with other code.",
            h.p["Its code would run on this computer. Your own files stay as they are."],
            diffs(self._edits_to(it)),
            line(
                action("Run its code", "run", it.id),
                action("Use today's code", "values", it.id),
                link("Write its code in a folder", "write", it.id),
                link("Cancel", "ask", ""),
            ),
            tone="task",
        )


def _under(rules: RuleSet, other: RuleSet) -> RuleSet:
    """These values, as far as they fit, with the code of the other rules."""
    return adapted(other.game, rules.to_dict())[0].named(rules.name, rules.notes)


def _searched(it: JournalEntry | Occasion) -> str:
    said = [it.title] if isinstance(it, Occasion) else [it.variant.name, it.reason, it.verdict]
    return " ".join([*said, *it.lines, day_of(it.date)]).casefold()
