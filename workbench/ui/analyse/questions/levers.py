"""The values that move a measure. A click tries a step, or sends the best few to Tune."""

import functools
import math
from collections.abc import Callable
from typing import Any

import htpy as h

from workbench.balance.levers.pulls import Pull
from workbench.balance.levers.result import Levers
from workbench.balance.levers.search import levers
from workbench.engine.rulesets.wording import key_title
from workbench.screen.components import action, fold, line, link, remarks, soft
from workbench.screen.live_html import LiveHtml

from ...core.examples import show_example
from ...core.session import Session
from ...core.tasks import Task
from ...widgets.differences import changed_since, outdated
from ..goals import measurable
from ..rows import Chooser
from ..run_panel import DONE, RunPanel, counted

_GAMES = (200, 1000, 5000, 20_000)
_MOST_TUNED = 3


class LeversPanel(RunPanel):
    """`open_tab` shows another tab of Analyse, and returns its panel."""

    question = "Which value should I turn?"
    about = "Bots try a small step of every value, to find those that move what you care about."

    def __init__(self, session: Session, open_tab: Callable[[str], Any]) -> None:
        super().__init__(session, "")
        self.result: Levers | None = None
        self.measure, self._open_tab, self._shown = "", open_tab, True
        safely = session.safely
        self.chooser = Chooser(session, "measure", functools.partial(self.choose, "measure"))
        self.form = LiveHtml()
        self.answer = LiveHtml(
            apply=safely(self.apply), watch=safely(self.watch), tune=safely(self.tune)
        )
        self.children = [self.form, self.status, self.settings, self.answer]
        session.watch(self.paint, "rules")

    def on_show(self) -> None:
        self._shown = True
        self.paint()

    def on_hide(self) -> None:
        self._shown = False

    def start(self) -> None:
        self.cancel()
        asked, settings = (self.session.own_rules, self.measure), self._run_arguments()

        def work(task: Task) -> Levers:
            return levers(*asked, **settings, progress=self._progress(task), cancel=task.cancelled)

        self.result, self._state = None, "Starting…"
        self._task = self.session.work_out(work, self._arrived)
        self.paint()

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
            self._arrived(None)

    def apply(self, place: int) -> None:
        """In place of any step that was tried before, since each was measured alone."""
        if result := self.result:
            self.session.go_home()
            nudge, rules = result.shown[place].nudge, self.session.rules
            back = {x.nudge.key: x.nudge.now for x in result.shown if self._in_force(x)}
            self.session.tweak(rules.tweak(back | {nudge.key: nudge.tried}))

    def watch(self, place: int) -> None:
        if result := self.result:
            show_example(self.session, functools.partial(result.shown_game, result.shown[place]))

    def tune(self) -> None:
        """The goal is a fair game's figure, or else what the best step reached."""
        if not (result := self.result) or not (pulls := result.helpful or result.shown):
            return
        self.session.go_home()
        best = next((it for it in pulls if self._in_force(it)), pulls[0])
        goal = result.now + best.effect.difference if result.aim is None else result.aim
        keys = list(dict.fromkeys(it.nudge.key for it in pulls))[:_MOST_TUNED]
        tuner = self._open_tab("Tune")
        tuner.bots = self.bots
        tuner.prefill(result.measure.name, goal, keys)

    def paint(self) -> None:
        if not self._shown:
            return
        offer = measurable(self.session.own_rules)
        self.measure = self.measure if self.measure in offer else next(iter(offer))
        self.chooser.show(offer[self.measure][1], offer)
        self.form.html = [
            not (self.result or self.running) and self._introduction(),
            h.div(".wb-picked")[line(h.b["What moves"], self.chooser)],
        ]
        self._paint_settings(
            "Games for each leader", [("Suited to the game", ""), *counted(_GAMES)]
        )
        self._paint_status()
        self.answer.html = self._answer(self.result) if self.result is not None else None

    def _paint_status(self) -> None:
        answered = self.result is not None and self.result.measure.name == self.measure
        self.status.html = self._run_line("Find the levers", main=not answered)

    def _arrived(self, result: Levers | None) -> None:
        self.result = result
        self._end("Stopped." if result is None else DONE)
        self.paint()
        self.reveal(".wb-answer")

    def _in_force(self, pull: Pull) -> bool:
        return not self.session.own_rules.changes(pull.nudge.rules)

    def _answer(self, result: Levers) -> h.Node:
        first, *rest = result.headline
        tried = any(map(self._in_force, result.shown))
        changes = "" if tried else changed_since(result.rules, self.session.own_rules)
        tune = action("Tune the best few", "tune", main=True)
        now = f"With no step it was about {result.measure.show(result.now)}."
        return h.section(".wb-part")[
            h.div(".wb-answer")[
                outdated("this search", changes, "Run it again to see them."),
                h.h3[first],
                h.p[" ".join(rest), " ", math.isfinite(result.now) and soft(now)],
                bool(result.shown) and [self._table(result), line(tune)],
            ],
            remarks(*result.warnings),
            remarks(*result.remainder),
            fold("What this rests on", remarks(*result.method, result.heading, result.note)),
        ]

    def _table(self, result: Levers) -> h.Node:
        rows, last = [], ""
        for place, pull in enumerate(result.shown):
            key, named, chosen = pull.nudge.key, result.named(pull), self._in_force(pull)
            if key != last:
                rows.append(h.tr[h.th(colspan=4, scope="rowgroup")[key_title(result.rules, key)]])
            size, bracket, interval = result.change_text(pull).partition(" (")
            tried = link("Try", "apply", place, aria_label=f"Try {named}")
            watch = link("Watch", "watch", place, aria_label=f"Watch a game with {named}")
            cells = [
                pull.nudge.words, result.bar(pull), [size, " ", h.small[bracket.strip(), interval]],
                [soft("In force") if chosen else tried, " ", watch],
            ]  # fmt: skip
            rows.append(h.tr(class_={"wb-changed": chosen})[[h.td[cell] for cell in cells]])
            last = key
        return h.table(".wb-points.wb-levers")[rows]
