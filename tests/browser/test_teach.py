"""A course played through on its Voilà page, and the teaching tabs in JupyterLab."""

import json
import re
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

import workbench as wb
from tests.browser.driving import PATIENCE, Lab, unused_port
from workbench.teach.lessons.course import course_of, load_course
from workbench.teach.lessons.solver import prepare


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


def press(scope, label):
    scope.get_by_role("button", name=label, exact=True).click()


def play(page, attempt, names):
    """Make each choice on the page, by its square if it has one to itself, and in `attempt` too."""
    for name in names:
        options, told = attempt.match.now.options, page.locator(".wb-lesson, .wb-log")
        choice = next(option for option in options if option == name)
        rivals = [x for x in options if x.square == choice.square and x != name and not x.refusal]
        before = told.all_text_contents()
        if choice.square >= 0 and not rivals:
            Lab.click_cell(page, choice.square)
        else:
            call = json.dumps(json.dumps(["choose", name]))
            page.locator(f".wb-choices [data-click={call}]").click()
        expect(told).not_to_have_text(before)
        attempt.choose(name)


def test_a_course_is_played_through_on_a_page_with_no_code(browser, course_url):
    rules, outside = wb.rules("sector"), []
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.set_default_timeout(PATIENCE)
    page.route(
        re.compile(r"^https?://(?!127\.0\.0\.1:)"),
        lambda route: (outside.append(route.request.url), route.abort()),
    )
    assert "/login" in page.request.get(course_url.partition("?")[0]).url
    page.goto(course_url)
    page.locator(".wb-board .main-svg").first.wait_for()
    assert "import" not in page.locator("body").inner_text()

    card, lessons = page.locator(".wb-lesson"), course_of(rules.game).lessons
    for number, lesson in enumerate(lessons, 1):
        expect(card.locator("h3")).to_have_text(lesson.title)
        prepared = prepare(lesson, rules)
        if number == 1:
            play(page, prepared.attempt, lesson.wrong)
            expect(card).to_contain_text(re.compile("✗ Not.*Hint"))
            card.locator(".wb-link").click()
            expect(page.get_by_role("note")).to_contain_text(prepared.attempt.verdict.rule)
            page.locator(".wb-steps button").first.click()
            expect(card).not_to_contain_text("✗")
            prepared.attempt.restart()
        play(page, prepared.attempt, prepared.solution)
        expect(card).to_contain_text("✓ Solved")
        press(card, "Next lesson" if number < len(lessons) else "On to a game")

    expect(card).to_contain_text("gentle bots")
    assert page.locator(".wb-steps").inner_text().count("✓") == len(lessons)
    log = page.locator(".wb-log")
    while "Player 2" not in (before := log.text_content()):
        page.locator(".wb-choices button").first.click()
        expect(log).not_to_have_text(before)
    assert outside == []
    page.close()


def test_the_rulebook_playtest_and_lesson_tabs(lab, page):
    lab.run(page, 'import workbench as wb; wb.show(wb.rules("pig").tweak({"goal": 40}), seed=2)')
    shell = page.locator(".wb-shell").first

    shell.get_by_role("tab", name="Lesson").click()
    press(shell, "Start the lesson here")
    press(shell.locator(".wb-choices"), "Roll")
    shell.get_by_label("Take the action “Roll”").check()
    shell.get_by_label("Title", exact=True).fill("<b>Ace</b> for $5 or $6")
    shell.get_by_label("The task").fill("Roll.")
    press(shell, "Save the lesson")
    press(shell, "Try it")
    course = shell.locator(".wb-course")
    expect(course.locator("h3")).to_have_text("<b>Ace</b> for $5 or $6")
    press(course.locator(".wb-choices"), "Roll")
    expect(course).to_contain_text("✓ Solved")
    press(shell, "Back to making lessons")
    expect(course).to_have_count(0)

    shell.locator(".wb-log .wb-link").last.click()
    expect(shell.get_by_role("note")).to_contain_text("Rolling")
    expect(shell.locator(".wb-prose mark", has_text="40").first).to_be_visible()

    shell.get_by_role("tab", name="Playtest").click()
    for label, typed in {"Winner's seat": "2", "Turns": "10", "Minutes": "5"}.items():
        shell.get_by_label(label, exact=True).fill(typed)
    press(shell, "Add the game")
    expect(shell).to_contain_text("Minutes take 30 seconds a turn")
    press(shell, "Print the kit")
    with page.expect_download() as download:
        press(shell, "Download as ZIP")
    assert "rulebook.pdf" in zipfile.ZipFile(download.value.path()).namelist()
    assert len(list((lab.folder / "playtests").glob("pig-*.toml"))) == 1


def test_enter_begins_a_new_line_in_every_field_of_several_lines(lab, page):
    lab.run(page, 'import workbench as wb; wb.show("pig", seed=2)')
    shell = page.locator(".wb-shell").first
    for tab, labels in {
        "Files": ["Notes on the variant"],
        "Edit": ["Position as text"],
        "Lesson": ["The idea", "Hints, one a line"],
    }.items():
        shell.get_by_role("tab", name=tab).click()
        if tab == "Edit":
            shell.get_by_text("The whole position as text").click()
        for label in labels:
            field = shell.get_by_label(label, exact=True)
            field.click()
            page.keyboard.press("Control+a")
            page.keyboard.type("# One\n# Two")
            assert field.input_value() == "# One\n# Two"

    press(shell, "Start the lesson here")
    press(shell.locator(".wb-choices"), "Roll")
    for label in ("Title", "The task", "File, to which it is added"):
        shell.get_by_label(label, exact=True).fill("two hints")
    press(shell, "Save the lesson")
    expect(shell.get_by_role("alert")).to_contain_text("Saved as lesson 1")
    assert load_course(lab.folder / "two hints.toml")[1].lessons[0].hints == ("# One", "# Two")


def test_a_slow_double_click_on_remove_takes_one_game(lab, page):
    record = wb.playtests(wb.rules("pig").tweak({"goal": 41}), lab.folder / "playtests")
    for turns in (10, 20, 30):
        record.add(turns=turns, notes="A note that is long enough to take several lines. " * 4)
    lab.run(page, 'import workbench as wb; wb.show(wb.rules("pig").tweak({"goal": 41}))')
    shell = page.locator(".wb-shell").first
    shell.get_by_role("tab", name="Playtest").click()
    remove = shell.get_by_role("button", name="Remove").first
    remove.hover()
    for clicks in (1, 2):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        expect(shell).to_contain_text("2 real games")
    press(shell.get_by_role("alert"), "Undo")
    expect(shell).to_contain_text("3 real games")
    record.reload()
    assert [game.turns for game in record.results] == [10, 20, 30]


def test_the_second_half_of_a_double_click_presses_no_button_that_has_moved_under_it(lab, page):
    lab.run(page, 'import workbench as wb; wb.show("corners")')
    shell = page.locator(".wb-shell").first
    shell.get_by_role("tab", name="Sweep").click()
    shell.get_by_role("tab", name="Tune to goals").click()
    expect(shell.get_by_label("Goal 1", exact=True)).to_be_visible()
    rows = shell.get_by_role("button", name="Remove")
    before = rows.count()
    for count in (2, 3):
        press(shell, "Add a parameter")
        expect(rows).to_have_count(before + count)
    rows.first.hover()
    page.mouse.down()
    page.mouse.up()
    expect(rows).to_have_count(before + 2)
    rows.first.dispatch_event("click", {"detail": 2})
    press(shell, "Add a goal")
    expect(shell.get_by_label("Goal 2", exact=True)).to_be_visible()
    expect(shell.get_by_label("Parameter 2", exact=True)).to_be_visible()
