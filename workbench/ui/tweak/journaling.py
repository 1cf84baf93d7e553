"""Writes each comparison that finishes in the Tweak place into the journal."""

import datetime
from typing import TYPE_CHECKING

from workbench.errors import WorkbenchError

from ..core.session import Session

if TYPE_CHECKING:
    from workbench.balance.comparison import Comparison
    from workbench.playtest.journal.entries import JournalEntry
    from workbench.playtest.journal.store import EntryStore


class Journalist:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._seen: Comparison | None = None
        self._kept: tuple[EntryStore, JournalEntry] | None = None
        self._drag: object = None
        """The drag of a slider that the latest entry came of, if it was a new one."""
        self._complained = False

    def note(self, result: "Comparison") -> None:
        """Call it with each result that is shown, and again when its sides are renamed."""
        if not result.finished or result.pair.identical:
            return
        seen, self._seen = self._seen, result
        try:
            if seen is None or seen.tally is not result.tally:
                self._keep(result)
            elif seen.titles != result.titles and self._kept:
                store, entry = self._kept
                store.rename(entry.of(result).model_copy(update={"id": entry.id}))
            else:
                return
        except WorkbenchError as error:
            if not (self._complained or self.session.notice):
                self._complained = True
                self.session.tell(str(error))
        self.session.changed("journal")

    def _keep(self, result: "Comparison") -> None:
        from workbench.playtest.journal.keeping import keep

        before, self._kept, drag = self._kept, None, self.session.actions.drag
        began = datetime.datetime.now().astimezone()
        store, entry = self._kept = keep(result)
        # In a quick game a comparison finishes wherever a drag pauses. Only its last stop counts.
        moved_on = before is not None and before[1].subject != entry.subject
        if before and moved_on and drag is not None and drag == self._drag:
            store.remove(before[1].id, unless_annotated=True)
        self._drag = drag if entry.date >= began else None
