"""The kit's table, with the water as a heatmap, and how near the game is to either end."""

from workbench.draw import Look, Scene
from workbench.kit import plural, table_view

from .parameters import Rules
from .rules import State

WATER = "#56b4e9"


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = table_view(state, rules, look)
    depths = {district.cell: district.water for district in state.board if not district.drowned}
    scene.heatmap(depths, f"A district drowns at {rules.depth}", WATER, full=rules.depth, label="")
    storms, limit = plural(len(state.storms), "storm"), plural(rules.most_drowned, "district")
    scene.status = f"{storms} to come · The town is lost with {limit} drowned"
    return scene
