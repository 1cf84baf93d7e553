"""The heatmaps, each with hover text that shows its arithmetic."""

import functools
from collections.abc import Callable

from workbench.draw import HEAT, Scene, heat, tint
from workbench.kit import plural, who

from .art import SIDE_COLORS
from .hexes import DISTANCE, hex_name
from .measures import event_prospects, next_draw, threats
from .parameters import PLAYERS, Rules
from .state import BLACK_HOLE, THIRD_FORCE, State

Painter = Callable[[Scene, State, Rules], None]
PALER = 0.75
"""Keeps the strongest fill paler than the pieces, and the numbers on it legible."""
MOST_LINES = 8
"""Of arithmetic in one hover text."""


def painters(rules: Rules) -> dict[str, Painter]:
    found: dict[str, Painter] = {"Threat to the side to move": paint_threat_now}
    if rules.events:
        found["Chance of an event"] = paint_event_chance
    for player in range(PLAYERS):
        found[f"Threat to player {player + 1}"] = functools.partial(paint_threat, player=player)
    for player in range(PLAYERS):
        found[f"Sight of player {player + 1}"] = functools.partial(paint_sight, side=player)
    if rules.events:
        found["Sight of the Third Force"] = functools.partial(paint_sight, side=THIRD_FORCE)
    return found | {"Map only": lambda scene, state, rules: None}


def layers(rules: Rules) -> list[str]:
    return list(painters(rules))


def paint(scene: Scene, state: State, rules: Rules, layer: str) -> None:
    painters(rules).get(layer, paint_threat_now)(scene, state, rules)


def _paint_cell(
    scene: Scene, state: State, hex: int, fill: str, figure: str, lines: list[str]
) -> None:
    scene.fills[hex] = fill
    if len(lines) > MOST_LINES + 1:
        lines = [*lines[:MOST_LINES], f"and {len(lines) - MOST_LINES} more"]
    scene.hover[hex] += lines
    if not state.has_unit(hex):
        scene.write(scene.at(hex, 0, 0.1), figure, 0.3)


def _bent(share: float, color: str) -> str:
    """A fill for values that crowd the top of their scale, where it spreads them out."""
    return heat(share**3 * PALER, 1, color)


def paint_threat_now(scene: Scene, state: State, rules: Rules) -> None:
    paint_threat(scene, state, rules, state.active)


def paint_threat(scene: Scene, state: State, rules: Rules, player: int) -> None:
    found = threats(state, rules, player)
    totals = {hex: sum(shot.dice for shot in shots) for hex, shots in found.items()}
    highest = max(totals.values(), default=0)
    for hex, shots in found.items():
        dice = totals[hex]
        lines = [
            f"Threat to {who(player)}: up to {plural(dice, 'die', 'dice')} × "
            f"{rules.hit_chance:.0%} = {dice * rules.hit_chance:.1f} hits",
            *(
                f"+{shot.dice} {shot.unit.title(rules)}, from {hex_name(shot.origin)} "
                f"at range {DISTANCE[shot.origin][hex]}"
                for shot in shots
            ),
        ]
        _paint_cell(scene, state, hex, heat(dice / highest * PALER, 1), str(dice), lines)
    meaning = f"Dice that could be rolled against {who(player)} next turn"
    scene.legend.append((tint(HEAT, PALER), meaning))


def paint_event_chance(scene: Scene, state: State, rules: Rules) -> None:
    cards, rolls = next_draw(state).total(), rules.row_die * rules.hex_die
    found = {hex: ways for hex, ways in event_prospects(state, rules).items() if ways}
    chances = {
        hex: sum(way.copies * way.rolls for way in ways) / (cards * rolls)
        for hex, ways in found.items()
    }
    highest = max(chances.values(), default=0)
    for hex, ways in found.items():
        lines = [
            f"Chance that the next card strikes or lands here: {chances[hex]:.2%}",
            *(
                f"{rules.event_deck[way.card].name}: {way.copies}/{cards} cards × "
                f"{way.rolls:.3g}/{rolls} rolls = {way.copies * way.rolls / (cards * rolls):.2%}"
                for way in ways
            ),
        ]
        figure = f"{100 * chances[hex]:.1f}"
        _paint_cell(scene, state, hex, _bent(chances[hex] / highest, HEAT), figure, lines)
    meaning = f"Chance in % that the next card strikes or lands here, up to {highest:.1%}"
    scene.legend.append((tint(HEAT, PALER), meaning))


def paint_sight(scene: Scene, state: State, rules: Rules, side: int) -> None:
    units = {unit.hex: unit.name(rules) for unit in state.force(side)}
    owner = "the Third Force" if side == THIRD_FORCE else who(side)
    for hex in rules.hexes:
        if hex in units or state.contents[hex] == BLACK_HOLE:
            continue
        blind = [name for start, name in units.items() if not state.sees(start, hex)]
        seeing = len(units) - len(blind)
        lines = [f"Seen by {seeing} of the {plural(len(units), 'unit')} of {owner}"]
        lines += [f"Hidden from {name}" for name in blind]
        fill = _bent(seeing / max(1, len(units)), SIDE_COLORS[side])
        _paint_cell(scene, state, hex, fill, str(seeing), lines)
    scene.legend.append((tint(SIDE_COLORS[side], PALER), f"How many units of {owner} see the hex"))
