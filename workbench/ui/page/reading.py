"""A shared page's Rules and Learn tabs."""

from workbench.screen.live_html import LiveHtml
from workbench.teach.lessons.course import course_of

from ..core.session import Session
from ..teach.course import CoursePage
from ..teach.rulebook import RulebookPanel
from ..teach.tutor import Tutor
from .guest import PLAY, RULES, Guest

_PROGRESS = "course"


class RulesTab(RulebookPanel):
    """It takes the place of the page's still rulebook, and follows the values in play."""

    def __init__(self, guest: Guest, session: Session) -> None:
        super().__init__(session, for_designer=False)
        self.classes += " wb-leaf"
        self._guest, self._asked_from_play = guest, bool(session.wanted_rule)
        self.handlers["rule"] = session.safely(self._follow_link)

    def paint(self) -> None:
        if self.book:
            super().paint()

    def _follow_link(self, rule: str) -> None:
        """A link has a title, and Done has none."""
        self.session.show_rule(rule)
        if not rule and self._asked_from_play:
            self._guest.go_to(PLAY)
        self._asked_from_play &= bool(rule)

    def open_from_play(self) -> None:
        self._asked_from_play = True
        self._guest.go_to(RULES)


class _PageTutor(Tutor):
    """The game that closes the course is the Play tab's, which is kept and can be sent back."""

    def __init__(self, guest: Guest) -> None:
        super().__init__(guest.variant, course_of(guest.variant.game))
        self._guest = guest

    def begin(self, place: int) -> None:
        if place < len(self.course.lessons):
            super().begin(place)
        else:
            self._guest.go_to(PLAY)


def learn_tab(guest: Guest) -> LiveHtml:
    """A page that was opened as a file may keep no cookie, so the guest keeps the progress."""
    tutor = _PageTutor(guest)
    place = tutor.progress.recall(guest.kept.get(_PROGRESS, "")) or 0
    page = CoursePage(tutor, min(place, len(tutor.course.lessons) - 1))
    tutor.session.watch(lambda: guest.keep(_PROGRESS, tutor.progress.record(tutor.place)), "match")
    return page
