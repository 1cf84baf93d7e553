import workbench as wb
from tests.games import cards
from tests.kit.tables import names

RULES = wb.rules("harbour-whispers")


def staged(*hands, values=None, seed=0, **position):
    """A hand is its cards' names in one text. A player without cards is out."""
    rules = RULES.tweak({"players": len(hands), **(values or {})})
    held = [hand.split() for hand in hands]
    return cards.staged(rules, seed, hand=held, out=[not hand for hand in held], **position)


def hands(match):
    return [" ".join(sorted(names(spy.hand))) for spy in match.state.seats]


def still_in(match):
    return [spy.seat + 1 for spy in match.state.seats.still_in]
