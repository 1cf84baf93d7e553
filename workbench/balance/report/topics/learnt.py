"""How the learnt bot does, if one has been trained, and so whether it may recheck the findings."""

import dataclasses
import math

from workbench.balance.stats.intervals import Estimate
from workbench.engine.bots.recipes import LEARNT, recipes_in
from workbench.engine.learning.keeping import knows_the_game

from ..contents import ReportChart, Section, Statistic
from ..study.layouts import SEAT_WINS, SHARE_OF_WINS
from ..study.study import STYLE_SHARE, Study, judged, win_rates
from .claims import rate_words

STRONG_ENOUGH = 0.8
"""Of what the report's own bots win. The learnt bot must surely reach it."""


class LearntTopic:
    """A report trains no bot for a game, as that would take longer than all the rest."""

    def __init__(self, study: Study) -> None:
        self._study, self._part, cast = study, None, study.cast
        is_new = recipes_in(study.game, [LEARNT]) and LEARNT not in cast.bots
        if is_new and study.compiled and knows_the_game(study.rules):
            games = math.ceil(cast.games * STYLE_SHARE)
            self._part = study.against(LEARNT, dataclasses.replace(cast, games=games))

    @property
    def rechecks(self) -> bool:
        return (
            bool(self._part and not self._part.failure)
            and self._wins.low >= STRONG_ENOUGH * self._even
        )

    @property
    def _wins(self) -> Estimate:
        assert self._part
        return self._part.estimate("wins" if self._study.sides.together else "share")

    @property
    def _even(self) -> float:
        study = self._study
        return win_rates(study.main)[0].value if study.sides.together else 1 / len(study.sides)

    def section(self) -> Section | None:
        if (part := self._part) is None or part.failure:
            return None
        study, together = self._study, self._study.sides.together
        example = part.example("wins", "The Learnt bot wins.")
        example = example or part.example("any", "The Learnt bot does not win.")
        measure = SEAT_WINS if together else SHARE_OF_WINS
        figure = Statistic(LEARNT, measure, self._wins, example, judged(self._wins, self._even))
        about = (
            "The wins of a table of learnt bots. The line is that of the report's own bots."
            if together
            else "Of the games that anyone won, the share of a bot that taught itself, and that "
            "takes each side in turn. The line is an even share."
        )
        bots = LEARNT if together else f"{LEARNT} against {study.cast.named}"
        chart = ReportChart(
            "learnt", "The learnt bot's strength", about, bots, part.games, [figure],
            reference=self._even, names={LEARNT: study.bot(LEARNT)},
        )  # fmt: skip
        wins = f"It wins {rate_words(self._wins)}, where the report's own bots win {self._even:.0%}"
        ends = "so it rechecks" if self.rechecks else "and may be too weak to recheck"
        note = f"{wins}, {ends} the findings."
        return Section("learnt", "The learnt bot", [chart], [note])
