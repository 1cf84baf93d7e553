"""A short list of rows, each about one thing that is picked by its title."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

import htpy as h

from workbench.screen.components import GAP, entry, fold, link, menu, remarks, search_box
from workbench.screen.live_html import LiveHtml

from ..core.session import Session

Offer = Mapping[str, tuple[str, str]]
"""From a name to its section and its title."""
R = TypeVar("R", bound=LiveHtml)
_MOST_UNFOLDED = 24
_MOST_LISTED = 200


class Chooser(LiveHtml):
    """A menu with a search box. A long one folds its sections until something is typed."""

    def __init__(self, session: Session, noun: str, pick: Callable[[str], object]) -> None:
        self._noun, self._pick, self._query = noun, pick, ""
        self._title = ""
        self._offer: Offer = {}
        super().__init__(find=session.safely(self._find), pick=session.safely(self._take))

    def show(self, title: str, offer: Offer) -> None:
        if (title, offer) != (self._title, self._offer):
            self._title, self._offer = title, offer
            self._paint()

    def _find(self, query: str) -> None:
        self._query = query
        self._paint()

    def _take(self, name: str) -> None:
        self._pick(name)
        self._find("")

    def _paint(self) -> None:
        words, sections = self._query.casefold().split(), dict[str, list[tuple[str, str]]]()
        for name, (section, title) in self._offer.items():
            if all(word in f"{section} {title} {name}".casefold() for word in words):
                sections.setdefault(section, []).append((title, name))
        folded = not words and len(sections) > 1 and len(self._offer) > _MOST_UNFOLDED
        groups = []
        for section, found in sections.items():
            entries = [entry(title, "pick", name) for title, name in found[:_MOST_LISTED]]
            entries.append(remarks("The search box finds the rest." * (len(found) > _MOST_LISTED)))
            heading = len(sections) > 1 and h.h4[section]
            groups.append(fold(section, entries, key=section) if folded else [heading, entries])
        self.html = menu(
            h.span[self._title],
            h.div(".wb-choosing")[
                search_box(f"Find a {self._noun}", self._query, "find"),
                h.div(".wb-found")[groups or remarks("Nothing has those words.")],
            ],
            kind="wb-chooser", title=f"Choose another {self._noun}",
        )  # fmt: skip


class Rows(LiveHtml, Generic[R]):
    """No name is on two rows. `make` gives the controls of a name's row."""

    def __init__(
        self, session: Session, noun: str, verb: str, most: int, make: Callable[[str], R]
    ) -> None:
        self.session, self._noun, self._verb = session, noun, verb
        self._most, self._make = most, make
        self.entries: dict[str, R] = {}
        self.after_change: Callable[[], object] = lambda: None
        self._offer: Offer = {}
        self._choosers: list[Chooser] = []
        super().__init__(add=session.safely(self.add), remove=session.safely(self.remove))

    def offer(self, offer: Offer) -> None:
        self._offer = offer
        self.entries = {name: row for name, row in self.entries.items() if name in offer}
        if not self.entries:
            self.add()
        self._paint()

    def add(self) -> None:
        free = [name for name in self._offer if name not in self.entries]
        if free and len(self.entries) < self._most:
            self.entries[free[0]] = self._make(free[0])
        self._paint()

    def remove(self, name: str) -> None:
        if len(self.entries) > 1:
            self.entries.pop(name, None)
        self._paint()

    def pick(self, place: int, name: str) -> None:
        if name in self._offer and name not in self.entries:
            rows = list(self.entries.items())
            rows[place : place + 1] = [(name, self._make(name))]
            self.entries = dict(rows)
        self._paint()

    def take(self, names: Iterable[str]) -> None:
        """These rows, in place of those that there are."""
        self.entries = {name: self._make(name) for name in names if name in self._offer}
        self.offer(self._offer)

    def _chooser(self, place: int) -> Chooser:
        if place == len(self._choosers):
            self._choosers.append(Chooser(self.session, self._noun, lambda x: self.pick(place, x)))
        return self._choosers[place]

    def _paint(self) -> None:
        rows = []
        for place, (name, controls) in enumerate(self.entries.items()):
            free = {x: it for x, it in self._offer.items() if x == name or x not in self.entries}
            title, chooser = self._offer[name][1], self._chooser(place)
            chooser.show(title, free)
            remove = link("Remove", "remove", name, aria_label=f"Remove {title}")
            head = h.b[self._verb], chooser, GAP, len(self.entries) > 1 and remove
            rows.append(h.div(".wb-picked")[h.div(".wb-line")[head], controls])
        room = len(self.entries) < min(self._most, len(self._offer))
        self.html = rows, room and h.p[link(f"Add another {self._noun}", "add")]
        self.after_change()
