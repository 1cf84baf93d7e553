"""A turn of Sector, in order: roll, choose the line, settle its special pieces, draw an extra."""

from workbench.kit import *

from .lines import anchor_of, bad_end, bad_start, going, line_between, line_in_words
from .parameters import Rules
from .specials import convert, settle_specials
from .state import NORMAL, Colour, Rule, Space, State, free_special_squares, is_free


async def play_game(state: State, rules: Rules) -> None:
    state.bag.extend(rules.special_pieces)
    state.bag.extend([NORMAL] * rules.normal_count * rules.sets)
    # Players are numbered in turn order, so the opening roll has already been made.
    say(Rule.FIRST_PLAYER, f"{state.seats[0]} starts, as the winner of the opening roll.")
    for me in state.each_turn():
        await turn(state, rules, me)
        state.roll = state.extras = 0
        if len(state.seats.still_in) == 1:
            say(Rule.WIN, f"{state.seats.still_in[0]} is the last player left, and wins.")
            state.win(state.seats.still_in[0])


async def turn(state: State, rules: Rules, me: Colour) -> None:
    await me.choose(["Roll"], "Roll the die, and draw that many pieces.", name="roll")
    state.roll = state.dice.roll(rules.die_sides)
    say(Rule.ROLL, f"{me} rolls {state.roll}.")
    draw_pieces(state, rules, state.roll)
    if len(state.drawn) < state.roll:
        go_out(state, rules, me, "The bag has too few pieces")
        return

    line = await choose_line(state, me)
    if not line:
        go_out(state, rules, me, f"No line of {state.roll} fits")
        return

    specials = await settle_specials(state, rules, me, line)
    if me.started:
        say(Rule.ANCHOR, f"The anchor is {anchor_of(me, line)}.")
        say(Rule.LINE, f"{me} lays {line_in_words(line)}.")
    else:
        say(Rule.FIRST_LINE, f"{me} enters with {line_in_words(line)}.")
    lay_pieces(state, me, line, specials)
    me.started, me.line_end, state.roll = True, line[-1], 0

    if line[-1].is_special and rules.extra_pieces > 0:
        state.extras = rules.extra_pieces
        earned = plural(state.extras, "extra piece")
        say(Rule.SPECIAL_SQUARE, f"Ending on {line[-1]} earns {earned}.")
        await extra_pieces(state, rules, me)


def draw_pieces(state: State, rules: Rules, count: int) -> None:
    for _ in range(min(count, len(state.bag))):
        state.drawn.add(state.bag.take(state.card_dice.below(len(state.bag))))
    for piece in state.specials_drawn:
        say(Rule.SPECIAL_PIECE, f"{state.current} draws a special piece: {rules.patterns[piece]}.")


async def choose_line(state: State, me: Colour) -> list[Space]:
    """Its squares from first to last, or none if the roll does not fit. Nobody may pass."""
    wanted = "the square for your piece" if state.roll == 1 else "the first square of your line"
    first = await me.choose_if_able(
        state.board, f"You rolled {state.roll}. Choose {wanted}.",
        name="start", unless=bad_start, label="Start at {}", same_move=True,
    )  # fmt: skip
    if first is None:
        return []
    if state.roll == 1:
        return [first]
    first.chosen = True
    last = await me.choose(
        state.board, f"Choose the last square of your line of {state.roll}.",
        name="end", unless=lambda me, last: bad_end(me, first, last), label="End at {}",
        detail=lambda x: f"going {going(first, x)}" + ", to a special square" * x.is_special,
        about=first, same_move=True,
    )  # fmt: skip
    return line_between(first, last)


def lay_pieces(state: State, me: Colour, line: list[Space], specials: list[Space]) -> None:
    """Put all that was drawn on the board. Only then do the special pieces convert."""
    for square in line:
        square.owner, square.chosen = me, False
    state.drawn.clear()
    for square in specials:
        convert(me, square)


async def extra_pieces(state: State, rules: Rules, me: Colour) -> None:
    """Only a line earns these. An extra piece on its special square earns no more."""
    while state.extras > 0:
        if not free_special_squares(state):
            say(Rule.EXTRA, "No special square is free, so nothing is drawn.")
            return
        if not state.bag:
            say(Rule.EXTRA, "The bag is empty, so nothing is drawn.")
            return
        if not await me.may_choose(
            ["Draw an extra piece"],
            "Draw an extra piece for a free special square, or end your turn.",
            name="draw_extra", decline="No extra piece", action="Extra piece",
        ):  # fmt: skip
            say(Rule.EXTRA, f"{me} declines the extra piece.")
            return
        state.extras -= 1
        draw_pieces(state, rules, 1)
        square = await me.choose(
            state.board, "Choose a free special square for the extra piece.",
            name="place_extra", unless=bad_extra, label="Extra piece on {}", same_move=True,
        )  # fmt: skip
        specials = await settle_specials(state, rules, me, [square])
        say(Rule.EXTRA, f"{me} puts the extra piece on {square}.")
        measure("extra_pieces", player=me)
        lay_pieces(state, me, [square], specials)


def bad_extra(me: Colour, square: Space) -> Refusal:
    if not is_free(square):
        return refuse(Rule.EXTRA, "That square is taken.")
    if not square.is_special:
        return refuse(Rule.EXTRA, "The extra piece must go on a special square.")
    return ALLOWED


def go_out(state: State, rules: Rules, me: Colour, why: str) -> None:
    say(Rule.OUT, f"{why}, so {me} is out.")
    me.out = True
    state.drawn.move_all_to(state.bag)
    if rules.dead_pieces == "remove":
        mine = [square for square in state.board if square.owner == me]
        for square in mine:
            state.bag.add(square.piece)
            square.owner, square.piece = None, NORMAL
        say(Rule.OUT, f"The bag takes back {plural(len(mine), 'piece')} from the board.")
    state.bag.sort()
