"""Every number and switch of Corners. The values are in data/corners/defaults.toml."""

import dataclasses
import functools
from enum import StrEnum
from typing import Literal, Self

import pydantic

from workbench.kit import RULING, STAND_IN, Group, Parameters, Row, param

from .grid import SIDE, Grid, check_map, read_map

MAX_PLAYERS = 4
MAX_SUPPLY = 12
"""Of each kind of Corner, for each player."""
MAX_TARGETS = 60
MAX_CARDS = 500
MAX_PRIZE = 200
SCORING_ROUNDS = 3

COLORS = ("red", "green", "blue")
Color = Literal["red", "green", "blue"]
Sets = Literal["colors", "regions"]


class Effect(StrEnum):
    ROTATE_RIVAL = "rotate-rival"
    MORE_ACTIONS = "more-actions"
    MOVE_OWN = "move-own"
    MOVE_RIVAL = "move-rival"
    SWAP_ANY = "swap-any"
    PRIVATE_SCORE = "private-score"
    GENERAL_SCORE = "general-score"


class ActionCard(Row):
    effect: Effect = param("Effect", help="What playing it does.", aliases=("action", "type"))
    count: int = param("Copies", 0, 250, default=1, origin=STAND_IN, new_game=True)


class Target(Row):
    front: Color = param("Front", help="Its colour until the flip.", aliases=("obverse",))
    back: Color = param("Back", help="Its colour after the flip.", aliases=("reverse",))
    count: int = param("Copies", 0, MAX_TARGETS, default=1, new_game=True)


class Supply(Group):
    basic: int = param(
        "Basic Corners each", 1, MAX_SUPPLY, origin=STAND_IN, section="Corners", new_game=True,
        help="The Corners that a player can place.",
    )  # fmt: skip
    upgraded: int = param(
        "Upgraded Corners each", 0, MAX_SUPPLY, origin=STAND_IN, section="Corners", new_game=True,
        help="They come into play only by replacing a basic Corner.",
    )  # fmt: skip


class Strength(Group):
    basic: int = param(
        "IP of a basic Corner", 1, 9, section="Corners",
        help="The Influence Points that it puts on each square of its cone.",
    )  # fmt: skip
    upgraded: int = param(
        "IP of an upgraded Corner", 1, 9, section="Corners",
        help="The Influence Points that it puts on each square of its cone.",
    )  # fmt: skip


class VpTables(Group):
    first: tuple[int, ...] = param(
        "First Scoring Round", 0, MAX_PRIZE, length=(1, MAX_PLAYERS), section="VP tables",
        help="VP for each place in each set, best place first.",
    )  # fmt: skip
    second: tuple[int, ...] = param(
        "Second Scoring Round", 0, MAX_PRIZE, length=(1, MAX_PLAYERS), section="VP tables",
        help="VP for each place in each set, best place first.",
    )  # fmt: skip
    third: tuple[int, ...] = param(
        "Third Scoring Round", 0, MAX_PRIZE, length=(1, MAX_PLAYERS), section="VP tables",
        help="VP for each place in each set, best place first.",
    )  # fmt: skip
    card_colors: tuple[int, ...] = param(
        "Scoring cards: colours", 0, MAX_PRIZE, length=(1, MAX_PLAYERS), section="VP tables",
        origin=STAND_IN, help="What a Private or General Score pays for a colour.",
    )  # fmt: skip
    card_regions: tuple[int, ...] = param(
        "Scoring cards: regions", 0, MAX_PRIZE, length=(1, MAX_PLAYERS), section="VP tables",
        origin=STAND_IN, help="What a Private or General Score pays for a region.",
    )  # fmt: skip


class ScoredSets(Group):
    first: Sets = param("First round scores", section="Scoring", help="How Targets are grouped.")
    second: Sets = param("Second round scores", section="Scoring", help="How Targets are grouped.")
    third: Sets = param("Third round scores", section="Scoring", help="How Targets are grouped.")


@dataclasses.dataclass(frozen=True)
class Scoring:
    """One way to score the board: how the Targets form sets, and what each place pays."""

    by_region: bool
    flipped: bool
    """Whether the Targets show their backs."""
    sets: int
    prizes: tuple[int, ...]
    """For each of the MAX_PLAYERS places."""
    ladder: tuple[tuple[int, int], ...]
    """For each place: its prize, and how much less the next place pays."""


class Rules(Parameters):
    players: int = param(
        "Players", 2, MAX_PLAYERS, origin=RULING, new_game=True,
        help="The text gives no number. Its three prizes a set suit three or four.",
    )  # fmt: skip

    vp_tables: VpTables = param("VP tables", section="VP tables")

    ties: Literal["split", "higher", "lower"] = param(
        "Tied players", origin=RULING, section="Scoring",
        help="Split the prizes of the tied places, rounding down, or each take the higher or the "
        "lower of them.",
    )  # fmt: skip
    scored_sets: ScoredSets = param("What each round scores", section="Scoring")
    flip_after: int = param(
        "Targets flip after round", 1, SCORING_ROUNDS, section="Scoring",
        help="The Scoring Round after which they turn over. After the last one, they never do.",
    )  # fmt: skip

    track_length: int = param(
        "Length of the Turn Track", 1, 100, section="Turns",
        help="Steps of the Turn Counter to each Scoring Round. The author also suggests 16 or 20.",
    )  # fmt: skip
    tick: Literal["turn", "round"] = param(
        "The counter steps after each", origin=RULING, section="Turns",
        help="After each player's turn, or only once everyone has had one.",
    )  # fmt: skip
    rotate_start: bool = param(
        "Rotate the starting player", origin=RULING, section="Turns",
        help="Each lap of the track starts one seat further on, so the last word changes hands.",
    )  # fmt: skip
    actions_per_turn: int = param(
        "Actions a turn", 1, 4, origin=RULING, section="Turns", help="Nobody may pass."
    )
    target_swaps: bool = param(
        "Players may swap Targets", section="Turns",
        help="Without this action, every Target stays where it started.",
    )  # fmt: skip

    reach: int = param(
        "Side of a cone", 2, 8, section="Corners",
        help="A Corner influences a block of squares this wide, and stands in one corner of it.",
    )  # fmt: skip
    strength: Strength = param("Influence Points", section="Corners")
    supply: Supply = param("Supply", origin=STAND_IN, section="Corners", new_game=True)

    card_interval: int = param(
        "Steps between deals", 1, 100, section="Action Cards",
        help="Cards are dealt after the first Scoring Round, then each time the Turn Counter has "
        "taken this many steps.",
    )  # fmt: skip
    cards_per_deal: int = param(
        "Cards a deal", 0, 5, section="Action Cards", help="How many each player draws."
    )
    extra_actions: int = param(
        "Extra actions from a card", 1, 5, section="Action Cards",
        help="What a card with the effect more-actions grants.",
    )  # fmt: skip
    card_counts: tuple[ActionCard, ...] = param(
        "Action Cards", length=(0, 250), origin=STAND_IN, section="Action Cards",
        help="The deck. The seven effects are the author's, and the numbers of copies are ours.",
    )  # fmt: skip

    board: tuple[str, ...] = param(
        "Map", length=(1, SIDE), origin=STAND_IN, section="Board", new_game=True,
        help="One text a row. A letter is a region, a capital is marked for a Target, and a dot "
        "is off the board.",
    )  # fmt: skip
    target_squares: Literal["marked", "random"] = param(
        "Targets start on", origin=RULING, section="Board", new_game=True,
        help="The marked squares or any squares. Targets beyond the marks go on random squares.",
    )  # fmt: skip
    targets: tuple[Target, ...] = param(
        "Targets", length=(1, MAX_TARGETS), origin=RULING, section="Board",
        help="The author's 18 pairs of letters, read as front and back colours.",
    )  # fmt: skip

    @pydantic.field_validator("board")
    @classmethod
    def _is_a_map(cls, rows: tuple[str, ...]) -> tuple[str, ...]:
        check_map(rows)
        return rows

    @pydantic.model_validator(mode="after")
    def _pieces_fit(self) -> Self:
        targets = sum(target.count for target in self.targets)
        cards = sum(card.count for card in self.card_counts)
        if not 1 <= targets <= MAX_TARGETS:
            raise ValueError(f"there are {targets} Targets, and a game takes 1 to {MAX_TARGETS}")
        if cards > MAX_CARDS:
            raise ValueError(f"there are {cards} Action Cards, and the deck holds {MAX_CARDS}")
        # With a square always empty, a player can always place a Corner or rotate one.
        corners = self.players * (self.supply.basic + self.supply.upgraded)
        squares = sum(letter.isalpha() for row in self.board for letter in row)
        if squares <= targets + corners:
            raise ValueError(
                f"the board has {squares} squares, and needs {targets + corners + 1} to hold "
                f"{targets} Targets and {corners} Corners with one square to spare"
            )
        return self

    @functools.cached_property
    def grid(self) -> Grid:
        return read_map(self.board, self.reach)

    @functools.cached_property
    def faces(self) -> tuple[tuple[int, int], ...]:
        """For each row of `targets`: its front and its back, as places in COLORS."""
        return tuple((COLORS.index(row.front), COLORS.index(row.back)) for row in self.targets)

    @functools.cached_property
    def scorings(self) -> tuple[Scoring, ...]:
        """The three Scoring Rounds."""
        sets, tables = self.scored_sets, self.vp_tables
        rounds = (
            (sets.first, tables.first),
            (sets.second, tables.second),
            (sets.third, tables.third),
        )
        return tuple(
            self._scoring(kind == "regions", earlier >= self.flip_after, table)
            for earlier, (kind, table) in enumerate(rounds)
        )

    @functools.cached_property
    def card_scorings(self) -> tuple[tuple[Scoring, ...], ...]:
        """While each Scoring Round is the next: how a card scores colours, and regions."""
        return tuple(
            (
                self._scoring(False, scoring.flipped, self.vp_tables.card_colors),
                self._scoring(True, scoring.flipped, self.vp_tables.card_regions),
            )
            for scoring in self.scorings
        )

    def _scoring(self, by_region: bool, flipped: bool, table: tuple[int, ...]) -> Scoring:
        sets = len(self.grid.region_names if by_region else COLORS)
        prizes = table + (0,) * (MAX_PLAYERS - len(table))
        below = (*prizes[1:], prizes[-1])
        ladder = tuple((paid, paid - less) for paid, less in zip(prizes, below))
        return Scoring(by_region, flipped, sets, prizes, ladder)
