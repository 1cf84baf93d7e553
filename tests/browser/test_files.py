"""Files, edit mode and recovery, in real JupyterLab."""

import csv

from playwright.sync_api import expect

from workbench.files.autosave import offers
from workbench.folders import state_folder


def show(lab, page, game, tab):
    lab.run(page, f"import workbench as wb\nwb.show(wb.rules({game!r}, players=2))")
    page.get_by_role("tab", name=tab, exact=True).click()


def test_a_large_sheet_is_uploaded_previewed_applied_and_downloaded(lab, page, tmp_path):
    show(lab, page, "sector-control", "Files")
    rows = "".join(f"Card {n};M;3;{'lore ' * 6000}\n" for n in range(400))
    sheet = tmp_path / "deck.csv"
    sheet.write_text(f"Card;Suit;Strength;Story\n<b>Ace</b>;X;3,0;\n=1+1;X;4;\n{rows}")
    assert sheet.stat().st_size > 11 * 2**20
    page.locator(".wb-upload:visible input").set_input_files(sheet)
    preview = page.locator(".wb-preview:visible")
    expect(preview).to_contain_text("402 rows")
    expect(preview).to_contain_text('cards."<b>Ace</b>" added')
    preview.get_by_role("button", name="Apply").click()
    expect(page.locator(".wb-notice")).to_contain_text("needs a new game")

    with page.expect_download() as download:
        page.get_by_label("Download Cards as CSV").click()
    with download.value.path().open() as file:
        assert list(csv.reader(file))[1:3] == [
            ["<b>Ace</b>", "X", "3", "1"],
            ["'=1+1", "X", "4", "1"],
        ]

    sheet.write_bytes(b" " * 33 * 2**20)
    page.locator(".wb-upload:visible input").set_input_files(sheet)
    expect(page.locator(".wb-notice")).to_contain_text("the limit is 32 MB")


def test_an_edited_position_and_a_tweak_survive_a_kernel_restart(lab, page):
    show(lab, page, "connect-four", "Edit")
    expect(page.get_by_role("button", name="Play from here")).to_be_visible()
    typed = page.get_by_label("Position as text")
    for discs, cell in enumerate((36, 37, 38), 1):
        lab.click_cell(page, cell)
        page.wait_for_function("([box, text]) => box.value.includes(text)",
                               arg=[typed.element_handle(), "1" * discs])  # fmt: skip
    page.get_by_role("button", name="Who wins from here?").click()
    expect(page.locator(".wb-preview:visible tr").first).to_contain_text("100")

    page.get_by_role("tab", name="Files", exact=True).click()
    page.locator(".wb-upload:visible", has_text="a variant").locator("input").set_input_files(
        {"name": "five.toml", "mimeType": "text/plain", "buffer": b"line = 5"}
    )
    page.get_by_role("button", name="Try it").click()
    autosaves = state_folder() / "autosave"
    for _ in range(600):
        if any("five" in path.read_text()[:300] for path in autosaves.glob("*.json")):
            break
        page.wait_for_timeout(100)

    page.get_by_role("menuitem", name="Kernel").click()
    page.locator('.lm-Menu [data-command="kernelmenu:restart"]').click()
    with page.expect_response(lambda response: "/restart" in response.url):
        page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(page.locator('.jp-Notebook-ExecutionIndicator[data-status="idle"]')).to_be_visible()

    show(lab, page, "pig", "Tweak")
    expect(page.locator(".wb-recovery")).to_contain_text("connect-four, 2 players, turn")
    page.get_by_role("button", name="Restore").click()
    expect(page.locator(".wb-log")).to_contain_text("line: 4 → 5")
    page.get_by_role("tab", name="Edit", exact=True).click()
    expect(page.get_by_label("Position as text")).to_contain_text(".111...")
    for offer in offers():  # Those of earlier tests would show in later ones.
        offer.discard()
