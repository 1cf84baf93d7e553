"""What the screen says of a save: what it changed, or why it could not be used."""

import re
from collections.abc import Callable
from typing import Any

import htpy as h

from workbench.engine.play.replay import Replay
from workbench.errors import some
from workbench.files.changes import described
from workbench.files.sheets.reader.reading import SheetSource
from workbench.playtest.journal.code import edits, kept_code
from workbench.screen.components import (
    bullets,
    callout,
    line,
    link,
    menu,
    rule_link,
    soft,
    spaced,
)
from workbench.screen.live_html import LiveHtml

from ..core.merging import in_code_of
from ..core.session import Session
from ..widgets.differences import diffs
from .following import Links
from .linked import Link, LinkFault
from .saves import Save

Ask = Callable[[SheetSource[Any], Callable[[], object]], object]
"""Shows the questions that a sheet was refused with, and goes on once they are answered."""
_MOST_LISTED = 200
_AGAIN = "Read it again", "again"


class SaveStrip(LiveHtml):
    """One line on the latest save, for as long as the version before it is the baseline."""

    def __init__(self, links: Links) -> None:
        self.links, self.session = links, links.session
        self._shown: Save | None = None
        super().__init__()
        self.session.watch(self.paint, "links", "rules")

    def paint(self) -> None:
        save = self.links.save
        save = save if save and save.before is self.session.own().baseline else None
        if save is not self._shown:
            self._shown, self.html = save, self._strip(save) if save else None

    def _strip(self, save: Save) -> h.Node:
        before, after = save.before, save.after or save.before
        edited = edits(kept_code(before.game), kept_code(after.game))
        if before.game is not after.game:
            before = in_code_of(after, before)
        values = described(after.changes(before), after)
        parts = [f"{some(x.parts, 3)} edited" for x in edited if x.parts]
        reordered = "Rows in another order" if before != after else "As it was before"
        lines = [*values, *parts] or ["The code is edited" if edited else reordered]
        more = len(values) - _MOST_LISTED
        listed = bullets([*values[:_MOST_LISTED], f"and {more:,} more" * (more > 0)])
        details = h.div(".wb-wide", tabindex="0")[listed, diffs(edited)]
        label = f"All {len(lines)}" if len(lines) > 1 else "Details"
        files = some(save.files, 2)
        return h.div(".wb-saved", role="status")[
            h.b(title=files)[files], " ", soft(f"{save.time:%H:%M:%S}"), " ",
            h.span["; ".join(lines[:4])], " ",
            menu("See the edit" if edited else label, details, kind="wb-link"),
        ]  # fmt: skip


class LinkAlerts(LiveHtml):
    """It stands under every place."""

    def __init__(self, links: Links, ask: Ask) -> None:
        self.links, self.session, safely = links, links.session, links.session.safely
        self._ask, self._closed = ask, list[object]()
        super().__init__(
            answer=safely(self._answer), again=safely(links.refresh),
            close=safely(self._close), rule=safely(self.session.show_rule),
        )  # fmt: skip
        self.session.watch(self.paint, "links", "match")

    def paint(self) -> None:
        links, carried = self.links, self.links.carried
        faults = [x for x in links.followed if x.fault and not self._is_closed(x.fault)]
        alerts = [self._fault(x, x.fault) for x in faults[:2] if x.fault]
        stopped = carried and carried.is_stopped_at(self.session.match.now) and carried.stop
        if links.slow:
            alerts = [callout("", f"Reading {links.slow.name}…", role="status")]
        elif stopped and not (alerts or self._is_closed(stopped)):
            alerts = [self._stop(stopped)]
        self.html = [h.div(".wb-notice.wb-linked")[x] for x in alerts]

    def _fault(self, it: Link, fault: LinkFault) -> h.Node:
        way_on = ("Answer in Files", "answer", it.address) if fault.sheet else _AGAIN
        title = f"The last good version of {it.name} stays in force."
        said = fault_words(self.session, fault), " ", link(*way_on)
        return callout("", _closable(title, said), tone="bad", role="alert")

    def _answer(self, address: str) -> None:
        for it in self.links.followed:
            if it.address == address and it.fault and it.fault.sheet:
                self._ask(it.fault.sheet, self.links.refresh)

    def _stop(self, stop: Replay) -> h.Node:
        title = "The game stops here, until a save allows the rest."
        said = stop_words(self.session, stop, capital=True)
        return callout("", _closable(title, said), tone="news", role="status")

    def _is_closed(self, alert: object) -> bool:
        return any(alert is x for x in self._closed)

    def _close(self) -> None:
        faults = [x.fault for x in self.links.followed if x.fault]
        stop = self.links.carried and self.links.carried.stop
        shown = not all(map(self._is_closed, faults))
        self._closed = [*faults, *[stop] * (self._is_closed(stop) or not shown)]
        self.paint()


def _closable(title: str, said: h.Node) -> h.Node:
    return line(h.b[title], link("Close", "close")), h.p(".wb-scrolls", tabindex="0")[said]


def fault_words(session: Session, fault: LinkFault) -> str:
    if not fault.in_play or session.look.viewers is None:
        return fault.text
    where = re.match(r".*?\.py, line \d+", fault.text)
    said = "A rule fails in this game. With open hands, this says why."
    return f"{where[0]}: {said}" if where else said


def stop_words(session: Session, replay: Replay, capital: bool = False) -> h.Node:
    """Which move of a replay fails and why, as far as the look allows."""
    look, match, again, stop = session.look, session.match, replay.match, replay.stopped_at
    if not (stop and stop.decision and stop.parent):
        what = f"{stop.kind} after move {replay.move}" if stop and stop.parent else "set-up"
        said, reason = f"the {what} fails. ", replay.reason * (look.viewers is None)
        return said.capitalize() if capital else said, match.named(reason)
    # The reason may quote the mover's hand, or the question put to whoever is asked instead.
    mover, label = stop.decision.player, match.named(stop.decision.choice.label)
    move = match.names[mover] + f": {label}" * look.shows(mover)
    told = look.shows(mover) and (again.over or look.shows(again.state.player))
    why = told and spaced(match.named(replay.reason), rule_link(replay.rule))
    turn = stop.parent.state.turns
    return f"{'Move' if capital else 'move'} {replay.move} (turn {turn}, {move}) fails. ", why
