"""Everyone is dealt a hand and rolls a die, and the highest total wins. Ties share the win.

Whoever is ahead then takes a Laurel, which is worth nothing. In some games the last player is out
of the running, and the `ending` says what their one choice does.
"""

from typing import Literal

from workbench.kit import (
    Game,
    GameState,
    Parameters,
    Pile,
    Row,
    Step,
    array,
    hidden,
    owner,
    param,
    pile,
    piles,
)  # fmt: skip

SEATS, MOST_HELD = 3, 6


class Card(Row):
    value: int = param("Value", 0, 40)
    count: int = param("Copies", 0, 20, default=7, new_game=True)


class Rules(Parameters):
    players: int = param("Players", 2, SEATS, default=2, new_game=True)
    hand: int = param("Cards in a hand", 1, MOST_HELD, default=2, new_game=True)
    sides: int = param("Sides of the die", 1, 100, default=6)
    out: int = param("Games in a hundred with the last player out", 0, 100, default=0)
    ending: Literal["names the winner", "shakes the die", "may gamble"] = param(
        "The player who is out", default="names the winner"
    )
    cards: tuple[Card, ...] = param(
        "Cards",
        length=(2, 40),
        default=(
            Card(name="Laurel", value=0),
            *(Card(name=name, value=x) for x, name in enumerate(["One", "Two", "Three"], 1)),
        ),
    )


class State(GameState):
    order: Pile = pile(SEATS)
    deck: Pile = hidden(pile(300))
    hands: list[Pile] = hidden(piles(SEATS, MOST_HELD), unless=owner)
    totals: list[int] = array(SEATS)
    is_out: bool


def set_up(state, rules):
    state.deck.extend(row for row, card in enumerate(rules.cards) for _ in range(card.count))
    state.deck.shuffle(state.card_dice)
    state.order.extend(range(state.players))
    for player in state.order:
        state.hands[player].extend(state.deck.draw() for _ in range(rules.hand))
    state.is_out = state.setup_dice.below(100) < rules.out
    state.begin_turn(0)
    state.ask(0, Show)


class Show(Step):
    """Show your hand."""

    def options(self, state, rules):
        return range(1)

    def apply(self, state, rules, choice):
        me = state.player
        state.totals[me] = sum(rules.cards[card].value for card in state.hands[me])
        state.totals[me] += state.dice.roll(rules.sides)
        if state.after(me) > 0:
            state.begin_turn(me + 1)
            state.ask(me + 1, Show)
        elif state.is_out:
            state.ask(me, Meddle)
        else:
            for player in state.order:
                if state.totals[player] == max(state.totals):
                    state.win(player)
                    state.hands[player][0] = 0


class Meddle(Step):
    """You cannot win on your total. Choose."""

    def options(self, state, rules):
        return range(3 if rules.ending == "may gamble" else 2)

    def apply(self, state, rules, choice):
        if rules.ending == "shakes the die":
            for _ in range(choice):
                state.dice.roll()
            state.win(state.dice.below(2))
        elif choice == 2:
            state.win(state.dice.below(3))
        else:
            state.win(choice)


GAME = Game(
    "showdown", Rules, State, set_up, cards="cards",
    score=lambda state, rules, player: state.totals[player],
)  # fmt: skip
