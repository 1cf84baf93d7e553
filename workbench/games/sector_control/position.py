"""A position in the game's own words. docs/games/sector-control-reference.md lists its keys."""

from collections import Counter
from typing import Any, Literal, Self

from pydantic import Field

from workbench.errors import suggestion
from workbench.kit import Piece, Position, WorkbenchError, copy_into, fill, plural

from . import melds, trade, turn
from .attributes import LETTERS, NAMES, Attribute, Tile
from .audit import card_piles
from .names import place
from .parameters import Rules
from .sectors import Sector
from .state import Phase, State
from .under_way import UnderWay
from .written import ByAttribute, Count, card_named, seat, square_at, written

ADD, REMOVE, CLEAR = "Add a colony", "Remove a colony", "Clear the sector"
TILE_TOOLS = {f"Tile: {name}": letter for name, letter in zip(NAMES, LETTERS)}
PHASES = {
    "logistics": turn.logistics_phase,
    "trade": trade.trade_phase,
    "action": turn.action_phase,
    "end": turn.end_phase,
}


class Colonies(Piece):
    player: int
    at: tuple[int, int]
    count: Count = 1


class Home(Piece):
    player: int
    at: tuple[int, int]


class SectorControlPosition(Position):
    map: list[str] | None = Field(
        default=None, description="A row of tile letters each: XECMSR, L, T, H."
    )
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
    neutralized: list[int] = Field(
        default=[], description="Players who skip their next Action Phase."
    )
    homes: list[Home] = Field(default=[], description="Where each player started.")
    turns_skipped: Count = Field(default=0, description="By players who are out.")
    under_way: UnderWay | None = None

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        size, players = rules.map_size, range(state.players)
        tiles = "".join(LETTERS[state.sectors[square].tile] for square in range(rules.squares))
        civilizations = [state.civilizations[player] for player in players]
        hands = [list(state.hands[player]) for player in players]
        borrowed = (
            (state.trader, state.offered),
            (state.partner, state.returned),
            (state.active, state.meld),
            (state.target, state.defence),
        )
        for holder, cards in borrowed:
            hands[holder] += cards
        made = list(state.automatic_made) if state.phase == Phase.ACTION else []
        if made and state.step is not melds.BeginMeld and len(state.meld) == 0:
            made[state.attribute] = max(0, made[state.attribute] - 1)
        phase: Any = "end" if state.phase == Phase.CONTROL else state.phase.name.lower()
        return cls(
            map=[tiles[start : start + size] for start in range(0, rules.squares, size)],
            colonies=[
                Colonies(player=player + 1, at=written(rules, square), count=count)
                for player in players
                for square in range(rules.squares)
                if (count := state.sectors[square].colonies[player])
            ],
            scores=[civilization.vp for civilization in civilizations],
            levels=[ByAttribute.of(civilization.levels) for civilization in civilizations],
            hands=[[rules.cards[card].name for card in sorted(hand)] for hand in hands],
            discards=[rules.cards[card].name for card in state.discards],
            turn=state.active + 1,
            phase=phase,
            round=state.rounds,
            automatic_made=ByAttribute.of(made),
            neutralized=[player + 1 for player in players if civilizations[player].neutralized],
            homes=[
                Home(player=player + 1, at=written(rules, civilizations[player].home))
                for player in players
            ],
            turns_skipped=turns_begun(rules, state.rounds, state.active) - state.turns,
            under_way=UnderWay.of(state, rules),
        )

    def stage(self, state: State, rules: Rules) -> None:
        for key in ("scores", "levels", "hands"):
            if (given := len(getattr(self, key))) > rules.players:
                raise WorkbenchError(f"{key} lists {given} players, and {rules.players} play.")
        self._lay_map(state, rules)
        self._place_colonies(state, rules)
        self._seat_players(state, rules)
        self._deal_cards(state, rules)
        state.active = seat(rules, self.turn, "turn")
        while state.civilizations[state.active].eliminated:
            state.active = state.after(state.active)
        state.rounds = self.round
        state.turns = turns_begun(rules, self.round, state.active) - self.turns_skipped
        if state.turns < 1:
            raise WorkbenchError(f"{self.turns_skipped} turns cannot be skipped by this round.")
        if not (self.under_way and self.under_way.trading):
            PHASES[self.phase](state, rules)
        elif self.phase != "trade":
            raise WorkbenchError('Offers are under way only with phase = "trade".')
        if self.phase == "action":
            for attribute, made in enumerate(self.automatic_made.numbers()):
                state.automatic_made[attribute] = made
        if self.under_way:
            self.under_way.stage(state, rules)

    def misfits(self, state: State, rules: Rules) -> list[str]:
        found = [
            f"{NAMES[each]} cannot have made {plural(made, 'automatic meld')}: "
            f"a bonus of {bonus} gives {melds.automatic_melds(rules, bonus)}."
            for each, (made, bonus) in enumerate(zip(state.automatic_made, state.opening_bonuses))
            if state.phase == Phase.ACTION and melds.automatic_left(state, rules, each) < 0
        ]
        if state.offers_passed > (most := rules.players * rules.offers * rules.trading):
            found.append(f"A Trade Phase has only {most} chances to make an offer.")
        if state.card_melds > rules.meld_limit:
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
                key = ", ".join(f"{letter} {name}" for letter, name in zip(LETTERS, NAMES))
                raise WorkbenchError(f'Map row {number} has a tile "{unknown[0]}". Use {key}.')
        for square, letter in enumerate("".join(rows)):
            state.sectors[square].tile = Tile(LETTERS.index(letter))

    def _place_colonies(self, state: State, rules: Rules) -> None:
        if self.colonies is not None:
            for sector in state.sectors:
                copy_into(sector, Sector(tile=sector.tile))
        for each in self.colonies or ():
            player, square = seat(rules, each.player, "colonies"), square_at(rules, each.at)
            if state.sectors[square].occupied_by(player):
                raise WorkbenchError(
                    f"Player {each.player}'s colonies at {place(rules, square)} are listed twice. "
                    "List them once, with a count."
                )
            state.sectors[square].add(player, each.count)
        for square in range(rules.squares):
            sector = state.sectors[square]
            if sector.tile == Tile.HAZARD and sector.total and not rules.hazard_transport:
                raise WorkbenchError(f"{place(rules, square)} is a Hazard, and holds no colony.")
        state.refresh(rules)

    def _seat_players(self, state: State, rules: Rules) -> None:
        # On an empty map nobody is out, since somebody must have the turn.
        knockout = rules.wipeout == "eliminated" and any(each.total for each in state.sectors)
        for player in range(rules.players):
            civilization = state.civilizations[player]
            civilization.eliminated = knockout and civilization.holdings.colonies == 0
            fill(civilization.levels, 0)
        for civilization, vp in zip(state.civilizations, self.scores):
            civilization.vp = vp
        for civilization, levels in zip(state.civilizations, self.levels):
            for attribute, level in zip(Attribute, levels.numbers()):
                civilization.levels[attribute] = level
        for home in self.homes:
            state.civilizations[seat(rules, home.player, "homes")].home = square_at(rules, home.at)
        for number in self.neutralized:
            state.civilizations[seat(rules, number, "neutralized")].neutralized = True

    def _deal_cards(self, state: State, rules: Rules) -> None:
        """Whatever the position does not place is shuffled, and goes under the top of the deck."""
        named = [[card_named(rules, name) for name in names] for names in self.hands]
        top, discards = (
            [card_named(rules, n) for n in names] for names in (self.deck, self.discards)
        )
        rest = Counter(rules.deck)
        rest.subtract(card for cards in (*named, top, discards) for card in cards)
        for card, left in rest.items():
            if left < 0:
                row = rules.cards[card]
                raise WorkbenchError(
                    f"The position holds {row.count - left} of {row.name}, "
                    f"and the deck has {row.count}."
                )
        for pile in card_piles(state):
            pile.clear()
        for card in rest.elements():
            state.deck.add(card)
        state.deck.shuffle(state.card_dice)
        dealt = [*zip(state.hands, map(sorted, named)), (state.deck, top[::-1])]
        for pile, cards in (*dealt, (state.discards, discards)):
            for card in cards:
                pile.add(card)
        state.refresh(rules)

    @classmethod
    def tools(cls, rules: Rules) -> list[str]:
        return [ADD, REMOVE, CLEAR, *TILE_TOOLS]

    def edited(self, rules: Rules, tool: str, player: int, cell: int) -> Self:
        if self.map is None or self.colonies is None:
            raise WorkbenchError("Only a position with its map and its colonies can be edited.")
        if tool not in (tools := self.tools(rules)):
            raise WorkbenchError(f'No tool is named "{tool}". {suggestion(tool, tools)}')
        at = written(rules, cell)
        if tool in TILE_TOOLS:
            rows = [list("".join(row.split())) for row in self.map]
            rows[at[0] - 1][at[1] - 1] = TILE_TOOLS[tool]
            return self.model_copy(update={"map": ["".join(row) for row in rows]})
        counts = Counter({(each.player, each.at): each.count for each in self.colonies})
        counts[player + 1, at] += {ADD: 1, REMOVE: -1, CLEAR: 0}[tool]
        colonies = [
            Colonies(player=number, at=where, count=count)
            for (number, where), count in counts.items()
            if count > 0 and not (tool == CLEAR and where == at)
        ]
        return self.model_copy(update={"colonies": colonies})


def turns_begun(rules: Rules, rounds: int, active: int) -> int:
    """If nobody is out."""
    return (rounds - 1) * rules.players + active + 1
