"""Edits a match's position piece by piece. A run of edits is one moment of its history."""

import dataclasses
import functools
import typing
from typing import Any, Literal

from workbench.engine.play.history import Moment
from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.gamecode.guard import guarded
from workbench.kit import Game, Position
from workbench.kit.derived.positions import TablePosition
from workbench.kit.parameters import readable

from . import toml
from .formats import parse
from .positions import misfits, position_class, position_from_dict, position_of, position_to_dict
from .sheets import tables


@dataclasses.dataclass(frozen=True)
class FormField:
    """A field of a position that a form can offer. Pieces on the board are clicked instead."""

    name: str
    title: str
    help: str
    kind: Literal["number", "switch", "choice", "text", "numbers", "cards"]
    each_player: bool = False
    member: str = ""
    """For a record, such as a player's levels: which of its fields this is."""
    options: tuple[Any, ...] = ()


class Editor:
    """A refused edit changes nothing."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self._made: Moment | None = None
        self._undone_to: list[Position] = []

    @property
    def position(self) -> Position:
        """What was put on the table here, or else what play has left on it."""
        now = self.match.now
        while now.kind == "tweak" and now.parent:
            now = now.parent
        found = position_of(self.match.rules, self.match.state)
        if now.position is None:
            return found
        # Staging may deal or draw, so describing its result would not give the same position.
        found = found.at_rest()
        as_set_up = {name: getattr(found, name) for name, part in now.position if part is None}
        return now.position.model_copy(update=as_set_up)

    @property
    def can_undo(self) -> bool:
        return self.match.now is self._made and bool(self._undone_to)

    def tools(self) -> list[str]:
        with guarded():
            return position_class(self.match.rules.game).tools(self.match.rules.values)

    def click(self, tool: str, player: int, cell: int) -> None:
        """Use a tool on a cell, for a player counted from 0."""
        if not tool:
            raise WorkbenchError("This game has no tools for its board. Use the form beside it.")
        with guarded():
            edited = self._at_rest.edited(self.match.rules.values, tool, player, cell)
        self.place(edited)

    def values(self, parts: list[FormField]) -> dict[FormField, list[Any]]:
        """Each part's value, or its value for each player."""
        data = self._filled(self.position)
        found = {p: data[p.name] if p.each_player else [data[p.name]] for p in parts}
        return {p: [x[p.member] if p.member else x for x in found[p]] for p in parts}

    def set(self, part: FormField, player: int, value: Any) -> None:
        rest = self._at_rest
        shown = rest if isinstance(rest, TablePosition) else self.position
        data = {**position_to_dict(rest), part.name: self._filled(shown)[part.name]}
        holder: Any
        holder, key = (data[part.name], player) if part.each_player else (data, part.name)
        if part.member:
            holder, key = holder[key], part.member
        holder[key] = value
        self.place(position_from_dict(self.match.rules, data))

    @property
    def text(self) -> str:
        """The position's own lines of TOML."""
        data = position_to_dict(self.position)
        return "\n".join(toml.line([key], value) for key, value in data.items())

    def retype(self, text: str) -> None:
        self.place(position_from_dict(self.match.rules, parse(text) if text.strip() else {}))

    def place(self, position: Position) -> None:
        """A misfit that a tweak or a stored file left on the table does not block other edits."""
        rules = self.match.rules
        if wrong := misfits(rules, position):
            known = misfits(rules, self._at_rest)
            if new := [problem for problem in wrong if problem not in known]:
                raise WorkbenchError(" ".join(new))
        before = [*self._undone_to, self.position] if self._can_replace else [self.position]
        self._put(position)
        self._undone_to = before

    def undo(self) -> None:
        if not self.can_undo:
            raise WorkbenchError("There is no edit to undo.")
        self._put(self._undone_to[-1])
        self._undone_to.pop()

    @property
    def _at_rest(self) -> Position:
        """The kit's own positions cannot put back a card that a half-made move has played."""
        position, now = self.position, self.match.now
        if isinstance(position, TablePosition) and position.at_rest() != position:
            while not now.ends_move and now.parent:
                now = now.parent
                position = position_of(now.rules, now.state)
        return position.at_rest()

    @property
    def _can_replace(self) -> bool:
        now = self.match.now
        return now is self._made and not now.children and not now.note

    def _put(self, position: Position) -> None:
        match, last, replace = self.match, self.match.now, self._can_replace
        match.now = last.parent if replace and last.parent else last
        try:
            match.edit(position)
        except BaseException:
            match.now = last
            raise
        if replace and last.parent:
            last.parent.children.remove(last)
        self._made = match.now

    def _filled(self, position: Position) -> dict[str, Any]:
        """The position as data, with an item for every player where a typed one gave fewer."""
        data = position.model_dump(mode="json")
        found = position_of(self.match.rules, self.match.state).model_dump(mode="json")
        for name in _of_each_player(self.match.rules.game):
            data[name] = [*data[name], *found[name][len(data[name]) :]]
        return data


def card_names(rules: RuleSet) -> list[str]:
    """What a hand or a pile may hold."""
    return list(rules[rules.game.cards]) if rules.game.cards in tables(rules) else []


def parts_of(rules: RuleSet) -> list[FormField]:
    """The form for a game's positions, worked out from the types of their fields."""
    each, parts = _of_each_player(rules.game), []
    opening = position_of(rules, Match(rules).state).model_dump(mode="json")
    for name, field in position_class(rules.game).model_fields.items():
        title, hint = field.title or name.replace("_", " ").capitalize(), _bare(field.annotation)
        marks = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
        if not marks.get("in_form", True):
            continue
        # A turn order has an item for each player, and yet is the table's.
        each -= {name} if marks.get("shared") else set()
        blank = FormField(name, title, field.description or "", "text", name in each)
        hint = _item(hint) if name in each else hint
        if members := getattr(hint, "model_fields", None):
            parts += [
                dataclasses.replace(
                    blank,
                    title=f"{title}: {member.title or readable(key)}",
                    kind="number",
                    member=key,
                )
                for key, member in members.items()
                if member.annotation is int and opening[name] is not None
            ]
        elif typing.get_origin(hint) is Literal:
            parts.append(dataclasses.replace(blank, kind="choice", options=typing.get_args(hint)))
        elif _item(hint) is str:
            names, listed = card_names(rules), [] if name in each else opening[name] or []
            if names and set(listed) <= set(names):  # Otherwise it is a map, or the like.
                parts.append(dataclasses.replace(blank, kind="cards"))
        elif _item(hint) is int:
            parts.append(dataclasses.replace(blank, kind="numbers"))
        elif hint in (int, bool, str):
            kinds: dict[Any, Any] = {int: "number", bool: "switch", str: "text"}
            parts.append(dataclasses.replace(blank, kind=kinds[hint]))
    return parts


@functools.cache
def _of_each_player(game: Game) -> frozenset[str]:
    """The lists that have an item for each player as a game opens, at any player count."""
    default, found = RuleSet.default(game), []
    for players in {default.player_range[0], default.player_range[-1]}:
        seated = default.tweak({"players": players})
        opening = position_of(seated, Match(seated).state).model_dump(mode="json")
        lists = {k: x for k, x in opening.items() if isinstance(x, list) and len(x) == players}
        # Pieces name their player, and each player may happen to start with one.
        found.append(
            {k for k, x in lists.items() if not (isinstance(x[0], dict) and "player" in x[0])}
        )
    return frozenset(set.intersection(*found))


def _bare(hint: Any) -> Any:
    """A type without its constraints, and without `| None`."""
    arguments = typing.get_args(hint)
    if typing.get_origin(hint) is typing.Annotated or type(None) in arguments:
        return _bare(next(each for each in arguments if each is not type(None)))
    return hint


def _item(hint: Any) -> Any:
    return _bare(typing.get_args(hint)[0]) if typing.get_origin(hint) in (list, tuple) else None
