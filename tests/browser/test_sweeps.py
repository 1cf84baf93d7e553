"""Sweep and Tune in real JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import assert_accessible, assert_legible


def analysis(lab, page, game, tab):
    lab.run(page, f"import workbench as wb; wb.show({game!r})")
    for name in ("Analyse", tab):
        page.get_by_role("tab", name=name, exact=True).click()
    return page.locator(".wb-analysis")


def enter(panel, label, value):
    (box := panel.get_by_label(label, exact=True)).fill(value)
    box.press("Tab")


@pytest.mark.slow
def test_a_range_is_dragged_and_a_clicked_point_and_a_tuned_value_are_applied(lab, page):
    panel = analysis(lab, page, "pig", "Sweep")
    expect(panel).to_contain_text("It will try 50, 75, 100, 125, 150.")
    lowest = panel.get_by_role("slider", name="Lowest")
    for value in range(45, 15, -5):
        lowest.press("ArrowLeft")
        expect(lowest).to_have_attribute("aria-valuetext", str(value))
    track = panel.locator(".wb-range span").bounding_box()
    page.mouse.move(track["x"] + track["width"] * 150 / 300, track["y"])
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] * 80 / 300, track["y"], steps=3)
    page.mouse.up()
    expect(panel).to_contain_text("It will try 20, 30, 40, 50, 60, 70, 80.")
    panel.get_by_role("button", name="Run the sweep").click()
    expect(panel).to_contain_text("Games last longer with “Points to win” at 80 than at 20")
    panel.get_by_label("Measure").select_option("mean_turns")
    points = panel.locator(".wb-sweep-plot .scatterlayer .point")
    expect(points).to_have_count(7)
    points.nth(2).hover(force=True)
    expect(panel.locator(".hovertext")).to_contain_text("40")
    page.mouse.down()
    page.mouse.up()
    expect(panel).to_contain_text("It is now 40.")
    expect(panel.locator(".wb-sweep-plot .shapelayer path")).to_have_count(1)
    assert_accessible(page)
    assert_legible(page)

    page.get_by_role("tab", name="Tune", exact=True).click()
    panel.get_by_role("button", name="Gap between seats").first.press("Enter")
    page.keyboard.type("length turns")
    expect(panel.locator(":popover-open .wb-entry")).to_have_count(1)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    enter(panel, "Goal for Turns", "25")
    panel.get_by_text("Type exact values").click()
    enter(panel, "Exact values of Points to win", "10..200")
    panel.get_by_role("button", name="Find the values").click()
    expect(panel.locator(".wb-tuned")).to_contain_text("Goal reached. Points to win: 40 → 12")
    assert_accessible(page)
    assert_legible(page)
    panel.get_by_role("button", name="Apply these values").click()
    expect(panel).to_contain_text("It is now 12")


def test_the_second_half_of_a_double_click_presses_no_button_that_has_moved_under_it(lab, page):
    panel = analysis(lab, page, "corners", "Tune")
    rows = panel.get_by_role("button", name="Remove")
    for count in (2, 3):
        panel.get_by_role("button", name="Add another value").click()
        expect(rows).to_have_count(count)
    rows.first.click()
    expect(rows).to_have_count(2)
    rows.first.dispatch_event("click", {"detail": 2})
    panel.get_by_role("button", name="Add another goal").click()
    expect(panel.locator(".wb-goal")).to_have_count(2)
    expect(rows).to_have_count(4)
