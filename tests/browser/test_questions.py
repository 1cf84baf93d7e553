"""Exploits and Levers in real JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import assert_accessible, assert_legible
from tests.folders import SMALL_GAMES


@pytest.mark.slow
def test_a_planted_exploit_is_named_and_watched_and_its_lever_is_tried(lab, page):
    rules = f"wb.rules({str(SMALL_GAMES / 'stalls.py')!r}).tweak({{'cards.Silk.value': 4}})"
    lab.run(page, f"import workbench as wb; wb.show({rules})")
    for name in ("Analyse", "Exploits"):
        page.get_by_role("tab", name=name, exact=True).click()
    panel = page.locator(".wb-analysis")
    panel.get_by_text("Settings").click()
    panel.get_by_label("Games that confirm the plan").select_option("500")
    panel.get_by_label("Also train a bot against them").uncheck()
    panel.get_by_role("button", name="Look for an exploit").click()
    expect(panel).to_contain_text("There is an exploit: a plan built on Silk")
    assert_accessible(page)
    assert_legible(page)
    panel.get_by_role("button", name="Watch it play").click()
    page.get_by_role("button", name="Back to your game").click()

    page.get_by_role("tab", name="Levers", exact=True).click()
    panel.get_by_role("button", name="Gap between seats").first.click()
    panel.locator(":popover-open .wb-entry", has_text="Score, player 1").click()
    expect(panel.locator(".wb-picked").get_by_role("button")).to_have_text("Score, player 1")
    panel.get_by_role("button", name="Find the levers").click()
    # Three takes in four are of another ware than the last, and there are eight.
    expect(panel).to_contain_text("0 → 1: “Score, player 1” rises by 6")
    panel.get_by_role("button", name="Try ").first.click()
    expect(panel.locator(".wb-levers .wb-changed")).to_contain_text("In force")
    assert_accessible(page)
    assert_legible(page)
