"""Remembers which defaults a file was made against, so that changing them cannot change it.

A file carries a stamp: three characters of checksum for each default. The defaults themselves are
kept in the workbench's own folder under that stamp. Where they are found, the file gets them
back. Elsewhere, the stamp still tells which of today's defaults are not the ones that it had.
"""

import base64
import contextlib
import hashlib
import json
import re
from pathlib import Path
from typing import Any

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.folders import state_folder
from workbench.kit import Game

from .formats import Format, read_document, write_document

_DEFAULTS = Format("defaults", syntax="json")
_CHECK = 3


def stamp(defaults: RuleSet) -> str:
    """The stamp of these defaults, which are also kept for later."""
    made = "".join(_checksums(defaults).values())
    with contextlib.suppress(WorkbenchError, OSError):  # The stamp alone still gives a warning.
        if not _kept(made).exists():
            write_document(_kept(made), _DEFAULTS, {"values": defaults.to_dict()})
    return made


def recalled(old_stamp: str) -> dict[str, Any] | None:
    """The values that had this stamp, if this computer has seen them."""
    with contextlib.suppress(WorkbenchError):
        values = read_document(_kept(old_stamp), _DEFAULTS).get("values")
        return values if isinstance(values, dict) else None
    return None


def changed_keys(defaults: RuleSet, old_stamp: str) -> list[str]:
    """The keys whose default is new or different since a stamp was made, if any is different."""
    old, today = set(re.findall("." * _CHECK, old_stamp)), _checksums(defaults)
    if old and old <= set(today.values()):
        return []  # Keys were only added, so the file lacks nothing that it had.
    return [key for key, checksum in today.items() if checksum not in old]


def adapted(game: Game, values: dict[str, Any]) -> tuple[RuleSet, list[str]]:
    """Values from an earlier release as today's rules can take them, and those that they cannot."""
    rules = RuleSet.default(game)
    with contextlib.suppress(WorkbenchError):
        return RuleSet.from_dict(game, {**rules.to_dict(), **values}), []
    controls, left = rules.controls(), dict(_flat(rules, values))
    given = {key: _known(controls[key], left.pop(key)) for key in controls if key in left}
    with contextlib.suppress(WorkbenchError):
        return rules.tweak(given), list(left)
    # A value may fit only once another has changed, so those that are refused get a second try.
    for key in [*given, *given]:
        with contextlib.suppress(WorkbenchError, KeyError):
            rules = rules.tweak({key: given[key]})
            del given[key]
    return rules, [*given, *left]


def _flat(rules: RuleSet, values: dict[str, Any], prefix: str = "") -> list[tuple[str, Any]]:
    controls, pairs = rules.controls(), []
    for name, value in values.items():
        if isinstance(value, dict) and any(key.startswith(f"{prefix}{name}.") for key in controls):
            pairs += _flat(rules, value, f"{prefix}{name}.")
        else:
            pairs.append((prefix + name, value))
    return pairs


def _known(setting: Any, value: Any) -> Any:
    """A table without the columns that today's rows lack."""
    if setting.kind != "table" or not isinstance(value, dict):
        return value
    return {
        name: {column: row[column] for column in setting.parts if column in row}
        for name, row in value.items()
        if isinstance(row, dict)
    }


def _checksums(defaults: RuleSet) -> dict[str, str]:
    values = dict(_flat(defaults, defaults.to_dict()))
    digests = {key: hashlib.sha256(json.dumps([key, values[key]]).encode()) for key in values}
    return {
        key: base64.urlsafe_b64encode(digests[key].digest()).decode()[:_CHECK]
        for key in sorted(digests)
    }


def _kept(made: str) -> Path:
    return state_folder() / "defaults" / f"{hashlib.sha256(made.encode()).hexdigest()[:24]}.json"
