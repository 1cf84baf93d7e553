"""The verdict: baseline against variant over many bot games, streaming in."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

import htpy as h

from workbench.documents.html import on_click
from workbench.draw.figure import PlotlyDict
from workbench.engine.batch.job import Job
from workbench.engine.bots.seats import bot_names, bot_title
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import RuleError
from workbench.kit import plural
from workbench.screen.components import chart, labelled, link, menu, remarks, select, spaced
from workbench.screen.live_html import LiveHtml

from ..core.session import AFTER_THE_SAVE, BEFORE_THE_SAVE, Session
from ..core.tasks import Task
from .details import DetailsPanel
from .journaling import Journalist
from .tried import TriedPanel

if TYPE_CHECKING:
    from workbench.balance.comparison import Comparison

GAMES = (1_000, 4_000, 20_000, 100_000)
USUAL_GAMES = 4_000
SEED = 1
_FIRST_PAINT = 1.0
"""Seconds for which a new page has the kernel to itself."""
_DEBOUNCE = 0.12
_LINE = 44
"""Letters of a headline. With a longer sentence, it is set smaller."""
_WAITING = "The first games are on their way. A game's very first take some seconds to prepare."
_COMPILING = "The first games are on their way. Edited code takes some seconds to prepare."
_MENDED = (
    "There is no verdict, since a rule of the version before the save fails in the bots' games. "
    "In today's version it does not."
)


class EstimatePanel(LiveHtml):
    """With no tweak yet, it shows how the baseline plays, but only while it is in view.

    `failed` is given a saved version in which the bots have met a faulty rule.
    """

    def __init__(self, session: Session, failed: Callable[[RuleSet], object]) -> None:
        self.session, self._failed, safely = session, failed, session.safely
        self.comparison: Comparison | None = None
        self.games, self.bots, self.chart = USUAL_GAMES, session.usual_bot, ""
        self._result: Comparison | None = None
        self._task: Task | None = None
        self._pair: tuple[RuleSet, RuleSet] | None = None
        self._stopped = self._shown = self._watched = False
        self._note = ""
        self.details, self._journalist = DetailsPanel(session), Journalist(session)
        self.tried = TriedPanel(session)
        self.settings = LiveHtml(
            games=safely(lambda games: self._rerun("games", int(games))),
            bots=safely(functools.partial(self._rerun, "bots")),
            cancel=safely(self.cancel),
            again=safely(self.start),
        )
        super().__init__(chart=safely(self._show_chart), more=safely(self._play_more))
        session.watch(self._follow, "rules")
        session.watch(self._follow_bot, "bot")

    def take_over(self, old: "EstimatePanel") -> None:
        bots = old.bots if old.bots in bot_names(self.session.game) else self.bots
        self.games, self.chart = old.games, old.chart
        self._rerun("bots", bots)

    def _follow_bot(self) -> None:
        if self.bots != self.session.usual_bot:
            self._rerun("bots", self.session.usual_bot)

    def begin(self) -> None:
        """Once someone is looking, compile the game, so that a first tweak need not wait."""
        first, self._watched = not self._watched, True
        if first and not self._task:
            self.start()

    def on_show(self) -> None:
        first, self._shown = not self._shown, True
        if first and not (self._tweaked or self._result):
            self.start()

    def on_hide(self) -> None:
        self._shown = False

    @property
    def _tweaked(self) -> bool:
        return self.session.rules != self.session.full_baseline

    def _follow(self) -> None:
        if self._pair != (self.session.full_baseline, self.session.rules):
            self.start()
        elif self._result:
            self._arrived(self._result)

    def start(self) -> None:
        """Compare anew, in place of any run under way."""
        if self._task:
            self._task.cancel()
        baseline, rules = self._pair = self.session.full_baseline, self.session.rules
        self.comparison, self._result, self._stopped, self._note = None, None, False, ""
        games, bots, wanted = self.games, self.bots, self._shown or self._tweaked

        def work(task: Task) -> None:
            from workbench.balance.comparison import comparing

            if not wanted:
                job = Job(rules)
                job.prepare()
                job.optimise_behind()
                task.post(functools.partial(self._warmed_up, job.note))
                return
            try:
                for result in comparing(baseline, rules, games, bots, SEED, cancel=task.cancelled):
                    result.highlights, result.note  # noqa: B018  Worked out off the loop that paints.
                    task.post(functools.partial(self._arrived, result), replace=True)
            except Exception as error:
                task.post(self._stop)
                if not (isinstance(error, RuleError) and baseline.name == BEFORE_THE_SAVE):
                    raise
                try:  # The save may be the very one that mends the fault.
                    for _ in comparing(rules, rules, games, bots, SEED, cancel=task.cancelled):
                        pass
                except RuleError:
                    task.post(lambda: self._failed(rules))
                    raise
                raise RuleError(_MENDED) from error

        delay = _DEBOUNCE if wanted else _FIRST_PAINT
        self._task = self.session.background(work, delay) if wanted or self._watched else None
        self.paint()

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._stop()

    def _stop(self) -> None:
        self._stopped = True
        self.paint()

    def _arrived(self, result: "Comparison") -> None:
        result = result.named(self.session.full_baseline.name, self.session.rules.name)
        kept, titles = result, self.session.titles
        # The journal goes by the variant's own name, and lists the changes of one that has none.
        result = result.named(*titles) if AFTER_THE_SAVE in titles else result
        self._result, self._note = result, result.note
        self.comparison = None if result.pair.identical else result
        self.paint()
        self._journalist.note(kept)

    def _warmed_up(self, note: str) -> None:
        self._note = note
        self.paint()

    def _show_chart(self, title: str) -> None:
        self.chart = title
        self.paint()

    def _play_more(self) -> None:
        self._rerun("games", next((n for n in GAMES if n > self.games), self.games))

    def _rerun(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.start()

    def paint(self) -> None:
        self.details.show(self.comparison)
        self.tried.show(self.comparison)
        self.settings.html = self._settings()
        result, said = self._result, self._headline()
        wordy = any(len(sentence) > _LINE for sentence in said) and "wb-wordy"
        kinds = ["wb-verdict" if self.comparison else "wb-awaited", wordy]
        head = h.h2(class_=kinds, aria_live="polite")
        tiles, figure = self._tiles(result) if result else (None, None)
        edited = self.session.full_baseline.game is not self.session.game
        waiting = remarks((_COMPILING if edited else _WAITING) * (not (result or self._stopped)))
        doubts = [*(result.warnings if result else ()), self._note] if result or self._note else []
        self.html = [
            head[[h.span[sentence, " "] for sentence in said]],
            tiles,
            h.div(".wb-picture")[chart(figure, " ".join(said)) if figure else waiting],
            self._advice([x for x in doubts if x]),
        ]

    def _headline(self) -> list[str]:
        if self.comparison:
            return self.comparison.headline
        if not self._tweaked:
            return ["Change a value below,", "and see what it does."]
        return ["Stopped before a verdict." if self._stopped else "Bots are playing both versions…"]

    def _tiles(self, result: "Comparison") -> tuple[h.Node, PlotlyDict | None]:
        """A click on a measure shows its chart."""
        figures, shown = result.figures(intervals=False), result.highlights
        drawn = [x for x in shown if x.chart in figures]
        chosen = next((x for x in drawn if x.title == self.chart), next(iter(drawn), None))
        tiles = []
        for it in shown:
            figure = it.figures if self.comparison else it.effect.shown[0]
            parts = spaced(h.small[it.title], h.b[figure], self._tweaked and h.small[it.words])
            tile = h.div(".wb-tile", title=it.effect.measure.definition)
            if it in drawn:
                pressed = {"aria-pressed": str(it is chosen).lower()}
                tile = h.button(
                    ".wb-tile",
                    on_click("chart", it.title),
                    pressed,
                    title=it.effect.measure.definition,
                )
            tiles.append(tile[parts])
        picture = figures[chosen.chart] if chosen else None
        if picture and not self.comparison:  # Both sides are the baseline.
            picture = picture | {"data": picture["data"][: len(picture["data"]) // 2]}
        return h.div(".wb-tiles")[tiles], picture

    def _advice(self, doubts: list[str]) -> h.Node:
        result = self.comparison
        finished = result is not None and result.finished and self.games < GAMES[-1]
        shown = result.highlights if result and finished else []
        unsure = any(x.effect.verdict == "undecided" for x in shown)
        caution = doubts and menu(
            "Read this first" if self._note else f"{plural(len(doubts), 'note')} on these games",
            h.div(".wb-wide", tabindex="0")[remarks(*doubts)], kind="wb-link",
        )  # fmt: skip
        details = result is not None and menu("Every measure", self.details, kind="wb-link")
        more = unsure and link("Play more games to be surer", "more")
        return h.div(".wb-line.wb-small.wb-advice")[details, caution, more]

    def _settings(self) -> h.Node:
        result, game = self._result, self.session.game
        finished = bool(result and result.finished)
        counts = ((f"{n:,}", n) for n in sorted({*GAMES, self.games}))
        bots = ((bot_title(game, name), name) for name in bot_names(game))
        played = f"{result.games if result else 0:,} of " * (not finished)
        shown = menu(
            f"{played}{self.games:,} bot games",
            labelled("Games with each version", select(counts, self.games, "games")),
            labelled("Played by", select(bots, self.bots, "bots")),
            remarks("Both versions are played from the same deals."),
            kind="wb-quiet wb-small" + " wb-finished" * finished,
        )
        control = link("Run again", "again") if self._stopped else link("Stop", "cancel")
        return shown, not finished and h.small[control]
