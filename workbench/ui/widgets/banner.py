"""Where refusals, errors and offers appear."""

from workbench.ui.core.session import Session

from .parts import LiveHtml, on_click, rule_link, styled, text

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
        offer = (
            f"<button {on_click('accept')}>{text(notice.offer[0])}</button>" if notice.offer else ""
        )
        kinds = " wb-error" * notice.error + " wb-long" * (len(notice.text) > _SHORT)
        self.html = (
            f'<div role="alert" class="wb-notice{kinds}">'
            f"<span>{text(notice.text)} {rule_link(notice.rule)}</span>{offer}"
            f'<button aria-label="Close" {on_click("close")}>×</button></div>'
        )

    def _accept(self) -> None:
        notice = self.session.notice
        if notice and notice.offer:
            self.session.safely(notice.offer[1])()
