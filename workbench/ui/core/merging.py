"""The designer's tweaks, carried from one version of a file or of a game's code to another."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

from workbench.engine.rulesets.keys import Path, join_key, value_at
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError


def merged(old: RuleSet, tweaked: RuleSet, new: RuleSet) -> RuleSet:
    """`new`, with each way in which `tweaked` differs from `old` that still fits.

    Where both have changed a value, `new` decides. The name and the notes are those of `tweaked`.
    """
    values = _merged(old.to_dict(), tweaked.to_dict(), new.to_dict())
    return _fitted(new, values).named(tweaked.name, tweaked.notes)


def dropped(old: RuleSet, tweaked: RuleSet, result: RuleSet) -> list[str]:
    """The keys of the tweaks that a merge has not kept."""
    return [join_key(x) for x in _dropped(old.to_dict(), tweaked.to_dict(), result.to_dict(), ())]


def in_code_of(defaults: RuleSet, rules: RuleSet) -> RuleSet:
    """The values of other code, as far as the code of these defaults can take them."""
    return _fitted(defaults, rules.to_dict()).named(rules.name, rules.notes)


def _fitted(base: RuleSet, values: Mapping[str, Any]) -> RuleSet:
    """What is missing or refused is taken from `base`, since the files may be faulty just now."""
    known, usual = {}, base.to_dict()
    for key, setting in base.controls().items():
        with contextlib.suppress(LookupError, TypeError, AttributeError):
            value, rows = value_at(values, key), value_at(usual, key)
            if setting.kind == "table":
                value = {
                    name: rows.get(name, {}) | {x: row[x] for x in setting.parts if x in row}
                    for name, row in value.items()
                }
            if setting.kind == "table" or value != rows:
                known[key] = value
    with contextlib.suppress(WorkbenchError):
        return base.tweak(known)
    for key in [*known, *known]:  # A value may fit only once another has changed.
        with contextlib.suppress(WorkbenchError):
            base = base.tweak({key: known[key]})
    return base


def _merged(old: Any, tweaked: Any, new: Any) -> Any:
    """None stands for a key or a row that is not there."""
    if not all(isinstance(x, Mapping) for x in (old, tweaked, new)):
        return tweaked if new == old else new
    sorted_anew = [x for x in new if x in old] != [x for x in old if x in new]
    names = new | tweaked if sorted_anew or list(tweaked) == list(old) else tweaked | new
    parts = {x: _merged(old.get(x), tweaked.get(x), new.get(x)) for x in names}
    return {x: part for x, part in parts.items() if part is not None}


def _dropped(old: Any, tweaked: Any, result: Any, path: Path) -> Iterator[Path]:
    if isinstance(tweaked, Mapping) and isinstance(result, Mapping):
        old = old or {}
        for name in {**old, **tweaked}:
            yield from _dropped(old.get(name), tweaked.get(name), result.get(name), (*path, name))
    elif tweaked not in (old, result):
        yield path
