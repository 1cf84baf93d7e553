"""A report's progress, by the time that its games take and not by their number."""

from collections import Counter
from collections.abc import Mapping

from workbench.balance.run.progress import Meter


class Gauge(Meter):
    """Stands before a meter, and holds it back while slow games are still to come.

    A game's `effort` is the simulations a decision of all its searching seats together, and its
    time grows in proportion. The meter ends on the true count of games, and never runs ahead of it.
    """

    def __init__(self, meter: Meter) -> None:
        super().__init__(meter.total, None)
        self.effort = 0
        """That of the games which are being counted."""
        self.guess = 1.0
        """The ordinary games that one unit of effort is taken to cost, until both are timed."""
        self._meter, self._shown = meter, 0.0
        self._left = Counter[int]()
        self._timed = {False: (0.0, 0), True: (0.0, 0)}
        """Without and with a search: the seconds, and the games or the units of effort."""

    def await_games(self, by_effort: Mapping[int, int]) -> None:
        """Only these games are still to come."""
        self._left = Counter(by_effort)
        self._meter.total = self.done + self._left.total()
        self.advance(0)

    def note(self, games: int, seconds: float) -> None:
        """So many games of the present effort took so long."""
        spent, units = self._timed[self.effort > 0]
        self._timed[self.effort > 0] = spent + seconds, units + games * (self.effort or 1)

    def advance(self, games: int) -> None:
        ahead = sum(count * self._cost(effort) for effort, count in self._left.items())
        share = games * self._cost(self.effort) / ahead if ahead else 1
        self.done += games
        self._left[self.effort] -= games
        self._shown = min(self.done, self._shown + share * (self._meter.total - self._shown))
        self._meter.advance(round(self._shown) - self._meter.done)

    def _cost(self, effort: int) -> float:
        """In ordinary games."""
        (plain, games), (searching, units) = self._timed.values()
        each = searching / units / (plain / games) if plain and searching else self.guess
        return max(1.0, effort * each)
