"""What the bots tried of the tweak, with a game of theirs to watch."""

import functools
from typing import TYPE_CHECKING

import htpy as h

from workbench.screen.components import link, soft, spaced
from workbench.screen.live_html import LiveHtml

from ..core.examples import show_example
from ..core.session import Session
from ..core.tasks import Task

if TYPE_CHECKING:
    from workbench.balance.comparison import Comparison


class TriedPanel(LiveHtml):
    """It tells of the card or rule that the bots meet least."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._result: Comparison | None = None
        self._task: Task | None = None
        super().__init__(see=session.safely(self.see))

    def show(self, result: "Comparison | None") -> None:
        goes_on = result and self._result and result.pair is self._result.pair
        if self._task and self._task is self.session.coming_example and not goes_on:
            self._task.cancel(force=True)
            self._task = None
            self.session.tell("")
        self._result = result
        if result is None:
            self.html = soft("How often they meet what you change.")
            return
        tried, use = result.tried, next(iter(result.uses), None)
        said = tried.about_changes(intervals=False)
        if use:
            alone = use.concern.kind == "card" and len(tried.scope.concerns) == 1
            said = f"They {use.sentence(False, 'this card' * alone)} {said}"
        name = use.name if use and use.variant.value else ""
        example = bool(name or result.games_changed) and link("See one", "see", name)
        self.html = spaced(h.span(title=" ".join(tried.sentences))[said], example)

    def see(self, name: str) -> None:
        """A game that meets the card or rule of this name, or else one that went differently."""
        if (result := self._result) is not None:
            self._task = show_example(self.session, functools.partial(result.shown, name or None))
