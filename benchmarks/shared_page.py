"""A shared page's size, and its waits, timed inside Chromium with the file opened offline.

It needs the `dev` extra and Chromium. Run it from the top of the checkout:

    python -m benchmarks.shared_page
"""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import workbench as wb
from tests.browser.driving import launch
from tests.browser.shared_page import choose, reading
from workbench.engine.rulesets.registry import SHIPPED

OPENINGS, CHOICES = 3, 10
# It starts a game as soon as it can, and gives the time at which that is on the screen.
PLAYABLE = """() => new Promise((resolve) => {
  const look = () => {
    const stop = () => resolve(performance.now());
    if (document.querySelector("#play .wb-decision")) return requestAnimationFrame(stop);
    const start = document.querySelector("#play .wb-main[data-click*=start]:not([data-pressed])");
    if (start) (start.dataset.pressed = ""), start.click();
    setTimeout(look, 10);
  };
  look();
})"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
# The longest gap between two frames from now on.
FRAMES = """() => {
  window.longest = 0;
  const next = (before) => requestAnimationFrame((now) => {
    longest = Math.max(longest, now - before);
    next(now);
  });
  requestAnimationFrame(next);
}"""


def opening(playwright, file):
    """Each is in a new browser, which has compiled nothing before."""
    with launch(playwright) as browser, reading(browser, file) as page:
        playable, painted = page.evaluate(PLAYABLE), page.evaluate(FIRST_PAINT)
        choose(page)
        page.evaluate(FRAMES)
        for _ in range(CHOICES):
            choose(page)
        return painted / 1000, playable / 1000, page.evaluate("longest")


def main():
    print("| Game | MB | First text, s | Playable, s | Longest frame in play, ms |")
    print("|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        for game in SHIPPED[:5]:
            page = wb.share(wb.rules(game), Path(folder, "page.html"))
            painted, playable, frames = zip(
                *(opening(playwright, page.file) for _ in range(OPENINGS))
            )
            print(
                f"| {game} | {page.size / 1e6:.1f} | {statistics.median(painted):.1f} "
                f"| {statistics.median(playable):.1f} ({max(playable):.1f}) | {max(frames):.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
