"""A battle as a designer types it, or clicks it together."""

import collections
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

import pydantic

from workbench.kit import NONE, Piece, Pile, Position, WorkbenchError, plural

from . import third_force, turn
from .events import PlaceVessel
from .hexes import MAX_HEXES, hex_at, hex_name, numbers_of, read_numbers, spelled
from .parameters import PLAYERS, Rules
from .state import BLACK_HOLE, EMPTY, THIRD_FORCE, State, Unit

ADD_UNIT, ADD_EVENT = "Add unit: ", "Add event: "
DAMAGE, REPAIR, CLEAR = "Damage by 1", "Repair by 1", "Clear the hex"


def _either_way(written: Any) -> Any:
    return read_numbers(written) if isinstance(written, str) else written


At = Annotated[tuple[int, int], pydantic.BeforeValidator(_either_way)]
"""`[7, 9]` or `"07-09"`."""
Player = Annotated[int, pydantic.Field(ge=1, le=PLAYERS)]
Count = Annotated[int, pydantic.Field(ge=0, le=1_000_000)]
PerPlayer = Annotated[tuple[Count, ...], pydantic.Field(max_length=PLAYERS)]
Phase = Literal["third-force", "event", "orders"]


class Trailing(Piece):
    """The board shows where a unit or vessel last came from, and what it last fired at."""

    came_from: At | None = None
    fired_at: At | None = None


class PlacedUnit(Trailing):
    player: Player
    unit: str
    at: At
    damage: Count = 0
    ordered: bool = False


class PlacedVessel(Trailing):
    card: str
    at: At
    damage: Count = 0
    drawer: Player = 1
    acted: bool | None = None
    """Whether it has acted this turn. Left out, the phase decides."""


class PlacedHole(Piece):
    at: At
    card: str = ""
    """By default, the first black-hole card that is left."""


class LastEvent(Piece):
    card: str
    at: At | None = None


class Tie(Piece):
    """A vessel waits for a player to choose its target or, once it has one, its route."""

    vessel: At
    target: At | None = None


class Battle(Position):
    units: tuple[PlacedUnit, ...] | None = None
    """Both fleets. Left out, they stand as at set-up."""
    vessels: tuple[PlacedVessel, ...] = ()
    """Oldest first."""
    black_holes: tuple[PlacedHole, ...] = ()
    vp: PerPlayer = ()
    stars: PerPlayer = ()
    to_move: Player = 1
    turn: Annotated[Count, pydantic.Field(ge=1)] = 1
    phase: Phase = "third-force"
    """The part of the turn that comes next."""
    orders_given: Count = 0
    next_cards: tuple[str, ...] = ()
    """The top of the event pile, in the order of drawing."""
    discards: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    last_event: LastEvent | None = None
    under_way: Tie | None = None

    @pydantic.field_validator("black_holes", mode="before")
    @classmethod
    def _bare_hexes(cls, holes: Any) -> Any:
        if not isinstance(holes, list | tuple):
            return holes
        return [hole if isinstance(hole, dict | PlacedHole) else {"at": hole} for hole in holes]

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        """A unit that is in the middle of its order gets the order back."""
        acting = None if state.mover == NONE else state.acting
        placing = state.step is PlaceVessel and not state.over

        def names(cards: Iterable[int]) -> tuple[str, ...]:
            return tuple(rules.event_deck[card].name for card in cards)

        units = [
            PlacedUnit(
                player=player + 1,
                unit=unit.values(rules).name,
                at=numbers_of(_home(unit) if unit is acting else unit.hex),
                damage=unit.damage,
                ordered=unit.acted and player == state.active and unit is not acting,
                **({} if unit is acting else _trail(unit)),
            )
            for player in range(PLAYERS)
            for unit in state.force(player)
        ]
        vessels = [
            PlacedVessel(
                card=rules.event_deck[vessel.card].name,
                at=numbers_of(vessel.hex),
                damage=vessel.damage,
                drawer=vessel.drawer + 1,
                acted=vessel.acted and vessel is not acting,
                **_trail(vessel),
            )
            for vessel in state.force(THIRD_FORCE)
        ]
        holes = [hex for hex in rules.hexes if state.contents[hex] == BLACK_HOLE]
        hole_cards = names(c for c in state.in_play if rules.event_deck[c].kind == "black-hole")
        last_event = tie = None
        if state.event != NONE and not placing:
            last_event = LastEvent(card=names([state.event])[0], at=_at(state.event_hex))
        if acting is not None and acting.side == THIRD_FORCE:
            tie = Tie(vessel=numbers_of(acting.hex), target=_at(state.target))
        phase: Phase = "orders"
        if state.must_draw or placing:
            phase = "event" if all(vessel.acted for vessel in vessels) else "third-force"
        return cls(
            units=tuple(units),
            vessels=tuple(vessels),
            black_holes=tuple(
                PlacedHole(at=numbers_of(hex), card=card) for hex, card in zip(holes, hole_cards)
            ),
            vp=tuple(state.vp),
            stars=tuple(state.stars),
            to_move=state.active + 1,
            turn=state.turns,
            phase=phase,
            orders_given=state.orders_given - (acting is not None and acting.side != THIRD_FORCE),
            next_cards=names([state.event] if placing else []),
            discards=names(state.discards),
            removed=names(state.removed),
            last_event=last_event,
            under_way=tie,
        )

    def stage(self, state: State, rules: Rules) -> None:
        if self.units is not None:
            for player in range(PLAYERS):
                for unit in list(state.force(player)):
                    state.remove_unit(unit)
            self._stage_units(state, rules)
        self._stage_events(state, rules)
        for player in range(PLAYERS):
            state.vp[player] = (*self.vp, 0, 0)[player]
            state.stars[player] = (*self.stars, 0, 0)[player]
        state.active, state.turns = self.to_move - 1, self.turn
        state.rounds = (self.turn + 1) // PLAYERS
        state.orders_given = self.orders_given
        state.must_draw = rules.events and self.phase != "orders"
        if last := self.last_event:
            state.event = _cards_named(rules, last.card)[0]
            state.event_hex = NONE if last.at is None else _hex(rules, last.at)
        if self.under_way:
            _stage_tie(state, rules, self.under_way)
        else:
            turn.ask_next(state, rules)

    def misfits(self, state: State, rules: Rules) -> list[str]:
        found = []
        if self.turn > rules.turn_limit:
            found.append(f"There is no turn {self.turn}: the limit is {rules.turn_limit}.")
        ordered = sum(unit.acted for unit in state.force(state.active))
        if (given := max(self.orders_given, ordered)) > rules.orders:
            found.append(f"A turn has {plural(rules.orders, 'order')}, so {given} cannot be given.")
        return found

    def at_rest(self) -> Self:
        return self.model_copy(update={"under_way": None})

    def _stage_units(self, state: State, rules: Rules) -> None:
        sides = (ship.player for ship in rules.fleets)
        fleets = collections.Counter(zip(sides, rules.ship_types))
        placed: collections.Counter[tuple[int, int]] = collections.Counter()
        for each in self.units or ():
            type = rules.type_named(each.unit)
            if type == NONE:
                raise WorkbenchError(f"On {spelled(*each.at)}, {rules.no_such_unit(each.unit)}.")
            placed[each.player, type] += 1
            if placed[each.player, type] > (most := fleets[each.player, type]):
                raise WorkbenchError(
                    f"The {each.unit} on {spelled(*each.at)} is one too many: "
                    f"player {each.player}'s fleet has {most}."
                )
            unit = state.add_unit(each.player - 1, type, _free_hex(state, rules, each.at))
            _damage(rules, unit, each.damage)
            unit.acted = each.ordered
            _stage_trail(rules, unit, each)

    def _stage_events(self, state: State, rules: Rules) -> None:
        for each in self.vessels:
            card = _take_card(state, rules, each.card, "vessel")
            hex = _free_hex(state, rules, each.at)
            vessel = state.add_unit(THIRD_FORCE, rules.vessel_types[card], hex)
            vessel.card, vessel.drawer = card, each.drawer - 1
            _damage(rules, vessel, each.damage)
            _stage_trail(rules, vessel, each)
            rests = rules.tf_acts == "drawer" and each.drawer != self.to_move
            done = rests or self.phase != "third-force"
            vessel.acted = done if each.acted is None else each.acted
            state.in_play.add(card)
        for pile, names in ((state.discards, self.discards), (state.removed, self.removed)):
            for name in names:
                pile.add(_take_card(state, rules, name))
        on_top = [_take_card(state, rules, name) for name in self.next_cards]
        for hole in sorted(self.black_holes, key=lambda hole: not hole.card):
            hex = _free_hex(state, rules, hole.at)
            if rules.dotted[hex]:
                raise WorkbenchError(f"{hex_name(hex)} is dotted, so no black hole opens there.")
            state.in_play.add(_take_card(state, rules, hole.card, "black-hole"))
            state.contents[hex] = BLACK_HOLE
        for card in reversed(on_top):
            state.event_pile.add(card)

    @classmethod
    def tools(cls, rules: Rules) -> list[str]:
        cards = [card for card in rules.event_deck if card.count and rules.events]
        return [
            *(ADD_UNIT + rules.units[type].name for type in dict.fromkeys(rules.ship_types)),
            *(ADD_EVENT + card.name for card in cards if card.kind in ("vessel", "black-hole")),
            DAMAGE,
            REPAIR,
            CLEAR,
        ]

    def edited(self, rules: Rules, tool: str, player: int, cell: int) -> Self:
        """Adding replaces what is there. A vessel counts as drawn by the chosen player."""
        at = numbers_of(cell)
        units = self.units
        if units is None:
            units = tuple(
                PlacedUnit(player=ship.player, unit=ship.unit, at=(ship.row, ship.hex))
                for ship in rules.fleets
            )
        lists: dict[str, list[Any]] = {
            "units": list(units),
            "vessels": list(self.vessels),
            "black_holes": list(self.black_holes),
        }
        if tool in (DAMAGE, REPAIR):
            _change_damage(lists["units"], lists["vessels"], at, 1 if tool == DAMAGE else -1)
        elif tool in self.tools(rules):
            lists = {name: [p for p in pieces if p.at != at] for name, pieces in lists.items()}
        else:
            raise WorkbenchError(f'There is no tool "{tool}".')
        if tool.startswith(ADD_UNIT):
            unit = tool.removeprefix(ADD_UNIT)
            lists["units"].append(PlacedUnit(player=player + 1, unit=unit, at=at))
        elif tool.startswith(ADD_EVENT):
            name = tool.removeprefix(ADD_EVENT)
            if next(card.kind for card in rules.event_deck if card.name == name) == "vessel":
                lists["vessels"].append(PlacedVessel(card=name, at=at, drawer=player + 1))
            else:
                lists["black_holes"].append(PlacedHole(at=at, card=name))
        return self.model_copy(update={name: tuple(pieces) for name, pieces in lists.items()})


def _home(unit: Unit) -> int:
    return unit.hex if unit.came_from == NONE else unit.came_from


def _at(hex: int) -> tuple[int, int] | None:
    return None if hex == NONE else numbers_of(hex)


def _trail(unit: Unit) -> dict[str, Any]:
    return {"came_from": _at(unit.came_from), "fired_at": _at(unit.fired_at)}


def _stage_trail(rules: Rules, unit: Unit, given: Trailing) -> None:
    unit.came_from, unit.fired_at = (
        NONE if at is None else _hex(rules, at) for at in (given.came_from, given.fired_at)
    )
    if unit.fired_at == unit.hex:
        raise WorkbenchError(f"The {unit.name(rules)} cannot have fired at its own hex.")


def _stage_tie(state: State, rules: Rules, tie: Tie) -> None:
    hex, targets = _hex(rules, tie.vessel), Pile(MAX_HEXES)
    if not state.has_unit(hex) or state.unit_on(hex).side != THIRD_FORCE:
        raise WorkbenchError(f"under_way names {hex_name(hex)}, where there is no vessel.")
    state.mover = state.contents[hex]
    state.target = NONE if tie.target is None else _hex(rules, tie.target)
    state.acting.acted = True
    third_force.find_targets(state, rules, hex, targets)
    fleets = [unit.hex for unit in state.enemies_of(THIRD_FORCE)]
    if not (targets if tie.target is None else state.target in fleets):
        raise WorkbenchError(f"The {state.acting.name(rules)} has no such unit to go for.")
    if tie.target is not None:
        state.plot_course(rules)
    step = third_force.ChooseTarget if tie.target is None else third_force.ChooseRoute
    state.ask(third_force.chooser(state, rules, state.acting), step)


def _change_damage(units: list[Any], vessels: list[Any], at: tuple[int, int], by: int) -> None:
    for pieces in (units, vessels):
        for place, piece in enumerate(pieces):
            if piece.at == at:
                pieces[place] = piece.model_copy(update={"damage": max(0, piece.damage + by)})
                return
    raise WorkbenchError(f"There is no unit on {spelled(*at)}.")


def _hex(rules: Rules, at: tuple[int, int]) -> int:
    if not rules.has_hex(*at):
        raise WorkbenchError(
            f"The map has no hex {spelled(*at)}. It has {len(rules.row_lengths)} rows, with "
            f"{rules.row_lengths[0]} hexes in odd rows and {rules.row_lengths[1]} in even ones."
        )
    return hex_at(*at)


def _free_hex(state: State, rules: Rules, at: tuple[int, int]) -> int:
    if state.contents[_hex(rules, at)] != EMPTY:
        raise WorkbenchError(f"Two things stand on {spelled(*at)}, and a hex holds only one.")
    return hex_at(*at)


def _damage(rules: Rules, unit: Unit, damage: int) -> None:
    if damage >= (hull := unit.values(rules).hull):
        raise WorkbenchError(
            f"The {unit.name(rules)} has {hull} hull, so {damage} damage would have destroyed it."
        )
    unit.damage = damage


def _cards_named(rules: Rules, name: str, kind: str = "") -> list[int]:
    """The cards of this name, or with no name all of the kind."""
    if not rules.events:
        raise WorkbenchError("Events are off, so there are no event cards, vessels or black holes.")
    known = {n: card for n, card in enumerate(rules.event_deck) if kind in ("", card.kind)}
    fitting = [n for n, card in known.items() if card.name == name] or [
        n
        for n, card in known.items()
        if card.name.casefold() == name.strip().casefold() or (kind == "black-hole" and not name)
    ]
    if not fitting:
        names = ", ".join(card.name for card in list(known.values())[:12]) or "none"
        raise WorkbenchError(f'No {kind or "event"} card is named "{name}". The deck has: {names}.')
    return fitting


def _take_card(state: State, rules: Rules, name: str, kind: str = "") -> int:
    fitting = _cards_named(rules, name, kind)
    for card in fitting:
        if card in state.event_pile:
            state.event_pile.remove(card)
            return card
    copies = sum(rules.event_deck[card].count for card in fitting)
    raise WorkbenchError(
        f"The position uses more of {rules.event_deck[fitting[0]].name} than the deck has: "
        f"{plural(copies, 'card')}."
    )
