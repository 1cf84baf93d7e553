"""The card table's last column: what each card is worth to its holder."""

from collections.abc import Callable

import htpy as h

from workbench.screen.components import link
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..widgets.differences import changed_since
from ..widgets.worth_bar import worth_bar


class WorthColumn(LiveHtml):
    """As a part it is the heading, so that progress does not repaint the rows."""

    def __init__(self, session: Session, repaint: Callable[[], object]) -> None:
        self.session, self._repaint, safely = session, repaint, session.safely
        self._shown = session.worth.result
        super().__init__(
            measure=safely(lambda: session.worth.measure(session.own_rules)),
            cancel=safely(session.worth.cancel),
        )
        session.watch(self.paint, "worth", "rules")

    @property
    def changes(self) -> str:
        """How the values differ from those that were measured."""
        result = self.session.worth.result
        return "" if result is None else changed_since(result.rules, self.session.own_rules)

    def cell(self, name: str) -> h.Node:
        return h.span if self._shown is None else worth_bar(self._shown, name)

    def paint(self) -> None:
        worth, changes = self.session.worth, self.changes
        state: h.Node = None
        if worth.running:
            done, total = worth.progress
            state = f"{100 * done // total}% ", link("Cancel", "cancel", aria_label="Cancel worth")
        elif changes:
            tip = f"The values have changed since ({changes}). Click to measure again."
            state = link("Outdated ↻", "measure", title=tip, aria_label="Measure worth again")
        elif worth.result is None:
            state = link("Measure", "measure", aria_label="Measure each card's worth")
        tip = "The points of win rate that a player gains by being given the card."
        self.html = h.span(title=tip)["Worth to its holder", state and [" ", h.span[state]]]
        if worth.result is not self._shown:
            self._shown = worth.result
            self._repaint()
