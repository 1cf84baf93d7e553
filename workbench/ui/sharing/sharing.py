"""`share`: any variant as one HTML file that plays in a browser."""

import dataclasses
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from workbench.documents import document
from workbench.documents.display import Displayed
from workbench.engine.rulesets.registry import GameSource, title_of
from workbench.engine.rulesets.ruleset import RuleSet, checked_rules
from workbench.engine.rulesets.wording import key_title
from workbench.errors import WorkbenchError, some
from workbench.files.atomic import FilePath, with_ending, write_atomic
from workbench.files.recording import Values
from workbench.kit.parts.sites import EVERYONE
from workbench.kit.secrets import hidden_fields
from workbench.playtest.sharing.fetching import Files, Tell
from workbench.playtest.sharing.game_files import game_files
from workbench.playtest.sharing.libraries import library
from workbench.playtest.sharing.notices import notices
from workbench.playtest.sharing.parcel import CODE, PARCEL, Parcel, checked_keys, checked_questions
from workbench.playtest.sharing.runtime import SITE, Runtime, runtime
from workbench.playtest.sharing.trial import PageTrial, packed
from workbench.teach.lessons.course import course_of, load_course
from workbench.teach.rulebook.book import rulebook

from ..page import rehearsal
from .page_html import PageContents, page_html

MAILABLE = 18_000_000
"""Bytes. As an attachment they grow to the 25 MB that most mail services take."""
_OTHER_GAME = (
    "From the same seed, bots played another game in the page than they do here, so returned "
    "games may not join the results. Do the rules use `random`, or the order of a set? Was their "
    "code edited after it was loaded?"
)


@dataclasses.dataclass(frozen=True, repr=False)
class SharedPage(Displayed):
    """The `file` that was written, its `size` in bytes, and `notes` for the designer."""

    file: Path
    size: int
    rules: RuleSet
    lessons: int
    changeable: Sequence[str]
    questions: Sequence[str]
    sources: Sequence[str]
    """The designer's own files that anyone who has the page can read."""
    notes: Sequence[str]

    def to_dict(self) -> dict[str, Any]:
        lists = ("changeable", "questions", "sources", "notes")
        return {
            "file": str(self.file), "size": self.size, "game": self.rules.game.name,
            "lessons": self.lessons, **{name: list(getattr(self, name)) for name in lists},
        }  # fmt: skip

    @property
    def remarks(self) -> list[str]:
        titles = [key_title(self.rules, key) for key in self.changeable]
        said = [f"Readers can change: {'; '.join(titles)}."] * bool(titles)
        sources = f": {some(self.sources, 30)}" * bool(self.sources)
        return [*said, f"It contains the game's source{sources}.", *self.notes]

    def blocks(self) -> list[document.Block]:
        wrote = f"Wrote {self.file} ({self.size / 1e6:.1f} MB), which plays in any browser."
        return [document.paragraph(wrote), *map(document.item, self.remarks)]


def share(
    rules: GameSource | RuleSet,
    out: FilePath,
    *,
    changeable: Sequence[str] = (),
    questions: Sequence[str] = (),
    baseline: RuleSet | None = None,
    lessons: FilePath | None = None,
    progress: Tell | None = None,
) -> SharedPage:
    """Write a variant as one HTML file, which plays it with no install and no network.

    Readers may alter the keys in `changeable`. A question with answers to choose from is written
    as "Was it fun? | Yes | No". Changes are marked from the `baseline`, by default the game's
    defaults. `lessons` is a course of your own. `progress` is told of each slow step in words.
    """
    rules = rules if isinstance(rules, RuleSet) else RuleSet.default(rules)
    checked_rules(baseline := baseline or rules.baseline())
    game, file, tell = rules.game, with_ending(out, ".html", ".htm"), progress or bool
    if baseline.game is not game:
        raise WorkbenchError(f"The baseline is of {baseline.game.name}, not of {game.name}.")
    keys, asked = checked_keys(rules, changeable), checked_questions(questions)
    course = load_course(lessons, game)[1] if lessons else course_of(game)
    book, own = rulebook(rules, baseline), game_files(game, lessons)
    contents = packed(own.code | own.data) + json.dumps([rules.to_dict(), keys]).encode()
    parcel = Parcel(
        game=own.source, digest=hashlib.sha256(contents).hexdigest()[:16],
        variant=Values.of(rules), baseline=Values.of(baseline),
        changeable=keys, questions=asked, secrets=_has_secrets(rules),
    )  # fmt: skip
    files = own.code | own.data | {PARCEL: parcel.model_dump_json().encode()}
    python = runtime(rehearsal.__name__, own.imports("numpy"), tell)
    libraries, notes = _rehearsed(rules, python, files, tell) if own.code else ({}, [])
    packages = {f"{x.name} {x.version}": its for x, its in python.packages.items()} | libraries
    tell("Writing the page…")
    page = page_html(
        PageContents(parcel.digest, rules, baseline, book, bool(course.lessons), notices(packages)),
        python, _installed(libraries) | files,
    )  # fmt: skip
    write_atomic(file, page)
    if len(page) > MAILABLE:
        notes.append(f"{title_of(game)}'s files and libraries make it too large for most mail.")
    return SharedPage(
        file, len(page), rules, len(course.lessons), keys, [x.text for x in asked], own.names,
        [*book.problems, *notes],
    )  # fmt: skip


def _has_secrets(rules: RuleSet) -> bool:
    """A sealed pick is declared nowhere, so only a game can show one."""
    state = rules.game.state
    if hidden_fields(state) or any(0 < x.watchers < EVERYONE for x in getattr(state, "_sites", ())):
        return True
    played = rehearsal.opening(rules, "random").now.past()
    return any(
        (x.decision and x.decision.secret) or any(event.insiders for event in x.events)
        for x in played
    )


def _rehearsed(
    rules: RuleSet, python: Runtime, files: Files, tell: Tell
) -> tuple[dict[str, Files], list[str]]:
    """Play a designer's game in the page's Python. It gives the libraries that were missing."""
    here = rehearsal.opening(rules).log  # A fault that is the game's own is raised here.
    tell("Trying the game in the browser's Python…")
    libraries: dict[str, Files] = {}
    while True:
        trial = PageTrial(python.engine, python.site | _installed(libraries) | files)
        found = json.loads(trial.run(rehearsal.__name__, ""))
        if "log" in found:
            return libraries, [_OTHER_GAME] * (found["log"] != here)
        more = library(found["missing"].partition(".")[0]) if found["missing"] else {}
        if more.keys() <= libraries.keys():
            fault = found["fault"].replace(f"{CODE}/", "")
            raise WorkbenchError(f"The game runs here, but not in a page. {fault}")
        libraries |= more


def _installed(libraries: dict[str, Files]) -> Files:
    return {f"{SITE}/{path}": data for its in libraries.values() for path, data in its.items()}
