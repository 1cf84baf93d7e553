"""What a view returns: the board with its heat and pieces, and the facts and cards beside it.

A scene is plain data, so one view serves the live figure, the rulebook and the printed kit.
"""

import dataclasses
import math
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, Concatenate, ParamSpec

from .board import Board, Cell, Point, outline, toward
from .palette import (
    CLEAR,
    GREY,
    HEAT,
    INK,
    PLAYER_COLORS,
    PLAYER_SHAPES,
    PLAYER_SIGNS,
    heat,
    ink_on,
    tint,
)

P = ParamSpec("P")
_DEEPEST = 0.8
"""A heatmap's strongest fill is paler than the pieces, and the numbers on it stay legible."""
_LEGIBLE = 12 / 420
"""The smallest text, as a share of the board's side."""
_CLUSTERS = {1: (0, 0.58), 2: (0.23, 0.43), 3: (0.26, 0.4), 4: (0.28, 0.36), 5: (0.31, 0.33)}
_CROWD = (0.33, 0.3)
"""For so many players on a cell: how far out their pieces stand, and their size."""


@dataclasses.dataclass(frozen=True)
class Look:
    """Which heatmap to draw, and for whom. `viewers` of None means that all hands are open."""

    layer: str = ""
    viewers: Collection[int] | None = None

    def shows(self, player: int) -> bool:
        """Whether to show what only this player knows."""
        return self.viewers is None or player in self.viewers


@dataclasses.dataclass(frozen=True)
class Stroke:
    """A line through points, closed and filled if it has a fill. Higher levels lie on top."""

    points: tuple[Point, ...]
    color: str = INK
    width: float = 1
    fill: str | None = None
    dashed: bool = False
    level: int = 1


@dataclasses.dataclass(frozen=True)
class Text:
    """Words centred on a point, `size` cells tall, above all strokes."""

    at: Point
    text: str
    size: float = 0.3
    color: str = INK


@dataclasses.dataclass(frozen=True)
class Fact:
    """A figure for each player. A tweak shows each fact before and after.

    One with a `group`, such as "Bonuses", is folded away under that word.
    """

    title: str
    values: Sequence[int | str]
    help: str = ""
    group: str = ""


@dataclasses.dataclass(frozen=True)
class Card:
    """A card's face: `corner` and `kind` on a band of its `color`, then `title` and `help`.

    A click on it plays the choice whose label or `card` is `key`. It stands for a stack
    of so many `copies`.
    """

    title: str
    corner: str = ""
    help: str = ""
    color: str = CLEAR
    key: str = ""
    kind: str = ""
    copies: int = 1


@dataclasses.dataclass(frozen=True)
class Tray:
    """A row of cards, such as a hand. `face_down` more are shown as backs."""

    title: str
    cards: Sequence[Card] = ()
    face_down: int = 0
    player: int | None = None
    lay: str = ""
    """If it is one, "hand" or "deck". Others' hands and all decks may be shown folded."""


@dataclasses.dataclass
class Scene:
    """Build one in a view. All its texts are plain text, and may hold `who(player)`."""

    board: Board
    status: str = ""
    fills: dict[int, str] = dataclasses.field(default_factory=dict)
    hover: dict[int, list[str]] = dataclasses.field(default_factory=lambda: defaultdict(list))
    legend: list[tuple[str, str]] = dataclasses.field(default_factory=list)
    """Pairs of a colour and its meaning."""
    strokes: list[Stroke] = dataclasses.field(default_factory=list)
    texts: list[Text] = dataclasses.field(default_factory=list)
    facts: list[Fact] = dataclasses.field(default_factory=list)
    trays: list[Tray] = dataclasses.field(default_factory=list)
    goal: int = 0
    """The score that wins, if there is one."""

    def at(self, cell: int, dx: float = 0, dy: float = 0) -> Point:
        """A point near the centre of a cell."""
        return self.board[cell].x + dx, self.board[cell].y + dy

    @property
    def legible(self) -> float:
        """The size of the smallest text that can be read on this board at the table."""
        left, top, right, bottom = self.board.bounds
        return _LEGIBLE * (max(right - left, bottom - top) + 0.5 * self.board.ruled)

    def write(self, at: Point, text: str, size: float = 0.3, color: str = INK) -> None:
        self.texts.append(Text(at, text, size, color))

    def line(
        self,
        points: Sequence[Point],
        color: str = INK,
        width: float = 1,
        dashed: bool = False,
        level: int = 1,
    ) -> None:
        self.strokes.append(Stroke(tuple(points), color, width, None, dashed, level))

    def polygon(self, points: Iterable[Point], color: str, level: int = 2) -> None:
        """A solid shape with these corners."""
        self.strokes.append(Stroke(tuple(points), color, 1, color, level=level))

    def token(
        self,
        at: Point,
        shape: str,
        color: str,
        text: str = "",
        size: float = 0.7,
        angle: float = 0,
        level: int = 2,
        rim: str = "",
        text_size: float = 0,
    ) -> None:
        """A solid shape with a short text on it, which by default is sized to fit."""
        rim = rim or ink_on(color) + "99"
        self.strokes.append(Stroke(outline(shape, at, size, angle), rim, 1, color, level=level))
        if text:
            snug, most = size * min(0.6, 1.25 / len(text)), size * min(0.85, 1.6 / len(text))
            self.write(at, text, text_size or max(snug, min(most, self.legible)), ink_on(color))

    def piece(self, at: Point, player: int, text: str = "", size: float = 0.7) -> None:
        """A token in a player's own colour and shape."""
        shape = PLAYER_SHAPES[player]
        size *= {"square": 0.88, "hexagon": 0.92, "circle": 1}.get(shape, 1.15)
        self.token(at, shape, PLAYER_COLORS[player], text, size)

    def pieces(self, at: Point, counts: Mapping[Any, int], room: float = 1) -> None:
        """A numbered piece for each player who has any, in a cluster about `room` across."""
        present = [player for player, count in counts.items() if count]
        radius, size = _CLUSTERS.get(len(present), _CROWD)
        for place, player in enumerate(present):
            spot = toward(at, radius * room, 360 * (place - 0.5) / len(present))
            self.piece(spot, player, str(counts[player]), size * room)

    def shade(self, cells: Iterable[int], fill: str, meaning: str) -> None:
        """Fill some cells alike, and say in the legend what that means."""
        self.fills |= dict.fromkeys(cells, fill)
        self.legend.append((fill, meaning))

    def heatmap(
        self,
        values: Mapping[int, float],
        meaning: str,
        color: str = HEAT,
        *,
        full: float = 0,
        curve: float = 1,
        label: str = "{}",
    ) -> None:
        """Fill cells by their values, and write each value where no piece has been drawn.

        The colour is deepest at `full`, or at the highest value if that is more, and `{}` in the
        legend's `meaning` stands for that number. A `curve` above 1 spreads out the high values.
        """
        top = max([full, *values.values()])
        self.fills |= {cell: _fill(value, top, color, curve) for cell, value in values.items()}
        self._label({cell: label.format(value) for cell, value in values.items()})
        meaning = meaning.replace("{}", (label or "{}").format(top))
        self.legend.insert(0, (tint(color, _DEEPEST), meaning))

    def leader_map(
        self,
        values: Mapping[Any, Mapping[int, float]],
        meaning: str,
        colors: Sequence[str] = PLAYER_COLORS,
        *,
        full: float = 0,
        curve: float = 1,
        label: str = "{}",
    ) -> None:
        """A `heatmap` of each player's values, in the colour and sign of whoever has the most."""
        top = max([full, *(value for own in values.values() for value in own.values())])
        labels = {}
        for cell in self.board.cells:
            here = {player: own.get(cell, 0) for player, own in values.items()}
            if (most := max(here.values(), default=0)) > 0:
                leader, *tied = (player for player in here if here[player] == most)
                color, sign = (GREY, "=") if tied else (colors[leader], PLAYER_SIGNS[leader])
                self.fills[cell] = _fill(most, top, color, curve)
                labels[cell] = label and sign + label.format(most)
        self._label(labels)
        meaning = meaning.replace("{}", (label or "{}").format(top))
        leads = [(tint(colors[x], _DEEPEST), f"{PLAYER_SIGNS[x]} {x} leads") for x in values]
        self.legend[:0] = [(CLEAR, meaning), *leads, (tint(GREY, _DEEPEST), "= Tied")]

    def _label(self, labels: Mapping[int, str]) -> None:
        """Texts lie above all strokes, so a cell with a piece in its middle gets none."""
        covered = {_middle(x.points) for x in self.strokes if x.fill and x.level > 1}
        size = 0.3 if any(len(text) > 1 for text in labels.values()) else 0.36
        for cell, text in labels.items():
            if text and _middle([self.at(cell)]) not in covered:
                # A hex has room for its name above.
                at = self.at(cell, 0, 0.1 * (self.board[cell].shape == "hexagon"))
                room = self.board[cell].size
                self.write(at, text, max(size * room, min(self.legible, 1.5 * room / len(text))))

    def circle(
        self,
        at: Point,
        radius: float,
        color: str = INK,
        width: float = 1,
        dashed: bool = False,
        share: float = 1,
    ) -> None:
        """A round line, or a `share` of one that runs clockwise from the top."""
        steps = max(1, round(40 * share))
        points = [toward(at, radius, 360 * share * step / steps) for step in range(steps + 1)]
        self.line(points, color, width, dashed)

    def hatch(
        self, at: Point, size: float, color: str, angle: float = 0, width: float = 1, level: int = 1
    ) -> None:
        """Stripes across a disc, turned clockwise from level. They read without colour."""
        for off in (-0.36, -0.12, 0.12, 0.36):
            turn = math.degrees(math.acos(2 * off))
            ends = [toward(at, size / 2, angle + side * turn) for side in (-1, 1)]
            self.line(ends, color, width, level=level)

    def ring(self, cell: int, color: str, width: float = 2, level: int = 1) -> None:
        """An outline just inside a cell."""
        place = self.board[cell]
        points = outline(place.shape, (place.x, place.y), place.size * 0.9)
        self.line((*points, points[0]), color, width, level=level)

    def surround(
        self, cells: Collection[int], color: str, width: float, inset: float = 0.1
    ) -> None:
        """A line just inside the edge of some squares of a grid."""
        inside = {self.at(cell) for cell in cells}
        for x, y in sorted(inside):
            for right, down in ((0, -1), (1, 0), (0, 1), (-1, 0)):
                if (x + right, y + down) in inside:
                    continue
                ends, out = [], 0.5 - inset
                for across, along in ((down, right), (-down, -right)):
                    goes_on = (x + across, y + along) in inside
                    turns_out = (x + across + right, y + along + down) in inside
                    length = 0.5 + inset * turns_out if goes_on else out
                    ends.append(
                        (x + right * out + across * length, y + down * out + along * length)
                    )
                self.line(ends, color, width)

    def arrow(self, start: Point, tip: Point, color: str, width: float = 4, level: int = 7) -> None:
        """A line with a solid head, which is a third of a cell long."""
        (x, y), length = tip, math.dist(start, tip)
        dx, dy = (x - start[0]) / length, (y - start[1]) / length
        self.line([start, (x - 0.2 * dx, y - 0.2 * dy)], color, width, level=level)
        barbs = [(x - dx / 3 + dy * side, y - dy / 3 - dx * side) for side in (-0.24, 0.24)]
        self.strokes.append(Stroke((tip, *barbs), "#ffffff", 1, color, level=level + 1))

    def track(self, spaces: int, notes: Mapping[int, str] | None = None) -> None:
        """Make the board a track to print, numbered and indexed from 0, with `notes` by space."""
        width = max(5, math.isqrt(spaces))
        self.board = Board(Cell(x, str(x), x % width, x // width) for x in range(spaces))
        for space in range(spaces):
            self.write(self.at(space), str(space), 0.35)
        for space, note in (notes or {}).items():
            self.write(self.at(space, 0, 0.32), note, min(0.15, 1.75 / max(1, len(note))))

    def borders(
        self, region: Callable[[int], Hashable], color: str = INK, width: float = 2
    ) -> None:
        """Lines between neighbouring cells of different regions, and round the board."""
        sides: dict[tuple[Point, ...], list[Hashable]] = defaultdict(list)
        for index, cell in self.board.cells.items():
            corners = [(round(x, 3), round(y, 3)) for x, y in cell.outline]
            for side in zip(corners, corners[1:] + corners[:1]):
                sides[tuple(sorted(side))].append(region(index))
        for ends, regions in sides.items():
            if len(regions) == 1 or regions[0] != regions[1]:
                self.line(ends, color, width)


def _fill(value: float, top: float, color: str, curve: float) -> str:
    return heat(_DEEPEST * (value / top) ** curve if value > 0 else 0, 1, color)


def _middle(points: Sequence[Point]) -> tuple[float, ...]:
    return tuple(round(sum(axis) / len(points), 4) for axis in zip(*points))


def centred(
    draw: Callable[Concatenate[Scene, Point, P], None], *args: P.args, **kwargs: P.kwargs
) -> Callable[[Scene], None]:
    """A component's art that is one call in its middle: `centred(Scene.token, "star", GREY)`."""
    return lambda scene: draw(scene, scene.at(0), *args, **kwargs)


@dataclasses.dataclass(frozen=True)
class Component:
    """Something to print and cut out: a "card" at poker size, or a "tile" or "counter" of one cell.

    `art` draws on a scene of one cell or, for a "board", of the game's bare board.
    `key` is the parameter behind it, such as `cards.Empire`. A card has `corner` and `caption`
    on a band of its `color`.
    """

    kind: str
    title: str
    copies: int = 1
    corner: str = ""
    lines: Sequence[str] = ()
    art: Callable[[Scene], None] | None = None
    back: Callable[[Scene], None] | None = None
    key: str = ""
    color: str = CLEAR
    caption: str = ""
