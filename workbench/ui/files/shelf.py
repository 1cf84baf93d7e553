"""Variants side by side: those that were opened or kept, and those in the notebook's folder."""

from pathlib import Path

import htpy as h

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import (
    changes_hint,
    key_title,
    rules_title,
    setting_of,
    value_words,
)
from workbench.files.kinds import variants_in
from workbench.files.variants import side_by_side
from workbench.screen.components import link, remarks, spaced, tag
from workbench.screen.live_html import LiveHtml

from ..core.session import Session

_MOST_KEYS = 200
_MOST_FOUND = 8
_BESIDE = 3
"""So many variants fit beside the original rules. More go on in another table."""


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
        names = self._names()
        listed = [self._line(place, name) for place, name in enumerate(names)]
        first, *others = zip(names, self._columns)
        others = others[rules == self._columns[0] :]
        tables = [
            _table([first, *others[at : at + _BESIDE]]) for at in range(0, len(others), _BESIDE)
        ]
        advice = "Variants that you keep, open or save are listed here."
        self.html = h.div(".wb-rows")[listed], tables or remarks(f"Nothing differs yet. {advice}")

    def _names(self) -> list[str]:
        original, tried, *others = self._columns
        unnamed = iter(range(1, len(others) + 1))
        return [
            rules_title(original.named("")),
            tried.name or "Being tried",
            *(rules.name or f"Variant {next(unnamed)}" for rules in others),
        ]

    def _line(self, place: int, name: str) -> h.Node:
        rules = self._columns[place]
        known = (key for key, other in self._named.items() if key > 1 and other is rules)
        key = place if place < 2 else next(known, len(self._named))
        self._named[key] = rules

        def offer(label: str, *call: object) -> h.Node:
            return link(label, *call, aria_label=f"{label}: {name}")

        is_baseline = rules == self.session.full_baseline and place != 1
        if place == 1 and rules == self._columns[0] and not rules.name:
            return None
        marks = (
            tag("baseline" * is_baseline),
            tag("being tried" * (place == 1 and bool(rules.name))),
        )
        about = rules.notes.partition("\n")[0] or changes_hint(rules)
        return h.div(".wb-item")[
            h.div(title=rules.notes or None)[spaced(h.b[name], *marks), about and h.small[about]],
            offer("Keep", "keep") if place == 1 else offer("Try", "use", key),
            not is_baseline and offer("Use as baseline", "baseline", key),
            place > 1 and offer("Hide", "drop", key),
        ]

    def _drop(self, key: int) -> None:
        gone, session = self._named[key], self.session
        self._found = [x for x in self._found if (x, x.name) != (gone, gone.name)]
        session.kept = tuple(x for x in session.kept if x is not gone)
        session.changed("rules")


def _table(named: list[tuple[str, RuleSet]]) -> h.Node:
    """Each value in which any differs from the first."""
    names, variants = zip(*named)

    def row(key: str, values: list[object]) -> h.Node:
        setting = setting_of(variants[0], key)
        cells = [
            h.td(class_={"wb-changed": x != values[0]})[value_words(setting, x)] for x in values
        ]
        return h.tr[h.td[key_title(variants[0], key)], cells]

    differing = list(side_by_side(variants).items())
    rows = [row(*each) for each in differing[:_MOST_KEYS]]
    more = len(differing) - _MOST_KEYS
    table = h.table(".wb-shelf")[h.tr[h.th["Value"], [h.th[name] for name in names]], rows]
    return rows and table, more > 0 and remarks(f"{more} more values differ.")
