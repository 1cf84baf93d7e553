"""One entry of the journal, as its file holds it. It reads without the game that it is of."""

import datetime
import hashlib
import json
from typing import Any, Self

import pydantic

from workbench.balance.comparison import Comparison
from workbench.balance.display import bots_named, games_named
from workbench.engine.rulesets.baselines import reordered
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import changes_hint, key_title
from workbench.errors import WorkbenchError, brief, some
from workbench.files.atomic import FilePath, as_path
from workbench.files.changes import described
from workbench.files.formats import Format, read_document, reading, write_document
from workbench.files.text import MEGABYTE
from workbench.files.validation import FileTable, validated
from workbench.kit import plural

from .code import Code, CodeEdit, edits, kept_code, shown_code

ENTRY = Format("journal entry", syntax="json", limit=8 * MEGABYTE)
LONGEST_REASON, MOST_NAMED = 5000, 5
_YEARS = range(1971, 3000)
"""Every system can tell the local time of these."""


class KeptRules(FileTable):
    """One side, with all its values, so that a later change of the defaults cannot alter it."""

    game: str
    rules_version: int
    title: str
    name: str = ""
    notes: str = ""
    hint: str = ""
    """What set it apart from the defaults of the day."""
    values: dict[str, Any]
    code: Code = ()

    @classmethod
    def of(cls, rules: RuleSet, title: str, code: Code) -> Self:
        try:
            hint = changes_hint(rules, 4)
        except WorkbenchError:  # The defaults are gone, or do not serve so many players.
            hint = ""
        return cls(
            game=rules.game.name, rules_version=rules.game.version, title=title, name=rules.name,
            notes=rules.notes, hint=hint, values=rules.to_dict(), code=code,
        )  # fmt: skip

    @pydantic.field_validator("code")
    @classmethod
    def _has_a_rule_module(cls, code: Code) -> Code:
        if code and all(file.module for file in code):
            raise ValueError("it lacks the rule module itself")
        return code


class KeptChange(FileTable):
    key: str
    old: Any = None
    new: Any = None


class KeptMeasure(FileTable):
    """The figures as `compare --json` gives them, and as they were shown."""

    title: str
    baseline: float | None
    variant: float | None
    difference: float | None
    ci: tuple[float | None, float | None]
    verdict: str
    shown: tuple[str, str, str, str]
    """Each side's figure, the change with its interval, and the verdict."""

    model_config = pydantic.ConfigDict(allow_inf_nan=False)


class JournalEntry(FileTable):
    """`id` is its file's name. With `one_code`, the variant's code serves the baseline too."""

    id: str
    date: pydantic.AwareDatetime
    reason: str = pydantic.Field("", max_length=LONGEST_REASON)
    in_changelog: bool = True
    baseline: KeptRules
    variant: KeptRules
    one_code: bool = True
    changes: tuple[KeptChange, ...]
    words: tuple[str, ...]
    """The changes of values, in the designer's words of the day."""
    edits: tuple[CodeEdit, ...] = ()
    headline: tuple[str, ...]
    verdict: str
    warnings: tuple[str, ...] = ()
    measures: dict[str, KeptMeasure]
    games_changed: float | None = pydantic.Field(None, ge=0, le=1)
    bots_can_judge: bool = True
    games: int
    bots: tuple[str, ...]
    seed: int
    basis: str
    """The players, the games and the bots, in words."""

    @classmethod
    def of(cls, result: Comparison, reason: str = "") -> Self:
        old, new, figures = result.baseline.rules, result.variant.rules, result.to_dict()
        one_code, changes = old.game is new.game, new.changes(old)
        shuffled = reordered(new, old) if one_code else []
        measures = {
            name: KeptMeasure(
                **{key: figures["measures"][name][key] for key in _FIGURES},
                title=it.measure.title,
                shown=(it.shown[0], it.shown[1], it.change_text, it.words),
            )
            for name, it in result.effects.items()
        }
        bots = bots_named(new.game, result.variant.bots)
        entry = cls(
            id="", date=datetime.datetime.now().astimezone(), reason=reason, one_code=one_code,
            baseline=KeptRules.of(old, result.titles[0], () if one_code else kept_code(old.game)),
            variant=KeptRules.of(new, result.titles[1], kept_code(new.game)),
            changes=tuple(KeptChange(key=x.key, old=x.old, new=x.new) for x in changes),
            words=(
                *described(changes, new), *(f"{key_title(new, x)}: another order" for x in shuffled)
            ),
            edits=() if one_code else edits(shown_code(old.game), shown_code(new.game)),
            headline=tuple(result.headline), verdict=result.summary,
            warnings=tuple(filter(None, [*result.warnings, result.note])), measures=measures,
            games_changed=figures["games_changed"], bots_can_judge=figures["bots_can_judge"],
            games=result.games, bots=result.variant.bots, seed=result.variant.seed,
            basis=f"{plural(new.players, 'player')}, {games_named(result.games)}, {bots}",
        )  # fmt: skip
        # Code that cannot be kept, as a notebook's, is told apart by how its games went.
        went = [side.tally.decisions for side in (result.baseline, result.variant)]
        wins = [side.win_rate for side in (result.baseline, result.variant)]
        run = [entry.subject, entry.games, entry.bots, entry.seed, went, wins]
        return entry.model_copy(update={"id": _digest(run)[:10]})

    @pydantic.field_validator("date")
    @classmethod
    def _can_be_shown(cls, date: datetime.datetime) -> datetime.datetime:
        if date.year not in _YEARS:
            raise ValueError(f"its year must be from {_YEARS[0]} to {_YEARS[-1]}")
        return date

    @property
    def subject(self) -> str:
        """The same for all entries that compare the same two sets of rules."""
        sides = [
            [x.game, x.rules_version, x.values, [(file.module, file.text) for file in x.code]]
            for x in (self.baseline, self.variant)
        ]
        return _digest(sides)

    @property
    def lines(self) -> list[str]:
        """All that differs between its two sides."""
        unknown = ["Other code"] * (not self.one_code and not self.edits)
        return [*self.words, *(edit.words for edit in self.edits), *unknown] or ["No change"]

    @property
    def summary(self) -> str:
        return some(self.lines, MOST_NAMED, "; ", "; and ")

    @property
    def title(self) -> str:
        return self.variant.name or self.summary


_FIGURES = "baseline", "variant", "difference", "ci", "verdict"


def checked_reason(reason: object) -> str:
    if not isinstance(reason, str):
        raise WorkbenchError(f"A reason is a text, not {brief(reason)}.")
    if len(reason) > LONGEST_REASON:
        raise WorkbenchError(
            f"A reason has at most {LONGEST_REASON:,} letters, and this has {len(reason):,}."
        )
    return reason.strip().encode(errors="replace").decode()


def read_entry(path: FilePath) -> JournalEntry:
    with reading(path):
        return validated(JournalEntry, read_document(path, ENTRY) | {"id": as_path(path).stem})


def write_entry(path: FilePath, entry: JournalEntry) -> None:
    write_document(path, ENTRY, entry.model_dump(mode="json", exclude={"id"}))


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()
