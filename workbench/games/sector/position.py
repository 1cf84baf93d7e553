"""A position of Sector as a designer types it: the board as rows of digits, and little else."""

import textwrap
from typing import Self

from pydantic import Field

from workbench.kit import *

from .rules.parameters import Rules
from .rules.state import NORMAL, State, free_special_squares, is_free

BLANK, MOST = ".", 10**6
PLACE, ERASE, LINE_END, OUT = "Place a piece", "Remove a piece", "End of latest line", "Out or in"


class Special(Piece):
    at: tuple[int, int]
    pattern: str


class SectorPosition(Position):
    """Only `board` is needed. The bag holds every piece that is not on the board or in the hand."""

    board: tuple[str, ...] = Field((), description="Rows from the top, of dots and player digits.")
    turn: int = mirror(1, "current", title="Whose turn")
    roll: Count = mirror(0, description="The roll to be placed, or 0 before rolling.")
    extra_pieces: Count = mirror(0, "extras", description="Extra pieces earned and not yet placed.")
    hand: tuple[str, ...] = Field((), description="The patterns of the special pieces drawn.")
    out: tuple[int, ...] = mirror((), description="The players who are out.")
    started: tuple[int, ...] = mirror((), description="Players who entered, and have no piece.")
    specials: tuple[Special, ...] = Field((), description="Spent special pieces on the board.")
    line_ends: tuple[PlayerAt, ...] = mirror((), "line_end", description="Where last lines ended.")
    turn_number: int = mirror(1, "turns", ge=1, le=MOST, description="Everyone's turns count.")
    round: int = mirror(1, "rounds", ge=1, le=MOST, description="How often play has gone round.")

    @classmethod
    def of(cls, state: State, rules: Rules) -> Self:
        owners = {square.owner for square in state.board}
        signs = [str(x.owner.seat + 1) if x.owner else BLANK for x in state.board]
        spent = [square for square in state.board if square.owner and square.piece != NORMAL]
        # A tweak in mid-move may have left a roll or an extra piece that the rules no longer give.
        roll = state.roll if state.roll <= rules.die_sides else 0
        extras = min(rules.extra_pieces, state.extras + (state.roll == 0 and len(state.drawn) > 0))
        return cls.read_off(
            state,
            board=textwrap.wrap("".join(signs), rules.board_size),
            turn=(state.winners.index(True) if state.over else state.player) + 1,
            roll=roll,
            extra_pieces=extras,
            hand=[rules.patterns[x].name for x in state.specials_drawn if roll or extras],
            started=[me for me in state.seats if me.started and me not in owners],
            specials=[{"at": x, "pattern": rules.patterns[x.piece].name} for x in spent],
        )

    def stage(self, state: State, rules: Rules) -> None:
        for square, sign in zip(state.board, self._signs(rules)):
            if sign != BLANK:
                square.owner = me = state.seats[int(sign) - 1]
                # A player who lists no line end has it on their last piece in reading order.
                me.started, me.line_end = True, square
        self.put_on(state)
        self._check_draw(rules)
        self._stage_specials(state, rules)
        self._stage_plain_pieces(state)
        self._stage_turn(state)

    def _signs(self, rules: Rules) -> list[str]:
        legend = {BLANK: "no piece"} | {str(n): f"player {n}" for n in range(1, rules.players + 1)}
        return self.signs_in("board", rules.board_size, rules.board_size, legend, BLANK)

    def _check_draw(self, rules: Rules) -> None:
        if self.roll and self.extra_pieces:
            raise WorkbenchError("Give roll or extra_pieces, not both: extras follow the line.")
        if self.roll > (sides := rules.die_sides):
            raise WorkbenchError(f"roll cannot be {self.roll}: the die shows 1 to {sides}.")
        if (extras := self.extra_pieces) > (most := rules.extra_pieces):
            raise WorkbenchError(f"extra_pieces cannot be {extras}: a line earns {most}.")
        if len(self.hand) > (drawn := self.roll or min(1, self.extra_pieces)):
            held = plural(len(self.hand), "special piece")
            raise WorkbenchError(f"hand lists {held}, but this position has a draw of {drawn}.")

    def _stage_specials(self, state: State, rules: Rules) -> None:
        once((special.at for special in self.specials), "specials")
        names = [*(special.pattern for special in self.specials), *self.hand]
        taken = take([*rules.special_pieces], names, "pattern", lambda x: rules.patterns[x].name)
        for piece in taken:
            state.bag.remove(piece)
        for special, piece in zip(self.specials, taken):
            if is_free(square := square_at(state, special.at)):
                raise WorkbenchError(f"specials lists {square}, where board has no piece.")
            square.piece = piece
        state.drawn.extend(taken[len(self.specials) :])

    def _stage_plain_pieces(self, state: State) -> None:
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
        playing = state.seats.starting_with(state.current)
        if not playing:
            raise WorkbenchError("out lists every player, but the last one left would have won.")
        state.active = state.player = playing[0].seat
        if len(playing) == 1:
            state.win(playing[0])
        elif self.roll:
            enter(state, "choose_line", moves=1)
        elif self.hand and free_special_squares(state):
            state.extras -= 1
            enter(state, "place_extra", moves=1)
        elif self.extra_pieces:
            state.drawn.move_all_to(state.bag)
            state.bag.sort()
            enter(state, "extra_pieces", moves=1)
        else:
            enter(state, "roll")

    @classmethod
    def tools(cls, rules: Rules) -> list[str]:
        return [PLACE, ERASE, *([LINE_END] if rules.anchor == "latest" else []), OUT]

    def edited(self, rules: Rules, tool: str, player: int, cell: int) -> Self:
        """The edit goes back to before the roll, so that a passing shape puts nobody out."""
        tool = named([PLACE, ERASE, LINE_END, OUT], tool, "tool")
        signs, number = self._signs(rules), player + 1
        at = cell // rules.board_size + 1, cell % rules.board_size + 1
        out, specials, ends = set(self.out), list(self.specials), list(self.line_ends)
        if tool == OUT:
            out ^= {number if signs[cell] == BLANK else int(signs[cell])}
        elif tool == ERASE or (tool == PLACE and signs[cell] == str(number)):
            signs[cell] = BLANK
            specials, ends = [x for x in specials if x.at != at], [x for x in ends if x.at != at]
        else:
            signs[cell] = str(number)
        if tool == LINE_END:
            ends = [*(end for end in ends if end.player != number), PlayerAt(player=number, at=at)]
        board = textwrap.wrap("".join(signs), rules.board_size)
        undrawn = self.but(roll=0, extra_pieces=0, hand=())
        return undrawn.but(board=board, out=sorted(out), specials=specials, line_ends=ends)


def audit(state: State, rules: Rules) -> list[str]:
    """Every piece is in the bag, among those drawn, or on the board."""
    found = [*state.bag, *state.drawn, *(square.piece for square in state.board if square.owner)]
    made = [*rules.special_pieces, *[NORMAL] * rules.normal_count * rules.sets]
    if len(found) != len(made):
        return [f"There are {len(found)} pieces, not {len(made)}."]
    return [] if sorted(found) == made else ["A special piece was lost or made."]
