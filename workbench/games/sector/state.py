"""What is on the table, and the titles of the rules."""

from workbench.kit import (
    NONE,
    Dice,
    GameState,
    Pile,
    Record,
    RuleNames,
    array,
    copy_into,
    fill,
    pile,
)

from .grid import ALONG_ROWS, AXES, ON_TRACK, SQUARES, TRACKS, WIDTH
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
    """Change it with `set_owner`."""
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

    # Worked out from `owner`, so that lines are found without searching the whole board.
    free: list[list[int]] = array(len(AXES), TRACKS)
    """The free squares of each track."""
    held: list[list[int]] = array(MOST_PLAYERS, WIDTH)
    """The squares of each player's pieces, row by row."""

    def set_owner(self, square: int, owner: int) -> None:
        """Give a square to a player, or make it FREE."""
        self._toggle(square)
        self.owner[square] = owner
        self._toggle(square)

    def _toggle(self, square: int) -> None:
        """Enter a square in its owner's sets, or strike it out again."""
        if self.owner[square] == FREE:
            for place in range(len(AXES)):
                track, bit = ON_TRACK[place][square]
                self.free[place][track] ^= 1 << bit
        else:
            row, column = ON_TRACK[ALONG_ROWS][square]
            self.held[self.owner[square]][row] ^= 1 << column

    def refresh(self, rules: Rules) -> None:
        for tracks in self.free:
            fill(tracks, 0)
        for rows in self.held:
            fill(rows, 0)
        for square in rules.squares:
            self._toggle(square)

    def rival_on(self, square: int) -> bool:
        """Whether a square holds a piece of anyone but the player whose turn it is."""
        return self.owner[square] >= 0 and self.owner[square] != self.player


def owns(state: State, rules: Rules, player: int, square: int) -> int:
    return int(state.owner[square] == player)


def audit(state: State, rules: Rules) -> list[str]:
    """Every piece is in the bag, in the hand or on the board, and the sets of squares agree."""
    on_board = [state.piece[square] for square in rules.squares if state.owner[square] != FREE]
    specials = [piece for piece in on_board if piece != NORMAL]
    specials += [*state.bag.specials, *state.hand.specials]
    found = len(on_board) + state.bag.size + state.hand.size
    made = rules.normal_pieces + len(rules.special_pieces)
    problems = [] if found == made else [f"There are {found} pieces, not {made}."]
    if tuple(sorted(specials)) != rules.special_pieces:
        problems.append("A special piece was lost or made.")
    afresh = State()
    copy_into(afresh.owner, state.owner)
    afresh.refresh(rules)
    if (afresh.free, afresh.held) != (state.free, state.held):
        problems.append("A square changed hands without `set_owner`.")
    return problems
