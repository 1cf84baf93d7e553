"""The report in real JupyterLab, and the page that it downloads."""

from playwright.sync_api import expect

from tests.browser.driving import assert_accessible, assert_legible


def test_a_clicked_bar_opens_its_game_in_the_panel_and_in_the_page(lab, page, browser, tmp_path):
    lab.run(page, 'import workbench as wb\nwb.show("connect-four")')
    page.get_by_role("tab", name="Analyse", exact=True).click()
    panel = page.locator(".wb-report")
    panel.get_by_text("Settings", exact=True).click()
    panel.get_by_label("Games for each part").select_option("200")
    panel.get_by_role("button", name="Run the report").click()
    expect(panel.locator(".wb-finished")).to_be_visible()
    panel.get_by_role("tab", name="Seats").click()
    panel.locator("[data-chart=wins_by_seat_2] .wr-bar").nth(1).click(force=True)
    example = page.locator("[data-key=example]")
    expect(example).to_contain_text("Player 2 wins after")
    panel.get_by_role("tab", name="Board").click()
    expect(panel.locator(".wr-map").first).to_be_visible()
    assert_accessible(page)
    assert_legible(page)
    example.get_by_role("button", name="Read its log").click()
    expect(page.get_by_role("tab", name="What happened")).to_have_attribute("aria-selected", "true")
    example.get_by_role("button", name="Back to your game").click()
    expect(example).to_be_hidden()
    page.get_by_role("tab", name="Analyse", exact=True).click()

    with page.expect_download() as download:
        panel.get_by_role("button", name="Download the report").click()
    download.value.save_as(tmp_path / "report.html")
    with browser.new_context(offline=True) as offline:
        alone = offline.new_page()
        alone.goto((tmp_path / "report.html").as_uri())
        alone.locator("[data-chart=map_played] polygon[data-click]").first.click()
        expect(alone.locator("aside")).to_contain_text("The game with the most play on")
        expect(alone.locator("aside pre")).to_contain_text("wb.Match(rules, seed=1")
        # A game of Connect Four has one move a turn, so at a minute a move the two lengths agree.
        alone.get_by_label("Seconds a move").fill("60")
        turns = alone.locator("[data-chart=mean_turns] .wr-row > span").nth(2).inner_text()
        minutes = alone.locator("[data-chart=minutes] [data-moves]").first.inner_text()
        assert abs(float(turns.split()[0]) - int(minutes)) < 0.6
