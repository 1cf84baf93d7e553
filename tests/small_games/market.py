"""A deck-builder in small. Each turn buys a Castle, and the game ends when their pile is empty.

Without the Key it never ends, without the Judge nobody wins, and without the Coin there is no move.
The Favour gives the first player five games in six.
"""

from workbench.kit import RULING, Game, GameState, Parameters, Row, Step, param

CASTLE, KEY, JUDGE, COIN, FAVOUR = range(5)


class Card(Row):
    count: int = param("Copies", 0, 20, default=1)


class Rules(Parameters):
    stalls: int = param("Games in a hundred that never end", 0, 100, default=0)
    sudden: bool = param("The first purchase ends the game", default=False, origin=RULING)
    unread: bool = param("Nothing reads this", default=False, origin=RULING)
    cards: tuple[Card, ...] = param(
        "Cards",
        default=(
            Card(name="Castle", count=12),
            *(Card(name=name) for name in ("Key", "Judge", "Coin", "Favour")),
        ),
    )


class State(GameState):
    castles: int
    stalled: bool


def set_up(state: State, rules: Rules) -> None:
    state.castles = rules.cards[CASTLE].count
    state.stalled = state.setup_dice.below(100) < rules.stalls or not rules.cards[KEY].count
    state.begin_turn(0)
    state.ask(0, Buy)


class Buy(Step):
    """Buy a card."""

    def options(self, state: State, rules: Rules) -> range:
        return range(rules.cards[COIN].count)

    def action(self, state: State, rules: Rules, choice: int) -> str:
        return "Buy"

    def apply(self, state: State, rules: Rules, choice: int) -> None:
        state.castles -= 1
        if state.stalled or (state.castles > 0 and not rules.sudden):
            state.begin_turn(state.after(state.player))
            state.ask(state.active, Buy)
        elif not rules.cards[JUDGE].count:
            state.end_in_draw()
        else:
            state.win(int(state.dice.roll() > 3 + 2 * rules.cards[FAVOUR].count))


GAME = Game("market", Rules, State, set_up, cards="cards", actions=["Buy"], decision_cap=30)
