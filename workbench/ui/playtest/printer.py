"""The button that writes the playtest kit."""

import dataclasses
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import htpy as h

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import pair_titles, rules_title
from workbench.screen.components import action, callout, fold, line, link, remarks, soft

from ..core.session import Session
from ..core.tasks import Task
from ..files.overwrite import Contents, write_or_ask
from ..widgets.boxes import Box
from ..widgets.differences import changed_since, outdated
from ..widgets.forms import Form, fields
from ..widgets.transfer import Transfer, plain_name

if TYPE_CHECKING:
    from workbench.playtest.printing.kit import Kit

_CONTENTS = {
    "Rulebook and player aid": "With this variant's values in them.",
    "What has changed": "To read out before you start.",
    "Cards, boards and counters": "Whichever the game has, ready to cut out.",
    "Playtest sheet": "What the bots predict, and room for what happens.",
}
ORIGINAL, BASELINE = "The original rules", "The baseline in Tweak"


@dataclasses.dataclass(frozen=True)
class _Order:
    """All that a kit is printed from. Each page has the variant's `name`."""

    rules: RuleSet
    baseline: RuleSet
    name: str
    paper: str
    changed_only: bool

    def differences(self, now: "_Order") -> str:
        baseline = changed_since(self.baseline, now.baseline)
        found = [
            changed_since(self.rules, now.rules),
            f"in the baseline, {baseline}" * bool(baseline),
            "the variant's name" * (self.name != now.name),
            "the paper" * (self.paper != now.paper),
            "which cards to print" * (self.changed_only != now.changed_only),
        ]
        return "; ".join(filter(None, found))


@dataclasses.dataclass(frozen=True)
class _Typeset:
    order: _Order
    documents: dict[str, bytes]
    notes: Sequence[str]


class Printer(Box):
    """A kit is typeset apart, so that one which is cancelled or refused leaves the folder alone."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.kit: Kit | None = None
        self._typeset: _Typeset | None = None
        self._printing: Task | None = None
        entries = {"paper": "A4", "changed": False, "folder": "", "against": ORIGINAL}
        self.form = Form(
            session, self.paint, entries, write=self.write, cancel=self.cancel, get=self.download
        )
        self.transfer = Transfer(session)
        super().__init__([self.form, self.transfer])
        session.watch(self.paint, "rules")

    def write(self) -> None:
        from workbench.playtest.printing.kit import kit_folder, print_kit

        order, folder = self._order(), kit_folder(self.form.entries["folder"] or self._usual_folder)

        def work(task: Task) -> _Typeset:
            with tempfile.TemporaryDirectory() as apart:
                kit = print_kit(
                    order.rules, apart, paper=order.paper, baseline=order.baseline,
                    changed_only=order.changed_only, progress=False, cancel=task.cancelled,
                )  # fmt: skip
                return _Typeset(order, {x.name: x.read_bytes() for x in kit.files}, kit.notes)

        def ended(typeset: _Typeset | None) -> None:
            self._ended(typeset)
            if typeset:
                self._store(typeset, folder)

        self.cancel()
        self._printing = self.session.work_out(work, ended)
        self.paint()

    def cancel(self) -> None:
        if self._printing:
            self._printing.cancel()
        self._ended(None)

    def download(self, document: str = "") -> None:
        """One document, or else all of them."""
        if (typeset := self._typeset) is None:
            return

        def pack(path: Path) -> None:
            with zipfile.ZipFile(path, "w") as archive:
                for name, data in typeset.documents.items():
                    archive.writestr(name, data)

        def send() -> None:
            if data := typeset.documents.get(document):
                self.transfer.download(document, lambda path: path.write_bytes(data))
            else:
                self.transfer.download(f"{self.session.game.name}-kit.zip", pack)

        if changes := typeset.order.differences(self._order()):
            said = f"The values have changed since this kit was printed ({changes})."
            self.session.tell(said, offer=("Download the old kit", send))
        else:
            send()

    def _order(self) -> _Order:
        rules, entries = self.session.rules, self.form.entries
        old = self.session.baseline if entries["against"] == BASELINE else self.session.defaults
        return _Order(rules, old, rules.name, entries["paper"], entries["changed"])

    @property
    def _usual_folder(self) -> str:
        name = self.session.rules.name
        return f"{self.session.game.name}-kit" + f"-{plain_name(name)}" * bool(name)

    def _ended(self, typeset: _Typeset | None) -> None:
        self._typeset, self.kit, self._printing = typeset, None, None
        self.paint()

    def _store(self, typeset: _Typeset, folder: Path) -> None:
        from workbench.playtest.printing.kit import write_kit

        documents = {folder / name: data for name, data in typeset.documents.items()}

        def write() -> None:
            self.kit = write_kit(documents)
            self.paint()

        write_or_ask(self.session, list(documents), Contents(typeset.order), write)

    def paint(self) -> None:
        form, session = self.form, self.session
        rules, baseline = session.rules, session.baseline
        title = pair_titles(baseline, rules)[1] if rules != baseline else rules_title(rules)
        contents = [h.div(".wb-item")[h.div[h.b[x], h.small[y]]] for x, y in _CONTENTS.items()]
        if self._printing:
            button = line(action("Cancel", "cancel"), soft("Simulating and typesetting…"))
        else:
            button = line(action("Print the kit", "write", main=not self._is_fresh()))
        form.html = [
            h.h2["Take it to a real table."],
            h.p["You get all that it takes to play ", h.b[title], ", as PDFs."],
            h.div(".wb-rows")[contents],
            fields(
                form.choice("paper", "Paper", ("A4", "Letter")),
                form.tick("changed", "Only changed cards"),
            ),
            baseline != session.defaults
            and fields(form.choice("against", "List the changes from", (ORIGINAL, BASELINE))),
            h.div(".wb-saving")[button],
            h.div(role="status")[self._outcome()],
            fold("Where it is saved", fields(form.line("folder", "Folder", self._usual_folder))),
        ]

    def _is_fresh(self) -> bool:
        return bool(self._typeset and not self._typeset.order.differences(self._order()))

    def _outcome(self) -> h.Node:
        typeset, kit = self._typeset, self.kit
        if typeset is None:
            return None
        where = f"Saved in {kit.files[0].parent}." if kit else "It is not saved in the folder."
        changes = typeset.order.differences(self._order())
        return outdated("this kit was printed", changes, "Print it again."), callout(
            "The earlier kit" if changes else "The kit is ready. Print it at actual size.",
            line([link(name, "get", name) for name in typeset.documents]),
            remarks(where),
            [h.p[note] for note in [*typeset.notes, *(kit.notes if kit else ())]],
            line(action("Download as ZIP", "get", main=not changes)),
            tone="good" if kit and not changes else "plain",
        )
