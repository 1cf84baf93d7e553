"""Variants side by side: those that were opened or kept, and those in the notebook's folder."""

from pathlib import Path

import htpy as h

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.files.changes import in_words
from workbench.files.kinds import variants_in
from workbench.files.variants import side_by_side
from workbench.screen.components import link, remarks, spaced
from workbench.screen.live_html import LiveHtml

from ..core.session import Session

_MOST_KEYS = 200
_MOST_FOUND = 8


class Shelf(LiveHtml):
    def __init__(self, session: Session) -> None:
        self.session = session
        self._found: list[RuleSet] = []
        self._seen: set[RuleSet] = set()
        self._columns: list[RuleSet] = []
        self._named: dict[int, RuleSet] = {}
        """What the page's buttons mean. A variant's key outlasts its place, so a late click on
        Hide takes no other."""
        safely = session.safely
        super().__init__(
            use=safely(lambda key: self.use(self._named[key])),
            baseline=safely(lambda key: session.set_baseline(self._named[key])),
            drop=safely(self._drop),
            keep=safely(lambda: self.keep(session.rules)),
        )

    @property
    def variants(self) -> list[RuleSet]:
        kept = [(rules, rules.name) for rules in self.session.kept]
        return [*(x for x in self._found if (x, x.name) not in kept), *self.session.kept]

    def keep(self, rules: RuleSet) -> None:
        self.session.keep(rules)

    def use(self, rules: RuleSet) -> None:
        self.keep(self.session.rules)
        self.session.tweak(rules)

    def look_in(self, folder: Path) -> None:
        """Add the variants in a folder that were saved last, unless they were put away."""
        found = variants_in(folder, self.session.game)
        for path in sorted(found, key=lambda path: path.stat().st_mtime)[-_MOST_FOUND:]:
            if found[path] not in self._seen:
                self._seen.add(found[path])
                self._found.append(found[path])
        self.paint()

    def paint(self) -> None:
        rules = self.session.rules
        self._columns = [rules.baseline(), rules, *self.variants]
        heads = h.tr[h.th, [self._head(place) for place in range(len(self._columns))]]
        differing = list(side_by_side(self._columns).items())
        rows = [
            h.tr[h.td[key], [h.td(class_={"wb-changed": x != row[0]})[in_words(x)] for x in row]]
            for key, row in differing[:_MOST_KEYS]
        ]
        more = len(differing) - _MOST_KEYS
        below = (
            f"{more} more values differ." if more > 0 else "" if rows else "Nothing differs yet."
        )
        advice = "The Tweak tab simulates the values being tried against the baseline."
        self.html = h.div(".wb-shelf")[h.table[heads, rows]], remarks(f"{below} {advice}")

    def _head(self, place: int) -> h.Node:
        rules = self._columns[place]
        name = {0: "Defaults", 1: "Being tried"}.get(place) or rules.name or "Unnamed"
        known = (key for key, other in self._named.items() if key > 1 and other is rules)
        key = place if place < 2 else next(known, len(self._named))
        self._named[key] = rules

        def offer(label: str, *call: object) -> h.Node:
            return link(label, *call, aria_label=f"{label}: {name}")

        is_baseline = rules == self.session.baseline and place != 1
        links = spaced(
            offer("Keep", "keep") if place == 1 else offer("Try", "use", key),
            h.span(".wb-tag")["baseline"] if is_baseline else offer("Baseline", "baseline", key),
            place > 1 and offer("Hide", "drop", key),
        )
        return h.th(title=rules.notes)[h.b[name], h.br, links]

    def _drop(self, key: int) -> None:
        gone, session = self._named[key], self.session
        self._found = [x for x in self._found if (x, x.name) != (gone, gone.name)]
        session.kept = tuple(x for x in session.kept if x is not gone)
        session.changed("rules")
