"""The button that writes a variant as one file that plays in a browser."""

import dataclasses
import functools
import tempfile
from pathlib import Path

import htpy as h

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import key_title, rules_title
from workbench.files.atomic import with_ending, write_atomic
from workbench.playtest.sharing.parcel import can_be_offered
from workbench.screen.components import GAP, action, callout, fold, line, link, remarks, soft

from ..analyse.rows import Chooser, Offer
from ..analyse.values import section_of, variable
from ..core.session import Session
from ..core.tasks import Task
from ..files.overwrite import Contents, write_or_ask
from ..sharing.sharing import SharedPage, share
from ..widgets.boxes import Box
from ..widgets.differences import changed_since, outdated
from ..widgets.forms import Form, fields
from ..widgets.transfer import Transfer, plain_name
from .printer import BASELINE, ORIGINAL

_HOW_TO_ASK = "One on each line. Put a | before each answer to choose from."
_EXAMPLE = "How long did it feel? | Too short | About right | Too long"


@dataclasses.dataclass(frozen=True)
class _PageOrder:
    """All that a page is written from."""

    rules: RuleSet
    title: tuple[str, str]
    baseline: RuleSet
    changeable: tuple[str, ...]
    questions: tuple[str, ...]
    lessons: str


@dataclasses.dataclass(frozen=True)
class _WrittenPage:
    order: _PageOrder
    page: SharedPage
    data: bytes


class Sharer(Box):
    """A page is written apart, so that one which is cancelled or refused replaces nothing."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.changeable: list[str] = []
        self.saved_as: Path | None = None
        self._written: _WrittenPage | None = None
        self._writing: Task | None = None
        self._step, self._shown = "", True
        entries = {"questions": "", "file": "", "lessons": "", "against": ORIGINAL}
        self.form = Form(
            session, self.paint, entries, write=self.write, cancel=self.cancel, get=self.download,
            drop=self._drop,
        )  # fmt: skip
        self.chooser, self.transfer = Chooser(session, "value", self._offer), Transfer(session)
        super().__init__([self.form, self.transfer])
        session.watch(lambda: self.paint() if self._shown else None, "rules")

    def on_show(self) -> None:
        self._shown = True
        self.paint()

    def on_hide(self) -> None:
        self._shown = False

    def write(self) -> None:
        order, file = self._order(), self._file

        def work(task: Task) -> _WrittenPage:
            def tell(step: str) -> None:
                task.post(functools.partial(self._advance, step))

            with tempfile.TemporaryDirectory() as apart:
                page = share(
                    order.rules, Path(apart, file.name), changeable=order.changeable,
                    questions=order.questions, baseline=order.baseline,
                    lessons=order.lessons or None, progress=tell,
                )  # fmt: skip
                return _WrittenPage(order, page, page.file.read_bytes())

        def ended(written: _WrittenPage | None) -> None:
            self._ended(written)
            if written:
                store = functools.partial(self._store, written, file)
                write_or_ask(self.session, [file], Contents(order.rules), store)

        self.cancel()
        self._writing = self.session.work_out(work, ended)
        self._advance("Gathering the game…")

    def cancel(self) -> None:
        if self._writing:
            self._writing.cancel()
        self._ended(None)

    def download(self) -> None:
        if written := self._written:
            self.transfer.download(written.page.file.name, lambda x: x.write_bytes(written.data))

    def paint(self) -> None:
        form, session, order = self.form, self.session, self._order()
        free = {x: it for x, it in _on_offer(order.rules).items() if x not in order.changeable}
        self.chooser.show("Add a value", free)
        offered = [
            line(title, GAP, link("Remove", "drop", key, aria_label=f"Remove {title}"))
            for key in order.changeable
            for title in [key_title(order.rules, key)]
        ]
        fresh = self._written and self._written.order == order
        button = [action("Write the page", "write", main=not fresh)]
        if self._writing:
            button = [action("Cancel", "cancel"), soft(self._step)]
        form.html = [
            h.h2["Send it to anyone."],
            h.p[
                "One file holds ", h.b[rules_title(order.rules)], " with its rulebook and lessons. "
                "It plays in a browser, against bots or passed round, and needs no network."
            ],
            h.h3["Values that readers may change"],
            offered and h.div(".wb-rows")[offered],
            h.div(".wb-saving")[self.chooser],
            h.h3["Questions for them"],
            fields(form.lines("questions", _HOW_TO_ASK, 3, _EXAMPLE)),
            session.baseline != session.defaults
            and fields(form.choice("against", "List the changes from", (ORIGINAL, BASELINE))),
            h.div(".wb-saving")[line(button)],
            h.div(role="status")[self._outcome(order)],
            fold(
                "Where it is saved, and other lessons",
                fields(form.line("file", "File", self._usual_name)),
                fields(form.line("lessons", "A lesson file of your own", "The game's own course")),
            ),
        ]  # fmt: skip

    def _order(self) -> _PageOrder:
        session, entries = self.session, self.form.entries
        rules = session.rules
        return _PageOrder(
            rules, (rules.name, rules.notes),
            session.baseline if entries["against"] == BASELINE else session.defaults,
            tuple(key for key in self.changeable if key in _on_offer(rules)),
            tuple(x for x in entries["questions"].splitlines() if x.strip()),
            entries["lessons"].strip().strip('"'),
        )  # fmt: skip

    @property
    def _usual_name(self) -> str:
        name = self.session.rules.name
        return self.session.game.name + f"-{plain_name(name)}" * bool(name) + ".html"

    @property
    def _file(self) -> Path:
        typed = self.form.entries["file"].strip().strip('"')
        return with_ending(typed or self._usual_name, ".html", ".htm")

    def _offer(self, key: str) -> None:
        self.changeable += [key] * (key not in self.changeable)
        self.paint()

    def _drop(self, key: str) -> None:
        self.changeable = [x for x in self.changeable if x != key]
        self.paint()

    def _advance(self, step: str) -> None:
        self._step = step
        self.paint()

    def _ended(self, written: _WrittenPage | None) -> None:
        self._written, self._writing, self.saved_as = written, None, None
        self.paint()

    def _store(self, written: _WrittenPage, file: Path) -> None:
        write_atomic(file, written.data)
        self.saved_as = file
        self.paint()

    def _outcome(self, now: _PageOrder) -> h.Node:
        if (written := self._written) is None:
            return None
        page, fresh = written.page, written.order == now
        changes = changed_since(written.order.rules, now.rules)
        where = f"Saved as {self.saved_as}." if self.saved_as else "It is not saved in the folder."
        return outdated("this page was written", changes, "Write it again."), callout(
            f"The page is ready ({page.size / 1e6:.1f} MB)." if fresh else "The earlier page",
            remarks(where, *page.remarks),
            line(action("Download it", "get", main=fresh)),
            tone="good" if fresh else "plain",
        )


@functools.lru_cache(4)
def _on_offer(rules: RuleSet) -> Offer:
    """What can be varied, and each list of numbers as a whole."""
    lists = (key for key, x in rules.controls().items() if x.item and can_be_offered(rules, key))
    offer = {key: (section_of(rules, key), key_title(rules, key)) for key in lists}
    return {key: it for key, it in {**variable(rules), **offer}.items() if key != "players"}
