"""What Python 3.11.0 to 3.11.4 get wrong. `.ci/run` runs on Debian 12's 3.11.2."""

import ast
import re
from pathlib import Path

import pypdf
import pytest

import workbench as wb
from workbench.engine.rulesets.keys import split_assignment
from workbench.teach.lessons.attempts import Attempt
from workbench.teach.lessons.course import course_of
from workbench.teach.templates import fill


def test_a_printed_rulebook_has_the_variants_numbers(tmp_path):
    wb.print_kit(wb.rules("pig").tweak({"goal": 73}), tmp_path, games=20, jobs=1, progress=False)
    for name in ("rulebook.pdf", "player-aid.pdf"):
        text = " ".join(page.extract_text() for page in pypdf.PdfReader(tmp_path / name).pages)
        assert "73" in text
        assert not re.search(r"[{}]", text)


def test_a_lesson_is_worded_and_solved_under_a_variant():
    rules = wb.rules("pig").tweak({"goal": 73})
    lesson = course_of(rules.game).lessons[-1]
    attempt = Attempt(lesson, rules)
    assert "73" in attempt.idea + attempt.task
    assert "{" not in attempt.idea + attempt.task
    assert attempt.follow(lesson.wrong).outcome != "solved"
    assert attempt.follow(lesson.solution).outcome == "solved"


@pytest.mark.parametrize(
    ("source", "filled"),
    [
        ("{{ 1 + 1 }} and {{ 3 }}", "2 and 3"),
        ("{% if 1 > 2 %}a{% else %}b{% endif %}", "b"),
        ("  {% if true %}\na\n  {% endif %}\n", "a\n"),
        ("{{ open {{ 5 % 3 }}", "{{ open 2"),
    ],
)
def test_tags_are_filled(source, filled):
    assert fill(source, {}) == filled


@pytest.mark.parametrize("quotes", ['"""', "'''"])
def test_a_long_text_ends_at_its_closing_quotes(quotes, tmp_path):
    """A no-break space is kept inside a text, and is a space outside it."""
    path = tmp_path / "variant.toml"
    notes = f"a\xa0{quotes[0]}b{quotes[0]}"
    path.write_text(f'game = "pig"\nnotes = {quotes}{notes}{quotes}\xa0\n', encoding="utf-8")
    assert wb.load_variant(path).notes == notes


def test_an_equals_sign_in_a_quoted_name_assigns_nothing():
    assert split_assignment('cards."a=b".value = 3=4') == ('cards."a=b".value', "3=4")
    with pytest.raises(wb.WorkbenchError, match="KEY=VALUE"):
        split_assignment('cards."a=b"')


def test_no_pattern_repeats_a_group_possessively():
    """Those versions lose their place when such a group fails part of the way through."""
    found = [
        f"{path}:{node.lineno}"
        for path in Path(wb.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if re.search(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+", node.value)
    ]
    assert found == []
