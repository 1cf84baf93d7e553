"""What the panels of one game share: the match, the values being tried, and who plays.

A panel is a `LiveHtml` built from a session. It paints in callbacks given to `watch`, wraps every
callback of its own in `safely`, and does slow work through `background`:

    class NotesPanel(LiveHtml):
        def __init__(self, session):
            super().__init__(jump=session.safely(self.jump))
            session.watch(self.paint, "match")

Whatever such a callback changes is one action for Undo. A panel shows only what `look` allows.
"""

import dataclasses
import functools
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Protocol

from workbench.draw import Look, Scene
from workbench.engine import views
from workbench.engine.play.history import Moment
from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import key_title, pair_titles
from workbench.errors import WorkbenchError, some
from workbench.files.atomic import FilePath
from workbench.kit import Game, Position

from . import put_aside
from .card_worth import CardWorth
from .hub import Hub, Topic
from .merging import in_code_of
from .shared_screen import SharedScreen
from .tasks import Task
from .undo import Snapshot, UndoStack

BEFORE_THE_SAVE, AFTER_THE_SAVE = "Before the save", "After the save"
"""The name of the baseline that a save of a linked file makes, and the title of the variant."""


class Following(Protocol):
    """What any panel may ask of `links.following.Links`."""

    def add(self, path: FilePath, table: str = "") -> None: ...

    def refresh(self) -> None: ...

    def reopen(self, match: Match) -> None: ...


@dataclasses.dataclass(frozen=True)
class Overlay:
    """Takes over the board and shows every hand, as edit mode does. `click` gets a cell's index."""

    click: Callable[[int], object]


class Session(Hub):
    """Every effect compares one pair of rule sets: `full_baseline`, and `rules`, the variant."""

    links: Following
    """Set by the shell."""

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match
        self.earlier: list[Match] = []
        """Games that were put aside for another. They may be of earlier code."""
        self.kept: tuple[RuleSet, ...] = ()
        """Variants that were put aside."""
        self.home: Snapshot | None = None
        """While an example is on the table, how things stood before it."""
        self.coming_example: Task | None = None
        self.people = {0}
        """The seats, from 0, whose bots do not play unasked."""
        self.open_hands = True
        self.screen = SharedScreen()
        self.worth = CardWorth(self)
        self.layer = ""
        self.overlay: Overlay | None = None
        self.actions = UndoStack(self.snapshot, lambda: self.changed("action"))
        self.switch_game: Callable[[Game], Session] | None = None
        """Set by the shell: shows another game's session, and returns it."""
        self._defaults = self._baseline = match.rules.baseline()
        self._waiting: RuleSet | None = None
        self._title = put_aside.title(match.rules)
        self._announced, self._shown_to = self.rules, self.look
        self._scene: Scene | None = None
        self._left: tuple[RuleSet, Moment] | None = None
        """The values that a jump on the timeline has left, and where it came to."""

    @property
    def game(self) -> Game:
        return self.match.rules.game

    @property
    def rules(self) -> RuleSet:
        """The values being tried. They are the match's, unless they wait for a new game."""
        return (self._waiting or self.match.rules).named(*self._title)

    @property
    def own_rules(self) -> RuleSet:
        """The values that the designer is trying, which an untouched example's are not."""
        visiting = self.home and self.rules == self.match.root.rules
        return self.own().rules if visiting else self.rules

    @property
    def full_baseline(self) -> RuleSet:
        """With its own code, which is an earlier edition once a linked module has been saved.

        It follows the variant's player count, since seats can only be compared at one.
        """
        return _seated(self._baseline, self.rules.players).named(*put_aside.title(self._baseline))

    @property
    def baseline(self) -> RuleSet:
        """The baseline's values under today's code: what is marked as changed, and reset to."""
        full = self.full_baseline
        if full.game is self.game:
            return full
        return _in_code_of(self.defaults, full).named(*put_aside.title(full))

    @property
    def titles(self) -> tuple[str, str]:
        """Of the baseline and the variant."""
        old, new = pair_titles(self.full_baseline, self.rules)
        return old, AFTER_THE_SAVE if old == BEFORE_THE_SAVE and not self.rules.name else new

    @property
    def defaults(self) -> RuleSet:
        return _seated(self._defaults, self.rules.players).named("")

    @property
    def waits_for_new_game(self) -> bool:
        return self._waiting is not None and self._waiting != self.match.rules

    @property
    def look(self) -> Look:
        """Who may be shown what. No panel decides that for itself."""
        if self.open_hands or self.overlay:
            return Look(self.layer)
        return Look(self.layer, self.screen.viewers(self.match.now, self.people))

    @property
    def scene(self) -> Scene:
        """What the board shows now. Panels share it, so leave it unchanged."""
        if self._scene is None:
            self._scene = self.match.scene(self.look)
        return self._scene

    def discreet(self, differences: Sequence[str]) -> Sequence[str]:
        """Where today's rules part from a saved game. That may quote any seat's secret."""
        if self.look.viewers is None or not differences:
            return differences
        return ["Today's rules differ from this game's. With open hands, Files says where."]

    def changed(self, *topics: Topic) -> None:
        """Repaint. Call it with "match" after changing the match, the seats or the look."""
        if "match" in topics:
            self._scene = None
            self._follow_look()
            if self.rules.values is not self._announced.values:
                topics += ("rules",)
        if "rules" in topics:
            self._announced = self.rules
        super().changed(*topics)

    def safely(self, action: Callable[..., object]) -> Callable[..., None]:
        """A callback that holds the lock, clears the banner, and puts any error in it."""

        def act(*arguments: Any) -> None:
            self.tell("")
            with self.actions.one():
                action(*arguments)

        return lambda *arguments: self.tasks.run(functools.partial(act, *arguments))

    def show_hands(self, shown: bool) -> None:
        self.open_hands, self.screen = shown, SharedScreen()
        self._stop_editing_unasked()
        self.changed("match")

    def tweak(self, changes: RuleSet | Mapping[str, Any]) -> None:
        """Try other values: at once, or from the next game on if this one cannot take them."""
        rules = changes if isinstance(changes, RuleSet) else self.rules.tweak(changes)
        if rules.game is not self.game:
            self.of(rules.game).tweak(rules)
            return
        with self.actions.one():
            before = self.rules
            if keys := rules.needing_new_game(self.match.rules):
                self._waiting = rules
                self.tell(
                    f"A change to {some([key_title(rules, key) for key in keys], 3)} needs a new "
                    "game. This one is kept among the earlier games.",
                    offer=("Start the new game", self.new_game),
                )
            else:
                self.match.retweak(rules)
                self._waiting = None
            if before.notes not in rules.notes:
                self.kept = put_aside.with_variants(self.kept, before)
            self._title = put_aside.title(rules)
            self.changed("match", "rules")

    def retitle(self, name: str, notes: str) -> None:
        with self.actions.one():
            self._title = name, notes
            self.changed("rules")

    def set_baseline(self, rules: RuleSet) -> None:
        with self.actions.one():
            self._baseline = rules
            self.changed("rules")

    def set_defaults(self, rules: RuleSet) -> None:
        self._defaults = rules
        self.changed("rules")

    def keep(self, rules: RuleSet) -> None:
        """Put a variant aside, unless it is only the defaults or is kept already."""
        with self.actions.one():
            if rules.game is self.game:
                self.kept = put_aside.with_variants(self.kept, rules)
                self.changed("rules")

    def discard(self, kept: RuleSet) -> None:
        with self.actions.one():
            self.kept = tuple(x for x in self.kept if not put_aside.same(x, kept))
            self.changed("rules")

    def new_game(self, seed: int | None = None, position: Position | None = None) -> None:
        """Deal again under the values being tried, by default from the next seed."""
        old, rules = self.match, self.rules
        bots = [*old.bots, *["heuristic"] * rules.players][: rules.players]
        seed = old.seed + 1 if seed is None else seed
        self.open(Match(rules, seed, bots, names=old.names, position=position))

    def open(self, match: Match) -> None:
        """Show another match, even of another game. Values that wait for a new game wait on."""
        if (game := match.rules.game) is not self.game:
            self.links.reopen(match) if match in self.earlier else self.of(game).open(match)
            return
        with self.actions.one():
            own, rules = self.own(), match.rules
            waiting = None if self._waiting == rules else self._waiting
            if waiting:
                rules = self.rules
            elif rules == own.rules and not any(put_aside.title(rules)):
                rules = own.rules
            # No game holds a variant's later name or notes, nor values that only waited.
            lost = (own.waiting or any(own.title)) and not put_aside.same(own.rules, rules)
            kept = put_aside.with_variants(self.kept, own.rules) if lost else self.kept
            there = self._at(match)._replace(
                waiting=waiting, title=put_aside.title(rules), kept=kept, people=own.people
            )
            self._put_back(there)

    def visit(self, example: Match, people: Collection[int] = ()) -> None:
        """Show a game of others. The designer's own game is still what the autosave offers back."""
        with self.actions.one():
            put_aside.note_example(example)
            own = self.own()
            title = own.title if own.waiting else put_aside.title(example.rules)
            there = self._at(example)._replace(waiting=own.waiting, title=title, kept=own.kept)
            self._put_back(there._replace(home=own, people=frozenset(people)))

    def go_home(self) -> None:
        """Leave any example for the designer's own game."""
        if self.home:
            with self.actions.one():
                self._put_back(self.own())

    def own(self) -> Snapshot:
        """How things stand or, with an example on the table, would stand on leaving it."""
        now = self.snapshot()
        if now.home is None:
            return now
        tweaked = now.waiting and now.waiting is not now.home.waiting
        return now.home._replace(
            baseline=now.baseline, baseline_name=now.baseline_name,
            kept=put_aside.with_variants(now.kept, now.rules) if tweaked else now.kept,
        )  # fmt: skip

    def beside(self, match: Match) -> list[Match]:
        """The games that are put aside once this one is on the table."""
        return put_aside.games_beside(match, [*self.earlier, self.match])

    def recover(self, matches: Sequence[Match], **parts: Any) -> None:
        """Take up saved games, the present one first, and other `parts` of a snapshot.

        The variant and the baseline that they replace are kept.
        """
        with self.actions.one():
            own = self.own()
            self.earlier = [*reversed(matches[1:]), *self.earlier]
            there = self._at(matches[0])._replace(people=own.people)._replace(**parts)
            baseline = own.baseline if own.baseline.game is self.game else self.baseline
            kept = put_aside.with_variants(there.kept, *own.kept, own.rules, baseline)
            self._put_back(there._replace(kept=kept))

    def go_to(self, moment: Moment) -> None:
        """Each moment has the values of its time."""
        with self.actions.one():
            goes_on = self._left and self._left[1] is self.match.now  # As in a drag.
            left = self._left[0] if self._left and goes_on else self.rules
            there = self.snapshot().at(moment)
            self.match.go_to(moment)
            self._title, self.kept = there.title, there.kept
            self._stop_editing_unasked()
            self.changed("match")
            self._left = (left, moment) if left != self.rules else None
            if self._left:
                title = pair_titles(self.rules, left)[1]
                offer = "Use it from here", lambda: self.tweak(left)
                self.tell(f"At this point of the game, “{title}” is not in force.", offer=offer)

    def undo(self) -> None:
        if target := self.actions.undo():
            self._put_back(target)

    def redo(self) -> None:
        if target := self.actions.redo():
            self._put_back(target)

    def snapshot(self) -> Snapshot:
        return self._at(self.match)._replace(home=self.home)

    def layers(self) -> list[str]:
        return list(views.layers(self.match.rules))

    def _at(self, match: Match) -> Snapshot:
        return Snapshot(
            match, match.now, match.now.note, tuple(match.names), tuple(match.bots),
            frozenset(self.people), self._waiting, self._title, self._baseline,
            self._baseline.name, self.kept, None,
        )  # fmt: skip

    def _put_back(self, to: Snapshot) -> None:
        """No game is lost by it: one that leaves the table is put aside."""
        match, another = to.match, to.match is not self.match
        if another or not self.match.now.kind == to.moment.kind == "edit":
            self._stop_editing_unasked()
        self.earlier, self.match = self.beside(match), match
        match.go_to(to.moment)
        match.now.note, match.names, match.bots = to.note, list(to.names), list(to.bots)
        self.people, self.kept, self.home = set(to.people), to.kept, to.home
        self._waiting, self._title, self._baseline = to.waiting, to.title, to.baseline
        self.changed(*(("game", "match", "rules") if another else ("match", "rules")))

    def _stop_editing_unasked(self) -> None:
        """Editing shows every hand, which was asked for only of the position then on the table."""
        if not self.open_hands:
            self.overlay = None

    def _follow_look(self) -> None:
        """A refusal may name a card, so it goes when the one who caused it loses the screen."""
        if not self.open_hands:
            self.screen.follow(self.match.now, self.people)
        before, self._shown_to = self._shown_to, self.look
        seats = range(self.match.rules.players)
        lost = any(before.shows(x) and not self._shown_to.shows(x) for x in seats)
        if lost and self.notice and self.notice.error:
            self.tell("")

    def of(self, game: Game) -> "Session":
        """This session or else that of another game, which is then shown."""
        if game is self.game:
            return self
        if self.switch_game is None:
            raise WorkbenchError(f"That belongs to {game.name}, and this is {self.game.name}.")
        return self.switch_game(game)


_in_code_of = functools.lru_cache(4)(in_code_of)


@functools.lru_cache(16)
def _seated(rules: RuleSet, players: int) -> RuleSet:
    try:
        return rules.tweak({"players": players})
    except WorkbenchError:  # The comparison then warns that the counts differ.
        return rules
