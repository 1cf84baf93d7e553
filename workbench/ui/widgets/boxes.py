"""Parts that hold other parts."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from workbench.screen.components import tab_bar
from workbench.screen.live_html import LiveHtml

from ..core.session import Session

P = TypeVar("P", bound=LiveHtml)


class Box(LiveHtml):
    """Its children, one after another."""

    def __init__(self, children: Sequence[LiveHtml] = (), classes: str = "") -> None:
        super().__init__()
        self.children, self.classes = children, classes

    @property
    def children(self) -> Sequence[LiveHtml]:
        return self._children

    @children.setter
    def children(self, children: Sequence[LiveHtml]) -> None:
        self.html = self._children = list(children)


class Pages(Box):
    """One of several panels at a time. Each is built when it is first opened.

    A panel's `on_show()` and `on_hide()`, if it has them, are called as it comes and goes.
    """

    def __init__(self, session: Session, makers: Mapping[str, Callable[[Session], Any]]) -> None:
        self.session, self.makers = session, makers
        self.title = next(iter(makers))
        self.panels: dict[str, Any] = {}
        self._open = False
        super().__init__()

    def panel(self, title: str) -> Any:
        if title not in self.panels:
            self.panels[title] = self.makers[title](self.session)
        return self.panels[title]

    def select(self, title: str) -> Any:
        """Show a panel, and return it."""
        panel = self.panel(title)
        if title != self.title or not self._open:
            self.on_hide()
            self.title, self._open = title, True
            self.paint()
            getattr(panel, "on_show", bool)()
        return panel

    def on_show(self) -> None:
        self.select(self.title)

    def on_hide(self) -> None:
        if self._open:
            self._open = False
            getattr(self.panels[self.title], "on_hide", bool)()

    def paint(self) -> None:
        self.children = [self.panels[self.title]]


class Tabs(Pages):
    """Pages under a row of their titles, in a box that fills the side of the screen."""

    def __init__(self, session: Session, makers: Mapping[str, Callable[[Session], Any]]) -> None:
        super().__init__(session, makers)
        self.bar, self._page = LiveHtml(tab=session.safely(self.select)), Box((), "wb-fill")
        self.classes, self.children = "wb-box wb-fill wb-column wb-tabbed", [self.bar, self._page]

    def paint(self) -> None:
        self.bar.html = tab_bar(self.makers, self.title)
        self._page.children = [self.panels[self.title]]


def with_classes(part: P, *classes: str) -> P:
    """A part with classes is an element of the page. One without leaves no trace in the layout."""
    part.classes = " ".join([*part.classes.split(), *classes])
    part.wake()
    return part


def show_if(part: LiveHtml, shown: object) -> None:
    part.hidden = not shown
    part.wake()
