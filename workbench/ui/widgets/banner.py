"""Where refusals, errors and offers appear."""

import htpy as h

from ..core.session import Session
from .boxes import styled
from .elements import action, rule_link, spaced
from .live_html import LiveHtml

_SHORT = 240
"""A notice of up to this many letters keeps clear of the tabs."""


class Banner(LiveHtml):
    """It floats, so that the board does not move under the pointer."""

    def __init__(self, session: Session) -> None:
        self.session = session
        close = session.safely(lambda: None)
        super().__init__(rule=session.safely(session.show_rule), close=close, accept=self._accept)
        styled(self, "wb-banner")
        session.watch(self.paint, "notice")

    def paint(self) -> None:
        notice = self.session.notice
        if notice is None:
            self.html = ""
            return
        kinds = {"wb-error": notice.error, "wb-long": len(notice.text) > _SHORT}
        self.html = h.div(role="alert", class_=["wb-notice", kinds])[
            h.span[spaced(notice.text, rule_link(notice.rule))],
            notice.offer and action(notice.offer[0], "accept"),
            action("×", "close", aria_label="Close"),
        ]

    def _accept(self) -> None:
        notice = self.session.notice
        if notice and notice.offer:
            self.session.safely(notice.offer[1])()
