"""Short ways to stage a battle and to force its dice."""

import workbench as wb
from workbench.games.event_system import GAME
from workbench.games.event_system.position import Battle

RULES = wb.rules("event-system")
CELLS = GAME.board(RULES.values).cells
RED, BLUE = 1, 2
HIT, MISS = 5, 4


def unit(player, kind, at, damage=0, **more):
    return {"player": player, "unit": kind, "at": at, "damage": damage, **more}


def red(kind, at, damage=0, **more):
    return unit(RED, kind, at, damage, **more)


def blue(kind, at, damage=0, **more):
    return unit(BLUE, kind, at, damage, **more)


def vessel(kind, at, damage=0, drawer=RED):
    return {"card": f"TF {kind}", "at": at, "damage": damage, "drawer": drawer}


RESERVES = [red("Fighter", "01-01"), blue("Fighter", "11-01")]
"""Far from the action, so that a loss does not wipe out a fleet."""


def staged(*units, tweak=None, reserves=True, **position):
    units = [*units, *RESERVES] if reserves else units
    rules = RULES.tweak(tweak) if tweak else RULES
    return wb.Match(rules, position=Battle.model_validate({"units": units, **position}))


def ordering(*units, **position):
    return staged(*units, phase="orders", **position)


def play(match, choice, *rolls):
    """Make a choice with these rolls to follow, and return the events that it logged."""
    match.play(choice, {"dice": [roll - 1 for roll in rolls]})
    return [(event.rule, match.named(event.text)) for event in match.now.events]


def draw(card, rolls, *units, **position):
    match = staged(*units, phase="event", next_cards=[card], **position)
    return match, play(match, "Draw an event", *rolls)


def attack(match, attacker, target, *rolls):
    """Order a unit to attack from where it stands."""
    match.play(f"Order {attacker}")
    match.play(f"Stay on {attacker[-5:]}")
    return play(match, f"Attack {target}", *rolls)


def at(name):
    """The number of a hex in a scene."""
    return next(number for number, cell in CELLS.items() if cell.name == name)


def hull(match, name):
    unit = match.state.board[at(name)].figure
    return unit.hull if unit else 0


def vessels(match):
    return [str(each.hex) for each in match.state.vessels]


def holes(match):
    return [str(hex) for hex in match.state.board if hex.black_hole]


def stars(match):
    return [me.stars for me in match.state.seats]


def names(pile):
    return [card.name for card in pile]


def offered(match):
    """The hexes of the legal choices."""
    return {CELLS[choice.square].name for choice in match.choices if choice.square >= 0}


def rolled(match):
    """How many dice the last decision rolled."""
    return len(match.now.chance.get("dice", ()))


def said(events, words):
    return any(words in text for _, text in events)
