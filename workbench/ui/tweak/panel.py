"""The game's values, a section at a time, and a search through them all and the rulebook."""

from collections import defaultdict
from typing import TYPE_CHECKING, Any

import htpy as h

from workbench.engine.rulesets.baselines import values_before
from workbench.engine.rulesets.keys import split_key, value_at
from workbench.engine.rulesets.settings import describe
from workbench.engine.rulesets.wording import key_title, value_words
from workbench.screen.components import action, checkbox, entry, link, menu, remarks, search_box
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from .changes import changes_of, listed, resets
from .controls import control
from .tables import TableControl

if TYPE_CHECKING:
    from workbench.teach.rulebook.book import Rulebook

CHANGES = "Your changes"
_MOST_ROWS = 150


class RulesPanel(LiveHtml):
    def __init__(self, session: Session) -> None:
        self.session, safely = session, session.safely
        self.settings = {
            key: setting
            for key, setting in session.rules.controls().items()
            if key != "players" or len(session.rules.player_range) > 1
        }
        self.tables = {
            key: TableControl(session, key, setting, self.paint)
            for key, setting in self.settings.items()
            if setting.kind == "table"
        }
        self.sections = self._sections()
        live = (name for name, keys in self.sections.items() if self._any_live(keys))
        self.section = next(live, next(iter(self.sections), CHANGES))
        self.query, self.keys = "", False
        self._book: Rulebook | None = None
        self._asked_for_book = False
        super().__init__(
            **resets(session), set=self._set, item=safely(self._put), table=safely(self._in_table),
            section=safely(self.open_section), find=safely(self.find), keys=safely(self._show_keys),
            rule=safely(session.show_rule),
        )  # fmt: skip
        self.classes = "wb-box wb-fill wb-column wb-values"
        session.watch(self.paint, "rules")

    def open_section(self, section: str) -> None:
        self.section, self.query = section, ""
        self.paint()

    def find(self, query: str) -> None:
        self.query = query
        if not self._asked_for_book:
            self._asked_for_book = True
            self.session.work_out(self._write_book, self._take_book)
        self.paint()

    def paint(self) -> None:
        changes = changes_of(self.session)
        if words := self.query.casefold().split():
            body = self._found(words)
        elif self.section == CHANGES:
            body = listed(changes) if changes else remarks("Nothing differs from the baseline.")
        else:
            body = self._controls(self.sections[self.section])
        sections = [
            entry(name, "section", name, chosen=name == self.section and not words)
            for name in (*self.sections, CHANGES)
        ]
        keys = h.label(".wb-tick")[checkbox(self.keys, "keys"), " Show keys, for Python and files"]
        title = h.span["Everything" if words else self.section]
        self.html = [
            h.div(".wb-line")[
                search_box("Find a card or a rule", self.query, "find"),
                menu(title, sections, h.hr, keys, title="Sections", kind="wb-sections"),
                action("Reset all", "reset_all", disabled=not changes),
            ],
            h.div(".wb-fill", data_key="found" if words else self.section)[body],
        ]

    def _controls(self, keys: list[str], words: list[str] | None = None) -> list[h.Node]:
        """With `words`, only those that have them all."""
        rules, shown = self.session.rules, list[h.Node]()
        values, old = rules.to_dict(), values_before(rules, self.session.baseline)
        for key in keys:
            setting, title = self.settings[key], key_title(rules, key)
            value, was = value_at(values, key), value_at(old, key)
            if table := self.tables.get(key):
                names = [x for x in value if _has(words, title, table.words(x, value[x]))]
                shown += [table.html(value, was, names[:_MOST_ROWS], self.keys)] * bool(names)
                if (more := len(names) - _MOST_ROWS) > 0:
                    shown.append(remarks(f"There are {more:,} more. The search box finds any."))
                continue
            options = (value_words(setting, option) for option in setting.options)
            if _has(words, title, setting.help, key, self._section_of(key), *options):
                shown.append(control(key, title, setting, value, was, self.keys))
        return shown

    def _found(self, words: list[str]) -> h.Node:
        """Values come first if their own title has the words."""
        rules = self.session.rules
        keys = sorted(self.settings, key=lambda key: not _has(words, key_title(rules, key)))
        controls, passages = self._controls(keys, words), defaultdict(list)
        heading = None
        for block in self._book.blocks if self._book else ():
            heading = block if block.kind == "heading" and block.anchor else heading
            if heading:
                passages[heading.text, heading.anchor].append(block.text)
        links = [
            h.li[link(title, "rule", anchor)]
            for (title, anchor), texts in passages.items()
            if _has(words, *texts)
        ]
        if not (controls or links):
            nothing = f"No value, card or rule mentions “{self.query.strip()}”."
            return remarks(nothing, "For a goal, such as shorter games, try Tune under Analyse.")
        return controls, links and [h.h4["In the rulebook"], h.ul[links]]

    def _write_book(self, task: object) -> "Rulebook":
        from workbench.teach.rulebook.book import rulebook

        return rulebook(self.session.defaults)

    def _take_book(self, book: "Rulebook | None") -> None:
        self._book = book
        self.paint()

    def _sections(self) -> dict[str, list[str]]:
        """A table with no section gets its own, and other such values share one."""
        sections = defaultdict(list)
        for key, setting in self.settings.items():
            own = setting.title if setting.kind == "table" else "General"
            sections[self._section_of(key) or own].append(key)
        return dict(sections)

    def _section_of(self, key: str) -> str:
        path, setting, section = split_key(key), describe(self.session.game.rules), ""
        for name in path:
            setting = setting.parts[name]
            section = setting.about.section or section
        return section

    def _any_live(self, keys: list[str]) -> bool:
        return not all(self.settings[key].about.new_game for key in keys)

    def _show_keys(self, shown: bool) -> None:
        self.keys = shown
        self.paint()

    def _set(self, key: str, value: Any) -> None:
        drag = self.drag

        def tweak() -> None:
            with self.session.actions.one(drag=drag):
                self.session.tweak({key: value})

        self.session.safely(tweak)()

    def _put(self, key: str, place: int, typed: str) -> None:
        """An emptied field removes its item, and the field after the last adds one."""
        inner = self.settings[key].item if key in self.settings else None
        item = typed.strip("() ") if inner and inner.item else typed.strip()
        items = list(self.session.rules[key])
        items[place : place + 1] = [item] if item else []
        self.session.tweak({key: items})

    def _in_table(self, key: str, verb: str, *arguments: str) -> None:
        getattr(self.tables[key], verb)(*arguments)


def _has(words: list[str] | None, *texts: str) -> bool:
    text = " ".join(texts).casefold()
    return all(word in text for word in words or ())
