"""What pieces do: going on the board, converting their neighbours, and going back in the bag."""

from workbench.kit import plural, say, used, who

from .grid import AROUND, HEADINGS, heading, named, shows
from .lines import is_anchor
from .parameters import Rules
from .state import FREE, NORMAL, Rule, State


def rivals_around(state: State, square: int) -> int:
    """The neighbours of a square that hold a rival's piece, as a drawing."""
    return sum(int(state.rival_on(square + way)) << point for point, way in enumerate(AROUND))


def can_convert(state: State, rules: Rules, pattern: int, square: int) -> bool:
    """Whether a special piece on this square could be turned to cover a rival's piece."""
    rivals = rivals_around(state, square)
    return any(drawing & rivals != 0 for drawing in rules.drawings[pattern])


def victims(state: State, square: int, drawing: int) -> list[int]:
    """The squares of the rival pieces under a drawing."""
    covered = drawing & rivals_around(state, square)
    return [square + way for point, way in enumerate(AROUND) if shows(covered, point)]


def lay_pieces(state: State, rules: Rules) -> None:
    """Put the whole hand on the board. Only then do its special pieces convert."""
    hand = state.hand
    if state.roll == 0:
        say(Rule.EXTRA, f"{who(state.player)} puts the extra piece on {named(hand.line.top)}.")
    elif state.started[state.player]:
        say(Rule.ANCHOR, f"The anchor is {named(anchor_of(state, rules))}.")
        say(Rule.LINE, f"{who(state.player)} lays {line_laid(state)}.")
    else:
        say(Rule.FIRST_LINE, f"{who(state.player)} enters with {line_laid(state)}.")
    for square in hand.line:
        state.set_owner(square, state.player)
    for pattern, square, drawing in zip(hand.specials, hand.places, hand.drawings):
        state.piece[square] = pattern
        convert(state, rules, square, drawing)
    hand.clear()


def anchor_of(state: State, rules: Rules) -> int:
    """The piece that the line grows from: the one straight behind it, where that will do."""
    first = state.hand.line[0]
    ways = (heading(first, state.hand.line.top), *rules.directions)
    # A line that was settled before a tweak may have no anchor under the new values.
    touching = [first - way for way in (*ways, *AROUND) if state.owner[first - way] == state.player]
    return max(touching, key=lambda square: is_anchor(state, rules, state.player, square))


def line_laid(state: State) -> str:
    first, last = state.hand.line[0], state.hand.line.top
    if first == last:
        return f"1 piece on {named(first)}"
    way = HEADINGS[heading(first, last)]
    return f"{state.hand.size} pieces, going {way} from {named(first)} to {named(last)}"


def convert(state: State, rules: Rules, square: int, drawing: int) -> None:
    """Recolour every rival piece under the drawing. Converted pieces set nothing off."""
    pattern = state.piece[square]
    if drawing & rivals_around(state, square) == 0:
        say(Rule.SPECIAL_PIECE, f"The {rules.patterns[pattern].name} converts nothing.")
        return
    used(pattern)
    say(Rule.SPECIAL_PIECE, f"The {rules.patterns[pattern].name} goes on {named(square)}.")
    for victim in victims(state, square, drawing):
        say(Rule.CONVERT, f"It takes {named(victim)} from {who(state.owner[victim])}.")
        state.set_owner(victim, state.player)


def draw_pieces(state: State, rules: Rules, count: int) -> None:
    for _ in range(count):
        state.hand.add(state.bag.draw(state.card_dice))
    for pattern in state.hand.specials:
        say(Rule.SPECIAL_PIECE, f"A special piece is drawn: {rules.patterns[pattern].name}.")


def return_hand(state: State) -> None:
    state.bag.normals += state.hand.size - len(state.hand.specials)
    for pattern in state.hand.specials:
        state.bag.put(pattern)
    state.hand.clear()


def remove_pieces(state: State, rules: Rules, player: int) -> None:
    removed = 0
    for square in rules.squares:
        if state.owner[square] == player:
            state.bag.put(state.piece[square])
            state.set_owner(square, FREE)
            state.piece[square] = NORMAL
            removed += 1
    say(Rule.OUT, f"The bag takes back {plural(removed, 'piece')} from the board.")
