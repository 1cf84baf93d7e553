"""Variants: a name, notes, and what differs from a game's defaults, in a short TOML file."""

import warnings
from collections.abc import Sequence
from typing import Any

import pydantic

from workbench.engine.rulesets import rows
from workbench.engine.rulesets.keys import split_key
from workbench.engine.rulesets.registry import GameSource
from workbench.engine.rulesets.ruleset import RuleSet, checked_rules
from workbench.engine.rulesets.settings import describe
from workbench.errors import WorkbenchError, some
from workbench.kit import Game

from . import changes, defaults, toml
from .atomic import FilePath, as_path
from .formats import FileWarning, Format, game_of, read_document, reading, write_text
from .validation import refuse_keys, validated

VARIANT = Format("variant")
_MOST_NAMED = 8


class VariantHeading(pydantic.BaseModel):
    """The keys by which a variant or a position states its rules."""

    model_config = pydantic.ConfigDict(coerce_numbers_to_str=True)

    name: str = ""
    notes: str = ""
    rules_version: int | None = None
    defaults: str = ""
    changes: dict[str, Any] = {}
    row_order: dict[str, list[str]] = {}


def load_variant(path: FilePath, game: GameSource | None = None) -> RuleSet:
    """Read a variant. A `FileWarning` tells if the game has changed since it was saved."""
    rules, notices = read_variant(path, game)
    warn(path, notices)
    return rules


def read_variant(path: FilePath, game: GameSource | None = None) -> tuple[RuleSet, list[str]]:
    """`load_variant`, with its warnings as a list."""
    with reading(path):
        data = read_document(path, VARIANT)
        found = game_of(data, game)
        data.setdefault("name", _name_from(path))
        heading = take_heading(data)
        # People leave out the line [changes], so the game's own keys serve at the top too.
        known = [*VariantHeading.model_fields, *VARIANT.header, "game", *found.rules.model_fields]
        refuse_keys((key for key in data if key.partition(".")[0] not in known), known)
        return rules_from(found, heading, data)


def save_variant(rules: RuleSet, path: FilePath) -> None:
    """Write a variant. Without a name of its own, it takes the file's."""
    checked_rules(rules)
    top = {"game": rules.game.name, "name": rules.name or _name_from(path), "notes": rules.notes}
    stamps, sections = stated(rules)
    text = toml.dumps({**VARIANT.header, **top}) + stamps + (sections or "\n[changes]\n")
    write_text(path, VARIANT, text)


def side_by_side(variants: Sequence[RuleSet]) -> dict[str, list[Any]]:
    """Each key in which variants differ, with its value in each. A missing row's is None.

    Keys call a row by its name in the first.
    """
    first, keys, values = variants[0], dict[str, None](), []
    for each in variants:
        keys |= dict.fromkeys(change.key for change in each.changes(first))
        values.append(each.to_dict())
        rows.align(describe(each.game.rules), first.to_dict(), values[-1])

    def value(nested: Any, key: str) -> Any:
        path = split_key(key)
        for above, name in zip(("", *path), path):
            nested = (
                None if nested is None else nested.get(name, above if name == rows.NAME else None)
            )
        return nested

    return {key: [value(each, key) for each in values] for key in keys}


def warn(path: FilePath, notices: list[str]) -> None:
    for notice in notices:
        warnings.warn(f"{path}: {notice}", FileWarning, stacklevel=3)


def stated(rules: RuleSet, without: str = "") -> tuple[str, str]:
    """TOML for these rules: the lines that go at the top, and the sections that go last."""
    default = RuleSet.default(rules.game)
    changed, order = changes.between(default, rules)
    stamps = (
        f"rules_version = {rules.game.version}\n"
        "# Identifies the defaults of the day. Without it, the file follows whatever they become.\n"
        f'defaults = "{defaults.stamp(default)}"\n'
    )
    lines = [toml.line(key, value) + "\n" for key, value in changed if key != (without,)]
    ordering = toml.dumps({"row_order": order}) if order else ""
    return stamps, ordering + ("\n[changes]\n" + "".join(lines) if lines else "")


def take_heading(data: dict[str, Any]) -> VariantHeading:
    return validated(
        VariantHeading, {key: data.pop(key) for key in VariantHeading.model_fields if key in data}
    )


def rules_from(
    game: Game, heading: VariantHeading, more: dict[str, Any]
) -> tuple[RuleSet, list[str]]:
    """The rules that a file states, and what the designer should know about them."""
    version, notices = heading.rules_version, []
    if version is not None and version > game.version:
        raise WorkbenchError(
            f"It comes from a newer release: it is for version {version} of the rules of "
            f"{game.name}, and this release has version {game.version}. Update to open it."
        )
    if version is not None and version < game.version:
        notices.append(
            f"It was made for version {version} of the rules, and they are now at version "
            f"{game.version}. The same values may play differently."
        )
    if twice := sorted(set(more) & set(heading.changes)):
        raise WorkbenchError(f"{twice[0]} is given twice: at the top, and under [changes].")
    written, today = {**more, **heading.changes}, RuleSet.default(game)
    base, notice = _defaults_then(today, heading.defaults, written)
    rules = changes.applied(base, written, heading.row_order)
    return rules.named(heading.name, heading.notes), [*notices, *notice]


def _defaults_then(
    today: RuleSet, stamp: str, written: dict[str, Any]
) -> tuple[RuleSet, list[str]]:
    if not stamp or stamp == defaults.stamp(today):
        return today, []
    values, notices = defaults.recalled(stamp), []
    if values is None:
        base, lost = today, defaults.changed_keys(today, stamp)
    else:
        base, lost = defaults.adapted(today.game, values)
        if kept := [str(change) for change in today.changes(base) if change.key not in written]:
            notices.append(
                f"Defaults have changed since it was saved ({_some(kept)}). It keeps the old ones."
            )
    if lost := [key for key in lost if key not in written or isinstance(written[key], dict)]:
        notices.append(
            f"It was made with other defaults for {_some(lost)}. Those cannot be restored here, so "
            "today's apply. Check them, and save it again."
        )
    return base, notices


def _name_from(path: FilePath) -> str:
    """A file's name without its ending. The ".2" of "balance v1.2" is none."""
    file = as_path(path)
    return file.stem if file.suffix[1:].isalpha() else file.name


def _some(items: list[str]) -> str:
    return some(items, _MOST_NAMED, "; ", "; and ")
