"""Who may use which power, and the attack totals and losses that powers bend.

Clone, Pacifist, Trader and Parasite act at one step each, and are written there.
"""

from workbench.kit import NONE, award, plural, say, who

from .names import Alien, Rule
from .parameters import Rules
from .state import State


def power_of(state: State, rules: Rules, player: int) -> int:
    """The power that a player may use now, or NONE. A power in use is never a secret."""
    if state.races[player].established and state.home_bases(player) >= rules.power_bases:
        return state.aliens[player]
    return NONE


def uses(state: State, rules: Rules, player: int, alien: Alien) -> bool:
    return state.aliens[player] == alien and power_of(state, rules, player) == alien


def lowest_wins(state: State, rules: Rules) -> bool:
    """Whether Anti-Matter is a main player."""
    return uses(state, rules, state.active, Alien.ANTI_MATTER) or uses(
        state, rules, state.defender, Alien.ANTI_MATTER
    )


def attack_total(state: State, rules: Rules, player: int, value: int) -> int:
    """A main player's total with an attack of this value."""
    tokens = state.tokens_at_stake(player)
    if uses(state, rules, player, Alien.VIRUS):
        total = award(Rule.VIRUS, value * tokens, f"for {value} × {plural(tokens, 'token')}")
    else:
        total = award(Rule.TOTALS, value, "for the card")
        if uses(state, rules, player, Alien.ANTI_MATTER):
            total += award(Rule.ANTI_MATTER, -tokens, f"for the tokens of {who(player)}")
        else:
            total += token_strength(state, rules, player, tokens, 1)
    sign = -1 if lowest_wins(state, rules) else 1
    for ally in range(state.players):
        if ally != player and state.races[ally].side == state.races[player].side:
            total += token_strength(state, rules, ally, len(state.races[ally].cone), sign)
    if uses(state, rules, player, Alien.WARPISH):
        total += award(Rule.WARPISH, tokens_in_warp(state), "for the tokens in the warp")
    if rules.lucre_adds:
        total += award(Rule.TOTALS, state.races[player].lucre, "for lucre")
    return total


def token_strength(state: State, rules: Rules, player: int, tokens: int, sign: int) -> int:
    if uses(state, rules, player, Alien.MACRON):
        return award(
            Rule.MACRON,
            sign * tokens * rules.macron_strength,
            f"for the tokens of {who(player)}, at {rules.macron_strength} each",
        )
    return award(Rule.TOTALS, sign * tokens, f"for the tokens of {who(player)}")


def tokens_in_warp(state: State) -> int:
    return sum(state.races[player].warp for player in range(state.players))


def claims(state: State, rules: Rules, player: int) -> int:
    """The rewards or consolation cards that a player's tokens in the challenge are worth."""
    each = rules.macron_claims if uses(state, rules, player, Alien.MACRON) else 1
    return each * state.tokens_at_stake(player)


def lose_tokens(state: State, rules: Rules, player: int, count: int, victor: int = NONE) -> None:
    """Send lost tokens on their way. Call it before lifting them, which may cost a power."""
    race = state.races[player]
    if victor != NONE and uses(state, rules, victor, Alien.VOID):
        in_play = rules.tokens_each - race.reserve - race.gone
        voided = max(0, min(count, in_play - rules.void_floor))
        if voided > 0:
            say(Rule.VOID, f"{who(player)} loses {plural(voided, 'token')} for good.")
        race.gone += voided
        count -= voided
    if count == 0:
        return
    if uses(state, rules, player, Alien.ZOMBIE):
        say(Rule.ZOMBIE, f"{who(player)} keeps {plural(count, 'token')} out of the warp.")
        race.returning += count
    else:
        say(Rule.LOSSES, f"{who(player)} loses {plural(count, 'token')} to the warp.")
        race.warp += count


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
