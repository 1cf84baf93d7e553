"""Files, edit mode and recovery, in real JupyterLab."""

import csv

from playwright.sync_api import expect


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
