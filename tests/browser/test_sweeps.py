"""The Sweep tab in real JupyterLab."""

from playwright.sync_api import expect


def enter(panel, label, value):
    box = panel.locator(f'input[aria-label="{label}"]:visible')
    box.fill(value)
    box.press("Tab")


def test_a_clicked_point_of_a_sweep_and_a_tuned_value_are_applied(lab, page):
    lab.run(page, 'import workbench as wb\nwb.show("pig")')
    page.get_by_role("tab", name="Sweep", exact=True).click()
    panel = page.locator(".wb-sweeps")
    enter(panel, "Values of parameter 1", "20..80:20")
    panel.get_by_role("button", name="Run the sweep").click()
    expect(panel.locator(".wb-finished")).to_be_visible()
    panel.get_by_label("Measure").select_option("mean_turns")
    points = panel.locator(".wb-sweep-plot .scatterlayer .point")
    expect(points).to_have_count(4)
    points.nth(1).hover(force=True)
    expect(panel.locator(".hovertext")).to_contain_text("goal 40")
    page.mouse.down()
    page.mouse.up()
    expect(panel.get_by_text("now 40", exact=True).first).to_be_visible()

    panel.get_by_role("tab", name="Tune to goals").click()
    panel.get_by_label("Goal 1", exact=True).select_option("mean_turns")
    expect(panel.get_by_label("Values of goal 1")).to_have_value("")
    enter(panel, "Values of goal 1", "25")
    enter(panel, "Values of parameter 1", "10..200")
    panel.get_by_role("button", name="Search").click()
    expect(panel.locator(".wb-tuned")).to_contain_text("Goal reached with goal: 40 → 12")
    panel.get_by_role("button", name="Apply these values").click()
    expect(panel.get_by_text("now 12").last).to_be_visible()
