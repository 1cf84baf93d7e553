"""The two menus that say what is compared: the variant with its changes, and the baseline."""

from collections.abc import Callable

import htpy as h

from workbench.engine.rulesets import baselines
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import change_words, key_title, rules_title
from workbench.kit import plural
from workbench.screen.components import GAP, action, entry, field, labelled, line, link, menu
from workbench.screen.live_html import LiveHtml

from ..core.put_aside import with_variants
from ..core.session import AFTER_THE_SAVE, BEFORE_THE_SAVE, Session
from ..widgets.differences import changed_since

_MOST_LISTED = 200


def resets(session: Session) -> dict[str, Callable[..., None]]:
    """The handlers that take changes back."""
    return {
        "reset": session.safely(
            lambda key: session.tweak(baselines.reset(session.rules, session.baseline, key))
        ),
        "reset_order": session.safely(
            lambda key: session.tweak(baselines.reset_order(session.rules, session.baseline, key))
        ),
        "reset_all": session.safely(lambda: session.tweak(_reset_to(session))),
    }


def _reset_to(session: Session) -> RuleSet:
    baseline = session.baseline
    return baseline.named(session.rules.name) if baseline.name == BEFORE_THE_SAVE else baseline


def changes_of(session: Session) -> list[tuple[str, str, str]]:
    """Each change from the baseline in words, and the call of `resets` that takes it back."""
    rules, baseline = session.rules, session.baseline
    reordered = baselines.reordered(rules, baseline)
    return [
        *((f"{key_title(rules, key)}: another order", "reset_order", key) for key in reordered),
        *((change_words(rules, x), "reset", x.key) for x in rules.changes(baseline)),
    ]


def listed(changes: list[tuple[str, str, str]]) -> h.Node:
    rows = [
        h.tr[h.td[words], h.td(style="text-align:right")[link("Reset", *call, title=words)]]
        for words, *call in changes[:_MOST_LISTED]
    ]
    more = len(changes) - _MOST_LISTED
    return h.table(".wb-changes")[rows, more > 0 and h.tr[h.td[f"and {more:,} more"]]]


def _offered(session: Session, rules: RuleSet, *call: object, chosen: bool = False) -> h.Node:
    earlier = rules.game is not session.game
    about = "With the earlier code" if earlier else changed_since(session.defaults, rules)
    return entry(rules_title(rules), *call, chosen=chosen, about=about)


class VariantMenu(LiveHtml):
    def __init__(self, session: Session) -> None:
        self.session, safely = session, session.safely
        super().__init__(
            **resets(session), name=safely(self._rename), use=safely(self._use),
            keep=safely(lambda: session.keep(session.rules)), new_game=safely(session.new_game),
            discard=safely(self._discard), original=safely(lambda: self._turn_to(session.defaults)),
        )  # fmt: skip
        session.watch(self.paint, "rules")

    def paint(self) -> None:
        session, rules, changes = self.session, self.session.rules, changes_of(self.session)
        edited = session.full_baseline.game is not session.game
        title = session.titles[1] if changes or edited else rules_title(rules)
        title += f" · {plural(len(changes), 'change')}" * bool(changes)
        buttons = [
            session.waits_for_new_game and action("Start a new game", "new_game", main=True),
            with_variants(session.kept, rules) != session.kept
            and action("Keep it for later", "keep"),
            changes and action("Reset all", "reset_all"),
        ]
        kept = [
            h.div(".wb-head", style="padding-right:8px")[
                _offered(session, x, "use", place),
                link("Remove", "discard", place, aria_label=f"Remove {rules_title(x)}"),
            ]
            for place, x in enumerate(session.kept)
        ]
        original = rules != session.defaults and _offered(session, session.defaults, "original")
        same = f"{'Only the code' if edited else 'Nothing'} differs from the baseline."
        self.html = menu(
            h.span[title],
            labelled("Name of this variant", field(rules.name, "name", placeholder="Unnamed")),
            listed(changes) if changes else h.p(".wb-soft")[same],
            line(buttons),
            kept and [h.h4["Kept variants"], h.div(data_once=True)[kept], original],
            kind="wb-pill" + " wb-changed" * bool(changes or edited),
        )

    def _rename(self, name: str) -> None:
        self.session.retitle(name.strip(), self.session.rules.notes)

    def _use(self, place: int) -> None:
        self._turn_to(self.session.kept[place])

    def _turn_to(self, wanted: RuleSet) -> None:
        self.session.keep(self.session.rules)
        self.session.tweak(wanted)

    def _discard(self, place: int) -> None:
        self.session.discard(gone := self.session.kept[place])
        self.session.tell(f"“{rules_title(gone)}” is removed.", offer=("Undo", self.session.undo))


class BaselineMenu(LiveHtml):
    def __init__(self, session: Session) -> None:
        self.session, safely = session, session.safely
        super().__init__(
            choose=safely(lambda place: session.set_baseline(self._others()[place])),
            keep=safely(lambda: session.set_baseline(session.rules)),
        )
        session.watch(self.paint, "rules")

    def paint(self) -> None:
        session = self.session
        rules, baseline = session.rules, session.full_baseline
        old, new = session.titles
        choices = [
            _offered(session, other, "choose", place, chosen=other == baseline)
            for place, other in enumerate(self._others())
        ]
        differ = rules != baseline
        keep = entry("Make this the baseline", "keep", about="Later changes are measured from here")
        picker = menu(
            h.span[h.b[old]], h.h4["Compare against"], choices, differ and [h.hr, keep],
            kind="wb-quiet", title="The baseline",
        )  # fmt: skip
        lead = "Now, against" if new == AFTER_THE_SAVE else f"{new}, against"  # The line is full.
        self.html = h.span[lead if differ else "Baseline:"], picker, GAP

    def _others(self) -> list[RuleSet]:
        session = self.session
        known = [session.defaults, *session.kept]
        return known + [session.full_baseline] * (session.full_baseline not in known)
