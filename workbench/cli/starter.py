"""A small game to start from. Change anything, then:

    workbench check my-game.py
    workbench simulate my-game.py
    wb.show("my-game.py")          # in a notebook

On your turn, play a card from your hand to an empty square. It captures each neighbouring card of
a lower value. When the board is full, whoever owns the most squares wins.
"""

from workbench.draw import PLAYER_COLORS, Board, Card, Look, Scene, Tray, tint
from workbench.kit import (
    ALLOWED,
    NONE,
    Game,
    GameState,
    Parameters,
    Pile,
    Presence,
    Refusal,
    RuleNames,
    Step,
    array,
    award,
    hidden,
    owner,
    param,
    pile,
    piles,
    refuse,
    say,
    who,
)

SIDE = 4
SQUARES = SIDE * SIDE
MOST_PLAYERS, MOST_CARDS = 4, 100


class Rules(Parameters):
    """Each becomes a control in the workbench, and a key for `--set`."""

    players: int = param("Players", 2, MOST_PLAYERS, default=2, new_game=True)
    highest_card: int = param("Highest card", 5, 20, default=9, new_game=True)
    copies: int = param("Copies of each card", 4, 5, default=4, new_game=True)
    hand_size: int = param("Cards in a hand", 1, 5, default=3)
    margin: int = param("Margin needed to capture", 0, 9, default=1)
    points: int = param("Points for a square", 1, 10, default=1)


class Rule(RuleNames):
    """The titles that the log and the refusals cite."""

    PLACE = "Placing a card"
    CAPTURE = "Capturing"
    SCORE = "Scoring"


class State(GameState):
    """All that is on the table. Bots cannot see what is `hidden` from them."""

    deck: Pile = hidden(pile(MOST_CARDS))
    hands: list[Pile] = hidden(piles(MOST_PLAYERS, MOST_CARDS), unless=owner)
    chosen: int
    values: list[int] = array(SQUARES)
    owners: list[int] = array(SQUARES, fill=NONE)


def set_up(state: State, rules: Rules) -> None:
    for value in range(1, rules.highest_card + 1):
        for _ in range(rules.copies):
            state.deck.add(value)
    state.deck.shuffle(state.card_dice)
    begin_turn(state, rules, 0)


def begin_turn(state: State, rules: Rules, player: int) -> None:
    hand = state.hands[player]
    while len(hand) < rules.hand_size and state.deck:
        hand.add(state.deck.draw())
    if NONE in state.owners and hand:
        state.begin_turn(player)
        state.ask(player, ChooseCard)
    else:
        end_game(state, rules)


class ChooseCard(Step):
    """Choose a card to play."""

    def options(self, state: State, rules: Rules) -> list[int]:
        hand = state.hands[state.player]
        return [value for value in range(1, rules.highest_card + 1) if value in hand]

    def apply(self, state: State, rules: Rules, value: int) -> None:
        state.hands[state.player].remove(value)
        state.chosen = value
        state.then(ChooseSquare)

    def label(self, state: State, rules: Rules, value: int) -> str:
        return f"Card {value}"

    card = label


class ChooseSquare(Step):
    """Choose a square for it."""

    def options(self, state: State, rules: Rules) -> range:
        return range(SQUARES)

    def refusal(self, state: State, rules: Rules, square: int) -> Refusal:
        if state.owners[square] != NONE:
            return refuse(Rule.PLACE, "That square is taken.")
        return ALLOWED

    def apply(self, state: State, rules: Rules, square: int) -> None:
        state.values[square], state.owners[square] = state.chosen, state.player
        for other in range(SQUARES):
            rival = state.owners[other] not in (NONE, state.player)
            if (
                rival
                and touch(square, other)
                and state.chosen >= state.values[other] + rules.margin
            ):
                say(
                    Rule.CAPTURE,
                    f"It captures the {state.values[other]} of {who(state.owners[other])}.",
                )
                state.owners[other] = state.player
        begin_turn(state, rules, state.after(state.player))

    def square(self, state: State, rules: Rules, square: int) -> int:
        return square

    def label(self, state: State, rules: Rules, square: int) -> str:
        return board(rules)[square].name


def touch(one: int, other: int) -> bool:
    return abs(one // SIDE - other // SIDE) + abs(one % SIDE - other % SIDE) == 1


def score(state: State, rules: Rules, player: int) -> int:
    squares = state.owners.count(player)
    return award(Rule.SCORE, squares * rules.points, f"for the {squares} squares of {who(player)}")


def end_game(state: State, rules: Rules) -> None:
    scores = [score(state, rules, player) for player in range(state.players)]
    for player in range(state.players):
        if scores[player] == max(scores):
            state.win(player)


# The rest is optional. It draws the game, and may use any Python.


def board(rules: Rules) -> Board:
    return Board.grid(SIDE, SIDE)


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = Scene(board(rules))
    for square, (player, value) in enumerate(zip(state.owners, state.values)):
        if player != NONE:
            scene.fills[square] = tint(PLAYER_COLORS[player], value / rules.highest_card)
            scene.piece(scene.at(square), player, str(value))
            scene.hover[square].append(f"A {value + rules.margin} or more captures it")
    for player in range(state.players):
        hand = sorted(state.hands[player])
        shown = [Card(str(value), key=f"Card {value}" * (player == state.player)) for value in hand]
        tray = Tray(who(player), shown, 0, player)
        scene.trays.append(tray if look.shows(player) else Tray(who(player), (), len(hand), player))
    return scene


GAME = Game(
    "my-game",
    Rules,
    State,
    set_up,
    named_rules=Rule,
    score=score,
    board=board,
    view=view,
    presence=Presence(
        "Squares", lambda state, rules, player, cell: int(state.owners[cell] == player)
    ),
)
