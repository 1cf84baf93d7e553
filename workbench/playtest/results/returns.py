"""The files of a variant's returned games, and what their players have said."""

import collections
import dataclasses
import itertools
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from workbench.documents import document
from workbench.documents.document import Block, Run
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.kit import plural

from .identity import differences, variant_code
from .returned import ReturnedGame, stored

ELSEWHERE = "Feedback on other variants"


class OtherVariantError(WorkbenchError):
    """A returned game was played on a page of other values."""


class Returned(NamedTuple):
    games: Sequence[ReturnedGame] = ()
    """The newest first."""
    elsewhere: Mapping[str, RuleSet] = {}
    """The other variants that have some, by their titles. The defaults before an edit are one."""
    faults: Sequence[str] = ()
    """What is wrong with any file that cannot be read."""


@dataclasses.dataclass(frozen=True)
class Returns:
    """A game belongs both to the variant that was sent and to any that its reader made of it."""

    rules: RuleSet
    playtests: Path

    @property
    def folder(self) -> Path:
        return self.playtests / "returned" / document.slug(self.rules.game.name)

    def file_of(self, game: ReturnedGame) -> Path:
        return self.folder / f"{game.feedback.id}.json"

    def earlier(self, game: ReturnedGame) -> ReturnedGame | None:
        """The file of the same game that is kept now."""
        try:
            return stored(self.file_of(game), self.rules.game)
        except WorkbenchError:
            return None

    def check_belongs(self, game: ReturnedGame) -> None:
        if not self._holds(game):
            named = f", “{game.sent.name}”" * bool(game.sent.name)
            said = (
                f"It is of another variant{named} ({differences(self.rules, game.sent)}), so it "
                "was not added to this one."
            )
            raise OtherVariantError(f"{said} To add it there, give those values.").worded(said)

    def listed(self) -> Returned:
        games, faults = [], []
        for path in sorted(self.folder.glob("*.json")):
            try:
                games.append(stored(path, self.rules.game))
            except WorkbenchError as error:
                faults.append(str(error))
        games.sort(key=lambda game: -game.feedback.changed)
        others: dict[str, list[RuleSet]] = {}
        for game in itertools.filterfalse(self._holds, games):
            others.setdefault(variant_code(game.sent), []).append(game.sent)
        elsewhere = {self._title(each): each[0] for each in others.values()}
        return Returned(list(filter(self._holds, games)), elsewhere, faults)

    def blocks(self) -> list[Block]:
        games, elsewhere, faults = self.listed()
        found = [document.paragraph(fault) for fault in faults]
        for question, given in answers(games).items():
            found += [document.heading(question, 3)]
            found += [document.item(f"{x} ({', '.join(by)})") for x, by in given.items()]
        for game in games:
            found += [document.heading(f"From {game.sender}, {game.feedback.date}", 3)]
            found += document.small_print(*game.remarks)
            found += [document.item(Run(f"{x.move}. ", bold=True), x.text) for x in game.comments]
        if elsewhere:
            found += [document.heading(ELSEWHERE, 3), *map(document.item, elsewhere)]
        return found

    def _title(self, sent: Sequence[RuleSet]) -> str:
        name = f"“{sent[0].name}”" if sent[0].name else "a variant"
        return f"{plural(len(sent), 'game')} of {name} ({differences(self.rules, sent[0])})"

    def _holds(self, game: ReturnedGame) -> bool:
        return variant_code(self.rules) in (variant_code(game.sent), variant_code(game.rules))


def answers(games: Sequence[ReturnedGame]) -> dict[str, dict[str, list[str]]]:
    """By question, each answer with those who gave it. The commonest comes first."""
    given: dict[str, dict[str, list[str]]] = collections.defaultdict(dict)
    for game in games:
        for question, answer in game.answers.items():
            given[question].setdefault(answer, []).append(game.sender)
    return {x: dict(sorted(its.items(), key=lambda y: -len(y[1]))) for x, its in given.items()}
