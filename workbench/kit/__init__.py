"""All that a rule module imports. The names in `__all__` are public; docs/kit.md explains them."""

from workbench.errors import WorkbenchError, suggestion

from .bots import Bot, best_of, styled
from .derived.arranging import arrange
from .derived.mirroring import mirror
from .derived.printing import printed_cards
from .derived.view import table_view, zone_tray
from .derived.writing import by_seat, named, once, seated, square_at, take
from .dice import Dice
from .flow.forms import Sealed
from .flow.places import enter
from .flow.playing import asked_about, offers
from .game import Game, Presence, Search, Standing, Start, together
from .lists import NONE, Pile, scratch, scratch_pile
from .narration import (
    ALLOWED,
    Refusal,
    RuleNames,
    Titled,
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
from .parameters import PRINTED, RULING, STAND_IN, Group, Parameters, Row, for_each, param, section
from .parts.cards import PlayingCard
from .parts.figures import Figure, Figures, figures
from .parts.grids import Compass, Grid, Square, hex_grid, square_grid
from .parts.pieces import Pieces, pieces
from .parts.players import Player, Seats
from .parts.ranking import leaders, prize, ranking
from .parts.sites import zone
from .parts.tabletop import Tabletop
from .parts.telling import listed
from .parts.zones import Deck, FaceDown, FaceUp, Hand, Market, Zone
from .position import Count, Piece, PlayerAt, Position
from .records import Record, array, copy_into, fill, hidden, owner, pile, piles
from .rule_counts import measure
from .secrets import redeal
from .signs import several_of
from .state import GameState
from .steps import Step, legal_choices, play

__all__ = [
    "ALLOWED",
    "NONE",
    "PRINTED",
    "RULING",
    "STAND_IN",
    "Bot",
    "Compass",
    "Count",
    "Deck",
    "Dice",
    "FaceDown",
    "FaceUp",
    "Figure",
    "Figures",
    "Game",
    "GameState",
    "Grid",
    "Group",
    "Hand",
    "Market",
    "Parameters",
    "Piece",
    "Pieces",
    "Pile",
    "Player",
    "PlayerAt",
    "PlayingCard",
    "Position",
    "Presence",
    "Record",
    "Refusal",
    "Row",
    "RuleNames",
    "Sealed",
    "Search",
    "Seats",
    "Square",
    "Standing",
    "Start",
    "Step",
    "Tabletop",
    "Titled",
    "WorkbenchError",
    "Zone",
    "arrange",
    "array",
    "asked_about",
    "award",
    "best_of",
    "by_seat",
    "copy_into",
    "enter",
    "figures",
    "fill",
    "for_each",
    "hex_grid",
    "hidden",
    "leaders",
    "legal_choices",
    "listed",
    "listening",
    "measure",
    "mirror",
    "named",
    "narrating",
    "offers",
    "once",
    "owner",
    "param",
    "pieces",
    "pile",
    "piles",
    "play",
    "plural",
    "printed_cards",
    "prize",
    "ranking",
    "redeal",
    "refuse",
    "say",
    "scratch",
    "scratch_pile",
    "seated",
    "section",
    "several_of",
    "square_at",
    "square_grid",
    "styled",
    "suggestion",
    "table_view",
    "take",
    "together",
    "used",
    "whisper",
    "who",
    "zone",
    "zone_tray",
]
