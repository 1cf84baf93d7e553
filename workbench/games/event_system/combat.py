"""Attacks, losses, what they pay, and the end of the battle. Fleets and vessels share all of it."""

from workbench.kit import (
    ALLOWED,
    NONE,
    Refusal,
    award,
    plural,
    refuse,
    say,
    scratch_pile,
    who,
)

from .hexes import DISTANCE, NEIGHBOURS, hex_name
from .parameters import MAX_DICE, MAX_STAR_DICE, PLAYERS, Rules
from .state import THIRD_FORCE, Rule, State, Unit, opponent

NATURE = NONE
"""As the side that destroys a unit: meteors, or a black hole."""
MOST_DICE = MAX_DICE + MAX_STAR_DICE


def engaged(state: State, side: int, hex: int) -> bool:
    """Whether a unit of this side would be beside an enemy on this hex."""
    return any(
        state.has_unit(beside) and state.unit_on(beside).side != side for beside in NEIGHBOURS[hex]
    )


def attack_refusal(state: State, rules: Rules, unit: Unit, origin: int, target: int) -> Refusal:
    """Why a unit that stands on `origin`, or moves there, cannot attack the hex `target`."""
    distance, values = DISTANCE[origin][target], unit.values(rules)
    if distance == 1:
        if values.dice_1 == 0:
            return refuse(Rule.CLOSE, f"A {values.name} has no dice for close combat.")
        return ALLOWED
    if values.dice_at(distance) == 0:
        return refuse(
            Rule.RANGED, f"It is {distance} hexes away, and a {values.name} has no dice that far."
        )
    if engaged(state, unit.side, origin):
        return refuse(Rule.RANGED, "A unit beside an enemy cannot fire at range.")
    if not state.sees(origin, target, unit.hex):
        return refuse(
            Rule.SIGHT, f"A unit or a black hole hides {hex_name(target)} from {hex_name(origin)}."
        )
    return ALLOWED


def attack(state: State, rules: Rules, attacker: Unit, defender: Unit, extra_dice: int = 0) -> None:
    distance = DISTANCE[attacker.hex][defender.hex]
    dice = attacker.values(rules).dice_at(distance) + extra_dice
    attacker.fired_at = defender.hex
    if distance > 1:
        say(Rule.RANGED, _attacks(rules, attacker, f"fires from {distance} hexes at", defender))
        strike(state, rules, attacker.side, defender, dice)
        return
    say(Rule.CLOSE, _attacks(rules, attacker, "attacks", defender))
    strike(state, rules, attacker.side, defender, dice)
    answer = defender.values(rules).dice_1
    if rules.strike_back and defender.hex != NONE and answer > 0:
        say(Rule.STRIKE_BACK, _attacks(rules, defender, "strikes back at", attacker))
        strike(state, rules, defender.side, attacker, answer)


def _attacks(rules: Rules, attacker: Unit, verb: str, defender: Unit) -> str:
    return f"{attacker.title(rules)} {verb} {defender.title(rules)}."


def roller(state: State, side: int, victim: Unit) -> int:
    """Who rolls a side's dice. For the Third Force and for meteors it is the victim's opponent."""
    if side not in (THIRD_FORCE, NATURE):
        return side
    return state.active if victim.side == THIRD_FORCE else opponent(victim.side)


def strike(state: State, rules: Rules, side: int, victim: Unit, dice: int) -> None:
    """Roll dice against a unit. Each hit removes one hull."""
    rolls, hits = scratch_pile(MOST_DICE), 0
    for _ in range(dice):
        rolls.add(state.dice.roll(rules.combat_die))
        hits += rolls.top >= rules.hit_on
    victim.damage += min(hits, victim.hull(rules))
    say(
        Rule.HITS,
        f"{who(roller(state, side, victim))} rolls {', '.join(map(str, rolls))}: "
        f"{plural(hits, 'hit')}. {victim.title(rules)} has {victim.hull(rules)} hull left.",
    )
    if victim.hull(rules) == 0:
        destroy(state, rules, side, victim)


def destroy(state: State, rules: Rules, killer: int, victim: Unit) -> None:
    if victim.side == THIRD_FORCE:
        pay_for_vessel(state, rules, killer, victim)
    else:
        pay_for_unit(state, rules, killer, victim)
    state.remove_unit(victim)


def pay_for_unit(state: State, rules: Rules, killer: int, victim: Unit) -> None:
    """Whatever destroys a player's unit, the opponent scores it."""
    scorer, vp = opponent(victim.side), victim.values(rules).vp
    if killer == THIRD_FORCE:
        state.vp[scorer] += award(Rule.KILL_BY_VESSEL, vp, _scores_for(rules, victim))
    elif killer == NATURE:
        state.vp[scorer] += award(Rule.KILL_BY_NATURE, vp, _scores_for(rules, victim))
    else:
        state.vp[scorer] += award(Rule.KILL, vp, _scores_for(rules, victim))


def _scores_for(rules: Rules, victim: Unit) -> str:
    return f"to {who(opponent(victim.side))}: {victim.title(rules)} is destroyed"


def pay_for_vessel(state: State, rules: Rules, killer: int, vessel: Unit) -> None:
    """A vessel pays stars and no VP, and pays nobody if a natural event destroys it."""
    if killer == NATURE:
        say(Rule.BOUNTY, f"{vessel.title(rules)} is destroyed, and pays nobody.")
    else:
        stars = rules.event_deck[vessel.card].stars
        state.stars[killer] += stars
        say(
            Rule.BOUNTY,
            f"{vessel.title(rules)} is destroyed. {who(killer)} gains {plural(stars, 'star')}.",
        )
    state.in_play.remove(vessel.card)
    if rules.tf_returns:
        state.discards.add(vessel.card)
    else:
        state.removed.add(vessel.card)


def battle_is_decided(state: State, rules: Rules) -> bool:
    """A fleet that is wiped out can score no more by fighting, so that also ends the battle."""
    return any(
        state.vp[player] >= rules.vp_goal or len(state.forces[player]) == 0
        for player in range(PLAYERS)
    )


def end_battle(state: State) -> None:
    """However the battle ends, the higher VP wins."""
    if state.vp[0] == state.vp[1]:
        say(Rule.VICTORY, f"The battle ends level, at {state.vp[0]} VP each.")
        state.end_in_draw()
        return
    winner = 0 if state.vp[0] > state.vp[1] else 1
    say(
        Rule.VICTORY,
        f"{who(winner)} wins by {state.vp[winner]} VP to {state.vp[opponent(winner)]}.",
    )
    state.win(winner)
