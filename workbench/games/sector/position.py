"""A position of Sector as a designer types it: the board as rows of digits, and little else."""

import textwrap
from typing import Any, Self

from pydantic import Field

from workbench.kit import Piece, Position, WorkbenchError, enter, named, plural, seated, suggestion

from .rules.parameters import Rules
from .rules.state import NORMAL, Space, State, free_special_squares, is_free

BLANK, MOST = ".", 10**6
PLACE, ERASE, LINE_END, OUT = "Place a piece", "Remove a piece", "End of latest line", "Out or in"


class Special(Piece):
    at: tuple[int, int]
    pattern: str


class LineEnd(Piece):
    player: int
    at: tuple[int, int]


class SectorPosition(Position):
    """Only `board` is needed. The bag holds every piece that is not on the board or in the hand."""

    board: tuple[str, ...] = Field((), description="Rows from the top, of dots and player digits.")
    turn: int = Field(1, title="Whose turn")
    roll: int = Field(0, description="The roll to be placed, or 0 before rolling.")
    extra_pieces: int = Field(0, description="Extra pieces earned and not yet placed.")
    hand: tuple[str, ...] = Field((), description="The patterns of the special pieces drawn.")
    out: tuple[int, ...] = Field((), description="The players who are out.")
    started: tuple[int, ...] = Field((), description="Players who entered, and have no piece left.")
    specials: tuple[Special, ...] = Field((), description="Spent special pieces on the board.")
    line_ends: tuple[LineEnd, ...] = Field((), description="Where each player's latest line ended.")
    turn_number: int = Field(1, ge=1, le=MOST, description="Everyone's turns count.")
    round: int = Field(1, ge=1, le=MOST, description="How often play has gone round.")

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        owners = {square.owner for square in state.board}
        signs = [str(x.owner.seat + 1) if x.owner else BLANK for x in state.board]
        # A tweak in mid-move may have left a roll or an extra piece that the rules no longer give.
        roll = state.roll if state.roll <= rules.die_sides else 0
        extras = min(rules.extra_pieces, state.extras + (state.roll == 0 and len(state.drawn) > 0))
        return cls(
            board=tuple(textwrap.wrap("".join(signs), rules.board_size)),
            turn=(state.winners.index(True) if state.over else state.player) + 1,
            roll=roll,
            extra_pieces=extras,
            hand=tuple(rules.patterns[x].name for x in state.specials_drawn if roll or extras),
            out=tuple(me.seat + 1 for me in state.seats if me.out),
            started=tuple(me.seat + 1 for me in state.seats if me.started and me not in owners),
            specials=tuple(
                Special(at=(square.row, square.column), pattern=rules.patterns[square.piece].name)
                for square in state.board
                if square.owner and square.piece != NORMAL
            ),
            line_ends=tuple(
                LineEnd(player=me.seat + 1, at=(me.line_end.row, me.line_end.column))
                for me in state.seats
                if me.line_end
            ),
            turn_number=state.turns,
            round=state.rounds,
        )

    def stage(self, state: State, rules: Rules) -> None:
        for square, sign in zip(state.board, self._signs(rules)):
            if sign != BLANK:
                square.owner = me = state.seats[int(sign) - 1]
                # A player who lists no line end has it on their last piece in reading order.
                me.started, me.line_end = True, square
        for number in self.started:
            seated(state, number).started = True
        for number in self.out:
            seated(state, number).out = True
        for end in self.line_ends:
            if [other.player for other in self.line_ends].count(end.player) > 1:
                raise WorkbenchError(f"line_ends lists player {end.player} twice.")
            seated(state, end.player).line_end = _square(state, end.at, "line_ends")
        self._stage_hand(state, rules)
        self._stage_pieces(state, rules)
        self._stage_turn(state)

    def _signs(self, rules: Rules) -> list[str]:
        """A dot or a digit for every square, in reading order."""
        size, known = rules.board_size, [BLANK, *map(str, range(1, rules.players + 1))]
        if len(self.board) > size:
            raise WorkbenchError(f"board has {len(self.board)} rows, and the board only {size}.")
        for row, signs in enumerate(self.board, 1):
            if len(signs) > size:
                raise WorkbenchError(
                    f"Row {row} of board has {len(signs)} squares, and the board only {size}."
                )
            for column, sign in enumerate(signs, 1):
                if sign not in known:
                    raise WorkbenchError(
                        f'board has "{sign}" at ({row}, {column}). Write a dot for a free '
                        f"square, or a player's number from 1 to {rules.players}."
                    )
        return list("".join(row.ljust(size, BLANK) for row in self.board).ljust(size**2, BLANK))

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
            state.drawn.add(_take_special(state, rules, name))

    def _stage_pieces(self, state: State, rules: Rules) -> None:
        for special in self.specials:
            square = _square(state, special.at, "specials")
            if is_free(square):
                raise WorkbenchError(f"specials lists {square}, where board has no piece.")
            if square.piece != NORMAL:
                raise WorkbenchError(f"specials lists {square} twice.")
            square.piece = _take_special(state, rules, special.pattern)
        plain = [square for square in state.board if square.owner and square.piece == NORMAL]
        to_draw = max(0, self.roll - len(state.drawn))
        if (needed := len(plain) + to_draw) > len(state.bag):
            raise WorkbenchError(
                f"This position needs {needed} more pieces, and the bag has only {len(state.bag)}."
            )
        # The normal pieces lie on top, so these are normal as long as there are any.
        for _ in range(to_draw):
            state.drawn.add(state.bag.draw())
        for square in plain:
            square.piece = state.bag.draw()

    def _stage_turn(self, state: State) -> None:
        playing = state.seats.starting_with(seated(state, self.turn))
        if not playing:
            raise WorkbenchError("out lists every player, but the last one left would have won.")
        state.active = state.player = playing[0].seat
        state.turns, state.rounds = self.turn_number, self.round
        state.roll, state.extras = self.roll, self.extra_pieces
        if len(playing) == 1:
            state.win(playing[0])
        elif self.roll:
            enter(state, "choose_line")
        elif self.hand and free_special_squares(state):
            state.extras -= 1
            enter(state, "place_extra")
        elif self.extra_pieces:
            state.drawn.move_all_to(state.bag)
            state.bag.sort()
            enter(state, "extra_pieces")
        else:
            state.moves = 0
            enter(state, "roll")

    @classmethod
    def tools(cls, rules: Rules) -> list[str]:
        return [PLACE, ERASE, *([LINE_END] if rules.anchor == "latest" else []), OUT]

    def edited(self, rules: Rules, tool: str, player: int, cell: int) -> Self:
        """The edit goes back to before the roll, so that a passing shape puts nobody out."""
        changes: dict[str, Any] = {"roll": 0, "extra_pieces": 0, "hand": ()}
        signs, number = self._signs(rules), player + 1
        at = cell // rules.board_size + 1, cell % rules.board_size + 1
        if tool == OUT:
            whose = number if signs[cell] == BLANK else int(signs[cell])
            changes["out"] = tuple(sorted(set(self.out) ^ {whose}))
        elif tool == ERASE or (tool == PLACE and signs[cell] == str(number)):
            signs[cell] = BLANK
            changes["specials"] = tuple(x for x in self.specials if x.at != at)
            changes["line_ends"] = tuple(x for x in self.line_ends if x.at != at)
        elif tool == PLACE:
            signs[cell] = str(number)
        elif tool == LINE_END:
            signs[cell] = str(number)
            others = [end for end in self.line_ends if end.player != number]
            changes["line_ends"] = (*others, LineEnd(player=number, at=at))
        else:
            hint = suggestion(tool, self.tools(rules))
            raise WorkbenchError(f'No tool is named "{tool}". {hint}')
        changes["board"] = tuple(textwrap.wrap("".join(signs), rules.board_size))
        return self.model_copy(update=changes)


def _square(state: State, at: tuple[int, int], field: str) -> Space:
    if not state.board.has(*at):
        size = state.board.rows
        raise WorkbenchError(f"{field} lists {list(at)}. Rows and columns run from 1 to {size}.")
    return state.board[at]


def _take_special(state: State, rules: Rules, name: str) -> int:
    piece = named({row.name: n for n, row in enumerate(rules.patterns)}, name, "pattern")
    if piece not in state.bag:
        made = rules.special_pieces.count(piece)
        raise WorkbenchError(f'This position needs more "{name}" pieces than the {made} there are.')
    state.bag.remove(piece)
    return piece


def audit(state: State, rules: Rules) -> list[str]:
    """Every piece is in the bag, among those drawn, or on the board."""
    found = [*state.bag, *state.drawn, *(square.piece for square in state.board if square.owner)]
    made = [*rules.special_pieces, *[NORMAL] * rules.normal_count * rules.sets]
    if len(found) != len(made):
        return [f"There are {len(found)} pieces, not {len(made)}."]
    return [] if sorted(found) == made else ["A special piece was lost or made."]
