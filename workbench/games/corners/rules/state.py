"""What is on the table: the squares with their Corners and Targets, the cards and the counters."""

from collections.abc import Iterator

from workbench.kit import *

from .parameters import MAX_SIDE, MAX_SUPPLY, Rules, Target

FACINGS = (Compass.NORTH_EAST, Compass.SOUTH_EAST, Compass.SOUTH_WEST, Compass.NORTH_WEST)


class Rule(RuleNames):
    SET_UP = "Setting up"
    PLACE = "Place a Corner"
    ROTATE = "Rotate a Corner"
    MOVE = "Move a Corner"
    REMOVE = "Remove a Corner"
    UPGRADE = "Upgrade a Corner"
    SWAP_CORNERS = "Swap Corners"
    SWAP_TARGETS = "Swap Targets"
    USE_CARD = "Use an Action Card"
    DEAL = "Dealing Action Cards"
    ROTATE_RIVAL = "Rotate Another Player's Corner"
    MORE_ACTIONS = "Two More Actions"
    MOVE_OWN = "Move One of Your Corners"
    MOVE_RIVAL = "Move One of Another Player's Corners"
    SWAP_ANY = "Swap Any Two Corners"
    PRIVATE_SCORE = "Private Score"
    GENERAL_SCORE = "General Score"
    TRACK = "The Turn Track"
    COLOR_SETS = "Scoring colours"
    REGION_SETS = "Scoring regions"
    TIES = "Ties"
    NO_PRIZE = "No prize"
    FLIP = "The flip"
    WINNING = "Winning"


class Space(Square):
    """A square of the board. The rules call it a `corner` or a `target` when it holds one."""

    facing: Compass
    upgraded: bool
    target_row: int = NONE
    """Which of `rules.targets` lies here."""

    @property
    def region(self) -> str:
        return self.rules.map[self.cell][0]

    @property
    def marked(self) -> bool:
        return self.rules.map[self.cell][1]

    @property
    def has_target(self) -> bool:
        return self.target_row != NONE

    @property
    def target(self) -> Target:
        return self.rules.targets[self.target_row]

    @property
    def has_corner(self) -> bool:
        return any(self.cell in player.cells for player in self.state.seats)

    @property
    def is_empty(self) -> bool:
        return not (self.has_corner or self.has_target)

    @property
    def owner(self) -> "Contender":
        return next(player for player in self.state.seats if self.cell in player.cells)

    @property
    def ip(self) -> int:
        return self.rules.strength.upgraded if self.upgraded else self.rules.strength.basic

    def cone(self, facing: Compass) -> Iterator["Space"]:
        """What a Corner here would influence. Nothing blocks it, and it is lost off the board."""
        return self.block(facing, self.rules.reach)

    def targets_in(self, facing: Compass) -> list["Space"]:
        return [square for square in self.cone(facing) if square.has_target]

    @property
    def covered(self) -> list["Space"]:
        return self.targets_in(self.facing)

    def put_corner(self, owner: "Contender", facing: Compass, upgraded: bool) -> None:
        """Any Corner that stood here goes back to its supply."""
        if self.has_corner:
            self.lift_corner()
        owner.cells.add(self.cell)
        self.facing, self.upgraded = facing, upgraded

    def lift_corner(self) -> None:
        self.owner.cells.remove(self.cell)


class Contender(Player):
    hand: Hand
    vp: int
    cells: Pile = pile(2 * MAX_SUPPLY + 1)
    """Where the player's Corners stand. A swap needs room for one more."""

    @property
    def corners(self) -> list[Space]:
        return [self.state.board[cell] for cell in self.cells]

    def supply(self, upgraded: bool) -> int:
        """How many Corners of one kind the player has left."""
        owned = self.rules.supply.upgraded if upgraded else self.rules.supply.basic
        return owned - sum(self.state.board[cell].upgraded == upgraded for cell in self.cells)


def is_on_map(rules: Rules, row: int, column: int) -> bool:
    return rules.map[(row - 1) * MAX_SIDE + column - 1][0] != ""


class State(Tabletop):
    seats: Seats[Contender]
    board: Grid[Space] = square_grid(MAX_SIDE, MAX_SIDE, keep=is_on_map)
    deck: Deck = zone(refill="discards")
    discards: FaceUp
    being_played: FaceUp
    scoring_round: int
    """The one that comes next, from 0."""
    counter: int
    """Where the Turn Counter stands."""
    actions_left: int
    """In this turn, counting the action under way."""

    @property
    def targets(self) -> list[Space]:
        return [square for square in self.board if square.has_target]

    @property
    def corners(self) -> list[Space]:
        return [corner for player in self.seats for corner in player.corners]
