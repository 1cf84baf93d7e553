"""The settings and the Run button that the report, the sweep and tuning have alike."""

import htpy as h

from workbench.engine.bots.seats import bot_names
from workbench.kit import Game

from ..widgets.elements import action, field, picker

SEED = 1
DONE = h.span(".wb-finished")["Done."]


def bots_picker(label: str, game: Game, chosen: str) -> h.Node:
    names = bot_names(game)
    return picker(label, zip(names, names), chosen, "set", "bots")


def scheduler_field(label: str, address: str) -> h.Node:
    hint = "this machine, or a Dask address"
    return field(
        address, "set", "scheduler", style="width:200px", aria_label=label, placeholder=hint
    )


def run_button(verb: str, running: bool) -> h.Node:
    label, call = ("Cancel", "cancel") if running else (verb, "start")
    return action(label, call, style="font-weight:600")
