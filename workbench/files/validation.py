"""Checks what a file holds against a model, and words each problem with its place."""

import re
import typing
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

import pydantic

from workbench.errors import WorkbenchError, brief, suggestion
from workbench.gamecode.guard import guarded

MOST_PROBLEMS = 20
Model = TypeVar("Model", bound=pydantic.BaseModel)


class FileTable(pydantic.BaseModel):
    """A table in a file, which has no keys but its fields."""

    model_config = pydantic.ConfigDict(frozen=True, extra="forbid")


def validated(model: type[Model], data: Any) -> Model:
    """The data as a model, or all of its problems at once, each with its place."""
    with guarded():
        try:
            return model.model_validate(data)
        except pydantic.ValidationError as error:
            found = error.errors(include_url=False)
    lines = [_problem(model, problem) for problem in found[: 5 * MOST_PROBLEMS]]
    raise refusal(list(dict.fromkeys(filter(None, lines))))


def refusal(problems: Sequence[str], most: int = MOST_PROBLEMS) -> WorkbenchError:
    more = [f"There are more problems after these {most}."] if len(problems) > most else []
    return WorkbenchError("\n".join([*problems[:most], *more]))


def refuse_keys(wrong: Iterable[str], known: Sequence[str]) -> None:
    if keys := [key[:60] for key in wrong][: MOST_PROBLEMS + 1]:
        raise refusal([f'There is no key "{key}". {suggestion(key, known)}' for key in keys])


def reason_for(problem: Mapping[str, Any]) -> str:
    """Pydantic's complaint, in our words."""
    reason = re.sub(r"^(Value error|Assertion failed), ", "", problem["msg"]).rstrip(".")
    for theirs, ours in (
        (r"^(Input|Tuple|List|String|Value) should", "it must"),
        (r" after validation|, unable to .*|, got a .*", ""),
        ("a valid integer", "a whole number"),
        ("a valid boolean", "true or false"),
        ("a valid string", "a text in quotes"),
        ("a valid (tuple|list)", "a list in [ ]"),
        ("a valid dictionary.*", "a table in { }"),
    ):
        reason = re.sub(theirs, ours, reason)
    return reason


def _problem(model: type[pydantic.BaseModel], problem: Mapping[str, Any]) -> str:
    place, given = problem["loc"], problem["input"]
    if problem["type"] == "too_short" and len(given) >= problem["ctx"]["min_length"]:
        return ""  # Pydantic does not count the items that it refused.
    if problem["type"] == "extra_forbidden":
        inside, wrong = f" in {_where(place[:-1])}" if place[:-1] else "", str(place[-1])[:60]
        return f'There is no key "{wrong}"{inside}. {suggestion(wrong, _keys(model, place[:-1]))}'
    if problem["type"] == "missing":
        return f"{_where(place)} is missing."
    if not place or (isinstance(given, dict) and problem["type"] == "value_error"):
        return f"{_where(place) or 'This cannot be'}: {reason_for(problem)}."
    return f"{_where(place)} cannot be {brief(given)}: {reason_for(problem)}."


def _where(place: Sequence[int | str]) -> str:
    return ", ".join(f"item {part + 1}" if isinstance(part, int) else part[:60] for part in place)


def _keys(hint: Any, place: Sequence[int | str]) -> list[str]:
    """The keys that a model allows at a place inside it."""
    if not (isinstance(hint, type) and issubclass(hint, pydantic.BaseModel)):
        return [key for part in typing.get_args(hint) for key in _keys(part, place)]
    fields = {field.alias or name: field for name, field in hint.model_fields.items()}
    for depth, part in enumerate(place):
        if part in fields:
            return _keys(fields[str(part)].annotation, place[depth + 1 :])
    return list(fields)
