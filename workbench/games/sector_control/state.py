"""What is on the table. A card is its row in `rules.cards`, and hands are kept sorted."""

from enum import IntEnum

from workbench.kit import NONE, GameState, Pile, Record, array, hidden, pile, piles

from .attributes import ATTRIBUTES
from .parameters import MAX_CARDS, MAX_PLAYERS, MAX_SQUARES, Rules
from .sectors import Holdings, Sector


class Phase(IntEnum):
    LOGISTICS = 0
    TRADE = 1
    ACTION = 2
    CONTROL = 3
    END = 4


class Civilization(Record):
    vp: int
    levels: list[int] = array(ATTRIBUTES)
    holdings: Holdings
    home: int
    """The square that it started on."""
    neutralized: bool
    eliminated: bool

    def bonus(self, attribute: int) -> int:
        """Level plus sector bonuses."""
        return self.levels[attribute] + self.holdings.bonuses[attribute]


def sees_hand(state: "State", viewer: int, player: int) -> bool:
    return viewer == player or (viewer == state.active and player == state.infiltrated)


def sees_deck(state: "State", viewer: int, _: int) -> bool:
    return viewer == state.active and state.searching


class State(GameState):
    sectors: list[Sector] = array(MAX_SQUARES)
    civilizations: list[Civilization] = array(MAX_PLAYERS)
    deck: Pile = hidden(pile(MAX_CARDS), unless=sees_deck)
    hands: list[Pile] = hidden(piles(MAX_PLAYERS, MAX_CARDS), unless=sees_hand)
    discards: Pile = pile(MAX_CARDS)
    phase: Phase

    # The Trade Phase.
    offers_passed: int
    """How many chances to make an offer have gone by."""
    trader: int
    partner: int
    wanted: int
    """The attribute that the trader asks for, or NONE for a gift."""
    offered: Pile = pile(MAX_CARDS)
    returned: Pile = pile(MAX_CARDS)

    # The Action Phase.
    opening_bonuses: list[int] = array(ATTRIBUTES)
    automatic_made: list[int] = array(ATTRIBUTES)
    bonus_spent: list[bool] = array(ATTRIBUTES)
    card_melds: int

    # The meld under way.
    attribute: int
    meld: Pile = pile(MAX_CARDS)
    square: int = NONE
    """The sector attacked, or the one that a colony is transported from."""
    target: int = NONE
    """The rival it is aimed at."""
    defence: Pile = pile(MAX_CARDS)
    spy_result: int = NONE
    infiltrated: int = NONE
    searching: bool

    def bonus(self, player: int, attribute: int) -> int:
        return self.civilizations[player].bonus(attribute)

    def add_colonies(self, rules: Rules, square: int, player: int, count: int) -> None:
        """The one way to change the map, as it keeps everyone's holdings up to date."""
        sector = self.sectors[square]
        self._count(rules, sector, -1)
        sector.add(player, count)
        self._count(rules, sector, 1)

    def _count(self, rules: Rules, sector: Sector, times: int) -> None:
        for player in range(self.players):
            self.civilizations[player].holdings.count(sector, rules, player, times)

    def refresh(self, rules: Rules) -> None:
        for civilization in self.civilizations:
            civilization.holdings.clear()
        for square in range(rules.squares):
            self._count(rules, self.sectors[square], 1)

    def after_redeal(self, rules: Rules, viewer: int) -> None:
        for hand in self.hands:
            hand.sort()

    def borders(self, rules: Rules, square: int, player: int) -> bool:
        """Whether the player occupies a sector next to this one."""
        return any(self.sectors[beside].occupied_by(player) for beside in rules.neighbours[square])


def colonies_at(state: State, rules: Rules, player: int, square: int) -> int:
    return state.sectors[square].colonies[player]
