"""What the moons do."""

from workbench.kit import *

from .names import MOON_NAMES, Alien, Moon, Rule
from .parameters import Rules
from .powers import lose_tokens, uses
from .state import Place, Race


def sending_limit(me: Race) -> int:
    """How many tokens a player may send, given the moons that are occupied now."""
    rules = me.rules
    occupied = [place.moon for place in me.state.board if place.is_moon and place.tokens]
    wide, narrow = Moon.WIDE in occupied, Moon.NARROW in occupied
    limit = rules.cone_limit if wide == narrow else rules.wide_cone if wide else rules.narrow_cone
    return min(limit, rules.macron_limit) if uses(me, Alien.MACRON) else limit


def visit_moon(me: Race, place: Place) -> None:
    """Turn up the moon on which a player has just landed, and do what it says."""
    place.face_up = True
    say(Rule.MOONS, moon_text(place))
    if place.moon == Moon.ARCHIVE:
        me.draw(me.rules.archive_cards, Rule.MOONS)
    elif place.moon == Moon.RESCUE and me.warp > 0:
        say(Rule.MOONS, f"{me} frees {plural(me.warp, 'token')} from the warp.")
        me.returning += me.warp
        me.warp = 0
    elif place.moon == Moon.TRAP:
        lose_tokens(me, place.tokens[me])
        place.tokens[me] = 0


def moon_effect(rules: Rules, moon: int) -> str:
    return {
        Moon.BLANK: "It does nothing.",
        Moon.WIDE: f"While it is occupied, everyone may send {rules.wide_cone} tokens.",
        Moon.NARROW: f"While it is occupied, everyone may send only {rules.narrow_cone}.",
        Moon.ARCHIVE: f"Whoever lands draws {plural(rules.archive_cards, 'card')}.",
        Moon.RESCUE: "Whoever lands frees all their tokens from the warp.",
        Moon.TRAP: "Whoever lands loses the landing tokens.",
    }[Moon(moon)]


def moon_text(place: Place) -> str:
    effect = moon_effect(place.rules, place.moon)
    return f"{str(place).capitalize()} is {MOON_NAMES[place.moon]}. {effect}"
