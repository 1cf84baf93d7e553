"""A match's history as plain data: each moment by name and narration, never by internal layout."""

import contextlib
import dataclasses
import datetime
import gc
import json
import weakref
from collections.abc import Iterator
from typing import Annotated, Any, Literal

import pydantic

from workbench.engine.gifts.giving import MOST_SPOTS
from workbench.engine.play.history import Moment
from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.kit import Game
from workbench.kit.narration import Event
from workbench.kit.state import MAX_PLAYERS

from . import defaults
from .positions import position_of, position_to_dict

MAX_MOMENTS = 100_000
MAX_RULE_SETS = 2_000
LONGEST_REMARK = 4000

Count = Annotated[int, pydantic.Field(ge=0, lt=2**31)]
Player = Annotated[int, pydantic.Field(ge=1, le=MAX_PLAYERS)]


class RecordedPart(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(extra="forbid")


class RecordedLine(RecordedPart):
    """One line of narration. Only its `insiders`, if any, see more than `public`."""

    rule: str
    text: str
    points: int | None = None
    insiders: list[Player] = []
    public: str = ""

    @classmethod
    def of(cls, event: Event) -> "RecordedLine":
        said = {name: getattr(event, name) for name in cls.model_fields}
        return cls(**{**said, "insiders": [player + 1 for player in event.insiders]})

    def event(self) -> Event:
        insiders = tuple(player - 1 for player in self.insiders)
        return Event(self.rule, self.text, self.points, insiders, self.public)


class RecordedOutcome(RecordedPart):
    """How the game stands after a moment."""

    move: Count
    turn: Count
    round: Count
    to_decide: Player | None = None
    """None once the game is over."""
    scores: list[int] = pydantic.Field(max_length=MAX_PLAYERS)
    winners: list[Player] = []
    """Those whom the rules named, who may stand for their teams."""
    unfinished: bool = False
    lost: bool = False
    """Whether the rules said that everyone loses."""

    @classmethod
    def of(cls, moment: Moment) -> "RecordedOutcome":
        state = moment.state
        return cls(
            move=state.moves, turn=state.turns, round=state.rounds, scores=moment.scores,
            to_decide=None if state.over else state.player + 1, unfinished=state.unfinished,
            winners=[player + 1 for player, won in enumerate(state.winners) if won],
            lost=state._lost,
        )  # fmt: skip


class Entry(RecordedPart):
    """One moment. Players count from 1, and moments and rule sets from 0."""

    parent: Count | None = None
    rules: Count = 0
    note: str = ""
    redo: Count | None = None
    """Which of several children redo goes to, if not the last."""

    kind: Literal["start", "decision", "tweak", "edit"] = "decision"
    player: Player | None = None
    choice: str = ""
    secret: bool = False
    placed: dict[str, Any] | None = None
    """The position that a start or an edit put on the table."""
    chance: dict[str, list[Count]] = {}
    log: list[RecordedLine] = []
    then: RecordedOutcome
    position: dict[str, Any] = {}
    """The parts of the position that differ from the parent's. None takes a part away."""


class Values(RecordedPart):
    name: str = ""
    notes: str = ""
    values: dict[str, Any]

    @classmethod
    def of(cls, rules: RuleSet) -> "Values":
        return cls(name=rules.name, notes=rules.notes, values=rules.to_dict())

    def restored(self, game: Game) -> tuple[RuleSet, list[str]]:
        """These values as today's rules take them, and a notice if they cannot take all."""
        rules, lost = defaults.adapted(game, self.values)
        notice = f"Today's rules cannot take its values for {', '.join(lost)[:300]}."
        return rules.named(self.name, self.notes), [notice] if lost else []


class RecordedGift(RecordedPart):
    """A `GivenCard`."""

    player: Player
    card: str
    how: str
    to: str = ""
    stock: str = ""
    sources: tuple[str, ...] = pydantic.Field((), max_length=MOST_SPOTS)


class GivenAnswer(RecordedPart):
    question: str = pydantic.Field(max_length=LONGEST_REMARK)
    answer: str = pydantic.Field(max_length=LONGEST_REMARK)


class Feedback(RecordedPart):
    """What a shared page adds to a game. The comments are the notes on its moments."""

    id: str = pydantic.Field(pattern="^[0-9a-f]{32}$")
    """The same in every file that is saved of one game."""
    date: datetime.date
    changed: float = pydantic.Field(default=0, ge=0, allow_inf_nan=False)
    """When it was last played or written in, as a Unix time."""
    sender: str = pydantic.Field(default="", max_length=100)
    people: list[Player] = pydantic.Field(min_length=1, max_length=MAX_PLAYERS)
    """Bots had the other seats."""
    gentle: list[Player] = pydantic.Field(default=[], max_length=MAX_PLAYERS)
    """The bots that slipped now and then."""
    hidden: bool = True
    """Whether people were kept from each other's secrets."""
    seconds: float = pydantic.Field(default=0, ge=0, le=10**6, allow_inf_nan=False)
    undos: Count = 0
    sent: dict[str, Any] = pydantic.Field(default={}, max_length=100)
    """For each key that the reader has changed, its value in the variant that they were sent."""
    faults: list[str] = pydantic.Field(default=[], max_length=10)
    """Each error that the game's code met."""
    answers: list[GivenAnswer] = pydantic.Field(default=[], max_length=100)


class Recording(RecordedPart):
    feedback: Feedback | None = None
    rules_version: Count
    seed: int
    number: int = 0
    gift: RecordedGift | None = None
    names: list[str] = pydantic.Field(max_length=MAX_PLAYERS)
    bots: list[str] = pydantic.Field(max_length=MAX_PLAYERS)
    now: Count
    rules: list[Values] = pydantic.Field(min_length=1, max_length=MAX_RULE_SETS)
    moments: list[Entry] = pydantic.Field(min_length=1, max_length=MAX_MOMENTS, fail_fast=True)


class Kept:
    """What never changes about a moment, so that saving again costs only the new moments."""

    def __init__(self, entry: Entry, rules: str, position: dict[str, Any]) -> None:
        links = {"parent", "rules", "note", "redo"}
        self.text = entry.model_dump_json(exclude_defaults=True, exclude=links)
        self.rules, self.position = rules, position


kept: weakref.WeakKeyDictionary[Moment, Kept] = weakref.WeakKeyDictionary()


@contextlib.contextmanager
def uncollected() -> Iterator[None]:
    """Python's collector would search a growing history again and again, and find no garbage."""
    if not gc.isenabled():
        yield
        return
    try:
        gc.disable()
        yield
    finally:
        gc.enable()


@uncollected()
def match_json(match: Match, header: dict[str, Any]) -> str:
    """The whole tree as JSON, one moment a line."""
    places: dict[Moment, int] = {}
    rule_sets: dict[str, int] = {}
    lines, now = [], match.now  # A notebook may play on while an autosave reads the tree.
    for moment in match.root.tree():
        places[moment] = len(places)
        known = kept.get(moment) or keep(moment)
        links: dict[str, Any] = {"parent": places[moment.parent]} if moment.parent else {}
        if number := rule_sets.setdefault(known.rules, len(rule_sets)):
            links["rules"] = number
        if moment.note:
            links["note"] = moment.note
        if moment.latest and moment.latest is not moment.children[-1]:
            links["redo"] = moment.children.index(moment.latest)
        lines.append(f"{_json(links)[:-1]},{known.text[1:]}" if links else known.text)
    top = {
        **header, "game": match.rules.game.name,
        "rules_version": getattr(match, "rules_version", match.rules.game.version),
        "seed": match.seed, "number": match.number, "names": match.names, "bots": match.bots,
        "now": places[now],
    }  # fmt: skip
    if match.gift:
        top["gift"] = dataclasses.asdict(match.gift)
    rules, moments = ",\n".join(rule_sets), ",\n".join(lines)
    return f'{_json(top)[:-1]},\n"rules":[\n{rules}\n],\n"moments":[\n{moments}\n]}}\n'


def keep(moment: Moment) -> Kept:
    """Record a moment whose parent has been recorded."""
    before = kept[moment.parent] if moment.parent else None
    old = before.position if before else {}
    new = position_after(moment) or old
    made = moment.decision
    entry = Entry(
        kind=moment.kind,
        player=made.player + 1 if made else None,
        choice=made.choice.label if made else "",
        secret=bool(made and made.secret),
        placed=None if moment.position is None else position_to_dict(moment.position),
        chance={stream: list(outcomes) for stream, outcomes in moment.chance.items()},
        log=[RecordedLine.of(event) for event in moment.events],
        then=RecordedOutcome.of(moment),
        position={key: new.get(key) for key in {**old, **new} if new.get(key) != old.get(key)},
    )
    if before and moment.parent and moment.parent.rules is moment.rules:
        rules = before.rules
    else:
        rules = Values.of(moment.rules).model_dump_json()
    kept[moment] = Kept(entry, rules, moved_on(old, entry.position))
    return kept[moment]


def position_after(moment: Moment) -> dict[str, Any]:
    """The position, or nothing while a move is under way."""
    state, parent = moment.state, moment.parent
    under_way = moment.decision and parent and parent.state.moves == state.moves and not state.over
    if under_way or moment.rules.game.position is None:
        return {}
    position = position_of(moment.rules, state)
    return position.model_dump(mode="json", by_alias=True, exclude_none=True)


def moved_on(position: dict[str, Any], changed: dict[str, Any]) -> dict[str, Any]:
    if not changed:
        return position
    return {key: part for key, part in {**position, **changed}.items() if part is not None}


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
