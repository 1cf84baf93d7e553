"""A position of Corners as a designer types it or clicks it together."""

import collections
from typing import Literal, Self

import pydantic

from workbench.errors import suggestion
from workbench.kit import NONE, Piece, Position, WorkbenchError, fill, plural

from .grid import FACINGS, SIDE, Facing, name_of, number, place_of
from .parameters import COLORS, SCORING_ROUNDS, Effect, Rules
from .state import State
from .turn import ChooseAction

BASIC, UPGRADED = 1, 2
"""A position names each kind of Corner by its printed IP, whatever a variant makes it worth."""
LETTERS = tuple(color[0].upper() for color in COLORS)
MOST = 10**6

ADD_CORNER, UPGRADE, ERASE = (
    "Add or turn a Corner",
    "Upgrade or downgrade a Corner",
    "Remove a piece",
)
ADD_TARGET = "Add or change a Target"


class TargetAt(Piece):
    at: tuple[int, int]
    colors: str
    """Front and back as printed, such as "R:G", whichever side is up."""

    @pydantic.field_validator("colors")
    @classmethod
    def _two_letters(cls, colors: str) -> str:
        letters = [letter.strip().upper() for letter in colors.split(":")]
        if len(letters) != 2 or not set(letters) <= set(LETTERS):
            raise ValueError('write the front and the back as R, G or B, as in "R:G"')
        return ":".join(letters)


class CornerAt(Piece):
    player: int
    at: tuple[int, int]
    facing: Literal["NE", "SE", "SW", "NW"]
    ip: int = BASIC

    @pydantic.field_validator("facing", mode="before")
    @classmethod
    def _in_any_case(cls, facing: object) -> object:
        return facing.strip().upper() if isinstance(facing, str) else facing


class CornersPosition(Position):
    """Without `targets`, the Targets stay as the set-up laid them."""

    scoring_round: int = pydantic.Field(1, ge=1, le=SCORING_ROUNDS, title="Next Scoring Round")
    counter: int = pydantic.Field(0, ge=0, le=MOST, title="Turn Counter")
    """At the end of the track, the Scoring Round follows the counter's next step."""
    player: int = pydantic.Field(1, title="Player to move")
    actions_left: int | None = pydantic.Field(None, ge=1, le=MOST, title="Actions left this turn")
    scores: tuple[int, ...] = pydantic.Field((), title="VP")
    targets: tuple[TargetAt, ...] | None = None
    corners: tuple[CornerAt, ...] = ()
    hands: tuple[tuple[str, ...], ...] = pydantic.Field((), title="Hands")
    discards: tuple[str, ...] = pydantic.Field((), title="Discards")
    turn_number: int = pydantic.Field(1, ge=1, le=MOST, description="Everyone's turns count.")
    round: int = pydantic.Field(1, ge=1, le=MOST, description="How often play has gone round.")

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        hands = [list(state.hands[player]) for player in range(state.players)]
        if state.playing != NONE:
            hands[state.active].append(state.playing)
        whole_turn = state.over or state.actions_left == rules.actions_per_turn
        return cls(
            scoring_round=state.scoring_round + 1,
            counter=min(state.counter, rules.track_length - 1),
            player=state.active + 1,
            actions_left=None if whole_turn else state.actions_left,
            scores=tuple(state.vp[player] for player in range(state.players)),
            targets=tuple(
                TargetAt(at=place_of(square), colors=printed(rules, state.target[square]))
                for square in state.targets
            ),
            corners=tuple(
                CornerAt.model_validate({
                    "player": player + 1,
                    "at": place_of(square),
                    "facing": Facing(state.facing[square]).name,
                    "ip": UPGRADED if state.upgraded[square] else BASIC,
                })
                for player in range(state.players)
                for square in state.corners[player]
            ),
            hands=tuple(tuple(rules.card_counts[card].name for card in hand) for hand in hands),
            discards=tuple(rules.card_counts[card].name for card in state.discards),
            turn_number=state.turns,
            round=state.rounds,
        )  # fmt: skip

    def stage(self, state: State, rules: Rules) -> None:
        for title, listed in {"scores": self.scores, "hands": self.hands}.items():
            if len(listed) > state.players:
                raise WorkbenchError(
                    f"There are {len(listed)} {title} for {state.players} players."
                )
        if self.targets is not None:
            _lay_targets(state, rules, self.targets)
        for corner in self.corners:
            _put_corner(state, rules, corner)
        for player, vp in enumerate(self.scores):
            if not 0 <= vp <= MOST:
                raise WorkbenchError(
                    f"Player {player + 1} cannot have {vp} VP: give 0 to {MOST:,}."
                )
            state.vp[player] = vp
        for hand, names in [*zip(state.hands, self.hands), (state.discards, self.discards)]:
            for name in names:
                hand.add(_take_card(state, rules, name))
        state.scoring_round = self.scoring_round - 1
        state.counter = min(self.counter, rules.track_length - 1)
        state.actions_left = self.actions_left or rules.actions_per_turn
        state.active = state.player = _seat(state, self.player)
        state.turns, state.rounds = self.turn_number, self.round
        state.then(ChooseAction)

    def misfits(self, state: State, rules: Rules) -> list[str]:
        found = []
        if self.counter > rules.track_length:
            found.append(
                f"The Turn Counter cannot stand on {self.counter}: "
                f"the track runs from 0 to {rules.track_length}."
            )
        more = sum(card.count for card in rules.card_counts if card.effect == Effect.MORE_ACTIONS)
        most = rules.actions_per_turn + more * max(0, rules.extra_actions - 1)
        if state.actions_left > most:
            found.append(
                f"{state.actions_left} actions cannot be left: "
                f"with every card that gives more, a turn has {most} left at most."
            )
        return found

    @classmethod
    def tools(cls, rules: Rules) -> list[str]:
        return [ADD_CORNER, UPGRADE, ADD_TARGET, ERASE]

    def edited(self, rules: Rules, tool: str, player: int, cell: int) -> Self:
        at = place_of(cell)
        corners = {corner.at: corner for corner in self.corners}
        targets = {target.at: target for target in self.targets or ()}
        if tool == ERASE:
            corners.pop(at, None)
            targets.pop(at, None)
        elif tool == ADD_TARGET:
            targets[at] = TargetAt(at=at, colors=_next_spare(rules, targets, at))
        elif tool == ADD_CORNER and at in corners:
            facing = Facing((Facing[corners[at].facing] + 1) % FACINGS)
            corners[at] = corners[at].model_copy(update={"facing": facing.name})
        elif tool == ADD_CORNER:
            corners[at] = CornerAt(player=player + 1, at=at, facing="SE")
        elif at in corners:
            ip = UPGRADED if corners[at].ip == BASIC else BASIC
            corners[at] = corners[at].model_copy(update={"ip": ip})
        else:
            raise WorkbenchError(f"No Corner stands on {at}. Add one first.")
        keeps_set_up = self.targets is None and not targets
        laid = None if keeps_set_up else tuple(targets.values())
        return self.model_copy(update={"corners": tuple(corners.values()), "targets": laid})


def printed(rules: Rules, row: int) -> str:
    return ":".join(LETTERS[color] for color in rules.faces[row])


def _box(rules: Rules) -> list[int]:
    """Every Target of the game, as its row."""
    return [row for row, target in enumerate(rules.targets) for _ in range(target.count)]


def _next_spare(rules: Rules, laid: dict[tuple[int, int], TargetAt], at: tuple[int, int]) -> str:
    """The colours that follow those on a square, among the Targets that are still in the box."""
    spare = collections.Counter(printed(rules, row) for row in _box(rules))
    kinds = list(spare)
    spare.subtract(target.colors for target in laid.values())
    start = kinds.index(laid[at].colors) + 1 if at in laid and laid[at].colors in kinds else 0
    for colors in kinds[start:] + kinds[:start]:
        if spare[colors] > 0:
            return colors
    raise WorkbenchError("Every Target is on the board. Remove one first.")


def _seat(state: State, player: int) -> int:
    if not 1 <= player <= state.players:
        raise WorkbenchError(f"There is no player {player}: the players are 1 to {state.players}.")
    return player - 1


def _free_square(state: State, rules: Rules, at: tuple[int, int], piece: str) -> int:
    square = number(at[0] - 1, at[1] - 1)
    if not 1 <= at[1] <= SIDE or square not in rules.grid.squares:
        raise WorkbenchError(f"The {piece} at {at} is off the board.")
    if not state.is_empty(square):
        other = "Target" if state.has_target(square) else "Corner"
        raise WorkbenchError(f"The {piece} at {at} overlaps a {other}. A square holds one piece.")
    return square


def _lay_targets(state: State, rules: Rules, targets: tuple[TargetAt, ...]) -> None:
    fill(state.target, NONE)
    state.targets.clear()
    box = _box(rules)
    for target in targets:
        square = _free_square(state, rules, target.at, "Target")
        row = next((row for row in box if printed(rules, row) == target.colors), NONE)
        if row == NONE:
            copies = sum(printed(rules, row) == target.colors for row in _box(rules))
            raise WorkbenchError(
                f"The Target at {target.at} is one too many: the game has "
                f"{plural(copies, target.colors + ' Target')}. The table `targets` can add more."
            )
        box.remove(row)
        state.target[square] = row
        state.targets.add(square)
    state.targets.sort()


def _put_corner(state: State, rules: Rules, corner: CornerAt) -> None:
    player, square = _seat(state, corner.player), _free_square(state, rules, corner.at, "Corner")
    kinds = {
        rules.strength.basic: False,
        rules.strength.upgraded: True,
        BASIC: False,
        UPGRADED: True,
    }
    if corner.ip not in kinds:
        raise WorkbenchError(
            f"The Corner at {name_of(square)} cannot have ip = {corner.ip}. "
            f"Write {BASIC} for a basic Corner or {UPGRADED} for an upgraded one."
        )
    upgraded = kinds[corner.ip]
    if (state.upgraded_left if upgraded else state.basic_left)[player] == 0:
        owned = rules.supply.upgraded if upgraded else rules.supply.basic
        raise WorkbenchError(
            f"The Corner at {name_of(square)} is one too many: player {corner.player} has "
            f"{plural(owned, f'{corner.ip}-IP Corner')}."
        )
    state.put(rules, square, player, Facing[corner.facing], upgraded)


def _take_card(state: State, rules: Rules, name: str) -> int:
    names = [card.name for card in rules.card_counts]
    if name not in names:
        raise WorkbenchError(f'No Action Card is named "{name}". {suggestion(name, names)}')
    card = names.index(name)
    if card not in state.deck:
        copies = plural(rules.card_counts[card].count, "copy", "copies")
        raise WorkbenchError(f'There is one "{name}" too many: the deck has {copies}.')
    state.deck.remove(card)
    return card
