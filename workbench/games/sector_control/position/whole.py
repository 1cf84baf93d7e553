"""The map, the players and the cards."""

import textwrap
from collections import Counter
from typing import Literal, Self

from pydantic import Field

from workbench.kit import *

from ..rules.melds import automatic_left, automatic_melds
from ..rules.names import LETTERS, Attribute, Phase, Tile
from ..rules.parameters import Rules
from ..rules.state import State
from .under_way import ByAttribute, UnderWay, attribute_in_use

ADD, REMOVE, CLEAR = "Add a colony", "Remove a colony", "Clear the sector"
TILE_TOOLS = {f"Tile: {tile}": LETTERS[tile] for tile in Tile}


class Colonies(PlayerAt):
    count: Count = 1


class SectorControlPosition(Position):
    map: list[str] | None = Field(None, description="A row of tile letters each: XECMSR, L, T, H.")
    colonies: list[Colonies] | None = None
    scores: list[Count] = mirror([], "vp", description="Each player's VP.")
    levels: list[ByAttribute] = Field(default=[], description="Each player's levels.")
    hands: list[list[str]] = mirror([], "hand", description="Each player's cards, by name.")
    deck: list[str] = mirror([], description="The top of the deck, first card first.")
    discards: list[str] = mirror([], description="The discard pile.")
    turn: int = mirror(1, "current", title="Whose turn")
    phase: Literal["logistics", "trade", "action", "end"] = "logistics"
    round: int = mirror(1, "rounds", ge=1, le=1_000_000)
    automatic_made: ByAttribute = Field(default=ByAttribute(), description="In this Action Phase.")
    neutralized: list[int] = mirror([], description="Players who skip their next Action Phase.")
    homes: list[PlayerAt] = mirror([], "home", description="Where each player started.")
    turns_skipped: Count = Field(default=0, description="By players who are out.")
    under_way: UnderWay | None = None

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        # A meld that wins the game is never cleared away.
        spent = list(state.current.laid) if state.over else []
        made = list(state.so_far.automatic_made) if state.phase == Phase.ACTION else []
        if (attribute := attribute_in_use(state)) is not None and not state.current.laid:
            made[attribute] = max(0, made[attribute] - 1)
        return cls.read_off(
            state,
            map=textwrap.wrap("".join(LETTERS[x.tile] for x in state.board), rules.map_size),
            colonies=[
                {"player": me, "at": sector, "count": sector.colonies[me]}
                for me in state.seats
                for sector in me.sectors
            ],
            levels=[ByAttribute.of(me.levels) for me in state.seats],
            hands=[[x for x in sorted(me.all_cards) if x not in spent] for me in state.seats],
            discards=state.discards + spent,
            phase=state.phase.name.lower(),
            automatic_made=ByAttribute.of(made),
            turns_skipped=turns_begun(state) - state.turns,
            under_way=None if UnderWay.of(state) == UnderWay() else UnderWay.of(state),
        )

    def stage(self, state: State, rules: Rules) -> None:
        self.put_on(state)
        self._shuffle_deck(state)
        for sector, letter in zip(state.board, () if self.map is None else self._letters(rules)):
            sector.tile = Tile(LETTERS.index(letter))
        self._place_colonies(state, rules)
        # On an empty map nobody is out, since somebody must have the turn.
        knockout = rules.wipeout == "eliminated" and any(each.colonies for each in state.board)
        levels = by_seat(state, self.levels, "levels")
        for me in state.seats:
            me.out = knockout and not me.sectors
            levels.get(me, ByAttribute()).put(me.levels)
        state.active = state.seats.starting_with(state.current)[0].seat
        state.turns = turns_begun(state) - self.turns_skipped
        if state.turns < 1:
            raise WorkbenchError(f"{self.turns_skipped} turns cannot be skipped by this round.")
        (self.under_way or UnderWay()).stage(state, self.phase, self.automatic_made)

    def misfits(self, state: State, rules: Rules) -> list[str]:
        me, so_far = state.current, state.so_far
        found = [
            f"{each} cannot have made {plural(so_far.automatic_made[each], 'automatic meld')}: "
            f"a bonus of {so_far.opening_bonuses[each]} gives {automatic_melds(me, each)}."
            for each in Attribute
            if state.phase == Phase.ACTION and automatic_left(me, each) < 0
        ]
        most = rules.players * rules.offers * rules.trading
        if state.phase == Phase.TRADE and state.offers_passed >= most:
            found.append(f"A Trade Phase has only {most} chances to make an offer.")
        if so_far.card_melds > rules.meld_limit:
            found.append(f"A turn stops at {plural(rules.meld_limit, 'card meld')}.")
        return found

    def _letters(self, rules: Rules) -> list[str]:
        return self.signs_in("map", rules.map_size, rules.map_size, dict(zip(LETTERS, Tile)))

    def _place_colonies(self, state: State, rules: Rules) -> None:
        if self.colonies is not None:
            once((f"player {each.player} at {each.at}" for each in self.colonies), "colonies")
            for me in state.seats:
                for sector in me.sectors:
                    sector.colonies[me] = 0
            for each in self.colonies:
                square_at(state, each.at).colonies[seated(state, each.player)] = each.count
        for sector in state.board:
            if sector.tile == Tile.HAZARD and sector.colonies and not rules.hazard_transport:
                raise WorkbenchError(f"{sector} is a Hazard, and holds no colony.")

    def _shuffle_deck(self, state: State) -> None:
        """All but the top cards that the position names."""
        aside = state.current.offer
        state.deck.deal(aside, len(self.deck), quietly=True)
        state.deck.sort()
        state.deck.shuffle()
        aside.deal(state.deck, len(self.deck), quietly=True)

    @classmethod
    def tools(cls, rules: Rules) -> list[str]:
        return [ADD, REMOVE, CLEAR, *TILE_TOOLS]

    def edited(self, rules: Rules, tool: str, player: int, cell: int) -> Self:
        if self.map is None or self.colonies is None:
            raise WorkbenchError("Only a position with its map and its colonies can be edited.")
        if tool in TILE_TOOLS:
            letters = self._letters(rules)
            letters[cell] = TILE_TOOLS[tool]
            return self.but(map=textwrap.wrap("".join(letters), rules.map_size))
        at = cell // rules.map_size + 1, cell % rules.map_size + 1
        counts = Counter({(each.player, each.at): each.count for each in self.colonies})
        counts[player + 1, at] += named({ADD: 1, REMOVE: -1, CLEAR: 0}, tool, "tool")
        colonies = [
            Colonies(player=number, at=where, count=count)
            for (number, where), count in counts.items()
            if count > 0 and not (tool == CLEAR and where == at)
        ]
        return self.but(colonies=colonies)


def turns_begun(state: State) -> int:
    """If nobody is out."""
    return (state.rounds - 1) * state.players + state.active + 1
