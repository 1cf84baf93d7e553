"""What a reader asks where a sheet can be read in several ways, and the answers that it has."""

import contextlib
import dataclasses
from collections.abc import Iterator, Mapping, Sequence

ALL = "*"


@dataclasses.dataclass(frozen=True)
class SheetQuestion:
    key: str
    """What an answer is given under. It outlasts most edits of the sheet."""
    text: str
    options: Mapping[str, str]
    """Each likely answer as it is typed, with its words on a button."""
    answer: str
    """The one in force. While the question is `open`, it is only the likeliest."""
    open: bool
    answered: bool = False
    others: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """Answers that are taken too, though nothing suggests them."""
    alias: str = ""
    """A key by place, such as "row 7", which would not outlast an edit and is not remembered."""


class Inquiry:
    """Reading goes on past an open question, so that all of them are asked at once."""

    def __init__(
        self, given: Mapping[str, str] | None = None, recalled: Mapping[str, str] | None = None
    ) -> None:
        self.given, self.recalled = given or {}, recalled or {}
        self.questions: dict[str, SheetQuestion] = {}
        self._lead = ""

    @contextlib.contextmanager
    def about(self, place: str) -> Iterator[None]:
        """Whatever is asked in the block begins with this place, as in "Row 4: "."""
        self._lead = f"{place[:1].upper()}{place[1:]}: "
        try:
            yield
        finally:
            self._lead = ""

    def apart(self) -> "Inquiry":
        """One with the same answers, for a part of the sheet that may not be used."""
        return Inquiry(self.given, self.recalled)

    def take(self, other: "Inquiry", only_answered: bool = False) -> None:
        for question in other.questions.values():
            if question.answered or not only_answered:
                self._note(question)

    @property
    def is_open(self) -> bool:
        return any(question.open for question in self.questions.values())

    def answer_to(self, key: str, options: Mapping[str, str], alias: str = "") -> str:
        """The option that was given, by its name or its words, or nothing."""
        said = self._said(key, alias)
        if said in options or not said:
            return said
        meant = (x for x in options if said.casefold() in (x.casefold(), options[x].casefold()))
        return next(meant, "")

    def ask(
        self,
        key: str,
        text: str,
        options: Mapping[str, str],
        sure: bool = False,
        others: Mapping[str, str] | None = None,
        alias: str = "",
    ) -> str:
        """The answer, or else the first option. If that is `sure`, it can only be corrected."""
        given = self.answer_to(key, {**(others or {}), **options}, alias)
        answer, unsettled = given or next(iter(options)), not (sure or given)
        text = self._lead + text
        self._note(
            SheetQuestion(key, text, options, answer, unsettled, bool(given), others or {}, alias)
        )
        return answer

    def ask_which(
        self, key: str, text: str, likely: Sequence[str], names: Sequence[str], sure: bool
    ) -> list[str]:
        """Some of the names: one, several with commas between them, or all that are `likely`."""
        choices = {name: [name] for name in likely}
        if len(likely) > 1:
            together = {ALL: list(likely)}
            choices = together | choices if sure else choices | together
        said, spelt = self._said(key), {name.casefold(): name for name in names}
        several = [spelt.get(part.strip().casefold(), "") for part in said.split(",")]
        more = {name: [name] for name in names} | {ALL: list(names)}
        if len(several) > 1 and all(several):
            more.setdefault(said, several)
        labels = {x: "All of them together" if x == ALL else x for x in choices}
        others = {x: "All" if x == ALL else x for x in more if x not in choices}
        return (more | choices)[self.ask(key, text, labels, sure, others)]

    def _said(self, key: str, alias: str = "") -> str:
        return self.given.get(key) or self.given.get(alias) or self.recalled.get(key, "")

    def _note(self, question: SheetQuestion) -> None:
        known = self.questions.get(question.key)
        if known is None or (question.open and not known.open):
            self.questions[question.key] = question
