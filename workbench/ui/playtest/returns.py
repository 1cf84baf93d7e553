"""Games that players have sent back from a shared page: their answers, comments and moves."""

import contextlib
import dataclasses
import tempfile
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

import htpy as h

from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.atomic import FilePath
from workbench.files.formats import OtherGameError
from workbench.kit import plural
from workbench.playtest.results.identity import differences
from workbench.playtest.results.records import Playtests
from workbench.playtest.results.returned import ReturnedGame, read_returned
from workbench.playtest.results.returns import ELSEWHERE, OtherVariantError, Returned, answers
from workbench.screen.components import GAP, action, callout, entry, line, link, remarks, soft
from workbench.screen.live_html import LiveHtml

from ..core.examples import told
from ..core.session import Session
from ..core.tasks import Task
from ..widgets.transfer import Transfer, Uploaded
from .game_list import variant_name

_HOW = "On a shared page, players save a file under Feedback, and send it to you."
_CHECKING = "Checking its moves…"


@dataclasses.dataclass(eq=False)
class _Arrival:
    """A file that was dropped, and what became of it."""

    name: str
    said: str = ""
    refused: bool = False
    elsewhere: ReturnedGame | None = None
    """If it is of another variant, or of another game that can be opened."""


class ReturnsPanel(LiveHtml):
    def __init__(self, session: Session) -> None:
        self.session, self._shown = session, False
        self.arrivals: list[_Arrival] = []
        self.games: dict[str, ReturnedGame] = {}
        self._found = Returned()
        self._listing: Task | None = None
        self._opening: Task | None = None
        self._one_at_a_time = threading.Lock()
        drop = h.b["Drop the players' files here, or choose them"], h.small["Any number at once"]
        self.transfer = Transfer(session, drop, self.receive_file, many=True)
        handlers: dict[str, Callable[..., object]] = {
            "open": self.open, "remove": self.remove, "switch": self.switch, "clear": self._clear,
            "turn_to": lambda title: _put_in_force(session, self._found.elsewhere[title]),
        }  # fmt: skip
        super().__init__(**{name: session.safely(x) for name, x in handlers.items()})
        session.watch(self.refresh, "rules", "results")

    def on_show(self) -> None:
        self._shown = True
        self.refresh()

    def on_hide(self) -> None:
        self._shown = False

    def receive_file(self, path: FilePath) -> None:
        """It is read at once, as an upload does not last. Its moves are checked afterwards."""
        self.arrivals.append(arrival := _Arrival(str(path)))
        try:
            self._take(read_returned(path, self.session.game), arrival)
        except WorkbenchError as error:
            arrival.said, arrival.refused = str(error).removeprefix(f"{path}:").strip(), True
            if isinstance(error, OtherGameError):
                with contextlib.suppress(WorkbenchError):
                    arrival.elsewhere = read_returned(path, None)
        self.paint()

    def switch(self, place: int) -> None:
        """Put a file's own variant in force, and add to it every file that is waiting for it."""
        if (first := self.arrivals[place].elsewhere) is None:
            return
        there = self.session.of(first.sent.game)
        _put_in_force(there, first.sent)
        for arrival in list(self.arrivals):
            game = arrival.elsewhere
            if game and game.sent.game is there.game and not differences(first.sent, game.sent):
                self.arrivals.remove(arrival)
                with tempfile.TemporaryDirectory() as folder:
                    (copy := Path(folder, "game.json")).write_bytes(game.text.encode())
                    there.take_returned(Uploaded(arrival.name, copy))
        self.paint()

    def open(self, code: str, moment: int | None = None) -> None:
        """Put a game on the table, at one of its moments or else where it was left."""
        if (game := self.games.get(code)) is None:
            return

        def work(task: Task) -> Match:
            match = game.opened()
            if moment is not None:
                tree = list(match.root.tree())
                match.go_to(tree[min(moment, len(tree) - 1)])
            differs = self.session.discreet(match.differences[:3])
            told[match] = f"{game.sender}'s game is on the table.", [game.summary, *differs]
            return match

        def show(match: Match | None) -> None:
            if match:
                self.session.tell("")
                self.session.visit(match, {seat - 1 for seat in game.feedback.people})

        if self._opening:
            self._opening.cancel(force=True)
        self.session.tell("Opening the game…")
        self._opening = self.session.work_out(work, show)

    def remove(self, code: str) -> None:
        if game := self.games.pop(code, None):
            Playtests(self.session.own().rules).discard_returned(game)
            self.paint()
            undo = "Undo", lambda: self._take(game, _Arrival(""))
            self.session.tell(f"Removed {game.sender}'s game, with its result.", offer=undo)

    def refresh(self) -> None:
        def show(found: Returned | None) -> None:
            self._found, self._listing = found or Returned(), None
            self.games = {game.feedback.id: game for game in self._found.games}
            self.paint()

        if self._listing:
            self._listing.cancel()
        if self._shown:
            rules = self.session.own().rules
            self._listing = self.session.work_out(lambda _: Playtests(rules).returns.listed(), show)
            self.paint()

    def paint(self) -> None:
        games, name = list(self.games.values()), variant_name(self.session.own().rules)
        count = f"{plural(len(games), 'game')} came back." if games else "None for this variant."
        answered = [
            [h.h4[question], h.div(".wb-rows")[[_answer(*pair) for pair in given.items()]]]
            for question, given in answers(games).items()
        ]
        self.html = [
            h.p(".wb-soft")["Feedback on ", h.b[name]],
            h.h2["Looking…" if self._listing and not games else count],
            not games and remarks(_HOW),
            self.transfer,
            self._arrived(),
            remarks(*self._found.faults),
            answered and h.section(".wb-part")[h.h3["Answers"], answered],
            [self._game(game) for game in games],
            self._elsewhere(),
        ]  # fmt: skip

    def _take(self, game: ReturnedGame, arrival: _Arrival) -> None:
        rules = self.session.own().rules

        def work(task: Task) -> None:
            try:
                with self._one_at_a_time:
                    arrival.said = Playtests(rules).take_returned(game)
            except WorkbenchError as error:
                arrival.said, arrival.refused = error.in_words, True
                arrival.elsewhere = game if isinstance(error, OtherVariantError) else None
            task.post(lambda: self.session.changed("results"))

        self.session.background(work)

    def _elsewhere(self) -> h.Node:
        others = [entry(title, "turn_to", title) for title in self._found.elsewhere]
        about = remarks("Choose one to try it, and to read its feedback.")
        return others and h.section(".wb-part")[h.h3[ELSEWHERE], about, others]

    def _clear(self) -> None:
        self.arrivals = []
        self.paint()

    def _arrived(self) -> h.Node:
        rows = [
            h.div(".wb-item")[
                h.div[
                    h.small[x.name],
                    h.span(class_=["wb-typed", x.refused and "wb-faulty"])[x.said or _CHECKING],
                ],
                bool(x.elsewhere) and action("Switch, and add it", "switch", place),
            ]
            for place, x in enumerate(self.arrivals)
        ]  # fmt: skip
        listed = h.div(".wb-rows")[rows], line(action("Close", "clear"))
        return rows and callout("", listed, tone="task", role="status")

    def _game(self, game: ReturnedGame) -> h.Node:
        code, by = game.feedback.id, f"{game.sender}'s game"
        comments = [
            h.div[h.small[link(x.move, "open", code, x.moment)], h.div(".wb-typed")[x.text]]
            for x in game.comments
        ]
        return h.section(".wb-part", data_key=code)[
            line(
                h.h3[game.sender], soft(str(game.feedback.date)), GAP,
                action("Open", "open", code, aria_label=f"Open {by}"),
                action("Remove", "remove", code, aria_label=f"Remove {by}"),
            ),
            remarks(*game.remarks),
            comments and h.div(".wb-rows")[comments],
        ]  # fmt: skip


def _put_in_force(session: Session, rules: RuleSet) -> None:
    session.go_home()
    session.keep(session.rules)
    session.tweak(rules)


def _answer(answer: str, senders: Sequence[str]) -> h.Node:
    times = len(senders) > 1 and h.b[f"{len(senders)} × "]
    return h.div[h.div(".wb-typed")[times, answer], h.small(".wb-soft")[", ".join(senders)]]
