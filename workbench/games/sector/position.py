"""A position of Sector as a designer types it: the board as rows of digits, and little else."""

from typing import Any, Self

import pydantic

from workbench.errors import suggestion
from workbench.kit import NONE, Piece, Position, WorkbenchError, plural

from .grid import column_of, named, row_of, square_at
from .parameters import Rules
from .pieces import return_hand
from .rules import PlaceExtra, Roll, face_the_roll, offer_extra
from .state import FREE, NORMAL, State

BLANK = "."
MOST = 10**6
PLACE, ERASE, LINE_END, OUT = "Place a piece", "Remove a piece", "End of latest line", "Out or in"


class Special(Piece):
    at: tuple[int, int]
    pattern: str


class LineEnd(Piece):
    player: int
    at: tuple[int, int]


class SectorPosition(Position):
    """Only `board` is needed. The bag holds every piece that is not on the board or in the hand."""

    board: tuple[str, ...] = pydantic.Field(
        (), description="Rows from the top. A digit is that player's piece, and a dot is free."
    )
    turn: int = pydantic.Field(1, title="Whose turn")
    roll: int = pydantic.Field(0, description="The roll to be placed, or 0 before rolling.")
    extra_pieces: int = pydantic.Field(0, description="Extra pieces earned and not yet placed.")
    hand: tuple[str, ...] = pydantic.Field(
        (), description="The patterns of the special pieces among those drawn."
    )
    out: tuple[int, ...] = pydantic.Field((), description="The players who are out.")
    started: tuple[int, ...] = pydantic.Field(
        (), description="Players with no piece left who have had their first turn."
    )
    specials: tuple[Special, ...] = pydantic.Field(
        (), description="The special pieces on the board. They have no further effect."
    )
    line_ends: tuple[LineEnd, ...] = pydantic.Field(
        (), description="Where each player's latest line ended, if only that may anchor."
    )
    turn_number: int = pydantic.Field(1, ge=1, le=MOST, description="Everyone's turns count.")
    round: int = pydantic.Field(1, ge=1, le=MOST, description="How often play has gone round.")

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        players, side = range(state.players), range(1, rules.board_size + 1)
        owners = set(state.owner)
        # A tweak in mid-move may have left a roll or an extra piece that the rules no longer give.
        roll = state.roll if state.roll <= rules.die_sides else 0
        extras = min(rules.extra_pieces, state.extras + (state.roll == 0 and state.hand.size > 0))
        drawn = state.hand.specials if roll or extras else []
        return cls(
            board=tuple(
                "".join(_letter(state.owner[square_at(row, column)]) for column in side)
                for row in side
            ),
            turn=(state.winners.index(True) if state.over else state.player) + 1,
            roll=roll,
            extra_pieces=extras,
            hand=tuple(rules.patterns[pattern].name for pattern in drawn),
            out=tuple(player + 1 for player in players if state.out[player]),
            started=tuple(p + 1 for p in players if state.started[p] and p not in owners),
            specials=tuple(
                Special(at=_at(square), pattern=rules.patterns[state.piece[square]].name)
                for square in rules.squares
                if state.piece[square] != NORMAL
            ),
            line_ends=tuple(
                LineEnd(player=player + 1, at=_at(state.line_end[player]))
                for player in players
                if state.line_end[player] != NONE
            ),
            turn_number=state.turns,
            round=state.rounds,
        )

    def stage(self, state: State, rules: Rules) -> None:
        for square, owner in self._owners(rules).items():
            state.set_owner(square, owner)
            state.started[owner] = True
        for number in self.started:
            state.started[_player(rules, number, "started")] = True
        for number in self.out:
            state.out[_player(rules, number, "out")] = True
        self._stage_line_ends(state, rules)
        self._stage_hand(state, rules)
        self._stage_pieces(state, rules)
        self._stage_turn(state, rules)

    def _owners(self, rules: Rules) -> dict[int, int]:
        size = rules.board_size
        if len(self.board) > size:
            raise WorkbenchError(f"board has {len(self.board)} rows, and the board only {size}.")
        digits = [_letter(player) for player in range(rules.players)]
        owners = {}
        for row, letters in enumerate(self.board, 1):
            if len(letters) > size:
                raise WorkbenchError(
                    f"Row {row} of board has {len(letters)} squares, and the board only {size}."
                )
            for column, letter in enumerate(letters, 1):
                if letter in digits:
                    owners[square_at(row, column)] = digits.index(letter)
                elif letter != BLANK:
                    raise WorkbenchError(
                        f'board has "{letter}" at ({row}, {column}). Write a dot for a free '
                        f"square, or a player's number from 1 to {rules.players}."
                    )
        return owners

    def _stage_line_ends(self, state: State, rules: Rules) -> None:
        # A player who lists none is taken to have ended on their last piece in reading order.
        for square in rules.squares:
            if state.owner[square] != FREE:
                state.line_end[state.owner[square]] = square
        listed = [end.player for end in self.line_ends]
        for end in self.line_ends:
            if listed.count(end.player) > 1:
                raise WorkbenchError(f"line_ends lists player {end.player} twice.")
            player = _player(rules, end.player, "line_ends")
            state.line_end[player] = _square(rules, end.at, "line_ends")

    def _stage_hand(self, state: State, rules: Rules) -> None:
        if self.roll and self.extra_pieces:
            raise WorkbenchError("Give roll or extra_pieces, not both: extras follow the line.")
        if not 0 <= self.roll <= rules.die_sides:
            raise WorkbenchError(
                f"roll cannot be {self.roll}: the die shows 1 to {rules.die_sides}."
            )
        if not 0 <= self.extra_pieces <= rules.extra_pieces:
            raise WorkbenchError(
                f"extra_pieces cannot be {self.extra_pieces}: a line earns {rules.extra_pieces}."
            )
        drawn = self.roll or min(1, self.extra_pieces)
        if len(self.hand) > drawn:
            raise WorkbenchError(
                f"hand lists {plural(len(self.hand), 'special piece')}, but roll and extra_pieces "
                f"allow a draw of {drawn}."
            )
        for name in self.hand:
            state.hand.add(_take_special(state, rules, name))

    def _stage_pieces(self, state: State, rules: Rules) -> None:
        for special in self.specials:
            square = _square(rules, special.at, "specials")
            if state.owner[square] == FREE:
                raise WorkbenchError(f"specials lists {named(square)}, where board has no piece.")
            if state.piece[square] != NORMAL:
                raise WorkbenchError(f"specials lists {named(square)} twice.")
            state.piece[square] = _take_special(state, rules, special.pattern)
        plain = [s for s in rules.squares if state.owner[s] != FREE and state.piece[s] == NORMAL]
        to_draw = max(0, self.roll - state.hand.size)
        if len(plain) + to_draw > state.bag.size:
            raise WorkbenchError(
                f"This position needs {len(plain) + to_draw} more pieces, "
                f"and the bag has only {state.bag.size}."
            )
        for _ in range(to_draw):
            state.hand.add(_take_any(state))
        for square in plain:
            state.piece[square] = _take_any(state)

    def _stage_turn(self, state: State, rules: Rules) -> None:
        player = _player(rules, self.turn, "turn")
        playing = [seat for seat in range(rules.players) if not state.out[seat]]
        if not playing:
            raise WorkbenchError("out lists every player, but the last one left would have won.")
        while state.out[player]:
            player = state.after(player)
        state.active = state.player = player
        state.turns, state.rounds = self.turn_number, self.round
        state.roll, state.extras = self.roll, self.extra_pieces
        if len(playing) == 1:
            state.win(player)
        elif self.roll:
            face_the_roll(state, rules)
        elif self.hand and any(state.owner[square] == FREE for square in rules.marked):
            state.extras -= 1
            state.then(PlaceExtra)
        elif self.extra_pieces:
            return_hand(state)
            offer_extra(state, rules)
        else:
            state.then(Roll)

    @classmethod
    def tools(cls, rules: Rules) -> list[str]:
        return [PLACE, ERASE, *([LINE_END] if rules.anchor == "latest" else []), OUT]

    def edited(self, rules: Rules, tool: str, player: int, cell: int) -> Self:
        """The edit goes back to before the roll, so that a passing shape puts nobody out."""
        changes: dict[str, Any] = {"roll": 0, "extra_pieces": 0, "hand": ()}
        owners = self._owners(rules)
        if tool == OUT:
            changes["out"] = tuple(sorted(set(self.out) ^ {owners.get(cell, player) + 1}))
        elif tool == ERASE or (tool == PLACE and owners.get(cell) == player):
            owners.pop(cell, None)
            changes["specials"] = tuple(x for x in self.specials if x.at != _at(cell))
            changes["line_ends"] = tuple(x for x in self.line_ends if x.at != _at(cell))
        elif tool in (PLACE, LINE_END):
            owners[cell] = player
            others = [end for end in self.line_ends if end.player != player + 1]
            if tool == LINE_END:
                changes["line_ends"] = (*others, LineEnd(player=player + 1, at=_at(cell)))
        else:
            raise WorkbenchError(
                f'No tool is named "{tool}". {suggestion(tool, self.tools(rules))}'
            )
        side = range(1, rules.board_size + 1)
        changes["board"] = tuple(
            "".join(_letter(owners.get(square_at(row, column), FREE)) for column in side)
            for row in side
        )
        return self.model_copy(update=changes)


def _letter(owner: int) -> str:
    return BLANK if owner == FREE else str(owner + 1)


def _at(square: int) -> tuple[int, int]:
    return row_of(square), column_of(square)


def _player(rules: Rules, number: int, field: str) -> int:
    if not 1 <= number <= rules.players:
        raise WorkbenchError(f"{field} names player {number}. They are 1 to {rules.players}.")
    return number - 1


def _square(rules: Rules, at: tuple[int, int], field: str) -> int:
    if min(at) < 1 or max(at) > rules.board_size:
        raise WorkbenchError(
            f"{field} lists {list(at)}. Rows and columns run from 1 to {rules.board_size}."
        )
    return square_at(*at)


def _take_special(state: State, rules: Rules, name: str) -> int:
    names = [row.name for row in rules.patterns]
    if name not in names:
        raise WorkbenchError(f'No pattern is named "{name}". {suggestion(name, names)}')
    pattern = names.index(name)
    if pattern not in state.bag.specials:
        copies = rules.special_pieces.count(pattern)
        raise WorkbenchError(
            f'This position needs more "{name}" pieces than the {copies} there are.'
        )
    state.bag.specials.remove(pattern)
    return pattern


def _take_any(state: State) -> int:
    """A normal piece, as long as there are any."""
    if state.bag.normals == 0:
        return state.bag.specials.draw()
    state.bag.normals -= 1
    return NORMAL
