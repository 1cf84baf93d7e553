"""Each game, played and tweaked in real JupyterLab, by pointer and by keys."""

import json
import re
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

import workbench as wb
from tests.browser.driving import assert_accessible, assert_legible, set_theme
from tests.folders import SMALL_GAMES
from tests.slow import slow_but

SMALLEST, USUAL = {"width": 1366, "height": 768}, {"width": 1440, "height": 900}
# These tests are about the table. A workbench compiles its game unasked, which would take minutes.
UNCOMPILED = "from workbench.ui.tweak import estimate; estimate._DEBOUNCE = {}; "
CLIPPED = """() => [...document.querySelectorAll(
    ".wb-seats, .wb-stage, .wb-decision, .wb-effect, [data-fits]")]
  .filter((x) => x.scrollHeight > x.clientHeight + 1 ||
    x.getBoundingClientRect().bottom > innerHeight)
  .map((x) => x.className)"""


@pytest.fixture
def small(page):
    page.set_viewport_size(SMALLEST)
    yield page
    page.set_viewport_size(USUAL)


@pytest.fixture
def show(lab, page):
    """Opens a workbench. Only with `estimates` do its bots play in the background."""

    def show(game, estimates=False, people="", fill=True):
        code = UNCOMPILED.format(0.12 if estimates else 3600) + "import workbench as wb; "
        code += f"'shown' in dir() and shown.close(); shown = wb.show({game}); "
        code += f"shown.bench.session.people = {people}; " * bool(people)
        code += "shown.bench.autosaver.put_off(); shown.bench.session.changed('match'); "
        lab.run(page, code + UNCOMPILED.format(0.12) + "shown", fill=fill)

    return show


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def moves_made(page):
    return page.get_by_role("slider", name="Move", exact=True)


def drag(page, control, pixels, pause=0):
    track = control.locator("input[type=range]")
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


def make(lab, page, match, choice):
    """Make a choice as a player would: on its square, its card, its button, or in its menu."""
    cards = (page.locator(f".wb-legal[data-click={call('card', x)}]") for x in choice.card_keys)
    card = next((x.first for x in cards if x.count()), None)
    button = page.locator(f".wb-choices [data-click={call('choose', choice.name)}]")
    if card or choice.square in match.scene().board.cells:
        painted = page.locator(".wb-shell").get_attribute("data-paints")
        card.click() if card else lab.click_cell(page, choice.square)
        expect(page.locator(".wb-shell")).not_to_have_attribute("data-paints", painted)
        there = [x for x in match.choices if x.card_keys & choice.card_keys] if card else []
        there = there or [x for x in match.choices if x.square == choice.square]
        if all(x.startswith(there[0]) for x in there):
            return
    elif not button.is_visible():
        button.locator("xpath=../../button").click()
    button.click()


def call(*words):
    return json.dumps(json.dumps(words), ensure_ascii=False)


def test_the_server_wants_its_token(lab):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            lab.url.split("/lab/")[0] + "/api/contents"
        )
    assert lab.url.startswith("http://127.0.0.1:")


@pytest.mark.parametrize("game", slow_but("sector-control", "harbour-whispers"))
def test_every_game_is_played_on_its_board_and_cards_and_fits_a_small_screen(
    lab, small, show, game
):
    page, match = small, wb.Match(wb.rules(game), seed=1)
    show(repr(game), people="set()")
    for _ in range(6):
        thought = match.think()
        choice = next(choice for choice in match.choices if choice.value == thought.value)
        make(lab, page, match, choice)
        match.play_bot(thought)
        expect(page.locator(".wb-asked")).to_contain_text(f"Player {match.state.player + 1}")
        expect(page.locator(".wb-prompt")).to_contain_text(match.prompt)
        expect(moves_made(page)).to_have_value(str(sum(x[0] != " " for x in match.log) - 1))
    expect(page.locator(".wb-score")).to_have_text(
        [*map(str, match.scores)] * bool(match.rules.game.score)
    )
    assert page.evaluate(CLIPPED) == []
    assert_legible(page)
    assert_accessible(page)
    page.get_by_role("tab", name="Tweak").click()
    page.get_by_role("searchbox").wait_for()
    assert_legible(page)


@pytest.mark.parametrize("game", ["sector-control", "galactic-expansion", "harbour-whispers"])
@pytest.mark.slow
def test_cards_fit_their_place_and_the_table_stays_put_as_hands_grow(small, show, game):
    page = small
    show(repr(game), people="set()")
    stage, drawing = page.locator(".wb-stage"), page.locator(".wb-pieces")
    box, first = stage.bounding_box(), drawing.evaluate_all("all => all.map((x) => x.innerHTML)")
    log = page.locator(".wb-log").text_content()
    for _ in range(8):
        before = moves_made(page).input_value()
        press(page, "Step")
        expect(moves_made(page)).not_to_have_value(before)
        expect(page.get_by_role("button", name="Autoplay")).to_be_visible()
        assert stage.bounding_box() == box
        assert page.evaluate(CLIPPED) == []
    moves_made(page).press("Home")
    expect(page.locator(".wb-log")).to_have_text(log)
    assert drawing.evaluate_all("all => all.map((x) => x.innerHTML)") == first


def test_a_slider_gives_a_verdict_and_rescores_the_table_in_both_themes(small, show):
    page = small
    show("'sector-control'", estimates=True)
    press(page, "More steps")
    page.get_by_role("button", name="One round").click()
    expect(page.locator(".wb-round")).to_contain_text("2")
    heat = page.locator(".wb-heat .js-plotly-plot")
    assert heat.evaluate("plot => plot.data[0].type") == "heatmap"
    page.get_by_role("tab", name="Tweak").click()
    page.get_by_role("searchbox").fill("vp for each colony")
    control = page.locator('[data-key="found"] [data-key="vp_per_colony"]')
    control.locator("input[type=range]").scroll_into_view_if_needed()
    top = control.bounding_box()["y"]
    drag(page, control, 40)
    expect(page.locator(".wb-rescored")).to_contain_text("→")
    expect(page.locator(".wb-verdict")).to_contain_text(re.compile(r"Games end .* turns sooner\."))
    expect(page.locator(".wb-pair")).to_contain_text("Your tweak, against")
    expect(page.locator(".wb-replayed")).to_contain_text("Every move still works")
    expect(page.locator(".wb-picture .main-svg").first).to_be_visible()
    assert control.bounding_box()["y"] == top
    assert page.evaluate(CLIPPED) == []
    assert_accessible(page)
    set_theme(page, dark=True)
    try:
        assert_accessible(page)
        press(page, "Every measure")
        expect(page.get_by_role("columnheader", name="Original rules")).to_be_visible()
        assert_accessible(page)
        assert_legible(page)
        page.keyboard.press("Escape")
    finally:
        set_theme(page, dark=False)
    page.locator(".wb-values").get_by_role("button", name="Reset all").click()
    expect(page.locator(".wb-verdict")).to_have_count(0)


def test_a_card_is_found_and_tweaked_by_keys_alone(page, show):
    show("'guild-town'")
    page.get_by_role("tab", name="Play", exact=True).focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    page.get_by_role("searchbox").focus()
    page.keyboard.type("scribe")
    expect(page.locator(".wb-row:not(.wb-heads)")).to_have_count(1)
    slider = page.get_by_role("slider", name="Cost of Scribe")
    for _ in range(12):
        if not slider.evaluate("it => it === document.activeElement"):
            page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    cost = wb.rules("guild-town")["cards.Scribe.cost"]
    expect(page.locator(".wb-stage .wb-card", has_text="Scribe")).to_contain_text(
        f"Cost {cost + 1}"
    )
    expect(slider).to_be_focused()


def test_enter_alone_builds_a_meld_and_the_focus_never_rests_on_a_refused_card(page, show):
    show(
        "[(m := wb.Match(wb.rules('sector-control'), 1)), [m.play_bot() for _ in range(999) "
        "if not (m.player == 1 and m.state.asked == 'add')]][0]"
    )
    focused, shell = page.locator(":focus"), page.locator(".wb-shell")
    page.locator(".wb-decision .wb-legal").first.focus()
    while "Make the meld" not in focused.inner_text():
        expect(focused).to_have_class(re.compile("wb-legal"))
        asked = page.locator(".wb-prompt h3").inner_text()
        page.keyboard.press("Enter")
        expect(page.locator(".wb-prompt h3")).not_to_have_text(asked)
    expect(shell.locator(".wb-refusal")).to_have_count(0)


def test_a_card_that_is_cut_short_shows_whole_in_the_inspector(small, show):
    show("'night-market'")
    hand = next(x for x in wb.Match(wb.rules("night-market"), 1).scene().trays if x.player == 0)
    longest = max(hand.cards, key=lambda card: len(card.help))
    small.locator(".wb-decision .wb-card", has_text=longest.title).first.focus()
    expect(small.locator(".wb-stage .wb-inspector")).to_contain_text(longest.help)


def test_the_board_is_read_and_played_by_keys(page, show):
    show("'sector-control'")
    home = wb.Match(wb.rules("sector-control"), 1).state.seats[0].home
    row, column = divmod(home.cell, 6)
    page.get_by_role("button", name="Hint").focus()
    for key in ["Tab", *["ArrowDown"] * row, *["ArrowRight"] * column]:
        page.keyboard.press(key)
    said = re.compile(rf"\({row + 1}, {column + 1}\).*Player 1 controls it.*VP a turn", re.DOTALL)
    expect(page.locator(".wb-stage .wb-inspector")).to_have_text(said)
    page.keyboard.press("Enter")
    expect(page.locator(".wb-refusal")).to_be_in_viewport(ratio=1)

    show("'connect-four'")
    page.get_by_role("button", name="Hint").focus()
    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(moves_made(page)).to_have_value("2")
    expect(page.locator(".wb-turn", has_text="Player 1")).to_contain_text("olumn 2")


def test_the_choices_serve_the_keyboard_and_the_focus_outlives_a_bots_reply(page, show):
    show("'connect-four'")
    page.locator(".wb-choice").focus()
    for turns, keys in enumerate([("Enter", "ArrowDown", "Enter"), ("Enter", "Enter")], 1):
        expect(page.locator(".wb-choice")).to_be_focused()
        for key in keys:
            page.keyboard.press(key)
        expect(moves_made(page)).to_have_value(str(2 * turns))
    mine = page.locator(".wb-turn", has_text="Player 1")
    expect(mine).to_contain_text(["olumn 1", "olumn 2"])


def test_a_double_click_makes_one_move_and_no_error(page, show):
    show("'connect-four'", people="{0, 1}")
    board = page.locator(".wb-board")
    size = board.bounding_box()
    board.dblclick(position={"x": size["width"] / 2, "y": size["height"] * 0.9})
    expect(moves_made(page)).to_have_value("1")
    page.get_by_role("button", name="Player 1: Person").click()
    page.get_by_label("Name of player 1").fill("<b>$x$</b>")
    page.keyboard.press("Enter")
    expect(page.locator(".wb-log")).to_contain_text("<b>$x$</b>")
    expect(moves_made(page)).to_have_value("1")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_stop_ends_autoplay_and_a_note_is_marked_where_it_was_begun(page, show):
    show("'pig'")
    press(page, "Autoplay")
    expect(moves_made(page)).not_to_have_value("0")
    press(page, "Stop")
    press(page, "Autoplay")
    press(page, "Add a note")
    expect(page.get_by_role("button", name="Autoplay")).to_be_visible()
    move = moves_made(page).input_value()
    page.keyboard.type("Too bold\n", delay=50)
    page.keyboard.press("Escape")
    moves_made(page).press("Home")
    expect(moves_made(page)).to_have_value("0")
    press(page, "Note: Too bold")
    expect(moves_made(page)).to_have_value(move)


def test_in_a_cell_it_adapts_to_the_width_and_no_key_reaches_the_notebook(lab, page, show):
    show("'connect-four'", fill=False)
    cells = page.locator(".jp-CodeCell")
    before, cell = cells.count(), page.locator(".jp-CodeCell").first
    for click in (
        lambda: page.get_by_role("button", name="Redo").click(force=True),
        lambda: lab.click_cell(page, 5 * 7),
        page.locator(".wb-round").click,
        page.get_by_role("tab", name="Tweak").click,
        page.get_by_role("button", name="New game", exact=True).click,
    ):
        cell.focus()
        click()
        page.keyboard.type("xmdd", delay=20)
        for key in ("ArrowDown", "Escape", "a"):
            page.keyboard.press(key)
    expect(page.get_by_label("Deal number")).to_have_value("2")
    expect(cells).to_have_count(before)
    cell.focus()
    page.keyboard.press("b")  # Outside the bench, the notebook still has its keys.
    expect(cells).to_have_count(before + 1)
    page.keyboard.press("x")
    expect(cells).to_have_count(before)
    try:
        page.set_viewport_size({"width": 800, "height": 900})
        lab.click_cell(page, 5 * 7 + 6)
        expect(moves_made(page)).to_have_value("2")
        assert_legible(page)
    finally:
        page.set_viewport_size(USUAL)


def test_a_control_changes_nothing_until_it_is_used_and_a_drag_is_one_action(page, show):
    show(repr(str(SMALL_GAMES / "weather.py")))
    page.get_by_role("tab", name="Tweak").click()
    tax, undo = page.get_by_label("Tax", exact=True), page.get_by_role("button", name="Undo")
    expect(page.get_by_label("Storm chance", exact=True)).to_have_value("0.004")
    tax.fill("")
    page.keyboard.type("2,5\n")
    expect(page.locator(".wb-error")).to_contain_text("Tax cannot be")
    expect(tax).to_have_value("1.0")
    expect(undo).to_be_disabled()
    drag(page, page.locator('[data-key="tax"]'), 60, pause=150)
    expect(page.locator('[data-key="tax"]')).to_contain_text("Was 1.")
    undo.click()
    expect(tax).to_have_value("1.0")
    expect(undo).to_be_disabled()
