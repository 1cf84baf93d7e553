"""A battle as a designer types it, or clicks it together."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field

from workbench.kit import Piece, PlayingCard, Position, WorkbenchError, asked_about, enter, plural

from .rules.events import launch
from .rules.parameters import LONG_ROW, PLAYERS, Rules, read_numbers, spelled
from .rules.state import Hex, State, Unit
from .rules.third_force import acts_in_turn_of, next_vessel, targets_from

ADD_UNIT, ADD_EVENT = "Add unit: ", "Add event: "
DAMAGE, REPAIR, CLEAR = "Damage by 1", "Repair by 1", "Clear the hex"

BY_NAME = BeforeValidator(lambda at: read_numbers(str(at)) if isinstance(at, str | Hex) else at)
At = Annotated[tuple[int, int], BY_NAME]
Player = Annotated[int, Field(ge=1, le=PLAYERS)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
PerPlayer = Annotated[tuple[Count, ...], Field(max_length=PLAYERS)]


class Placed(Piece):
    at: At  # [7, 9] or "07-09".
    damage: Count = 0
    came_from: At | None = None
    fired_at: At | None = None


class PlacedUnit(Placed):
    player: Player
    unit: str
    ordered: bool = False


class PlacedVessel(Placed):
    card: str
    drawer: Player = 1
    acted: bool | None = None  # In this turn. Left out, the phase decides.


class PlacedHole(Piece):
    at: At
    card: str = ""  # By default, the first black-hole card that is left.


class LastEvent(Piece):
    card: str
    at: At | None = None


class Tie(Piece):
    """A vessel waits for a player to choose its target or, once it has one, its route."""

    vessel: At
    target: At | None = None


HOLE_OR_HEX = BeforeValidator(lambda x: x if isinstance(x, dict | PlacedHole) else {"at": x})


class Battle(Position):
    units: tuple[PlacedUnit, ...] | None = None  # Left out, both fleets stand as at set-up.
    vessels: tuple[PlacedVessel, ...] = ()  # Oldest first.
    black_holes: tuple[Annotated[PlacedHole, HOLE_OR_HEX], ...] = ()
    vp: PerPlayer = ()
    stars: PerPlayer = ()
    to_move: Player = 1
    turn: Annotated[Count, Field(ge=1)] = 1
    phase: Literal["third-force", "event", "orders"] = "third-force"  # What comes next.
    orders_given: Count = 0
    next_cards: tuple[str, ...] = ()  # The top of the event pile, in the order of drawing.
    discards: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    last_event: LastEvent | None = None
    under_way: Tie | None = None

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        """A unit that is in the middle of its order gets the order back."""
        about = [unit for unit in asked_about(state) if isinstance(unit, Unit)]
        acting = about[0] if about else None
        holes = [hex for hex in state.board if hex.black_hole]
        hole_cards = [card.name for card in state.in_play if card.kind == "black-hole"]
        data: dict[str, Any] = {
            "units": [_written(unit, unit == acting) for me in state.seats for unit in me.fleet],
            "vessels": [_written(vessel, vessel == acting) for vessel in state.vessels],
            "black_holes": [{"at": hex, "card": card} for hex, card in zip(holes, hole_cards)],
            "vp": [me.vp for me in state.seats],
            "stars": [me.stars for me in state.seats],
            "to_move": state.active + 1,
            "turn": state.turns,
            "phase": "orders",
            "orders_given": state.orders_given - bool(acting and acting.owner),
            "next_cards": [card.name for card in state.drawn],
            "discards": [card.name for card in state.discards],
            "removed": [card.name for card in state.removed],
        }
        if state.must_draw or state.drawn:
            data["phase"] = "third-force" if acting or next_vessel(state) else "event"
        if state.last_event and not state.drawn:
            data["last_event"] = {"card": state.last_event, "at": state.event_hex}
        if acting and not acting.owner:
            data["under_way"] = {key: unit.hex for key, unit in zip(("vessel", "target"), about)}
        return cls.model_validate(data)

    def stage(self, state: State, rules: Rules) -> None:
        for me, vp, stars in zip(state.seats, (*self.vp, 0, 0), (*self.stars, 0, 0)):
            me.vp, me.stars = vp, stars
        state.active, state.turns = self.to_move - 1, self.turn
        state.rounds, state.orders_given = (self.turn + 1) // PLAYERS, self.orders_given
        if self.units is not None:
            _stage_units(state, rules, self.units)
        self._stage_events(state, rules)
        state.must_draw = rules.events and self.phase != "orders"
        if self.under_way:
            _stage_tie(state, self.under_way)
        elif next_vessel(state):
            enter(state, "activate")
        else:
            enter(state, "draw_event()" if state.must_draw else "pick_unit()")

    def _stage_events(self, state: State, rules: Rules) -> None:
        spare = list(state.event_pile)
        for each in self.vessels:
            card, drawer = _take(spare, rules, each.card, "vessel"), state.seats[each.drawer - 1]
            vessel = launch(state, rules, drawer, card, _hex(state, each.at, free=True))
            _stage_marks(vessel, each)
            done = self.phase != "third-force" or not acts_in_turn_of(state.current, vessel)
            vessel.acted = done if each.acted is None else each.acted
        for zone, names in ((state.discards, self.discards), (state.removed, self.removed)):
            for name in names:
                _take(spare, rules, name).move_to(zone, quietly=True)
        for name in reversed(self.next_cards):
            _take(spare, rules, name).move_to(state.event_pile, quietly=True)
        for hole in sorted(self.black_holes, key=lambda hole: not hole.card):
            if (hex := _hex(state, hole.at, free=True)).is_dotted:
                raise WorkbenchError(f"{hex} is dotted, so no black hole opens there.")
            _take(spare, rules, hole.card, "black-hole").move_to(state.in_play, quietly=True)
            hex.black_hole = True
        if last := self.last_event:
            state.last_event = _cards_named(rules, last.card)[0]
            state.event_hex = _hex(state, last.at) if last.at else None

    def misfits(self, state: State, rules: Rules) -> list[str]:
        found = []
        if self.turn > rules.turn_limit:
            found.append(f"There is no turn {self.turn}: the limit is {rules.turn_limit}.")
        ordered = sum(unit.acted for unit in state.current.fleet)
        if (given := max(self.orders_given, ordered)) > rules.orders:
            found.append(f"A turn has {plural(rules.orders, 'order')}, so {given} cannot be given.")
        return found

    def at_rest(self) -> Self:
        return self.model_copy(update={"under_way": None})

    @classmethod
    def tools(cls, rules: Rules) -> list[str]:
        units = dict.fromkeys(ADD_UNIT + rules.unit_named(ship.unit).name for ship in rules.fleets)
        cards = [card for card in rules.event_deck if card.count and rules.events]
        events = [ADD_EVENT + card.name for card in cards if card.kind in ("vessel", "black-hole")]
        return [*units, *events, DAMAGE, REPAIR, CLEAR]

    def edited(self, rules: Rules, tool: str, player: int, cell: int) -> Self:
        """Adding replaces what is there. A vessel counts as drawn by the chosen player."""
        if tool not in self.tools(rules):
            raise WorkbenchError(f'There is no tool "{tool}".')
        at, data = (cell // LONG_ROW + 1, cell % LONG_ROW + 1), self.model_dump()
        fleets = [{"player": x.player, "unit": x.unit, "at": (x.row, x.hex)} for x in rules.fleets]
        data["units"] = fleets if self.units is None else data["units"]
        if tool in (DAMAGE, REPAIR):
            if not (there := [x for x in (*data["units"], *data["vessels"]) if x["at"] == at]):
                raise WorkbenchError(f"There is no unit on {spelled(*at)}.")
            there[0]["damage"] = max(0, there[0].get("damage", 0) + (1 if tool == DAMAGE else -1))
            return self.model_validate(data)
        for key in ("units", "vessels", "black_holes"):
            data[key] = [piece for piece in data[key] if piece["at"] != at]
        name = tool.partition(": ")[2]
        if tool.startswith(ADD_UNIT):
            data["units"].append({"player": player + 1, "unit": name, "at": at})
        elif any(card.name == name and card.kind == "vessel" for card in rules.event_deck):
            data["vessels"].append({"card": name, "at": at, "drawer": player + 1})
        elif tool != CLEAR:
            data["black_holes"].append({"card": name, "at": at})
        return self.model_validate(data)


def _written(unit: Unit, acting: bool) -> dict[str, Any]:
    data = {"at": unit.hex, "damage": unit.values.hull - unit.hull}
    trail = {"came_from": unit.came_from, "fired_at": unit.fired_at}
    acted = unit.acted and not acting
    if unit.card and unit.drawer:
        return dict(data | trail, card=unit.card.name, drawer=unit.drawer.seat + 1, acted=acted)
    assert unit.owner
    data |= {"at": unit.came_from or unit.hex} if acting else trail
    ordered = acted and unit.owner == unit.state.current
    return dict(data, player=unit.owner.seat + 1, unit=unit.values.name, ordered=ordered)


def _stage_units(state: State, rules: Rules, units: tuple[PlacedUnit, ...]) -> None:
    fleets = [(unit.owner, unit.type) for unit in state.units]
    for unit in state.units:
        unit.remove()
    for each in units:
        me, at = state.seats[each.player - 1], spelled(*each.at)
        try:
            type = rules.type_named(each.unit)
        except ValueError as error:
            raise WorkbenchError(f"On {at}, {error}.") from None
        if sum(unit.type == type for unit in me.fleet) == (most := fleets.count((me, type))):
            reason = f"player {each.player}'s fleet has {most}"
            raise WorkbenchError(f"The {each.unit} on {at} is one too many: {reason}.")
        unit = state.units.add(_hex(state, each.at, free=True))
        unit.owner, unit.type, unit.acted = me, type, each.ordered
        _stage_marks(unit, each)


def _stage_marks(unit: Unit, given: Placed) -> None:
    if given.damage >= unit.hull:
        reason = f"{given.damage} damage would have destroyed it"
        raise WorkbenchError(f"The {unit} has {unit.hull} hull, so {reason}.")
    unit.damage = given.damage
    unit.came_from = _hex(unit.state, given.came_from) if given.came_from else None
    unit.fired_at = _hex(unit.state, given.fired_at) if given.fired_at else None
    if unit.fired_at == unit.hex:
        raise WorkbenchError(f"The {unit} cannot have fired at its own hex.")


def _stage_tie(state: State, tie: Tie) -> None:
    vessel = _hex(state, tie.vessel).figure
    if vessel not in state.vessels:
        raise WorkbenchError(f"under_way names {spelled(*tie.vessel)}, where there is no vessel.")
    quarry = tie.target and _hex(state, tie.target).figure
    if not (quarry in vessel.enemies if tie.target else targets_from(vessel.hex)):
        raise WorkbenchError(f"The {vessel} has no such unit to go for.")
    vessel.acted = True
    variables = {"vessel": vessel, "quarry": quarry, "tied": not quarry}
    enter(state, "route" if quarry else "quarry", variables)


def _hex(state: State, at: tuple[int, int], free: bool = False) -> Hex:
    if not (hex := state.board.at(*at)):
        odd, even = len(state.board.row(1)), len(state.board.row(2))
        size = f"{state.board.rows} rows, with {odd} hexes in odd rows and {even} in even ones"
        raise WorkbenchError(f"The map has no hex {spelled(*at)}. It has {size}.")
    if free and not hex.is_empty:
        raise WorkbenchError(f"Two things stand on {hex}, and a hex holds only one.")
    return hex


def _cards_named(rules: Rules, name: str, kind: str = "") -> list[str]:
    """The deck's own spelling of a name or, with no name, all of its black holes."""
    if not rules.events:
        raise WorkbenchError("Events are off, so there are no event cards, vessels or black holes.")
    known = [card.name for card in rules.event_deck if kind in ("", card.kind)]
    any_will_do = kind == "black-hole" and not name
    fitting = [x for x in known if any_will_do or x.casefold() == name.strip().casefold()]
    if not fitting:
        names = ", ".join(known[:12]) or "none"
        raise WorkbenchError(f'No {kind or "event"} card is named "{name}". The deck has: {names}.')
    return [name] if name in known else fitting


def _take(spare: list[PlayingCard], rules: Rules, name: str, kind: str = "") -> PlayingCard:
    fitting = _cards_named(rules, name, kind)
    if cards := [card for card in spare if card.name in fitting]:
        return spare.pop(spare.index(min(cards)))
    copies = plural(sum(card.count for card in rules.event_deck if card.name in fitting), "card")
    raise WorkbenchError(f"The position uses more of {fitting[0]} than the deck has: {copies}.")
