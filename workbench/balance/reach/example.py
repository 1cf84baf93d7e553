"""A game in which the bots meet a tweak."""

import threading

from workbench.errors import WorkbenchError, suggestion

from .. import moments
from ..simulation import Simulation
from .tried import Tried, Use


def tried_game(
    tried: Tried, sides: tuple[Simulation, Simulation], titles: tuple[str, str], name: str | None,
    cancel: threading.Event | None,
) -> moments.Shown:  # fmt: skip
    """One that goes differently, or one that meets the card or rule of this name."""
    place, number = 1, tried.reach.changed.number
    telling, lacking = moments.parting_from(sides[0].rules), "No game went differently."
    caption = f"From here on, this game goes otherwise than under {titles[0]}."
    if name is not None:
        use = _use_named(tried, name)
        place = int(use.hits[1].number is not None)
        number, card = use.hits[place].number, use.concern.kind == "card"
        telling = moments.playing(use.name) if card else moments.citing(*use.concern.names)
        lacking = f"The bots met {use.title} in no game."
        caption = f"Under {titles[place]}, the bots {use.verb} {use.title} here."
    if number is None:
        raise WorkbenchError(lacking)
    side = sides[place]
    match = moments.played(side.rules, side.seed, side.bots, number, cancel)
    match.go_to(moments.opening(match, telling))
    return moments.Shown(match, caption)


def _use_named(tried: Tried, name: str) -> Use:
    uses = {x: it for it in tried.uses for x in it.concern.names}
    uses |= {x.name: x for x in tried.uses}
    if name not in uses:
        hint = suggestion(str(name), uses)
        raise WorkbenchError(f'The changes concern no card or rule "{name}". {hint}'.strip())
    return uses[name]
