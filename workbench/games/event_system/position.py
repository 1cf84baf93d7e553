"""A battle as a designer types it, or clicks it together."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator

from workbench.kit import *

from .rules.events import launch
from .rules.parameters import LONG_ROW, PLAYERS, Rules, read_numbers, spelled
from .rules.state import Hex, State, Unit
from .rules.third_force import acts_in_turn_of, next_vessel, targets_from

ADD_UNIT, ADD_EVENT = "Add unit: ", "Add event: "
DAMAGE, REPAIR, CLEAR = "Damage by 1", "Repair by 1", "Clear the hex"

BY_NAME = BeforeValidator(lambda at: read_numbers(at) if isinstance(at, str) else at)
At = Annotated[tuple[int, int], BY_NAME]


class Placed(Piece):
    at: At  # [7, 9] or "07-09".
    damage: Count = mirror(0)
    came_from: At | None = mirror(None)
    fired_at: At | None = mirror(None)

    def stage(self, unit: Unit) -> None:
        if self.damage >= unit.hull:
            reason = f"{self.damage} damage would have destroyed it"
            raise WorkbenchError(f"The {unit} has {unit.hull} hull, so {reason}.")
        self.put_on(unit)
        if unit.fired_at == unit.hex:
            raise WorkbenchError(f"The {unit} cannot have fired at its own hex.")


class PlacedUnit(Placed):
    player: int = mirror(..., "owner")
    unit: str
    ordered: bool = mirror(False, "acted")


class PlacedVessel(Placed):
    card: str
    drawer: int = mirror(1)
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
    vp: tuple[Count, ...] = mirror((), title="VP")
    stars: tuple[Count, ...] = mirror(())
    to_move: int = mirror(1, "current", title="Whose turn")
    turn: int = mirror(1, "turns", title="Turn number", ge=1, le=1_000_000)
    phase: Literal["third-force", "event", "orders"] = "third-force"  # What comes next.
    orders_given: Count = mirror(0)
    next_cards: tuple[str, ...] = mirror((), "event_pile")  # Its top, in the order of drawing.
    discards: tuple[str, ...] = mirror(())
    removed: tuple[str, ...] = mirror(())
    last_event: LastEvent | None = None
    under_way: Tie | None = None

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        """A unit that is in the middle of its order gets the order back."""
        about = [unit for unit in asked_about(state) if isinstance(unit, Unit)]
        acting = about[0] if about else None
        holes = [hex for hex in state.board if hex.black_hole]
        hole_cards = [card for card in state.in_play if card.kind == "black-hole"]
        before_orders = "third-force" if acting or next_vessel(state) else "event"
        last = {"card": state.last_event, "at": state.event_hex}
        tie = {key: unit.hex for key, unit in zip(("vessel", "target"), about)}
        return cls.read_off(
            state,
            units=[_written(unit, unit == acting) for me in state.seats for unit in me.fleet],
            vessels=[_written(vessel, vessel == acting) for vessel in state.vessels],
            black_holes=[{"at": hex, "card": card} for hex, card in zip(holes, hole_cards)],
            phase=before_orders if state.must_draw or state.drawn else "orders",
            orders_given=state.orders_given - bool(acting and acting.owner),
            next_cards=state.drawn,
            last_event=last if state.last_event and not state.drawn else None,
            under_way=tie if acting and not acting.owner else None,
        )

    def stage(self, state: State, rules: Rules) -> None:
        if self.units is not None:
            _stage_units(state, rules, self.units)
        self._stage_events(state, rules)
        self.put_on(state)
        for each, vessel in zip(self.vessels, state.vessels):
            done = self.phase != "third-force" or not acts_in_turn_of(state.current, vessel)
            vessel.acted = done if each.acted is None else each.acted
        state.rounds = (self.turn + 1) // PLAYERS
        state.must_draw = rules.events and self.phase != "orders"
        if self.under_way:
            _stage_tie(state, self.under_way)
        elif next_vessel(state):
            enter(state, "activate", moves=1)
        else:
            enter(state, "draw_event()" if state.must_draw else "pick_unit()", moves=1)

    def _stage_events(self, state: State, rules: Rules) -> None:
        """Named cards go first, wherever they lie. Other black holes take what is left."""
        holes = sorted(self.black_holes, key=lambda hole: not hole.card)
        names = [each.card for each in self.vessels] + [hole.card for hole in holes if hole.card]
        elsewhere, spare = self.next_cards + self.discards + self.removed, sorted(state.event_pile)
        if not rules.events and (names or holes or elsewhere or self.last_event):
            raise WorkbenchError("Events are off, so there are no cards, vessels or black holes.")
        cards = take(spare, [*names, *elsewhere], "event card")[: len(names)]
        cards += [card for card in spare if card.kind == "black-hole"]
        if len(cards) < len(self.vessels) + len(holes):
            left = plural(len(cards) - len(self.vessels), "card")
            raise WorkbenchError(f"There are too many black holes: the deck has {left} for them.")
        for each, card in zip(self.vessels, cards):
            if card.kind != "vessel":
                raise WorkbenchError(f"vessels lists {card.name}, which is no vessel card.")
            each.stage(launch(state, rules, state.current, card, _free_hex(state, each.at)))
        for hole, card in zip(holes, cards[len(self.vessels) :]):
            if card.kind != "black-hole":
                raise WorkbenchError(f"black_holes lists {card.name}, which is no black-hole card.")
            if (hex := _free_hex(state, hole.at)).is_dotted:
                raise WorkbenchError(f"{hex} is dotted, so no black hole opens there.")
            card.move_to(state.in_play, quietly=True)
            hex.black_hole = True
        if last := self.last_event:
            state.last_event = named([x.name for x in rules.event_deck], last.card, "event card")
            state.event_hex = last.at and square_at(state, last.at)

    def misfits(self, state: State, rules: Rules) -> list[str]:
        found = []
        if self.turn > rules.turn_limit:
            found.append(f"There is no turn {self.turn}: the limit is {rules.turn_limit}.")
        ordered = sum(unit.acted for unit in state.current.fleet)
        if (given := max(self.orders_given, ordered)) > rules.orders:
            found.append(f"A turn has {plural(rules.orders, 'order')}, so {given} cannot be given.")
        return found

    @classmethod
    def tools(cls, rules: Rules) -> list[str]:
        units = dict.fromkeys(ADD_UNIT + rules.unit_named(ship.unit).name for ship in rules.fleets)
        cards = [card for card in rules.event_deck if card.count and rules.events]
        events = [ADD_EVENT + card.name for card in cards if card.kind in ("vessel", "black-hole")]
        return [*units, *events, DAMAGE, REPAIR, CLEAR]

    def edited(self, rules: Rules, tool: str, player: int, cell: int) -> Self:
        """Adding replaces what is there. A vessel counts as drawn by the chosen player."""
        tool = named(self.tools(rules), tool, "tool")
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


def _written(unit: Unit, acting: bool) -> Placed:
    acted = unit.acted and not acting
    keys = {"at": unit.hex, "damage": unit.values.hull - unit.hull}
    if unit.card:
        return PlacedVessel.read_off(unit, card=unit.card, acted=acted, **keys)
    if acting:
        keys |= {"at": unit.came_from or unit.hex, "came_from": None, "fired_at": None}
    ordered = acted and unit.owner == unit.state.current
    return PlacedUnit.read_off(unit, unit=unit.values.name, ordered=ordered, **keys)


def _stage_units(state: State, rules: Rules, units: tuple[PlacedUnit, ...]) -> None:
    for me in state.seats:
        names = [each.unit for each in units if seated(state, each.player) == me]
        take(me.fleet, names, "unit", lambda x: x.values.name, f"player {me.seat + 1}'s fleet")
    for unit in state.units:
        unit.remove()
    for each in units:
        unit = state.units.add(_free_hex(state, each.at))
        unit.type = rules.type_named(each.unit)
        each.stage(unit)


def _stage_tie(state: State, tie: Tie) -> None:
    vessel = square_at(state, tie.vessel).figure
    if vessel not in state.vessels:
        raise WorkbenchError(f"under_way names {spelled(*tie.vessel)}, where there is no vessel.")
    quarry = tie.target and square_at(state, tie.target).figure
    if not (quarry in vessel.enemies if tie.target else targets_from(vessel.hex)):
        raise WorkbenchError(f"The {vessel} has no such unit to go for.")
    vessel.acted = True
    variables = {"vessel": vessel, "quarry": quarry, "tied": not quarry}
    enter(state, "route" if quarry else "quarry", variables)


def _free_hex(state: State, at: tuple[int, int]) -> Hex:
    if not (hex := square_at(state, at)).is_empty:
        raise WorkbenchError(f"Two things stand on {hex}, and a hex holds only one.")
    return hex
