"""Every shipped game's rulebook, docs page and course."""

import random
import re
from pathlib import Path

import pytest

from workbench.engine.conformance import random_variant
from workbench.engine.rulesets.registry import SHIPPED
from workbench.engine.rulesets.ruleset import RuleSet
from workbench.errors import WorkbenchError
from workbench.folders import shipped_folder
from workbench.teach import checks
from workbench.teach.lessons.attempts import Attempt
from workbench.teach.lessons.course import course_of
from workbench.teach.lessons.solver import prepare
from workbench.teach.rulebook.book import player_aid, rulebook, source_of

DOCS = Path(__file__).parents[2] / "docs" / "games"
SMALL = ("pig", "connect-four", "harbour-whispers", "night-market", "guild-town", "flood-watch")
every_game = pytest.mark.parametrize("name", SHIPPED)


def lessons_in(name):
    path = shipped_folder("data") / name / "lessons.toml"
    return path.read_text(encoding="utf-8").count("[[lessons]]") if path.is_file() else 0


every_lesson = pytest.mark.parametrize(
    ("name", "place"), [(name, place) for name in SHIPPED for place in range(lessons_in(name))]
)


@every_lesson
def test_a_wrong_try_gets_a_reason_and_a_hint_and_the_solution_solves_it(name, place):
    rules = RuleSet.default(name)
    lesson = course_of(rules.game).lessons[place]
    attempt = Attempt(lesson, rules)
    failure = attempt.follow(lesson.wrong)
    assert failure.outcome in ("refused", "missed")
    assert failure.text and failure.hint
    assert attempt.follow(lesson.solution).outcome == "solved"


@every_game
def test_the_checker_finds_no_fault(name):
    rules = RuleSet.default(name)
    assert source_of(rules.game, "rulebook.md") and source_of(rules.game, "aid.md")
    assert checks.problems(rules) == []


@every_game
def test_the_course_is_long_enough_and_covers_every_action(name):
    rules = RuleSet.default(name)
    course = course_of(rules.game)
    assert len(course.lessons) >= (3 if name in SMALL else 6)
    actions, _ = checks.untaught(course, rules)
    assert actions == []


@every_game
def test_every_rule_keeps_its_section_with_the_switches_turned(name):
    rules = RuleSet.default(name)
    for key, setting in rules.controls().items():
        options = (True, False) if setting.kind == "bool" else setting.options
        other = next((option for option in options if option != rules[key]), None)
        try:
            rules = rules if other is None else rules.tweak({key: other})
        except WorkbenchError:
            continue
    book = rulebook(rules)
    assert [rule for rule in rules.game.named_rules if not book.anchor(rule)] == []


@every_game
def test_under_random_values_each_lesson_is_solved_or_says_why_not(name):
    rules = random_variant(RuleSet.default(name), random.Random(1))
    for lesson in course_of(rules.game).lessons:
        prepared = prepare(lesson, rules, budget=100)
        if prepared.solution:
            assert prepared.attempt.follow(prepared.solution).outcome == "solved"
        else:
            assert "impossible" in prepared.obstacle


@every_game
def test_under_random_values_players_read_no_key_and_no_error(name):
    default = RuleSet.default(name)
    settings = [x for it in default.controls().values() for x in (it, *it.parts.values())]
    tokens = [x for it in settings for x in map(str, it.options) if "-" in x]
    faults = re.compile("|".join([r"\w_\w|[`{}\ue000\ue001]|does not (work|apply)", *tokens]))
    for rules in default, *(random_variant(default, random.Random(seed)) for seed in (1, 2)):
        book, aid = rulebook(rules, default), player_aid(rules, default)
        runs = [run for x in (*book.blocks, *aid.blocks) for cell in x.cells for run in cell]
        assert [run.text for run in runs if run.code or faults.search(run.text)] == []
        assert len(book.section("Components")) > 2
        # Only an example may go missing, and never a rule.
        assert [x for x in (*book.problems, *aid.problems) if "out the example" not in x] == []


@every_game
def test_the_docs_page_is_what_the_source_gives(name):
    expected = checks.docs_files(RuleSet.default(name))
    on_disk = [DOCS / f"{name}.md", *(DOCS / name).glob("*.svg")]
    found = {p.relative_to(DOCS).as_posix(): p.read_text(encoding="utf-8") for p in on_disk}
    stale = sorted(path for path in {*found, *expected} if found.get(path) != expected.get(path))
    assert not stale, f"Run `python -m workbench.teach {name}`."
