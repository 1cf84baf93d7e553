"""What is on the table, and the titles of the rules."""

from workbench.kit import NONE, Dice, GameState, Pile, Record, RuleNames, array, pile

from .grid import SQUARES
from .parameters import LARGEST_DIE, MOST_PLAYERS, MOST_SPECIALS, PLAYERS_PER_SET, Rules

FREE, OFF_BOARD = -1, -2
"""What `State.owner` holds where no player has a piece."""
NORMAL = -1
"""A piece without a pattern. A special piece is its pattern's place in the table."""
DECLINE = 0
"""The drawing of a special piece that is to convert nothing."""


class Rule(RuleNames):
    FIRST_PLAYER = "Who starts"
    ROLL = "Rolling and drawing"
    FIRST_LINE = "The first line"
    ANCHOR = "Anchors"
    LINE = "Laying a line"
    SPECIAL_PIECE = "Special pieces"
    CONVERT = "Converting"
    SPECIAL_SQUARE = "Special squares"
    EXTRA = "The extra piece"
    OUT = "Going out"
    WIN = "Winning"


class Bag(Record):
    """Everyone can work out what is in it. Only the next draw is unknown."""

    normals: int
    specials: Pile = pile(MOST_SPECIALS * MOST_PLAYERS // PLAYERS_PER_SET)

    @property
    def size(self) -> int:
        return self.normals + len(self.specials)

    def draw(self, dice: Dice) -> int:
        place = dice.below(self.size)
        if place < len(self.specials):
            return self.specials.take(place)
        self.normals -= 1
        return NORMAL

    def put(self, piece: int) -> None:
        if piece == NORMAL:
            self.normals += 1
        else:
            self.specials.add(piece)
            self.specials.sort()


class Hand(Record):
    """The pieces drawn, and what the player has settled about them. They go down together."""

    size: int
    """How many pieces, the special ones included."""
    specials: Pile = pile(LARGEST_DIE)
    line: Pile = pile(LARGEST_DIE)
    """Their squares, from the first to the last."""
    places: Pile = pile(LARGEST_DIE)
    """The square of each special piece so far."""
    drawings: Pile = pile(LARGEST_DIE)
    """How each special piece so far is turned, or DECLINE."""

    @property
    def special(self) -> int:
        """The special piece to settle next."""
        return self.specials[len(self.drawings)]

    def add(self, piece: int) -> None:
        self.size += 1
        if piece != NORMAL:
            self.specials.add(piece)

    def clear(self) -> None:
        self.size = 0
        self.specials.clear()
        self.line.clear()
        self.places.clear()
        self.drawings.clear()


class State(GameState):
    owner: list[int] = array(SQUARES, fill=OFF_BOARD)
    piece: list[int] = array(SQUARES, fill=NORMAL)
    bag: Bag
    hand: Hand
    roll: int
    """0 until the die is rolled, and again once the line is down."""
    extras: int
    """The extra pieces that the player may still draw this turn."""
    started: list[bool] = array(MOST_PLAYERS)
    out: list[bool] = array(MOST_PLAYERS)
    line_end: list[int] = array(MOST_PLAYERS, fill=NONE)
    """The last square of each player's latest line."""

    def rival_on(self, square: int) -> bool:
        """Whether a square holds a piece of anyone but the player whose turn it is."""
        return self.owner[square] >= 0 and self.owner[square] != self.player


def owns(state: State, rules: Rules, player: int, square: int) -> int:
    return int(state.owner[square] == player)


def audit(state: State, rules: Rules) -> list[str]:
    """Every piece is in the bag, in the hand or on the board."""
    on_board = [state.piece[square] for square in rules.squares if state.owner[square] != FREE]
    specials = [piece for piece in on_board if piece != NORMAL]
    specials += [*state.bag.specials, *state.hand.specials]
    found = len(on_board) + state.bag.size + state.hand.size
    made = rules.normal_pieces + len(rules.special_pieces)
    problems = [] if found == made else [f"There are {found} pieces, not {made}."]
    if tuple(sorted(specials)) != rules.special_pieces:
        problems.append("A special piece was lost or made.")
    return problems
