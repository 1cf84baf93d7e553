"""Saves a session in the background, and offers back what an ended kernel left."""

import contextlib
import functools
import threading
import weakref

import ipywidgets as w

from workbench.errors import WorkbenchError
from workbench.files.autosave import BASELINE, TRIED, Autosave, Offer, Work, offers

from ..session import Session
from ..tasks import Task
from ..widgets import Markup, on_change, on_click, select, text
from .opening import session_for
from .transfer import Transfer

DELAY = 0.5
"""Seconds from a change to its save. Further changes in that time share the save."""
EARLIER_GAMES = 5

_savers: "weakref.WeakValueDictionary[Session, Autosaver]" = weakref.WeakValueDictionary()


class Autosaver(w.VBox):
    def __init__(self, session: Session) -> None:
        self.session, self.file = session, Autosave()
        _savers[session] = self
        self.offers = offers()
        self._chosen, self._problem, self._saved = 0, "", ""
        self._due: Task | None = None
        self._saving = threading.Lock()
        safely = session.safely
        self.bar = Markup(
            choose=safely(self._choose), restore=safely(self.restore),
            discard=safely(self.discard), later=safely(self.put_off),
        )  # fmt: skip
        super().__init__([self.bar, Transfer(session)])  # A Transfer brings these panels' styles.
        self._watching = False  # What the notebook's own code made, it can make again.
        session.watch(self._changed, "match", "rules")
        self._watching = True
        self.paint()

    def save(self) -> None:
        """Save now. Call it from a task: with the session's lock held, it could deadlock."""
        session = self.session
        with self._saving:
            with session.tasks.lock:
                self._due = None
                if not (self._saved or self._worth_saving()):
                    return
                work = Work(
                    [session.match, *reversed(session.earlier[-EARLIER_GAMES:])],
                    {TRIED: session.rules, BASELINE: session.baseline},
                    sorted(seat + 1 for seat in session.people),
                )
                made = self.file.text(work)
            if made != self._saved:
                self.file.write(made)
                self._saved = made

    def restore(self) -> None:
        """Take the chosen offer. Its file goes only once this workbench's own holds the work."""
        offer, here = self.offers[self._chosen], self.session.game

        def work(task: Task) -> None:
            recovered = offer.open(here if offer.game == here.name else None)
            task.post(functools.partial(self._take, offer, recovered))

        self.session.tell("Restoring…")
        self.session.background(work)

    def discard(self) -> None:
        offer = self.offers[self._chosen]

        def delete() -> None:
            offer.discard()
            self._forget(offer)

        self.session.tell(f"Delete this for good? {_described(offer)}", offer=("Delete it", delete))

    def paint(self) -> None:
        problem = f'<div class="wb-recovery" role="alert">{text(self._problem)}</div>'
        options = [(_described(offer), place) for place, offer in enumerate(self.offers)]
        self.bar.html = problem * bool(self._problem) + (
            '<div class="wb-line wb-recovery"><b>Work from an earlier session:</b>'
            + select(options, self._chosen, f'aria-label="Earlier work" {on_change("choose")}')
            + f'<button class="wb-main" {on_click("restore")}>Restore</button>'
            f"<button {on_click('discard')}>Discard</button>"
            f"<button {on_click('later')}>Not now</button></div>"
        ) * bool(options)

    def _worth_saving(self) -> bool:
        session, rules = self.session, self.session.rules
        root = session.match.root
        return bool(
            root.children or root.note or session.earlier or session.waits_for_new_game
            or rules.name or rules.notes or rules.changes()
        )  # fmt: skip

    def _changed(self) -> None:
        if self._watching and not (self._due and self._due.running):
            self._due = self.session.background(self._save_quietly, DELAY)

    def _save_quietly(self, task: Task) -> None:
        """A failure stays on show, but does not take the banner from the designer at each move."""
        problem = ""
        try:
            self.save()
        except WorkbenchError as error:
            problem = f"Autosave is not working, so save from the Files tab. {error}"
        if problem != self._problem:
            self._problem = problem
            task.post(self.paint)

    def _take(self, offer: Offer, work: Work) -> None:
        self.session.tell("")
        session = session_for(self.session, work.matches[0].rules.game)
        session.open(work.matches[0])
        session.earlier += reversed(work.matches[1:])
        session.people = {seat - 1 for seat in work.people}
        session.set_baseline(work.rules.get(BASELINE, session.baseline))
        session.tweak(work.rules.get(TRIED, session.rules))
        session.changed("game")
        if work.differences:
            session.tell("\n".join(work.differences[:6]))
        self._forget(offer)
        saver = _savers.get(session)

        def hand_over(task: Task) -> None:
            with contextlib.suppress(WorkbenchError):  # The old file then stays.
                if saver:
                    saver.save()
                    offer.discard()

        session.background(hand_over)

    def _forget(self, offer: Offer) -> None:
        for saver in list(_savers.values()):
            saver.offers, saver._chosen = [x for x in saver.offers if x.path != offer.path], 0
            saver.paint()

    def _choose(self, place: str) -> None:
        self._chosen = int(place)
        self.paint()

    def put_off(self) -> None:
        self.offers = []
        self.paint()


def _described(offer: Offer) -> str:
    return f"{offer.game}, {offer.summary} ({offer.saved:%d %b, %H:%M})"
