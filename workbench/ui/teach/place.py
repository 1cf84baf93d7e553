"""The Teach place."""

from ..core.session import Session
from ..widgets.boxes import Tabs
from .lesson_maker import LessonMakerPanel


class TeachPlace(Tabs):
    def __init__(self, session: Session) -> None:
        super().__init__(session, {"Make a lesson": LessonMakerPanel})
