"""The one measurement of the cards' worth, which Tweak and Analyse both show and start."""

from typing import TYPE_CHECKING, Any

from workbench.engine.rulesets.ruleset import RuleSet

from .hub import Hub
from .tasks import Task

if TYPE_CHECKING:
    from workbench.balance.worth.result import Worth


class CardWorth:
    """It announces "worth" as it starts, gets on and ends. A result stays until the next."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self.result: Worth | None = None
        self.settings: dict[str, Any] = {"seed": 1}
        """The arguments of `worth` that were last used."""
        self.progress = 0, 1
        """The games done, and the games in all."""
        self.stopped = False
        self._task: Task | None = None

    @property
    def running(self) -> bool:
        return self._task is not None

    def measure(self, rules: RuleSet, **settings: Any) -> None:
        from workbench.balance.worth.measuring import worth

        self.cancel()
        self.settings = settings = settings or self.settings

        def work(task: Task) -> "Worth":
            def progress(done: int, total: int) -> None:
                task.post(lambda: self._advance(done, total), replace=True)

            return worth(rules, **settings, progress=progress, cancel=task.cancelled)

        self._task = self._hub.work_out(work, self._arrived)
        self._advance(0, 1)

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
            self._arrived(None)

    def _advance(self, done: int, total: int) -> None:
        self.progress = done, max(1, total)
        self._hub.changed("worth")

    def _arrived(self, result: "Worth | None") -> None:
        self._task, self.stopped = None, result is None
        self.result = self.result if result is None else result
        self._hub.changed("worth")
