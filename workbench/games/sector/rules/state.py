"""What is on the table, and the titles of the rules."""

from workbench.kit import *

from .parameters import LARGEST_BOARD, LARGEST_DIE, MOST_NORMALS, MOST_PATTERNS, MOST_SPECIALS

NORMAL = MOST_PATTERNS
"""A piece without a pattern. A special piece is its pattern's row number, so it sorts first."""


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


class Space(Square):
    owner: Player | None
    piece: int = NORMAL
    chosen: bool
    """Whether a piece is about to be laid here. A line's pieces go down together."""
    turns: int = NONE
    """The quarter turns of a special piece that is about to convert from here."""

    @property
    def is_special(self) -> bool:
        return any(self.row == at[0] and self.column == at[1] for at in self.rules.special_squares)


class Colour(Player):
    started: bool
    line_end: Space | None
    """The last square of the player's latest line."""


class State(Tabletop):
    seats: Seats[Colour]
    board: Grid[Space] = square_grid("board_size", "board_size", most=LARGEST_BOARD**2)
    bag: Pile = pile(2 * (MOST_NORMALS + MOST_SPECIALS))
    """Sorted, since everyone can work out what is in it. Only the next draw is unknown."""
    drawn: Pile = pile(LARGEST_DIE)
    roll: int
    """0 until the die is rolled, and again once the line is down."""
    extras: int
    """The extra pieces that the player may still draw this turn."""

    @property
    def specials_drawn(self) -> list[int]:
        return [piece for piece in self.drawn if piece != NORMAL]


def is_free(square: Space) -> bool:
    return square.owner is None


def free_special_squares(state: State) -> list[Space]:
    return [square for square in state.board if is_free(square) and square.is_special]
