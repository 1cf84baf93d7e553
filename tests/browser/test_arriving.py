"""Filling the window, the keys, the guide, and coming back after a kernel has ended."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import SHOWN, assert_accessible, assert_legible
from workbench.files.autosave import offers
from workbench.folders import state_folder

SHOW = "import workbench as wb; (bench := wb.show('connect-four', full_window=True))"
NOTEBOOK = """() => {
  const { widgets, activeCellIndex, mode } = workbenchLab.shell.currentWidget.content;
  const cells = widgets.map(({ model: x }) => [x.type, x.executionState, x.executionCount]);
  return [cells, activeCellIndex, mode, workbenchLab.shell.leftCollapsed];
}"""
KEYS = "x d d m b ArrowDown Escape Enter Tab ArrowUp Shift+Enter Control+Enter Control+b"


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def command(page, name):
    page.evaluate("name => void workbenchLab.commands.execute(name)", name)


def in_kernel(page, code):
    kernel = "workbenchLab.shell.currentWidget.sessionContext.session.kernel"
    page.evaluate(f"code => void {kernel}.requestExecute({{code}}).done.catch(() => {{}})", code)


@pytest.mark.slow
def test_it_leaves_the_window_for_the_notebooks_and_comes_back(lab, page):
    lab.run(page, SHOW, fill=False)
    filling = page.locator(".wb-filling")
    expect(page.locator("#main")).to_have_attribute("inert", "")
    press(page, "Notebooks")
    expect(page.locator(".jp-DirListing-item", has_text="your-own-game.ipynb")).to_be_visible()
    expect(page.locator(".jp-Cell .wb-board")).to_be_visible()
    assert_legible(page)
    page.wait_for_function(f"!({NOTEBOOK})().flat(2).includes('running')")
    press(page, "Fill the window")
    expect(filling).to_have_count(1)
    # Filling the window saves the notebook. Until that is done, closing it would ask first.
    page.wait_for_function("!workbenchLab.shell.currentWidget.model.dirty")
    command(page, "application:close")
    expect(page.locator(".wb-shell")).to_have_count(0)
    press(page, "Back to the workbench")
    expect(filling.locator(".wb-board")).to_be_visible()

    lab.run(page, "display(wb.show('pig', full_window=True)); bench", ".wb-filling:has(.wb-board)")
    expect(page.locator(".jp-Cell .wb-shell")).to_have_count(1)
    expect(filling).to_have_count(1)
    in_kernel(page, "bench.close()")
    expect(filling).to_have_count(0)
    expect(page.locator("#main")).not_to_have_attribute("inert", "")


@pytest.mark.parametrize("fill", [True, False])
def test_no_key_reaches_the_notebook(lab, page, fill):
    lab.run(page, "import workbench as wb; wb.show('connect-four')", fill=fill)
    page.locator(".wb-prompt").click()
    page.wait_for_function(f"!({NOTEBOOK})().flat(2).includes('running')")
    before = page.evaluate(NOTEBOOK)
    for start in (".wb-prompt", ".wb-game", ".wb-board"):
        page.locator(start).click()
        for key in KEYS.split():
            page.keyboard.press(key)
            assert page.evaluate("document.activeElement.closest('.wb-shell')"), key
        page.keyboard.press("Escape")
        assert page.evaluate(NOTEBOOK) == before


def test_the_guide_leads_to_a_verdict_and_leaves_room_on_a_small_screen(lab, page):
    lab.run(page, "import workbench as wb; wb.show('pig')")
    usual, guide = page.viewport_size, page.locator(".wb-guide")
    page.set_viewport_size({"width": 1366, "height": 768})
    try:
        press(page, "Help")
        expect(guide).to_contain_text("Welcome")
        assert_accessible(page)
        page.locator(".wb-decision .wb-choice").first.click()
        expect(guide).to_contain_text("Open Tweak")
        press(page, "Tweak", "tab")
        slider = page.locator('.wb-setting[data-key="goal"] [type=range]')
        expect(slider).to_be_in_viewport(ratio=1)
        where = slider.bounding_box()
        slider.press("Home")
        expect(guide).to_contain_text("Read the verdict")
        assert slider.bounding_box() == where
        assert_legible(page)
        press(page, "Done")
        expect(guide).to_have_count(0)
    finally:
        page.set_viewport_size(usual)


@pytest.mark.parametrize(
    ("lost", "words"), [("bench.wire", "workbench"), ("_shared()[1]", "picture")]
)
@pytest.mark.slow
def test_a_workbench_whose_parts_do_not_arrive_says_so(lab, page, lost, words):
    page.evaluate("void ([globalThis.had, globalThis.workbenchPlotly] = [workbenchPlotly])")
    code = "import workbench as wb; from workbench.ui.widgets.window import _shared\n"
    code += f"bench = wb.show('connect-four'); {lost}.close(); bench"
    lab.run(page, code, ".jp-OutputArea :is([role=alert], .wb-heat)", fill=False)
    said = f"{words} has not arrived. Run the cell again"
    expect(page.locator(".jp-OutputArea").first).to_contain_text(said)
    page.evaluate("void (globalThis.workbenchPlotly = had)")


@pytest.mark.slow
def test_one_button_brings_back_an_edit_and_a_tweak_after_a_crash_and_after_a_reload(lab, page):
    def assert_all_is_back():
        expect(page.locator(".wb-stopped")).to_have_count(0)
        expect(page.locator(".wb-filling .wb-header")).to_contain_text("five")
        press(page, "Play", "tab")
        press(page, "Set up a position", "tab")
        expect(page.get_by_label("Position as text")).to_contain_text(".111...")
        expect(page.locator(".wb-recovery")).to_have_count(0)
        expect(page.locator(".wb-header")).to_contain_text("Saved")

    lab.run(page, SHOW)
    press(page, "Set up a position", "tab")
    for discs, cell in enumerate((36, 37, 38), 1):
        expect(page.get_by_role("button", name="Play from here")).to_be_visible()
        lab.click_cell(page, cell)
        expect(page.get_by_label("Position as text")).to_contain_text("1" * discs)
    press(page, "Who wins from here?")
    expect(page.locator(".wb-side")).to_contain_text("100")
    in_kernel(page, "bench.tweak(bench.rules.tweak({'line': 5}).named('five'))")
    autosaves = state_folder() / "autosave"
    for _ in range(600):
        if any("five" in path.read_text()[:300] for path in autosaves.glob("*.json")):
            break
        page.wait_for_timeout(100)

    in_kernel(page, "import os; os._exit(1)")
    expect(page.locator(".wb-stopped")).to_contain_text("The workbench has stopped")
    press(page, "Bring it back")
    assert_all_is_back()

    page.evaluate("workbenchLab.shell.currentWidget.sessionContext.restartKernel()")
    expect(page.locator(".wb-stopped")).to_contain_text("The workbench has stopped")
    page.reload()
    press(page, "Bring it back")
    expect(page.locator(f"{SHOWN}.wb-filling")).to_have_count(1)
    expect(page.locator(SHOWN)).to_have_count(1)
    assert_all_is_back()
    lab.run(page, "bench.rules['line']", ".jp-OutputArea-output pre")
    expect(page.locator(".jp-OutputArea-output").first).to_have_text("5")
    for offer in offers():  # Those of earlier tests would show in later ones.
        offer.discard()
