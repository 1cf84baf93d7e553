"""`python -m workbench.teach [GAME ...]` checks games' texts and rewrites their pages in docs/."""

import argparse
import sys
from pathlib import Path

from workbench.engine.rulesets.registry import SHIPPED
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.files.atomic import write_atomic

from . import checks
from .lessons.attempts import Attempt
from .lessons.course import course_of
from .rulebook.book import source_of


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m workbench.teach", description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help="by default, every shipped game")
    parser.add_argument("--docs", type=Path, default=Path("docs/games"), help="the pages' folder")
    parser.add_argument("--lesson", type=int, help="only narrate this lesson's two tries")
    options = parser.parse_args(arguments)
    failed = False
    for game in options.games or SHIPPED:
        try:
            rules = RuleSet.default(game)
            if options.lesson:
                narrate(rules, options.lesson)
            else:
                failed |= not refresh(rules, options.docs)
        except WorkbenchError as error:
            print(f"{game}: {error}", file=sys.stderr)
            failed = True
    return int(failed)


def refresh(rules: RuleSet, folder: Path) -> bool:
    name, course = rules.game.name, course_of(rules.game)
    if source_of(rules.game, "rulebook.md") is not None:
        files = checks.docs_files(rules)
        for path, text in files.items():
            write_atomic(folder / path, text.encode())
        for picture in (folder / name).glob("*.svg"):
            if f"{name}/{picture.name}" not in files:
                picture.unlink()
        print(f"{name}: wrote {folder / name}.md")
    problems = checks.problems(rules)
    for problem in problems:
        print(f"{name}: {problem}", file=sys.stderr)
    if course.lessons and not problems:
        for kind, left in zip(("actions", "rules"), checks.untaught(course, rules)):
            if left:
                print(f"{name}: no lesson plays or names these {kind}: {', '.join(left)}")
    return not problems


def narrate(rules: RuleSet, number: int) -> None:
    lessons = course_of(rules.game).lessons
    if not 1 <= number <= len(lessons):
        raise WorkbenchError(f"The course has {len(lessons)} lessons.")
    attempt = Attempt(lesson := lessons[number - 1], rules)
    match = attempt.match
    print(attempt.idea, attempt.task, sep="\n")
    for title, script in (("Wrong", lesson.wrong), ("Solution", lesson.solution)):
        verdict = attempt.follow(script)
        print(f"\n{title}", *match.log, f"{verdict.outcome}: {verdict.text}", sep="\n")
        if not attempt.ended:
            print(match.prompt, "Legal now:", "; ".join(match.choices))


if __name__ == "__main__":
    sys.exit(main())
