"""The files of a variant's returned games, and what their players have said."""

import collections
import dataclasses
from collections.abc import Sequence
from pathlib import Path

from workbench.documents import document
from workbench.documents.document import Block, Run
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError

from .identity import differences, variant_code
from .returned import ReturnedGame, stored


class OtherVariantError(WorkbenchError):
    """A returned game was played on a page of other values."""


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
            raise OtherVariantError(
                f"It is of another variant{named} ({differences(self.rules, game.sent)}), so it "
                "was not added to this one."
            )

    def listed(self) -> tuple[list[ReturnedGame], list[str]]:
        """The games, newest first, and what is wrong with any file that cannot be read."""
        games, faults = [], []
        for path in sorted(self.folder.glob("*.json")):
            try:
                games.append(stored(path, self.rules.game))
            except WorkbenchError as error:
                faults.append(str(error))
        return sorted(filter(self._holds, games), key=lambda x: -x.feedback.changed), faults

    def blocks(self) -> list[Block]:
        games, faults = self.listed()
        found = [document.paragraph(fault) for fault in faults]
        for question, given in answers(games).items():
            found += [document.heading(question, 3)]
            found += [document.item(f"{x} ({', '.join(by)})") for x, by in given.items()]
        for game in games:
            found += [document.heading(f"From {game.sender}, {game.feedback.date}", 3)]
            found += document.small_print(game.summary, game.own_values)
            found += [document.item(Run(f"{x.move}. ", bold=True), x.text) for x in game.comments]
        return found

    def _holds(self, game: ReturnedGame) -> bool:
        return variant_code(self.rules) in (variant_code(game.sent), variant_code(game.rules))


def answers(games: Sequence[ReturnedGame]) -> dict[str, dict[str, list[str]]]:
    """By question, each answer with those who gave it. The commonest comes first."""
    given: dict[str, dict[str, list[str]]] = collections.defaultdict(dict)
    for game in games:
        for question, answer in game.answers.items():
            given[question].setdefault(answer, []).append(game.sender)
    return {x: dict(sorted(its.items(), key=lambda y: -len(y[1]))) for x, its in given.items()}
