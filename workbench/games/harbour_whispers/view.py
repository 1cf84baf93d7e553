"""The kit's table, with the goal, and without the shared zones that are empty."""

from workbench.draw import Look, Scene
from workbench.kit import table_view

from .parameters import Rules
from .rules import State


def view(state: State, rules: Rules, look: Look) -> Scene:
    scene = table_view(state, rules, look)
    scene.goal = rules.goal
    scene.trays = [x for x in scene.trays if x.cards or x.face_down or x.player is not None]
    return scene
