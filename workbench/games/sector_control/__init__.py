"""Sector Control, a Warpspawn game of space conquest."""

from workbench.kit import Game, GameState

from .parameters import Rules

GAME = Game(
    "sector-control", Rules, GameState, lambda state, rules: state.end_in_draw(),
    title="Sector Control", data="sector-control", cards="cards",
)  # fmt: skip
