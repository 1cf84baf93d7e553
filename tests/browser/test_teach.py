"""A course by touch on its Voilà page, and the lesson maker in JupyterLab."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import workbench as wb
from tests.browser.driving import (
    _MIDDLE_OF_CELL,
    PATIENCE,
    assert_accessible,
    assert_legible,
    unused_port,
)
from workbench.teach.lessons.attempts import Attempt
from workbench.teach.lessons.course import course_of, load_course

PHONE = {"width": 390, "height": 800}


@pytest.fixture
def course_url(tmp_path):
    command = [sys.executable, "-m", "workbench", "teach", "sector", "--no-browser"]
    with subprocess.Popen(
        [*command, "--port", str(unused_port())], stdout=subprocess.PIPE, text=True, cwd=tmp_path
    ) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


def button(scope, label):
    return scope.get_by_role("button", name=label, exact=True)


def tap_through(page, attempt, names):
    """Make each choice on the page, by its square if it has one, and in `attempt` too."""
    attempt.restart()
    told, board = page.locator(".wb-decision, .wb-verdict-bar"), page.locator(".wb-board")
    for name in names:
        square = next(x.square for x in attempt.match.now.options if x == name)
        before = told.all_text_contents()
        if square >= 0:
            board.evaluate("x => x.scrollIntoView({block: 'center'})")
            page.touchscreen.tap(*board.evaluate(_MIDDLE_OF_CELL, square))
        else:
            page.locator(".wb-choices").get_by_role("button", name=name).tap()
        expect(told).not_to_have_text(before)
        attempt.choose(name)


@pytest.mark.slow
def test_a_course_is_played_by_touch_on_a_phone_and_outlasts_a_reload(browser, course_url):
    rules, outside = wb.rules("sector"), []
    first, second, *_ = course_of(rules.game).lessons
    page = browser.new_page(viewport=PHONE, has_touch=True, is_mobile=True, color_scheme="dark")
    page.set_default_timeout(PATIENCE)
    page.route(
        re.compile(r"^https?://(?!127\.0\.0\.1:)"),
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    assert "/login" in page.request.get(course_url.partition("?")[0]).url
    page.goto(course_url)
    page.locator(".wb-board .main-svg").first.wait_for()
    assert "import" not in page.locator("body").inner_text()
    task, board, foot = (
        page.locator(x).bounding_box() for x in (".wb-task", ".wb-board", ".wb-course-foot")
    )
    assert 0 < task["y"] < board["y"] and board["y"] + board["height"] <= foot["y"]
    assert board["width"] > 340 and 0 < board["x"] < 390 - board["width"]
    assert foot["y"] + foot["height"] == pytest.approx(PHONE["height"], abs=1)

    button(page, "Your move ↓").tap()
    page.wait_for_function(
        "document.querySelector('.wb-decision').getBoundingClientRect().bottom <= "
        "document.querySelector('.wb-course-foot').getBoundingClientRect().top"
    )
    for chosen in ("true", "false"):
        button(page, "Zoom").tap()
        expect(button(page, "Zoom")).to_have_attribute("aria-pressed", chosen)
        assert (page.locator(".wb-board").bounding_box()["width"] > 15 * 44) == (chosen == "true")

    attempt, verdict = Attempt(first, rules), page.locator(".wb-verdict-bar")
    tap_through(page, attempt, first.wrong)
    expect(verdict).to_contain_text(re.compile("✗ Not.*Hint"))
    expect(verdict).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    assert_legible(page)
    verdict.locator(".wb-link").tap()
    expect(page.get_by_role("note")).to_contain_text(attempt.verdict.rule)
    assert_legible(page)
    button(verdict, "Try again").tap()
    expect(verdict).not_to_contain_text("✗")
    tap_through(page, attempt, first.solution)
    expect(verdict).to_contain_text("✓ Solved")

    page.reload()
    expect(page.locator(".wb-lesson h2")).to_contain_text(second.title)
    expect(page.locator(".wb-progress")).to_contain_text("1 of")
    button(page, "Lessons").tap()
    page.get_by_role("button", name="Start the course again").tap()
    expect(page.locator(".wb-progress")).to_contain_text("0 of")
    (kept,) = (x["value"] for x in page.context.cookies() if x["name"].startswith("wb-course"))
    assert "." not in kept and outside == []
    page.close()


def test_a_lesson_is_made_tried_edited_and_removed(lab, page):
    lab.run(page, 'import workbench as wb; wb.show(wb.rules("pig").tweak({"goal": 40}), seed=2)')
    shell, title = page.locator(".wb-shell").first, "<b>Ace</b> for $5 or $6"
    path = lab.folder / "pig-lessons.toml"
    shell.get_by_role("tab", name="Teach").click()
    button(shell, "Make a lesson").click()
    button(shell, "Start the lesson here").click()
    shell.locator(".wb-choices").get_by_role("button", name="Roll").click()
    shell.get_by_label("Take the action “Roll”").check()
    shell.get_by_label("Title", exact=True).fill(title)
    for label in ("The idea", "The task", "Hints, one a line"):
        shell.get_by_label(label, exact=True).click()
        page.keyboard.type("One\nTwo")
    assert_accessible(page)
    button(shell, "Save the lesson").click()

    button(shell.get_by_role("alert"), "Try it").click()
    (lesson,) = load_course(path)[1].lessons
    assert (lesson.idea, lesson.hints) == ("One\nTwo", ("One", "Two"))
    expect(shell.locator(".wb-lesson h2")).to_contain_text(title)
    expect(shell.get_by_role("tab")).to_have_count(0)
    expect(shell.locator(".wb-decision")).to_be_in_viewport(ratio=1)
    shell.locator(".wb-choices").get_by_role("button", name="Roll").click()
    expect(button(shell, "On to a game")).to_be_focused()
    shell.locator(".wb-log .wb-link").last.click()
    expect(shell.get_by_role("note")).to_contain_text("Rolling")
    expect(shell.locator(".wb-prose mark", has_text="40").first).to_be_visible()
    button(shell, "← Back to Teach").click()

    button(shell, f"Edit: {title}").click()
    shell.get_by_label("Title", exact=True).fill("Roll on")
    button(shell, "Save the lesson").click()
    button(shell, "Remove: Roll on").click()
    button(shell.get_by_role("alert"), "Undo").click()
    expect(button(shell, "Remove: Roll on")).to_be_visible()
    assert load_course(path)[1].lessons == (lesson.model_copy(update={"title": "Roll on"}),)
