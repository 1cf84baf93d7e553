"""Saves a session in the background, and offers back what an ended kernel left."""

import contextlib
import dataclasses
import functools
import logging
import threading
import weakref
from pathlib import Path

import htpy as h

from workbench.engine.rulesets.registry import name_title, title_of
from workbench.errors import WorkbenchError
from workbench.files.autosave import AUTOSAVE, BASELINE, TRIED, Autosave, Leftover, Work, offers
from workbench.kit import plural, who
from workbench.kit.narration import with_names
from workbench.screen.components import action, callout, line, select
from workbench.screen.live_html import LiveHtml

from ..core.session import Session
from ..core.tasks import Task
from ..widgets.boxes import Box

DELAY = 0.5
"""Seconds from a change to its save. Further changes in that time share the save."""

_savers: "weakref.WeakSet[Autosaver]" = weakref.WeakSet()


class Autosaver(Box):
    def __init__(self, session: Session) -> None:
        self.session, self.file = session, Autosave()
        _savers.add(self)
        self.offers = offers()
        self._chosen, self._problem, self._saved = 0, "", ""
        self._touched = self._closed = False
        self._due: Task | None = None
        self._saving = threading.Lock()
        safely = session.safely
        self.bar = LiveHtml(
            choose=safely(self._choose), restore=safely(self.restore),
            discard=safely(self.discard), later=safely(self.put_off),
        )  # fmt: skip
        self.state = LiveHtml()
        """A word for the header, once the work is saved."""
        super().__init__([self.bar])
        session.on_close.append(self.close)
        self._watching = False  # What the notebook's own code made, it can make again.
        self.set_up = _worth_saving(self._work()) or session.match.seed != 1
        """Whether that code made more than the game's first deal."""
        session.watch(self._changed, "match", "rules")
        self._watching = True
        self.paint()

    def save(self) -> None:
        """Save now. With the session's lock held, it could deadlock.

        If the games are more than a file may hold, the oldest are left out, and an error says so.
        """
        with self._saving:
            with self.session.tasks.lock:
                self._due, work = None, self._work()
                if self._closed or not (self._saved or _worth_saving(work)):
                    return
                games, made = len(work.matches), self.file.text(work)
                while len(work.matches) > 1 and len(made.encode()) > AUTOSAVE.limit:
                    work = dataclasses.replace(work, matches=work.matches[:-1])
                    made = self.file.text(work)
            if made != self._saved:
                self.file.write(made)
                self._saved = made
        if left_out := games - len(work.matches):
            raise WorkbenchError(f"It has no room for {plural(left_out, 'earlier game')}.")

    def close(self) -> None:
        """Save what is due, and leave the file for the next workbench to offer."""
        if not self._closed:
            _savers.discard(self)
            try:
                if self._touched:
                    self.save()
            except WorkbenchError as error:
                logging.getLogger("workbench").warning("The last autosave failed. %s", error)
            with self._saving:
                self._closed = True
                self.file.close()

    def take_over(self, old: "Autosaver") -> None:
        """Go on in the file of the session that this one replaces, so that none is left behind."""
        _savers.discard(old)
        old._closed = True
        self.file, self._saving, self._saved = old.file, old._saving, old._saved
        self.offers, self.set_up = old.offers, old.set_up
        self._changed()
        self.paint()

    def restore(self) -> None:
        """Take the chosen offer. Its file goes only once this workbench's own holds the work."""
        offer, here = self.offers[self._chosen], self.session.game

        def work(task: Task) -> None:
            recovered = offer.open(here if offer.game == here.name else None)
            task.post(functools.partial(self._take, offer, recovered))

        self.session.tell("Restoring…")
        self.session.background(work)

    def resume(self, path: Path, set_up: bool) -> None:
        """Take up at once, and unasked, what this very workbench saved before its kernel ended."""
        offer = next((offer for offer in offers() if offer.path == path), None)
        self.put_off()
        if offer:
            self._take(offer, offer.open(self.session.game))
            self.session.actions.forget()
        elif set_up:
            self.session.tell("Run the cell again to get back the game that its code set up.")

    def discard(self) -> None:
        offer = self.offers[self._chosen]

        def delete() -> None:
            offer.discard()
            self._forget(offer)

        self.session.tell(
            f"Delete this for good? {self._described(offer)}", offer=("Delete it", delete)
        )

    def paint(self) -> None:
        problems = [self._problem] + [
            f"The autosave {offer.path} is damaged, and cannot be restored. {offer.problem}"
            for offer in self.offers
            if offer.problem
        ]
        alerts = [callout("", x, tone="bad", role="alert") for x in problems if x]
        options = [(self._described(offer), place) for place, offer in enumerate(self.offers)]
        which = select(options, self._chosen, "choose", aria_label="Earlier work")
        restore = action("Restore", "restore", main=True)
        offered = options and callout(
            "Carry on where you left off?",
            which if options[1:] else h.p[options[0][0]],
            line(restore, action("Not now", "later"), action("Discard", "discard")),
            tone="task",
        )
        self.bar.html = alerts, offered and h.div(".wb-recovery")[offered]
        saved = self._saved and not self._problem
        self.state.html = saved and h.small(".wb-soft", title="Your work is autosaved")["Saved"]

    def _described(self, offer: Leftover) -> str:
        here = self.session.game
        title = title_of(here) if offer.game == here.name else name_title(offer.game)
        what = "A damaged file" if offer.problem else f"{title}, {offer.summary}"
        return f"{what} ({offer.saved:%d %b, %H:%M})"

    def _work(self) -> Work:
        """The designer's own work, whatever example is on the table."""
        session, own = self.session, self.session.own()
        baseline = own.baseline
        if baseline.game is not session.game:  # The file holds no code.
            baseline = session.baseline.named(f"{baseline.name}, values only")
        return Work(
            [own.match, *reversed(session.beside(own.match))],
            {TRIED: own.rules, BASELINE: baseline},
            sorted(seat + 1 for seat in own.people),
            kept=own.kept,
            open_hands=session.open_hands,
        )

    def _changed(self) -> None:
        self._touched = self._watching
        if self._watching and not (self._due and self._due.running):
            self._due = self.session.background(self._save_quietly, DELAY)

    def _save_quietly(self, task: Task) -> None:
        """A failure stays on show, but does not take the banner from the designer at each move."""
        problem = ""
        try:
            self.save()
        except WorkbenchError as error:
            problem = f"Autosave is not working, so save your work under Files. {error}"
        self._problem = problem
        task.post(self.paint)

    def _take(self, offer: Leftover, work: Work) -> None:
        self.session.tell("")
        session = self.session.of(work.matches[0].rules.game)
        match, before = work.matches[0], session.own()
        tried = work.rules.get(TRIED, match.rules)
        baseline = work.rules.get(BASELINE, before.baseline)
        with session.tasks.lock:
            session.open_hands = session.open_hands and work.open_hands  # It never opens them.
            session.recover(
                work.matches, people=frozenset(seat - 1 for seat in work.people),
                waiting=None if tried == match.rules else tried, title=(tried.name, tried.notes),
                baseline=baseline, baseline_name=baseline.name, kept=tuple(work.kept),
            )  # fmt: skip
            session.show_hands(session.open_hands)
            session.tell("\n".join(session.discreet(work.differences)[:6]))
        self._forget(offer)
        saver = next((saver for saver in _savers if saver.session is session), None)

        def hand_over(task: Task) -> None:
            with contextlib.suppress(WorkbenchError):  # The old file then stays.
                if saver:
                    saver.save()
                    if saver.file.path.exists() or not _worth_saving(work):
                        offer.discard()

        session.background(hand_over)

    def _forget(self, offer: Leftover) -> None:
        for saver in list(_savers):
            saver.offers, saver._chosen = [x for x in saver.offers if x.path != offer.path], 0
            saver.paint()

    def _choose(self, place: str) -> None:
        self._chosen = int(place)
        self.paint()

    def put_off(self) -> None:
        self.offers = []
        self.paint()


def _worth_saving(work: Work) -> bool:
    match = work.matches[0]
    root, usual_names = match.root, [with_names(who(seat)) for seat in range(match.rules.players)]
    played = root.children or root.note or root.position or work.matches[1:]
    seated = list(work.people) != [1] or match.names != usual_names or not work.open_hands
    tweaked = any(x.name or x.notes or x != x.baseline() for x in work.rules.values())
    waits = work.rules.get(TRIED, match.rules) != match.rules
    return bool(
        played or seated or set(match.bots) != {"heuristic"} or tweaked or waits or work.kept
    )
