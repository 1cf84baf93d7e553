"""Special pieces: their places in the line, how they are turned, and whom they convert."""

from workbench.kit import *

from .parameters import POINTS, Drawing, Pattern, Rules
from .state import NORMAL, Colour, Rule, Space, State


async def settle_specials(state: State, rules: Rules, me: Colour, line: list[Space]) -> list[Space]:
    """Give each special piece that was drawn a square of the line, and return those squares."""
    for square in line:
        square.chosen = True
    places: list[Space] = []
    for piece in state.specials_drawn:
        vacant = [square for square in line if square not in places]
        waiting = [rules.patterns[other] for other in state.specials_drawn[len(places) :]]
        place, pattern = vacant[0], rules.patterns[piece]
        # With nothing to convert, the places of the remaining pieces make no difference.
        if len(vacant) > 1 and any(most_victims(me, x, y) for x in vacant for y in waiting):
            place = await me.choose(
                state.board, f"Choose where in the line your {pattern} goes.",
                name="place_special", unless=bad_place, label="Special piece on {}",
                detail=lambda x: f"can convert {most_victims(me, x, pattern) or 'nothing'}",  # noqa: B023
                about=(line, pattern), same_move=True,
            )  # fmt: skip
        place.piece = piece
        places.append(place)
        if most_victims(me, place, pattern):
            await turn_piece(me, line, place, pattern)
    return places


def bad_place(me: Colour, square: Space) -> Refusal:
    if not square.chosen:
        return refuse(Rule.SPECIAL_PIECE, "A special piece is one of the pieces in your line.")
    if square.piece != NORMAL:
        return refuse(Rule.SPECIAL_PIECE, "Another special piece has that place in the line.")
    return ALLOWED


async def turn_piece(me: Colour, line: list[Space], place: Space, pattern: Pattern) -> None:
    def covers_nobody(me: Colour, drawing: Drawing) -> Refusal:
        if not victims(me, place, drawing):
            return refuse(Rule.CONVERT, "Turned that way, the pattern covers no rival's piece.")
        return ALLOWED

    drawing = await me.may_choose(
        pattern.drawings, f"Which way will your {pattern} convert?",
        name="convert", unless=covers_nobody, label=convert_label, decline="Do not convert",
        detail=lambda drawing: f"takes {listed(victims(me, place, drawing))}",
        click=lambda drawing: next(iter(victims(me, place, drawing)), None),
        action="Convert", about=(line, place), same_move=True,
    )  # fmt: skip
    if drawing is not None:
        place.turns = pattern.drawings.index(drawing)


def convert_label(drawing: Drawing) -> str:
    return f"Convert {' '.join(POINTS[way] for way in drawing)}"


def victims(me: Colour, square: Space, drawing: Drawing) -> list[Space]:
    """The rivals' pieces under a drawing. Those of a player who is out count too."""
    under = [square.step(way) for way in drawing]
    return [other for other in under if other and other.owner and other.owner != me]


def most_victims(me: Colour, square: Space, pattern: Pattern) -> int:
    return max(len(victims(me, square, drawing)) for drawing in pattern.drawings)


def to_convert(me: Colour, square: Space) -> list[Space]:
    """The victims of the piece on a square, as the player has turned it."""
    if square.turns == NONE:
        return []
    return victims(me, square, me.rules.patterns[square.piece].drawings[square.turns])


def convert(me: Colour, square: Space) -> None:
    """Recolour every rival piece under the drawing. Converted pieces set nothing off."""
    pattern, taken = me.rules.patterns[square.piece], to_convert(me, square)
    square.turns = NONE
    if not taken:
        say(Rule.SPECIAL_PIECE, f"The {pattern} converts nothing.")
        measure("wasted_specials", player=me)
        return
    used(square.piece)
    measure("conversions", len(taken), me)
    say(Rule.SPECIAL_PIECE, f"The {pattern} goes on {square}.")
    for victim in taken:
        say(Rule.CONVERT, f"{me}'s {pattern} converts {victim.owner}'s piece on {victim}.")
        victim.owner = me
