"""This game's moves, made again under the baseline and under the variant."""

import dataclasses

import htpy as h

from workbench.engine.play.history import Moment
from workbench.engine.play.match import Match
from workbench.engine.play.replay import Replay, Replayer
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.screen.components import (
    action,
    before_after,
    menu,
    remarks,
    sign,
    soft,
    spaced,
)
from workbench.screen.live_html import LiveHtml

from ..core.tasks import Task
from ..links.following import Links
from ..links.notices import stop_words

_DELAY = 0.35
"""Replaying is plain Python, so it lets the board and the first estimate go first."""


@dataclasses.dataclass(frozen=True)
class _Asked:
    match: Match
    end: Moment
    pair: tuple[RuleSet, RuleSet]


class ReplayPanel(LiveHtml):
    """It follows the game: each move, tweak and change of baseline brings it up to date."""

    def __init__(self, links: Links) -> None:
        self.links, self.session = links, (session := links.session)
        self.replays: list[Replay | WorkbenchError] = []
        """Under the baseline and the variant, once both are made. A set-up may be refused."""
        self._asked: _Asked | None = None
        self._replayers: list[Replayer] = []
        self._task: Task | None = None
        super().__init__(rule=session.safely(session.show_rule), open=session.safely(self._open))
        session.watch(self._follow, "match", "rules")

    def _follow(self) -> None:
        session, match, carried = self.session, self.session.match, self.links.carried
        if carried and carried.is_stopped_at(match.now):  # The table has only the moves that work.
            match = carried.source
        asked = _Asked(match, match.now, (session.full_baseline, session.rules))
        if asked != self._asked:
            self._asked, self.replays = asked, []
            if self._task:
                self._task.cancel()
            self._task = self._start(asked) if _has_moves(asked.end) and self._differ else None
        self.paint()

    @property
    def _differ(self) -> bool:
        return self.session.full_baseline != self.session.rules

    def _start(self, asked: _Asked) -> Task:
        known = [x for x in self._replayers if x.match is asked.match]
        self._replayers = replayers = [
            next((x for x in known if x.rules == rules), None) or Replayer(asked.match, rules)
            for rules in asked.pair
        ]

        def work(task: Task) -> None:
            found: list[Replay | WorkbenchError] = []
            for replayer in replayers:
                try:
                    for result in replayer.follow(asked.end):  # noqa: B007
                        if task.cancelled.is_set():
                            return
                    found.append(result)
                except WorkbenchError as error:
                    found.append(error)
            task.post(lambda: self._arrived(found))

        return self.session.background(work, _DELAY)

    def _arrived(self, replays: list[Replay | WorkbenchError]) -> None:
        self.replays = replays
        self.paint()

    def paint(self) -> None:
        match, players = self.session.match, self.session.rules.players
        seats = ""
        if (played_by := match.rules.players) != players:
            seats = (
                f"Its moves were made by {played_by} players, and cannot be replayed by {players}"
            )
            seats += f", so both sides seat {played_by}." if self._task else "."
        if not self.replays:
            idle = "No move is made yet." if self._differ else "How its moves would have gone."
            self.html = soft("Replaying…" if self._task else seats or idle)
            return
        titles = self.session.titles
        sides = [h.p[h.b[f"{x}: "], self._side(it)] for x, it in zip(titles, self.replays)]
        if len(whole := self._whole()) == len(titles):
            old, new = (replay.match for replay in whole)
            endings = [self._ending(x) or "Play goes on." for x in (old, new)]
            ending = (old.over or new.over) and before_after(*endings)
            lead = f"{_legal(whole[0].move).capitalize()} under both."
            sides = [h.p[lead, self._scores(old, new), " ", ending]]
        replayed = isinstance(self.replays[-1], Replay)
        opens = replayed and h.p[action("Open the replay", "open", title=f"Under {titles[1]}")]
        details = h.div(".wb-wide", tabindex="0")[remarks(seats), sides, opens]
        self.html = spaced(self._verdict(titles), menu("Replay", details, kind="wb-link"))

    def _whole(self) -> list[Replay]:
        return [x for x in self.replays if isinstance(x, Replay) and not x.stopped_at]

    def _verdict(self, titles: tuple[str, str]) -> str:
        if len(whole := self._whole()) == len(titles):
            old, new = (replay.match for replay in whole)
            if self._ending(old) != self._ending(new):
                return f"Every move still works, but it ends otherwise. {self._ending(new)}"
            if old.scores != new.scores:
                return "Every move still works, and the scores change."
            return (
                "Every move still works"
                + ", and scores the same" * bool(old.rules.game.score)
                + "."
            )
        title, replay = next(
            pair for pair in reversed(list(zip(titles, self.replays)))
            if not isinstance(pair[1], Replay) or pair[1].stopped_at
        )  # fmt: skip
        if isinstance(replay, Replay) and replay.stopped_at and replay.stopped_at.parent:
            return f"Under “{title}”, it breaks off in turn {replay.stopped_at.parent.state.turns}."
        return f"Under “{title}”, it cannot be set up."

    def _scores(self, old: Match, new: Match) -> h.Node:
        game, names = self.session.game, self.session.match.names
        pairs = enumerate(zip(old.scores, new.scores))
        scores = ([sign(game, n), f"\xa0{names[n]}: ", before_after(*x)] for n, x in pairs)
        return game.score and [" ", spaced(*scores, gap=", "), "."]

    def _side(self, replay: Replay | WorkbenchError) -> h.Node:
        look = self.session.look
        if isinstance(replay, WorkbenchError):
            return f"the game cannot be set up. {replay.in_words * (look.viewers is None)}"
        if replay.stopped_at:
            return stop_words(self.session, replay)
        again = replay.match
        return f"{_legal(replay.move)}.", self._scores(again, again), " ", self._ending(again)

    def _ending(self, again: Match) -> str:
        return self.session.match.named(again.prompt) if again.over else ""

    def _open(self) -> None:
        if self.replays and isinstance(replay := self.replays[-1], Replay):
            again, own = replay.match, self.session.match
            again.names, again.bots, self._replayers = list(own.names), list(own.bots), []
            self.session.open(again)


def _has_moves(end: Moment) -> bool:
    """Whether a decision was made since the set-up or the last edit."""
    return end.decisions > 0


def _legal(moves: int) -> str:
    return "the one move is legal" if moves == 1 else f"all {moves} moves are legal"
