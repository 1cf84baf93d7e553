"""Moments from bot games of every shipped game, with every kind of decision among them."""

import functools
import random

import workbench as wb
from workbench.engine.conformance import random_variant
from workbench.kit.flow.playing import decision_name

BUSY = {
    "sector-control": {"map_size": 3, "meld_threshold": 12, "vp_goal": 400, "offers": 2},
    "galactic-expansion": {"reserve_tokens": 2, "reserve_settles_home": True},
    "event-system": {"event_deck.Neutral.count": 2},
}
"""Values under which the rarer decisions come up soon."""
LONGEST = 700


@functools.cache
def matches(game, count=3):
    """One at the defaults, one with `BUSY` values, and the rest under random variants of those."""
    default, chance = wb.rules(game), random.Random(1)
    busy = default.tweak(BUSY.get(game, {}))
    variants = [default, busy, *(random_variant(busy, chance) for _ in range(count - 2))]
    played = []
    for seed, rules in enumerate(variants):
        bots = [("heuristic", "random")[(seat + seed) % 2] for seat in range(rules.players)]
        played.append(match := wb.Match(rules, seed, bots))
        while not match.over and match.now.decisions < LONGEST:
            match.play_bot()
    return played


def sampled(moments, each):
    """So many moments of each kind of decision."""
    kinds, chance = {}, random.Random(2)
    for moment in moments:
        kinds.setdefault(decision_name(moment.state), []).append(moment)
    return [it for alike in kinds.values() for it in chance.sample(alike, min(each, len(alike)))]


def moments(game):
    return [it for match in matches(game) for it in match.now.past() if not it.state.over]
