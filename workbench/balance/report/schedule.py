"""`report`: orders every topic's games, plays them, and rechecks what stands out."""

import dataclasses
import sys
import threading
from collections import Counter
from typing import Any

from workbench.engine.bots.recipes import LEARNT
from workbench.engine.bots.seats import Bots
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.kit import plural

from .. import SECONDS_PER_MOVE
from ..run import store
from ..run.dispatch import run, workers_for
from ..run.progress import Progress, metered
from ..run.schooling import shows_learning
from ..run.tally import Plan
from ..run.workers import GamesTask, Workers
from ..simulation import Simulation
from .contents import Finding, Recheck, Section
from .result import Report, checked_pace
from .study.gauge import Gauge
from .study.parts import Part, play_parts
from .study.study import Study
from .topics.difficulty import DifficultyTopic
from .topics.flips import RulingsTopic
from .topics.kingmaking import KINGMAKING_PARTS, KingmakingTopic
from .topics.learnt import LearntTopic
from .topics.length_and_lead import LeadTopic, LengthTopic
from .topics.luck import LuckTopic, ladder_budgets, ladder_cast
from .topics.maps import MapsTopic
from .topics.own_counts import CountsTopic
from .topics.seats import SeatsTopic
from .topics.styles import StylesTopic
from .topics.usage import ActionsTopic, CardsTopic, RulesTopic

MOST_FINDINGS = 5
_SEARCH_BUDGET = 20
_SEARCH_STEPS = 2 * 10**8
"""The most imagined decisions that rechecking one finding with a search may take."""
_SAMPLE_SECONDS, _SAMPLE_GROWTH = 0.5, 4


class _Outline:
    """Making one orders the parts of all the topics."""

    def __init__(self, study: Study) -> None:
        self.styles, self.kingmaking = StylesTopic(study), KingmakingTopic(study)
        self.learnt = LearntTopic(study)
        difficulty, seats = DifficultyTopic(study), SeatsTopic(study)
        wins = (difficulty, seats) if study.sides.together else (seats, difficulty)
        self._topics = (
            *wins, LengthTopic(study), LeadTopic(study), self.kingmaking, self.styles,
            ActionsTopic(study), RulesTopic(study), CardsTopic(study), RulingsTopic(study),
            CountsTopic(study), MapsTopic(study), LuckTopic(study), self.learnt,
        )  # fmt: skip

    def sections(self) -> list[Section]:
        """Without the topics that do not fit this game."""
        return [section for topic in self._topics if (section := topic.section())]


@shows_learning
def report(
    rules: RuleSet,
    games: int | None = None,
    bots: Bots = "heuristic",
    seed: int = 0,
    *,
    thorough: bool = False,
    removals: bool = False,
    seconds_per_move: float = SECONDS_PER_MOVE,
    jobs: int | None = None,
    scheduler: Any = None,
    progress: Progress = True,
    cancel: threading.Event | None = None,
    resume: bool = True,
) -> Report:
    """Answer a designer's balance questions, and say what most needs attention.

    `games` is for each of a few dozen parts: by default 3,000, or 60 if the rules do not compile.
    `removals` gives the removal of each card a whole part, however large the deck. `thorough` adds
    a ladder of search budgets to that, and first says how long it will take if `progress` is True.
    A report that was stopped goes on from its finished parts, unless `resume` is False. The other
    arguments are those of `simulate`.
    """
    pace = checked_pace(seconds_per_move)
    store.prune()
    with workers_for(jobs, scheduler) as workers:
        study = Study(rules, games, bots, seed, thorough, cancel, removals)
        outline = _Outline(study)
        if thorough and progress is True:
            print(about(_seconds(study, workers, cancel)), file=sys.stderr, flush=True)
        with metered(progress, "Reporting", 0, even=False) as meter:
            gauge = Gauge(meter)

            def play(parts: list[Part], recheck_effort: int | None) -> int:
                """The rechecks, until they are known, count as a part each."""
                games = Counter[int]()
                if recheck_effort is not None:
                    games[recheck_effort] = MOST_FINDINGS * study.cast.games
                for part in study.unplayed:
                    games[part.effort] += part.games
                gauge.await_games(games)
                return play_parts(parts, workers, gauge, cancel, resume)

            # An ordinary part and the lightest search go first, to tell how long the rest will be.
            resumed = play([study.main], 0)
            outline.kingmaking.order()
            tally = study.main.seen.tally
            gauge.guess = tally.decisions / tally.games / 2 / rules.players
            effort = _SEARCH_BUDGET * rules.players * _search_rechecks(study, outline.styles)
            searches = sorted((it for it in study.unplayed if it.effort), key=lambda it: it.effort)
            resumed += play(searches[:1], effort)
            resumed += play(study.unplayed, effort)
            sections = outline.sections()
            findings, second = _headlines(sections), _second_bot(study, outline)
            ordered = [it.claim.order(second) if it.claim else [] for it in findings]
            resumed += play(study.unplayed, None)
    for place, (finding, parts) in enumerate(zip(findings, ordered)):
        if finding.claim:
            recheck = Recheck.of(second, study.bots(second), *finding.claim.judge(*parts))
            findings[place] = dataclasses.replace(finding, claim=None, recheck=recheck)
    findings.sort(key=lambda it: it.disputed)
    played = sum(part.games for part in study.parts.values())
    simulation = Simulation.of(rules, study.main.task.plans[0], study.main.seen.tally, 0)
    return Report(
        simulation, study.cast, thorough, tuple(findings), tuple(sections), played, resumed,
        study.note, pace,
    )  # fmt: skip


@shows_learning
def thorough_seconds(
    rules: RuleSet,
    games: int | None = None,
    bots: Bots = "heuristic",
    seed: int = 0,
    *,
    jobs: int | None = None,
    scheduler: Any = None,
    cancel: threading.Event | None = None,
) -> float:
    """About how long a thorough report takes on these workers, from a few timed games."""
    with workers_for(jobs, scheduler) as workers:
        study = Study(rules, games, bots, seed, True, cancel)
        _Outline(study)
        return _seconds(study, workers, cancel)


def about(seconds: float) -> str:
    if seconds < 50:
        return "A thorough report will take less than a minute."
    minutes = round(seconds / 60)
    span = plural(minutes, "minute") if minutes < 120 else f"{minutes / 60:,.0f} hours"
    return f"A thorough report will take about {span}, less any parts finished before."


def _seconds(study: Study, workers: Workers, cancel: threading.Event | None) -> float:
    """A search takes time in proportion to its budget, so one rung is timed: the lowest that is
    slow enough to time well."""

    def a_game_of(task: GamesTask[Any], most: int) -> float:
        sample = min(most, workers.slots())
        while (taken := run(task, sample, workers, cancel=cancel).seconds) < _SAMPLE_SECONDS:
            if sample == most:
                break
            sample = min(most, _SAMPLE_GROWTH * sample)
        return taken / sample

    budgets = ladder_budgets(study)
    a_game = a_game_of(Plan.of(study.rules, study.cast.bots, study.cast.seed), study.cast.games)
    for budget in budgets:
        rung = study.against(f"search:{budget}", ladder_cast(study))
        a_search = a_game_of(rung.task, rung.games)
        if a_search * rung.games > _SAMPLE_GROWTH * _SAMPLE_SECONDS:
            break
    later = MOST_FINDINGS + KINGMAKING_PARTS * any(len(x.sides) > 2 for x in study.parts.values())
    games = sum(part.games for part in study.unplayed) + later * study.cast.games
    return games * a_game + rung.games * max(0, a_search - a_game) * sum(budgets) / budget


def _headlines(sections: list[Section]) -> list[Finding]:
    """The weightiest findings. The sections keep the others as notes."""
    found = [
        dataclasses.replace(finding, section=section.name)
        for section in sections
        for finding in section.findings
    ]
    found.sort(key=lambda it: -it.weight)
    for section in sections:
        section.notes[:0] = [it.text for it in found[MOST_FINDINGS:] if it.section == section.name]
        section.findings = []
    return found[:MOST_FINDINGS]


def _second_bot(study: Study, outline: _Outline) -> str:
    """The first that will do of the learnt bot, the strongest other style, a search and chance."""
    if outline.learnt.rechecks:
        return LEARNT
    if _search_rechecks(study, outline.styles):
        return f"search:{_SEARCH_BUDGET}"
    return outline.styles.strongest(unlike=study.cast.bots) or "random"


def _search_rechecks(study: Study, styles: StylesTopic) -> bool:
    """The cost is counted in decisions and not timed, so that every machine picks the same bot."""
    tally = study.main.seen.tally
    steps = tally.decisions * _SEARCH_BUDGET * tally.decisions / tally.games / 2
    searched = any(name.startswith("search") for name in study.cast.bots)
    return not (
        styles.others(study.cast.bots) or not study.compiled or searched or steps > _SEARCH_STEPS
    )
