"""Where errors, offers and confirmations appear. The decision shows a refused move itself."""

import htpy as h

from workbench.screen.components import GAP, action, callout, line, rule_link, spaced
from workbench.screen.live_html import LiveHtml

from ..core.session import Session


class Banner(LiveHtml):
    """It stands at the foot of a column, so that it covers nothing and moves no control."""

    def __init__(self, session: Session) -> None:
        self.session = session
        close = session.safely(lambda: None)
        super().__init__(rule=session.safely(session.show_rule), close=close, accept=self._accept)
        session.watch(self.paint, "notice")

    def paint(self) -> None:
        notice = self.session.notice
        if notice is None or notice.refusal:
            self.html = None
            return
        said = h.p(".wb-scrolls")[spaced(notice.text, rule_link(notice.rule))]
        offer = notice.offer and action(notice.offer[0], "accept", main=True)
        close = action("Close", "close")
        shown = callout("", line(said, GAP, offer, close), tone="bad" if notice.error else "task")
        self.html = h.div(class_=["wb-notice", notice.error and "wb-error"], role="alert")[shown]

    def _accept(self) -> None:
        notice = self.session.notice
        if notice and notice.offer:
            self.session.safely(notice.offer[1])()
