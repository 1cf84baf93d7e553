"""Staging and reading a game of cards, as its players can."""

import workbench as wb
from workbench.draw import Look
from workbench.engine.play import history
from workbench.files.positions import position_from_dict


def staged(rules, seed=0, **position):
    return wb.Match(rules, seed, position=position_from_dict(rules, position))


def tray(match, title, viewer=None):
    """The names of the cards that a player, from 1, sees there, and how many more it holds."""
    trays = match.scene(Look(viewers=None if viewer is None else [viewer - 1])).trays
    found = next(tray for tray in trays if match.named(tray.title) == title)
    return [card.title for card in found.cards], found.face_down


def log_of(match, viewer):
    """All that a player, from 1, reads in the log."""
    lines = []
    for move in history.moves(match.now.past()):
        lines += [move.title([viewer - 1]), *(text for _, text in move.lines([viewer - 1]))]
    return match.named("\n".join(lines))
