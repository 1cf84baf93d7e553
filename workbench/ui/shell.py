"""The whole workbench: a game picker over a bench for each game that has been opened."""

import functools
import itertools
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython

from workbench.engine.play.match import Match
from workbench.engine.rulesets.registry import (
    SHIPPED,
    GameSource,
    load_game,
    name_title,
    source_of,
    title_of,
)
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.atomic import FilePath
from workbench.kit import Game
from workbench.screen.live_html import Message

from .bench import Bench
from .core.session import Session
from .guide import MOVE, is_new_here
from .header import GamePicker
from .links.following import Links, LinkTicket
from .links.linked import place_of
from .links.notices import fault_words
from .links.watching import FolderWatcher
from .places import TWEAK
from .widgets.boxes import Box
from .widgets.window import Window, wire_of


def show(
    game: GameSource | RuleSet | Match = SHIPPED[0], *, seed: int = 1, full_window: bool = False
) -> "Workbench":
    """The workbench as a widget, opened on a game, on tweaked rules, or on a match.

    With `full_window` it fills the browser's window, and guides a designer who is new to it.
    """
    if not isinstance(game, Match):
        game = Match(game if isinstance(game, RuleSet) else RuleSet.default(game), seed)
    return Workbench(game, bool(full_window))


class _Ticket(NamedTuple):
    """What the page keeps, so that a later kernel can bring a workbench back."""

    window_id: str
    full_window: bool
    names: list[str]
    """The notebook's variables that held it."""
    benches: list[tuple[str, str, bool]]
    """Each one's game, its autosave, and whether code set it up. The one on show is the last."""
    place: str
    guide: int
    links: dict[str, list[LinkTicket]] | None = None
    """The files that each bench follows, by its autosave."""


def revive(text: str) -> str:
    """The page calls this with a `Workbench.ticket`, and gets the id of the new one's wire."""
    ticket = _Ticket(*json.loads(text))
    if not wire_of(ticket.window_id):  # Another tab may have been first.
        match = Match(RuleSet.default(ticket.benches[-1][0]), seed=1)
        shell = Workbench(match, ticket.full_window, ticket)
        for name in ticket.names:
            _variables().setdefault(name, shell)
    return wire_of(ticket.window_id)


def _variables() -> dict[str, Any]:
    return getattr(get_ipython(), "user_ns", {})


def _close(bench: Bench) -> None:
    bench.links.close()
    bench.session.close()


class Workbench(Window):
    """Public are its four properties, and `tweak`, `link`, `unlink`, `settled` and `close`."""

    bench: Bench

    def __init__(
        self, match: Match, full_window: bool = False, ticket: _Ticket | None = None
    ) -> None:
        self._games: dict[str, GameSource] = {name_title(name): name for name in SHIPPED}
        self._benches: dict[Game, Bench] = {}
        self._picker, self._shown = GamePicker(self._pick), Box()
        self._watcher = FolderWatcher()
        self._open(match.rules.game, match)
        if ticket:
            self._resume(ticket)
        elif full_window and is_new_here() and not self.bench.autosaver.offers:
            self.bench.guide.go_to(MOVE)
        super().__init__(self._shown, ticket.window_id if ticket else "", full_window=full_window)

    @property
    def match(self) -> Match:
        return self.bench.session.match

    @property
    def rules(self) -> RuleSet:
        """The values being tried."""
        return self.bench.session.rules

    @property
    def baseline(self) -> RuleSet:
        return self.bench.session.full_baseline

    @property
    def comparison(self) -> Any:
        """The latest estimate of the tweak's effect, or None."""
        return self.bench.places.tweak.estimate.comparison

    def tweak(self, changes: RuleSet | dict[str, Any]) -> None:
        """As if the controls had been moved."""
        with self.bench.session.tasks.lock:
            self.bench.session.tweak(changes)
            self.bench.session.show_place(TWEAK)

    def link(self, path: FilePath) -> None:
        """Apply a card sheet, a variant or a rule module now, and again each time it is saved."""
        with self.bench.session.tasks.lock:
            self.bench.links.add(path)

    def unlink(self, path: FilePath) -> None:
        """Stop following a file. What it has changed stays."""
        file, benches = place_of(path)[0], self._benches.values()
        found = [(x, link) for x in benches for link in x.links.followed if link.path == file]
        if not found:
            raise WorkbenchError(f"{path} is not linked.")
        for bench, link in found:
            with bench.session.tasks.lock:
                bench.links.remove(link)

    async def settled(self) -> None:
        """Wait for the bots and the simulations. An error in the banner is raised."""
        session = None
        self.bench.session.tasks.run(self.bench.links.catch_up)
        while session is not self.bench.session:  # Edited code may arrive meanwhile.
            await (session := self.bench.session).tasks.settled()
        if (notice := self.bench.session.notice) and notice.error:
            raise WorkbenchError(notice.text)
        for link in self.bench.links.followed:
            if link.fault:
                raise WorkbenchError(fault_words(self.bench.session, link.fault))

    def receive(self, message: Message, buffers: Sequence[bytes] = ()) -> None:
        super().receive(message, buffers)
        if "hello" in message:
            self.bench.begin()
        for bench in list(self._benches.values()):
            bench.session.typing = self._feed.typing and bench is self.bench
            bench.session.tasks.run(bench.links.proceed)

    def close(self) -> None:
        """Stop all work, and free the widgets. The next workbench offers the autosave back."""
        while self._benches:
            _close(self._benches.popitem()[1])
        self._watcher.close()
        super().close()

    def ticket(self) -> str:
        """A game that a notebook's cell defined cannot be loaded again, so it gets none."""
        shown = self.bench
        if isinstance(source_of(shown.session.game), Game):
            return ""
        benches = [
            (str(source), str(x.autosaver.file.path), x.autosaver.set_up)
            for x in sorted(self._benches.values(), key=lambda x: x is shown)
            if not isinstance(source := source_of(x.session.game), Game)
        ]
        names = [x for x, value in list(_variables().items()) if value is self and x[:1] != "_"]
        where = shown.places.place, shown.guide.step
        links = {str(x.autosaver.file.path): x.links.tickets() for x in self._benches.values()}
        return json.dumps(_Ticket(self.window_id, self.full_window, names, benches, *where, links))

    def _resume(self, ticket: _Ticket) -> None:
        def resume(source: str, autosave: str, set_up: bool) -> None:
            self._open(load_game(source))
            self.bench.autosaver.resume(Path(autosave), set_up)
            if ticket.links:
                self.bench.links.resume(ticket.links[autosave])

        tasks = self.bench.session.tasks
        for bench in ticket.benches:
            tasks.run(functools.partial(resume, *bench))
        self.bench.session.show_place(ticket.place)
        self.bench.guide.go_to(ticket.guide)

    def _pick(self, title: str) -> None:
        def pick() -> None:
            try:
                self._open(load_game(self._games[title]))
            finally:
                self._show_choice()

        self.bench.session.safely(pick)()

    def _open(self, game: Game, match: Match | None = None) -> Session:
        if game not in self._benches:
            session = Session(match or Match(RuleSet.default(game), seed=1))
            links = Links(session, self._watcher, self._replace)
            self._build(links)
            links.follow_own_code()
            if hasattr(self, "bench") and not self.bench.autosaver.offers:
                self._benches[game].autosaver.put_off()
        if hasattr(self, "bench"):
            self.bench.play.stop()
            self._benches[game].guide.take_over(self.bench.guide)
        return self._show(self._benches[game])

    def _build(self, links: Links) -> Bench:
        links.session.switch_game = self._open
        bench = self._benches[links.session.game] = Bench(links, self._picker)
        links.session.watch(self._renew_ticket, "links")
        return bench

    def _renew_ticket(self) -> None:
        """A link may come or go with nothing to show for it."""
        if getattr(self, "_watched", False):
            self.wire.ticket = self.ticket()

    def _replace(self, old: Session, new: Session) -> None:
        """Put a bench of the edited code in the old one's place."""
        before, twin = self._benches.pop(old.game), self._benches.get(new.game)
        if twin:  # The journal had brought back this very code.
            _close(twin)
        bench = self._build(before.links)
        new.tasks.run(lambda: bench.take_over(before))
        self._games = {x: it for x, it in self._games.items() if it not in (old.game, new.game)}
        self._enter(new.game)
        self._show(bench if self.bench in (before, twin) else self.bench)

    def _show(self, bench: Bench) -> Session:
        self.bench = bench
        self._shown.children = [self.bench]
        self._show_choice()
        if getattr(self, "_watched", False):
            self.bench.begin()
        return self.bench.session

    def _show_choice(self) -> None:
        title = self._enter(self.bench.session.game)
        self._picker.show(list(self._games), title)

    def _enter(self, game: Game) -> str:
        """Give a game its entry in the picker."""
        source = source_of(game)
        title = name_title(game.name) if source == game.name else f"{title_of(game)} (yours)"
        # An entry of the journal may bring other code of the same game.
        titles = (title + f", code {count}" * (count > 1) for count in itertools.count(1))
        title = next(x for x in titles if self._games.get(x, game) in (game, source))
        self._games[title] = game
        return title

    def __repr__(self) -> str:
        return f"<Workbench: {self.bench.session.game.name}>"
