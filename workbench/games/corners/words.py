"""How the log, the choices and the board speak of the pieces."""

import collections

from workbench.kit import plural, who

from .grid import name_of
from .parameters import COLORS, Effect, Rules
from .state import State


def is_flipped(state: State, rules: Rules) -> bool:
    return rules.scorings[state.scoring_round].flipped


def color_shown(state: State, rules: Rules, square: int) -> str:
    return COLORS[rules.faces[state.target[square]][is_flipped(state, rules)]]


def corner_name(state: State, rules: Rules, square: int) -> str:
    owner, ip = who(state.owner_of[square]), state.ip(rules, square)
    return f"{owner}'s {ip}-IP Corner on {name_of(square)}"


def target_name(state: State, rules: Rules, square: int) -> str:
    target = rules.targets[state.target[square]]
    if is_flipped(state, rules):
        return f"{target.back} Target"
    return f"{target.front} Target ({target.back} back)"


def coverage(state: State, rules: Rules, square: int, facing: int) -> str:
    """The Targets in a cone, as in "covers 2 red, 1 blue"."""
    targets = filter(state.has_target, rules.grid.cones[square][facing])
    counts = collections.Counter(color_shown(state, rules, each) for each in targets)
    listed = ", ".join(f"{counts[color]} {color}" for color in COLORS if counts[color])
    return f"covers {listed or 'no Target'}"


def table_text(prizes: tuple[int, ...]) -> str:
    return "/".join(map(str, prizes))


def card_text(rules: Rules, effect: Effect) -> str:
    tables = (
        f"A colour pays {table_text(rules.vp_tables.card_colors)} VP, "
        f"a region {table_text(rules.vp_tables.card_regions)}."
    )
    return {
        Effect.ROTATE_RIVAL: "Give a rival's Corner a new facing.",
        Effect.MORE_ACTIONS: f"Take {plural(rules.extra_actions, 'further action')} in this turn.",
        Effect.MOVE_OWN: "Put a Corner of yours on any empty square. It keeps its facing.",
        Effect.MOVE_RIVAL: "Put a rival's Corner on any empty square. It keeps its facing.",
        Effect.SWAP_ANY: "Two Corners, whoever owns them, change places. Facings stay put.",
        Effect.PRIVATE_SCORE: f"Rank one colour or region. Only you are paid. {tables}",
        Effect.GENERAL_SCORE: f"Score all colours or all regions, for everyone. {tables}",
    }[effect]
