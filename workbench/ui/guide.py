"""Leads a newcomer through a first move and a first tweak, to the verdict."""

import contextlib
from collections.abc import Callable
from pathlib import Path

import htpy as h

from workbench.engine.rulesets.wording import key_title
from workbench.folders import state_folder
from workbench.screen.components import action, callout
from workbench.screen.live_html import LiveHtml

from .core.session import Session
from .places import TWEAK, Places

MOVE, CHANGE, VERDICT = 1, 2, 3


def _mark() -> Path:
    return state_folder() / "guide-done"


def is_new_here() -> bool:
    with contextlib.suppress(OSError):
        return not _mark().exists()
    return False


class Guide(LiveHtml):
    """It moves on when the designer really does each step. `ring` is told what to use."""

    def __init__(self, session: Session, places: Places, ring: Callable[[str], object]) -> None:
        self.session, self.places, self.step, self._ring = session, places, 0, ring
        self._decisions, self._rules = session.match.now.decisions, session.rules
        super().__init__(end=session.safely(self.go_to))
        about = "A short guide to playing and tweaking"
        self.button = LiveHtml(
            action("Help", "help", class_="wb-quiet wb-help", title=about),
            help=session.safely(lambda: self.go_to(MOVE)),
        )
        session.watch(self._follow, "match", "rules", "place")

    def go_to(self, step: int = 0) -> None:
        """Step 0 ends it. Whoever has reached the verdict, or skipped it, is no longer new."""
        if self.step and step in (0, VERDICT):
            with contextlib.suppress(OSError):  # The guide then shows again next time.
                _mark().parent.mkdir(parents=True, exist_ok=True)
                _mark().touch()
        self.step = step
        self.paint()

    def take_over(self, other: "Guide") -> None:
        """Go on in this game, unless only the other's verdict was left to read."""
        self.step = 0 if other.step == VERDICT else other.step
        self.paint()

    def _follow(self) -> None:
        now, rules = self.session.match.now, self.session.rules
        moved = now.decisions > self._decisions and now.ends_move
        tweaked = rules != self._rules and rules != self.session.baseline
        self._decisions, self._rules = now.decisions, rules
        if self.step in (MOVE, CHANGE) and tweaked:
            self.go_to(VERDICT)
        elif self.step:
            self.go_to(CHANGE if self.step == MOVE and moved else self.step)

    def paint(self) -> None:
        if not self.step:
            self._ring("")
            self.html = None
            return
        target, title, words = self._advice()
        self._ring(target)
        last = target in ("verdict", "nothing")
        end = action("Done", "end", main=True) if last else action("Skip", "end")
        said = h.div(role="status")[h.b[title], h.p[words]]
        beside = h.div[h.small(".wb-soft")[f"{self.step} of {VERDICT}"], end]
        shown = callout("", said, beside, tone="task")
        self.html = h.section(".wb-guide", aria_label="Guide")[shown]

    def _advice(self) -> tuple[str, str, str]:
        """What to point at, a heading, and what to do."""
        if self.step == MOVE:
            first = "First, make the move that the ringed box asks for."
            if self.session.match.over:
                first = "First, press Play again and make a move."
            words = f"Here you play a game, change a rule and see the effect. {first}"
            return "decision", "Welcome to the workbench", words
        if not self.places.tweak.rules.settings:
            return "nothing", "That is how you play", "This game has no values to tweak yet."
        if self.places.title != TWEAK:
            title = "Now change a rule" if self.step == CHANGE else "See what your tweak does"
            return "tab", title, "Open Tweak, at the top. Your game stays on the table."
        if self.step == CHANGE:
            words = f"Change any value in the ringed box{self._example()}. Undo takes it back."
            return "values", "Now change a rule", words
        words = "Bots play with and without your tweak, and the large sentence says what it does."
        return "verdict", "Read the verdict", words

    def _example(self) -> str:
        """A number in the open section that the game under way can take."""
        panel = self.places.tweak.rules
        for key in panel.sections.get(panel.section, ()):
            if panel.settings[key].kind == "int" and not panel.settings[key].about.new_game:
                return f", such as “{key_title(self.session.rules, key)}”"
        return ""
