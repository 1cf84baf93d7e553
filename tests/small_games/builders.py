"""A deck-builder written with Steps, in which a player's own deck is hidden from them.

Its bot is the usual simple one: money, two Scribes, and land once the Castles begin to go.
"""

from workbench.kit import *

BLIGHT, PASS = 6, NONE


class Kind(Row):
    cost: int = param("Cost", 0, 12)
    coins: int = param("Coins", 0, 9, default=0)
    vp: int = param("VP", -5, 12, default=0)
    draws: int = param("Cards", 0, 5, default=0)
    actions: int = param("Actions", 0, 5, default=0)
    is_action: bool = param("An action", default=False)
    curses: bool = param("Gives each rival a Blight", default=False)
    count: int = param("Supply", 0, 60, default=10, new_game=True)


KINDS = (
    Kind(name="Penny", cost=0, coins=1, count=40),
    Kind(name="Shilling", cost=3, coins=2, count=30),
    Kind(name="Crown", cost=6, coins=3, count=20),
    Kind(name="Cottage", cost=2, vp=1, count=8),
    Kind(name="Manor", cost=5, vp=3, count=8),
    Kind(name="Castle", cost=8, vp=6, count=8),
    Kind(name="Blight", cost=0, vp=-1),
    Kind(name="Hamlet", cost=3, draws=1, actions=2, is_action=True),
    Kind(name="Scribe", cost=4, draws=3, is_action=True),
    Kind(name="Alchemist", cost=5, draws=2, actions=1, is_action=True),
    Kind(name="Hexer", cost=5, draws=2, curses=True, is_action=True),
)
PENNY, SHILLING, CROWN, COTTAGE, MANOR, CASTLE, SCRIBE = 0, 1, 2, 3, 4, 5, 8


class Rules(Parameters):
    players: int = param("Players", 2, 4, default=2, new_game=True)
    cards: tuple[Kind, ...] = param("Cards", default=KINDS)


class State(GameState):
    decks: list[Pile] = hidden(piles(4, 200))
    hands: list[Pile] = hidden(piles(4, 200), unless=owner)
    discards: list[Pile] = piles(4, 200)
    in_play: Pile = pile(200)
    supply: list[int] = array(16)
    vp: list[int] = array(4)
    actions: int
    coins: int


def draw(state: State, seat: int, count: int) -> None:
    deck = state.decks[seat]
    for _ in range(count):
        if not deck:
            state.discards[seat].move_all_to(deck)
            deck.shuffle(state.card_dice)
        if deck:
            state.hands[seat].add(deck.draw())


def gain(state: State, rules: Rules, seat: int, card: int) -> None:
    state.supply[card] -= 1
    state.discards[seat].add(card)
    state.vp[seat] += rules.cards[card].vp


def set_up(state: State, rules: Rules) -> None:
    for card, kind in enumerate(rules.cards):
        state.supply[card] = kind.count
    for seat in range(rules.players):
        state.discards[seat].extend([PENNY] * 7 + [COTTAGE] * 3)
        draw(state, seat, 5)
    begin(state, 0)


def begin(state: State, seat: int) -> None:
    state.actions, state.coins = 1, 0
    state.begin_turn(seat)
    state.ask(seat, Act)


class Act(Step):
    """Play an action, or go on to buy."""

    def options(self, state: State, rules: Rules) -> list[int]:
        held = sorted(set(state.hands[state.player])) if state.actions else []
        return [PASS, *(card for card in held if rules.cards[card].is_action)]

    def apply(self, state: State, rules: Rules, card: int) -> None:
        me = state.player
        if card == PASS:
            state.coins += sum(rules.cards[held].coins for held in state.hands[me])
            state.ask(me, Buy)
            return
        state.hands[me].remove(card)
        state.in_play.add(card)
        state.actions += rules.cards[card].actions - 1
        draw(state, me, rules.cards[card].draws)
        for rival in range(state.players):
            if rules.cards[card].curses and rival != me and state.supply[BLIGHT]:
                gain(state, rules, rival, BLIGHT)
        state.ask(me, Act)


class Buy(Step):
    """Buy a card."""

    def options(self, state: State, rules: Rules) -> list[int]:
        kinds = enumerate(rules.cards)
        return [PASS, *(x for x, kind in kinds if state.supply[x] and kind.cost <= state.coins)]

    def apply(self, state: State, rules: Rules, card: int) -> None:
        me = state.player
        if card != PASS:
            gain(state, rules, me, card)
        state.in_play.move_all_to(state.discards[me])
        state.hands[me].move_all_to(state.discards[me])
        draw(state, me, 5)
        empty = state.supply[: len(rules.cards)].count(0)
        if state.supply[CASTLE] and empty < 3 and state.rounds < 60:
            begin(state, state.after(me))
            return
        for seat in range(state.players):
            if state.vp[seat] == max(state.vp[: state.players]):
                state.win(seat)


class Miser(Bot):
    honest = True
    scribes: int

    def choose(self, state: State, rules: Rules, choices: Pile) -> int:
        if state.step is Act:
            return max(choices)
        left = state.supply[CASTLE]
        wishes = [CASTLE, *[MANOR] * (left <= 4), *[COTTAGE] * (left <= 2), CROWN]
        wishes += [*[SCRIBE] * (self.scribes < 2), SHILLING, PASS]
        choice = next(card for card in wishes if card in choices)
        self.scribes += choice == SCRIBE
        return choice


GAME = Game(
    "builders", Rules, State, set_up, cards="cards", bots={"heuristic": Miser()},
    score=lambda state, rules, seat: state.vp[seat],
)  # fmt: skip
