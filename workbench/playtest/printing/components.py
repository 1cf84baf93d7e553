"""A game's printable parts, with their art drawn, and which of them a variant changes."""

import collections
import dataclasses
import operator
from collections.abc import Callable, Sequence

from workbench.draw import Board, Cell, Component, Scene
from workbench.draw.palette import CLEAR
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import RuleError
from workbench.gamecode.guard import guarded
from workbench.kit import printed_cards
from workbench.kit.narration import with_names

KINDS = ("card", "tile", "counter", "board")


@dataclasses.dataclass(frozen=True)
class Printable:
    kind: str
    title: str
    copies: int
    corner: str = ""
    text: str = ""
    art: Scene | None = None
    back: Scene | None = None
    color: str = CLEAR
    caption: str = ""

    @property
    def face(self) -> str:
        """All that is printed on it, to compare."""
        drawn = [(x.strokes, x.texts, x.fills) for x in (self.art, self.back) if x]
        return repr((self.title, self.corner, self.caption, self.color, self.text, drawn))


def printables(rules: RuleSet) -> list[Printable]:
    """A game that lists no cards or no board gets them from its card table and its `board`."""
    game = rules.game
    with guarded():
        board = game.board(rules.values) if game.board else Board([])
        listed = game.components(rules.values) if game.components else ()
        parts = [_drawn(part, board) for part in listed if part.copies > 0]
        if game.cards and not game.components:
            cards = printed_cards(operator.attrgetter(game.cards)(rules.values))
            parts += [_drawn(card, board) for card in cards if card.copies > 0]
    if board.cells and not any(part.kind == "board" for part in listed):
        parts.append(Printable("board", "Board", 1, art=Scene(board)))
    if not listed and board.cells:
        parts += _plain_counters(rules.players, board)
    return parts


def _drawn(part: Component, board: Board) -> Printable:
    if part.kind not in KINDS:
        raise RuleError(f'The component "{part.title}" must be one of: {", ".join(KINDS)}.')

    def drawn(art: Callable[[Scene], None] | None) -> Scene | None:
        if art is None and part.kind != "board":
            return None
        scene = Scene(board if part.kind == "board" else one_cell(board))
        if art:
            art(scene)
        return scene

    return Printable(
        part.kind, with_names(part.title), part.copies, with_names(str(part.corner)),
        with_names("\n".join(part.lines)), drawn(part.art), drawn(part.back) if part.back else None,
        part.color, with_names(part.caption),
    )  # fmt: skip


def one_cell(board: Board) -> Board:
    shapes = collections.Counter(cell.shape for cell in board.cells.values())
    return Board([Cell(0, "", 0, 0, shapes.most_common(1)[0][0] if shapes else "square")], 0)


def _plain_counters(players: int, board: Board) -> list[Printable]:
    """Enough for the players to fill the board between them."""
    counters = []
    for player in range(players):
        scene = Scene(one_cell(board))
        scene.piece(scene.at(0), player, str(player + 1), 0.8)
        copies = -(-len(board.cells) // players)
        counters.append(Printable("counter", f"Player {player + 1}", copies, art=scene))
    return counters


def surplus(parts: Sequence[Printable], others: Sequence[Printable]) -> list[Printable]:
    """The copies among `parts` that have no equal among `others`."""
    spare: collections.Counter[str] = collections.Counter()
    for other in others:
        spare[other.face] += other.copies
    left = []
    for part in parts:
        matched = min(part.copies, spare[face := part.face])
        spare[face] -= matched
        if matched < part.copies:
            left.append(dataclasses.replace(part, copies=part.copies - matched))
    return left
