"""What the moons do."""

from workbench.kit import plural, say, who

from .cards import draw
from .names import MOON_NAMES, Alien, Moon, Rule
from .parameters import Rules
from .places import each, named, only
from .powers import lose_tokens, uses
from .state import State


def cone_limit(state: State, rules: Rules) -> int:
    """How many tokens a player may send, given the moons that are occupied now."""
    if state.face_up_moons == 0:
        return rules.cone_limit
    occupied, wide, narrow = 0, False, False
    for player in range(state.players):
        occupied |= state.races[player].bases
    for place in each(occupied & state.face_up_moons):
        wide = wide or state.moons[place] == Moon.WIDE
        narrow = narrow or state.moons[place] == Moon.NARROW
    if wide == narrow:
        return rules.cone_limit
    return rules.wide_cone if wide else rules.narrow_cone


def sending_limit(state: State, rules: Rules, player: int) -> int:
    limit = cone_limit(state, rules)
    return min(limit, rules.macron_limit) if uses(state, rules, player, Alien.MACRON) else limit


def visit_moon(state: State, rules: Rules, player: int, place: int) -> None:
    """Turn up the moon on which a player has just landed, and do what it says."""
    race, moon = state.races[player], state.moons[place]
    state.face_up_moons |= only(place)
    say(Rule.MOONS, f"{named(place).capitalize()} is {moon_text(rules, moon)}")
    if moon == Moon.ARCHIVE:
        draw(state, rules, player, rules.archive_cards, Rule.MOONS)
    elif moon == Moon.RESCUE and race.warp > 0:
        say(Rule.MOONS, f"{who(player)} frees {plural(race.warp, 'token')} from the warp.")
        race.returning += race.warp
        race.warp = 0
    elif moon == Moon.TRAP:
        lose_tokens(state, rules, player, race.tokens[place])
        race.take(place, race.tokens[place])


def moon_effect(rules: Rules, moon: int) -> str:
    return {
        Moon.BLANK: "It does nothing.",
        Moon.WIDE: f"While it is occupied, everyone may send {rules.wide_cone} tokens.",
        Moon.NARROW: f"While it is occupied, everyone may send only {rules.narrow_cone}.",
        Moon.ARCHIVE: f"Whoever lands draws {plural(rules.archive_cards, 'card')}.",
        Moon.RESCUE: "Whoever lands frees all their tokens from the warp.",
        Moon.TRAP: "Whoever lands loses the landing tokens.",
    }[Moon(moon)]


def moon_text(rules: Rules, moon: int) -> str:
    return f"{MOON_NAMES[moon]}. {moon_effect(rules, moon)}"
