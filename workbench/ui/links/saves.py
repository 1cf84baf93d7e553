"""What a save does to a session: the new version is in force, and the last is the baseline."""

import dataclasses
import datetime
from collections.abc import Sequence

from workbench.engine.bots.seats import bot_names
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import key_title
from workbench.errors import some

from ..core import put_aside
from ..core.hub import Notice
from ..core.merging import dropped
from ..core.session import BEFORE_THE_SAVE, Session
from .carrying import CarriedGame, Carrier
from .linked import Link, ModuleLink, SheetLink


@dataclasses.dataclass(frozen=True)
class Save:
    """One save, or several that came together. `before` and `after` are the rules in force."""

    files: Sequence[str]
    time: datetime.datetime
    before: RuleSet
    after: RuleSet | None = None

    def with_files(self, files: Sequence[str]) -> "Save":
        return dataclasses.replace(self, files=list(dict.fromkeys([*self.files, *files])))

    def ended(self, after: RuleSet) -> "Save":
        return dataclasses.replace(self, before=self.before.named(BEFORE_THE_SAVE), after=after)


def put_in_force(session: Session, link: Link, version: RuleSet, begun: Save) -> Save | None:
    """For new values, as one action for Undo. None if no value changes."""
    before, chosen = session.own().rules, _chosen_baseline(session)
    after, save = link.applied(version, before), None
    with session.actions.one():
        if after != before:
            session.go_home()
            session.tell("")
            session.tweak(after)
            save = begun.ended(after)
            session.kept = put_aside.with_variants(session.kept, *chosen)
            session.set_baseline(save.before)
            if link.last and not isinstance(link, SheetLink):
                _tell_dropped(session, link.last, before, after)
        elif not (session.home or put_aside.same(after, before)):
            session.retitle(after.name, after.notes)
    if isinstance(link, ModuleLink) and version != link.last:
        session.set_defaults(version)
    return save


def successor(
    old: Session, carrier: Carrier, carried: CarriedGame, defaults: RuleSet, begun: Save
) -> tuple[Session, Save]:
    """A session of the edited code, with all the work of the old. `defaults` are the old code's."""
    own, new = old.own(), Session(carried.match)
    new.tasks.lock, new.typing = old.tasks.lock, old.typing
    new.people, new.open_hands, new.layer = set(own.people), old.open_hands, old.layer
    new.screen = old.screen
    if old.usual_bot in bot_names(new.game):
        new.usual_bot = old.usual_bot
    games = [x for x in old.beside(own.match) if x not in carried.sources]
    # A game without a move is kept only for its values, which old code may no longer make sense of.
    played = [x for x in games if x.root.children or x.root.note or x.root.position]
    unplayed = [x.rules for x in games if x not in played]
    new.earlier = [*played, *carried.left]
    variants = [*own.kept, *unplayed, *_chosen_baseline(old)]
    new.kept = put_aside.with_variants((), *map(carrier.rules, variants))
    after = carrier.rules(own.rules)
    new.retitle(after.name, after.notes)
    new.tweak(after)
    save = begun.ended(after)
    new.set_baseline(save.before)
    new.actions.forget()
    _tell_dropped(new, defaults, own.rules, after)
    return new, save


def _chosen_baseline(session: Session) -> list[RuleSet]:
    baseline = session.baseline
    return [baseline] * (baseline.name != BEFORE_THE_SAVE and baseline != session.defaults)


def _tell_dropped(session: Session, version: RuleSet, before: RuleSet, after: RuleSet) -> None:
    if keys := dropped(version, before, after):
        titles = some([f"“{key_title(before, key)}”" for key in keys], 5)
        said = f"Your tweak of {titles} is gone: the save sets that value, or no longer allows it."
        notice = session.notice or Notice("")
        session.tell(f"{said} {notice.text}".strip(), offer=notice.offer)
