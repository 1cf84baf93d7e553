"""A position for any `Tabletop`: a key for each zone and field, and where the rules stand."""

import re
from collections.abc import Callable
from typing import Annotated, Any, ClassVar, Self

import pydantic

from workbench.errors import WorkbenchError, suggestion

from ..flow import places
from ..flow.playing import InOrder, question_of
from ..flow.running import lowered_of
from ..narration import listening
from ..parts.fields.declared import Declared, Where, kinds_in
from ..parts.grids import Square
from ..parts.knowledge import KNOWN, Seal
from ..parts.moving import watches
from ..parts.pieces import Pieces
from ..parts.players import Player
from ..parts.turns import Turns
from ..parts.zones import Zone
from ..position import Piece, Position
from ..records import copy_into, per_class
from . import keys, writing
from .arranging import arrange
from .faces import worded

_SoFar = Annotated[int, pydantic.Field(ge=0, le=10**9)]
_OF_THE_FILE = {"game", "players", "name", "notes", "format", "changes", "defaults", "board"}
_SPELLING = 'There a player is written as { player = 2 }, and a card as { card = "Its name" }.'
Tool = tuple[Declared, Callable[[Any, int, int], Any]]
"""A field, and its new value on a square from the old one, the player and the player count."""


class Remembered(Piece):
    """Cards that a player knows in a zone which they cannot see, by their places in its list."""

    player: int
    zone: str
    places: list[Annotated[int, pydantic.Field(ge=1)]]


class TablePosition(Position):
    """What is left out stays as a set-up makes it. `position_class` adds the game's own keys."""

    turn: Annotated[int, pydantic.Field(ge=1, title="Whose turn")] = 1
    turns: _SoFar | None = pydantic.Field(None, title="Turns so far")
    rounds: _SoFar | None = pydantic.Field(None, title="Rounds so far")
    own_rounds: bool | None = pydantic.Field(None, json_schema_extra={"in_form": False})
    """Whether `begin_round` has taken over the count of rounds."""
    decision: str = pydantic.Field("", description="By default, the first that the game asks.")
    variables: dict[str, Any] = pydantic.Field(default={})
    made: list[str] = pydantic.Field(default=[], title="Cards made since the set-up")
    seen: list[Remembered] = pydantic.Field(default=[])

    state_class: ClassVar[Any]
    declared: ClassVar[dict[str, Declared]]
    on_squares: ClassVar[list[Declared]]

    @classmethod
    def of(cls, state: Any, rules: Any) -> Self:
        data = {key: keys.value_of(state, field) for key, field in cls.declared.items()}
        if cls.on_squares:
            blank = type(state)()
            blank._set_table(rules, None)
            squares = {str(x): cls._changes(x, blank.board[x.cell]) for x in state.board}
            data["board"] = {name: values for name, values in squares.items() if values}
        place, variables = _where(state)
        return cls(
            turn=max(0, state.active) + 1, turns=state.turns, rounds=state.rounds, decision=place,
            own_rounds=state._own_rounds or None, variables=variables, seen=_seen(state), **data,
            made=[rules.cards[face].name for face in list(state._faces)[state._cards_set_up :]],
        )  # fmt: skip

    @classmethod
    def _changes(cls, square: Square, blank: Square) -> dict[str, Any]:
        now, then = (
            {x.name: keys.taken(each, x) for x in cls.on_squares} for each in (square, blank)
        )
        return {name: value for name, value in now.items() if value != then[name]}

    def stage(self, state: Any, rules: Any) -> None:
        (place, opening), first_turn = _where(state), max(0, state.active) + 1
        self._lay_cards(state, rules)
        for key, field in self.declared.items():
            if not field.is_zone and (given := getattr(self, key)) is not None:
                for holder, value in keys.with_holders(state, field, given, key):
                    keys.put(state, holder, field, value)
        self._lay_board(state, rules)
        if state.active >= 0 or self.turn > 1:
            state.active = state.player = writing.seated(state, self.turn).seat
        state.turns = state.turns if self.turns is None else self.turns
        state.rounds = state.rounds if self.rounds is None else self.rounds
        state._own_rounds = state._own_rounds if self.own_rounds is None else self.own_rounds
        for seat in range(state.players):
            state._seals[seat] = Seal.NOTHING
        for each in self.seen:
            player = writing.seated(state, each.player)
            cards = keys.as_listed(writing.named(writing.zones_of(state), each.zone, "zone"))
            for number in (x for x in each.places if x <= len(cards)):
                state._groups[player.seat][cards[number - 1]._index] = KNOWN
        if state.step is InOrder and place:
            self._enter(state, place, opening, self.turn == first_turn)

    def _lay_cards(self, state: Any, rules: Any) -> None:
        for name in self.made:
            row = writing.named({row.name: row for row in rules.cards}, name, "card")
            state._zone(0).create(row)
        wanted: dict[Zone, list[str]] = {}
        for key, field in self.declared.items():
            if field.is_zone and (given := getattr(self, key)) is not None:
                for holder, names in keys.with_holders(state, field, given, key):
                    wanted[getattr(holder, field.name)] = names
        board = getattr(self, "board", None)
        for field in (x for x in self.on_squares if x.is_zone and board is not None):
            wanted |= {getattr(square, field.name): [] for square in state.board}
            for name, values in (board or {}).items():
                zone = getattr(writing.square_named(state, name), field.name)
                wanted[zone] = getattr(values, field.name) or []
        arrange(state, wanted, whole=len(wanted) == len(writing.zones_of(state)))

    def _lay_board(self, state: Any, rules: Any) -> None:
        if (board := getattr(self, "board", None)) is None:
            return
        blank = type(state)()
        for field in (x for x in self.on_squares if not x.is_zone):
            copy_into(getattr(state, field.field), getattr(blank, field.field))
            for name, values in board.items():
                if (value := getattr(values, field.name)) is not None:
                    keys.put(state, writing.square_named(state, name), field, value)

    def _enter(self, state: Any, first: str, opening: dict[str, Any], same_turn: bool) -> None:
        """A variable that is not given is read off the table, or as at the first decision."""
        names: dict[str, Any] = {}
        for rule in places.all_rules(state):
            names |= rule.__globals__
            lowered = lowered_of(rule)
            read = {f"{rule.__name__}.{x}" for x in (*lowered.readings, *lowered.round_counts)}
            opening = {key: data for key, data in opening.items() if key not in read}
        alike = opening | {key.partition(".")[2]: data for key, data in opening.items()}
        given = {
            key: writing.read(writing.in_full(data, alike.get(key)), state, names)
            for key, data in self.variables.items()
        }
        for key, data in opening.items():
            if key not in given and key.partition(".")[2] not in given:
                given |= self._as_at_first(state, key, data, names, same_turn)
        try:
            with listening():
                places.enter(state, self.decision or first, given)
            if not state.over:
                question_of(state)
            missing = [] if state.over else places.unset(state)
        except NameError as error:
            missing = re.findall("'(.+?)'", str(error))
        except (TypeError, AttributeError) as error:
            if not self.variables:
                raise
            reason = f"The rules cannot go on with these `variables`. {_SPELLING} ({error})"
            raise WorkbenchError(reason) from None
        if missing:
            raise WorkbenchError(
                f'The rules need a value for "{missing[0]}" at this decision. Give it under '
                f"`variables`, or start from an earlier decision. {_SPELLING}"
            )

    def _as_at_first(
        self, state: Any, key: str, data: Any, names: dict[str, Any], same_turn: bool
    ) -> dict[str, Any]:
        """A variable from the first decision, unless this position could contradict it."""
        at_first = same_turn and not self.decision
        match data:
            case {"card": _, "in": str(where)}:
                zone = writing.zones_of(state)[where]
                return {key: zone.top} if len(zone) == 1 and (at_first or not zone.owner) else {}
            case {"player": _}:
                holds = at_first
            case dict() | list():
                holds = _is_count(data) or (data == [] and not self.decision)
            case _:
                holds = "(" not in key
        return {key: writing.read(data, state, names)} if holds else {}

    def misfits(self, state: Any, rules: Any) -> list[str]:
        known = {
            name for rule in places.all_rules(state) for name in lowered_of(rule).code.co_varnames
        }
        known |= {name for stop in places.all_stops(state) for name in stop.needs}
        return [
            f'The rules have no variable "{name[:120]}". {suggestion(name, known)}'
            for name in (key.split(".", 1)[-1] for key in self.variables)
            if name not in known
        ]

    def at_rest(self) -> Self:
        """A rule that holds a card or a player could be contradicted by an edit."""
        plain = {key: x for key, x in self.variables.items() if _is_plain(x)}
        same = plain == self.variables
        return self if same else self.model_copy(update={"decision": "", "variables": plain})

    @classmethod
    def tools(cls, rules: Any) -> list[str]:
        return list(_tools(cls))

    def edited(self, rules: Any, tool: str, player: int, cell: int) -> Self:
        field, change = writing.named(_tools(type(self)), tool, "tool")
        name, data = (
            self.state_class._outline.board(rules)[cell].name,
            self.model_dump(exclude_none=True),
        )
        if field.where == Where.SQUARE:
            square = data.setdefault("board", {}).setdefault(name, {})
            square[field.name] = change(square.get(field.name), player, rules.players)
        else:
            key = next(key for key, each in self.declared.items() if each is field)
            if field.where == Where.TABLE:
                data[key] = name
            else:
                data[key] = [*data.get(key, ()), *[""] * rules.players][: rules.players]
                data[key][player] = name
        return type(self).model_validate(data)


@per_class
def position_class(state: Any) -> type[TablePosition]:
    declared: dict[str, Declared] = {}
    for field in state._fields:
        if field.where != Where.SQUARE and field.name != "team":
            taken = field.name in {*declared, *_OF_THE_FILE} or hasattr(TablePosition, field.name)
            taken |= field.name in TablePosition.model_fields
            prefix = "player_" if field.where == Where.SEAT else "table_"
            declared[prefix * taken + field.name] = field
    own: dict[str, Any] = {key: keys.model_field(field) for key, field in declared.items()}
    on_squares = [field for field in state._fields if field.where == Where.SQUARE]
    if on_squares:
        members: dict[str, Any] = {field.name: keys.model_field(field) for field in on_squares}
        square = pydantic.create_model("OnASquare", __base__=Piece, **members)
        own["board"] = dict[str, square] | None, None  # type: ignore[valid-type]
    made: type[TablePosition] = pydantic.create_model("Position", __base__=TablePosition, **own)
    made.state_class, made.declared, made.on_squares = state, declared, on_squares
    return made


def _where(state: Any) -> tuple[str, dict[str, Any]]:
    """The open decision, and the variables that entering it needs. Nothing if it has no name."""
    if state.over or state.step is not InOrder:
        return "", {}
    place, route, paused = places.place_of(state)
    variables: dict[str, Any] = {}
    for stop, prefix, rule in zip(route, places.prefixes(route), paused):
        own = dict(rule.variables)
        for count, item in stop.loops:
            items = count.replace("(pass of", "(items of", 1)
            if isinstance(own.get(items), Turns | range):
                turns = own[items]
                endless = isinstance(turns, Turns) and turns.rounds < 0
                if endless or items not in stop.lost:
                    del own[items]
                # Whose turn it is stands in the position itself, where it can be edited.
                for name in (item, count) if endless else ():
                    own.pop(name, None)
                if isinstance(turns, Turns):
                    own.pop(item, None)
        try:
            variables |= {f"{prefix}.{name}": writing.written(x) for name, x in own.items()}
        except writing.UnwritableError:
            return "", variables
    return place, variables


def _seen(state: Any) -> list[Remembered]:
    found = []
    for player in state.seats:
        for key, zone in writing.zones_of(state).items():
            cards = () if watches(state, player.seat, zone._index) else keys.as_listed(zone)
            if known := [n for n, card in enumerate(cards, 1) if card.is_known_to(player)]:
                found.append(Remembered(player=player.seat + 1, zone=key, places=known))
    return found


def _is_plain(data: Any) -> bool:
    if isinstance(data, list):
        return all(map(_is_plain, data))
    return _is_count(data) or not isinstance(data, dict)


def _is_count(data: Any) -> bool:
    """The passes of a loop over numbers or turns."""
    return isinstance(data, dict) and ("range" in data or "rounds" in data)


def _tools(position: type[TablePosition]) -> dict[str, Tool]:
    tools: dict[str, Tool] = {}
    for field in (*position.on_squares, *position.declared.values()):
        title = field.title
        if field.where != Where.SQUARE:
            tools |= {f"Move: {title}": (field, _to(""))} if field.link is Square else {}
        elif field.hint is Pieces:
            tools |= {f"Add: {title}": (field, _more(1)), f"Remove: {title}": (field, _more(-1))}
        elif field.link is Player:
            tools[f"Set: {title}"] = field, lambda old, player, players: player + 1
            tools[f"Clear: {title}"] = field, _to(0)
        elif field.hint is bool:
            tools |= {f"Set: {title}": (field, _to(True)), f"Clear: {title}": (field, _to(False))}
        elif field.hint is int:
            tools |= {f"{title} {step:+}": (field, _by(step)) for step in (1, -1)}
        else:
            kinds = kinds_in(field.hint)
            tools |= {f"{title}: {worded(x)}": (field, _to(keys.word(x))) for x in kinds}
    return tools


def _to(value: Any) -> Callable[[Any, int, int], Any]:
    return lambda old, player, players: value


def _by(step: int) -> Callable[[Any, int, int], Any]:
    return lambda old, player, players: (old or 0) + step


def _more(step: int) -> Callable[[Any, int, int], Any]:
    def changed(old: list[int] | None, player: int, players: int) -> list[int]:
        counts = [*(old or ()), *[0] * players][:players]
        counts[player] = max(0, counts[player] + step)
        return counts

    return changed
