"""Files, setting up a position and playtests, in real JupyterLab."""

import csv
import zipfile

import pytest
from playwright.sync_api import expect

import workbench as wb
from tests.browser.driving import assert_accessible, assert_legible


def press(page, name, role="button"):
    page.locator(".wb-shell").get_by_role(role, name=name, exact=True).first.click()


def begins_new_lines(page, label):
    (field := page.get_by_label(label, exact=True)).click()
    page.keyboard.press("Control+a")
    page.keyboard.type("# One\n# Two")
    return field.input_value() == "# One\n# Two"


@pytest.mark.slow
def test_a_large_sheet_is_uploaded_previewed_applied_and_downloaded(lab, page, tmp_path):
    lab.run(page, 'import workbench as wb; wb.show(wb.rules("sector-control", players=2))')
    press(page, "Files")
    rows = "".join(f"Card {n};M;3;{'lore ' * 6000};1\n" for n in range(400))
    sheet = tmp_path / "deck.csv"
    sheet.write_text(f"Card;Suit;Strength;Story;Each\n<b>Ace</b>;X;3,0;\n=1+1;X;4;\n{rows}")
    assert sheet.stat().st_size > 11 * 2**20
    page.locator(".wb-drop:visible input").set_input_files(sheet)
    preview = page.locator(".wb-preview:visible")
    expect(preview.get_by_label('What column E ("Each") holds')).to_be_in_viewport()
    assert_accessible(page)
    press(page, "Copies")
    preview.get_by_label("Read row 4", exact=True).uncheck()
    expect(preview).to_contain_text("401 rows")
    expect(preview).to_contain_text("<b>Ace</b> added")
    assert_accessible(page)
    assert_legible(page)
    press(page, "Apply")
    expect(page.locator(".wb-notice")).to_contain_text("needs a new game")

    with page.expect_download() as download:
        page.get_by_label("Download Cards as CSV").click()
    with download.value.path().open() as file:
        assert list(csv.reader(file))[1:3] == [
            ["<b>Ace</b>", "X", "3", "1"],
            ["'=1+1", "X", "4", "1"],
        ]

    sheet.write_bytes(b" " * 33 * 2**20)
    page.locator(".wb-drop:visible input").set_input_files(sheet)
    expect(page.locator(".wb-notice")).to_contain_text("the limit is 32 MB")
    assert begins_new_lines(page, "Notes on the variant")


@pytest.mark.slow
def test_a_position_is_clicked_together_and_played_out(lab, page):
    lab.run(page, 'import workbench as wb; wb.show("connect-four")')
    press(page, "Set up a position", "tab")
    page.get_by_text("The whole position as text").click()
    typed = page.get_by_label("Position as text")
    for discs, cell in enumerate((36, 37, 38), 1):
        lab.click_cell(page, cell)
        expect(typed).to_contain_text("1" * discs)
    press(page, "Who wins from here?")
    expect(page.locator(".wb-odds")).to_contain_text("Player 1 wins 100% of games from here.")
    assert_accessible(page)
    assert_legible(page)
    assert begins_new_lines(page, "Position as text")


def test_a_kit_is_printed_a_game_added_and_a_slow_double_click_removes_one(lab, page):
    record = wb.playtests(wb.rules("pig").tweak({"goal": 41}), lab.folder / "playtests")
    for turns in (10, 20):
        record.add(turns=turns, notes="A note that is long enough to take several lines. " * 4)
    lab.run(page, 'import workbench as wb; wb.show(wb.rules("pig").tweak({"goal": 41}))')
    side = page.locator(".wb-side")
    press(page, "Playtest", "tab")
    press(page, "Print the kit")
    with page.expect_download() as download:
        press(page, "Download as ZIP")
    assert "rulebook.pdf" in zipfile.ZipFile(download.value.path()).namelist()

    press(page, "Results", "tab")
    for label, typed in {
        "Winner's seat": "2",
        "Turns, of all players": "30",
        "Minutes": "15",
    }.items():
        side.get_by_role("textbox", name=label, exact=True).fill(typed)
    press(page, "Add the game")
    expect(side).to_contain_text("Minutes take 30 seconds a turn")
    assert_accessible(page)
    assert_legible(page)

    side.get_by_role("button", name="Remove game 1").hover()
    for clicks in (1, 2):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        expect(side).to_contain_text("2 real games")
    side.get_by_role("alert").get_by_role("button", name="Undo").click()
    expect(side).to_contain_text("3 real games")
    record.reload()
    assert [game.turns for game in record.results] == [10, 20, 30]


def test_a_linked_variant_shows_each_save_but_leaves_a_half_typed_text(lab, page):
    (path := lab.folder / "linked.toml").write_text('game = "pig"\ngoal = 50\n')
    lab.run(page, 'import workbench as wb; linked = wb.show("pig"); linked')
    press(page, "Files")
    press(page, "Link linked.toml")
    expect(page.locator(".wb-pill")).to_contain_text("linked")
    (notes := page.get_by_label("Notes on the variant")).press_sequentially("Half")
    path.write_text('game = "pig"\ngoal = 40\nname = "Forty"\n')
    expect(page.locator(".wb-pill")).to_contain_text("Forty")
    expect(notes).to_have_value("Half")
    notes.blur()
    path.write_text('game = "pig"\ngoal = thirty\n\n')
    expect(page.locator(".wb-linked")).to_contain_text("Line 2")
    assert_accessible(page)
    path.write_text('game = "pig"\ngoal = 30\n\n')
    expect(page.locator(".wb-saved")).to_contain_text("40 → 30")
    expect(page.locator(".wb-linked")).to_have_count(0)
    assert_legible(page)
    press(page, "Files")
    press(page, "Stop following linked.toml")
