"""A small game to start from. Change anything, then:

    workbench check my-game.py
    workbench simulate my-game.py
    wb.show("my-game.py")          # in a notebook

On your turn, play a card from your hand to an empty square. It captures each neighbouring card of
a lower value. When the board is full, whoever owns the most squares wins.
"""

from workbench.kit import *


class Troop(Row):
    """A row of the card sheet. A card has each of its columns, as in `card.value`."""

    value: int = param("Value", 0, 20)
    count: int = param("Copies", 1, 20, default=6, new_game=True)


TROOPS = (
    Troop(name="Scout", value=1),
    Troop(name="Archer", value=2),
    Troop(name="Pikeman", value=3),
    Troop(name="Knight", value=4),
    Troop(name="Giant", value=5),
)


class Rules(Parameters):
    """Each becomes a control in the workbench, and a key for `--set`."""

    players: int = param("Players", 2, 4, default=2, new_game=True)
    hand_size: int = param("Cards in a hand", 1, 5, default=3)
    margin: int = param("Margin needed to capture", 0, 9, default=1)
    points: int = param("Points for a square", 1, 10, default=1)
    cards: tuple[Troop, ...] = param("Cards", default=TROOPS)


class Captain(Player):
    """What each player has."""

    hand: Hand


class Field(Square):
    """What each square holds."""

    owner: Captain | None
    troops: FaceUp


class State(Tabletop):
    """All that is on the table."""

    seats: Seats[Captain]
    board: Grid[Field] = square_grid(4, 4)
    deck: Deck


async def play_game(state: State, rules: Rules) -> None:
    state.deck.fill()
    state.deck.shuffle()
    for me in state.each_turn():
        state.deck.deal(me.hand, rules.hand_size - len(me.hand))
        await turn(state, rules, me)
        if all(field.troops for field in state.board) or not (state.deck or me.left.hand):
            break
    state.highest_wins(lambda me: score(state, rules, me))


async def turn(state: State, rules: Rules, me: Captain) -> None:
    card = await me.choose(me.hand, "Choose a card to play.", name="card")
    field = await me.choose(
        state.board, f"Where does the {card} go?", unless=is_taken, name="field", same_move=True
    )
    card.play(field.troops)
    field.owner = me
    for beside in field.neighbours:
        if beside.owner in me.rivals and card.value >= beside.troops.top.value + rules.margin:
            say("Capturing", f"The {card} captures the {beside.troops.top} of {beside.owner}.")
            beside.owner = me


def is_taken(me: Captain, field: Field) -> Refusal:
    return refuse("Placing a card", "That square is taken.") if field.troops else ALLOWED


def score(state: State, rules: Rules, me: Captain) -> int:
    fields = sum(field.owner == me for field in state.board)
    return award("Scoring", fields * rules.points, f"for the {plural(fields, 'square')} of {me}")


GAME = Game("my-game", Rules, State, play_game, score=score, announces=["Capturing"])
