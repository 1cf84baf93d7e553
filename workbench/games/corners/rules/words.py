"""How the log, the choices and the board speak of the pieces."""

from workbench.kit import *

from .parameters import COLORS, Effect, Prizes, Rules
from .scoring import color_shown, is_flipped
from .state import Contender, Space

MORE_ACTIONS = ("One More Action", *(f"{x} More Actions" for x in ("Two", "Three", "Four", "Five")))


def corner_name(corner: Space) -> str:
    return f"{corner.owner}'s {corner.ip}-IP Corner on {corner}"


def target_name(square: Space) -> str:
    if is_flipped(square.rules, square.state.scoring_round):
        return f"{square.target.back} Target"
    return f"{square.target.front} Target ({square.target.back} back)"


def coverage(square: Space, facing: Compass) -> str:
    """The Targets in a cone, as in "covers 2 red, 1 blue"."""
    shown = [color_shown(x, square.state.scoring_round) for x in square.targets_in(facing)]
    counts = ", ".join(f"{shown.count(color)} {color}" for color in COLORS if color in shown)
    return f"covers {counts or 'no Target'}"


def report(corner: Space, deed: str) -> str:
    return f"{corner_name(corner)} {deed}, and {coverage(corner, corner.facing)}."


def table_text(prizes: Prizes) -> str:
    return "/".join(map(str, prizes))


def payout(vps: list[int], players: list[Contender]) -> str:
    """As in "16 VP to Ann and 0 VP to Bob"."""
    return listed(f"{vp} VP to {me}" for vp, me in zip(vps, players))


def card_title(rules: Rules, name: str, effect: Effect) -> str:
    """A name that counts the actions follows the value."""
    counts = effect == "more-actions" and name in MORE_ACTIONS
    return MORE_ACTIONS[rules.extra_actions - 1] if counts else name


def card_text(rules: Rules, effect: Effect) -> str:
    colour, region = map(table_text, (rules.vp_tables.card_colors, rules.vp_tables.card_regions))
    tables = f"\nColour: {colour} VP\nRegion: {region} VP"
    return {
        "rotate-rival": "Give a rival's Corner a new facing.",
        "more-actions": f"Take {plural(rules.extra_actions, 'further action')} in this turn.",
        "move-own": "Put a Corner of yours on any empty square. It keeps its facing.",
        "move-rival": "Put a rival's Corner on any empty square. It keeps its facing.",
        "swap-any": "They change places, whoever owns them. Facings stay put.",
        "private-score": f"Rank one colour or region. Only you are paid.{tables}",
        "general-score": f"Score all colours or all regions, for everyone.{tables}",
    }[effect]
