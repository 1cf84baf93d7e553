"""The button that writes the playtest kit."""

import dataclasses
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import htpy as h

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.screen.components import action

from ..core.session import Session
from ..core.tasks import Task
from ..files.overwrite import Contents, write_or_ask
from ..widgets.boxes import Box
from ..widgets.differences import changed_since, outdated
from ..widgets.forms import Form, fields
from ..widgets.transfer import Transfer

if TYPE_CHECKING:
    from workbench.playtest.printing.kit import Kit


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
        entries = {"paper": "A4", "changed": False, "folder": f"{session.game.name}-kit"}
        self.form = Form(
            session, self.paint, entries, write=self.write, cancel=self.cancel, get=self.download
        )
        self.transfer = Transfer(session)
        super().__init__([self.form, self.transfer])
        session.watch(self.paint, "rules")

    def write(self) -> None:
        from workbench.playtest.printing.kit import kit_folder, print_kit

        order, folder = self._order(), kit_folder(self.form.entries["folder"])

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

    def download(self) -> None:
        if (typeset := self._typeset) is None:
            return

        def pack(path: Path) -> None:
            with zipfile.ZipFile(path, "w") as archive:
                for name, data in typeset.documents.items():
                    archive.writestr(name, data)

        def send() -> None:
            self.transfer.download(f"{self.session.game.name}-kit.zip", pack)

        if changes := typeset.order.differences(self._order()):
            said = f"The values have changed since this kit was printed ({changes})."
            self.session.tell(said, offer=("Download the old kit", send))
        else:
            send()

    def _order(self) -> _Order:
        rules, entries = self.session.rules, self.form.entries
        return _Order(
            rules, self.session.baseline, rules.name, entries["paper"], entries["changed"]
        )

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
        form, outcome = self.form, list[h.Node]()
        if self._printing:
            outcome = [h.p["Simulating and typesetting… ", action("Cancel", "cancel")]]
        elif typeset := self._typeset:
            names, kit = ", ".join(typeset.documents), self.kit
            done = f"Typeset {names}. They are not in the folder."
            done = f"Wrote {names} in {kit.files[0].parent}." if kit else done
            changes = typeset.order.differences(self._order())
            outcome = [
                outdated("this kit was printed", changes, "Print it again."),
                h.p[f"{done} Print them at actual size. ", action("Download as ZIP", "get")],
                [h.p[note] for note in [*typeset.notes, *(kit.notes if kit else ())]],
            ]
        form.html = [
            h.h4["Take this variant to the table"],
            fields(
                form.line("folder", "Folder", grow=3),
                form.choice("paper", "Paper", ("A4", "Letter")),
                form.tick("changed", "Only changed cards"),
                action("Print the kit", "write", main=True),
            ),
            h.div(role="status")[outcome],
        ]
