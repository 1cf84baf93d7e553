"""The kit's table, with the night, and what each player's table is worth so far."""

from dataclasses import replace

from workbench.draw import Fact, Look, Scene
from workbench.kit import listening, table_view

from .parameters import Rules
from .rules import State, lanterns, night_points, sweetness


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = table_view(state, rules, look)
    scene.status = f"Night {state.night} of {rules.nights}"
    scene.trays = [replace(x, lay="deck") if x.title == "Cleared away" else x for x in scene.trays]
    with listening():
        tonight = [night_points(state, rules, me) for me in state.seats]
    scene.facts += [
        Fact("Tonight", tonight, "What the table would pay if the night ended now."),
        Fact("Lanterns", [lanterns(me) for me in state.seats]),
        Fact("Desserts", [sweetness(me) for me in state.seats]),
    ]
    return scene
