"""What the panels of one game share: the match, the values being tried, and who plays.

A panel is a widget built from a session. It paints in callbacks given to `watch`, wraps every
callback of its own in `safely`, and does slow work through `background`:

    class NotesPanel(ipywidgets.VBox):
        def __init__(self, session):
            self.shown = Markup(jump=session.safely(self.jump))
            super().__init__([self.shown])
            session.watch(self.paint, "match")

The shell builds a tab's panel when it is first opened, and calls its `on_show()` and `on_hide()`,
if it has them, as the tab comes and goes.
"""

import dataclasses
import functools
import logging
from collections.abc import Callable, Mapping
from typing import Any, Literal

from workbench.draw import Look, Scene
from workbench.engine import looking
from workbench.engine.history import Moment
from workbench.engine.match import Match
from workbench.engine.rules import RuleSet
from workbench.errors import WorkbenchError
from workbench.kit import Game, Position

from .tasks import Task, Tasks

Topic = Literal["match", "rules", "game", "notice", "rule"]
"""
match   the present moment, the seats or the look changed: anything that the board shows
rules   `rules` or `baseline` changed
game    `match` is another Match
notice  `notice` changed
rule    someone asked to read the rule `wanted_rule`
"""


@dataclasses.dataclass(frozen=True)
class Notice:
    """What the banner says. `offer` is a button's label and what it does."""

    text: str
    error: bool = False
    rule: str = ""
    offer: tuple[str, Callable[[], object]] | None = None


@dataclasses.dataclass(frozen=True)
class Overlay:
    """Takes over the board, as edit mode does. `click` gets a cell's index."""

    scene: Callable[[], Scene]
    click: Callable[[int], object]


class Session:
    def __init__(self, match: Match, baseline: RuleSet | None = None) -> None:
        self.match = match
        self.baseline = baseline or match.rules.baseline()
        self.earlier: list[Match] = []
        """Games that were put aside for a new one."""
        self.people = {0}
        """The seats, from 0, whose bots do not play unasked."""
        self.open_hands = True
        self.at_screen: int | None = None
        """Of several people with hidden hands, the one who last took the screen."""
        self.layer = ""
        self.overlay: Overlay | None = None
        self.notice: Notice | None = None
        self.wanted_rule = ""
        self.tasks = Tasks(self.report)
        self.switch_game: Callable[[Game], Session] | None = None
        """Set by the shell: shows another game's session, and returns it."""
        self._for_next_game: RuleSet | None = None
        self._title = match.rules.name, match.rules.notes
        self._announced = self.rules
        self._scene: Scene | None = None
        self._watchers: list[tuple[Callable[[], object], tuple[Topic, ...]]] = []

    @property
    def game(self) -> Game:
        return self.match.rules.game

    @property
    def rules(self) -> RuleSet:
        """The values being tried. They are the match's, unless they wait for a new game."""
        return (self._for_next_game or self.match.rules).named(*self._title)

    @property
    def waits_for_new_game(self) -> bool:
        return self._for_next_game is not None

    @property
    def look(self) -> Look:
        """With hands hidden, people who share a screen each take it to see their own."""
        if self.open_hands:
            return Look(self.layer)
        seated = sorted(seat for seat in self.people if seat < self.match.rules.players)
        if len(seated) > 1:
            seated = [seat for seat in seated if seat == self.match.player - 1 == self.at_screen]
        return Look(self.layer, seated)

    @property
    def scene(self) -> Scene:
        """What the board shows now. Panels share it, so leave it unchanged."""
        if self._scene is None:
            self._scene = self.overlay.scene() if self.overlay else self.match.scene(self.look)
        return self._scene

    def watch(self, paint: Callable[[], object], *topics: Topic) -> None:
        """Call `paint` now, and after each change to one of the topics."""
        self._watchers.append((paint, topics))
        self.tasks.run(paint)

    def changed(self, *topics: Topic) -> None:
        """Repaint. Call it with "match" after changing the match, the seats or the look."""
        if "match" in topics:
            self._scene = None
            if self.rules.values is not self._announced.values:
                topics += ("rules",)
        self._announced = self.rules
        for paint, watched in list(self._watchers):
            if set(watched) & set(topics):
                self.tasks.run(paint)

    def safely(self, action: Callable[..., object]) -> Callable[..., None]:
        """A callback that holds the lock, clears the banner, and puts any error in it."""

        def callback(*arguments: Any) -> None:
            self.tasks.run(functools.partial(self.tell, ""))
            self.tasks.run(functools.partial(action, *arguments))

        return callback

    def background(self, work: Callable[[Task], None], delay: float = 0) -> Task:
        """Run `work(task)` in a thread, after a delay in seconds. An error goes to the banner."""
        return self.tasks.start(work, delay)

    def tell(
        self,
        text: str,
        error: bool = False,
        rule: str = "",
        offer: tuple[str, Callable[[], object]] | None = None,
    ) -> None:
        before, self.notice = self.notice, Notice(text, error, rule, offer) if text else None
        if self.notice != before:
            self.changed("notice")

    def report(self, error: Exception) -> None:
        if isinstance(error, WorkbenchError):
            self.tell(str(error), True, getattr(error, "rule", ""))
        else:
            logging.getLogger("workbench").error("A panel failed", exc_info=error)
            self.tell(f"The workbench itself failed: {type(error).__name__}: {error}", True)

    def show_rule(self, title: str) -> None:
        self.wanted_rule = title
        self.changed("rule")

    def tweak(self, changes: RuleSet | Mapping[str, Any]) -> None:
        """Try other values: at once, or from the next game on if this one cannot take them."""
        rules = changes if isinstance(changes, RuleSet) else self.rules.tweak(changes)
        if rules.game is not self.game:
            self._session_of(rules.game).tweak(rules)
            return
        if keys := rules.needing_new_game(self.match.rules):
            self._for_next_game = rules
            self.tell(
                f"Changing {', '.join(keys[:3])} needs a new game. This one is kept under Games.",
                offer=("Start the new game", self.new_game),
            )
        else:
            self.match.retweak(rules)
            self._for_next_game = None
        self._title = rules.name, rules.notes
        self._seat_baseline()
        self.changed("match", "rules")

    def set_baseline(self, rules: RuleSet) -> None:
        self.baseline = rules
        self._seat_baseline()
        self.changed("rules")

    def new_game(self, seed: int | None = None, position: Position | None = None) -> None:
        """Deal again under the values being tried, by default from the next seed."""
        old, rules = self.match, self.rules
        bots = [*old.bots, *["heuristic"] * rules.players][: rules.players]
        seed = old.seed + 1 if seed is None else seed
        self.open(Match(rules, seed, bots, names=old.names, position=position))

    def open(self, match: Match) -> None:
        """Show another match, even of another game, and keep this one among `earlier`."""
        if match.rules.game is not self.game:
            self._session_of(match.rules.game).open(match)
            return
        kept = [*self.earlier, self.match] if self.match.root.children else self.earlier
        self.earlier = [other for other in kept if other is not match]
        self.match, self._for_next_game = match, None
        self._title = match.rules.name, match.rules.notes
        self._seat_baseline()
        self.changed("game", "match", "rules")

    def go_to(self, moment: Moment) -> None:
        self.match.go_to(moment)
        self.changed("match")

    def layers(self) -> list[str]:
        return list(looking.layers(self.match.rules))

    def _seat_baseline(self) -> None:
        """Seats can only be compared at one player count."""
        players = self.rules.players
        if self.baseline.players != players and players in self.baseline.player_range:
            self.baseline = self.baseline.tweak({"players": players})

    def _session_of(self, game: Game) -> "Session":
        if self.switch_game is None:
            raise WorkbenchError(f"That belongs to {game.name}, and this is {self.game.name}.")
        return self.switch_game(game)
