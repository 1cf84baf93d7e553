"""Every number and switch of Corners. The values are in data/corners/defaults.toml."""

import functools
from collections.abc import Iterator
from typing import Literal

import pydantic

from workbench.kit import *

MAX_PLAYERS = 4
MAX_SUPPLY = 12
TARGETS = 1, 60
MAX_REGIONS = 8
MAX_SIDE = 16
SCORING_ROUNDS = 3

Color = Literal["red", "green", "blue"]
COLORS = ("red", "green", "blue")
Prizes = tuple[int, ...]
Sets = Literal["colors", "regions"]
Effect = Literal[
    "rotate-rival", "more-actions", "move-own", "move-rival", "swap-any", "private-score",
    "general-score",
]  # fmt: skip

EFFECTS = {
    "rotate-rival": "Rotate a rival's Corner", "more-actions": "Take more actions",
    "move-own": "Move your own Corner", "move-rival": "Move a rival's Corner",
    "swap-any": "Swap any two Corners", "private-score": "Score one set for yourself",
    "general-score": "Score all sets for everyone",
}  # fmt: skip
TIES = {
    "split": "Split the prizes",
    "higher": "Take the higher prize",
    "lower": "Take the lower prize",
}
IP_HELP = "The Influence Points that it puts on each square of its cone."
ROUND_HELP = "What each set pays in the {} Scoring Round, best place first."
CARD_HELP = "What a Private or General Score pays for"
vp_table = functools.partial(param, low=0, high=200, length=(1, MAX_PLAYERS), section="VP tables")
card_table = functools.partial(vp_table, origin=STAND_IN)
scored_in = functools.partial(
    param, section="Scoring", names={"colors": "Colours", "regions": "Regions"},
    help="Whether a set is the Targets of one colour, or those in one region.",
)  # fmt: skip


class ActionCard(Row):
    effect: Effect = param(
        "Effect", help="What playing it does.", aliases=("action", "type"), names=EFFECTS
    )
    count: int = param("Copies", 0, 250, default=1, origin=STAND_IN, new_game=True)
    """How many are in the deck."""


class Target(Row):
    front: Color = param("Front", help="Its colour until the flip.", aliases=("obverse",))
    back: Color = param("Back", help="Its colour after the flip.", aliases=("reverse",))
    count: int = param("Copies", 0, TARGETS[1], default=1, new_game=True)
    """How many are on the board."""


class Supply(Group):
    with section("Corners", origin=STAND_IN, new_game=True):
        basic: int = param("Basic Corners each", 1, MAX_SUPPLY)
        """The Corners that a player can place."""
        upgraded: int = param("Upgraded Corners each", 0, MAX_SUPPLY)
        """They come into play only by replacing a basic Corner."""


class Strength(Group):
    basic: int = param("Influence of a basic Corner", 1, 9, section="Corners", help=IP_HELP)
    upgraded: int = param("Influence of an upgraded Corner", 1, 9, section="Corners", help=IP_HELP)


class VpTables(Group):
    first: Prizes = vp_table("First VP table", help=ROUND_HELP.format("first"))
    second: Prizes = vp_table("Second VP table", help=ROUND_HELP.format("second"))
    third: Prizes = vp_table("Third VP table", help=ROUND_HELP.format("third"))
    card_colors: Prizes = card_table("Cards' VP table for colours", help=f"{CARD_HELP} a colour.")
    card_regions: Prizes = card_table("Cards' VP table for regions", help=f"{CARD_HELP} a region.")


class ScoredSets(Group):
    first: Sets = scored_in("First round scores")
    second: Sets = scored_in("Second round scores")
    third: Sets = scored_in("Third round scores")


class Rules(Parameters):
    players: int = param("Players", 2, MAX_PLAYERS, origin=RULING, new_game=True)
    """The original text gives no number. It pays three prizes for each set, which suits three or
    four players."""
    vp_tables: VpTables = param("VP tables", section="VP tables")

    with section("Scoring"):
        ties: Literal["split", "higher", "lower"] = param("Tied players", origin=RULING, names=TIES)
        """Players who tie on a set share the prizes of their places, rounding down, or each take
        the higher or the lower of them."""
        scored_sets: ScoredSets = param("What each round scores")
        flip_after: int = param("Targets flip after round", 1, SCORING_ROUNDS)
        """The Scoring Round after which the Targets turn over. If it is the last round, they never
        turn over in play."""

    with section("Turns"):
        track_length: int = param("Length of the Turn Track", 1, 100)
        """Steps of the Turn Counter to each Scoring Round. The author also suggests 16 or 20."""
        tick: Literal["turn", "round"] = param(
            "The Turn Counter steps",
            origin=RULING,
            names={"turn": "After each turn", "round": "After each round"},
        )
        """The Turn Counter steps after each player's turn, or only once everyone has had a turn."""
        rotate_start: bool = param("Rotate the starting player", origin=RULING)
        """Each lap of the track starts one seat further on, so a different player moves last before
        each Scoring Round."""
        actions_per_turn: int = param("Actions a turn", 1, 4, origin=RULING)
        """How many actions a player takes in a turn. Nobody may pass."""
        target_swaps: bool = param("Players may swap Targets")
        """Without this action, every Target stays where it started."""

    with section("Corners"):
        reach: int = param("Side of a cone", 2, 8)
        """A Corner influences a block of squares this wide, and stands in one corner of it."""
        strength: Strength = param("Influence Points")
        supply: Supply = param("Supply of Corners", origin=STAND_IN, new_game=True)

    with section("Action Cards"):
        card_interval: int = param("Steps between deals", 1, 100)
        """Cards are dealt after the first Scoring Round, then each time the Turn Counter has taken
        this many steps."""
        cards_per_deal: int = param("Cards per deal", 0, 5, help="How many each player draws.")
        extra_actions: int = param("Extra actions from a card", 1, 5)
        """What a card with the effect "Take more actions" grants."""
        card_counts: tuple[ActionCard, ...] = param(
            "Action Cards", length=(0, 250), copies=(0, 500), origin=STAND_IN
        )
        """The deck. The seven effects are the author's, and the numbers of copies are ours."""

    with section("Board", origin=RULING):
        board: tuple[str, ...] = param(
            "Map", length=(1, MAX_SIDE), origin=STAND_IN, new_game=True, places="Row {}"
        )
        """Each row of the map is a line of text. A letter names a square's region, a capital marks
        it for a Target, and a dot is off the board."""
        target_squares: Literal["marked", "random"] = param(
            "Targets start on",
            new_game=True,
            names={"marked": "The marked squares", "random": "Random squares"},
        )
        """Targets start on the marked squares, or on any squares. If there are more Targets than
        marks, the rest go on random squares."""
        targets: tuple[Target, ...] = param("Targets", length=TARGETS, copies=TARGETS)
        """The author's 18 pairs of letters, read as front and back colours."""

    @pydantic.field_validator("board")
    @classmethod
    def _is_a_map(cls, rows: tuple[str, ...]) -> tuple[str, ...]:
        for row, text in enumerate(rows, 1):
            if len(text) > MAX_SIDE:
                raise ValueError(f"row {row} has {len(text)} squares, and at most {MAX_SIDE} fit")
            for letter in text.replace(".", ""):
                if not (letter.isascii() and letter.isalpha()):
                    raise ValueError(
                        f'row {row} holds "{letter}". Write a letter for a region, '
                        "a capital where a Target starts, and a dot off the board"
                    )
        if (regions := len(set("".join(rows).lower()) - {"."})) > MAX_REGIONS:
            raise ValueError(f"it has {regions} regions, and at most {MAX_REGIONS} fit")
        return rows

    def misfits(self) -> Iterator[str]:
        # With a square always empty, a player can always place a Corner or rotate one.
        targets = sum(target.count for target in self.targets)
        corners = self.players * (self.supply.basic + self.supply.upgraded)
        squares = sum(letter.isalpha() for row in self.board for letter in row)
        if squares <= targets + corners:
            yield (
                f"the board has {squares} squares, and needs {targets + corners + 1} to hold "
                f"{targets} Targets and {corners} Corners with one square to spare"
            )

    @functools.cached_property
    def map(self) -> tuple[tuple[str, bool], ...]:
        """For each cell: its region, or "" off the board, and whether it is marked."""
        letters = "".join(row.ljust(MAX_SIDE) for row in self.board).ljust(MAX_SIDE**2)
        return tuple((f"region {x.upper()}" if x.isalpha() else "", x.isupper()) for x in letters)

    @functools.cached_property
    def regions(self) -> tuple[str, ...]:
        return tuple(sorted({region for region, _ in self.map if region}))
