"""Opens a shared page as its reader would: from a file, with no network."""

import contextlib

from playwright.sync_api import expect

from tests.browser.driving import PATIENCE

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1440, "height": 900}}
DOUBLE_TAP = 420
"""Milliseconds within which a second tap makes no second move."""
_DUE = "#play .wb-decision:is(.wb-open, :has(.wb-main[data-click*=again]))"


@contextlib.contextmanager
def reading(browser, file, tab="play", **device):
    """The page must raise no error, and ask for nothing but itself."""
    with browser.new_context(offline=True, **(device or DESK)) as context:
        page, faults = context.new_page(), []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("request", lambda asked: asked.url.startswith("http") and faults.append(asked.url))
        page.goto(f"{file.as_uri()}#{tab}", wait_until="commit")
        yield page
        assert not faults


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def turn_to(page, tab):
    page.get_by_role("link", name=tab, exact=True).click()


def start(page, *seats, seed=1):
    for seat, kind in enumerate(seats, 1):
        page.get_by_label(f"Who plays seat {seat}").select_option(kind)
    page.get_by_text("Repeat a deal").click()
    page.get_by_label("The deal's number").fill(str(seed))
    button(page, "Start the game").click()


def choose(page, touch=False):
    """Press the first choice on offer, once the bots have played. False if the game is over."""
    page.locator(_DUE).wait_for()
    if not page.locator("#play .wb-decision.wb-open").count():
        return False
    if touch:
        page.wait_for_timeout(DOUBLE_TAP)
    paints = (tab := page.locator("#play")).get_attribute("data-paints")
    first = page.locator("#play .wb-table [data-first]:visible").first
    opens = "wb-opens" in first.get_attribute("class")
    for target in [first, *[page.locator(":popover-open .wb-entry").first] * opens]:
        target.tap() if touch else target.click()
    expect(tab).not_to_have_attribute("data-paints", paints)
    return True


def save(page, path):
    turn_to(page, "Feedback")
    with page.expect_download() as download:
        button(page, "Save the file to send").click()
    download.value.save_as(path)
    return path
