"""The file that holds a variant together with its real games."""

import dataclasses
from collections.abc import Sequence

from workbench.engine.rulesets.registry import GameSource
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files import toml
from workbench.files.atomic import FilePath
from workbench.files.formats import Format, game_of, read_document, reading, write_text
from workbench.files.text import MEGABYTE
from workbench.files.validation import refusal, refuse_keys
from workbench.files.variants import rules_from, stated, take_heading

from .result import MOST_RESULTS, Result, checked

RECORD = Format("playtest record", limit=5 * MEGABYTE)


@dataclasses.dataclass(frozen=True)
class PlaytestRecord:
    rules: RuleSet
    results: tuple[Result, ...]
    notices: Sequence[str] = ()
    against_bots: tuple[Result, ...] = ()
    """Kept apart, since they say little of how a table of people plays."""

    @classmethod
    def of(
        cls, rules: RuleSet, results: Sequence[Result], notices: Sequence[str] = ()
    ) -> "PlaytestRecord":
        apart = tuple(result for result in results if result.bots)
        return cls(rules, tuple(x for x in results if not x.bots), notices, apart)


def read_record(path: FilePath, game: GameSource | None = None) -> PlaytestRecord:
    with reading(path):
        data = read_document(path, RECORD)
        found, heading, rows = game_of(data, game), take_heading(data), data.pop("results", [])
        refuse_keys((x for x in data if x != "players"), ["results", *type(heading).model_fields])
        if not isinstance(rows, list) or len(rows) > MOST_RESULTS:
            raise WorkbenchError(f"results must be a list of at most {MOST_RESULTS:,} games.")
        rules, notices = rules_from(found, heading, data)
        results, problems = [], []
        for place, row in enumerate(rows, 1):
            try:
                results.append(checked(rules, row))
            except WorkbenchError as error:
                problems.append(f"Result {place}: {error}")
        if problems:
            raise refusal(problems)
        return PlaytestRecord.of(rules, results, notices)


def write_record(path: FilePath, rules: RuleSet, results: Sequence[Result]) -> None:
    if len(results) > MOST_RESULTS:
        raise WorkbenchError(f"A variant holds at most {MOST_RESULTS:,} results.")
    top = {"game": rules.game.name, "name": rules.name or None, "notes": rules.notes or None}
    stamps, sections = stated(rules)
    rows = [result.model_dump(mode="json", exclude_defaults=True) for result in results]
    listed = toml.line(["results"], rows)
    write_text(path, RECORD, f"{toml.dumps(RECORD.header | top)}{stamps}\n{listed}\n{sections}")
