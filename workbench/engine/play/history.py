"""A match's history: a tree of moments, each with a snapshot that never changes."""

import collections
import dataclasses
import functools
import itertools
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, Literal, SupportsIndex

from workbench.engine.rulesets.wording import change_words
from workbench.gamecode.guard import guarded
from workbench.kit import Bot, GameState, Position
from workbench.kit.dice import Script, following
from workbench.kit.flow.playing import InOrder
from workbench.kit.narration import Event, listening_into, who

from .. import views
from ..bots.fortunes import has_won
from ..rulesets.ruleset import RuleSet
from .choices import Choice, options

STREAMS = {"setup": "setup_dice", "cards": "card_dice", "dice": "dice"}
Chance = Mapping[str, Sequence[int]]
"""Outcomes for each of the `STREAMS`, counted from 0: a die that shows 6 is 5."""


@dataclasses.dataclass(frozen=True)
class Decision:
    """A choice that was made. `player` counts from 0."""

    player: int
    choice: Choice
    secret: bool


@dataclasses.dataclass(frozen=True)
class Thought:
    """A bot's choice, its memory afterwards and, from a search, each choice's `search.ratings`."""

    bot: str
    value: int
    recall: Callable[[], Bot]
    ratings: dict[int, tuple[float, int]]

    @property
    def mind(self) -> Bot:
        return self.recall()


@dataclasses.dataclass(eq=False, repr=False)
class Moment:
    """The game after a set-up, decision, tweak or edit. Only `note` and the links change."""

    kind: Literal["start", "decision", "tweak", "edit"]
    rules: RuleSet
    state: GameState
    events: Sequence[Event]
    chance: Chance
    parent: "Moment | None" = None
    decision: Decision | None = None
    position: Position | None = None
    """What a start or an edit put on the table."""
    decisions: int = 0
    """How many have been made since the start."""
    minds: Mapping[int, Thought] = dataclasses.field(default_factory=dict)
    """The last thought of each player's bot, once it has been asked."""
    owed: bool = False
    """Whether the match's gift is still to be made."""
    note: str = ""
    children: list["Moment"] = dataclasses.field(default_factory=list)
    latest: "Moment | None" = None
    """The child that redo goes to."""
    recorded_scores: Sequence[int] | None = None
    """From a saved game, where today's rules no longer lead here. The state is then a likeness."""

    @functools.cached_property
    def scores(self) -> list[int]:
        if self.recorded_scores is not None:
            return list(self.recorded_scores)
        with guarded():
            return views.scores(self.rules, self.state)

    @property
    def winners(self) -> list[int]:
        """Counted from 1. The rules may name only one member of a team."""
        game, values, seats = self.rules.game, self.rules.values, range(self.rules.players)
        with guarded():
            return [seat + 1 for seat in seats if has_won(game, self.state, values, seat)]

    @functools.cached_property
    def options(self) -> tuple[Choice, ...]:
        with guarded():
            return options(self.state, self.rules.values)

    @property
    def ends_move(self) -> bool:
        """Whether no move is half made."""
        midway = self.decision and self.parent and self.parent.state.moves == self.state.moves
        return self.state.over or not midway

    def past(self) -> list["Moment"]:
        """The moments from the start to this one."""
        line = [self]
        while line[-1].parent:
            line.append(line[-1].parent)
        return line[::-1]

    def line(self) -> list["Moment"]:
        """The past, then all that redo would go through."""
        line = self.past()
        while line[-1].latest:
            line.append(line[-1].latest)
        return line

    def tree(self) -> Iterator["Moment"]:
        """This moment and all that follow it, each before its children."""
        waiting = [self]
        while waiting:
            yield (moment := waiting.pop())
            waiting += reversed(moment.children)


def is_secret(before: Moment, choice: Choice, after: Any) -> bool:
    """Rules in order hide a card's name unless the choice itself led to its being shown."""
    if before.state.step is InOrder:
        return bool(after._secret)
    with guarded():
        return before.state.step().is_secret(before.state, before.rules.values, choice.value)


def turn_of(state: GameState) -> tuple[int, int, int]:
    return state.rounds, state.turns, state.active


class _Heard(list[Event]):
    """One decision may end a turn and begin the next, so each event notes its own."""

    def __init__(self, state: GameState) -> None:
        self._state = state

    def append(self, event: Event) -> None:
        vars(event)["turn"] = turn_of(self._state)  # It was made only now, for this list.
        super().append(event)

    def insert(self, place: SupportsIndex, event: Event) -> None:
        super().insert(place, dataclasses.replace(event, turn=self[place].turn))


def observe(
    state: GameState, change: Callable[[], None], forced: Chance
) -> tuple[list[Event], Chance]:
    """Run rules that change a state, and return what they said and what chance gave."""
    scripts = {name: Script(collections.deque(forced.get(name, ()))) for name in STREAMS}
    streams = [(getattr(state, STREAMS[name]), script) for name, script in scripts.items()]
    with guarded(), listening_into(_Heard(state)) as events, following(streams):
        change()
    return list(events), {name: script.given for name, script in scripts.items() if script.given}


@dataclasses.dataclass(frozen=True)
class Move:
    """A run of decisions by one player, or by all at once. Any other moment stands alone."""

    moments: list[Moment]

    @property
    def player(self) -> int | None:
        players = {moment.decision.player for moment in self.moments if moment.decision}
        return players.pop() if len(players) == 1 else None

    def title(self, viewers: Collection[int] | None = None) -> str:
        """With `who` marks. `viewers`, from 0, see only their own secret choices."""
        first = self.moments[0]
        if first.kind == "tweak" and first.parent:
            changes = first.rules.changes(first.parent.rules)
            return "Tweak: " + "; ".join(change_words(first.rules, change) for change in changes)
        if not first.decision:
            return "Position" if first.position else "Set-up"
        decisions = [moment.decision for moment in self.moments if moment.decision]
        parts = []
        for player, run in itertools.groupby(decisions, lambda made: made.player):
            hidden = viewers is not None and player not in viewers
            labels = " → ".join("(hidden)" if x.secret and hidden else x.choice.label for x in run)
            parts.append(f"{who(player)}: " * (self.player is None) + labels)
        return "; ".join(parts)

    def lines(self, viewers: Collection[int] | None = None) -> list[tuple[str, str]]:
        """Each event's rule and text."""
        events = [event for moment in self.moments for event in moment.events]
        return [(event.rule, text) for event in events if (text := told(event, viewers))]


def told(event: Event, viewers: Collection[int] | None = None) -> str:
    if event.insiders and viewers is not None and not set(viewers) & set(event.insiders):
        return event.public
    return event.text if event.points is None else f"{event.points:+} {event.text}".strip()


def moves(moments: Sequence[Moment]) -> list[Move]:
    grouped: list[Move] = []
    for moment in moments:
        if grouped and moment.decision and not grouped[-1].moments[-1].ends_move:
            grouped[-1].moments.append(moment)
        else:
            grouped.append(Move([moment]))
    return grouped
