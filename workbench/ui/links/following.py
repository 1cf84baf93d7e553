"""The files that one game's bench follows, and what is done when one of them is saved."""

import dataclasses
import datetime
import functools
import logging
import os
import weakref
from collections.abc import Callable, Collection
from pathlib import Path

from workbench.engine.play.match import Match
from workbench.engine.rulesets.registry import adopt, edition_of, load_game
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import CancelledError, WorkbenchError
from workbench.files.atomic import FilePath
from workbench.files.formats import OtherGameError
from workbench.files.sheets.reader.reading import SheetQuestionError
from workbench.files.variants import read_variant
from workbench.kit import Game

from ..core.session import Session
from ..core.tasks import Task
from .carrying import CarriedGame, Carrier
from .linked import (
    PAUSES,
    Link,
    LinkFault,
    ModuleLink,
    VariantLink,
    is_module,
    link_again,
    link_to,
    place_of,
)
from .saves import Save, put_in_force, successor
from .watching import FolderWatcher

LinkTicket = tuple[str, str, int]
"""A link's path, its table, and the checksum of the version in force."""
_SLOW = 1.5
"""Seconds after which the screen says that a file is being read."""

_everyone: "weakref.WeakSet[Links]" = weakref.WeakSet()


@dataclasses.dataclass(frozen=True)
class _Reading:
    version: RuleSet
    contents: dict[Path, bytes | None]
    carrier: Carrier | None


class Links:
    """It outlasts its session, which `replace` exchanges for another when the code is edited.

    Files are read one at a time in a thread, the code first. It announces "links".
    """

    def __init__(
        self, session: Session, watcher: FolderWatcher, replace: Callable[[Session, Session], None]
    ) -> None:
        self.session, self._watcher, self._replace = session, watcher, replace
        self.followed: list[Link] = []
        self.save: Save | None = None
        self.carried: CarriedGame | None = None
        self.slow: Link | None = None
        """The one that is being read, once that has taken a while."""
        self._due: list[Link] = []
        self._reading: tuple[Link, Task] | None = None
        self._goes_on = False
        """Whether the next change is part of the latest save, as with "Save all"."""
        self._failing: RuleSet | None = None
        self._known: set[Link] = set()
        """Those whose next reading is in force already, as after a restart."""
        self._defaults: dict[Game, RuleSet] = {}
        self.module: ModuleLink | None = None
        if edition := edition_of(session.game):
            self.module = ModuleLink(RuleSet.default(session.game), edition)
        self._attend()
        _everyone.add(self)

    @property
    def busy(self) -> bool:
        """Whether a save has been noticed, and not yet dealt with."""
        return bool(self._reading or self._due)

    def add(self, path: FilePath, table: str = "") -> None:
        """Apply a file now, and follow it from here on. If that raises, nothing has changed."""
        if is_module(path):
            self._add_module(place_of(path)[0])
            return
        link, session = link_to(path, table, self.session.game), self.session
        link.was_touched()
        try:
            version = link.read(session.own().rules)
        except OtherGameError:
            session.of(read_variant(link.path)[0].game).links.add(path)
            return
        with session.actions.one():
            session.go_home()
            before = session.rules
            session.tweak(link.applied(version, before))
            if isinstance(link, VariantLink) and before != session.rules:
                session.keep(before)
        link.last, link.contents = version, link.on_disk()
        self._follow(link)

    def follow_own_code(self) -> None:
        """Unless another bench does, as when this one has earlier code from the journal."""
        if self.module and not self._sibling(self.module.path):
            self.module.was_touched()
            self.module.contents = self.module.on_disk()
            self._follow(self.module)

    def remove(self, link: Link) -> None:
        self.followed = [x for x in self.followed if x is not link]
        self._due = [x for x in self._due if x is not link]
        if self._reading and self._reading[0] is link:
            self._stop_reading()
        self._next()

    def refresh(self) -> None:
        self._queue(self.followed)

    def note_failure(self, rules: RuleSet) -> None:
        """Bots cannot play this version, so the next save is set against the one before it."""
        self._failing = rules

    def catch_up(self) -> None:
        """Take up any save that the watcher has yet to report."""
        self._queue([x for x in self.followed if x.was_touched()])

    def reopen(self, match: Match) -> None:
        """Put a game of earlier code on the table, replayed under today's."""
        assert self.module
        try:
            carried = Carrier(self.module.last, self._defaults).game(match)
        except WorkbenchError:
            if self.session.look.viewers is None:
                raise
            raise WorkbenchError("A rule fails in that game. Open hands to see which.") from None
        self.carried = carried
        self.session.earlier = [x for x in self.session.earlier if x is not match or carried.left]
        self.session.open(carried.match)

    def tickets(self) -> list[LinkTicket]:
        return [(x.address, x.table, x.checksum) for x in self.followed]

    def resume(self, tickets: Collection[LinkTicket]) -> None:
        """Follow the files that an ended kernel did. Only one saved since then is applied."""
        self.followed = [x for x in self.followed if any(str(x.path) == y[0] for y in tickets)]
        for path, table, checksum in tickets:
            if not is_module(path):
                link = link_again(path, table)
                link.was_touched()
                link.contents = link.on_disk()
                self._known |= {link} if link.checksum == checksum else set()
                self._follow(link)
                self._due.append(link)
        self._next()

    def proceed(self) -> None:
        """Take up edited code that has waited for a course or a typed text to be finished."""
        if self._due and not self._reading:
            self._next()

    def close(self) -> None:
        _everyone.discard(self)
        self.followed, self._due = [], []
        self._watcher.watch(self._heard, ())

    def _attend(self) -> None:
        self.session.links = self
        self.session.watch(self.proceed, "place")

    def _sibling(self, module: Path) -> "Links | None":
        """The bench of this workbench that follows a module."""
        near = (x for x in _everyone if x._watcher is self._watcher and x.module in x.followed)
        return next((x for x in near if x.module and x.module.path == module), None)

    def _add_module(self, path: Path) -> None:
        home = self._sibling(path) or self
        if not (home.module and home.module.path == path):
            RuleSet.from_files(game := load_game(path))
            self.session.of(game)  # Its bench follows it from the start.
            return
        link, old = home.module, home.session
        link.was_touched()
        reading = home._read(link, link.on_disk())
        self.session.of(old.game)
        home._goes_on = False
        home._take(link, reading)
        home._follow(link)
        home._retire(old)

    def _follow(self, link: Link) -> None:
        """Each run of a cell leaves a workbench behind, and they should not all play each save."""
        for other in list(_everyone):
            for same in [x for x in other.followed if (x.path, x.table) == (link.path, link.table)]:
                if other is self:
                    self.remove(same)
                elif other._watcher is not self._watcher and other._is_of(self.session.game):
                    other._give_up(same)
        self.followed = sorted([*self.followed, link], key=lambda x: x is not self.module)
        self._next()

    def _is_of(self, game: Game) -> bool:
        return self.session.game.name == game.name

    def _give_up(self, link: Link) -> None:
        def give_up() -> None:
            self.remove(link)
            back = functools.partial(self.add, link.address, link.table)
            said = f"Another workbench now follows {link.name}."
            self.session.tell(said, offer=("Follow it here", back))

        self.session.tasks.run(give_up)

    def _heard(self, paths: Collection[Path]) -> None:
        if touched := [x for x in self.followed if x.was_touched(paths)]:
            self.session.tasks.soon(lambda: self._queue(touched))

    def _queue(self, links: Collection[Link]) -> None:
        """A newer save ends the reading of the last, which may be stuck in an endless loop."""
        self._due = [x for x in self.followed if x in links or x in self._due]
        if self._reading and self._reading[0] in links:
            self._stop_reading()
        self._next()

    def _stop_reading(self) -> None:
        if self._reading:
            self._reading[1].cancel(force=True)
        self._reading = self.slow = None

    @property
    def _code_must_wait(self) -> bool:
        return bool(self.session.cover or self.session.typing)

    def _next(self) -> None:
        self._watcher.watch(self._heard, [x for link in self.followed for x in link.folders])
        waits = self._due[:1] == [self.module] and self._code_must_wait
        if self._due and not (self._reading or waits):
            link = self._due.pop(0)
            self._reading = link, self.session.background(functools.partial(self._work, link))
            late = functools.partial(self._say_slow, self._reading)
            self.session.background(lambda task: task.post(late), _SLOW).aside = True
        self._goes_on = self._goes_on and self._reading is not None
        self.session.changed("links")

    def _say_slow(self, reading: tuple[Link, Task]) -> None:
        if self._reading is reading:
            self.slow = reading[0]
            self.session.changed("links")

    def _work(self, link: Link, task: Task) -> None:
        found: _Reading | LinkFault
        link.playing = False
        try:
            found = self._read(link, link.written(task.cancelled))
        except CancelledError:
            return
        except Exception as error:
            found = self._fault(link, error)
            task.cancelled.wait(PAUSES[0])  # A save that is still going on cancels this reading.
        task.post(lambda: self._arrived(link, found))

    def _read(self, link: Link, contents: dict[Path, bytes | None]) -> _Reading:
        """All that is slow or may fail, with nothing changed yet."""
        with self.session.tasks.lock:
            own, carried = self.session.own(), self.carried
        version, carrier = link.read(own.rules), None
        if self.module and version.game is not own.rules.game:
            carrier = Carrier(version, self._defaults | {own.rules.game: self.module.last})
            link.playing = True
            carrier.game(own.match, carried)
        elif (rules := link.applied(version, own.rules)) != own.rules:
            link.playing = True
            Match(rules, own.match.seed)  # A deck that is too small fails only in the set-up.
        return _Reading(version, link.on_disk() | contents, carrier)

    def _fault(self, link: Link, error: Exception) -> LinkFault:
        if isinstance(error, WorkbenchError):
            text = error.in_words
        else:
            logging.getLogger("workbench").error("A linked file failed", exc_info=error)
            text = f"The workbench itself failed: {error!r}"
        for folder in (link.path.parent, Path.cwd()):
            text = text.replace(f"{folder}{os.sep}", "") if folder.name else text
        if isinstance(error, SheetQuestionError):
            return LinkFault(text, sheet=error.source)
        return LinkFault(text, link.playing)

    def _arrived(self, link: Link, found: _Reading | LinkFault) -> None:
        old, self._reading, self.slow = self.session, None, None
        if isinstance(found, LinkFault):
            link.fault = found
        elif found.carrier and self._code_must_wait:
            self._due.insert(0, link)
        else:
            link.playing = True
            try:
                self._take(link, found)
            except Exception as error:
                link.fault = self._fault(link, error)
        self._known.discard(link)
        self._next()
        self._retire(old)

    def _retire(self, old: Session) -> None:
        """Last of all, since closing stops any rule in its threads, and this may run in one."""
        if old is not self.session:
            old.close()

    def _take(self, link: Link, reading: _Reading) -> None:
        old, now, save = self.session, datetime.datetime.now(), None
        saved = [x.name for x, data in reading.contents.items() if link.contents.get(x) != data]
        own = old.own()
        begun = Save(
            saved or [link.name], now, own.baseline if own.rules == self._failing else own.rules
        )
        begun = self.save.with_files(saved) if self._goes_on and self.save else begun
        if reading.carrier and self.module:
            carrier, defaults = reading.carrier, self.module.last
            carried = carrier.game(own.match, self.carried)
            self.session, save = successor(old, carrier, carried, defaults, begun)
            self.carried, self.save, self._defaults[old.game] = carried, save, defaults
            for other in self.followed:
                other.last = other.last and carrier.rules(other.last)
            adopt(self.session.game)
            self._attend()
            self._replace(old, self.session)
            # What a sheet or a variant says may fit only the new code.
            self._due = [x for x in self.followed if x is not link]
        elif link not in self._known:
            save = put_in_force(old, link, reading.version, begun)
        link.last, link.contents, link.fault = reading.version, reading.contents, None
        link.read_at = now
        if save:
            self.save, self._goes_on = save, True
            if not (self.session.cover or self.session.typing or self.session.overlay):
                self.session.show_place("Tweak")
