"""What is on the table, and how a Corner's influence follows it on and off the board."""

from workbench.kit import NONE, GameState, Pile, RuleNames, array, fill, hidden, owner, pile, piles

from .grid import FACINGS, HALF_TURN, SQUARES
from .parameters import MAX_CARDS, MAX_PLAYERS, MAX_SUPPLY, MAX_TARGETS, Rules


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
    FLIP = "The flip"
    WINNING = "Winning"


class State(GameState):
    # The board, square by square.
    owner_of: list[int] = array(SQUARES, fill=NONE)
    """Whose Corner stands here, or NONE."""
    facing: list[int] = array(SQUARES)
    upgraded: list[bool] = array(SQUARES)
    target: list[int] = array(SQUARES, fill=NONE)
    """The row of `rules.targets` that lies here, or NONE."""

    corners: list[Pile] = piles(MAX_PLAYERS, 2 * MAX_SUPPLY)
    """The squares of each player's Corners."""
    targets: Pile = pile(MAX_TARGETS)
    """The squares that hold Targets. Swaps change which lies where, but never these squares."""
    basic_left: list[int] = array(MAX_PLAYERS)
    upgraded_left: list[int] = array(MAX_PLAYERS)

    vp: list[int] = array(MAX_PLAYERS)
    scoring_round: int
    """The one that comes next, from 0."""
    counter: int
    """Where the Turn Counter stands."""
    actions_left: int
    """In this turn, counting the action under way."""
    picked: int = NONE
    """The square chosen first in the action under way."""
    playing: int = NONE
    """The Action Card being carried out. A card is a row of `rules.card_counts`."""

    deck: Pile = hidden(pile(MAX_CARDS))
    hands: list[Pile] = hidden(piles(MAX_PLAYERS, MAX_CARDS), unless=owner)
    discards: Pile = pile(MAX_CARDS)

    # Worked out from the fields above, so that nothing is counted from scratch in play.
    influence: list[list[int]] = array(MAX_PLAYERS, SQUARES)
    """Each player's IP on each square."""
    covered: Pile = pile(SQUARES * FACINGS)
    """See `targets_covered`."""
    most_covered: Pile = pile(SQUARES)
    """For each square: how many Targets its best facing covers."""

    def has_corner(self, square: int) -> bool:
        return self.owner_of[square] != NONE

    def has_target(self, square: int) -> bool:
        return self.target[square] != NONE

    def is_empty(self, square: int) -> bool:
        return not self.has_corner(square) and not self.has_target(square)

    def ip(self, rules: Rules, square: int) -> int:
        """The strength of the Corner on a square."""
        return rules.strength.upgraded if self.upgraded[square] else rules.strength.basic

    def put(self, rules: Rules, square: int, player: int, facing: int, upgraded: bool) -> None:
        """Take a Corner from a player's supply and stand it on an empty square."""
        self.owner_of[square] = player
        self.facing[square] = facing
        self.upgraded[square] = upgraded
        self.corners[player].add(square)
        self._stock(square, -1)
        self._exert(rules, square, self.ip(rules, square))

    def lift(self, rules: Rules, square: int) -> None:
        """Return the Corner on a square to its owner's supply."""
        self._exert(rules, square, -self.ip(rules, square))
        self._stock(square, 1)
        self.corners[self.owner_of[square]].remove(square)
        self.owner_of[square] = NONE

    def _stock(self, square: int, change: int) -> None:
        if self.upgraded[square]:
            self.upgraded_left[self.owner_of[square]] += change
        else:
            self.basic_left[self.owner_of[square]] += change

    def _exert(self, rules: Rules, square: int, ip: int) -> None:
        influence = self.influence[self.owner_of[square]]
        for reached in rules.grid.cones[square][self.facing[square]]:
            influence[reached] += ip

    def targets_covered(self, square: int, facing: int) -> int:
        """The Targets in a cone, as one bit for each place in `targets`. Bots compare these."""
        return self.covered[square * FACINGS + facing]

    def refresh(self, rules: Rules) -> None:
        for player in range(self.players):
            fill(self.influence[player], 0)
            for square in self.corners[player]:
                self._exert(rules, square, self.ip(rules, square))
        self._find_covered(rules)

    def _find_covered(self, rules: Rules) -> None:
        self.covered.clear()
        self.most_covered.clear()
        for _ in rules.grid.cones:
            self.most_covered.add(0)
            for _facing in range(FACINGS):
                self.covered.add(0)
        for place, target in enumerate(self.targets):
            for facing in range(FACINGS):
                # The Corners that cover a Target are in the cone that opens the other way from it.
                for square in rules.grid.cones[target][(facing + HALF_TURN) % FACINGS]:
                    self.covered[square * FACINGS + facing] |= 1 << place
                    count = self.targets_covered(square, facing).bit_count()
                    self.most_covered[square] = max(self.most_covered[square], count)
