"""What a reader asks where a sheet can be read in several ways, and the answers that it has."""

import dataclasses
from collections.abc import Mapping


@dataclasses.dataclass(frozen=True)
class SheetQuestion:
    key: str
    """What an answer is given under. It outlasts most edits of the sheet."""
    text: str
    options: Mapping[str, str]
    """Each answer as it is typed, with its words on a button."""
    answer: str
    """The one in force. While the question is `open`, it is only the likeliest."""
    open: bool


class Inquiry:
    """Reading goes on past an open question, so that all of them are asked at once."""

    def __init__(self, answers: Mapping[str, str] | None = None) -> None:
        self.answers = dict(answers or {})
        self.questions: dict[str, SheetQuestion] = {}

    def ask(self, key: str, text: str, options: Mapping[str, str], sure: bool = False) -> str:
        """The answer, or else the first option. If that is `sure`, it can only be corrected."""
        given = self.answers.get(key, "")
        answer = given if given in options else next(iter(options))
        unsettled = not (sure or given in options)
        self.questions.setdefault(key, SheetQuestion(key, text, options, answer, unsettled))
        return answer
