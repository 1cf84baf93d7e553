"""Click to repaint, and tweak to first estimate, timed inside Chromium on real JupyterLab.

It needs the `dev` extra and Chromium. Run it from the top of the checkout:

    python -m benchmarks.browser
"""

import json
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import workbench as wb
from tests.browser.driving import launch, open_page, roomy_slider, started_lab
from workbench.engine.rulesets.registry import SHIPPED

CLICKS, TWEAKS = 10, 4

# From the press to the frame after the page has changed as it should.
STOPWATCH = """([event, changed]) => {
  window.lap = new Promise((resolve) => document.addEventListener(event, () => {
    const began = performance.now();
    const stop = () => resolve(performance.now() - began);
    const look = () => eval(changed) ? requestAnimationFrame(stop) : setTimeout(look, 2);
    look();
  }, { once: true, capture: true }));
}"""
PAINTS = "document.querySelector('.wb-shell').dataset.paints"


def clicks(lab, page, game):
    """Milliseconds for each click on a square that plays a choice, following a bot's game."""
    match, laps = wb.Match(wb.rules(game), seed=1), []
    while len(laps) < CLICKS and not match.over:
        thought, choices = match.think(), match.choices
        choice = next(choice for choice in choices if choice.value == thought.value)
        alone = choice.square >= 0 and [other.square for other in choices].count(choice.square) == 1
        if alone:
            page.evaluate(STOPWATCH, ["pointerdown", f"{PAINTS} != {page.evaluate(PAINTS)}"])
            lab.click_cell(page, choice.square)
            laps.append(page.evaluate("window.lap"))
        else:
            call = json.dumps(json.dumps(["choose", choice.name]))
            card = json.dumps(json.dumps(["card", choice.card or choice.label]))
            page.locator(f"[data-click={call}], [data-click={card}]").first.dispatch_event("click")
            if narrowed(match, choice):
                page.locator(f"[data-click={call}]").dispatch_event("click")
        match.play_bot(thought)
        page.wait_for_timeout(250)
    return laps


def narrowed(match, choice):
    """Whether a click on this choice's card leaves several to choose from."""
    there = [other for other in match.choices if other.card_keys & choice.card_keys]
    return not all(other.startswith(there[0]) for other in there)


def tweaks(page, game):
    """Milliseconds from each change of a number to the first verdict on it."""
    handle, laps = roomy_slider(page, wb.rules(game))[1].locator("input[type=range]"), []
    for _ in range(TWEAKS):
        page.evaluate(STOPWATCH, ["keydown", "document.querySelector('.wb-verdict')"])
        handle.press("ArrowRight")
        laps.append(page.evaluate("window.lap"))
        page.locator(".wb-values").get_by_role("button", name="Reset all").click()
        page.locator(".wb-verdict").wait_for(state="detached")
        page.wait_for_timeout(1000)
    return laps


def main():
    print("| Game | Click to repaint, median (slowest) | Tweak to first estimate |\n|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as home,
        started_lab(Path(home)) as lab,
        sync_playwright() as playwright,
    ):
        page = open_page(launch(playwright), lab)
        for game in SHIPPED[:5]:
            lab.run(
                page,
                f"import workbench as wb; bench = wb.show('{game}'); "
                "bench.bench.session.people = set(); await bench.settled(); bench",
            )
            page.wait_for_timeout(2000)
            measured = clicks(lab, page, game), tweaks(page, game)
            cells = (f"{statistics.median(x):.0f} ms ({max(x):.0f})" for x in measured)
            print(f"| {game} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
