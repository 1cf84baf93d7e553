"""What sweeping and tuning share: the keys to vary, the run's settings, progress and Cancel."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import ipywidgets as w

from workbench.balance.run.progress import progress_html
from workbench.balance.simulation import GAMES
from workbench.balance.tune.axes import single_values, suggested
from workbench.engine.bots.seats import bot_names
from workbench.engine.rulesets.ruleset import RuleSet, shown
from workbench.errors import WorkbenchError
from workbench.ui.core.session import Session
from workbench.ui.core.tasks import Task
from workbench.ui.widgets.parts import LiveHtml, on_change, on_click, select, text

SEED = 1
WIDTH = 700
_GAMES = (200, 500, GAMES, 10_000, 50_000)

Options = Iterable[tuple[str, object]]


def picker(label: str, options: Options, chosen: object, *call: object, width: str = "auto") -> str:
    attributes = f'style="width:{width}" aria-label="{text(label)}" {on_change(*call)}'
    return select(options, chosen, attributes)


def link(label: str, *call: object) -> str:
    return f'<button class="wb-link" {on_click(*call)}>{text(label)}</button>'


def paragraphs(lines: Iterable[str]) -> str:
    return "".join(f'<p class="wb-soft">{text(line)}</p>' for line in lines if line)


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

    def html(self) -> str:
        lines = [self._line(place, *line) for place, line in enumerate(self.entries.items(), 1)]
        if len(self.entries) < min(self.most, len(self.titles)):
            lines.append(f"<p>{link(f'Add a {self.noun}', 'edit', self.noun, 'add')}</p>")
        return "".join(lines)

    def _line(self, place: int, name: str, value: str) -> str:
        label, call = f"{self.noun.capitalize()} {place}", ("edit", self.noun)
        free = [(t, it) for it, t in self.titles.items() if it == name or it not in self.entries]
        remove = link("Remove", *call, "remove", name) * (len(self.entries) > 1)
        return (
            f'<p><b style="display:inline-block;width:54px">{self.words[0]}</b> '
            f"{picker(label, free, name, *call, 'pick', name, width='300px')} {self.words[1]} "
            f'<input style="width:150px" aria-label="Values of {label.lower()}" '
            f'value="{text(value)}" {on_change(*call, "type", name)}> '
            f'<span class="wb-soft">{text(self.remark(name))}</span> {remove}</p>'
        )


class RunView(w.VBox):
    """A form, a Run button that becomes Cancel, and below them whatever a subclass paints."""

    verb = ""
    about = ""

    def __init__(self, session: Session, most_keys: int, *more_rows: PickedRows) -> None:
        self.session = session
        self.result: Any = None
        self.games, self.bots, self.scheduler = str(GAMES), "heuristic", ""
        self.vary = PickedRows(
            "parameter", ("Vary", "over"), most_keys,
            lambda key: suggested(session.rules, key),
            lambda key: f"now {shown(session.rules[key])}",
        )  # fmt: skip
        self._rows = {rows.noun: rows for rows in (self.vary, *more_rows)}
        self._task: Task | None = None
        self._state = ""
        safely = session.safely
        self.form = LiveHtml(edit=safely(self.edit), set=safely(self.choose))
        self.status = LiveHtml(start=safely(self.start), cancel=safely(self.cancel))
        super().__init__([self.form, self.status])

    @property
    def running(self) -> bool:
        return self._task is not None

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

    def choose(self, name: str, value: str) -> None:
        setattr(self, name, value)
        self.paint()

    def start(self) -> None:
        self.cancel()
        if not self.vary.entries:
            raise WorkbenchError("This game has no number or switch to vary.")

        def run(task: Task) -> None:
            latest, ending = None, "Stopped."

            # Results are painted with the progress, so no more than ten times a second.
            def progress(done: int, total: int) -> None:
                task.post(functools.partial(self._advance, done, total, latest), replace=True)

            try:
                for latest in work(progress=progress, cancel=task.cancelled):  # noqa: B007
                    pass
                ending = '<span class="wb-finished">Done.</span>'
            finally:
                task.post(functools.partial(self._end, ending, latest), replace=True)

        work = functools.partial(
            self.work, self.session.rules, vary=dict(self.vary.entries), games=int(self.games),
            bots=self.bots, seed=SEED, scheduler=self.scheduler.strip() or None,
        )  # fmt: skip
        self.result, self._state = None, "Starting…"
        self._task = self.session.background(run)
        self.paint()

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
            self._end("Stopped. Run it again to go on from the finished points.", self.result)

    def paint(self) -> None:
        names = bot_names(self.session.game)
        games = picker(
            "Games a point", ((f"{n:,}", str(n)) for n in _GAMES), self.games, "set", "games"
        )
        bots = picker("Bots for each point", zip(names, names), self.bots, "set", "bots")
        scheduler = (
            '<input style="width:200px" aria-label="Dask scheduler" placeholder="this machine, or '
            f'a Dask address" value="{text(self.scheduler)}" {on_change("set", "scheduler")}>'
        )
        rows = "".join(rows.html() for rows in self._rows.values())
        self.form.html = (
            f"{paragraphs([self.about])}{rows}"
            f"<p>Play {games} games of {bots} bots at each point, on {scheduler}</p>"
        )
        self._paint_status()
        self.paint_result()

    def _paint_status(self) -> None:
        label, action = ("Cancel", "cancel") if self.running else (self.verb, "start")
        button = f'<button style="font-weight:600" {on_click(action)}>{label}</button>'
        self.status.html = f'<p>{button} <span class="wb-soft">{self._state}</span></p>'

    def _advance(self, done: int, total: int, result: Any) -> None:
        self._state = progress_html(done, total)
        self._paint_status()
        if result is not self.result:
            self.result = result
            self.paint_result()

    def _end(self, state: str, result: Any) -> None:
        self._task, self._state, self.result = None, state, result
        self._paint_status()
        self.paint_result()
