"""The map, the players and the cards."""

from collections import Counter
from itertools import chain
from typing import Any, Literal, Self

from pydantic import Field

from workbench.kit import Piece, Position, WorkbenchError, named, plural, seated, square_at

from ..rules.melds import automatic_left, automatic_melds
from ..rules.names import LETTERS, Attribute, Phase, Tile
from ..rules.parameters import Rules
from ..rules.state import State
from .under_way import ByAttribute, Count, UnderWay, attribute_in_use, names

ADD, REMOVE, CLEAR = "Add a colony", "Remove a colony", "Clear the sector"
TILE_TOOLS = {f"Tile: {tile}": LETTERS[tile] for tile in Tile}


class Home(Piece):
    player: int
    at: tuple[int, int]


class Colonies(Home):
    count: Count = 1


class SectorControlPosition(Position):
    map: list[str] | None = Field(None, description="A row of tile letters each: XECMSR, L, T, H.")
    colonies: list[Colonies] | None = None
    scores: list[Count] = Field(default=[], description="Each player's VP.")
    levels: list[ByAttribute] = Field(default=[], description="Each player's levels.")
    hands: list[list[str]] = Field(default=[], description="Each player's cards, by name.")
    deck: list[str] = Field(default=[], description="The top of the deck, first card first.")
    discards: list[str] = Field(default=[], description="The discard pile.")
    turn: int = Field(default=1, description="Whose turn it is.")
    phase: Literal["logistics", "trade", "action", "end"] = "logistics"
    round: int = Field(default=1, ge=1, le=1_000_000)
    automatic_made: ByAttribute = Field(default=ByAttribute(), description="In this Action Phase.")
    neutralized: list[int] = Field([], description="Players who skip their next Action Phase.")
    homes: list[Home] = Field(default=[], description="Where each player started.")
    turns_skipped: Count = Field(default=0, description="By players who are out.")
    under_way: UnderWay | None = None

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        board, seats = state.board, state.seats
        # A meld that wins the game is never cleared away.
        spent = list(state.current.laid) if state.over else []
        made = list(state.so_far.automatic_made) if state.phase == Phase.ACTION else []
        if (attribute := attribute_in_use(state)) is not None and not state.current.laid:
            made[attribute] = max(0, made[attribute] - 1)
        phase: Any = state.phase.name.lower()
        return cls(
            map=["".join(LETTERS[x.tile] for x in board.row(n + 1)) for n in range(board.rows)],
            colonies=[
                Colonies(
                    player=me.seat + 1, at=(sector.row, sector.column), count=sector.colonies[me]
                )
                for me in seats
                for sector in me.sectors
            ],
            scores=[me.vp for me in seats],
            levels=[ByAttribute.of(me.levels) for me in seats],
            hands=[names(x for x in sorted(me.all_cards) if x not in spent) for me in seats],
            discards=names(state.discards + spent),
            turn=state.active + 1,
            phase=phase,
            round=state.rounds,
            automatic_made=ByAttribute.of(made),
            neutralized=[me.seat + 1 for me in seats if me.neutralized],
            homes=[
                Home(player=x.seat + 1, at=(x.home.row, x.home.column)) for x in seats if x.home
            ],
            turns_skipped=turns_begun(rules, state.rounds, state.active) - state.turns,
            under_way=None if UnderWay.of(state) == UnderWay() else UnderWay.of(state),
        )

    def stage(self, state: State, rules: Rules) -> None:
        for key in ("scores", "levels", "hands"):
            if (given := len(getattr(self, key))) > rules.players:
                raise WorkbenchError(f"{key} lists {given} players, and {rules.players} play.")
        self._lay_map(state, rules)
        self._place_colonies(state, rules)
        self._seat_players(state, rules)
        self._deal_cards(state, rules)
        state.active = state.seats.starting_with(seated(state, self.turn))[0].seat
        state.rounds = self.round
        state.turns = turns_begun(rules, self.round, state.active) - self.turns_skipped
        if state.turns < 1:
            raise WorkbenchError(f"{self.turns_skipped} turns cannot be skipped by this round.")
        (self.under_way or UnderWay()).stage(state, self.phase)
        if self.phase == "action":
            self.automatic_made.put(state.so_far.automatic_made)
        if self.under_way and self.under_way.meld:
            self.under_way.meld.stage(state)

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

    def at_rest(self) -> Self:
        return self.model_copy(update={"under_way": None})

    def _lay_map(self, state: State, rules: Rules) -> None:
        if self.map is None:
            return
        size, rows = rules.map_size, ["".join(row.split()).upper() for row in self.map]
        if len(rows) != size:
            raise WorkbenchError(f"The map has {plural(len(rows), 'row')}, and needs {size}.")
        for number, row in enumerate(rows, 1):
            if len(row) != size:
                raise WorkbenchError(f"Map row {number} has {len(row)} tiles, and needs {size}.")
            if unknown := [letter for letter in row if letter not in LETTERS]:
                key = ", ".join(f"{letter} {tile}" for letter, tile in zip(LETTERS, Tile))
                raise WorkbenchError(f'Map row {number} has a tile "{unknown[0]}". Use {key}.')
        for sector, letter in zip(state.board, "".join(rows)):
            sector.tile = Tile(LETTERS.index(letter))

    def _place_colonies(self, state: State, rules: Rules) -> None:
        for me in state.seats if self.colonies is not None else ():
            for sector in me.sectors:
                sector.colonies[me] = 0
        for each in self.colonies or ():
            me, sector = seated(state, each.player), square_at(state, each.at)
            if sector.colonies[me]:
                raise WorkbenchError(
                    f"The colonies of {me} at {sector} are listed twice. Add them."
                )
            sector.colonies[me] = each.count
        for sector in state.board:
            if sector.tile == Tile.HAZARD and sector.colonies and not rules.hazard_transport:
                raise WorkbenchError(f"{sector} is a Hazard, and holds no colony.")

    def _seat_players(self, state: State, rules: Rules) -> None:
        # On an empty map nobody is out, since somebody must have the turn.
        knockout = rules.wipeout == "eliminated" and any(each.colonies for each in state.board)
        for me, levels in zip(state.seats, self.levels + [ByAttribute()] * rules.players):
            me.out = knockout and not me.sectors
            levels.put(me.levels)
        for me, vp in zip(state.seats, self.scores):
            me.vp = vp
        for home in self.homes:
            seated(state, home.player).home = square_at(state, home.at)
        for number in self.neutralized:
            seated(state, number).neutralized = True

    def _deal_cards(self, state: State, rules: Rules) -> None:
        """Whatever the position does not place is shuffled, and goes under the top of the deck."""
        copies = {row.name: row.count for row in rules.cards}
        for name, count in Counter(chain(*self.hands, self.deck, self.discards)).items():
            if count > (there := named(copies, name, "card")):
                raise WorkbenchError(f"The position holds {count} of {name}, and there is {there}.")
        for card in state.all_cards:
            card.move_to(state.deck, quietly=True)
        state.deck.sort()
        aside = state.current.offer
        piles = [(me.hand, cards) for me, cards in zip(state.seats, self.hands)]
        for zone, cards in (*piles, (aside, self.deck[::-1]), (state.discards, self.discards)):
            for card in filter(None, map(state.deck.find, cards)):
                card.move_to(zone, quietly=True)
        state.deck.shuffle()
        aside.move_all_to(state.deck, quietly=True)

    @classmethod
    def tools(cls, rules: Rules) -> list[str]:
        return [ADD, REMOVE, CLEAR, *TILE_TOOLS]

    def edited(self, rules: Rules, tool: str, player: int, cell: int) -> Self:
        if self.map is None or self.colonies is None:
            raise WorkbenchError("Only a position with its map and its colonies can be edited.")
        at = cell // rules.map_size + 1, cell % rules.map_size + 1
        if tool in TILE_TOOLS:
            rows = [list("".join(row.split())) for row in self.map]
            rows[at[0] - 1][at[1] - 1] = TILE_TOOLS[tool]
            return self.model_copy(update={"map": ["".join(row) for row in rows]})
        counts = Counter({(each.player, each.at): each.count for each in self.colonies})
        counts[player + 1, at] += named({ADD: 1, REMOVE: -1, CLEAR: 0}, tool, "tool")
        colonies = [
            Colonies(player=number, at=where, count=count)
            for (number, where), count in counts.items()
            if count > 0 and not (tool == CLEAR and where == at)
        ]
        return self.model_copy(update={"colonies": colonies})


def turns_begun(rules: Rules, rounds: int, active: int) -> int:
    """If nobody is out."""
    return (rounds - 1) * rules.players + active + 1
