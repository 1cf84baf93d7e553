"""The whole workbench: a game picker over a bench for each game that has been opened."""

from typing import Any

from workbench.engine.play.match import Match
from workbench.engine.rulesets.registry import SHIPPED, GameSource, load_game, source_of, title_of
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.kit import Game

from .bench import Bench
from .core.session import Session
from .header import GamePicker
from .places import TWEAK
from .widgets.boxes import Box
from .widgets.window import Window


def show(
    game: GameSource | RuleSet | Match = SHIPPED[0], *, seed: int = 1, full_window: bool = False
) -> "Workbench":
    """The workbench as a widget, opened on a game, on tweaked rules, or on a match.

    With `full_window` it fills the browser's window, and guides a designer who is new to it.
    """
    if not isinstance(game, Match):
        game = Match(game if isinstance(game, RuleSet) else RuleSet.default(game), seed)
    return Workbench(game, bool(full_window))


class Workbench(Window):
    """Public: `match`, `rules`, `baseline`, `comparison`, `tweak`, `settled` and `close`."""

    bench: Bench

    def __init__(self, match: Match, full_window: bool = False, window_id: str = "") -> None:
        self._games: dict[str, GameSource] = {_title(name): name for name in SHIPPED}
        self._benches: dict[Game, Bench] = {}
        self._picker, self._shown = GamePicker(self._pick), Box()
        self._open(match.rules.game, match)
        super().__init__(self._shown, window_id, full_window=full_window)

    @property
    def match(self) -> Match:
        return self.bench.session.match

    @property
    def rules(self) -> RuleSet:
        """The values being tried."""
        return self.bench.session.rules

    @property
    def baseline(self) -> RuleSet:
        return self.bench.session.baseline

    @property
    def comparison(self) -> Any:
        """The latest estimate of the tweak's effect, or None."""
        return self.bench.places.tweak.estimate.comparison

    def tweak(self, changes: RuleSet | dict[str, Any]) -> None:
        """As if the controls had been moved."""
        with self.bench.session.tasks.lock:
            self.bench.session.tweak(changes)
            self.bench.session.show_place(TWEAK)

    async def settled(self) -> None:
        """Wait for the bots and the simulations. An error in the banner is raised."""
        await self.bench.session.tasks.settled()
        if (notice := self.bench.session.notice) and notice.error:
            raise WorkbenchError(notice.text)

    def close(self) -> None:
        """Stop all work, and free the widgets. The next workbench offers the autosave back."""
        while self._benches:
            self._benches.popitem()[1].session.close()
        super().close()

    def _pick(self, title: str) -> None:
        def pick() -> None:
            try:
                self._open(load_game(self._games[title]))
            finally:
                self._show_choice()

        self.bench.session.safely(pick)()

    def _open(self, game: Game, match: Match | None = None) -> Session:
        if game not in self._benches:
            session = Session(match or Match(RuleSet.default(game), seed=1))
            session.switch_game = self._open
            self._benches[game] = Bench(session, self._picker)
            if hasattr(self, "bench") and not self.bench.autosaver.offers:
                self._benches[game].autosaver.put_off()
        if hasattr(self, "bench"):
            self.bench.play.stop()
        self.bench = self._benches[game]
        self._shown.children = [self.bench]
        self._show_choice()
        return self.bench.session

    def _show_choice(self) -> None:
        game = self.bench.session.game
        source = source_of(game)
        title = _title(game.name) if source == game.name else f"{title_of(game)} (yours)"
        self._games[title] = game
        self._picker.show(list(self._games), title)

    def __repr__(self) -> str:
        return f"<Workbench: {self.bench.session.game.name}>"


def _title(name: str) -> str:
    return name.replace("-", " ").title()
