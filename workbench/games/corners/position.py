"""A position of Corners as a designer types it or clicks it together, and the audit."""

from collections import Counter
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field

from workbench.kit import *

from .rules.parameters import MAX_SIDE, SCORING_ROUNDS, Rules, Target
from .rules.state import FACINGS, Space, State

BASIC, UPGRADED = 1, 2
"""A position names each kind of Corner by its printed IP, whatever a variant makes it worth."""
WAYS: Any = ("NE", "SE", "SW", "NW")
MOST = 10**6
ADD_CORNER, UPGRADE = "Add or turn a Corner", "Upgrade or downgrade a Corner"
ADD_TARGET, ERASE = "Add or change a Target", "Remove a piece"
ANY_CASE = BeforeValidator(lambda x: "".join(x.split()).upper() if isinstance(x, str) else x)


class TargetAt(Piece):
    at: tuple[int, int]
    colors: Annotated[str, ANY_CASE]
    """Front and back as printed, such as "R:G", whichever side is up."""


class CornerAt(PlayerAt):
    facing: Annotated[Literal["NE", "SE", "SW", "NW"], ANY_CASE]
    ip: int = BASIC

    @classmethod
    def of(cls, corner: Space) -> Self:
        way, ip = WAYS[FACINGS.index(corner.facing)], UPGRADED if corner.upgraded else BASIC
        return cls.read_off(corner, player=corner.owner, at=corner, facing=way, ip=ip)

    def lay(self, state: State, rules: Rules) -> None:
        me, square = seated(state, self.player), free_square(state, self.at)
        if self.ip not in (BASIC, UPGRADED, rules.strength.basic, rules.strength.upgraded):
            raise WorkbenchError(
                f"The Corner at {square} cannot have ip = {self.ip}. "
                f"Write {BASIC} for a basic Corner or {UPGRADED} for an upgraded one."
            )
        upgraded = self.ip != BASIC and self.ip in (UPGRADED, rules.strength.upgraded)
        if me.supply(upgraded) == 0:
            owned = rules.supply.upgraded if upgraded else rules.supply.basic
            raise WorkbenchError(
                f"The Corner at {square} is one too many: player {self.player} has "
                f"{plural(owned, f'{self.ip}-IP Corner')}."
            )
        square.put_corner(me, FACINGS[WAYS.index(self.facing)], upgraded)


class CornersPosition(Position):
    """Without `targets`, the Targets stay as the set-up laid them."""

    scoring_round: int = Field(1, ge=1, le=SCORING_ROUNDS, title="Next Scoring Round")
    counter: Count = Field(0, title="Turn Counter")
    """At the end of the track, the Scoring Round follows the counter's next step."""
    player: int = mirror(1, "current", title="Player to move")
    actions_left: int | None = Field(None, ge=1, le=MOST, title="Actions left this turn")
    scores: tuple[Count, ...] = mirror((), "vp", title="VP")
    targets: tuple[TargetAt, ...] | None = None
    corners: tuple[CornerAt, ...] = ()
    hands: tuple[tuple[str, ...], ...] = mirror((), "hand", title="Hands")
    discards: tuple[str, ...] = mirror((), title="Discards")
    turn_number: int = mirror(1, "turns", ge=1, le=MOST, description="Everyone's turns count.")
    round: int = mirror(1, "rounds", ge=1, le=MOST, description="How often play has gone round.")

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        hands = [list(me.hand) for me in state.seats]
        hands[state.active] += state.being_played
        whole_turn = state.over or state.actions_left == rules.actions_per_turn
        return cls.read_off(
            state,
            scoring_round=state.scoring_round + 1,
            counter=min(state.counter, rules.track_length - 1),
            actions_left=None if whole_turn else state.actions_left,
            targets=[{"at": x, "colors": printed(x.target)} for x in state.targets],
            corners=map(CornerAt.of, state.corners),
            hands=hands,
        )

    def stage(self, state: State, rules: Rules) -> None:
        self.put_on(state)
        if self.targets is not None:
            for square in state.targets:
                square.target_row = NONE
            colors = [target.colors for target in self.targets]
            rows = take(boxed(rules), colors, "Target", lambda row: printed(rules.targets[row]))
            for target, row in zip(self.targets, rows):
                free_square(state, target.at).target_row = row
        for corner in self.corners:
            corner.lay(state, rules)
        state.scoring_round = self.scoring_round - 1
        state.counter = min(self.counter, rules.track_length - 1)
        state.actions_left = self.actions_left or rules.actions_per_turn
        enter(state, "action", {"me": state.current})

    def misfits(self, state: State, rules: Rules) -> list[str]:
        found = []
        if self.counter > rules.track_length:
            track = f"the track runs from 0 to {rules.track_length}"
            found.append(f"The Turn Counter cannot stand on {self.counter}: {track}.")
        more = sum(card.count for card in rules.card_counts if card.effect == "more-actions")
        if state.actions_left > (most := rules.actions_per_turn + more * (rules.extra_actions - 1)):
            turn = f"with every card that gives more, a turn has {most} left at most"
            found.append(f"{state.actions_left} actions cannot be left: {turn}.")
        return found

    @classmethod
    def tools(cls, rules: Rules) -> list[str]:
        return [ADD_CORNER, UPGRADE, ADD_TARGET, ERASE]

    def edited(self, rules: Rules, tool: str, player: int, cell: int) -> Self:
        at = cell // MAX_SIDE + 1, cell % MAX_SIDE + 1
        corners = {corner.at: corner for corner in self.corners}
        targets = {target.at: target for target in self.targets or ()}
        if tool == ERASE:
            corners.pop(at, None)
            targets.pop(at, None)
        elif tool == ADD_TARGET:
            targets[at] = TargetAt(at=at, colors=next_spare(rules, targets, at))
        elif tool == ADD_CORNER and at in corners:
            corners[at] = corners[at].but(facing=WAYS[(WAYS.index(corners[at].facing) + 1) % 4])
        elif tool == ADD_CORNER:
            corners[at] = CornerAt(player=player + 1, at=at, facing="SE")
        elif at in corners:
            corners[at] = corners[at].but(ip=UPGRADED if corners[at].ip == BASIC else BASIC)
        else:
            raise WorkbenchError(f"No Corner stands on {at}. Add one first.")
        laid = None if self.targets is None and not targets else targets.values()
        return self.but(corners=corners.values(), targets=laid)


def printed(target: Target) -> str:
    return f"{target.front[0]}:{target.back[0]}".upper()


def boxed(rules: Rules) -> list[int]:
    """Each of the game's Targets, as its row of `rules.targets`."""
    return [row for row, target in enumerate(rules.targets) for _ in range(target.count)]


def next_spare(rules: Rules, laid: dict[tuple[int, int], TargetAt], at: tuple[int, int]) -> str:
    """The colours that follow those on a square, among the Targets that are still in the box."""
    box = Counter(printed(rules.targets[row]) for row in boxed(rules))
    kinds, spare = list(box), box - Counter(target.colors for target in laid.values())
    if not spare:
        raise WorkbenchError("Every Target is on the board. Remove one first.")
    start = kinds.index(laid[at].colors) + 1 if at in laid and laid[at].colors in kinds else 0
    return next(colors for colors in kinds[start:] + kinds[:start] if colors in spare)


def free_square(state: State, at: tuple[int, int]) -> Space:
    if not (square := square_at(state, at)).is_empty:
        other = "Target" if square.has_target else "Corner"
        raise WorkbenchError(f"The piece at {at} overlaps a {other}. A square holds one piece.")
    return square


def audit(state: State, rules: Rules) -> list[str]:
    """What is not on the board is in a supply or the box, so neither may be overdrawn."""
    stacks = Counter(state.corners + state.targets)
    problems = [f"{count} pieces overlap on {at}." for at, count in stacks.items() if count > 1]
    if Counter(square.target_row for square in state.targets) - Counter(boxed(rules)):
        problems.append("There is a Target too many.")
    overdrawn = [me for me in state.seats if min(me.supply(False), me.supply(True)) < 0]
    return problems + [f"Player {me.seat + 1} has a Corner too many." for me in overdrawn]
