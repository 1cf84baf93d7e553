"""The answers that were given about each file, kept in the state folder."""

import contextlib
import hashlib
import os
from collections.abc import Mapping
from pathlib import Path

from workbench.errors import WorkbenchError
from workbench.folders import state_folder

from ...atomic import FilePath, as_path, is_lasting
from ...formats import Format, read_document, write_document

_ANSWERS = Format("sheet answers", syntax="json")


def recalled(subject: str, path: FilePath) -> dict[str, str]:
    """If they are lost or damaged, the questions are only asked again."""
    with contextlib.suppress(WorkbenchError):
        answers = read_document(_kept(subject, path), _ANSWERS).get("answers")
        if isinstance(answers, dict):
            return {key: str(answer) for key, answer in answers.items()}
    return {}


def keep(subject: str, path: FilePath, answers: Mapping[str, str]) -> None:
    with contextlib.suppress(WorkbenchError):
        write_document(_kept(subject, path), _ANSWERS, {"answers": dict(answers)})


def _kept(subject: str, path: FilePath) -> Path:
    file = os.path.realpath(as_path(path)) if is_lasting(path) else str(path)
    name = hashlib.sha256(os.fsencode(f"{subject}\n{file}")).hexdigest()[:24]
    return state_folder() / "answers" / f"{name}.json"
