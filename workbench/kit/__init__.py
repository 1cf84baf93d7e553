"""All that a rule module imports. The names in `__all__` are public; docs/kit.md explains them."""

from workbench.errors import WorkbenchError, suggestion

from .bots import Bot
from .dice import Dice
from .game import Game, Presence, Search, Standing, Start, together
from .lists import NONE, Pile, scratch, scratch_pile
from .narration import (
    ALLOWED,
    Refusal,
    RuleNames,
    award,
    listening,
    narrating,
    plural,
    refuse,
    say,
    used,
    whisper,
    who,
)
from .parameters import PRINTED, RULING, STAND_IN, Group, Parameters, Row, param
from .position import Piece, Position
from .records import Record, array, copy_into, fill, hidden, owner, pile, piles
from .secrets import redeal
from .state import GameState
from .steps import Step, legal_choices, play

__all__ = [
    "ALLOWED",
    "NONE",
    "PRINTED",
    "RULING",
    "STAND_IN",
    "Bot",
    "Dice",
    "Game",
    "GameState",
    "Group",
    "Parameters",
    "Piece",
    "Pile",
    "Position",
    "Presence",
    "Record",
    "Refusal",
    "Row",
    "RuleNames",
    "Search",
    "Standing",
    "Start",
    "Step",
    "WorkbenchError",
    "array",
    "award",
    "copy_into",
    "fill",
    "hidden",
    "legal_choices",
    "listening",
    "narrating",
    "owner",
    "param",
    "pile",
    "piles",
    "play",
    "plural",
    "redeal",
    "refuse",
    "say",
    "scratch",
    "scratch_pile",
    "suggestion",
    "together",
    "used",
    "whisper",
    "who",
]
