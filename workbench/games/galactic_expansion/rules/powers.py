"""What the aliens' powers and the moons do: to attack totals, to losses and to the cone.

Clone, Pacifist, Trader and Parasite act at one point of a challenge each, and are written there.
"""

from workbench.kit import *

from .names import Alien, Moon, Rule
from .parameters import Rules
from .state import Place, Race, State


def has_power(me: Race) -> bool:
    """Whether a player's power is on. A power in use is never a secret."""
    return me.established and me.home_bases >= me.rules.power_bases


def uses(me: Race, alien: Alien) -> bool:
    return me.alien == alien and has_power(me)


def lowest_wins(state: State) -> bool:
    return any(uses(player, Alien.ANTI_MATTER) for player in state.main_players)


def attack_total(me: Race, value: int) -> int:
    """A main player's total with an attack of this value."""
    tokens = me.tokens_at_stake
    if uses(me, Alien.VIRUS):
        total = award(Rule.VIRUS, value * tokens, f"for {value} × {plural(tokens, 'token')}")
    else:
        total = award(Rule.TOTALS, value, "for the card")
        if uses(me, Alien.ANTI_MATTER):
            total += award(Rule.ANTI_MATTER, -tokens, f"for the tokens of {me}")
        else:
            total += token_strength(me, tokens)
    for ally in me.state.seats:
        if ally != me and ally.side == me.side:
            sent = len(ally.cone)
            total += token_strength(ally, -sent if lowest_wins(me.state) else sent)
    if uses(me, Alien.WARPISH):
        in_warp = sum(player.warp for player in me.state.seats)
        total += award(Rule.WARPISH, in_warp, "for the tokens in the warp")
    if me.rules.lucre_adds:
        total += award(Rule.TOTALS, me.lucre, "for lucre")
    return total


def token_strength(me: Race, tokens: int) -> int:
    if uses(me, Alien.MACRON):
        each = me.rules.macron_strength
        return award(Rule.MACRON, tokens * each, f"for the tokens of {me}, at {each} each")
    return award(Rule.TOTALS, tokens, f"for the tokens of {me}")


def claims(me: Race) -> int:
    """The rewards or consolation cards that a player's tokens in the challenge are worth."""
    return me.tokens_at_stake * (me.rules.macron_claims if uses(me, Alien.MACRON) else 1)


def lose_tokens(me: Race, count: int, victor: Race | None = None) -> None:
    """Send lost tokens on their way. Call it before lifting them, which may cost a power."""
    if victor and uses(victor, Alien.VOID):
        in_play = me.rules.tokens_each - me.reserve - me.gone
        voided = max(0, min(count, in_play - me.rules.void_floor))
        if voided > 0:
            say(Rule.VOID, f"{me} loses {plural(voided, 'token')} for good.")
        me.gone += voided
        count -= voided
    if count > 0 and uses(me, Alien.ZOMBIE):
        say(Rule.ZOMBIE, f"{me} keeps {plural(count, 'token')} out of the warp.")
        me.returning += count
    elif count > 0:
        say(Rule.LOSSES, f"{me} loses {plural(count, 'token')} to the warp.")
        me.warp += count


def power_text(rules: Rules, alien: int) -> str:
    """What a power does, with the values in force."""
    return {
        Alien.MACRON: f"Each of your tokens adds {rules.macron_strength} to a total and earns "
        f"{rules.macron_claims} rewards or consolation cards. You send only "
        f"{rules.macron_limit} as the offence or an ally.",
        Alien.VIRUS: "As a main player, multiply your attack card by your own tokens.",
        Alien.ZOMBIE: "Tokens that you lose go back to your bases, not to the warp.",
        Alien.CLONE: "As a main player, you may take back the card that you played.",
        Alien.ANTI_MATTER: "When you are a main player, the lower total wins. Your tokens and "
        "all allies count against their totals.",
        Alien.VOID: "Tokens that you beat as a main player leave the game, down to their "
        f"owner's last {rules.void_floor}.",
        Alien.PACIFIST: "As a main player, your compromise beats any attack.",
        Alien.WARPISH: "As a main player, add all the tokens in the warp to your total.",
        Alien.TRADER: "As a main player, you may swap hands with your opponent before cards "
        "are chosen.",
        Alien.PARASITE: "You may join either side without an invitation.",
    }[Alien(alien)]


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
        me.state.deck.deal(me.hand, me.rules.archive_cards, rule=Rule.MOONS)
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
    return f"{str(place).capitalize()} is {place.moon}. {effect}"
