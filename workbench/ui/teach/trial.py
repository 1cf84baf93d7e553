"""A course that the designer tries, on the whole screen, as a learner would see it."""

from workbench.screen.components import action
from workbench.screen.live_html import LiveHtml
from workbench.teach.lessons.course import Course

from ..core.session import Session
from ..widgets.differences import changed_since, outdated
from .course import CoursePage
from .tutor import Tutor


class Trial:
    def __init__(self, session: Session, on_return: LiveHtml) -> None:
        self.session, self._on_return = session, on_return
        self.page: CoursePage | None = None
        self._back = LiveHtml(action("← Back to Teach", "back"), back=session.safely(self.leave))
        self._warning = LiveHtml(again=session.safely(self._open_again))
        session.watch(self._warn, "rules")
        session.on_close.append(self._close)

    def open(self, course: Course, place: int) -> None:
        page = CoursePage(Tutor(self.session.rules, course), place, "", self._back, self._warning)
        self._close()
        self.page = page
        self._warn()
        self.session.show_cover(page)
        self._back.focus("button")

    def leave(self) -> None:
        self._close()
        self.session.show_cover(None)
        self._on_return.focus("h3")

    def _open_again(self) -> None:
        if self.page:
            self.open(self.page.tutor.course, self.page.tutor.place)

    def _warn(self) -> None:
        changes = changed_since(self.page.tutor.variant, self.session.rules) if self.page else ""
        self._warning.html = changes and [
            outdated("this course was opened", changes, "It still has the earlier ones."),
            action("Open it again", "again"),
        ]

    def _close(self) -> None:
        page, self.page = self.page, None
        if page:
            page.close()
