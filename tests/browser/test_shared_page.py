import itertools

import pytest
from playwright.sync_api import expect

import workbench as wb
from tests.browser.driving import Lab, assert_accessible, assert_legible
from tests.browser.shared_page import PHONE, button, choose, reading, save, start, turn_to
from tests.slow import slow_but

QUESTIONS = ["What was unclear?", "How long? | Short | Long"]
_DROP = """(target, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def assert_same_as_the_desktops(file, rules, seed):
    """The desktop is told only the person's choices. Its own dice, cards and bots do the rest."""
    played, desktop = wb.load_match(file, rules.game), wb.Match(rules, seed)
    for made in (x.decision for x in played.now.past()[1:]):
        desktop.play_bot() if made.player else desktop.play(made.choice)
    assert (played.log, played.scores, played.differences) == (desktop.log, desktop.scores, [])
    return desktop


@pytest.mark.parametrize("game", slow_but("harbour-whispers"))
def test_each_shipped_game_plays_offline_by_touch_as_it_does_on_the_desktop(
    browser, tmp_path, game
):
    rules = wb.rules(game)
    with reading(browser, wb.share(rules, tmp_path / "game.html").file, **PHONE) as page:
        start(page, "person", *["heuristic"] * (rules.players - 1), seed=4)
        for move in itertools.count():
            page.locator("#play .wb-decision.wb-open").wait_for()
            if move >= 3 and page.locator(".wb-lately > span").inner_text():  # A bot has moved.
                break
            choose(page, touch=move < 2)
        assert_legible(page)
        desktop = assert_same_as_the_desktops(save(page, tmp_path / "game.json"), rules, 4)
    assert {bool(x.decision.player) for x in desktop.now.past()[1:]} == {False, True}


@pytest.mark.slow
def test_a_designers_own_module_goes_out_and_a_comment_comes_back(
    browser, lab, page, module, tmp_path
):
    path = module("STRIDE = 1", "from strides import STRIDE")
    (tmp_path / "strides.py").write_text("STRIDE = 2")
    lab.run(page, f"import workbench as wb; bench = wb.show({str(path)!r}); bench")
    page.get_by_role("tab", name="Playtest", exact=True).click()
    page.get_by_role("tab", name="Share", exact=True).click()
    page.get_by_label("One on each line").fill("\n".join(QUESTIONS))
    button(page, "Write the page").click()
    with page.expect_download() as download:
        button(page, "Download it").click()
    download.value.save_as(file := tmp_path / "sent.html")
    assert_accessible(page)

    with reading(browser, file) as shared:
        start(shared, "person", "heuristic", seed=9)
        choose(shared)
        shared.locator("#play .wb-decision.wb-open").wait_for()
        shared.locator("#play .wb-move").first.click()
        shared.get_by_label("Your comment").fill("<img src=x> Too <b>quick</b>")
        button(shared, "Save the comment").click()
        expect(shared.locator(".wb-note")).to_be_visible()
        shared.reload()
        expect(shared.locator(".wb-note")).to_have_text("Note: <img src=x> Too <b>quick</b>")
        while choose(shared):
            pass
        button(shared, "Send feedback").click()
        shared.get_by_label("Your name").fill("Ada")
        button(shared, "Short").click()
        text = save(shared, tmp_path / "ada.json").read_text()
    assert wb.load_match(tmp_path / "ada.json", path).turns == 12 / 2

    page.get_by_role("tab", name="Play", exact=True).click()
    page.locator(".wb-stage").evaluate(_DROP, [["cut.json", text[:-50]], ["ada.json", text]])
    expect(page.locator(".wb-side")).to_contain_text("The file is damaged or cut off")
    expect(page.locator(".wb-side")).to_contain_text("it is listed apart")
    expect(page.locator(".wb-side")).to_contain_text("<img src=x> Too <b>quick</b>")
    assert_accessible(page)
    assert_legible(page)
    button(page, "Open Ada's game").click()
    expect(page.locator(".wb-note-mark")).to_have_attribute(
        "title", "Note: <img src=x> Too <b>quick</b>"
    )
    assert len(wb.playtests(wb.rules(path), lab.folder / "playtests").against_bots) == 1


@pytest.mark.slow
def test_a_variants_page_reads_teaches_and_plays_on_a_phone(browser, tmp_path):
    rules = wb.rules("connect-four").tweak({"line": 3}).named("</title>Low", "<b>Quick</b> games")
    file = wb.share(rules, tmp_path / "low.html", changeable=["line"], questions=QUESTIONS).file
    with reading(browser, file, "rules", **PHONE, color_scheme="dark") as page:
        expect(page.locator("#rules .wb-still mark").first).to_be_visible()
        expect(page.locator(".wb-loading")).to_contain_text("%")
        assert page.title() == "Connect Four: </title>Low"
        turn_to(page, "Changes")
        expect(page.locator("#changes")).to_contain_text("<b>Quick</b> games")
        for tab, sign in [("Learn", ".wb-lesson"), ("Feedback", ".wb-asking"), ("Play", "select")]:
            turn_to(page, tab)
            page.locator(f"#{tab.lower()} {sign}").first.wait_for()
            assert_legible(page)
            assert_accessible(page)
        page.locator(".wb-setting input[type=text]").fill("5")
        start(page, "person", "person")
        page.locator("#play .wb-heat .main-svg").first.wait_for()
        for move in range(7):
            Lab.click_cell(page, 7 * max(0, 5 - move), "#play .wb-board")  # Up the first column.
            expect(page.locator("#play .wb-move")).to_have_count(min(move, 5) + 2)
        expect(page.locator(".wb-refusal")).to_contain_text("full")
        button(page, "Undo").tap()
        expect(page.locator("#play .wb-move")).to_have_count(6)
        page.locator("#play .wb-log .wb-link").first.tap()
        expect(page.locator("#rules .wb-wanted")).to_be_visible()
        expect(page.locator("#rules .wb-live mark", has_text="5").first).to_be_visible()


@pytest.mark.slow
def test_a_rule_that_never_ends_is_stopped_while_the_page_goes_on_answering(
    browser, module, tmp_path
):
    endless = (
        "import sys\nfrom workbench.gamecode import guard\n"
        "if sys.platform == 'emscripten':\n    guard.PATIENCE = 3\nSTRIDE = 1",
        "    while state.players == 3 and state.total:\n        pass\n    return STRIDE",
    )
    three = 'class Rules(Parameters):\n    players: int = param("Players", 2, 3, default=2)'
    edits = "STRIDE = 1", endless[0], "    return STRIDE", endless[1]
    rules = wb.rules(module(*edits, "class Rules(Parameters):", three))
    with reading(browser, wb.share(rules, tmp_path / "race.html").file) as page:
        page.get_by_label("Players").select_option("3")
        start(page, "person", "heuristic", "heuristic")
        choose(page)
        page.wait_for_timeout(500)
        turn_to(page, "Rules")
        expect(page.locator("#rules .wb-prose").first).to_be_visible()
        assert not page.locator(".wb-notice").count()
        turn_to(page, "Play")
        expect(page.locator("#play .wb-notice")).to_contain_text("in stride: a rule was stopped")


@pytest.mark.slow
def test_a_second_tab_takes_the_game_over_and_the_first_says_so(browser, tmp_path):
    with reading(browser, wb.share("pig", tmp_path / "pig.html").file) as first:
        start(first, "person", "person")
        choose(first)
        expect(first.locator("#play .wb-move")).to_have_count(2)
        (second := first.context.new_page()).goto(first.url)
        expect(second.locator("#play .wb-move")).to_have_count(2)
        first.locator("#play h3").first.click(force=True)
        expect(first.locator(".wb-trouble")).to_contain_text("opened in another tab")


def test_a_page_that_cannot_run_still_shows_its_rules(browser, tmp_path):
    whole = wb.share(wb.rules("pig"), tmp_path / "pig.html").file
    (cut := tmp_path / "cut.html").write_bytes(whole.read_bytes()[:5_000_000])
    with reading(browser, cut, "rules") as page:
        expect(page.locator(".wb-trouble")).to_contain_text("This file is cut off")
        expect(page.locator("#rules")).to_contain_text("Hold")
    with reading(browser, whole, java_script_enabled=False) as page:
        expect(page.locator("#rules .wb-prose")).to_be_visible()
