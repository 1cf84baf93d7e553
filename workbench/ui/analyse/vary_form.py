"""What sweeping and tuning share: the keys to vary, and results that arrive in turn."""

import dataclasses
import functools
from collections.abc import Callable, Iterator
from typing import Any

import htpy as h

from workbench.balance import GAMES
from workbench.balance.run.progress import progress_html
from workbench.balance.tune.axes import single_values, suggested
from workbench.engine.rulesets.ruleset import RuleSet, shown
from workbench.errors import WorkbenchError
from workbench.screen.components import field, link, picker, remarks, soft, spaced

from ..core.session import Session
from ..core.tasks import Task
from .run_panel import DONE, RunPanel

WIDTH = 700
_GAMES = (200, 500, GAMES, 10_000, 50_000)


@dataclasses.dataclass
class PickedRows:
    """Lines of a name picked from a list, and a typed value. No name is on two lines."""

    noun: str
    words: tuple[str, str]
    """What stands before the name, and before the value."""
    most: int
    first_value: Callable[[str], str]
    remark: Callable[[str], str]
    titles: dict[str, str] = dataclasses.field(default_factory=dict)
    entries: dict[str, str] = dataclasses.field(default_factory=dict)

    def offer(self, titles: dict[str, str]) -> None:
        self.titles = titles
        self.entries = {name: value for name, value in self.entries.items() if name in titles}
        if not self.entries:
            self.add()

    def add(self) -> None:
        free = [name for name in self.titles if name not in self.entries]
        if free and len(self.entries) < self.most:
            self.entries[free[0]] = self.first_value(free[0])

    def remove(self, name: str) -> None:
        self.entries.pop(name, None)

    def pick(self, old: str, new: str) -> None:
        lines = self.entries.items()
        self.entries = dict((new, self.first_value(new)) if it[0] == old else it for it in lines)

    def type(self, name: str, value: str) -> None:
        if name in self.entries:
            self.entries[name] = value

    def html(self) -> h.Node:
        lines = [self._line(place, *line) for place, line in enumerate(self.entries.items(), 1)]
        if len(self.entries) < min(self.most, len(self.titles)):
            lines.append(h.p[link(f"Add a {self.noun}", "edit", self.noun, "add")])
        return lines

    def _line(self, place: int, name: str, value: str) -> h.Node:
        label, call = f"{self.noun.capitalize()} {place}", ("edit", self.noun)
        free = [(t, it) for it, t in self.titles.items() if it == name or it not in self.entries]
        values = f"Values of {label.lower()}"
        parts = spaced(
            h.b(style="display:inline-block;width:54px")[self.words[0]],
            picker(label, free, name, *call, "pick", name),
            self.words[1],
            field(value, *call, "type", name, style="width:150px", aria_label=values),
            soft(self.remark(name)),
            len(self.entries) > 1 and link("Remove", *call, "remove", name),
        )
        return h.p[parts]


class VaryForm(RunPanel):
    """Below the form is whatever a subclass paints."""

    pieces, verb, about = "points", "", ""

    def __init__(self, session: Session, most_keys: int, *more_rows: PickedRows) -> None:
        super().__init__(session, str(GAMES))
        self.result: Any = None
        self.vary = PickedRows(
            "parameter", ("Vary", "over"), most_keys,
            lambda key: suggested(session.rules, key),
            lambda key: f"now {shown(session.rules[key])}",
        )  # fmt: skip
        self._rows = {rows.noun: rows for rows in (self.vary, *more_rows)}
        self.form.handlers["edit"] = session.safely(self.edit)

    def work(self, rules: RuleSet, **settings: Any) -> Iterator[Any]:
        """Each result to show, in turn. It runs in a thread."""
        raise NotImplementedError

    def paint_result(self) -> None:
        raise NotImplementedError

    def follow_rules(self) -> None:
        settings = single_values(self.session.rules)
        # The player count is seldom what someone came to vary, so it is not the first on offer.
        keys = sorted(settings, key=lambda key: key == "players")
        self.vary.offer({key: f"{key} ({settings[key].title})" for key in keys})
        self.paint()

    def edit(self, noun: str, action: str, *arguments: str) -> None:
        getattr(self._rows[noun], action)(*arguments)
        self.paint()

    def start(self) -> None:
        self.cancel()
        if not self.vary.entries:
            raise WorkbenchError("This game has no number or switch to vary.")

        def run(task: Task) -> None:
            latest = None
            ending: h.Node = "Stopped."

            # Results are painted with the progress, so no more than ten times a second.
            def progress(done: int, total: int) -> None:
                task.post(functools.partial(self._advance, done, total, latest), replace=True)

            try:
                for latest in work(progress=progress, cancel=task.cancelled):  # noqa: B007
                    pass
                ending = DONE
            finally:
                task.post(functools.partial(self._end, ending, latest), replace=True)

        arguments = {"vary": dict(self.vary.entries), **self._run_arguments()}
        work = functools.partial(self.work, self.session.rules, **arguments)
        self.result, self._state = None, "Starting…"
        self._task = self.session.background(run)
        self.paint()

    def paint(self) -> None:
        counts = ((f"{n:,}", str(n)) for n in _GAMES)
        games = picker("Games a point", counts, self.games, "set", "games")
        bots = self._bots_picker("Bots for each point")
        scheduler = self._scheduler_field("Dask scheduler")
        self.form.html = [
            remarks(self.about),
            [rows.html() for rows in self._rows.values()],
            h.p["Play ", games, " games of ", bots, " bots at each point, on ", scheduler],
        ]
        self._paint_status()
        self.paint_result()

    def _paint_status(self) -> None:
        state = h.span(".wb-soft")[self._state]
        self.status.html = h.p[self._run_button(self.verb), " ", state]

    def _advance(self, done: int, total: int, result: Any) -> None:
        self._say(progress_html(done, total))
        if result is not self.result:
            self.result = result
            self.paint_result()

    def _end(self, state: h.Node, result: Any = None) -> None:
        self.result = result or self.result
        super()._end(state)
        self.paint_result()
