"""Lessons as data: a course is one TOML file."""

from pathlib import Path
from typing import Literal, Self

import pydantic

from workbench.engine.rulesets.registry import GameSource, data_folder, load_game
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files import toml
from workbench.files.atomic import FilePath, as_path
from workbench.files.formats import Format, game_of, parse, read_document, reading, write_text
from workbench.files.text import read_text
from workbench.files.validation import FileTable, validated
from workbench.kit import Game

from ..glossary import glossary_of
from ..stage import ChoiceScript, Stage

COURSE = Format("course")
MOST_LESSONS = 100


class LessonGoal(FileTable):
    """One thing that a try must bring about. `otherwise` is the reason given if it does not."""

    rule: str = ""
    no_rule: str = ""
    action: str = ""
    choice: str = ""
    like_solution: bool = False
    win: bool = False
    check: str = ""
    otherwise: str = ""

    @pydantic.model_validator(mode="after")
    def _asks_one_thing(self) -> Self:
        kinds = [name for name, value in self if value and name != "otherwise"]
        if len(kinds) != 1:
            raise ValueError(
                "a goal has one of rule, no_rule, action, choice, like_solution, win and check"
            )
        if self.check and not self.otherwise:
            raise ValueError("a check needs `otherwise`, the reason that a wrong try is given")
        return self


class Lesson(Stage):
    """docs/teaching.md explains each key."""

    title: str = pydantic.Field(min_length=1, max_length=200)
    idea: str = ""
    task: str = pydantic.Field(min_length=1)
    goals: tuple[LessonGoal, ...] = pydantic.Field(min_length=1, max_length=20)
    hints: tuple[str, ...] = ()
    success: str = ""
    solution: ChoiceScript = ()
    wrong: ChoiceScript = ()
    moves: int = pydantic.Field(1, ge=1, le=100)
    turns: int = pydantic.Field(1, ge=1, le=100)
    judge: Literal["move", "turn", "round"] = "turn"
    replies: ChoiceScript = ()
    bot: str = "heuristic"
    open_hands: bool = False

    @pydantic.field_validator("bot")
    @classmethod
    def _answers_at_once(cls, bot: str) -> str:
        if bot.startswith("search"):
            raise ValueError("a lesson's bot is random, heuristic or one of the game's styles")
        return bot

    @pydantic.model_validator(mode="after")
    def _has_what_its_goals_need(self) -> Self:
        if not self.solution and any(goal.like_solution for goal in self.goals):
            raise ValueError("the goal like_solution needs a `solution`")
        return self


class Finale(FileTable):
    """The game that ends a course."""

    text: str = ""
    players: int | None = None
    set: dict[str, object] = pydantic.Field(default_factory=dict)
    slips: float = pydantic.Field(default=0.3, ge=0, le=1)
    layer: str = ""


class Course(FileTable):
    title: str = ""
    welcome: str = ""
    lessons: tuple[Lesson, ...] = pydantic.Field(default=(), max_length=MOST_LESSONS)
    finale: Finale = Finale()


def titled(course: Course, rules: RuleSet) -> Course:
    """The course, with a variant's names for cards in the titles of its lessons."""

    def renamed(lesson: Lesson) -> Lesson:
        pieces = glossary_of(rules, lesson.called).pieces(lesson.title, lesson.title + lesson.idea)
        return lesson.model_copy(update={"title": "".join(pieces)})

    return course.model_copy(update={"lessons": tuple(map(renamed, course.lessons))})


def course_file(game: Game) -> Path | None:
    folder = data_folder(game)
    return folder / "lessons.toml" if folder and (folder / "lessons.toml").is_file() else None


def course_of(game: Game) -> Course:
    """The game's own course. Without one, there is only the game against a gentle bot."""
    path = course_file(game)
    return read_course(path, game)[1] if path else Course()


def load_course(path: FilePath, game: GameSource | None = None) -> tuple[Game, Course]:
    found, course = read_course(path, game)
    if not course.lessons:
        with reading(path):
            raise WorkbenchError("It holds no lesson. Each begins with the line [[lessons]].")
    return found, course


def read_course(path: FilePath, game: GameSource | None = None) -> tuple[Game, Course]:
    """It may hold no lesson, as when its last has been removed."""
    with reading(path):
        data = read_document(path, COURSE)
        if game and (own := course_file(load_game(game))) and own.samefile(as_path(path)):
            data.pop("game", None)  # In a copy of a game, it may still name the original.
        return game_of(data, game), validated(Course, data)


def add_lesson(game: Game, lesson: Lesson, path: FilePath) -> int:
    """Add a lesson to a course, which may be new, and return its number. The rest of the file stays
    as it was typed."""
    if as_path(path).exists():
        count = len(read_course(path, game)[1].lessons)
        text = read_text(path, COURSE.limit)
    else:
        count, text = 0, toml.dumps({**COURSE.header, "game": game.name})
    if count >= MOST_LESSONS:
        raise WorkbenchError(f"{path} is full: a course holds {MOST_LESSONS} lessons.")
    data = lesson.model_dump(mode="json", exclude_defaults=True)
    words_first = sorted(data, key=Stage.model_fields.__contains__)
    text += "\n[[lessons]]\n" + "".join(toml.line([key], data[key]) + "\n" for key in words_first)
    try:
        parse(text)
    except WorkbenchError:
        raise WorkbenchError(
            f"Cannot add to {path}, whose lessons are not [[lessons]] tables. Choose another file."
        ) from None
    write_text(path, COURSE, text)
    return count + 1
