"""A position of Corners as a designer types it or clicks it together."""

from collections import Counter
from typing import Any, Literal, Self

from pydantic import Field, field_validator

from workbench.kit import NONE, Piece, Position, WorkbenchError, Zone, enter, named, plural, seated

from .rules.parameters import MAX_SIDE, SCORING_ROUNDS, Rules, Target
from .rules.state import FACINGS, Space, State

BASIC, UPGRADED = 1, 2
"""A position names each kind of Corner by its printed IP, whatever a variant makes it worth."""
WAYS: Any = ("NE", "SE", "SW", "NW")
MOST = 10**6
ADD_CORNER, UPGRADE = "Add or turn a Corner", "Upgrade or downgrade a Corner"
ADD_TARGET, ERASE = "Add or change a Target", "Remove a piece"


class TargetAt(Piece):
    at: tuple[int, int]
    colors: str
    """Front and back as printed, such as "R:G", whichever side is up."""

    @field_validator("colors")
    @classmethod
    def _two_letters(cls, colors: str) -> str:
        letters = [letter.strip().upper() for letter in colors.split(":")]
        if len(letters) != 2 or not set(letters) <= set("RGB"):
            raise ValueError('write the front and the back as R, G or B, as in "R:G"')
        return ":".join(letters)

    def lay(self, state: State, rules: Rules) -> None:
        square = free_square(state, self.at, "Target")
        rows = [row for row, each in enumerate(rules.targets) if printed(each) == self.colors]
        laid = Counter(each.target_row for each in state.targets)
        square.target_row = next((x for x in rows if laid[x] < rules.targets[x].count), NONE)
        if not square.has_target:
            copies = plural(sum(laid[row] for row in rows), f"{self.colors} Target")
            raise WorkbenchError(
                f"The Target at {self.at} is one too many: the game has {copies}. "
                "The table `targets` can add more."
            )


class CornerAt(Piece):
    player: int
    at: tuple[int, int]
    facing: Literal["NE", "SE", "SW", "NW"]
    ip: int = BASIC

    @field_validator("facing", mode="before")
    @classmethod
    def _in_any_case(cls, facing: object) -> object:
        return facing.strip().upper() if isinstance(facing, str) else facing

    @classmethod
    def of(cls, corner: Space) -> Self:
        way, ip = WAYS[FACINGS.index(corner.facing)], UPGRADED if corner.upgraded else BASIC
        return cls(player=corner.owner.seat + 1, at=(corner.row, corner.column), facing=way, ip=ip)

    def lay(self, state: State, rules: Rules) -> None:
        me, square = seated(state, self.player), free_square(state, self.at, "Corner")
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
    counter: int = Field(0, ge=0, le=MOST, title="Turn Counter")
    """At the end of the track, the Scoring Round follows the counter's next step."""
    player: int = Field(1, title="Player to move")
    actions_left: int | None = Field(None, ge=1, le=MOST, title="Actions left this turn")
    scores: tuple[int, ...] = Field((), title="VP")
    targets: tuple[TargetAt, ...] | None = None
    corners: tuple[CornerAt, ...] = ()
    hands: tuple[tuple[str, ...], ...] = Field((), title="Hands")
    discards: tuple[str, ...] = Field((), title="Discards")
    turn_number: int = Field(1, ge=1, le=MOST, description="Everyone's turns count.")
    round: int = Field(1, ge=1, le=MOST, description="How often play has gone round.")

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        hands = [list(me.hand) for me in state.seats]
        hands[state.active] += state.being_played
        targets = [TargetAt(at=(x.row, x.column), colors=printed(x.target)) for x in state.targets]
        whole_turn = state.over or state.actions_left == rules.actions_per_turn
        return cls(
            scoring_round=state.scoring_round + 1,
            counter=min(state.counter, rules.track_length - 1),
            player=state.active + 1,
            actions_left=None if whole_turn else state.actions_left,
            scores=tuple(me.vp for me in state.seats),
            targets=tuple(targets),
            corners=tuple(map(CornerAt.of, state.corners)),
            hands=tuple(tuple(card.name for card in hand) for hand in hands),
            discards=tuple(card.name for card in state.discards),
            turn_number=state.turns,
            round=state.rounds,
        )

    def stage(self, state: State, rules: Rules) -> None:
        for title, given in {"scores": self.scores, "hands": self.hands}.items():
            if len(given) > state.players:
                raise WorkbenchError(f"There are {len(given)} {title} for {state.players} players.")
        for square in state.targets if self.targets is not None else ():
            square.target_row = NONE
        for piece in (self.targets or ()) + self.corners:
            piece.lay(state, rules)
        for seat, (me, vp) in enumerate(zip(state.seats, self.scores), 1):
            if not 0 <= vp <= MOST:
                raise WorkbenchError(f"Player {seat} cannot have {vp} VP: give 0 to {MOST:,}.")
            me.vp = vp
        hands = zip([me.hand for me in state.seats], self.hands)
        for zone, names in [*hands, (state.discards, self.discards)]:
            for name in names:
                take_from_deck(state, rules, name, zone)
        state.scoring_round = self.scoring_round - 1
        state.counter = min(self.counter, rules.track_length - 1)
        state.actions_left = self.actions_left or rules.actions_per_turn
        state.active, state.moves = seated(state, self.player).seat, 0
        state.turns, state.rounds = self.turn_number, self.round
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
            facing = WAYS[(WAYS.index(corners[at].facing) + 1) % len(WAYS)]
            corners[at] = corners[at].model_copy(update={"facing": facing})
        elif tool == ADD_CORNER:
            corners[at] = CornerAt(player=player + 1, at=at, facing="SE")
        elif at in corners:
            ip = UPGRADED if corners[at].ip == BASIC else BASIC
            corners[at] = corners[at].model_copy(update={"ip": ip})
        else:
            raise WorkbenchError(f"No Corner stands on {at}. Add one first.")
        laid = None if self.targets is None and not targets else tuple(targets.values())
        return self.model_copy(update={"corners": tuple(corners.values()), "targets": laid})


def printed(target: Target) -> str:
    return f"{target.front[0]}:{target.back[0]}".upper()


def next_spare(rules: Rules, laid: dict[tuple[int, int], TargetAt], at: tuple[int, int]) -> str:
    """The colours that follow those on a square, among the Targets that are still in the box."""
    box = Counter(printed(target) for target in rules.targets for _ in range(target.count))
    kinds, spare = list(box), box - Counter(target.colors for target in laid.values())
    if not spare:
        raise WorkbenchError("Every Target is on the board. Remove one first.")
    start = kinds.index(laid[at].colors) + 1 if at in laid and laid[at].colors in kinds else 0
    return next(colors for colors in kinds[start:] + kinds[:start] if colors in spare)


def free_square(state: State, at: tuple[int, int], piece: str) -> Space:
    if (square := state.board.at(*at)) is None:
        raise WorkbenchError(f"The {piece} at {at} is off the board.")
    if not square.is_empty:
        other = "Target" if square.has_target else "Corner"
        raise WorkbenchError(f"The {piece} at {at} overlaps a {other}. A square holds one piece.")
    return square


def take_from_deck(state: State, rules: Rules, name: str, to: Zone) -> None:
    row = named({row.name: row for row in rules.card_counts}, name, "Action Card")
    if name not in state.deck:
        copies = plural(row.count, "copy", "copies")
        raise WorkbenchError(f'There is one "{name}" too many: the deck has {copies}.')
    next(card for card in state.deck if card.name == name).move_to(to, quietly=True)
