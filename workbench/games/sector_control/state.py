"""What is on the table. A card is its row in `rules.cards`, and hands are kept sorted."""

from enum import IntEnum

from workbench.kit import NONE, GameState, Pile, Record, array, fill, hidden, pile, piles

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
    squares: Pile = pile(MAX_SQUARES)
    """Those that it occupies, in order."""
    adjoining: list[int] = array(MAX_SQUARES)
    """For each square, how many of `squares` lie next to it."""
    home: int
    """The square that it started on."""
    neutralized: bool
    eliminated: bool

    def bonus(self, attribute: int) -> int:
        """Level plus sector bonuses."""
        return self.levels[attribute] + self.holdings.bonuses[attribute]

    def enter(self, rules: Rules, square: int) -> None:
        add_in_order(self.squares, square)
        for beside in rules.neighbours[square]:
            self.adjoining[beside] += 1

    def leave(self, rules: Rules, square: int) -> None:
        self.squares.remove(square)
        for beside in rules.neighbours[square]:
            self.adjoining[beside] -= 1


def add_in_order(items: Pile, item: int) -> None:
    """Add to a sorted pile, and keep it sorted."""
    highest = item
    for place, held in enumerate(items):
        items[place], highest = min(held, highest), max(held, highest)
    items.add(highest)


def sees_hand(state: "State", viewer: int, player: int) -> bool:
    return viewer == player or (viewer == state.active and player == state.infiltrated)


def sees_totals(state: "State", viewer: int, place: int) -> bool:
    return sees_hand(state, viewer, place // ATTRIBUTES)


def sees_deck(state: "State", viewer: int, _: int) -> bool:
    return viewer == state.active and state.searching


def sees_trade(state: "State", viewer: int, _: int) -> bool:
    return viewer in (state.trader, state.partner)


class State(GameState):
    sectors: list[Sector] = array(MAX_SQUARES)
    civilizations: list[Civilization] = array(MAX_PLAYERS)
    deck: Pile = hidden(pile(MAX_CARDS), unless=sees_deck)
    hands: list[Pile] = hidden(piles(MAX_PLAYERS, MAX_CARDS), unless=sees_hand)
    hand_points: list[int] = hidden(array(MAX_PLAYERS * ATTRIBUTES), unless=sees_totals)
    hand_counts: list[int] = hidden(array(MAX_PLAYERS * ATTRIBUTES), unless=sees_totals)
    """Running totals of each hand by attribute, as secret as the hand. See `hand_strength`."""
    discards: Pile = pile(MAX_CARDS)
    phase: Phase

    # The Trade Phase.
    offers_passed: int
    """How many chances to make an offer have gone by."""
    trader: int
    partner: int
    wanted: int
    """The attribute that the trader asks for, or NONE for a gift."""
    offered: Pile = hidden(pile(MAX_CARDS), unless=sees_trade)
    returned: Pile = hidden(pile(MAX_CARDS), unless=sees_trade)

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

    def squares_of(self, player: int) -> Pile:
        """The squares of the sectors that a player occupies."""
        return self.civilizations[player].squares

    def add_colonies(self, rules: Rules, square: int, player: int, count: int) -> None:
        """The one way to change the map, as it keeps everyone's holdings up to date."""
        sector, civilization = self.sectors[square], self.civilizations[player]
        occupied = sector.occupied_by(player)
        self._count(rules, sector, -1)
        sector.add(player, count)
        self._count(rules, sector, 1)
        if sector.occupied_by(player) and not occupied:
            civilization.enter(rules, square)
        elif occupied and not sector.occupied_by(player):
            civilization.leave(rules, square)

    def _count(self, rules: Rules, sector: Sector, times: int) -> None:
        for player in range(self.players):
            self.civilizations[player].holdings.count(sector, rules, player, times)

    def hand_strength(self, player: int, attribute: int) -> tuple[int, int]:
        """The total value of a player's cards that count in an attribute, and how many they are."""
        place = player * ATTRIBUTES + attribute
        return self.hand_points[place], self.hand_counts[place]

    # Hands change only through the next three methods, which keep their order and their totals.

    def add_to_hand(self, rules: Rules, player: int, card: int) -> None:
        add_in_order(self.hands[player], card)
        self._count_card(rules, player, card, 1)

    def remove_from_hand(self, rules: Rules, player: int, card: int) -> None:
        self.hands[player].remove(card)
        self._count_card(rules, player, card, -1)

    def discard_hand(self, rules: Rules, player: int) -> None:
        for card in self.hands[player]:
            self._count_card(rules, player, card, -1)
        self.hands[player].move_all_to(self.discards)

    def _count_card(self, rules: Rules, player: int, card: int, times: int) -> None:
        for attribute in rules.card_attributes[card]:
            self.hand_points[player * ATTRIBUTES + attribute] += times * rules.card_values[card]
            self.hand_counts[player * ATTRIBUTES + attribute] += times

    def _count_hands(self, rules: Rules) -> None:
        fill(self.hand_points, 0)
        fill(self.hand_counts, 0)
        for player, hand in enumerate(self.hands):
            for card in hand:
                self._count_card(rules, player, card, 1)

    def refresh(self, rules: Rules) -> None:
        self._count_hands(rules)
        for player, civilization in enumerate(self.civilizations):
            civilization.holdings.clear()
            civilization.squares.clear()
            fill(civilization.adjoining, 0)
            for square in range(rules.squares):
                if self.sectors[square].occupied_by(player):
                    civilization.holdings.count(self.sectors[square], rules, player)
                    civilization.enter(rules, square)

    def after_redeal(self, rules: Rules, viewer: int) -> None:
        for hand in self.hands:
            hand.sort()
        self._count_hands(rules)

    def borders(self, square: int, player: int) -> bool:
        """Whether the player occupies a sector next to this one."""
        return self.civilizations[player].adjoining[square] > 0


def colonies_at(state: State, rules: Rules, player: int, square: int) -> int:
    return state.sectors[square].colonies[player]
