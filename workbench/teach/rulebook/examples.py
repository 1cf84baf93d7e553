"""A rulebook's examples: the engine stages each, plays its moves, draws it and scores it."""

import dataclasses
import math
from collections.abc import Iterator, Sequence
from typing import Literal

import pydantic

from workbench.documents import document
from workbench.documents.document import Block, Run
from workbench.documents.markdown import parse
from workbench.draw import Board, Look, Scene
from workbench.draw.board import Point
from workbench.draw.palette import HIGHLIGHT
from workbench.engine import views
from workbench.engine.play import history
from workbench.engine.rulesets.registry import data_folder
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import IllegalChoiceError, WorkbenchError, suggestion
from workbench.files.formats import Format, read_document, reading
from workbench.files.validation import FileTable, validated
from workbench.kit import Game, who
from workbench.kit.narration import with_names

from ..stage import ChoiceScript, Stage, Staged, step_of
from ..templates import fill

EXAMPLES = Format("set of examples")
_ON_TOP = 9


class WorkedExample(Stage):
    """docs/teaching.md explains each key."""

    caption: str = ""
    play: ChoiceScript = ()
    refused: tuple[str, ...] = ()
    show: tuple[Literal["before", "board", "log", "standing", "facts", "trays"], ...] = ("board",)
    player: int | None = None
    crop: tuple[str, str] | None = None
    mark: tuple[str, ...] = ()


class _File(FileTable):
    examples: dict[str, WorkedExample] = pydantic.Field(default_factory=dict)


def examples_of(game: Game) -> dict[str, WorkedExample]:
    folder = data_folder(game)
    if folder is None or not (path := folder / "examples.toml").is_file():
        return {}
    with reading(path):
        data = read_document(path, EXAMPLES)
        data.pop("game", None)  # In a copy of a game, it may still name the original.
        return validated(_File, data).examples


def worked(name: str, example: WorkedExample, rules: RuleSet) -> list[Block]:
    staged = Staged(example, rules)
    match = staged.match
    if not 1 <= (player := example.player or match.player) <= match.rules.players:
        raise WorkbenchError(f"There is no player {player}.")
    with step_of("its moves"):
        for entry in example.play:
            staged.play(entry)
    blocks = parse(fill(example.caption, staged.names(player)))
    scene = match.scene(Look(staged.layer))
    players = [player - 1] if example.player else range(match.rules.players)
    for part in example.show:
        if part == "before":
            earlier = views.scene(staged.rules, staged.start.state, Look(staged.layer))
            blocks.append(_figure(f"{name}-before", "Before", earlier, example))
        elif part == "board":
            blocks.append(_figure(name, "After" * ("before" in example.show), scene, example))
        elif part == "standing":
            blocks += _standing(staged, players)
        elif part == "log":
            blocks += _log(staged)
        else:
            blocks += _facts(scene, players) if part == "facts" else _trays(scene, players)
    return [*blocks, *(_refusal(staged, choice) for choice in example.refused)]


def _figure(name: str, caption: str, scene: Scene, example: WorkedExample) -> Block:
    scene = dataclasses.replace(scene, strokes=list(scene.strokes), hover={})
    cells = {cell.name: cell for cell in scene.board.cells.values()}
    for wanted in (*example.mark, *(example.crop or ())):
        if wanted not in cells:
            raise WorkbenchError(f'No cell is named "{wanted}". {suggestion(wanted, cells)}')
    for marked in example.mark:
        scene.ring(cells[marked].index, HIGHLIGHT, 3, _ON_TOP)
    if example.crop:
        scene = cropped(scene, *((cells[x].x, cells[x].y) for x in example.crop))
    return Block("figure", ((Run(caption),),), marker=name, scene=scene)


def cropped(scene: Scene, corner: Point, opposite: Point) -> Scene:
    """The cells whose centres lie in a rectangle, and what is drawn on them."""
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(corner, opposite))
    slack = 0.01 if scene.board.ruled else 0.51
    board = Board(
        (
            cell for cell in scene.board.cells.values()
            if left - slack <= cell.x <= right + slack and top - 0.01 <= cell.y <= bottom + 0.01
        ),
        scene.board.margin, scene.board.ruled,
    )  # fmt: skip
    board.headings = scene.board.headings
    left, top, right, bottom = board.bounds

    def nearest(point: Point) -> Point:
        return min(max(point[0], left), right), min(max(point[1], top), bottom)

    def on_kept_cell(point: Point) -> bool:
        """The edge of a board of hexes is ragged, so its bounds take in parts of other cells."""
        if board.ruled or nearest(point) != point:
            return nearest(point) == point
        cell = min(scene.board.cells.values(), key=lambda cell: math.dist((cell.x, cell.y), point))
        return cell.index in board.cells

    def shows(points: Sequence[Point], filled: bool) -> bool:
        xs, ys = zip(*points)
        middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        if filled and max(xs) - min(xs) < 1.5:
            return on_kept_cell(middle)
        gap = board.margin - 0.01
        across = min(xs) < right - gap and max(xs) > left + gap
        return bool(across and min(ys) < bottom - gap and max(ys) > top + gap)

    strokes = [
        dataclasses.replace(stroke, points=tuple(map(nearest, stroke.points)))
        for stroke in scene.strokes
        if stroke.points and shows(stroke.points, bool(stroke.fill))
    ]
    texts = [text for text in scene.texts if on_kept_cell(text.at)]
    return dataclasses.replace(scene, board=board, strokes=strokes, texts=texts)


def _line(rule: str, text: str) -> Block:
    if not rule:
        return document.item(with_names(text), level=1)
    return document.item(with_names(text) + " ", Run(f"({rule})", italic=True), level=1)


def _standing(staged: Staged, players: Sequence[int]) -> Iterator[Block]:
    game = staged.rules.game
    title = game.standing.title if game.standing else game.score_title
    standings = views.standing(staged.rules, staged.match.state)
    for player in players:
        value, events = standings[player]
        yield document.item(f"{with_names(who(player))}, {title}: ", Run(str(value), bold=True))
        yield from (_line(event.rule, history.told(event)) for event in events)


def _log(staged: Staged) -> Iterator[Block]:
    for move in history.moves(staged.since_start()):
        mover = "" if move.player is None else f"{who(move.player)}: "
        yield document.item(with_names(mover + move.title()))
        yield from (_line(rule, text) for rule, text in move.lines())


def _facts(scene: Scene, players: Sequence[int]) -> list[Block]:
    rows = ([fact.title, *(str(fact.values[n]) for n in players)] for fact in scene.facts)
    head = ["", *(with_names(who(player)) for player in players)]
    return document.table(head, ([with_names(cell) for cell in row] for row in rows))


def _trays(scene: Scene, players: Sequence[int]) -> Iterator[Block]:
    for tray in scene.trays:
        if tray.cards and (tray.player is None or tray.player in players):
            cards = (f"{c.title} ({c.corner})" if c.corner else c.title for c in tray.cards)
            yield document.item(with_names(f"{tray.title}: {', '.join(cards)}"))


def _refusal(staged: Staged, choice: str) -> Block:
    try:
        staged.play(choice)
    except IllegalChoiceError as error:
        if not error.rule:
            raise
        return document.item(f"{error} ", Run(f"({error.rule})", italic=True))
    raise WorkbenchError(f'"{staged.name_of(choice)}" is meant to be refused, but is legal.')
