"""What the designer has chosen for a page, as the page's own Python reads it."""

from collections.abc import Sequence
from typing import Self

from workbench.engine.rulesets.ruleset import RuleSet
from workbench.engine.rulesets.wording import key_title
from workbench.errors import WorkbenchError, brief
from workbench.files.recording import Values
from workbench.files.validation import FileTable

PARCEL, DATA, CODE = "/shared/parcel.json", "/shared/data", "/shared/code"
"""Where it lies in the page, and where the game's data and its own code do."""
MOST_QUESTIONS = MOST_CHANGEABLE = 20
_LONGEST_QUESTION = 500


class Query(FileTable):
    """A question for the players. Without `options`, they answer in their own words."""

    text: str
    options: tuple[str, ...] = ()

    @classmethod
    def typed(cls, line: object) -> Self:
        """From "How long did it feel? | Too short | About right | Too long"."""
        text, *options = (" ".join(part.split()) for part in str(line).split("|"))
        if not (isinstance(line, str) and text and len(line) <= _LONGEST_QUESTION):
            raise WorkbenchError(
                f"A question is a text of 1 to {_LONGEST_QUESTION} letters, not {brief(line)}."
            )
        if len(answers := tuple(dict.fromkeys(filter(None, options)))) == 1:
            raise WorkbenchError(f'"{text}" needs two or more answers to choose from, or none.')
        return cls(text=text, options=answers)


class Parcel(FileTable):
    game: str
    """A shipped game's name, or the path of a rule module in the page."""
    digest: str
    """Any change to the game's files or values alters it, and a reload then begins afresh."""
    variant: Values
    baseline: Values
    changeable: tuple[str, ...]
    questions: tuple[Query, ...]
    secrets: bool
    """Whether people who share a device have anything to hide from each other."""


def checked_questions(lines: Sequence[str]) -> tuple[Query, ...]:
    asked = tuple(map(Query.typed, _few(lines, "questions", MOST_QUESTIONS)))
    if twice := [x.text for n, x in enumerate(asked) if any(x.text == y.text for y in asked[:n])]:
        raise WorkbenchError(f'The question "{twice[0]}" is asked twice.')
    return asked


def checked_keys(rules: RuleSet, keys: Sequence[str]) -> tuple[str, ...]:
    """The number of players is left out, as the reader always chooses it."""
    keys = _few(keys, "values to change", MOST_CHANGEABLE)
    for key in keys:
        if not can_be_offered(rules, key):
            raise WorkbenchError(
                f"A reader cannot be offered {key} ({key_title(rules, key)}). Offer a number, a "
                "switch, a choice or a list of numbers, such as one value of one card."
            )
    return tuple(key for key in dict.fromkeys(keys) if key != "players")


def can_be_offered(rules: RuleSet, key: str) -> bool:
    setting = rules.setting(key)
    if setting.item:
        return setting.item.kind in ("int", "float")
    return setting.kind in ("int", "float", "bool", "choice")


def _few(texts: Sequence[str], what: str, most: int) -> Sequence[str]:
    texts = [texts] if isinstance(texts, str) else texts
    if not isinstance(texts, list | tuple) or len(texts) > most:
        raise WorkbenchError(f"The {what} are a list of at most {most} texts, not {brief(texts)}.")
    return texts
