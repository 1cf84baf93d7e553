"""A staged position with fixed dice and cards, as lessons and rulebook examples have it."""

import contextlib
import itertools
import re
from collections.abc import Collection, Iterator
from typing import Annotated, Any, Literal

import pydantic

from workbench.engine import views
from workbench.engine.play.history import Chance, Moment
from workbench.engine.play.match import Match
from workbench.engine.rulesets.keys import join_key, split_key
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.positions import position_class, position_of
from workbench.files.validation import FileTable, validated
from workbench.kit.narration import with_names

from .formulas import Calculator, FormulaNames, Names, extended, written
from .glossary import Glossary, Renamed, glossary_of
from .templates import fill_data, literal, readings, values_of

LONGEST_SCRIPT, _MOST_TRIES = 5000, 16
Outcomes = dict[Literal["setup", "cards", "dice"], list[int]]
Faces = tuple[Annotated[int, pydantic.Field(ge=1)] | str, ...]


ChoiceScript = Annotated[tuple[str, ...], pydantic.Field(max_length=LONGEST_SCRIPT)]


class Stage(FileTable):
    """docs/teaching.md explains each key."""

    players: int | None = None
    needs: str = ""
    called: dict[str, str] = pydantic.Field(default_factory=dict)
    set: dict[str, Any] = pydantic.Field(default_factory=dict)
    position: dict[str, Any] | None = None
    seed: int = 1
    number: int = 0
    chance: Outcomes = pydantic.Field(default_factory=dict)
    dice: Faces = ()
    draws: Faces = ()
    before: ChoiceScript = ()
    layer: str = ""


class Staged:
    """A stage laid out under some rules. `start` is the moment after the moves in `before`."""

    def __init__(self, stage: Stage, variant: RuleSet) -> None:
        given = FormulaNames(values_of(variant), glossary_of(variant, stage.called))
        with step_of("its condition"):
            wanted = not stage.needs or Calculator().value(stage.needs, given)
        if not wanted:
            raise WorkbenchError(_why_not(stage.needs, variant))
        seats = {} if stage.players is None else {"players": stage.players}
        with step_of("its fixed values"):
            fixed = {**seats, **fixed_values(stage.set, given)}
            self.rules = variant.tweak(fixed) if fixed else variant
        glossary = given.glossary
        if any(list(self.rules[x]) != list(variant[x]) for x in map(join_key, glossary.tables)):
            glossary = glossary_of(self.rules, stage.called)
        self.values = FormulaNames(values_of(self.rules), glossary)
        self.layer = layer_named(self.rules, stage.layer)
        self._queues = {"dice": self._outcomes(stage.dice), "cards": self._outcomes(stage.draws)}
        with step_of("the position"):
            self.match = self._laid_out(stage)
        with step_of("the opening moves"):
            for entry in stage.before:
                self.play(entry)
        self.start = self.match.now

    def name_of(self, entry: str) -> str:
        """The choice that an entry of a script names now."""
        names = readings(entry, self.values)
        offered = {choice.casefold() for choice in self.match.now.options} if names[1:] else ()
        return next((name for name in names if name.casefold() in offered), names[0])

    def play(self, entry: str) -> None:
        self.match.play(self.name_of(entry), self.chance())

    def chance(self) -> Chance:
        """The fixed dice and draws that the line of play has not used yet."""
        line = self.match.now.past()[1:]
        return {
            stream: queue[sum(len(moment.chance.get(stream, ())) for moment in line) :]
            for stream, queue in self._queues.items()
            if queue
        }

    def since_start(self) -> list[Moment]:
        line = self.match.now.past()
        return line[line.index(self.start) + 1 :]

    def names(self, player: int) -> Names:
        """What a formula can name now, for a player counted from 1."""
        before, after = MomentValues(self.start, player), MomentValues(self.match.now, player)
        gained = after["score"] - before["score"]
        return extended(
            self.values, {"you": player, "before": before, "after": after, "gained": gained}
        )

    def _laid_out(self, stage: Stage) -> Match:
        refusals = []
        for written_out in _positions(stage.position, self.values.glossary):
            try:
                position = None
                if written_out is not None:
                    pieces = fill_data(written_out, self.values)
                    position = validated(position_class(self.rules.game), pieces)
                return Match(
                    self.rules, stage.seed, number=stage.number, position=position,
                    chance={str(stream): given for stream, given in stage.chance.items()},
                )  # fmt: skip
            except WorkbenchError as error:
                refusals.append(error)
        raise refusals[0]

    def _outcomes(self, faces: Faces) -> list[int]:
        with step_of("the dice"):
            filled = fill_data(faces, self.values)
            if wrong := [face for face in filled if type(face) is not int]:
                raise WorkbenchError(f"{wrong[0]!r} is not a whole number.")
        return [face - 1 for face in filled]


class MomentValues(dict[str, Any]):
    """A moment as formulas see it. The dearer parts are worked out when first named."""

    def __init__(self, moment: Moment, player: int) -> None:
        state, scores = moment.state, views.scores(moment.rules, moment.state)
        super().__init__(
            scores=scores, score=scores[player - 1], player=state.player + 1, turns=state.turns,
            over=bool(state.over), winners=moment.winners,
            standings=None, standing=None, facts=None, position=None,
        )  # fmt: skip
        self._moment, self._player = moment, player

    def __getitem__(self, key: str) -> Any:
        if super().__getitem__(key) is None:
            self[key] = self._worked_out(key)
        return super().__getitem__(key)

    def _worked_out(self, key: str) -> Any:
        rules, state = self._moment.rules, self._moment.state
        if key == "position":
            return position_of(rules, state).model_dump(mode="json", by_alias=True)
        if key == "facts":
            facts = views.scene(rules, state).facts
            return {with_names(fact.title): list(fact.values) for fact in facts}
        standings = [value for value, _ in views.standing(rules, state)]
        return standings if key == "standings" else standings[self._player - 1]


def fixed_values(values: dict[str, Any], names: FormulaNames) -> dict[str, Any]:
    """A `set` as a tweak of the variant, which may have other names for its rows."""
    return {names.glossary.key(key): value for key, value in fill_data(values, names).items()}


def _positions(position: Any, glossary: Glossary) -> Iterator[Any]:
    """A position with the variant's names. A field's words may only look like names of rows, so
    it then comes with the words of one field left as they are, then of two, and so on."""
    fields: dict[str, None] = {}
    names = {literal(was): was for table in glossary.tables.values() for was in table}

    def anew(data: Any, field: str, left: Collection[str], is_key: bool = False) -> Any:
        if isinstance(data, dict):
            return {
                anew(key, f"{field} keys", left, True): anew(x, f"{field}.{key}", left)
                for key, x in data.items()
            }
        if isinstance(data, list):
            return [anew(item, field, left) for item in data]
        if isinstance(data, str) and field not in left:
            now = glossary.name(names.get(data, data), any_case=True)
            if isinstance(now, Renamed):
                fields[field] = None
                return str(now) if is_key else literal(now)
        return data

    yield anew(position, "", ()) if glossary else position
    choices = (itertools.combinations(fields, size + 1) for size in range(len(fields)))
    for left in itertools.islice(itertools.chain(*choices), _MOST_TRIES):
        yield anew(position, "", left)


def layer_named(rules: RuleSet, name: str) -> str:
    """A heatmap by the name that the workbench shows, or "" if these rules have none such."""
    return views.layer_named(rules, name)


def _why_not(needs: str, variant: RuleSet) -> str:
    """A learner is told which of the variant's changes is in the way, and not the formula."""
    named = set(re.findall(r"\w+", needs))
    keys = dict.fromkeys(split_key(change.key)[0] for change in variant.changes())
    titles = [f"“{variant.setting(key).title}”" for key in keys if key in named]
    if titles:
        return f"It does not apply with this variant's {written(titles, 'and')}."
    return f"It needs `{needs}`, which is not so here."


@contextlib.contextmanager
def step_of(what: str) -> Iterator[None]:
    """Say which part of a lesson or an example a refusal comes from."""
    try:
        yield
    except WorkbenchError as error:
        lead = "" if str(error).casefold().startswith(what) else f"{what.capitalize()}: "
        raise WorkbenchError(f"{lead}{error}").worded(lead + error.in_words) from None
