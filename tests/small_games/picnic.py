"""A drafting game written with Steps. Its bot takes each card at a fixed value."""

from workbench.kit import *


class Treat(Row):
    points: int = param("Points for a set", 0, 30)
    size: int = param("Cards in a set", 1, 5, default=1)
    grows: bool = param("Each pays 1 more than the last", default=False)
    count: int = param("Copies", 0, 30, default=14, new_game=True)


TREATS = (
    Treat(name="Pie", points=5, size=2),
    Treat(name="Cheese", points=10, size=3),
    Treat(name="Grapes", points=1, grows=True),
    Treat(name="Bread", points=1, count=20),
    Treat(name="Egg", points=2, count=24),
    Treat(name="Cake", points=3, count=12),
)


class Rules(Parameters):
    players: int = param("Players", 2, 4, default=4, new_game=True)
    deals: int = param("Deals", 1, 3, default=3)
    hand: int = param("Cards in a hand", 2, 8, default=8)
    cards: tuple[Treat, ...] = param("Cards", default=TREATS)


class State(GameState):
    deck: Pile = hidden(pile(200))
    hands: list[Pile] = hidden(piles(4, 8), unless=owner)
    picked: list[int] = hidden(array(4, fill=NONE), unless=owner, pool="cards")
    plates: list[Pile] = piles(4, 8)
    banked: list[int] = array(4)
    dealt: int


def set_up(state: State, rules: Rules) -> None:
    for card, treat in enumerate(rules.cards):
        state.deck.extend([card] * treat.count)
    state.deck.shuffle(state.card_dice)
    deal(state, rules)


def deal(state: State, rules: Rules) -> None:
    state.dealt += 1
    for seat in range(rules.players):
        state.hands[seat].extend([state.deck.draw() for _ in range(rules.hand)])
    state.begin_turn(0)
    state.ask(0, Pick)


def score(state: State, rules: Rules, seat: int) -> int:
    points = state.banked[seat]
    for card, treat in enumerate(rules.cards):
        sets = state.plates[seat].count(card) // treat.size
        points += sets * treat.points + treat.grows * sets * (sets - 1) // 2
    return points


class Pick(Step):
    """Pick a card to keep."""

    secret = True

    def options(self, state: State, rules: Rules) -> list[int]:
        return sorted(set(state.hands[state.player]))

    def label(self, state: State, rules: Rules, card: int) -> str:
        return rules.cards[card].name

    def apply(self, state: State, rules: Rules, card: int) -> None:
        state.hands[state.player].remove(card)
        state.picked[state.player] = card
        if state.player + 1 < state.players:
            state.ask(state.player + 1, Pick)
            return
        hands = [list(state.hands[seat]) for seat in range(state.players)]
        for seat in range(state.players):
            state.plates[seat].add(state.picked[seat])
            used(state.picked[seat])
            state.picked[seat], state.hands[seat][:] = NONE, hands[seat - 1]
        if hands[0]:
            state.begin_turn(0)
            state.ask(0, Pick)
        else:
            end_deal(state, rules)


def end_deal(state: State, rules: Rules) -> None:
    for seat in range(state.players):
        state.banked[seat] = score(state, rules, seat)
        state.plates[seat].clear()
    if state.dealt < rules.deals:
        deal(state, rules)
        return
    for seat in range(state.players):
        if state.banked[seat] == max(state.banked):
            state.win(seat)


class Picker(Bot):
    honest = True

    def rate(self, state: State, rules: Rules, card: int) -> float:
        return rules.cards[card].points / rules.cards[card].size + rules.cards[card].grows


GAME = Game(
    "picnic", Rules, State, set_up, score=score, cards="cards", bots={"heuristic": Picker()}
)
