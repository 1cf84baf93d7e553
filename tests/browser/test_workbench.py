"""Each game, clicked and tweaked in real JupyterLab."""

import json
import re
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

import workbench as wb
from tests.browser.driving import roomy_slider
from tests.folders import SMALL_GAMES
from workbench.engine.rulesets.registry import SHIPPED

BOARD = ".wb-board .js-plotly-plot"


def drawn(page):
    return page.locator(BOARD).first.evaluate(
        "plot => JSON.stringify([plot.data, plot.layout.meta])"
    )


def wait_for_another_board(page, before):
    page.wait_for_function(
        "([board, before]) => { const plot = document.querySelector(board); "
        "return JSON.stringify([plot.data, plot.layout.meta]) !== before }",
        arg=[BOARD, before],
    )


def drag(page, slider, pixels, pause=0):
    track = slider.locator("input[type=range]")
    track.scroll_into_view_if_needed()
    box, thumb = track.bounding_box(), 16
    share = track.evaluate("it => (it.value - it.min) / (it.max - it.min)")
    x, y = box["x"] + thumb / 2 + share * (box["width"] - thumb), box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    for third in (1, 2, 3):
        page.mouse.move(x + pixels * third / 3, y)
        page.wait_for_timeout(pause)
    page.mouse.up()


def first_click(game):
    """How many bot decisions lead to one where a click on a square changes the board."""
    match = wb.Match(wb.rules(game), seed=1)
    while True:
        squares = [choice.square for choice in match.choices]
        for choice in match.choices:
            if choice.square >= 0 and squares.count(choice.square) == 1:
                return match.now.decisions, choice.square
        match.play_bot()


def test_the_server_wants_its_token(lab):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            lab.url.split("/lab/")[0] + "/api/contents"
        )
    assert lab.url.startswith("http://127.0.0.1:")


@pytest.mark.parametrize("game", SHIPPED[:5])
def test_a_click_moves_and_a_slider_changes_the_effect(lab, page, game):
    decisions, square = first_click(game)
    lab.run(
        page,
        f"import workbench as wb; match = wb.Match(wb.rules('{game}'), 1); "
        f"[match.play_bot() for _ in range({decisions})]; bench = wb.show(match); "
        "bench.bench.session.people = set(); bench.bench.effect.estimate.games = 1000; bench",
    )
    page.locator(f"{BOARD} .main-svg").first.wait_for()
    before, log = drawn(page), page.locator(".wb-log").inner_text()
    lab.click_cell(page, square)
    wait_for_another_board(page, before)
    expect(page.locator(".wb-log")).not_to_have_text(log, use_inner_text=True)

    live, control = roomy_slider(page, wb.rules(game))
    drag(page, control, 30)
    expect(page.locator(".wb-chips")).to_contain_text(live)
    expect(page.locator(".wb-verdict")).to_be_visible()
    expect(page.locator(".wb-effect .js-plotly-plot .main-svg").first).to_be_visible()
    expect(page.locator(".wb-replayed")).to_contain_text("Open the replay")
    expect(page.locator(".wb-error")).to_have_count(0)
    page.get_by_role("button", name="Reset all").click()
    expect(page.locator(".wb-verdict")).to_have_count(0)


def test_a_vp_slider_rescores_the_board_and_all_fits_the_screen(lab, page):
    lab.run(page, "import workbench as wb; wb.show('sector-control')")
    page.get_by_role("button", name="Round", exact=True).click()
    expect(page.locator(".wb-shell")).to_contain_text("Round 2")
    before = drawn(page)
    key = "vp_per_colony"
    section = wb.rules("sector-control").setting(key).about.section
    page.locator(".wb-sections").get_by_role("tab", name=section, exact=True).click()
    drag(page, page.locator(f".wb-key-{key}"), 40)
    wait_for_another_board(page, before)
    expect(page.locator(".wb-rescored")).to_contain_text("→")
    expect(page.locator(".wb-verdict")).to_contain_text("lower")
    box = page.locator(".wb-shell").bounding_box()
    assert box["height"] < 770 and box["x"] + box["width"] <= 1440
    assert json.loads(drawn(page))[0][0]["type"] == "heatmap"
    assert page.locator(f"{BOARD} .wb-pieces polygon").count() > 4
    page.get_by_role("button", name="Reset all").click()


def test_the_choices_serve_the_keyboard(lab, page):
    lab.run(page, "import workbench as wb; wb.show('connect-four')")
    page.locator(".wb-choices button").first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".wb-log")).to_contain_text("Column 2")
    expect(page.locator(".wb-log .wb-move")).to_have_count(3)
    page.keyboard.press("Enter")  # The focus has outlived the bot's reply.
    expect(page.locator(".wb-log")).to_contain_text(re.compile(r"●\s*Column 1"))


def test_enter_commits_a_field(lab, page):
    lab.run(page, "import workbench as wb; wb.show('connect-four')")
    page.get_by_label("Name of player 1").fill("<b>$x$</b>")
    page.keyboard.press("Enter")
    expect(page.locator(".wb-prompt")).to_contain_text("<b>$x$</b>:")


def test_a_narrow_page_keeps_the_effect_beside_a_board_that_takes_clicks(lab, page):
    lab.run(page, "import workbench as wb; wb.show('connect-four')")
    page.locator(f"{BOARD} .main-svg").first.wait_for()
    page.set_viewport_size({"width": 1200, "height": 900})
    try:
        expect(page.locator(".wb-bench")).not_to_have_css("transform", "none")
        expect(page.locator(".wb-effect")).to_be_in_viewport(ratio=0.99)
        lab.click_cell(page, 5 * 7 + 6)
        expect(page.locator(".wb-log")).to_contain_text(re.compile(r"●\s*Column 7"))
    finally:
        page.set_viewport_size({"width": 1440, "height": 900})


def test_keys_typed_at_the_bench_never_reach_the_notebook(lab, page):
    lab.run(page, "import workbench as wb; wb.show('connect-four')")
    page.locator(f"{BOARD} .main-svg").first.wait_for()
    cells = page.locator(".jp-CodeCell")
    before, prompt = cells.count(), page.locator(".jp-CodeCell .jp-InputPrompt").first
    for click in (
        lambda: page.get_by_role("button", name="Redo").click(force=True),
        lambda: lab.click_cell(page, 5 * 7),
        page.locator(".wb-legend").first.click,
        page.get_by_role("tab", name="Tweak").click,
        page.get_by_label("Open hands").click,
        page.get_by_role("button", name="New game").click,
    ):
        prompt.click()
        click()
        page.keyboard.type("xmdd", delay=50)
    expect(page.get_by_label("Seed")).to_have_value("2")
    expect(cells).to_have_count(before)
    prompt.click()
    page.keyboard.press("b")  # Outside the bench, the notebook still has its keys.
    expect(cells).to_have_count(before + 1)
    page.keyboard.press("x")
    expect(cells).to_have_count(before)


def test_a_control_changes_nothing_until_it_is_used_and_a_drag_is_one_action(lab, page):
    weather = SMALL_GAMES / "weather.py"
    lab.run(page, f"import workbench as wb; wb.show({str(weather)!r})")
    tax, undo = page.get_by_label("Tax", exact=True), page.get_by_role("button", name="Undo")
    expect(page.get_by_label("Storm chance", exact=True)).to_have_value("0.004")
    tax.fill("")
    page.keyboard.type("2,5\n")
    expect(page.locator(".wb-error")).to_contain_text("tax cannot be '2,5'")
    expect(tax).to_have_value("1.0")
    expect(undo).to_be_disabled()
    drag(page, page.locator(".wb-key-tax"), 60, pause=150)
    expect(page.locator(".wb-chips")).to_contain_text("tax: 1.0 →")
    undo.click()
    expect(tax).to_have_value("1.0")
    expect(undo).to_be_disabled()
