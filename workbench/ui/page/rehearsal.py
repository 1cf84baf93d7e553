"""A few moves of bots, told alike by the desktop and by the page's own Python under Node."""

import datetime
import importlib
import json

from workbench.engine.play.match import Match
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.recording import Feedback

from .guest import Guest

_DECISIONS = 100


def opening(rules: RuleSet, bots: str = "heuristic") -> Match:
    match = Match(rules, 1, bots)
    while not match.over and match.now.decisions < _DECISIONS:
        match.play_bot()
    return match


def warm_up() -> None:
    """Import all that a page does, and what it would on first use, so that it can be compiled."""
    for module in (f"{__package__}.host", "encodings.utf_8_sig", "_ast_unparse"):
        importlib.import_module(module)
    Feedback(id="0" * 32, date=datetime.date.today(), people=[1]).model_dump_json()


def main(_: str) -> bytes:
    """The `log`, or else the `fault` and any module that is `missing`."""
    try:
        match = opening(Guest.arriving({}, bool).variant)
        match.scene()
    except WorkbenchError as error:
        cause = error.__cause__
        missing = cause.name if isinstance(cause, ModuleNotFoundError) else None
        return json.dumps({"fault": str(error), "missing": missing}).encode()
    return json.dumps({"log": match.log}).encode()
